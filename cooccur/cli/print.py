"""Format a table for reading: as aligned text, Markdown or LaTeX.

examples:
  cooccur print pairs.ds -c l1 l2 f 'am.%' | less -S
  cooccur score dickens --top 10 | cooccur print -c l1 l2 f t.score --decimals 2 -o table.tex
"""

from argparse import ArgumentParser, Namespace

from cooccur.cli._columns import add_columns, provide_matching
from cooccur.cli._tables import add_input, add_table_output, add_top, emit, load


def arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_columns(parser, "the columns or measures to show")
    add_top(parser, "the first N rows")
    add_table_output(parser)


def run(args: Namespace) -> None:
    data = load(args)
    patterns = args.columns or data.columns
    table = provide_matching(data, patterns).select(*patterns)
    emit(args, table if args.top is None else table.head(args.top), for_reading=True)
