"""The options that choose measures."""

from argparse import ArgumentParser

from lnre.cli._options import count


def add_measures(parser: ArgumentParser, default: str) -> None:
    """Add `-m`, which fills the list `args.measure` or leaves it None. `default` is for the help."""
    parser.add_argument(
        "-m",
        "--measure",
        action="extend",
        type=lambda names: [name.strip() for name in names.split(",")],
        metavar="NAME",
        help=f"a measure; repeat it, or use commas, for several (default: {default})",
    )


def add_tests(parser: ArgumentParser, default: str) -> None:
    """Add `--tests`. `default` is for the help."""
    parser.add_argument(
        "--tests", type=count, metavar="N", help=f"the number of tests to correct for (default: {default})"
    )
