"""Frequency lists, from any table with a column of counts."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from lnre.errors import InputError
from lnre.formats.columns import Column, find_counts, find_types, named_column
from lnre.formats.numerals import is_number, parse_counts
from lnre.formats.table import Table
from lnre.frequencies import FrequencyList

_TOTAL = re.compile(r"(?i)(grand )?(totaa?l[es]?|sum(me|a)?|somme|gesamt\w*|insgesamt|итого|всего|all)\W*")


def frequency_list(table: Table, type_column: Column | None, count_column: Column | None) -> FrequencyList:
    """The types and counts of a table. Its `source` names the columns, and every row left out."""
    table, notes = without_total(table)
    if not len(table):
        raise InputError(f"{table.file}: the table has no rows.")
    column = find_counts(table) if count_column is None else named_column(table, count_column)
    counts = table.counts(column)
    main, tags = (
        find_types(table, column) if type_column is None else ([named_column(table, type_column)], [])
    )
    types = _joined(table, main) if main else None
    if types and tags and len(set(types)) < len(types):
        main, types = main + tags, _joined(table, main + tags)
    if types and 2 * types.count("") > len(types):
        raise InputError(f"{table.where(types.index(''))}: this row, like most, has no word.")
    if types and "" in types:
        notes.append(f"line {table.lines[types.index('')]} and any other without a type skipped")
        counts = counts * np.fromiter(map(bool, types), bool)
    if types and len(set(types) | {""}) <= len(types) - types.count(""):
        notes.append("rows of one type added up")
        totals: Counter[str] = Counter()
        for word, count in zip(types, counts.tolist(), strict=True):
            totals[word] += count
        types, counts = list(totals), np.array(list(totals.values()))
    if not counts.any():
        raise InputError(f"{table.file}: every count in {table.title(column)} is 0.")
    roles = [f"types in {' and '.join(map(table.title, main))}"] if main else []
    details = [*roles, f"counts in {table.title(column)}", table.describe(), *notes]
    source = f"{table.file}: frequency list ({'; '.join(filter(None, details))})"
    return FrequencyList(counts, types, source=source)


def _joined(table: Table, columns: list[int]) -> list[str]:
    """Each row's type. The cells of several columns are joined by spaces."""
    if len(columns) == 1:
        return table.texts(columns[0])
    return [" ".join(cells).strip() for cells in zip(*map(table.texts, columns), strict=True)]


def without_total(table: Table) -> tuple[Table, list[str]]:
    """The table less a first or last row that sums up the others, and a note on that."""
    for row, rest in ((-1, slice(-1)), (0, slice(1, None))):
        if len(table) > 2:
            others = replace(table, rows=table.rows[rest], lines=table.lines[rest])
            if _is_total([cell.strip() for cell in table.rows[row].split("\t")], others, is_last=row == -1):
                return others, [f"the total on line {table.lines[row]} skipped"]
    return table, []


def _is_total(cells: list[str], others: Table, is_last: bool) -> bool:
    """`total` is a word too, so the number decides: no word outnumbers all the others of a long list."""
    words = [cell for cell in cells if cell and not is_number(cell)]
    labelled = any(map(_TOTAL.fullmatch, words))
    if not labelled and not (is_last and (len(others) >= 20 or not words and "" in cells)):
        return False
    for column in others.layout.numeric:
        try:
            value = parse_counts([cells[column], "1"], str)[0]
            total = others.counts(column).sum() if value >= len(others) else np.inf
        except InputError:
            continue  # not a column of counts, or one whose fault is reported when it is read
        if value == total or labelled and value > total:
            return True
    return False
