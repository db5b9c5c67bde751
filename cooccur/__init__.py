"""Word pairs: count them, score their association, draw the measures and evaluate them."""

import importlib

from cooccur.corpus import *
from cooccur.correction import *
from cooccur.count import *
from cooccur.dataset import *
from cooccur.evaluation import *
from cooccur.examples import *
from cooccur.geometry import *
from cooccur.measures import *
from cooccur.scoring import *
from lnre.errors import InputError as InputError


def __getattr__(name: str) -> object:
    """`cooccur.plot` is imported on first use, since matplotlib is slow to load."""
    if name != "plot":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return importlib.import_module(f"{__name__}.plot")
