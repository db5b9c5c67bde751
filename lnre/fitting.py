"""Fitting a population model to a spectrum, and the result."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from lnre.arrays import Array, Seed
from lnre.bootstrap import Bootstrap, refit_samples
from lnre.display import Result, Summary, to_json
from lnre.errors import InputError, naming, unknown
from lnre.estimate import Estimator, low_classes
from lnre.files import PathLike, label, read_text, write_text
from lnre.goodness import GoodnessOfFit, classes_to_use
from lnre.models.base import Model, model_class
from lnre.optimise import STEP
from lnre.progress import progress
from lnre.quantisation import Threshold, threshold
from lnre.spectrum import Spectrum, as_spectrum

if TYPE_CHECKING:
    import polars as pl

__all__ = ["Fit", "fit", "fit_many"]

FORMAT_VERSION = 1
SIZE_DOUBT = 3  # a population size is withheld if the data allow one so many times as large


@dataclass(frozen=True, repr=False)
class Fit(Result):
    """A fitted model with its test. `at_bound` names the parameters that ran to an end of their range."""

    model: Model
    observed: Spectrum
    gof: GoodnessOfFit
    at_bound: tuple[str, ...]
    cost: str = "gof"
    fixed: Mapping[str, float] = field(default_factory=dict, hash=False)

    @cached_property
    def _search(self) -> tuple[Estimator, Array]:
        """The search that found the model. It is deterministic, so a loaded fit repeats it."""
        return fit(self.observed, type(self.model), self.gof.m_max, cost=self.cost, fixed=self.fixed)._search

    @cached_property
    def _covariance(self) -> Array:
        estimator, x = self._search
        return estimator.covariance(x, low_classes(self.observed, self.gof.m_max), self.observed.N)

    def _slopes(self, quantity: Callable[[Model], Any]) -> Array:
        """The derivatives of a quantity in the coordinates of the search."""
        estimator, x = self._search
        steps = np.where(x + STEP > estimator.chart.upper, -STEP, STEP)
        values = quantity(estimator.models(x + np.eye(len(x) + 1, len(x), -1) * steps, self.observed.N))
        return (values[1:] - values[0]) / steps

    @cached_property
    def standard_errors(self) -> dict[str, float | None]:
        """For a random sample from the model. None for a parameter that is fixed or at a bound."""
        errors: dict[str, float | None] = dict.fromkeys(self.model.parameters)
        for name in errors.keys() - {*self.fixed, *self.at_bound}:
            value = self.model.parameters[name]
            slopes = self._slopes(lambda models: models.parameters[name] / value)  # noqa: B023
            variance = slopes @ self._covariance @ slopes
            errors[name] = abs(value) * float(np.sqrt(variance)) if variance >= 0 else None
        return errors

    @cached_property
    def _size_doubt(self) -> str:
        """Why the data do not support the model's population size; empty if they do."""
        size = self.model.population_size
        if size == np.inf:
            return f"the {self.model.label} population is infinite"
        if self.gof.too_small:
            return "the sample is too small"
        estimator, x = self._search
        with np.errstate(all="ignore"):
            slopes = self._slopes(lambda models: np.log(models.population_size))
            pull = self._covariance @ slopes
            far = x + np.nan_to_num(1.96 * pull / np.sqrt(slopes @ pull))
            far = np.clip(far, estimator.chart.lower, estimator.chart.upper)
            largest = estimator.models(far, self.observed.N).population_size
        if not (largest < SIZE_DOUBT * size and self.model.expected_types(1e9 * self.observed.N) > size / 2):
            return "the data support no finite population size"
        if self.gof.rejected or size < self.observed.V - 3 * np.sqrt(self.observed.V):
            return "the model does not fit"
        return "" if np.isfinite(slopes @ pull) else "this cost gives no standard errors"

    @property
    def population_size(self) -> float | None:
        """The number of types in the population, or None where the data do not support an estimate."""
        return None if self._size_doubt else max(self.model.population_size, self.observed.V)

    @cached_property
    def residuals(self) -> dict[str, Any]:
        """Columns for V and each tested class: observed, expected, and z, their difference in sd."""
        m, N = np.arange(1, self.gof.m_max + 1), self.observed.N
        observed = low_classes(self.observed, self.gof.m_max)
        expected = np.append(self.model.expected_types(N), self.model.expected_spectrum(m, N))
        variances = np.append(self.model.types_variance(N), self.model.spectrum_variance(m, N))
        z = (observed - expected) / np.sqrt(np.maximum(variances, 1e-300))
        return {
            "class": ["V", *(f"V{k}" for k in m)],
            "observed": observed.astype(int),
            "expected": expected,
            "z": z,
        }

    def threshold(self, level: float = 0.001, tolerance: float = 0.01) -> Threshold:
        """The frequency threshold that this model implies for the sample. See `lnre.threshold`."""
        return threshold(self.model, self.observed.N, level, tolerance)

    def bootstrap(
        self, replicates: int = 1000, rng: Seed = None, statistic: Callable[[Spectrum], Any] | None = None
    ) -> Bootstrap:
        """Fit the model again to random samples from it. `statistic` is applied to each sample."""
        return refit_samples(
            self.model, *self._search, self.observed.N, self.gof.m_max, replicates, rng, statistic
        )

    def shown_parameters(self) -> dict[str, float]:
        """The parameters, with one at a bound given as that bound and not as 1e-250."""
        shown = self.model.parameters
        for name in self.at_bound:
            domain = self.model.domains()[name]
            shown[name] = next(
                (end for end in (domain.low, domain.high) if abs(shown[name] - end) < 1e-6), shown[name]
            )
        return shown

    def size_in_words(self) -> str:
        """The population size, or why there is no estimate."""
        return (
            f"not estimated ({self._size_doubt})"
            if self._size_doubt
            else f"about {self.population_size:,.0f} types"
        )

    def summary(self) -> Summary:
        """The parameters, the test, the population size and the residuals."""
        values = self.shown_parameters()
        notes = [
            "fixed" if name in self.fixed else "at a bound" if name in self.at_bound else ""
            for name in values
        ]
        errors = list(self.standard_errors.values())
        by = "" if self.cost == "gof" else f" by the cost {self.cost!r}"
        lines = [f"Goodness of fit: {self.gof}", f"Population size: {self.size_in_words()}"]
        if self.gof.rejected:
            lines.append("The standard errors cover sampling alone, not the model's misfit.")
        return Summary.of(
            f"{self.model.label} model fitted{by} to {self.observed.size_in_words()}",
            {"parameter": list(values), "estimate": list(values.values()), "std. error": errors, "": notes},
            "\n".join(lines),
            self.residuals,
        )

    def to_dict(self) -> dict[str, Any]:
        """Everything in the summary, and the spectrum."""
        return {
            "format": FORMAT_VERSION,
            "model": self.model.name,
            "N": self.observed.N,
            "V": self.observed.V,
            "parameters": self.model.parameters,
            "standard_errors": self.standard_errors,
            "at_bound": list(self.at_bound),
            "fixed": dict(self.fixed),
            "cost": self.cost,
            "gof": asdict(self.gof),
            "population_size": self.population_size,
            "residuals": self.residuals,
            "observed": self.observed.to_dict(),
        }

    def to_json(self) -> str:
        """JSON that `from_json` reads back."""
        return to_json(self.to_dict())

    def save(self, path: PathLike) -> None:
        """Write the JSON to a file."""
        write_text(path, self.to_json() + "\n")

    @classmethod
    def from_json(cls, text: str, model: str | None = None) -> Self:
        """From `to_json` or `lnre fit --json`. Of several fits, the one of `model`, or else the best."""
        try:
            stored = json.loads(text)
            if stored["format"] > FORMAT_VERSION:
                raise InputError("This fit was saved by a later version of lnre. Upgrade to read it.")
            fits = [cls._from_dict(one) for one in stored.get("fits", [stored])]
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            problem = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            raise InputError(f"Not a readable fit: {problem}") from None
        fits = [one for one in fits if model is None or type(one.model) is model_class(model)]
        if not fits:
            raise InputError(f"There is no saved fit of the model {model}.")
        return best_fit(fits)

    @classmethod
    def _from_dict(cls, stored: dict[str, Any]) -> Self:
        model, observed = model_class(stored["model"])(**stored["parameters"]), Spectrum(**stored["observed"])
        gof = GoodnessOfFit(**stored["gof"])
        return cls(model, observed, gof, tuple(stored["at_bound"]), stored["cost"], stored["fixed"])

    @classmethod
    def load(cls, path: PathLike, model: str | None = None) -> Self:
        """Read a file that `save` or `lnre fit --json` wrote."""
        with naming(label(path)):
            return cls.from_json(read_text(path), model)

    def __repr__(self) -> str:
        return f"Fit({self.model}, {self.gof})"


def best_fit(fits: Iterable[Any]) -> Any:
    """Of fits to one spectrum, the one with the least X2 once each parameter has been charged 2."""
    return min(fits, key=lambda one: one.gof.statistic - 2 * one.gof.df)


def fit(
    data: Any,
    model: str | type[Model] = "fzm",
    m_max: int | None = None,
    *,
    cost: str = "gof",
    fixed: Mapping[str, float] | None = None,
    bursts: str | None = None,
) -> Fit:
    """Fit a model to a spectrum, a frequency list, a table of pairs, a Counter or tokens.

    The fit uses V and the classes 1 to `m_max`: 15, or fewer for a small sample. `cost` is "gof" (the
    multivariate chi-squared), "thesis", "chisq", "mse", "exact", "linear" or "smooth.linear".
    `fixed` holds parameters at given values, as in `fixed={"alpha": 0.5}`. For running text, `bursts`
    may be "echo" or "documents", to fit the `echo_spectrum` or the `document_spectrum`.
    """
    spectrum, kind = _spectrum(data, bursts), model_class(model)
    spectrum.require_repeats()
    held = {name: float(kind.checked(name, value)) for name, value in (fixed or {}).items()}
    fitted = len(kind.domains()) - len(held)
    m_max = classes_to_use(spectrum, m_max, fitted)
    estimator = Estimator.of(kind, spectrum, cost, held)
    x, least = estimator.search(low_classes(spectrum, m_max), spectrum.N)
    best, chart = kind(**estimator.models(x, spectrum.N).parameters), estimator.chart
    at_bound = tuple(compress(chart.names, (x <= chart.lower) | (x >= chart.upper)))
    if cost == "gof":
        gof = GoodnessOfFit.from_statistic(least, spectrum, m_max, fitted)
    else:
        gof = GoodnessOfFit.of(best, spectrum, m_max, fitted)
    result = Fit(best, spectrum, gof, at_bound, cost, held)
    vars(result)["_search"] = estimator, x
    return result


def _spectrum(data: Any, bursts: str | None) -> Spectrum:
    from lnre.forecasting.bursts import CORRECTIONS

    if bursts is not None and bursts not in CORRECTIONS:
        raise unknown("correction for bursts", bursts, CORRECTIONS)
    return as_spectrum(data) if bursts is None else CORRECTIONS[bursts](data)


def fit_many(
    samples: Mapping[Any, Any] | Iterable[Any],
    model: str | type[Model] = "fzm",
    m_max: int | None = None,
    *,
    bursts: str | None = None,
    **options: Any,
) -> "pl.DataFrame":
    """Fit one model to each of many samples, such as documents or affixes, and give a row for each.

    A sample that cannot be fitted keeps its row, with the reason in the column `problem`.
    `options` are those of `fit`.
    """
    import polars as pl

    kind, rows = model_class(model), []
    named = list(samples.items() if isinstance(samples, Mapping) else enumerate(samples))
    for name, data in progress(named, "fitting"):
        row: dict[str, Any] = {"name": str(name)}
        try:
            spectrum = _spectrum(data, bursts)
            row |= {"N": spectrum.N, "V": spectrum.V, "V1": spectrum.Vm(1)}
            one = fit(spectrum, kind, m_max, **options)
            row |= one.shown_parameters() | {
                "population_size": one.population_size,
                "at_bound": " ".join(one.at_bound),
            }
            row |= {
                "X2": one.gof.statistic,
                "df": one.gof.df,
                "p": None if one.gof.too_small else one.gof.pvalue,
            }
        except InputError as error:
            row["problem"] = str(error)
        rows.append(row)
    if rows and all("problem" in row for row in rows):
        raise InputError(f"None of the samples can be fitted. {rows[0]['name']}: {rows[0]['problem']}")
    numbers = dict.fromkeys([*kind.domains(), "population_size", "X2"], float)
    schema = {
        "name": str,
        "N": int,
        "V": int,
        "V1": int,
        **numbers,
        "df": int,
        "p": float,
        "at_bound": str,
        "problem": str,
    }
    return pl.DataFrame(rows, schema=schema)
