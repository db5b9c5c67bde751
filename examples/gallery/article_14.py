"""Article 14: contour plots of three measures, over those of MI.

MI's contours are straight. Those of simple-ll curve away from independence for rare pairs, those of
t-score turn level, and those of z-score stay nearly straight: it does not discount rare pairs.
"""

import numpy as np

import cooccur
from cooccur import plot
from lnre.plot import panels


def draw():
    ratios = cooccur.acceptance_regions("MI", range(-3, 5))
    z = np.array([-30, -10, -3, 0, 3, 10, 30])
    contours = {"simple.ll": z * abs(z), "t.score": [-30, -10, -3, 0, 2, 4, 8, 16], "z.score": [*z, 100, 300]}
    for ax, (measure, scores) in zip(panels(1, 3, figsize=(10, 3.6)), contours.items(), strict=True):
        plot.iso_lines(cooccur.acceptance_regions(measure, scores, N=10**9) + ratios, ax=ax)
        ax.set(xlim=(0.01, 1000))
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    return ax
