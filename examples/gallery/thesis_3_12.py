"""Thesis 3.12: central against non-central tests.

Chi-squared hardly differs from the z-score. Log-likelihood stays closer to its centralised version
than to Poisson (figure 3.9), so the balance is not what sets the tests apart.
"""

import cooccur
from cooccur import plot
from lnre.plot import panels


def draw():
    left, right = panels(1, 2)
    plot.p_values("chi.squared", "z.score", up_to=1000, ax=left)
    return plot.p_values("log.likelihood", cooccur.centralised("log.likelihood"), up_to=1000, ax=right)
