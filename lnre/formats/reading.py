"""Reading whatever a user has: the format is found, and the result says how it was read."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, TypeAlias

from lnre.errors import InputError, unknown
from lnre.files import Paths, expand, label, text_chunks
from lnre.formats import running, zipfr
from lnre.formats.columns import COUNT_NAMES, Column, named_column
from lnre.formats.detect import HEADER_NAMES, MARKUP, annotation, detect
from lnre.formats.lists import frequency_list
from lnre.formats.table import Table, parse_table
from lnre.formats.tokens import Tokens
from lnre.frequencies import FrequencyList
from lnre.growth import GrowthCurve
from lnre.spectrum import Spectrum

Data: TypeAlias = Tokens | FrequencyList | Spectrum | GrowthCurve
Keep: TypeAlias = Literal["order", "types", "spectrum"]

FORMATS = ("text", "tokens", "list", "spectrum", "growth")
ORDERED_BYTES = 100_000_000  # larger texts are only counted, unless their order is asked for
_OFFICE = {".doc", ".docx", ".odt", ".ods", ".xls", ".xlsx", ".pdf", ".epub", ".zip"}


@dataclass(frozen=True)
class _Options:
    format: str | None
    encoding: str | None
    type_column: Column | None
    count_column: Column | None
    pattern: str | None
    keep_case: bool


def read(
    source: Paths,
    *,
    format: str | None = None,
    encoding: str | None = None,
    type_column: Column | None = None,
    count_column: Column | None = None,
    pattern: str | None = None,
    keep_case: bool = False,
    keep: Keep | None = None,
) -> Data:
    """The richest thing that a file, a folder, several of them or `-` (standard input) holds.

    That is `Tokens` for a text, a `FrequencyList`, a `Spectrum` or a `GrowthCurve`. Its `source` says how
    it was read. `format` is one of text, tokens (one on each line), list, spectrum and growth. Columns are
    named, or numbered from 1. `pattern` and `keep_case` are the tokeniser's. `keep` says what is needed of
    a text: its "order" (the default up to 100 MB), its "types" or just its "spectrum".
    """
    if format is not None and format not in FORMATS:
        raise unknown("format", format, FORMATS)
    options = _Options(format, encoding, type_column, count_column, pattern, keep_case)
    files = expand(source)
    if packed := next((file for file in files if os.path.splitext(file)[1].lower() in _OFFICE), None):
        raise InputError(f"{packed}: only plain text can be read. Save it as text or CSV.")
    sizes = [
        os.path.getsize(file) * (3 if file.endswith(".gz") else 1) if os.path.isfile(file) else 0
        for file in files
    ]
    name = label(source) if isinstance(source, str | os.PathLike) else label(files[0])
    if len(files) > 1:
        name = f"{name} ({len(files):,} files)" if name != files[0] else f"{name} and {len(files) - 1:,} more"
    with _naming(name, files):
        kind, documents = _open(files, sizes.index(max(sizes)), options)
        if kind == "table":
            return _merge([_from_table(file, "".join(pieces), options) for file, pieces in documents], name)
        keep = keep or ("order" if sum(sizes) <= ORDERED_BYTES else "types")
        return _from_text(kind, documents, name, options, keep)


def read_spectrum(source: Paths, **options: Any) -> Spectrum:
    """The spectrum of a text, a frequency list or a .spc file. The options are those of `read`."""
    return spectrum_of(read(source, keep="spectrum", **options))


def read_frequencies(source: Paths, **options: Any) -> FrequencyList:
    """The type-frequency list of a text, a list or a spectrum. The options are those of `read`."""
    data = read(source, keep="types", **options)
    return data if isinstance(data, FrequencyList) else FrequencyList.from_spectrum(spectrum_of(data))


def read_tokens(source: Paths, **options: Any) -> Tokens:
    """The tokens of a text in reading order; each file is a document. The options are those of `read`."""
    return tokens_of(read(source, keep="order", **options))


def read_growth(source: Paths, steps: int = 200, m_max: int = 1, **options: Any) -> GrowthCurve:
    """The growth curve in a .vgc file, or that of a text at `steps` sizes with the classes 1 to `m_max`."""
    data = read(source, keep="order", **options)
    return data if isinstance(data, GrowthCurve) else tokens_of(data).growth(steps, m_max)


def spectrum_of(data: Data) -> Spectrum:
    """The spectrum of what was read."""
    if isinstance(data, GrowthCurve):
        raise InputError(
            f"{data.source} holds no spectrum. Give the text, its frequency list or a .spc file."
        )
    return data if isinstance(data, Spectrum) else data.spectrum()


def tokens_of(data: Data) -> Tokens:
    """What was read, provided that it is tokens in reading order."""
    if not isinstance(data, Tokens):
        raise InputError(f"{data.source} does not hold tokens in reading order. Give the text itself.")
    return data


@contextmanager
def _naming(name: str, files: list[str]) -> Iterator[None]:
    """Add the source's name to the errors of code that does not know it, such as the tokeniser."""
    try:
        yield
    except InputError as error:
        if str(error).startswith((name, *map(label, files))):
            raise
        raise InputError(f"{name}: {error}") from None


def _open(
    files: list[str], largest: int, options: _Options
) -> tuple[str, Iterator[tuple[str, Iterable[str]]]]:
    """The kind of the largest file, and each file's name and pieces. Pipes can be opened only once."""

    def begin(file: str) -> tuple[str, Iterable[str]]:
        pieces = text_chunks(file, options.encoding)
        opening = next(pieces, "")
        # A last line without a line end comes as a piece of its own.
        opening += next(pieces, "") if len(opening) < 1 << 20 else ""
        return opening, chain([opening], pieces)

    def kind_of(file: str, opening: str) -> str:
        if options.format == "tokens":
            return annotation(opening[: 1 << 16]) or "tokens"
        if options.format or options.count_column is not None:
            return "text" if options.format == "text" else "table"
        kind = detect(opening, label(file))
        return "text" if kind == "tokens" and options.pattern else kind

    opening, held = begin(files[largest])
    kind = kind_of(files[largest], opening)

    def documents() -> Iterator[tuple[str, Iterable[str]]]:
        for index, file in enumerate(files):
            start, pieces = ("", held) if index == largest else begin(file)
            # A few lines are too little to judge by.
            if start.count("\n") >= 10 and (other := kind_of(file, start)) != kind:
                raise InputError(
                    f"{file} looks like {other}, but {files[largest]} like {kind}. "
                    "Give files of one kind, or say which with --format."
                )
            yield label(file), pieces

    return kind, documents()


def _parse(file: str, text: str) -> Table:
    return parse_table(text, file, names=HEADER_NAMES, quotes=not text.startswith(zipfr.TFL_HEADER))


def _from_table(file: str, text: str, options: _Options) -> Data:
    table = _parse(file, text)
    kind = options.format or ("list" if options.count_column is not None else None)
    kind = kind or zipfr.format_of(table) or zipfr.SUFFIXES.get(zipfr.suffix(file))
    if kind == "spectrum":
        return zipfr.spectrum(table)
    if kind == "growth":
        return zipfr.growth(table)
    only_numbers = table.layout.numeric == table.layout.filled and options.type_column is None
    # Under `freq` and `n` may stand a spectrum as well as a list.
    named = [name for name in COUNT_NAMES if table.find(name) is not None]
    if not kind and only_numbers and len(table) and len(named) != 1:
        raise InputError(
            f"{file}: the file holds nothing but numbers. Say what they are with --format tokens, "
            "--format list (counts of types), --format spectrum (m and Vm) or --format growth (N and V)."
        )
    return frequency_list(table, options.type_column, options.count_column)


def _merge(parts: list[Data], name: str) -> Data:
    """One table's content, or the sum of several word lists."""
    if len(parts) == 1:
        return parts[0]
    totals: Counter[str] = Counter()
    for part in parts:
        if not isinstance(part, FrequencyList) or part.types is None:
            raise InputError(f"{part.source} names no types, so it cannot be added to others. Give one file.")
        totals.update(dict(zip(part.types, part.frequencies.tolist(), strict=True)))
    return FrequencyList.from_counts(totals, source=f"{name}: frequency lists added up, as {parts[0].source}")


def _from_text(
    kind: str, files: Iterable[tuple[str, Iterable[str]]], name: str, options: _Options, keep: Keep
) -> Data:
    documents = (_select(kind, file, pieces, options.type_column) for file, pieces in files)
    how = {
        "text": "running text",
        "tokens": "one token per line",
        "vertical": "vertical text",
        "conllu": "CoNLL-U",
    }
    details = [] if options.type_column is None else [f"column {options.type_column}"]
    data: Data | None
    if kind == "text":
        details += ["case kept" if options.keep_case else "case-folded"]
        details += [f"pattern {options.pattern}"] if options.pattern else []
    else:
        details += ["tokens as they stand"]
    source = f"{name}: {how[kind]} ({'; '.join(details)})"
    if kind != "text":
        data = (running.lines_in_order if keep == "order" else running.count_lines)(documents, source)
    elif keep == "order":
        data = running.words_in_order(documents, options.keep_case, options.pattern, source)
    else:
        counted = running.count_words(documents, options.keep_case, options.pattern)
        types = counted["type"].to_list() if keep == "types" else None
        data = FrequencyList(counted["f"].to_numpy(), types, source=source) if len(counted) else None
    if not data:
        raise InputError(f"{name}: the file is empty, or holds no words.")
    return data


def _select(kind: str, file: str, pieces: Iterable[str], column: Column | None) -> Iterable[str]:
    """The text to count: all of it, or one column with a cell on each line."""
    if kind in ("vertical", "conllu"):
        if column is not None and not re.fullmatch("[1-9][0-9]?", str(column)):
            raise InputError(f"{file}: the columns have no names. Give --type-column as a number from 1 up.")
        before = int(column or (2 if kind == "conllu" else 1)) - 1
        is_token = r"(?=\d+\t)" if kind == "conllu" else f"(?!{MARKUP})"
        cell = re.compile(rf"^{is_token}(?:[^\t\n]*\t){{{before}}}([^\t\n]*)", re.MULTILINE)
        return ("\n".join(cell.findall(piece)) for piece in pieces)
    if column is None:
        return pieces
    table = _parse(file, "".join(pieces))
    return ["\n".join(table.texts(named_column(table, column)))]
