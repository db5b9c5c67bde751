"""Thesis 5.10: confidence intervals for precision.

Another corpus of the same kind could give a quite different precision, above all for short lists. Both
measures are safely above the baseline. Where their 95% bands overlap, it is tempting to call them equal:
but see Figure 5.12.
"""

import cooccur
from cooccur import plot


def draw(gold):
    measures = ["log.likelihood", "chi.squared.corr"]
    return plot.evaluation_curves(cooccur.evaluate(gold, measures), last=2300, intervals=True)
