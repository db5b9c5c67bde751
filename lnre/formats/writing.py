"""Writing zipfR's three formats, and lists of tokens."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from lnre.errors import InputError
from lnre.files import PathLike, write_text
from lnre.formats.tokens import Tokens
from lnre.formats.zipfr import SUFFIXES, suffix
from lnre.frequencies import FrequencyList
from lnre.growth import GrowthCurve
from lnre.spectrum import Spectrum, as_spectrum


def write(data: Any, path: PathLike) -> None:
    """Write data in the format that the name asks for: .spc, .tfl or .vgc, each also as .gz.

    zipfR reads all three, and lexstats the spectrum. Under any other name the data keep their kind:
    tokens stand one on each line, and the rest is separated by tabs, or by commas in a .csv file.
    """
    own_kinds = {GrowthCurve: "growth", FrequencyList: "list", Tokens: "tokens"}
    kind = SUFFIXES.get(suffix(path)) or own_kinds.get(type(data), "spectrum")
    if isinstance(data, GrowthCurve) and kind != "growth":
        raise InputError(f"{path}: a growth curve can only be written as .vgc.")
    if kind == "tokens":
        return write_text(path, "\n".join(_plain(data, path)) + "\n")
    columns = {"spectrum": _spectrum_columns, "list": _list_columns, "growth": _growth_columns}[kind](data)
    if suffix(path) == ".csv" and "type" in columns:
        raise InputError(f"{path}: a spreadsheet would take some words for numbers or formulas. Write .tfl.")
    cells = [[name, *_plain(np.asarray(c, dtype=object).tolist(), path)] for name, c in columns.items()]
    separator = "," if suffix(path) == ".csv" else "\t"
    return write_text(path, "\n".join(map(separator.join, zip(*cells, strict=True))) + "\n")


def _spectrum_columns(data: Any) -> dict[str, Any]:
    observed = as_spectrum(data)
    return {"m": observed.m, "Vm": observed.sizes}


def _list_columns(data: Any) -> dict[str, Any]:
    if isinstance(data, Tokens):
        data = data.frequencies()
    elif isinstance(data, Mapping):
        data = FrequencyList.from_counts(data)
    elif isinstance(data, Spectrum) or hasattr(data, "columns"):
        data = FrequencyList.from_spectrum(as_spectrum(data))
    elif not isinstance(data, FrequencyList):
        data = FrequencyList.from_tokens(data)
    names = {} if data.types is None else {"type": list(map(str, data.types))}
    return {"k": np.arange(1, data.V + 1), "f": data.frequencies, **names}


def _growth_columns(data: Any) -> dict[str, Any]:
    if isinstance(data, Spectrum | FrequencyList):
        raise InputError(
            "A growth curve needs tokens in reading order. See GrowthCurve.expected for a spectrum."
        )
    return (data if isinstance(data, GrowthCurve) else GrowthCurve.from_tokens(data)).to_dict()


def _plain(values: Iterable[Any], path: PathLike) -> list[str]:
    """The values as cells. These formats have no quotes, so a cell that needs them is refused."""
    cells = list(map(str, values))
    if re.search("[\t\n\r]", "".join(cells)) or not all(cells) or cells != list(map(str.strip, cells)):
        bad = next(cell for cell in cells if not re.fullmatch(r"\S([^\t\n\r]*\S)?", cell))
        raise InputError(f"{path}: the type {bad!r} is empty, padded, or holds a tab or a line break.")
    return cells
