"""A made-up gold standard with the build of Krenn's: two kinds of collocation, and a filter that helps."""

import polars as pl

import cooccur

SUPPORT_WORDS = 16

# Each kind's (share, strength, frequency) among the pairs that the filter accepts, and those that it rejects.
KINDS = {
    "b.figur": {True: (0.11, 3, 1.3), False: (0.04, 0.8, 1.2)},
    "b.fvg": {True: (0.17, 7, 3.7), False: (0.012, 0, 2)},
}


def simulated_gold():
    """Bigrams with the labels b.figur, b.fvg and b.TP (either kind), and a filter's verdict, b.kwic.

    The commonest second words stand in for support verbs: they are what the filter accepts.
    The settings are chosen so that the pictures resemble the thesis's. They are no evidence for them.
    """
    pairs = cooccur.example("oliver-twist").frequent(4)
    commonest = pairs.frame.unique("l2").top_k(SUPPORT_WORDS, by="f2")["l2"].to_list()
    pairs = pairs.with_columns(pl.col("l2").is_in(commonest).alias("b.kwic"))
    parts = []
    for accepted in (True, False):
        part = pairs.filter(pairs["b.kwic"] == accepted)
        for seed, (column, settings) in enumerate(KINDS.items()):
            share, strength, frequency = settings[accepted]
            part = cooccur.simulate_gold(
                part, share, strength=strength, frequency=frequency, column=column, rng=seed
            )
        parts.append(part.frame)
    gold = part.with_frame(pl.concat(parts)).with_columns(pl.any_horizontal(*KINDS).alias("b.TP"))
    return gold.with_variables(**{"b.TP": gold.variables["b.fvg"]})  # which marks it as simulated
