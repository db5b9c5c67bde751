"""Show a word in context, or the lines behind a pair.

A pair is looked for within four words on each side, or as the options of `cooccur count` say.

examples:
  cooccur concordance eyes novels/
  cooccur concordance eyes novels/ --with raised
  cooccur concordance old novels/ --with gentleman --right 1 -o lines.csv
  cooccur concordance good news.conllu --lemma --with time --relation amod
"""

from argparse import ArgumentParser, Namespace

from cooccur.cli._corpus import add_corpus, add_kinds, counter, open_corpus, span_options
from cooccur.cli._tables import add_table_output, emit
from cooccur.count import concordance
from cooccur.dataset import Dataset
from lnre.cli._options import count

SHOWN_LINES = 20


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD", help="the node, or the first word of a pair")
    add_corpus(parser)
    parser.add_argument("--with", dest="collocate", metavar="WORD", help="the second word of the pair")
    add_kinds(parser)
    parser.add_argument(
        "--context", type=count, default=6, metavar="N", help="words on each side (default: 6)"
    )
    parser.add_argument("--top", type=count, metavar="N", help=f"lines (default: {SHOWN_LINES}; all with -o)")
    add_table_output(parser, "the lines")


def run(args: Namespace) -> None:
    if args.relation or args.tags or args.segments:
        counter(args)  # refuses options that do not go together
    as_table = args.output or args.to or args.json
    top = SHOWN_LINES if args.top is None and not as_table else args.top
    options = {
        name: getattr(args, name) for name in ("segments", "tags", "relation", "head_first", "context")
    }
    with open_corpus(args) as corpus:
        found = concordance(corpus, args.word, args.collocate, top=top, **options, **span_options(args))
    if as_table:
        emit(args, Dataset(found.lines))
    else:
        print(found.summary(len(found)))
