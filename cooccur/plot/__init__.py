"""Plots of measures and their evaluation. Each takes an optional `ax` and returns the axes."""

from cooccur.plot.correction import *
from cooccur.plot.evaluation import *
from cooccur.plot.evaluation_checks import *
from cooccur.plot.plane import *
from cooccur.plot.significance import *
from cooccur.plot.space import *
