"""Keywords: the words that one text or frequency list uses more than another."""

import os
from typing import Any

import polars as pl

from cooccur.corpus import Corpus
from cooccur.dataset import Dataset
from cooccur.scoring.ranking import order, tie_breaks
from cooccur.scoring.scores import Measures, as_list, name_of, score, scores_of
from lnre.arrays import MAX_COUNT
from lnre.errors import InputError
from lnre.formats import Tokens, read_frequencies
from lnre.frequencies import FrequencyList
from lnre.growth import GrowthCurve
from lnre.limits import within
from lnre.spectrum import Spectrum
from lnre.text import normalise

KEYNESS_MEASURES = ("LRC", "LogRatio", "log.likelihood")


def keyness(
    target: Any,
    reference: Any,
    measures: Measures = KEYNESS_MEASURES,
    *,
    min_f: int = 0,
    keep_case: bool = False,
    target_size: int | None = None,
    reference_size: int | None = None,
    tests: int | None = None,
) -> Dataset:
    """Every word of two samples, from the target's keywords to the reference's, by the first measure.

    A sample is a path, a list of tokens, a Counter, a `Corpus`, or what `lnre.read` gives. The columns are
    `word`, its counts `f` and `f_reference`, the same per million, the rest of its signature, and the scores.
    `min_f` applies to the higher of the two counts, and leaves the number of tests as it was.

    A list may be cut off below some frequency. A word that it lacks then has no rate per million, and
    is scored with the least remarkable count it could have had. Give such a list's true size, if known.
    """
    wanted = as_list(measures)
    if not wanted:
        raise InputError("Name at least one measure to rank the words by.")
    first, R1, first_cut = _sample("target", target, target_size, keep_case)
    second, R2, second_cut = _sample("reference", reference, reference_size, keep_case)
    words = first.join(second.rename({"f": "f_reference"}), on="word", how="full", coalesce=True)
    f, g = pl.col("f"), pl.col("f_reference")
    O11 = f.fill_null((g * (R1 / R2)).round().clip(0, first_cut - 1).cast(pl.Int64))
    O21 = g.fill_null((f * (R2 / R1)).round().clip(0, second_cut - 1).cast(pl.Int64))
    f, g = (count if cut > 1 else count.fill_null(0) for count, cut in ((f, first_cut), (g, second_cut)))
    frame = words.select(
        "word",
        f=O11,
        f_reference=g,
        per_million=f * (1e6 / R1),
        per_million_reference=g * (1e6 / R2),
        f1=pl.lit(R1, dtype=pl.Int64),
        f2=O11 + O21,
        N=pl.lit(R1 + R2, dtype=pl.Int64),
    )
    tests = len(frame) if tests is None else tests
    comments = [f"Target: {R1:,} tokens. Reference: {R2:,} tokens. Number of tests: {tests:,}."]
    comments += [
        f"The {name} list is cut off below frequency {cut:,}. A word that it lacks is scored with the "
        "least remarkable count below that."
        for name, cut in (("target", first_cut), ("reference", second_cut))
        if cut > 1
    ]
    frequent = pl.max_horizontal("f", "f_reference") >= within("min_f", min_f, MAX_COUNT)
    scored = score(Dataset(frame.filter(frequent), tuple(comments)), wanted, tests=tests)
    # Most words tie at LRC = 0, and G2 puts the likelier keywords among them first.
    by_evidence = order(scores_of(scored, "log.likelihood"), tie_breaks(scored))
    return scored.with_frame(scored.frame[by_evidence]).sort(name_of(wanted[0]), descending=True)


def _sample(role: str, given: Any, size: int | None, keep_case: bool) -> tuple[pl.DataFrame, int, int]:
    """The words with their counts, the number of tokens, and the lowest frequency that would be listed."""
    listed = _frequency_list(given, keep_case)
    if listed.types is None:
        raise InputError(f"The {role} has frequencies but no words. Give a text or a list with words.")
    # Both samples are spelt alike, or "London" in a list would not meet "london" from a text.
    words = normalise(pl.Series(list(map(str, listed.types)), dtype=pl.String), keep_case=keep_case)
    counts = pl.DataFrame({"word": words, "f": listed.frequencies}).group_by("word").sum()
    size = listed.N if size is None else within(f"The size of the {role}", size, MAX_COUNT, listed.N)
    return counts, size, listed.spectrum().cut_at or 1


def _frequency_list(given: Any, keep_case: bool) -> FrequencyList:
    if isinstance(given, str | os.PathLike):
        return read_frequencies(given, keep_case=keep_case)
    if isinstance(given, FrequencyList):
        return given
    if isinstance(given, Corpus):
        return FrequencyList(given.frequencies, given.types.to_list())
    if isinstance(given, Tokens):
        return given.frequencies()
    if isinstance(given, Spectrum | GrowthCurve):
        raise InputError(f"{given.source or 'This sample'} holds no words. Give a text or a word list.")
    if hasattr(given, "items") and getattr(getattr(given, "dtype", None), "kind", "i") != "O":
        return FrequencyList.from_counts(given)
    return FrequencyList.from_tokens(given)
