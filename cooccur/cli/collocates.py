"""Rank the collocates of a word, by default within four words on each side.

examples:
  cooccur collocates eyes novels/
  cooccur collocates eyes novels/ --left 1 -m logDice --min-f 5 -o eyes.tex
  cooccur collocates Haus news.conllu --lemma --second ADJ
"""

from argparse import ArgumentParser, Namespace

import polars as pl

from cooccur.cli._columns import add_measures
from cooccur.cli._corpus import add_corpus, add_row_filters, add_spans, open_corpus, span_options, word_list
from cooccur.cli._tables import add_table_output, emit
from cooccur.count.collocation import MEASURES, collocates
from cooccur.dataset.writing import output_format
from lnre.cli._output import note


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD", help="the node")
    add_corpus(parser)
    add_spans(parser)
    add_measures(parser, "scores to show; the first ranks the collocates", MEASURES)
    add_row_filters(parser, 20)
    add_table_output(parser)


def run(args: Namespace) -> None:
    stop_words, measures = word_list(args.stop_words, args.encoding), args.measure or MEASURES
    with open_corpus(args) as corpus:
        options = {"measures": measures, "top": args.top, "min_f": args.min_f, "stop_words": stop_words}
        table = collocates(corpus, args.word, **options, **span_options(args))
    if len(table):
        node, f_node, f1 = table.frame.select("l1", "f_node", "f1").row(0)
        note(f"{node}: frequency {f_node:,}, with {f1:,} tokens in its spans. {table.comments[0]}")
    if _is_for_reading(args):
        names = {"l2": "collocate", "f": "observed", "E11": "expected", "f2": "in corpus"}
        shown = table.frame.select(*names, pl.exclude(*names, "l1", "f1", "N", "f_node"))
        table = table.with_frame(shown.rename(names))
    emit(args, table, for_reading=True)


def _is_for_reading(args: Namespace) -> bool:
    """Whether the table goes to a reader, who needs no column that is the same in each row."""
    if args.json:
        return False
    return not (args.output or args.to) or output_format(args.output or "-", args.to) in ("txt", "md", "tex")
