"""Thesis 4.2: ZM and fZM against the observed spectrum.

ZM (left) expects too few types that occur twice, and too many in the higher classes. With a lower limit
on the probabilities, fZM (right) comes much closer. Both are fitted as in the thesis.
"""

import lnre
from lnre import plot


def draw(spectrum):
    for ax, model in zip(plot.panels(1, 2, sharey=True), ("zm", "fzm"), strict=True):
        fit = lnre.fit(spectrum, model, cost="thesis")
        plot.spectrum(fit, ax=ax)
        ax.set_title(f"$X^2$ = {fit.gof.statistic:,.0f}, df = {fit.gof.df}", fontsize=10)
    return ax
