"""Article 10: five tests against Fisher's, on the chi-squared scale.

Log-likelihood and, less closely, simple-ll follow Fisher's test. Chi-squared and z-score lie far
above the diagonal, and t-score far below.
"""

from cooccur import plot
from lnre.plot import panels


def draw():
    tests = ["log.likelihood", "simple.ll", "t.score", "chi.squared.corr", "z.score"]
    *axes, spare = panels(2, 3, figsize=(9.6, 6))
    spare.remove()
    for ax, test in zip(axes, tests, strict=True):
        plot.p_values("Fisher.pv", test, scale="chi2", up_to=1000, ax=ax)
    return ax
