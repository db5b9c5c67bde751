"""Thesis 3.11: likelihoods against their exact tests.

For high scores a likelihood is as good as the test (top left). The close-ups show that they part
only where the test is not significant at p = 0.01, left of the dotted line.
"""

from cooccur import plot
from lnre.plot import panels


def draw():
    whole, *close_ups = panels(2, 2)
    plot.p_values("Poisson.pv", "Poisson.likelihood", up_to=1000, ax=whole)
    tests = {"Poisson.pv": "Poisson", "binomial.pv": "binomial", "Fisher.pv": "hypergeometric"}
    for ax, (test, model) in zip(close_ups, tests.items(), strict=True):
        plot.p_values(test, f"{model}.likelihood", up_to=6, ax=ax)
        ax.axvline(2, color="black", linestyle=":", linewidth=0.8)
    return ax
