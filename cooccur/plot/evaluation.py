"""Graphs of precision and recall, with confidence bands and significant differences."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from cooccur.evaluation import Comparison, Evaluation, Ranking
from cooccur.evaluation.ranking import WINDOW
from cooccur.plot.labels import LEGEND, measure_label
from lnre.arrays import MAX_COUNT, Array
from lnre.errors import InputError, unknown
from lnre.limits import within
from lnre.plot.style import GREY, LIGHT_GREY, count_ticks, line, new_axes

__all__ = ["evaluation_curves"]

X_AXES = {"n": "size of the $n$-best list", "proportion": "share of all candidates", "recall": "recall"}
Y_AXES = {"precision": "precision", "recall": "recall", "local": "local precision"}
POINTS = 500  # on each curve, unless a step is given
MAX_POINTS = 100_000
TESTS = 40  # list sizes at which a difference is tested, unless a step is given
STABLE = 100  # shorter lists give wild curves


def evaluation_curves(
    evaluation: Evaluation,
    measures: Iterable[str] | None = None,
    *,
    x: str = "n",
    y: str = "precision",
    first: int | None = None,
    last: int | None = None,
    step: int | None = None,
    window: int = WINDOW,
    baseline: bool = True,
    best: bool = False,
    mark: Iterable[int] = (),
    intervals: Iterable[str] | bool = False,
    test: Sequence[str] | None = None,
    test_step: int | None = None,
    relevant: float = 0,
    level: float = 0.95,
    truth: Evaluation | None = None,
    labels: Mapping[str, str] | None = None,
    legend: str | None = "best",
    ax: Axes | None = None,
) -> Axes:
    """Draw `y` ("precision", "recall" or "local") against `x` ("n", "proportion" or "recall").

    The lists run from `first` to `last` candidates. `best` adds the best possible curve, and `mark`
    thin lines for some list sizes. `intervals` names the measures that get a confidence band, or is
    True for all. `test` names two measures, whose significant differences are marked, darker where
    they are at least `relevant`. `truth` is the full evaluation behind a sampled one. `labels` are
    names for the legend, which may hold mathematics, and `legend` is its place, or None.
    """
    names = list(evaluation.rankings) if measures is None else _names(evaluation, measures)
    banded = names if intervals is True else _names(evaluation, intervals or [])
    _check(x, y, banded, test)
    view = _View(evaluation, x, y, window)
    n = _sizes(evaluation, 1 if first is None and y != "precision" else first, last, step, POINTS)
    ax = new_axes(ax, xlabel="rank" if (x, y) == ("n", "local") else X_AXES[x], ylabel=Y_AXES[y])
    for index, name in enumerate(names):
        ranking, style = evaluation[name], line(index)
        ax.plot(*view.curve(ranking, n), label=(labels or {}).get(name) or measure_label(name), **style)
        if name in banded:
            band = {"color": style["color"], "alpha": 0.16, "linewidth": 0}
            ax.fill_between(view.across(ranking, n), *ranking.interval(n, level), **band)
        if truth is not None:
            label = "all pairs labelled" if name == names[-1] else None
            ax.plot(*view.curve(truth[name], n), color=style["color"], linewidth=0.7, label=label)
    _frame(ax, view, n, is_zoomed=last is not None)
    if baseline and not evaluation.cut:
        _draw_baseline(ax, view, n, level if banded and evaluation.labels.has_nulls() else None)
    if best and y != "local" and not evaluation.cut:
        _draw_best(ax, view, n)
    _draw_marks(ax, view, evaluation.sizes(list(mark)))
    if test is not None:
        tested = _sizes(evaluation, n[0], n[-1], test_step, TESTS // 2 if x == "recall" else TESTS)
        _draw_test(ax, view, evaluation.compare(test[0], test[1], tested, level), relevant)
    if legend is not None:
        layout: dict[str, Any] = {"loc": legend, "ncols": 1 + (len(names) > 3), "columnspacing": 1}
        ax.legend(bbox_to_anchor=(0, 0.04, 1, 0.96), **layout, **LEGEND)  # clear of the triangles
    if evaluation.simulated:
        note_simulated(ax)
    return ax


def note_simulated(ax: Axes) -> None:
    """Say beside the axes that its labels are made up."""
    ax.text(
        1,
        0,
        "simulated gold standard",
        transform=ax.transAxes,
        rotation=90,
        size=8,
        color=GREY,
        rotation_mode="anchor",
        va="top",
    )


def percent_ticks(axis: Axis) -> None:
    """Label an axis of fractions in per cent."""
    axis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda value, _: f"{value * 100:g}%")


@dataclass(frozen=True)
class _View:
    """Where an n-best list lies on the chosen axes."""

    evaluation: Evaluation
    x: str
    y: str
    window: int

    def size(self, n: Array) -> Array:
        return n if self.x == "n" else n / len(self.evaluation)

    def across(self, ranking: Ranking, n: Array) -> Array:
        return ranking.recall(n) if self.x == "recall" else self.size(n)

    def curve(self, ranking: Ranking, n: Array) -> tuple[Array, Array]:
        if self.y == "local":
            return self.across(ranking, n), ranking.local_precision(n, self.window)
        return self.across(ranking, n), ranking.recall(n) if self.y == "recall" else ranking.precision(n)


def _names(evaluation: Evaluation, measures: Iterable[str]) -> list[str]:
    return [evaluation[name].name for name in ([measures] if isinstance(measures, str) else measures)]


def _check(x: str, y: str, banded: list[str], test: Sequence[str] | None) -> None:
    for axis, choices in ((x, X_AXES), (y, Y_AXES)):
        if axis not in choices:
            raise unknown("axis", axis, choices)
    if x == y:
        raise InputError("Recall can be on one axis only.")
    if banded and y != "precision":
        raise InputError("Confidence bands are drawn for precision only.")
    if test is not None and (len(test) != 2 or y == "local"):
        raise InputError("A test takes two measures, and a graph of precision or recall.")


def _sizes(
    evaluation: Evaluation, first: int | None, last: int | None, step: int | None, points: int
) -> Array:
    last = len(evaluation) if last is None else min(within("last", last, MAX_COUNT, 1), len(evaluation))
    first = min(STABLE, last // 10 + 1) if first is None else within("first", first, last, 1)
    if step is None:
        return np.unique(np.linspace(first, last, points).round().astype(np.int64))
    return np.arange(first, last + 1, within("The step", step, MAX_COUNT, (last - first) // MAX_POINTS + 1))


def _frame(ax: Axes, view: _View, n: Array, is_zoomed: bool) -> None:
    """Fit the axes to the measures' curves, before the lines of reference are added."""
    shared = ax.get_shared_y_axes().get_siblings(ax)
    highest = max(panel.dataLim.y1 for panel in shared)
    ax.set_ylim(0, 1.02 if view.y == "recall" else min(max(highest * 1.2, 0.01), 1.02))
    if view.x == "recall":
        ax.set_xlim(0, max(ax.dataLim.x1, 0.01) if is_zoomed else 1)
    else:
        ax.set_xlim(0, view.size(n)[-1])
    percent_ticks(ax.yaxis)
    if view.x != "n":
        percent_ticks(ax.xaxis)
    elif n[-1] >= 20_000:
        count_ticks(ax.xaxis)
    if view.x == "proportion":
        ax.set_xlabel(f"share of the {len(view.evaluation):,} candidates")


def _draw_baseline(ax: Axes, view: _View, n: Array, level: float | None) -> None:
    style: dict[str, Any] = {"color": GREY, "linestyle": ":", "linewidth": 1.2}
    if view.y == "recall":
        ax.plot(view.size(n), n / len(view.evaluation), label="baseline", **style)
        return
    ax.axhline(view.evaluation.baseline, label=f"baseline {view.evaluation.baseline:.1%}", **style)
    for bound in view.evaluation.baseline_interval(level) if level else ():
        ax.axhline(bound, **style | {"linewidth": 0.6})


def _draw_best(ax: Axes, view: _View, n: Array) -> None:
    recall, precision = view.evaluation.best_recall(n), view.evaluation.best_precision(n)
    curve = recall if view.x == "recall" else view.size(n), recall if view.y == "recall" else precision
    # As a bare artist, it does not count when a panel with the same axis fits its limits.
    ax.add_artist(Line2D(*curve, color="#aaaaaa", linestyle="--", label="best possible", zorder=1))


def _draw_marks(ax: Axes, view: _View, sizes: Array) -> None:
    style: dict[str, Any] = {"color": GREY, "linewidth": 0.6, "zorder": 1}
    ranking = next(iter(view.evaluation.rankings.values()))
    for n in sizes:
        if view.x == "recall":
            # Precision is recall times the number of true positives, over n.
            ax.add_artist(Line2D([0, 1], [0, ranking.precision(len(ranking)) * len(ranking) / n], **style))
        else:
            ax.axvline(float(view.size(n)), **style)


def _draw_test(ax: Axes, view: _View, test: Comparison, relevant: float) -> None:
    """Triangles point up where the first measure is better. By recall, they join the two lists."""
    (x1, y1), (x2, y2) = (view.curve(view.evaluation[name], test.n) for name in (test.first, test.second))
    large = test.relevant(relevant) if relevant else np.zeros(len(test.n), dtype=bool)
    kinds = (test.significant & ~large, LIGHT_GREY, ""), (large, "#333333", f" by {relevant * 100:g} points")
    names = [measure_label(test.first), measure_label(test.second)]
    for chosen, colour, margin in kinds:
        for leads, marker, winner in (
            (test.difference > 0, "^", names[0]),
            (test.difference < 0, "v", names[1]),
        ):
            if not (at := chosen & leads).any():
                continue
            style: dict[str, Any] = {
                "linestyle": "",
                "marker": marker,
                "markerfacecolor": colour,
                "color": GREY,
            }
            style |= {
                "markersize": 5.5,
                "markeredgewidth": 0.6,
                "label": f"{winner} better{margin}, $p$ < {1 - test.level:.2g}",
            }
            if view.x == "recall":
                ax.plot([x1[at], x2[at]], [y1[at], y2[at]], color=GREY, linewidth=0.6, zorder=1)
                ax.plot((x1 + x2)[at] / 2, (y1 + y2)[at] / 2, **style)
            else:
                ax.plot(x1[at], np.full(at.sum(), 0.018), transform=ax.get_xaxis_transform(), **style)
