"""Plots of spectra, growth curves and models. Each takes an optional `ax` and returns the axes."""

from lnre.plot.comparisons import *
from lnre.plot.curves import *
from lnre.plot.forecasts import *
from lnre.plot.interactive import *
from lnre.plot.populations import *
from lnre.plot.spectra import *
from lnre.plot.style import *
