"""The multivariate chi-squared test of a model against a spectrum (Baayen 2001, section 3.3)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import chdtrc

from lnre.costs import whitened
from lnre.display import cell
from lnre.errors import InputError
from lnre.estimate import ENOUGH, choose_m_max, expectations, low_classes
from lnre.limits import within
from lnre.mixture import MAX_CLASSES
from lnre.models.base import Model
from lnre.spectrum import Spectrum

__all__ = ["GoodnessOfFit"]

REJECTED = 0.001  # the p-value below which a model is said not to fit


@dataclass(frozen=True)
class GoodnessOfFit:
    """The test on V and the classes 1 to `m_max`.

    `too_small` is true where the classes hold too few types for the p-value to be trusted.
    """

    statistic: float
    df: int
    pvalue: float
    m_max: int
    too_small: bool

    @classmethod
    def of(cls, model: Model, spectrum: Spectrum, m_max: int | None = None, fitted: int = 0) -> Self:
        """Test a model, `fitted` of whose parameters were estimated from this spectrum."""
        m_max = classes_to_use(spectrum, m_max, fitted)
        batch = model._unchecked({name: np.full((1, 1), value) for name, value in model.parameters.items()})
        observed = low_classes(spectrum, m_max)
        with np.errstate(all="ignore"):
            once, twice = expectations(batch, spectrum.N, m_max)
            statistic = float((whitened(observed, once, twice) ** 2).sum())
        if np.isnan(statistic):
            raise InputError(f"{model} expects no types in the classes 1 to {m_max}, so it cannot be tested.")
        sizes = np.maximum(observed, once[0, 0])[1:]
        cochran = sizes.min() >= 1 and 5 * (sizes < ENOUGH).sum() <= m_max
        df = m_max + 1 - fitted
        return cls(statistic, df, float(chdtrc(df, statistic)), m_max, not cochran)

    @property
    def rejected(self) -> bool:
        """Whether the test is clear that the data did not come from the model."""
        return self.pvalue < REJECTED and not self.too_small

    @property
    def verdict(self) -> str:
        """The outcome in a few words."""
        if self.too_small:
            return "sample too small for the test"
        return "does not fit" if self.rejected else "doubtful" if self.pvalue < 0.05 else "fits"

    def __str__(self) -> str:
        p = "" if self.too_small else f", p = {self.pvalue:.2g}" if self.pvalue > 1e-300 else ", p < 1e-300"
        return f"X2 = {cell(self.statistic)}, df = {self.df}{p}: {self.verdict}"


def classes_to_use(spectrum: Spectrum, m_max: int | None, fitted: int) -> int:
    """The user's m_max or one that suits the sample, leaving the test a degree of freedom."""
    if m_max is None:
        return max(choose_m_max(spectrum), fitted + 1)
    return within("m_max", m_max, MAX_CLASSES, lowest=max(fitted, 1))
