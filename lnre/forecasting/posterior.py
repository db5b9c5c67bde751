"""Fits every shape of population to the low frequency classes, and weighs the shapes by their evidence."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from lnre.arrays import Array
from lnre.forecasting.shapes import FREE, RATES, STEP, U, shapes
from lnre.special import deviance, log_poisson

# Frequencies are pooled into these bins. Higher ones say nothing about the unseen types.
EDGES = np.array([1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 14, 18, 24, 32, 44, 60, 80, 110, 150])
STEP_LENGTHS = np.array([0, 1 / 64, 1 / 8, 1 / 2, 1])[:, None, None]
MAX_ITERATIONS = 40
NEGLIGIBLE = 1e-3  # a shape with less weight than this is dropped


class Posterior(NamedTuple):
    """The shapes that the sample supports, along the first axis, in Laplace's approximation."""

    weight: Array
    types: Array  # the number of types at each point of the grid
    spread: Array  # independent standard errors of log(types), along the last axis


def from_spectrum(m: Array, Vm: Array) -> Posterior:
    """The population behind a random sample in which `Vm` types occur `m` times."""
    counts = np.bincount(np.searchsorted(EDGES, m, side="right"), Vm, EDGES.size + 1)
    return _infer(counts[1:-1], _poisson_kernel())


def from_segments(types_in: Array) -> Posterior:
    """The population of bursts in a text of which `types_in[k]` types occur in exactly k segments."""
    return _infer(types_in[1:-1].astype(float), _binomial_kernel(len(types_in) - 1))


@cache
def _poisson_kernel() -> Array:
    classes = np.exp(log_poisson(np.arange(1, EDGES[-1])[:, None], RATES))
    return np.add.reduceat(classes, EDGES[:-1] - 1)


@cache
def _binomial_kernel(segments: int) -> Array:
    k = np.arange(1, segments)[:, None]
    ways = np.cumprod((segments - k + 1) / k, axis=0)
    return ways * (-np.expm1(-RATES / segments)) ** k * np.exp(-RATES * (segments - k) / segments)


def _infer(counts: Array, kernel: Array) -> Posterior:
    """`kernel[i, j]` is the chance that a type at point j of the grid adds to the Poisson `counts[i]`."""
    if not counts.any():
        counts[-1] = 1  # Only frequent types were seen: the rarest of them sets the scale.
    prior, mean, basis = map(np.array, zip(*shapes(_peak(counts, kernel)), strict=True))
    z = np.zeros((len(prior), basis.shape[-1]))
    z[:, 0] = np.log(counts.sum() / (_types(mean, basis, z) @ kernel.sum(0))) / FREE
    running = np.arange(len(prior))

    # Fisher scoring, with the best of a few step lengths.
    for _ in range(MAX_ITERATIONS):
        types = _types(mean, basis, z)
        expected = _expected(types, kernel)
        slopes = (kernel * types[:, None]) @ basis / expected[..., None]
        information = (slopes.mT * expected[:, None]) @ slopes + np.eye(z.shape[1])
        score = slopes.mT @ (counts - expected)[..., None] - z[..., None]
        trials = z + STEP_LENGTHS * np.linalg.solve(information, score)[..., 0]
        misfit = deviance(counts, _expected(_types(mean, basis, trials), kernel)).sum(-1)
        costs = misfit + (trials**2).sum(-1) / 2
        best = costs.argmin(0)
        z, cost = trials[best, running], costs[best, running]
        # A shape that lags by far more than it gains will never count.
        if (costs[0] - cost < 1e-4 + (cost - cost.min()) / 100).all():
            break

    weight = softmax(np.log(prior) - cost - np.linalg.slogdet(information)[1] / 2)
    kept = weight > NEGLIGIBLE
    # Where even the best shape fits badly, the counts are less telling than Poisson's law says.
    dispersion = np.sqrt(np.maximum(1, 2 * misfit[best, running][kept] / counts.size))
    root = np.linalg.inv(np.linalg.cholesky(information[kept])).mT * dispersion[:, None, None]
    return Posterior(weight[kept] / weight[kept].sum(), _types(mean, basis, z)[kept], basis[kept] @ root)


def _types(mean: Array, basis: Array, z: Array) -> Array:
    return STEP * np.exp(np.clip(mean + (basis @ z[..., None])[..., 0], -200, 80))


def _expected(types: Array, kernel: Array) -> Array:
    return types @ kernel.T + 1e-12


def _peak(counts: Array, kernel: Array) -> float:
    """The most likely u if all types were equally probable."""
    return float(U[np.argmax(counts @ np.log(kernel / kernel.sum(0) + 1e-300))])
