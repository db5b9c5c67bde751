"""Iso-surfaces against scipy's brentq, and the cost of drawing a large cloud."""

import math
import tempfile
from pathlib import Path

import numpy as np
from scipy.optimize import brentq

import cooccur
from benchmarks.harness import Report, best_time
from cooccur import plot
from lnre.plot import save

N, THRESHOLD = 10**6, 22.6
E, B = np.geomspace(1e-3, 1e3, 200)[:, None], np.geomspace(0.01, 100, 200)
THINNED = 4  # brentq solves every fourth row and column
G2 = cooccur.measure("log.likelihood")


def registry_g2(o, f1, f2):
    return float(G2.of(cooccur.Table.from_signature(o, f1, f2, N)))


def scalar_g2(o, f1, f2):
    """G2 written out for single numbers, which is the best that brentq can be given."""
    cells = ((o, f1, f2), (f1 - o, f1, N - f2), (f2 - o, N - f1, f2), (N - f1 - f2 + o, N - f1, N - f2))
    return 2 * sum(O * math.log(O * N / (R * C)) for O, R, C in cells if O > 0)


def point_by_point(g2):
    def solve(e, b):
        f1, f2 = math.sqrt(N * e * b), math.sqrt(N * e / b)
        return brentq(lambda o: g2(o, f1, f2) - THRESHOLD, e, min(f1, f2))

    return np.array([[solve(e, b) for b in B[::THINNED].tolist()] for e in E[::THINNED, 0].tolist()])


def surface(name="log.likelihood", threshold=THRESHOLD):
    return cooccur.iso_surface(name, threshold, e=E, b=B, N=N)


def million_points(path):
    f, more1, more2 = np.random.default_rng(0).zipf(1.5, (3, 10**6)) % 10**5 + 1
    pairs = {"f": f, "f1": f + more1, "f2": f + more2, "N": np.full(10**6, 10**8)}
    return lambda: save(plot.iso_lines("log.likelihood", n_best=1000, data=pairs), path)


def main():
    report = Report(
        "geometry",
        "Geometry",
        "A 200 x 200 iso-surface over e from 0.001 to 1,000 and b from 0.01 to 100, at N = 1,000,000. "
        f"brentq starts from the bracket [e, min(f1, f2)] on every {THINNED}th row and column, "
        f"and its time is multiplied by {THINNED**2}.",
    )
    ours = best_time(surface, 5)
    same, scalar = (
        THINNED**2 * best_time(lambda g2=g2: point_by_point(g2), 2) for g2 in (registry_g2, scalar_g2)
    )
    report.speedup(
        "iso_surface", "Iso-surface of G2 against brentq on the same function", ours, same, at_least=50
    )
    report.speedup(
        "iso_surface_scalar", "The same against brentq on G2 rewritten for single numbers", ours, scalar
    )
    error = np.abs(surface()[::THINNED, ::THINNED] / point_by_point(scalar_g2) - 1).max()
    report.add("iso_error", "Largest relative difference from brentq", error, at_most=1e-9)
    levels = {"t.score": 4.75, "Dice": 0.05, "Poisson.pv": 6, "Fisher.pv": 6, "MI.conf.5": 1, "LRC": 3}
    seconds = [best_time(lambda level=level: surface(*level), 1) for level in levels.items()]
    report.table(
        "surfaces", "The same grid for other measures", {"measure": list(levels), "seconds": seconds}
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cloud.pdf")
        report.add(
            "cloud_time", "A million points and an iso-line, as PDF", best_time(million_points(path), 1), "s"
        )
        report.add("cloud_size", "Size of that PDF", path.stat().st_size / 1000, "kB")
    report.save()


if __name__ == "__main__":
    main()
