"""Population models for word frequencies: fit a spectrum, forecast a vocabulary, derive a threshold."""

import importlib

from lnre.assessment import *
from lnre.bootstrap import *
from lnre.errors import InputError as InputError
from lnre.examples import *
from lnre.fit_result import *
from lnre.fitting import *
from lnre.forecasting import *
from lnre.formats import *
from lnre.frequencies import *
from lnre.goodness import *
from lnre.growth import *
from lnre.models import *
from lnre.population import *
from lnre.productivity import *
from lnre.quantisation import *
from lnre.spectrum import *
from lnre.text import *


def __getattr__(name: str) -> object:
    """`lnre.plot` is imported on first use, since matplotlib is slow to load."""
    if name != "plot":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return importlib.import_module(f"{__name__}.plot")
