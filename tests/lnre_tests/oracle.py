"""Each model's density as its source defines it, integrated by mpmath. Nothing here uses the package."""

from functools import cache

import mpmath as mp


def zm(alpha, B):
    return lambda p: p ** (-alpha - 1), -mp.inf, mp.log(B), []


def fzm(alpha, A, B):
    return lambda p: p ** (-alpha - 1), mp.log(A), mp.log(B), []


def gigp(gamma, B, C):
    low, high = mp.log(B * B * C / 4), mp.log(C)
    density = lambda p: p ** (gamma - 1) * mp.exp(-p / C - B * B * C / (4 * p))  # noqa: E731
    return density, min(low, high) - 9, max(low, high) + 9, [low, high, (low + high) / 2]


def dpl(a1, a2, knee, B):
    density = lambda p: p ** (-a1 - 1) * (1 + (p / knee) ** (1 - a1)) ** ((a1 - a2) / (1 - a1))  # noqa: E731
    return density, -mp.inf, mp.log(B), [mp.log(knee)]


# name: parameters -> (density up to a constant, log of its least and greatest p, log p of its bends)
DENSITIES = {"zm": zm, "fzm": fzm, "gigp": gigp, "dpl": dpl}


def _integral(model, weight, peak=0, width=1, low=0, high=mp.inf):
    parameters = {name: mp.mpf(value) for name, value in model.parameters.items()}
    density, least, greatest, bends = DENSITIES[model.name](**parameters)
    a, b = max(least, mp.log(low)), min(greatest, mp.log(high))
    if a >= b:
        return mp.mpf(0)
    f = lambda u: weight(mp.exp(u)) * density(mp.exp(u)) * mp.exp(u)  # noqa: E731
    points = {peak + width * k for k in (-30, -8, -3, 0, 3, 8)} | {u + k for u in bends for k in (-3, 0, 3)}
    points |= {b - width**2 * k for k in (1, 10, 40)} | {a + k for k in (0.01, 0.1, 1) if a > -mp.inf}
    if a == -mp.inf:  # near alpha = 1 the mass thins out over billions of e-folds
        a = min(peak, b) - mp.mpf(10) ** 12
        points |= {min(peak, b) - mp.mpf(10) ** k for k in range(1, 12)}
    points = [a, *sorted(u for u in points if a < u < b), b]
    scale = max(map(f, points))  # mpmath's tolerance is absolute
    return scale * mp.quad(lambda u: f(u) / scale, points) if scale else mp.mpf(0)


@cache
def _mass(model):
    return _integral(model, lambda p: p)


@mp.workdps(28)
def expect(model, weight, **where):
    """The sum of weight(p) over the types of the population."""
    return float(_integral(model, weight, **where) / _mass(model))


def poisson(m, t):
    return mp.exp(m * mp.log(t) - t - mp.loggamma(m + 1))


def types(model, N):
    return expect(model, lambda p: -mp.expm1(-N * p), peak=-mp.log(N))


def spectrum(model, m, N, rho=mp.inf):
    return expect(model, lambda p: poisson(m, N * p), peak=mp.log(m / N), width=m**-0.5, high=rho)
