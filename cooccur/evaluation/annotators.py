"""Agreement between two annotators on yes/no labels: kappa, and the proportion of true agreement."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from cooccur.evaluation.exact import first_true, upper_tail
from cooccur.evaluation.gold import as_labels
from lnre.arrays import Array, counts
from lnre.display import Columns, Result, Summary
from lnre.errors import InputError
from lnre.limits import fraction, within

MAX_ITEMS = 1_000_000


@dataclass(frozen=True, repr=False, eq=False)
class Agreement(Result):
    """How far two annotators agree. `table` is [[both yes, only the first], [only the second, both no]].

    `conservative` and `homogeneous` are confidence intervals for the proportion of true agreement,
    which is not due to chance. The second assumes that true positives are as common where the
    annotators truly agree as elsewhere. They are NaN where no proportion fits the labels.
    """

    table: Array
    level: float
    observed: float
    kappa: float
    kappa_sd: float
    kappa_interval: tuple[float, float]
    conservative: tuple[float, float]
    homogeneous: tuple[float, float]

    def to_dict(self) -> dict[str, Any]:
        """All fields, for JSON."""
        return dict(vars(self))

    def summary(self) -> Summary:
        """The table of labels, kappa and the intervals."""
        about = f"Both annotators labelled {self.table.sum():,} pairs, and they agree on {self.observed:.1%}."
        yes, no = self.table.T.tolist()
        lows, highs = zip(self.kappa_interval, self.homogeneous, self.conservative, strict=True)
        estimates: Columns = {
            f"At {self.level * 100:g}% confidence": [
                "Cohen's kappa",
                "true agreement, homogeneous",
                "true agreement, conservative",
            ],
            "estimate": [self.kappa, None, None],
            "from": lows,
            "to": highs,
        }
        return Summary.of(
            about, {"": ["first: yes", "first: no"], "second: yes": yes, "second: no": no}, estimates
        )

    def __repr__(self) -> str:
        return str(self)


def agreement(first: Any, second: Any = None, level: float = 0.95) -> Agreement:
    """Agreement from two annotators' labels for the same items, or from their 2 x 2 table.

    Items that either left unlabelled are left out.
    """
    from scipy.special import ndtri
    from statsmodels.stats.inter_rater import cohens_kappa

    table = counts("The table", first) if second is None else _tabulate(first, second)
    if table.shape != (2, 2):
        raise InputError("Give two lists of labels, or one 2 x 2 table of counts.")
    within("The number of items that both annotators labelled", table.sum(), MAX_ITEMS, 1)
    tail = (1 - fraction("The confidence level", level)) / 2
    with np.errstate(invalid="ignore", divide="ignore"):  # kappa is 0 / 0 if all labels are the same
        result = cohens_kappa(table)
    kappa, sd = float(result.kappa), float(np.sqrt(np.maximum(result.var_kappa, 0)))
    low, high = np.clip(kappa + np.array([1, -1]) * ndtri(tail) * sd, -1, 1).tolist()
    observed = float(np.trace(table) / table.sum())
    return Agreement(
        table, level, observed, kappa, sd, (low, high), _conservative(table, tail), _homogeneous(table, tail)
    )


def _tabulate(first: Any, second: Any) -> Array:
    x, y = as_labels(first), as_labels(second)
    if len(x) != len(y):
        raise InputError(f"The first annotator has {len(x):,} labels and the second {len(y):,}.")
    return np.array([[(a & b).sum() for b in (y, ~y)] for a in (x, ~x)])


# True agreement follows Krenn, Evert and Zinsmeister's idea, as the UCS manual describes it: take
# some agreeing items out of the table, and see whether Fisher's test finds the rest independent.


def _conservative(table: Array, tail: float) -> tuple[float, float]:
    """Over all ways to divide the agreeing items into true and chance agreement."""
    (a, b), (c, d) = table
    a, d = sorted((a, d))
    left = np.arange(a + 1)
    none, every = np.zeros_like(left), np.full_like(left, d)
    # For each count left in one agreeing cell, the counts that fit the other form a range.
    fewest = first_true(lambda other: upper_tail(b, left, other, c) >= tail, none, every)
    most = first_true(lambda other: upper_tail(left, b, c, other) < tail, none, every) - 1
    by_chance = np.array([left + fewest, left + most])[:, fewest <= most]
    return _span(a + d - by_chance, table)


def _homogeneous(table: Array, tail: float) -> tuple[float, float]:
    """Over the divisions in which true agreement has the annotators' mean share of true positives."""
    (a, b), (c, d) = table
    true = np.arange(a + d + 1)
    yes = np.round(true * (a + (b + c) / 2) / table.sum()).astype(np.int64)
    possible = (yes <= a) & (true - yes <= d)
    both_yes, both_no = (a - yes)[possible], (d - true + yes)[possible]
    fits = np.minimum(upper_tail(both_yes, b, c, both_no), upper_tail(b, both_yes, both_no, c)) >= tail
    return _span(true[possible][fits], table)


def _span(items: Array, table: Array) -> tuple[float, float]:
    size = int(table.sum())
    return (int(items.min()) / size, int(items.max()) / size) if items.size else (np.nan, np.nan)
