"""The population of pair rates, given the marginals, as fitted to a table."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from cooccur.correction.cells import Cells
from cooccur.correction.evidence import Evidence
from cooccur.correction.family import Family
from cooccur.correction.likelihood import TINY, fit_weights, mixing_weights
from lnre.arrays import Array
from lnre.errors import InputError

MAX_MISFIT = 0.06  # the share of pairs that may stand in the wrong frequency class


@dataclass(frozen=True)
class PairPopulation:
    """A member of a `family`, and the number of `parts` if it was fitted to presence in those."""

    family: Family
    coefficients: Array
    classes: Array
    parts: int | None

    @classmethod
    def fit(cls, evidence: Evidence) -> Self:
        """Fit the rare pairs, or refuse a table that no sample could have given."""
        cells = Cells.of(evidence)
        sums = cells.places.sum(axis=1)
        family = Family(evidence.size, sums.min(), sums.max())
        shapes = family.components(cells.places) @ family.kernel(cells.classes, evidence.parts).T
        coefficients, expected = fit_weights(
            cells.spectra, shapes, family.basis(cells.places), family.penalty
        )
        if (misfit := _misfit(cells, expected)) > MAX_MISFIT:
            raise InputError(
                f"These frequencies are not those of a sample: {misfit:.0%} of the pairs stand in the wrong "
                "frequency class. Were rows selected by a score, or is the text repeated? Correct the whole "
                "table first and select afterwards; only a lower frequency threshold may come before."
            )
        return cls(family, coefficients, cells.classes, evidence.parts)

    def types(self, places: Array) -> Array:
        """The number of pair types at each rate as [place, grid], up to a factor for each place."""
        weights = mixing_weights(self.family.basis(places), self.coefficients)
        return (weights[:, None] @ self.family.components(places))[:, 0] + TINY**0.5


def _misfit(cells: Cells, expected: Array) -> float:
    """The share of pairs in the wrong class beyond sampling error, pooled so that odd words cancel."""
    bands = (cells.places.sum(axis=1) / 2).astype(int)
    pool = (bands == np.unique(bands)[:, None]).astype(float)
    observed, fitted = pool @ cells.spectra, pool @ expected
    beyond_noise = np.maximum(np.abs(observed - fitted) - 2 * np.sqrt(fitted + 1), 0)
    return float(beyond_noise.sum() / 2 / observed.sum())
