"""Article 12: simple measures against their full counterparts.

Simple-ll and z-score need only O and E, yet their curves lie on those of log-likelihood and chi-squared.
"""

import cooccur
from cooccur import plot


def draw(gold):
    measures = ["log.likelihood", "simple.ll", "chi.squared", "z.score"]
    return plot.evaluation_curves(cooccur.evaluate(gold, measures, gold="b.TP"))
