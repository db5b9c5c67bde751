"""Format a table for reading: as aligned text, Markdown or LaTeX.

examples:
  cooccur print pairs.ds -c l1 l2 f 'am.%' | less -S
  cooccur score dickens --top 10 | cooccur print -c l1 l2 f t.score --decimals 2 -o table.tex
"""

from argparse import ArgumentParser, Namespace

from cooccur.cli._columns import add_columns, provide_matching
from cooccur.cli._tables import add_input, add_table_output, emit, load
from lnre.cli._options import count


def arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_columns(parser, "the columns or measures to show")
    parser.add_argument("--top", type=count, metavar="N", help="show the first N rows")
    add_table_output(parser)


def run(args: Namespace) -> None:
    data = load(args)
    patterns = args.columns or data.columns
    table = provide_matching(data, patterns).select(*patterns)
    emit(args, table if args.top is None else table.head(min(args.top, len(table))), for_reading=True)
