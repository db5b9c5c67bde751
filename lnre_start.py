"""Starts the two commands. It stands outside their packages to catch a Ctrl-C while those are imported."""

from importlib import import_module


def _start(package: str) -> int:
    try:
        return import_module(f"{package}.cli").main()
    except KeyboardInterrupt:
        return 130


def lnre() -> int:
    """Run the `lnre` command."""
    return _start("lnre")


def cooccur() -> int:
    """Run the `cooccur` command."""
    return _start("cooccur")
