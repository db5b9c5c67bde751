"""Thesis 3.8: the 200-best surfaces of Dice and Poisson.

Seen along b, Poisson's surface is nearly a curve. Dice's depends so strongly on the balance that no
iso-line can stand for it.
"""

import cooccur
from cooccur import plot


def draw(pairs):
    pairs = cooccur.n_best(pairs.frequent(3), "random", 600)
    regions = cooccur.acceptance_regions(["Dice", "Poisson.pv"], n_best=200, data=pairs)
    return plot.stereo(regions, view="rotated")[0]
