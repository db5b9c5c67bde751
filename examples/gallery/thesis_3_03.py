"""Thesis 3.3: a data set as a cloud of points, in stereo.

Each of 600 random pairs is a point at its three frequencies. Cross your eyes until the two pictures merge.
"""

import cooccur
from cooccur import plot


def draw(pairs):
    return plot.stereo(data=cooccur.n_best(pairs.frequent(3), "random", 600))[0]
