"""Thesis 5.6: local precision.

Precision in a moving window shows where in a ranking the support-verb constructions lie. T-score has them
at the top. MI has them further down, among middling scores, which explains its rising curve in Figure
5.5.
"""

import cooccur
from cooccur import plot


def draw(gold):
    evaluation = cooccur.evaluate(gold, ["log.likelihood", "t.score", "chi.squared.corr", "MI"], gold="b.fvg")
    return plot.evaluation_curves(evaluation, y="local", window=500)
