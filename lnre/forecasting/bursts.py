"""Words come in bursts: a rare word that has just been used is likely to be used again.

The repeats make rare words look commoner than they are. Counting each word once for each document or
segment removes them.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from lnre.arrays import Array
from lnre.forecasting.text import as_text, dispersion, even_starts, is_sorted
from lnre.formats.tokens import Tokens
from lnre.limits import within
from lnre.spectrum import Spectrum

FORECAST_SEGMENTS = 8  # few and long, to hold a burst that lasts for chapters
FIT_SEGMENTS = 50  # enough of them for the low classes to follow Poisson's law
MAX_SEGMENTS = 1_000_000
SIGNIFICANT = 2.5  # standard deviations


class Bursts(NamedTuple):
    """How the types of a text are spread over a few long segments."""

    types_in: Array  # the number of types that occur in exactly 0, 1, 2, ... of the segments
    confinement: float  # log(types in only one segment / their number if the tokens were shuffled)
    shortfall: float  # the share of its types that a segment lacks, against a shuffled one


def find_bursts(text: Tokens, spectrum: Spectrum) -> Bursts | None:
    """The bursts of a text, or None if its order of tokens could be random."""
    if spectrum.N < 2 * FORECAST_SEGMENTS or is_sorted(text):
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
    return Bursts(types_in, max(float(confinement), 0), float(missing / expected))


def _long_segments(text: Tokens) -> Array:
    """Where the segments start: evenly, but at a document's start where one is near."""
    documents = len(text.starts)
    even = even_starts(text, documents if 4 <= documents < 2 * FORECAST_SEGMENTS else FORECAST_SEGMENTS)
    nearest = text.starts[np.abs(text.starts - even[:, None]).argmin(1)]
    return np.where(np.abs(nearest - even) < even[1] / 4, nearest, even)


def document_spectrum(text: Any, segments: int | None = None) -> Spectrum:
    """The spectrum of document frequencies: a type counts once in each document that holds it.

    `text` is a list of documents, or running text. It is cut into `segments` of equal length if that
    is given, or into 50 if it has fewer than 20 documents. N shrinks by the repeats that are dropped.
    """
    frequencies, units = _document_frequencies(as_text(text), segments)
    return Spectrum.from_frequencies(frequencies, source=f"Document frequencies in {units}.")


def echo_spectrum(text: Any, segments: int | None = None) -> Spectrum:
    """Baroni and Evert's (2007) ECHO: as `document_spectrum`, but the repeats become one extra type.

    N stays the length of the text, so a model fitted to this spectrum predicts for running text.
    """
    text = as_text(text)
    frequencies, units = _document_frequencies(text, segments)
    echoes = text.N - frequencies.sum()
    source = f"Document frequencies in {units}, with the repeats as one type (ECHO)."
    return Spectrum.from_frequencies(np.append(frequencies, echoes), source=source)


def _document_frequencies(text: Tokens, segments: int | None) -> tuple[Array, str]:
    if segments is None and len(text.starts) >= 20:
        return dispersion(text, text.starts), f"{len(text.starts):,} documents"
    count = FIT_SEGMENTS if segments is None else within("segments", segments, MAX_SEGMENTS, lowest=2)
    starts = np.unique(even_starts(text, count))
    return dispersion(text, starts), f"{len(starts):,} segments"


CORRECTIONS: dict[str, Callable[..., Spectrum]] = {"echo": echo_spectrum, "documents": document_spectrum}
