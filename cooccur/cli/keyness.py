"""Find the keywords of a text or word list, against a reference.

  cooccur keyness emma.txt dickens/
  cooccur keyness emma.txt reference.tsv -m log.likelihood --lowest -o avoided.csv

The first measure ranks the words. LRC is a cautious estimate of how many doublings more frequent
a word is in the target, and is 0 unless the difference is significant.
"""

from argparse import ArgumentParser, Namespace

from cooccur.cli._columns import add_measures
from cooccur.cli._tables import add_table_output, emit
from cooccur.dataset.writing import output_format
from cooccur.scoring import keyness
from cooccur.scoring.keywords import KEYNESS_MEASURES
from lnre.cli._input import add_input, load_each
from lnre.cli._options import count
from lnre.cli._output import note
from lnre.errors import InputError

SHOWN_WORDS = 30


def arguments(parser: ArgumentParser) -> None:
    parser.usage = "cooccur keyness TARGET REFERENCE [options]"
    add_input(parser, many=True)
    add_measures(parser, "scores to show; the first ranks the words", KEYNESS_MEASURES)
    add = parser.add_argument
    add("--top", type=count, metavar="N", help=f"the N best words (default: {SHOWN_WORDS}; all with -o)")
    add("--lowest", action="store_true", help="list the words that the target avoids")
    add(
        "--min-f", type=count, default=0, metavar="F", help="only words seen F times or more in either sample"
    )
    for sample in ("target", "reference"):
        add(
            f"--{sample}-size",
            type=count,
            metavar="N",
            help=f"tokens in the {sample}, if its list is cut off",
        )
    add("--tests", type=count, metavar="N", help="tests that LRC corrects for (default: different words)")
    add_table_output(parser, "the keywords")


def run(args: Namespace) -> None:
    if len(args.files) != 2:
        raise InputError("Give two samples: the target, then the reference. A folder counts as one.")
    target, reference = load_each(args, "types").values()
    note(f"Target: {target.source}\nReference: {reference.source}")
    measures = args.measure or KEYNESS_MEASURES
    options = ("min_f", "keep_case", "target_size", "reference_size", "tests")
    words = keyness(target, reference, measures, **{name: getattr(args, name) for name in options})
    note("\n".join(words.comments))
    if args.lowest:
        words = words.with_frame(words.frame.reverse()).sort(measures[0])
    if args.top is not None or not args.output:
        words = words.head(SHOWN_WORDS if args.top is None else args.top)
    format = args.to or (output_format(args.output) if args.output else "txt")
    if not args.json and format in ("txt", "md", "tex"):
        words = words.with_frame(words.frame.drop("f1", "f2", "N", "n.tests", strict=False))
    emit(args, words, for_reading=True)
