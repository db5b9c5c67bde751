"""Running text and lists of tokens, read piece by piece. A document is an iterable of pieces of text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from lnre.arrays import Array
from lnre.formats.tokens import Tokens
from lnre.frequencies import FrequencyList
from lnre.progress import progress
from lnre.text import count_tokens, encode, require_spaces, token_chunks, token_lists

if TYPE_CHECKING:
    import polars as pl

Documents = Iterable[Iterable[str]]

_SMALL = 1 << 17  # characters in a piece that is not worth a call of its own
_BATCH = 1 << 22


def count_words(documents: Documents, keep_case: bool, pattern: str | None) -> pl.DataFrame:
    """The columns `type` and `f` of running text, in memory that follows the types alone."""
    texts = ("\n".join(pieces) for pieces, _ in _batches(documents))
    return count_tokens(texts, keep_case=keep_case, pattern=pattern)


def count_lines(documents: Documents, source: str) -> FrequencyList | None:
    """The frequencies of tokens that stand one on each line, or None if there are none."""
    counter: Counter[str] = Counter()
    for pieces, _ in _batches(documents):
        counter.update(map(str.strip, "\n".join(pieces).split("\n")))
    del counter[""]
    return FrequencyList.from_counts(counter, source=source) if counter else None


def words_in_order(documents: Documents, keep_case: bool, pattern: str | None, source: str) -> Tokens:
    """The tokens of running text."""

    def split(pieces: list[str]) -> tuple[pl.Series, Array]:
        import polars as pl

        if len(pieces) == 1:
            tokens = next(token_chunks(pieces, keep_case=keep_case, pattern=pattern))
            return tokens, np.array([len(tokens)])
        tokens, lengths = _flatten(token_lists(pl.Series(pieces), keep_case=keep_case, pattern=pattern))
        if pattern is None:
            require_spaces(tokens)
        return tokens, lengths

    return _number(((*split(pieces), opens) for pieces, opens in _batches(documents)), source)


def lines_in_order(documents: Documents, source: str) -> Tokens:
    """The tokens that stand one on each line."""
    import polars as pl

    def split(pieces: list[str]) -> tuple[pl.Series, Array]:
        lines = pl.Series(pieces).str.split("\n").list.eval(pl.element().str.strip_chars())
        return _flatten(lines.list.filter(pl.element() != ""))

    return _number(((*split(pieces), opens) for pieces, opens in _batches(documents)), source)


def _flatten(lists: pl.Series) -> tuple[pl.Series, Array]:
    return lists.explode(empty_as_null=False), lists.list.len().to_numpy().astype(np.int64)


def _batches(documents: Documents) -> Iterable[tuple[list[str], list[bool]]]:
    """A large piece alone or small ones together, and which of the pieces open a document."""

    def gather() -> Iterator[tuple[list[str], list[bool]]]:
        pieces: list[str] = []
        opens: list[bool] = []
        size = 0
        for document in documents:
            for index, piece in enumerate(document):
                if pieces and (size > _BATCH or max(len(piece), len(pieces[-1])) > _SMALL):
                    yield pieces, opens
                    pieces, opens, size = [], [], 0
                pieces.append(piece)
                opens.append(index == 0)
                size += len(piece)
        if pieces:
            yield pieces, opens

    return progress(gather(), "Reading")


def _number(batches: Iterable[tuple[pl.Series, Array, list[bool]]], source: str) -> Tokens:
    """Number the types of batches of tokens, each with its pieces' lengths and which open a document."""
    number: dict[str, int] = {}
    codes, starts = bytearray(), []  # a bytearray grows in place, where joining arrays needs room for two
    for tokens, lengths, opens in batches:
        starts += (len(codes) // 4 + np.cumsum(lengths) - lengths)[opens].tolist()
        types, local = encode(tokens)
        known = np.array([number.setdefault(word, len(number)) for word in types.to_list()], np.int32)
        codes += known[local.to_numpy()].tobytes()
    return Tokens(np.frombuffer(codes, np.int32), list(number), starts, source=source)
