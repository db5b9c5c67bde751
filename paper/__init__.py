"""The methods paper. `python -m paper` typesets it from the benchmarks' stored results."""
