"""The frequency at which a rising measure reaches a threshold, for many pairs of margins at once."""

import numpy as np

from cooccur.geometry.coordinates import grid_shape, limits
from cooccur.measures import Measure, Table
from lnre.arrays import Array

# The unknown x is the logit of f's place in its valid range, so that both ends are resolved finely.
LOWEST, HIGHEST = -200.0, 35.0
TOLERANCE = 1e-12
BLOCK = 1 << 13  # points whose work arrays stay in the cache
FREE_STEPS = 8  # secant steps that need not shrink


def boundary(measure: Measure, threshold: Array, f1: Array, f2: Array, N: Array) -> Array:
    """The least valid f that scores at least `threshold`, with all arguments broadcast.

    It is -inf where every f scores more, inf where none scores enough, and NaN where no f is valid.
    """
    shape = grid_shape({"the threshold": threshold, "f1": f1, "f2": f2, "N": N})
    columns = [np.broadcast_to(x, shape).ravel() for x in (threshold, f1, f2, N)]
    found = np.empty(len(columns[0]))
    with np.errstate(all="ignore"):
        for start in range(0, len(found), BLOCK):
            found[start : start + BLOCK] = _solve(measure, *(x[start : start + BLOCK] for x in columns))
    return found.reshape(shape)


def _solve(measure: Measure, threshold: Array, f1: Array, f2: Array, N: Array) -> Array:
    low, high = limits(f1, f2, N)
    unit = np.where(np.isfinite(threshold) & (threshold != 0), np.abs(threshold), 1)
    columns = np.stack([low, high, f1, f2, N, unit, np.arcsinh(threshold / unit)])
    bottom, top = _gap(measure, LOWEST, columns), _gap(measure, HIGHEST, columns)
    ends = [np.isnan(high), bottom > TOLERANCE, bottom >= 0, top < -TOLERANCE]
    found = np.select(ends, [np.nan, -np.inf, low, np.inf], high)
    inside = (bottom < 0) & (top >= 0)
    e = f1 * f2 / N
    usual = (e + 4 * np.sqrt(e) + 1 - low) / (high - low)
    start = -np.log(1 / usual.clip(1e-15, 0.5) - 1)
    found[inside] = _frequency(_root(measure, columns[:, inside], start[inside]), low[inside], high[inside])
    return found


def _frequency(x: Array | float, low: Array, high: Array) -> Array:
    return np.minimum(low + (high - low) / (1 + np.exp(-x)), high)


def _gap(measure: Measure, x: Array | float, columns: Array) -> Array:
    """Score less threshold, on a scale that is close to linear in x. An undefined score counts as low."""
    low, high, f1, f2, N, unit, goal = columns
    scores = measure.of(Table.from_signature(_frequency(x, low, high), f1, f2, N))
    return np.fmax(np.arcsinh(scores / unit) - goal, -np.inf)


def _root(measure: Measure, columns: Array, start: Array) -> Array:
    """Secant steps from `start`, within a bracket that is halved where they leave it or stop shrinking."""
    roots, rows = np.empty(len(start)), np.arange(len(start))
    last_gap = _gap(measure, start, columns)
    below, above = np.where(last_gap < 0, start, LOWEST), np.where(last_gap < 0, HIGHEST, start)
    step = earlier_step = np.where(last_gap < 0, 0.5, -0.5)
    x, taken = start + step, 0
    while len(rows):
        gap = _gap(measure, x, columns)
        below, above = np.where(gap < 0, x, below), np.where(gap < 0, above, x)
        secant = step * gap / (last_gap - gap)
        # Only a slope through a close point tells how near the root is.
        settled = (np.abs(secant) < TOLERANCE) & (np.abs(step) < 1e-3) & (secant != 0)
        # An exact hit may lie on a flat stretch, whose lower end is wanted: look just below it.
        secant[(gap == 0) & (last_gap != 0)] = -TOLERANCE / 2
        useful = (below < x + secant) & (x + secant < above)
        if (taken := taken + 1) > FREE_STEPS:
            useful &= np.abs(secant) < np.abs(earlier_step) / 2
        earlier_step, step = step, np.where(useful | settled, secant, (below + above) / 2 - x)
        x, last_gap = x + step, gap
        if (done := settled | (above - below < TOLERANCE)).any():
            roots[rows[done]] = x[done]
            keep = np.flatnonzero(~done)
            state = (rows, columns, x, below, above, step, earlier_step, last_gap)
            rows, columns, x, below, above, step, earlier_step, last_gap = (a.take(keep, -1) for a in state)
    return roots
