"""Count a text or read a word list, and show its frequency spectrum.

examples:
  lnre spectrum novel.txt
  lnre spectrum wordlist.csv --count-column Freq -o words.spc
  lnre spectrum corpus/ -o words.tfl
"""

from argparse import ArgumentParser, Namespace

from lnre.cli._input import add_input, load
from lnre.cli._options import add_json, add_output, count
from lnre.display import Summary, to_json
from lnre.formats import write
from lnre.formats.reading import Keep, spectrum_of
from lnre.formats.zipfr import suffix

NEEDS: dict[str, Keep] = {".tfl": "types", ".vgc": "order"}


def arguments(parser: ArgumentParser) -> None:
    """Add the command's options."""
    add_input(parser)
    parser.add_argument("--top", type=count, default=10, metavar="N", help="classes to show (default: 10)")
    add_output(parser, "the spectrum (.spc, .csv), the word list (.tfl) or the growth curve (.vgc)")
    add_json(parser)


def run(args: Namespace) -> None:
    """Print the lowest classes, and write what was asked for."""
    keep = NEEDS.get(suffix(args.output or ""), "spectrum")
    data = load(args, keep)
    spectrum = spectrum_of(data)
    if args.output:
        write(spectrum if keep == "spectrum" else data, args.output)
    if args.output == "-":
        return
    if args.json:
        print(to_json({"N": spectrum.N, "V": spectrum.V, **spectrum.to_dict()}))
        return
    m, Vm = spectrum.m[: args.top], spectrum.sizes[: args.top]
    cut = (
        f"The list is cut at frequency {spectrum.cut_at}: rarer types are missing." if spectrum.cut_at else ""
    )
    print(
        Summary.of(
            spectrum.source,
            f"N = {spectrum.N:,} tokens, V = {spectrum.V:,} types",
            {
                "m": m,
                "Vm": Vm,
                "% of types": 100 * Vm / spectrum.V,
                "% of tokens": 100.0 * m * Vm / spectrum.N,
            },
            cut,
        )
    )
