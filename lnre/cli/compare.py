"""Compare the vocabularies of texts or affixes at equal size, and test the differences.

examples:
  lnre compare emma.txt dracula.txt middlemarch.txt
  lnre compare emma.txt dracula.txt -N 1M --plot richness.pdf
  lnre compare ri.spc ultra.spc
"""

from argparse import ArgumentParser, Namespace

from lnre.cli._input import add_input, load_each
from lnre.cli._options import add_json, add_level, add_plot, count
from lnre.cli._output import show
from lnre.productivity import compare


def arguments(parser: ArgumentParser) -> None:
    """Add the command's options."""
    add_input(parser, many=True)
    parser.add_argument(
        "-N",
        "--size",
        type=count,
        help="tokens to compare at; shorter samples are forecast (default: the shortest)",
    )
    parser.add_argument("--no-bursts", action="store_true", help="take running text as a random sample")
    add_level(parser)
    add_plot(parser, "the growth curves with their bands")
    add_json(parser)


def run(args: Namespace) -> None:
    """Print the comparison."""
    result = compare(load_each(args), args.size, args.level, bursts=not args.no_bursts)
    if args.plot:
        from lnre import plot

        plot.save(plot.comparison(result), args.plot)
    show(args, result)
