"""Rankings and n-best lists. Ties break at random but reproducibly, never by the order of the rows."""

from typing import Any

import numpy as np
import polars as pl

from cooccur.dataset import Dataset, as_dataset
from cooccur.measures import Measure
from cooccur.scoring.rows import TESTS, Rows
from cooccur.scoring.scores import depends_on_tests, name_of, olympic_ranks, scores_of, with_columns
from cooccur.shuffling import uniform, word_keys
from lnre.arrays import MAX_COUNT, Array, Seed
from lnre.errors import unknown
from lnre.limits import within


def tie_breaks(data: Any, rng: Seed = 0) -> Array:
    """A random number for each row, which follows its words. Without words it follows the position."""
    rows = Rows(data)
    seed = rng if isinstance(rng, int | np.integer) else np.random.default_rng(rng).integers(2**63)
    if rows.words is None:
        size = max(map(np.size, rows.columns.values()), default=0)
        return uniform(np.arange(size, dtype=np.uint64), int(seed))
    return uniform(word_keys(rows.words), int(seed))


def order(scores: Array, ties: Array) -> Array:
    """The positions of the rows from the highest score down, with NaN last. `ties` are `tie_breaks`."""
    frame = pl.DataFrame({"score": pl.Series(scores, dtype=pl.Float64).fill_nan(None), "tie": ties})
    ranked = frame.select(pl.arg_sort_by("score", "tie", descending=True, nulls_last=True))
    return ranked.to_series().to_numpy().astype(np.intp)


def ranks(data: Any, by: str | Measure, *, break_ties: bool = False, rng: Seed = 0) -> Array:
    """Each row's rank by a measure or column. Ties share the first free rank unless they are broken."""
    scores = scores_of(data, by)
    if not break_ties:
        return olympic_ranks(scores)
    ranked = np.empty(len(scores), dtype=np.int64)
    ranked[order(scores, tie_breaks(data, rng))] = np.arange(1, len(scores) + 1)
    return ranked


def n_best(
    data: Any,
    by: str | Measure = "log.likelihood",
    n: int | None = 20,
    *,
    per: str | None = None,
    lowest: bool = False,
    rng: Seed = 0,
) -> Any:
    """The `n` rows with the highest scores, best first, with the scores as a column. None keeps all rows.

    `per="l1"` or `"l2"` gives a list for each first or second word. `lowest` ranks from the other
    end, which for a signed measure lists the pairs that repel each other most.
    """
    if isinstance(data, pl.LazyFrame):
        return n_best(data.collect(), by, n, per=per, lowest=lowest, rng=rng).lazy()
    scores = scores_of(data, by)
    n = len(scores) if n is None else within("n", n, MAX_COUNT)
    merit = -scores if lowest else scores
    chosen = np.arange(len(scores))
    if per is None and 0 < n < len(scores):
        # Only the rows down to the n-th score need sorting.
        chosen = np.flatnonzero(~(-merit > np.partition(-merit, n - 1)[n - 1]))
    rows = Rows(data)
    ties = tie_breaks(data, rng)[chosen] if rows.words is None else tie_breaks(rows.words[chosen], rng)
    chosen = chosen[order(merit[chosen], ties)]
    if per is None:
        chosen = chosen[:n]
    elif per in rows.columns:
        groups = as_dataset({"group": rows.columns[per]}).frame[chosen].with_columns(row=chosen)
        best = groups.filter(pl.int_range(pl.len()).over("group") < n).sort("group", maintain_order=True)
        chosen = best["row"].to_numpy()
    else:
        raise unknown("column", per, rows.columns)
    new = {} if name_of(by) in rows.columns else {name_of(by): scores[chosen]}
    if new and depends_on_tests(by):
        new[TESTS] = np.broadcast_to(rows.tests, rows.shape)[chosen]
    return with_columns(_take(data, chosen), new)


def _take(data: Any, rows: Array) -> Any:
    if isinstance(data, Dataset):
        return data.with_frame(data.frame[rows])
    if isinstance(data, pl.DataFrame):
        return data[rows]
    if hasattr(data, "iloc"):
        return data.iloc[rows]
    return {name: np.asarray(x)[rows] if np.ndim(x) else x for name, x in Rows(data).columns.items()}
