"""Population models for word frequencies: fit a spectrum, forecast a vocabulary, derive a threshold."""

from lnre.errors import InputError as InputError
from lnre.examples import *
from lnre.forecasting import *
from lnre.formats import *
from lnre.frequencies import *
from lnre.growth import *
from lnre.models import *
from lnre.productivity import *
from lnre.spectrum import *
from lnre.text import *
