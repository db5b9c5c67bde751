"""Thesis 3.13: log-likelihood and its centralised version.

The two surfaces coincide except at the edges, where one word is very rare. An iso-line
therefore describes log-likelihood well.
"""

import cooccur
from cooccur import plot


def draw():
    return plot.stereo(["log.likelihood", cooccur.centralised("log.likelihood")], p=1e-6, N=100_000)[0]
