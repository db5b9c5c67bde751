"""Each feature as a call of the library and as a command. `{N}` is the number of tokens."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

import cooccur as co
import lnre
from benchmarks.features.inputs import Loaded, word


class Job(NamedTuple):
    name: str
    call: Callable[[Loaded], object]
    command: str = ""


NODE, OTHER = word(20), word(0)
TEN = [
    "MI",
    "t.score",
    "z.score",
    "chi.squared",
    "log.likelihood",
    "Dice",
    "logDice",
    "odds.ratio",
    "NPMI",
    "DeltaP",
]


def draw(ax: object) -> None:
    lnre.plot.save(ax, "out.pdf")


JOBS = [
    Job("tokenise", lambda d: lnre.tokenize(Path("text.txt").read_text("utf-8"))),
    Job("spectrum of a text", lambda d: lnre.read_spectrum("text.txt"), "lnre spectrum text.txt"),
    Job("spectrum, text on one line", lambda d: lnre.read_spectrum("line.txt"), "lnre spectrum line.txt"),
    Job("spectrum, tiny files", lambda d: lnre.read_spectrum("tiny"), "lnre spectrum tiny"),
    Job(
        "word list to .tfl",
        lambda d: lnre.write(lnre.read_frequencies("list.csv"), "out.tfl"),
        "lnre spectrum list.csv -o out.tfl",
    ),
    Job("growth curve", lambda d: d.tokens.growth(), "lnre growth text.txt"),
    Job("interpolated growth", lambda d: d.spectrum.growth(), "lnre growth text.spc"),
    Job("fit fZM", lambda d: lnre.fit(d.spectrum, "fzm"), "lnre fit text.spc --model fzm"),
    Job("fit DPL", lambda d: lnre.fit(d.spectrum, "dpl"), "lnre fit text.spc --model dpl"),
    Job("all models, forecast, threshold", lambda d: str(lnre.assess(d.tokens)), "lnre fit text.txt"),
    Job(
        "plot of a fit",
        lambda d: draw(lnre.plot.spectrum(d.fit)),
        "lnre fit text.spc --model fzm --plot out.pdf",
    ),
    Job(
        "bootstrap, 1,000",
        lambda d: d.fit.bootstrap(1000, rng=1),
        "lnre fit text.spc --model fzm --bootstrap 1000",
    ),
    Job("threshold", lambda d: str(d.fit.threshold()), "lnre quantisation text.spc"),
    Job(
        "sample of a model",
        lambda d: d.fit.model.sample_spectrum(d.spectrum.N),
        "lnre sample text.spc --model fzm -N {N}",
    ),
    Job("subsample", lambda d: d.spectrum.subsample(5000), "lnre sample text.spc -N 5000"),
    Job("forecast", lambda d: str(lnre.forecast(d.tokens)), "lnre forecast text.txt"),
    Job("forecast, tiny files", lambda d: str(lnre.forecast(lnre.read_tokens("tiny"))), "lnre forecast tiny"),
    Job("back-test", lambda d: str(lnre.backtest(d.tokens)), "lnre backtest text.txt"),
    Job(
        "compare",
        lambda d: str(lnre.compare({"a": d.tokens, "b": d.other})),
        "lnre compare text.txt other.txt",
    ),
    Job("productivity", lambda d: str(lnre.productivity_measures(d.tokens)), "lnre productivity text.txt"),
    Job("Good-Turing", lambda d: str(lnre.good_turing(d.spectrum))),
    Job(
        "read and count bigrams",
        lambda d: co.count_bigrams(co.Corpus.read("text.txt")),
        "cooccur count text.txt",
    ),
    Job(
        "the same, text on one line",
        lambda d: co.count_bigrams(co.Corpus.read("line.txt")),
        "cooccur count line.txt",
    ),
    Job("the same, tiny files", lambda d: co.count_bigrams(co.Corpus.read("tiny")), "cooccur count tiny"),
    Job(
        "corpus from Python lists",
        lambda d: co.Corpus.from_sentences(map(str.split, Path("text.txt").read_text("utf-8").splitlines())),
    ),
    Job(
        "read CoNLL-U, dependencies",
        lambda d: co.count_dependencies(co.Corpus.read("parsed.conllu"), "amod"),
        "cooccur count parsed.conllu --relation amod",
    ),
    Job(
        "tag patterns",
        lambda d: co.count_patterns(d.parsed, "ADJ NOUN"),
        "cooccur count parsed.conllu --tags 'ADJ NOUN'",
    ),
    Job("spans of 4", lambda d: co.count_windows(d.corpus, 4, 4), "cooccur count text.txt --span 4"),
    Job("sentences", lambda d: co.count_segments(d.corpus), "cooccur count text.txt --segments sentence"),
    Job("collocates", lambda d: co.collocates(d.corpus, NODE), f"cooccur collocates {NODE} text.txt"),
    Job(
        "concordance",
        lambda d: co.concordance(d.corpus, NODE, OTHER),
        f"cooccur concordance {NODE} text.txt --with {OTHER}",
    ),
    Job("dispersion test", lambda d: co.dispersion_test(d.corpus), "cooccur dispersion text.txt"),
    Job(
        "edge list",
        lambda d: co.edge_list(d.bigrams, "logDice", 300),
        "cooccur edges bigrams.ds -m logDice --top 300",
    ),
    Job("keyness", lambda d: co.keyness(d.other, d.tokens), "cooccur keyness other.txt text.txt"),
    Job("read .ds", lambda d: co.read_dataset("pairs.ds"), "cooccur info pairs.ds"),
    Job(
        "CSV to .ds",
        lambda d: co.read_dataset("pairs.csv").write("out.ds"),
        "cooccur select pairs.csv -o out.ds",
    ),
    Job(
        "ten measures",
        lambda d: co.score(d.pairs, TEN),
        f"cooccur score pairs.ds -m {' '.join(TEN)} -o out.ds",
    ),
    Job("Fisher", lambda d: co.score(d.pairs, "Fisher.pv"), "cooccur score pairs.ds -m Fisher.pv -o out.ds"),
    Job(
        "LRC and MI.conf",
        lambda d: co.score(d.pairs, ["LRC", "MI.conf"]),
        "cooccur score pairs.ds -m LRC MI.conf -o out.ds",
    ),
    Job(
        "Holm's correction",
        lambda d: co.significance(d.pairs, "log.likelihood"),
        "cooccur score pairs.ds -m log.likelihood.pv.holm -o out.ds",
    ),
    Job("select", lambda d: d.pairs.filter("f >= 5"), "cooccur select pairs.ds --where 'f >= 5'"),
    Job("sort", lambda d: co.n_best(d.pairs, "MI", None), "cooccur sort pairs.ds --by MI"),
    Job("join", lambda d: co.join(d.pairs, d.labels), "cooccur join pairs.ds labels.adb"),
    Job("summarise", lambda d: co.summarize(d.pairs), "cooccur summarize pairs.ds"),
    Job("print as LaTeX", lambda d: d.labels.write("out.tex"), "cooccur print labels.adb -o out.tex"),
    Job(
        "explain", lambda d: str(co.explain((30, 1000, 100, d.spectrum.N))), "cooccur explain 30 1000 100 {N}"
    ),
    Job("properties", lambda d: co.properties("log.likelihood"), "cooccur properties log.likelihood"),
    Job(
        "iso-line of an n-best list",
        lambda d: co.iso_surface("G2", e=np.geomspace(0.01, 100, 200), n_best=500, data=d.pairs),
        "cooccur iso pairs.ds --top 500",
    ),
    Job(
        "point cloud as PDF",
        lambda d: draw(co.plot.cloud(d.pairs)),
        "cooccur iso pairs.ds --top 500 --plot out.pdf",
    ),
    Job("explorer page", lambda d: co.explore(d.pairs, "out.html"), "cooccur explore pairs.ds -o out.html"),
    Job(
        "evaluate",
        lambda d: str(co.evaluate(d.pairs, TEN[:4], gold="b.TP")),
        f"cooccur evaluate pairs.ds --gold b.TP -m {' '.join(TEN[:4])}",
    ),
    Job("sample to label", lambda d: co.draw_sample(d.pairs, 500), "cooccur sample pairs.ds -N 500"),
    Job(
        "agreement",
        lambda d: str(co.agreement(d.labels["b.TP"], d.labels["b.other"])),
        "cooccur agreement labels.adb -c b.TP b.other",
    ),
    Job("correct", lambda d: co.correct(d.bigrams), "cooccur correct bigrams.ds -o out.ds"),
    Job("threshold report", lambda d: str(co.threshold_report(d.bigrams)), "cooccur threshold bigrams.ds"),
    Job("split-half check", lambda d: str(co.split_half(d.corpus)), "cooccur split-half text.txt"),
]
