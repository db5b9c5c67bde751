"""Plots of spectra, growth curves and models. Each takes an optional `ax` and returns the axes."""

from lnre.plot.style import *
