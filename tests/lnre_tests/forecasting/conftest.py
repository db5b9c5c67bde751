import pytest

import lnre


@pytest.fixture(scope="session")
def novel():
    return lnre.example("oliver-twist")


@pytest.fixture(scope="session")
def opening(novel):
    return novel[: novel.N // 4]
