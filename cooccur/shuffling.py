"""Random numbers that belong to words: the same on every machine, and in every order of the rows."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from lnre.arrays import Array
from lnre.limits import within

BLOCK = 32768  # words hashed at a time, so that their bytes stay in the cache
GOLDEN = np.uint64(0x9E3779B97F4A7C15)
FIRST_BYTES = np.array([256**n - 1 for n in range(9)], dtype=np.uint64)


def word_keys(columns: Iterable[pl.Series]) -> Array:
    """A uint64 for each row of some columns. Polars's own hash is not stable between its versions."""
    keys = np.zeros(1, dtype=np.uint64)
    for column in columns:
        words = column.cast(pl.String).fill_null("")
        starts = range(0, max(len(words), 1), BLOCK)
        keys = _scramble(keys + np.concatenate([_hash(words.slice(start, BLOCK)) for start in starts]))
    return keys


def uniform(keys: Array, seed: int) -> Array:
    """A number from 0 to 1 for each key."""
    salt = _scramble(np.array([within("seed", seed, 2**63)], dtype=np.uint64))
    return (_scramble(keys * GOLDEN + salt) >> np.uint64(11)) * 2.0**-53


def _hash(words: pl.Series) -> Array:
    """Each word's length, scrambled with eight of its bytes at a time."""
    text = words.str.join("").item().encode() + bytes(8)
    eights = np.ndarray(len(text) - 7, dtype="<u8", buffer=text, strides=1)  # one from every byte on
    left = words.str.len_bytes().to_numpy().astype(np.int64)
    rows, starts, hashes = np.arange(len(left)), np.cumsum(left) - left, left.astype(np.uint64) * GOLDEN
    while rows.size:
        hashes[rows] = _scramble(hashes[rows] ^ (eights[starts] & FIRST_BYTES.take(left, mode="clip")))
        longer = np.flatnonzero(left > 8)
        rows, starts, left = rows[longer], starts[longer] + 8, left[longer] - 8
    return hashes


def _scramble(x: Array) -> Array:
    """The SplitMix64 output function, which is one to one."""
    x = x + GOLDEN
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        x ^= x >> np.uint64(shift)
        x *= np.uint64(factor)
    return x ^ (x >> np.uint64(31))
