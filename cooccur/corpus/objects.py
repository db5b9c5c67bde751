"""Sentences held in Python: strings, NLTK's (word, tag) tuples, or spaCy's tokens."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from numbers import Integral
from typing import Any

import numpy as np
import polars as pl

from cooccur.corpus.block import DOCUMENT, SENTENCE, Block, Options
from lnre.errors import InputError

BATCH = 1 << 19  # tokens
_STEP = 1000  # sentences that are checked at once


def sentence_blocks(documents: Iterable[Iterable[Iterable[Any]]], options: Options) -> Iterator[Block]:
    """Blocks of documents, each a sequence of sentences or a spaCy `Doc`. They are numbered from 1."""
    batch: list[Sequence[Any]] = []
    names: dict[int, str] = {}
    size = 0
    for number, document in enumerate(_sequence(documents), 1):
        names[size] = str(number)
        sentences = iter(_sequence(getattr(document, "sents", document)))
        while taken := list(islice(sentences, _STEP)):
            if not set(map(type, taken)) <= {list, tuple} or not all(taken):
                # An empty sentence is a segment all the same, and holds a gap.
                taken = [list(_sequence(sentence)) or [_Gap] for sentence in taken]
            batch += taken
            size += sum(map(len, taken))
            if size >= BATCH:
                yield _block(batch, names, options)
                batch, names, size = [], {}, 0
    if batch:
        yield _block(batch, {start: name for start, name in names.items() if start < size}, options)


class _Gap:
    """Stands for the tokens of an empty sentence."""


def _sequence(items: Any) -> Any:
    if isinstance(items, str | bytes) or not hasattr(items, "__iter__") and not hasattr(items, "__getitem__"):
        raise InputError(
            f"Each sentence must be a list of tokens, but found {str(items)[:40]!r}. Give running text "
            "to Corpus.from_texts, or split it with lnre.tokenize."
        )
    return items


def _block(sentences: list[Sequence[Any]], names: dict[int, str], options: Options) -> Block:
    tokens = list(chain.from_iterable(sentences))
    kinds = set(map(type, tokens))  # the usual kinds need no check token by token
    if kinds == {str}:
        rows = pl.DataFrame({"word": tokens})
    elif all(issubclass(kind, str | Integral) for kind in kinds):
        rows = pl.DataFrame({"word": list(map(str, tokens))})
    elif kinds == {tuple} and set(map(len, tokens)) == {2} and set(map(type, chain(*tokens))) == {str}:
        rows = pl.DataFrame({"word": [word for word, _ in tokens], "pos": [tag for _, tag in tokens]})
    else:
        schema = dict.fromkeys(["word", "pos", "lemma", "relation"], pl.String) | {"head": pl.Int64}
        rows = pl.DataFrame(dict(zip(schema, zip(*map(_fields, tokens), strict=True), strict=True)), schema)
        rows = rows if rows["head"].count() else rows.drop("head")
    lengths = np.fromiter(map(len, sentences), np.int64)
    starts = np.cumsum(lengths) - lengths
    if "head" in rows.columns:
        # A head outside the sentence, as in a slice of one, counts as none.
        head = np.arange(len(rows)) - np.repeat(starts, lengths) + rows["head"].fill_null(0).to_numpy()
        rows = rows.with_columns(
            pl.col("head") * pl.Series((head >= 0) & (head < np.repeat(lengths, lengths)))
        )
    levels = np.zeros(len(rows), np.uint8)
    levels[starts], levels[list(names)] = SENTENCE, DOCUMENT
    name = pl.repeat(None, len(rows), dtype=pl.String, eager=True).scatter(list(names), list(names.values()))
    token = pl.col("pos").ne_missing("SPACE") if "head" in rows.columns else pl.lit(True)  # spaCy's line ends
    return Block.from_rows(rows.with_columns(level=levels, name=name, token=token), options)


def _fields(token: Any) -> tuple[Any, ...]:
    """A token's word, tag, lemma, relation, and the distance to its head."""
    if isinstance(token, str | Integral):
        return str(token), None, None, None, None
    if token is _Gap:
        return (None,) * 5
    if hasattr(token, "lemma_"):
        return (
            token.text,
            token.pos_ or None,
            token.lemma_ or None,
            token.dep_ or None,
            token.head.i - token.i,
        )
    is_tagged = isinstance(token, tuple | list) and len(token) in (2, 3) and isinstance(token[0], str)
    if is_tagged and all(isinstance(field, str | None) for field in token):
        return (*token, None, None, None)[:5]
    raise InputError(f"A token must be a string, (word, tag) or (word, tag, lemma), not {str(token)[:40]!r}.")
