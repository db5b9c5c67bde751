"""Thesis 4.1: two marks of a Zipf-Mandelbrot population.

Under ZM the relative spectrum is the same at every sample size (left), and the vocabulary follows
Herdan's power law (right). The thesis's adjective-noun pairs came close to both after a few million
tokens. Dickens's bigrams still drift, but slowly. The curves are interpolated from the spectrum.
"""

from lnre import plot


def draw(spectrum):
    curve = spectrum.growth(m_max=5)
    left, right = plot.panels(1, 2)
    plot.relative_spectrum(curve, ax=left)
    return plot.herdan_error(curve, curve.herdan(start=spectrum.N / 4), ax=right)
