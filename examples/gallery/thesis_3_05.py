"""Thesis 3.5: iso-surfaces of log-likelihood and Dice, in stereo.

Black pairs lie above the surface and are accepted. Dice's surface bends up towards both
unbalanced corners, where one word is far more frequent than the other.
"""

import cooccur
from cooccur import plot
from lnre.plot import panels


def draw(pairs):
    pairs = cooccur.n_best(pairs.frequent(3), "random", 600)
    axes = panels(2, 2, figsize=(8.4, 7.8))
    plot.stereo("log.likelihood", p=1e-6, data=pairs, axes=axes[:2])
    return plot.stereo("Dice", n_best=200, data=pairs, axes=axes[2:])[0]
