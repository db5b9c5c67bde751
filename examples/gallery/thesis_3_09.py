"""Thesis 3.9: four tests against Fisher's, on the dummy data set.

Chi-squared overrates significance even with Yates' correction, and t-score underrates it.
Log-likelihood is almost exact, and Poisson is the best of the central measures.
"""

from cooccur import plot
from lnre.plot import panels


def draw():
    tests = ["chi.squared.corr", "t.score", "log.likelihood", "Poisson.pv"]
    for ax, test in zip(panels(2, 2), tests, strict=True):
        plot.p_values("Fisher.pv", test, up_to=1000, ax=ax)
    return ax
