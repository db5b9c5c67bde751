from fractions import Fraction
from math import comb

import numpy as np
import pytest
from scipy.stats import binomtest

import cooccur
from cooccur import Corpus, InputError, dispersion_probability, dispersion_test


@pytest.mark.parametrize(
    "K, S, printed",
    [
        (200, 8975, [0.0049995, 2.499e-5, 0.0149484,
                     1.249e-7, 0.0001742, 0.0297225,
                     6.243e-10, 1.866e-6, 0.0006173, 0.0491259]),
        (17950, 100, [5.515e-5, 3.011e-9, 0.0001655,
                      1.627e-13, 2.117e-8, 0.0003309,
                      8.703e-18, 2.474e-12, 7.573e-8, 0.0005514]),
    ],
)  # fmt: skip
def test_tables_2_3_and_2_4_of_the_thesis(K, S, printed):
    m, d = zip(*[(m, d) for m in range(2, 6) for d in range(1, m)], strict=True)
    assert dispersion_probability(d, m, K, S) == pytest.approx(printed, rel=1e-3, abs=0)


@pytest.mark.parametrize("K, S, m", [(200, 8975, 40), (5, 3, 11), (3, 1, 3), (10**9, 1000, 12)])
def test_against_inclusion_and_exclusion_in_exact_arithmetic(K, S, m):
    def exactly(d):
        ways = sum((-1) ** (d - j) * comb(d, j) * comb(S * j, m) for j in range(1, d + 1))
        return Fraction(comb(K, d) * ways, comb(K * S, m))

    exact = [float(total) for total in np.cumsum([exactly(d) for d in range(m + 2)])]
    assert dispersion_probability(range(m + 2), m, K, S) == pytest.approx(exact, rel=1e-12, abs=0)


def test_random_pairs_pass_and_repeated_ones_fail():
    pairs = np.random.default_rng(1).integers(70, size=(10_000, 2))
    result = dispersion_test(Corpus.from_sentences(pairs), parts=20)
    assert not result.clustered
    row = result.table.row(0, named=True)
    assert row["observed"] == pytest.approx(row["expected"], abs=4 * row["expected"] ** 0.5)
    test = binomtest(row["observed"], row["Vm"], row["probability"], alternative="greater")
    assert row["pvalue"] == pytest.approx(test.pvalue)
    assert dispersion_test(cooccur.count_pairs(pairs[:2000].repeat(2, axis=0), part_size=100)).clustered


def test_both_orders_of_a_pair_in_segments_are_one_observation():
    corpus = Corpus.from_sentences(np.random.default_rng(2).integers(60, size=(200, 4)))
    both, one = (cooccur.count_segments(corpus, parts=10, both_orders=flag) for flag in (True, False))
    assert dispersion_test(both).table.equals(dispersion_test(one).table)


def test_unequal_parts_and_spans_are_refused():
    corpus = Corpus.from_sentences([list("abab")] * 4)
    with pytest.raises(InputError, match="equal parts"):
        dispersion_test(cooccur.count_bigrams(corpus, parts="sentence"))
    with pytest.raises(InputError, match="spans"):
        dispersion_test(cooccur.count_windows(corpus, parts=2))
