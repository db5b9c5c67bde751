"""What the commands on rare pairs share: they take a table of pairs or a corpus."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from cooccur.cli._corpus import add_corpus, add_kinds, open_corpus
from cooccur.cli._tables import load
from cooccur.corpus import Corpus
from cooccur.correction.corrected import RATIO
from cooccur.dataset import Dataset
from cooccur.examples import EXAMPLES
from lnre.errors import InputError

TABLE_NAME = re.compile(r"-|.*\.(ds|adb|csv|tsv|parquet|cnt)(\.gz)?", re.IGNORECASE)
CORPUS_OPTIONS = ("span", "left", "right", "segments", "tags", "relation", "lemma", "exclude", "pattern")


def add_table_or_corpus(parser: ArgumentParser) -> None:
    """Add the input, the options for counting a corpus, and `--no-documents`."""
    add_corpus(parser)
    add_kinds(parser)
    parser.add_argument(
        "--no-documents",
        action="store_false",
        dest="documents",
        help="fit to a corpus as one text, and not to the number of its documents that hold each pair",
    )


def add_ratio(parser: ArgumentParser) -> None:
    """Add `--ratio`, which says what counts as association."""
    parser.add_argument(
        "--ratio",
        type=float,
        default=RATIO,
        help=f"a pair is associated if more than RATIO times as frequent as chance (default: {RATIO:g})",
    )


@contextmanager
def open_table_or_corpus(args: Namespace) -> Iterator[Dataset | Corpus]:
    """A table if the one file is named like one, or is standard input without `--format`; else a corpus."""
    name = args.files[0]
    if args.format or not (name in EXAMPLES or TABLE_NAME.fullmatch(name)):
        with open_corpus(args) as corpus:
            yield corpus
        return
    if len(args.files) > 1:
        raise InputError(f"{name} is a table of pairs. Give one table at a time, or the files of a corpus.")
    if any(getattr(args, option) for option in CORPUS_OPTIONS):
        raise InputError(f"{name} is read as a table, already counted. For a corpus, add its --format.")
    yield load(args, name)
