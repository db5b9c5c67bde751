"""Thesis 5.17: how many candidates to label.

Find the sample's precision below, and read off the interval for K labelled candidates. With K = 100, a
precision of 40% means 30% to 50%. A 1,000-best list sampled at 10% has that K, and so has a 500-best list
at 20%.
"""

from cooccur import plot


def draw():
    return plot.interval_chart()
