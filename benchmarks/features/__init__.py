"""Every public feature on three sizes of input: `python -m benchmarks.features [WORD ...]`."""
