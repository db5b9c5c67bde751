"""Measures of productivity and lexical richness, Good-Turing frequencies, and comparison at equal size."""

from lnre.productivity.comparison import Comparison, compare
from lnre.productivity.diversity import hdd, mattr, mtld
from lnre.productivity.measures import Productivity, productivity_measures
from lnre.productivity.smoothing import GoodTuring, good_turing

__all__ = [
    "Comparison",
    "GoodTuring",
    "Productivity",
    "compare",
    "good_turing",
    "hdd",
    "mattr",
    "mtld",
    "productivity_measures",
]
