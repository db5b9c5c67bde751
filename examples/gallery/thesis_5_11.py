"""Thesis 5.11: where two measures can differ.

Two acceptance regions overlap for the most part (left). Pairs that both accept, or both reject, say
nothing about which measure is better. So the test counts true and false positives in the two difference
regions alone (right).
"""

import cooccur
from cooccur import plot
from lnre.plot import panels


def draw(gold):
    measures = ["log.likelihood", "chi.squared.corr"]
    regions = cooccur.acceptance_regions(measures, n_best=min(500, len(gold) // 2), data=gold)
    left, right = (plot.cloud(gold, gold="b.TP", ax=ax) for ax in panels(1, 2, figsize=(10, 4.4)))
    plot.iso_lines(regions, shade=True, ax=left)
    return plot.difference(regions, data=gold, ax=right)
