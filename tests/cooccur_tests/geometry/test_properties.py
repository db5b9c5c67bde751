import json

import numpy as np
import pytest

import cooccur
from cooccur import Measure, centralised, equivalent, properties


@pytest.mark.parametrize(
    "name",
    [
        "frequency",
        "MI",
        "MI2",
        "MI3",
        "gmean",
        "z.score",
        "t.score",
        "Poisson.pv",
        "MI.conf.3",
        "z.score.corr",
    ],
)
def test_the_measures_of_equation_3_10_are_central_and_size_invariant_but_for_gmean(name):
    found = properties(name)
    assert found.sound and found.symmetric and found.central
    assert found.size_invariant == (name != "gmean")


@pytest.mark.parametrize(
    "name",
    ["Dice", "Jaccard", "MS", "chi.squared", "chi.squared.corr", "odds.ratio", "log.likelihood", "Fisher.pv"],
)
def test_sound_and_symmetric_but_not_central(name):
    found = properties(name)
    assert found.sound and found.symmetric and not found.central and not found.size_invariant
    assert properties(centralised(name)).central


def test_other_statements():
    assert not properties("Poisson.Stirling").semi_sound and not properties("local.MI").semi_sound
    assert not properties("Liddell").symmetric and not properties("relative.risk").symmetric
    assert properties("Dice").size_invariant_standard and not properties("MI").size_invariant_standard
    assert properties("MI").scale_invariant and not properties("t.score").scale_invariant


def test_the_plain_yates_correction_is_unsound_and_scoring_keeps_it():
    plain = Measure("plain", lambda t: (t.O11 - t.E11 - np.sign(t.O11 - t.E11) / 2) / np.sqrt(t.E11))
    assert not properties(plain).semi_sound
    table = {"f": 4.25, "f1": 20, "f2": 20, "N": 100}
    assert cooccur.measure("z.score.corr")(**table) == pytest.approx(-0.25 / 2)
    assert cooccur.generalised("z.score.corr")(**table) == pytest.approx(0.125 / 2)


def test_a_measure_that_rises_with_a_margin_is_only_semi_sound():
    found = properties(Measure("product", lambda t: t.O11 * t.R1))
    assert found.semi_sound and not found.sound


@pytest.mark.parametrize(
    "first, second",
    [
        ("Dice", "Jaccard"),
        ("gmean", "MI2"),
        ("chi.squared", "chi.squared.pv"),
        ("t.score", "t.score.pv"),
        ("average.MI", "log.likelihood.tt"),
        *((centralised(name), "gmean") for name in ("Dice", "Jaccard", "MS")),
    ],
)
def test_equivalent(first, second):
    assert equivalent(first, second) and equivalent(second, first)


@pytest.mark.parametrize(
    "first, second",
    [
        ("Dice", "MS"),
        ("chi.squared", "z.score"),
        ("Poisson.pv", "binomial.pv"),
        ("MI", Measure("reversed", lambda t: t.E11 / t.O11)),
        ("MI", Measure("capped", lambda t: np.minimum(t.O11 / t.E11, 10))),
    ],
)
def test_not_equivalent(first, second):
    assert not equivalent(first, second) and not equivalent(second, first)


def test_average_mi_equals_signed_log_likelihood_for_attraction_only():
    assert equivalent("average.MI", "log.likelihood", attraction_only=True)
    assert not equivalent("average.MI", "log.likelihood")


def test_centralised_dice_is_gmean():
    assert centralised("Dice")(f=6, f1=9, f2=400, N=10**4) == pytest.approx(6 / 60)


def test_command(run):
    out = run("cooccur", "properties", "dice", "Jaccard", "local.MI").out
    assert "Dice and Jaccard are equivalent" in out and "local.MI does not rise" in out
    found = json.loads(run("cooccur", "properties", "MI", "--json").out)
    assert found["measures"][0]["central"] is True and found["equivalent"] == []
    assert "t.score" in run("cooccur", "properties", "tscor").err
