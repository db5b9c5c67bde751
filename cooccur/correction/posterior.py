"""Each pair's posterior, interpolated from a lattice of marginals so that a row costs a few look-ups."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.special import gammainc, gammaincinv

from cooccur.correction.cells import STEP
from cooccur.correction.evidence import Evidence
from cooccur.correction.population import PairPopulation
from lnre.arrays import Array

LAST_CLASS = 36  # a little under the last fitted class, since a posterior leans on those above it
FADING = 10.0  # the counts over which the correction of LAST_CLASS dies away


class Posterior:
    """The true frequencies of some pairs, which are their expected counts in a new sample of this size.

    Past LAST_CLASS the population hardly matters, and the posterior is the likelihood's gamma curve.
    Presence in parts gives the mean only: the spread about it is that of so many independent tokens,
    since a pair in all ten books is not known better than ten observations allow.
    """

    def __init__(self, population: PairPopulation, evidence: Evidence) -> None:
        self.population, self.evidence = population, evidence
        self._family = population.family
        first, second = np.log1p(evidence.rest1) / STEP, np.log1p(evidence.rest2) / STEP
        row, column = first.astype(np.intp), second.astype(np.intp)
        self._across, self._along = first - row, second - column
        self._width = int(column.max()) + 2
        self._types = population.types(STEP * np.indices((row.max() + 2, self._width)).reshape(2, -1).T)
        self._classes = np.arange(min(LAST_CLASS, evidence.seen.max()) + 1)
        self._entry = (row * self._width + column) * len(self._classes) + np.minimum(
            evidence.seen, LAST_CLASS
        )
        self._frequent = np.flatnonzero(evidence.seen > LAST_CLASS)

    @cached_property
    def mean(self) -> Array:
        """The corrected frequencies."""
        parts = self.population.parts
        return (self._mean_sightings(parts) if parts else self._mean_rate) * self.evidence.clump

    def quantile(self, q: float) -> Array:
        """The frequency that each pair stays below with probability q."""
        cdf, edges = self._cdf, self._edges
        after = np.argmax(cdf >= q, axis=1)
        rows = np.arange(len(cdf))
        low, high = cdf[rows, after - 1], cdf[rows, after]
        logs = edges[after - 1] + (edges[after] - edges[after - 1]) * (q - low) / (high - low)
        rate = np.exp(self._interpolate(logs.take))
        shapes, which = np.unique(self.evidence.seen[self._frequent], return_inverse=True)
        rate[self._frequent] = (gammaincinv(shapes, q) / shapes)[which] * self._mean_rate[self._frequent]
        return rate * self.mean / self._mean_rate

    def rate_of(self, frequency: Array) -> Array:
        """Frequencies, one for each pair, on the population's scale of rates."""
        return frequency * self._mean_rate / self.mean

    def below(self, frequency: Array) -> Array:
        """The probability that each pair's true frequency is at most the one given for it."""
        rate = self.rate_of(frequency)
        points = len(self._edges)
        position = np.interp(np.log(np.maximum(rate, 1e-300)), self._edges, np.arange(points))
        point = np.minimum(position.astype(np.intp), points - 2)
        low, high = (
            self._interpolate(lambda at, k=k: self._cdf.take(at * points + k)) for k in (point, point + 1)
        )
        share = low + (high - low) * (position - point)
        shape = self.evidence.seen[self._frequent]
        share[self._frequent] = gammainc(shape, shape * (rate / self._mean_rate)[self._frequent])
        return np.clip(share, 0, 1)

    @cached_property
    def _mean_rate(self) -> Array:
        return self._mean_sightings(None)

    def _mean_sightings(self, parts: int | None) -> Array:
        kernel = self._family.kernel(self._classes, parts).T
        logs = np.log((self._types * self._family.sightings(parts)) @ kernel / (self._types @ kernel))
        mean = np.exp(self._interpolate(logs.take))
        seen, shift = self.evidence.seen[self._frequent], mean[self._frequent] - LAST_CLASS
        # A large shift fades more slowly, so that the result still rises with the count.
        mean[self._frequent] = seen + shift * np.exp((LAST_CLASS - seen) / (FADING + np.abs(shift)))
        return mean

    @cached_property
    def _edges(self) -> Array:
        """The log rates between the points of the grid, and at both its ends."""
        grid = self._family.grid
        return np.concatenate([grid[:1], (grid[1:] + grid[:-1]) / 2, grid[-1:]])

    @cached_property
    def _cdf(self) -> Array:
        """The distribution function as [entry, edge]."""
        joint = self._types[:, None] * self._family.kernel(self._classes)
        cdf = np.zeros((len(self._types) * len(self._classes), len(self._edges)))
        np.cumsum(joint.reshape(len(cdf), -1), axis=1, out=cdf[:, 1:])
        cdf /= cdf[:, -1:].copy()
        return cdf

    def _interpolate(self, value_at: Callable[[Array], Array]) -> Array:
        """For each pair, blend the entries for its class at the four lattice points around it."""
        classes = len(self._classes)

        def along(entry: Array) -> Array:
            start = value_at(entry)
            return start + self._along * (value_at(entry + classes) - start)

        near = along(self._entry)
        return near + self._across * (along(self._entry + self._width * classes) - near)
