"""Finds out whether the words of a text come in bursts, from their spread over a few long segments."""

from typing import NamedTuple

import numpy as np

from lnre.arrays import Array
from lnre.formats.tokens import Tokens
from lnre.running_text import dispersion, even_starts, is_sorted
from lnre.spectrum import Spectrum

SEGMENTS = 8  # few and long, to hold a burst that lasts for chapters
SHORT_SEGMENTS = 40
SIGNIFICANT = 2.5  # standard deviations


class Bursts(NamedTuple):
    """How the types of a text are spread over a few long segments."""

    types_in: Array  # the number of types that occur in exactly 0, 1, 2, ... of the segments
    confinement: float  # log(types in only one segment / their number if the tokens were shuffled)
    shortfall: float  # the share of its types that a short segment lacks, against a shuffled one


def find_bursts(text: Tokens, spectrum: Spectrum) -> Bursts | None:
    """The bursts of a text, or None if its order of tokens could be random."""
    if spectrum.N < 2 * SEGMENTS or is_sorted(text):
        return None
    starts = _long_segments(text)
    K, m, Vm = len(starts), spectrum.m, spectrum.sizes
    shares = np.diff(starts, append=spectrum.N)[:, None] / spectrum.N
    found_in = dispersion(text, starts)

    # The occupancy problem: a type's m tokens fall into K segments.
    expected = (1 - (1 - shares) ** m).sum(0) @ Vm
    empty = K * (1 - 1 / K) ** m
    variance = np.maximum(K * (K - 1) * (1 - 2 / K) ** m + empty - empty**2, 0) @ Vm
    missing = expected - found_in.sum()
    if missing <= SIGNIFICANT * np.sqrt(variance) + 0.5:
        return None
    types_in = np.bincount(found_in, minlength=K + 1)
    confinement = np.log((types_in[1] + 1) / ((shares**m).sum(0) @ Vm + 1))
    return Bursts(types_in, max(float(confinement), 0), _shortfall(text, spectrum))


def _shortfall(text: Tokens, spectrum: Spectrum) -> float:
    K = min(SHORT_SEGMENTS, text.N)
    mean_types = dispersion(text, even_starts(text, K)).sum() / K
    return max(1 - mean_types / spectrum.expected_types(text.N / K), 0)


def _long_segments(text: Tokens) -> Array:
    """Where the segments start: evenly, but at a document's start where one is near."""
    documents = len(text.starts)
    even = even_starts(text, documents if 4 <= documents < 2 * SEGMENTS else SEGMENTS)
    nearest = text.starts[np.abs(text.starts - even[:, None]).argmin(1)]
    return np.where(np.abs(nearest - even) < even[1] / 4, nearest, even)
