"""Two word lists made comparable where one was split at apostrophes or hyphens and the other was not."""

import polars as pl

# The ways in which tokenisers cut at each mark, as replacements: don t, don 't, l' eau, do n't.
CUTS = {
    "apostrophes": ("'", [("'", " "), ("'", " '"), ("'", "' "), ("(n't$|')", " $1")]),
    "hyphens": ("-", [("-", " ")]),
}
FEWEST_TYPES, FEWEST_EXPECTED = 10, 20  # with less, a list may lack such words by chance
NEXT_TO_NONE = 0.01  # of the other list's rate; formal prose still has a twentieth of dialogue's apostrophes


def split_like(words: pl.DataFrame, model: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    """`words` cut at the marks that `model` has within no word, and the names of those marks.

    Both have the columns `word` and `f`. Otherwise every don't and father's would be a keyword.
    """
    made = []
    for name, (mark, ways) in CUTS.items():
        joined = pl.col("word").str.contains(rf"\w{mark}\w") & (pl.col("word") != "n't")
        whole = words.filter(joined)
        scale = total(model) / total(words)
        expected = total(whole) * scale
        lacking = total(model.filter(joined)) < NEXT_TO_NONE * expected
        if lacking and expected >= FEWEST_EXPECTED and len(whole) >= FEWEST_TYPES:
            pieces = max((_cut(whole, *way) for way in ways), key=lambda cut: _found(cut, model, scale))
            words = _summed(pl.concat([words.filter(~joined), pieces]))
            made.append(name)
    return words, made


def total(words: pl.DataFrame) -> int:
    """The number of tokens in a list."""
    return int(words["f"].sum())


def _cut(words: pl.DataFrame, pattern: str, replacement: str) -> pl.DataFrame:
    pieces = pl.col("word").str.replace_all(pattern, replacement).str.extract_all(r"\S+")
    return _summed(words.with_columns(pieces).explode("word"))


def _found(pieces: pl.DataFrame, model: pl.DataFrame, scale: float) -> float:
    """How many of the pieces the model accounts for, when they are scaled to its size."""
    both = pieces.join(model, on="word", suffix="_model")
    return both.select(pl.min_horizontal(pl.col("f") * scale, "f_model").sum()).item()


def _summed(words: pl.DataFrame) -> pl.DataFrame:
    return words.group_by("word").sum()
