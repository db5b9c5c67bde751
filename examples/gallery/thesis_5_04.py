"""Thesis 5.4: precision by recall.

This view answers the practical question: how precise is a list that finds a given share of the
collocations? The lists of 800 and 2,300 candidates lie on the two diagonals.
"""

import cooccur
from cooccur import plot


def draw(gold):
    marks = [n for n in (800, 2300) if n <= len(gold)]
    return plot.evaluation_curves(cooccur.evaluate(gold), x="recall", mark=marks)
