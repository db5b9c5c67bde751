"""Thesis 3.14: four tests at one p-value.

All agree on frequent pairs. For rare ones the z-score asks for too little, and the line of t-score
turns level: it accepts nothing with o ≤ 22, which is a frequency threshold in disguise.
"""

import cooccur
from cooccur import plot


def draw():
    tests = ["t.score", "Poisson.pv", cooccur.centralised("log.likelihood"), "z.score.corr"]
    return plot.iso_lines(tests, p=1e-6, N=10**8)
