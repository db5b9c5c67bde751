import numpy as np
import pytest
from scipy import stats
from scipy.special import xlogy

from cooccur import InputError, agreement


def test_kappa_and_its_variance_by_the_delta_method():
    def kappa(p):
        chance = p.sum(0) @ p.sum(1)
        return (np.trace(p) - chance) / (1 - chance)

    table = np.array([[20, 5], [10, 15]])
    p = table / 50
    slopes = np.array([(kappa(p + 1e-7 * step.reshape(2, 2)) - kappa(p)) / 1e-7 for step in np.eye(4)])
    sd = np.sqrt(slopes @ (np.diag(p.ravel()) - np.outer(p, p)) @ slopes / 50)
    result = agreement(table)
    assert (result.observed, result.kappa) == pytest.approx((0.7, 0.4))
    assert result.kappa_interval == pytest.approx((0.4 - 1.959964 * sd, 0.4 + 1.959964 * sd), rel=1e-5)


@pytest.mark.parametrize("table", [(20, 5, 10, 15), (8, 3, 2, 60), (40, 0, 6, 9), (5, 0, 0, 5), (6, 9, 8, 7)])
def test_conservative_interval_equals_a_search_of_all_divisions(table):
    a, b, c, d = table
    yes, no = np.mgrid[: a + 1, : d + 1]
    rest = stats.hypergeom(np.maximum(yes + b + c + no, 1), yes + b, yes + c)
    true = (a - yes + d - no)[np.minimum(rest.cdf(yes), rest.sf(yes - 1)) >= 0.025]
    assert agreement([[a, b], [c, d]]).conservative == (true.min() / sum(table), true.max() / sum(table))


def test_intervals_cover_a_known_true_agreement():
    rng, covered = np.random.default_rng(0), np.zeros(2)
    for _ in range(20):
        x, y = rng.random((2, 1000)) < 0.1
        y[:700] = x[:700]
        result = agreement(x, y)
        covered += [low <= 0.7 <= high for low, high in (result.conservative, result.homogeneous)]
        assert result.homogeneous[1] - result.homogeneous[0] < 0.25
    assert covered.min() >= 18


@pytest.mark.parametrize("table", [(20, 5, 10, 15), (12, 9, 0, 200)])
def test_homogeneous_bounds_are_where_the_likelihood_has_fallen_by_the_quantile(table):
    x, y = np.meshgrid(*[np.linspace(1e-9, 1 - 1e-9, 600)] * 2)
    for true in agreement(np.reshape(table, (2, 2))).homogeneous:
        by_chance = (1 - true) * np.array([x * y, x * (1 - y), (1 - x) * y, (1 - x) * (1 - y)])
        cells = by_chance + true * np.array([(x + y) / 2, 0 * x, 0 * x, 1 - (x + y) / 2])
        fall = xlogy(table, np.divide(table, sum(table))).sum() - np.tensordot(table, np.log(cells), 1).max()
        assert 2 * fall == pytest.approx(stats.chi2.ppf(0.95, 1), abs=0.01)


def test_unlabelled_items_are_left_out():
    assert agreement([1, 1, 0, None, 0], ["yes", "no", "no", "yes", ""]).table.tolist() == [[1, 1], [0, 1]]
    with pytest.raises(InputError, match="both annotators"):
        agreement([1, None], [None, 0])


def test_degenerate_labels():
    assert np.isnan(agreement([0] * 9, [0] * 9).kappa)
    assert agreement([[9, 0], [0, 9]]).kappa_interval == (1, 1)
    assert np.isnan(agreement([[0, 30], [30, 0]]).conservative).all()
