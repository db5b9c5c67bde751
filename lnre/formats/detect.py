"""Tells running text, lists of tokens and tables apart, from the opening of a file."""

import re

import numpy as np

from lnre.errors import InputError
from lnre.files import suffix
from lnre.formats import columns, zipfr
from lnre.formats.layout import Layout, find_layout, spread
from lnre.formats.margins import name_key
from lnre.text import require_spaces

OPENING = 1 << 16  # characters
HEADER_NAMES = frozenset(map(name_key, (*columns.NAMES, *zipfr.NAMES)))

MARKUP = r"^[ \t]*<[/?!]?[A-Za-z\-][^\t\n]*>[ \t]*$"  # a line of tags; polars uses it too
_STRUCTURE = re.compile(r"</|=|<!|<(s|p|text|doc)>")  # which <unk> in a list of tokens lacks
_CONLLU = re.compile(r"1(\t[^\t]+){5}\t(\d+|_)(\t[^\t]+){3}$")
_SUBTITLE = re.compile(r"\s*(WEBVTT|\d+\n[\d:,.]+ --> )")
_CONLLU = re.compile(r"^1(\t[^\t\n]+){5}\t(\d+|_)(\t[^\t\n]+){3}$", re.MULTILINE)
_MAY_BE_ROW = re.compile(r"""\d|\S\t|\S[,;|]["'’”»]*[^\s"'’”»]|[A-Z]$""")
_NOT_PLAIN = re.compile(
    r"\s*(<\?xml|<!doctype|<html|<tei|\{\\rtf|%pdf-|\[?\s*\{\s*\"[^\"\n]*\"\s*:)", re.IGNORECASE
)


def detect(opening: str, file: str) -> str:
    """One of `text`, `tokens`, `vertical`, `conllu` and `table`, or an error where it is in doubt."""
    if suffix(file) in zipfr.SUFFIXES:
        return "table"
    opening = opening[:OPENING]
    lines = [line for line in opening.split("\n") if line.strip(" \t,;")]
    if annotated := annotation(opening, file):
        return annotated
    if _NOT_PLAIN.match(opening):
        raise InputError(
            f"{file}: this is XML, HTML, JSON or another format with markup. Save it as plain text or as a "
            "table, or count the markup too with --format text."
        )
    if _SUBTITLE.match(opening):
        raise InputError(
            f"{file}: these are subtitles, whose numbers and times would count as words. Remove them, "
            "or count letters alone with --format text --pattern '\\p{L}+'."
        )
    if _is_table(lines):
        return "table"
    if _has_a_number_for_each_word(opening):
        raise InputError(
            f"{file}: this looks like words with their counts, but not in columns that can be told apart. "
            "Separate them with tabs or commas, one word on each line, or use --format text."
        )
    return "tokens" if _is_token_list(lines) else "text"


def _has_a_number_for_each_word(opening: str) -> bool:
    numbers = re.findall(r"\b\d+\b", opening)
    words = re.findall(r"\b[^\W\d]\w*", opening) if len(numbers) >= 3 else []
    return len(words) >= 3 and len(numbers) >= 0.7 * len(words) and len(set(words)) > 0.8 * len(words)


def annotation(opening: str, file: str = "") -> str | None:
    """`conllu` or `vertical`, for a corpus with a token and its tags on each line."""
    if by_name := {".conllu": "conllu", ".vrt": "vertical", ".vert": "vertical"}.get(suffix(file)):
        return by_name
    start = opening[:OPENING]
    if "\t_" not in start and "<" not in start:
        return None
    lines = [line for line in start.split("\n", 1000)[:1000] if line.strip()]
    if "\t_" in start and any(map(_CONLLU.match, lines)):
        return "conllu"
    if not any(re.match(MARKUP, line) and _STRUCTURE.search(line) for line in lines):
        return None
    words = [line.strip().partition("\t")[0] for line in lines if not re.match(MARKUP, line)]
    return "vertical" if sum(" " not in word for word in words) > 0.8 * len(words) else None


def _is_table(lines: list[str]) -> bool:
    sample = spread(lines)
    if 4 * sum(_MAY_BE_ROW.search(line) is not None for line in sample) < len(sample):
        return len(lines) == 1 and _is_header(re.split(r"[ \t]+", lines[0].strip()))
    layout = find_layout(lines)
    if layout.width == 1:
        return bool(layout.numeric)
    rows = [row for line in sample if (row := layout.row(line)) and len(layout.split(line)) > 1]
    if len(layout.filled) < 2 or not rows:
        return bool(layout.numeric) and layout.filled == layout.numeric
    has_header = any(_is_header(layout.split(line)) for line in lines[:30])
    if layout.agreement < 0.6 and not has_header:
        return False
    return has_header or not _is_prose(layout, rows)


def _is_header(cells: list[str]) -> bool:
    """Whether a line is little but the names that columns have."""
    names = [name_key(cell) for cell in cells if cell]
    return len(set(names) & HEADER_NAMES) >= max(2, len(names) / 2)


def _is_prose(layout: Layout, rows: list[list[str]]) -> bool:
    """Whether lines that split evenly are text all the same: numbered verses, or speakers and speeches."""
    texts = [column for column in layout.filled if column not in layout.numeric]
    lengths = [sum(len(row[column].split()) for column in texts) for row in rows]
    words = sum(lengths) / len(lengths)
    if not layout.numeric:
        is_terse = words < 1.5 * len(texts)
        if layout.separator == "\t":
            return len(texts) == 2 and not is_terse
        is_tagged = sum(row[-1].isupper() and not row[0].isupper() for row in rows) > len(rows) / 2
        return not (
            is_terse and len(rows) >= 5 and layout.agreement > 0.9 and (is_tagged or not layout.spaced)
        )
    if layout.spaced and len(rows) == 1:
        return layout.width > 2  # a single sentence with a number in it
    if not layout.spaced and len(layout.filled) > 2:
        return False
    cells = (row[layout.numeric[0]] for row in rows)
    steps = np.diff([float(cell) for cell in cells if cell.isascii() and cell.isdigit()])
    if len(steps) >= 10 and (steps <= 0).all() and steps.any():
        return False  # sorted counts, be the terms ever so long
    # The numbers of lines and verses rise, where counts in rising order would often repeat.
    is_numbered = bool(2 * np.count_nonzero(steps > 0) > len(steps))
    is_uneven = layout.spaced and layout.agreement < 0.9
    return words > 4 and len(set(lengths)) > 1 or words > 2 and (is_numbered or is_uneven)


def _is_token_list(lines: list[str]) -> bool:
    """Whether nearly every line is one word. So are the lines of a script that has no spaces."""
    single = [line for line in map(str.strip, lines) if len(line) < 60 and len(line.split()) == 1]
    if len(lines) < 2 or len(single) < 0.9 * len(lines):
        return False
    if all(map(str.isascii, single)):
        return True
    import polars as pl

    try:
        require_spaces(pl.Series(single))
    except InputError:
        return False  # the tokeniser will say what to do
    return True
