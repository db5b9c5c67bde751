"""How commands take a table of pairs in, and hand one out."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator

from cooccur.dataset import Dataset, read_batches, write_batches
from cooccur.dataset.reading import concatenate
from cooccur.dataset.writing import FORMATS
from cooccur.examples import EXAMPLES, example_path
from lnre.cli._options import add_json, add_output, count
from lnre.cli._output import note
from lnre.errors import InputError

TERMINAL_ROWS = 50


def add_input(parser: ArgumentParser) -> None:
    """Add the table to read, as `args.file`, and `--encoding`."""
    parser.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        default="-",
        help=f"a table of pairs (.ds, .adb, CSV, TSV, Parquet, NSP), or an example: {', '.join(EXAMPLES)} "
        "(default: standard input)",
    )
    add_encoding(parser)


def add_encoding(parser: ArgumentParser) -> None:
    """Add `--encoding`."""
    parser.add_argument("--encoding", help="the encoding of the input (default: utf-8)")


def locate(name: str) -> str:
    """The path of a file, or else of the bundled example of that name."""
    if name == "-" and sys.stdin.isatty():
        raise InputError(f"Name a file or an example ({', '.join(EXAMPLES)}), or pipe a table in.")
    return str(example_path(name)) if name in EXAMPLES and not os.path.isfile(name) else name


def load_batches(args: Namespace, name: str | None = None) -> Iterator[Dataset]:
    """The table that `args.file` names, or the one called `name`, in batches."""
    return read_batches(locate(name or args.file), encoding=args.encoding)


def load(args: Namespace, name: str | None = None) -> Dataset:
    """The table that `args.file` names, or the one called `name`."""
    return concatenate(load_batches(args, name))


def add_table_output(parser: ArgumentParser, what: str = "the table") -> None:
    """Add `-o FILE`, `--to FORMAT`, `--json` and `--decimals`."""
    add_output(parser, f"{what}: .ds, .ds.gz, .csv, .tsv, .parquet, .json, .txt, .md or .tex")
    parser.add_argument(
        "--to", choices=FORMATS, help="the output's format (default: by -o; txt on a terminal, ds in a pipe)"
    )
    add_json(parser)
    parser.add_argument("--decimals", type=count, metavar="N", help="decimal places in txt, md and tex")


def is_preview(args: Namespace) -> bool:
    """Whether the table goes to a terminal, with no format asked for."""
    return args.output in (None, "-") and not (args.to or args.json) and sys.stdout.isatty()


def emit(args: Namespace, table: Dataset | Iterable[Dataset], for_reading: bool = False) -> None:
    """Hand out a table or its batches: to `-o`, as .ds into a pipe, and as text on a terminal.

    A terminal gets the first rows only. `for_reading` asks for all rows as text, in a pipe too.
    """
    batches = [table] if isinstance(table, Dataset) else table
    path = args.output or "-"
    format = "json" if args.json else args.to
    if for_reading or not is_preview(args):
        format = "txt" if for_reading and path == "-" and not format else format
        write_batches(batches, path, format, args.decimals)
        return
    whole = concatenate(iter(batches))
    write_batches([whole.head(TERMINAL_ROWS)], "-", "txt", args.decimals)
    if len(whole) > TERMINAL_ROWS:
        sys.stdout.flush()
        note(f"The first {TERMINAL_ROWS} of {len(whole):,} rows. For all, add --to txt or -o FILE.")
