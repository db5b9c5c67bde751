"""The speed of precision curves, and the thesis's Table 5.1: python -m benchmarks.evaluation"""

from functools import partial

import numpy as np

import cooccur
from benchmarks.harness import DATA, Report, best_time, need_data

CANDIDATES = 1_000_000
SIZES = [100, 200, 500, 800, 1500, 2000, 2300, 3000]
# Evert (2005), Table 5.1, in per cent.
THESIS = {
    "log.likelihood": [42, 37.5, 30.4, 29, 25.33, 23.35, 21.61, 17.9],
    "t.score": [38, 35, 30.2, 30.38, 24.8, 21.95, 21, 17.9],
    "chi.squared.corr": [24, 23.5, 24.6, 23.75, 25, 23.35, 21.61, 17.87],
    "MI": [19, 16.5, 18, 19.5, 24.27, 23.1, 21.35, 17.83],
    "frequency": [27, 26.5, 23, 19.88, 18, 16.3, 15.3, 13.6],
}


def time_curves(report: Report) -> None:
    """Whole curves from a table with scores and labels, against sorting those scores."""
    corpus = cooccur.Corpus.read([DATA / "texts/dickens", DATA / "texts/english"])
    bigrams = cooccur.count_bigrams(corpus)
    pairs = bigrams.with_frame(bigrams.frame.sample(CANDIDATES, shuffle=True, seed=0))
    pairs = cooccur.simulate_gold(cooccur.score(pairs, ["log.likelihood", "random"]), 0.02)
    for key, column in (("distinct", "random"), ("tied", "log.likelihood")):
        scores = pairs[column].to_numpy()
        tied = pairs[column].is_duplicated().mean()
        ours = best_time(partial(cooccur.precision, pairs, column), 7)
        for kind, sort in (("quicksort", "np.argsort"), ("stable", "a stable np.argsort")):
            sorting = best_time(partial(np.argsort, scores, kind=kind), 7)
            what = f"Cost of the precision curve over that of {sort}, with {tied:.0%} of the scores tied"
            detail = f"{ours:.3g} s against {sorting:.3g} s"
            report.add(f"{key}_{kind}", what, ours / sorting, "x", at_most=3, detail=detail)


def reproduce_table(report: Report) -> None:
    """Table 5.1 from the signatures alone, without the stored scores."""
    krenn = cooccur.read_dataset(DATA / "gold/krenn_pp_verb.ds").select("*", "b.TP")
    table = cooccur.evaluate(krenn, list(THESIS)).table(SIZES)
    ours = {name: (100 * table[name]).to_list() for name in THESIS}
    report.table("table_5_1", "Table 5.1 of the thesis: n-best precision in per cent", {"n": SIZES, **ours})
    gaps = {name: np.abs(np.subtract(ours[name], THESIS[name])).max() for name in THESIS}
    frequency = gaps.pop("frequency")
    # The thesis rounds to two decimals.
    report.add(
        "table_5_1", "Largest gap to Table 5.1, four measures", max(gaps.values()), "points", at_most=0.0051
    )
    report.add("frequency", "Largest gap for frequency, whose ties break at random", frequency, "points")


if __name__ == "__main__":
    need_data()
    results = Report(
        "evaluation",
        "Evaluation",
        "Curves: a million bigram types of English novels in random order, with simulated labels. The time "
        "includes breaking ties by the words. Table 5.1: Brigitte Krenn's labels for German PP-verb pairs.",
    )
    time_curves(results)
    reproduce_table(results)
    results.save()
