"""Test whether rare pairs cluster in parts of a corpus, which inflates their frequencies.

The input is a corpus, or one .ds table from `cooccur count --parts N`.

examples:
  cooccur dispersion novels/
  cooccur dispersion news.conllu --relation amod --part-size 100
  cooccur dispersion pairs.ds.gz
"""

from argparse import ArgumentParser, Namespace

from cooccur.cli._corpus import add_corpus, add_kinds, add_sample, counter, open_corpus
from cooccur.count.dispersion import PARTS, dispersion_test
from cooccur.dataset import read_dataset
from lnre.cli._options import add_json, count
from lnre.cli._output import show


def arguments(parser: ArgumentParser) -> None:
    add_corpus(parser)
    add_kinds(parser)
    add_sample(parser)
    parser.add_argument("--m-max", type=count, default=5, metavar="M", help="highest frequency (default: 5)")
    add_json(parser)


def run(args: Namespace) -> None:
    if len(args.files) == 1 and args.files[0].lower().endswith((".ds", ".ds.gz")):
        pairs = read_dataset(args.files[0], encoding=args.encoding)
        show(args, dispersion_test(pairs, args.parts, part_size=args.part_size, m_max=args.m_max))
        return
    if args.parts is None and args.part_size is None:
        args.parts = PARTS
    count_in = counter(args)
    with open_corpus(args) as corpus:
        show(args, dispersion_test(count_in(corpus), m_max=args.m_max))
