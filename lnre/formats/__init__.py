"""Reading texts, word lists, spectra and growth curves, and writing zipfR's files."""

from lnre.formats.reading import read, read_frequencies, read_growth, read_spectrum, read_tokens
from lnre.formats.tokens import Tokens
from lnre.formats.writing import write

__all__ = ["Tokens", "read", "read_frequencies", "read_growth", "read_spectrum", "read_tokens", "write"]
