"""Correct the frequencies and MI scores of rare pairs.

The input is a corpus, or a table (.ds, .csv, .tsv, .parquet, an example, or - for a pipe).
The pairs of a corpus are ranked by corrected MI. A table keeps its order, unless --top is given.

examples:
  cooccur correct novels/ --min-f 2 --top 20
  cooccur correct news.conllu --lemma --relation amod -o corrected.csv
  cooccur correct pairs.ds.gz --ratio 10 -o corrected.ds.gz
"""

from argparse import ArgumentParser, Namespace

from cooccur.cli._corpus import add_row_filters, counter, word_list
from cooccur.cli._correcting import add_ratio, add_table_or_corpus, open_table_or_corpus
from cooccur.cli._tables import add_table_output, emit
from cooccur.corpus import Corpus
from cooccur.correction.corrected import NAME, correct
from cooccur.count import without_words
from cooccur.scoring import n_best
from lnre.cli._options import add_level


def arguments(parser: ArgumentParser) -> None:
    add_table_or_corpus(parser)
    add_ratio(parser)
    add_level(parser)
    add_row_filters(parser, None)
    add_table_output(parser)


def run(args: Namespace) -> None:
    stop_words = word_list(args.stop_words, args.encoding)
    with open_table_or_corpus(args) as data:
        pairs = correct(
            data, ratio=args.ratio, level=args.level, count=counter(args), documents=args.documents
        )
    shown = without_words(pairs.frequent(args.min_f) if args.min_f > 1 else pairs, stop_words)
    emit(args, n_best(shown, NAME, args.top) if isinstance(data, Corpus) or args.top else shown)
