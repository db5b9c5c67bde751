"""Running text: tokens in reading order, cut into documents or segments."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from lnre.arrays import Array
from lnre.errors import InputError
from lnre.spectrum import Spectrum
from lnre.tokens import encode


@dataclass(frozen=True)
class Text:
    """Tokens in reading order as the numbers 0 to V - 1, and the positions at which documents start."""

    codes: Array
    starts: Array

    def spectrum(self) -> Spectrum:
        """The spectrum of the tokens."""
        return Spectrum.from_frequencies(np.bincount(self.codes))

    def opening(self, N: int) -> "Text":
        """The first N tokens."""
        return Text(encode(self.codes[:N]), self.starts[self.starts < N])

    def even_starts(self, segments: int) -> Array:
        """Where segments of equal length start."""
        return np.arange(segments) * len(self.codes) // segments

    def dispersion(self, starts: Array) -> Array:
        """For each type, the number of stretches that hold it, when the text is cut at `starts`."""
        found = np.zeros(self.codes.max() + 1, np.int64)
        for stretch in np.split(self.codes, starts[1:]):
            found[stretch] += 1  # once for each type, however often the stretch repeats it
        return found

    @property
    def is_sorted(self) -> bool:
        """Whether the tokens of each type stand together, so that their order is not a reading order."""
        return bool(np.count_nonzero(np.diff(self.codes)) == self.codes.max())


def has_order(data: Any) -> bool:
    """Whether `data` holds tokens or documents, and not only their counts."""
    counted = isinstance(data, Spectrum | Mapping) or hasattr(data, "spectrum") or hasattr(data, "columns")
    return hasattr(data, "starts") or not counted


def as_text(data: Any) -> Text:
    """The text in a sequence of tokens, in a list of documents, or in what `read_tokens` returns."""
    if not has_order(data):
        raise InputError("This needs running text: a spectrum or frequency list has lost the order of words.")
    if hasattr(data, "starts"):
        return Text(encode(data.codes), np.unique(data.starts))
    items = list(data) if isinstance(data, Iterator) else data
    if not (isinstance(items, list | tuple) and items and _is_document(items[0])):
        return Text(encode(items), np.zeros(1, np.int64))
    if not all(map(_is_document, items)):
        raise InputError("Tokens and documents are mixed. Give one list of tokens, or a list of such lists.")
    documents = [document for document in items if len(document)]
    arrays = documents and all(isinstance(document, np.ndarray) for document in documents)
    codes = encode(np.concatenate(documents) if arrays else chain.from_iterable(documents))
    return Text(codes, np.cumsum([0, *map(len, documents[:-1])]))


def _is_document(item: Any) -> bool:
    """A tuple is a token, such as a pair of words."""
    return isinstance(item, Iterable) and not isinstance(item, str | bytes | tuple)
