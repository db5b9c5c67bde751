import pytest

import cooccur


@pytest.fixture(scope="session")
def pairs():
    return cooccur.example("oliver-twist").frequent(8)


@pytest.fixture(autouse=True)
def _close_figures():
    from matplotlib import pyplot

    yield
    pyplot.close("all")
