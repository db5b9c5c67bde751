"""The frequency classes of a larger sample that starts with the observed one."""

import numpy as np
from scipy.special import logsumexp

from lnre.arrays import Array
from lnre.forecasting.posterior import EDGES, Posterior
from lnre.forecasting.shapes import RATES, STEP, U
from lnre.special import log_binomial, log_poisson
from lnre.spectrum import Spectrum

NODES = np.linspace(-12, 6, 73)  # in standard deviations of log(rate), given the frequency
BLOCK = 2**20


def grown_classes(observed: Spectrum, posterior: Posterior, m: Array, growth: Array, new: Array) -> Array:
    """E[Vm] once the sample is `growth` times as large and has gained `new` types. All are vectors.

    By Bayes' theorem, a type seen k times ends in class m with the chance
    Binomial(k; m, 1 / growth) E[Vm] / E[Vk], where Vm is taken in the large sample and Vk in the small.
    """
    types = posterior.weight @ posterior.types
    log_ratios = np.log(observed.sizes) - _log_expected(types, observed.m, np.ones(1))
    blocks = 1 + len(m) * (len(observed.m) + len(U)) // BLOCK
    totals = []
    for k, factor, gained in zip(*(np.array_split(a, blocks) for a in (m, growth, new)), strict=True):
        log_size = _log_expected(types, k, factor)
        chances = log_binomial(observed.m, k[:, None], 1 / factor[:, None]) + log_size[:, None]
        unseen = np.exp(log_size + k * np.log1p(-1 / factor))
        modelled = -np.expm1(-np.outer(factor - 1, RATES)) @ (types * np.exp(-RATES))
        totals.append(np.exp(chances + log_ratios).sum(1) + unseen * gained / (modelled + 1e-300))
    return np.concatenate(totals)


def _log_expected(types: Array, m: Array, growth: Array) -> Array:
    """log E[Vm] in a sample that is `growth` times as large, with Zipf's law beyond the fitted classes."""
    fitted = np.log(EDGES[-1]) >= U
    width = 1 / np.sqrt(m)[:, None]
    log_rate = np.log(m)[:, None] + width * NODES
    u = log_rate - np.log(growth)[:, None]
    log_density = np.interp(u, U[fitted], (np.log(types / STEP) + U)[fitted]) - u
    terms = log_density + log_poisson(m[:, None], np.exp(log_rate))
    return logsumexp(terms + np.log(width * (NODES[1] - NODES[0])), axis=1)
