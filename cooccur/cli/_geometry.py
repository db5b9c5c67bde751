"""What the commands that draw measures over a table of pairs share."""

from argparse import Namespace
from collections.abc import Sequence

from cooccur.cli._tables import load
from cooccur.correction.corrected import NAME, corrected_mi
from cooccur.dataset import Dataset
from cooccur.measures import Measure
from cooccur.measures.registry import fold


def pairs_and_measures(args: Namespace, default: Sequence[str]) -> tuple[Dataset, list[str | Measure]]:
    """The pairs to draw and the measures asked for. The corrected MI is fitted before `--min-f` cuts."""
    pairs = load(args)
    measures = [corrected_mi(pairs) if fold(name) == fold(NAME) else name for name in args.measure or default]
    return pairs.frequent(args.min_f), measures
