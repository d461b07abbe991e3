"""Sheets that give the date once, above a grid, and may hold several days one under another."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.importing.grids import Grid, GridCell, cell_at
from core.importing.matching import Matching
from core.model.fields import Field
from core.values.spellings import normalize_name

_LABELED = re.compile(r"(?i)date\s*(?:[:=]\s*(.*)|\s(\d.*))?")
_BARE_DATE = re.compile(r"(?i)\d{1,4}([/.-])\d\d?\1\d{1,4}|[a-z]{3,9}\.? \d\d?, \d{4}")
_WEEKDAY = re.compile(r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+")


def _filled(row: Sequence[GridCell]) -> list[str]:
    return [text for cell in row if (text := " ".join(str(cell).split()))]


def _names(row: Sequence[GridCell], width: int) -> list[str]:
    return [normalize_name(str(cell_at(row, column))) for column in range(width)]


def _date_line(texts: Sequence[str], *, is_title: bool) -> tuple[str, list[str]] | None:
    """The date that a line gives, which may be empty, and its other cells. Only a title has cells before its date."""
    for index, text in enumerate(texts if is_title else texts[:1]):
        if found := _LABELED.fullmatch(text):
            inline, after = found[1] or found[2], list(texts[index + 1 :])
            day = inline or (after.pop(0) if after else "")
            return _WEEKDAY.sub("", day), [*texts[:index], *after]
    alone = _WEEKDAY.sub("", texts[0]) if len(texts) == 1 else ""
    return (alone, []) if _BARE_DATE.fullmatch(alone) else None


def with_column_of_dates(plain: Matching, dated: Field[Any, Any]) -> Grid | None:
    """The sheet with each row's date in a last column, or None if no line gives one. Every row keeps its number.

    A date holds for one grid. Rows under headings that have no date of their own get none, and so are refused.
    """
    grid, width = plain.grid, len(plain.headings)
    levels = {tuple(_names(row, width)): row for row in grid.rows[len(plain.preamble) : plain.heading_row + 1]}
    titles = [_filled(row) for row in plain.preamble]
    rows: list[Sequence[GridCell]] = []
    day, is_used, has_dates = "", False, False
    for index, row in enumerate(grid.rows):
        texts, is_title = _filled(row), index < plain.heading_row
        is_title = is_title or any(texts[:1] == each[:1] for each in titles)
        if texts and (headings := levels.get(tuple(_names(row, width)))):
            day, last, row = "" if is_used else day, dated.label, headings
            if len(levels) > 1 and index > plain.heading_row:
                # Headings on several rows, such as names over units, are read once.
                rows.append([])
                continue
        elif line := _date_line(texts, is_title=is_title):
            day, is_used, has_dates = line[0], False, has_dates or bool(line[0])
            rows.append([" ".join(line[1])])
            continue
        elif len(texts) < 2 or texts in titles:
            rows.append([" ".join(texts)] if len(texts) > 1 else row)
            continue
        else:
            last, is_used = day, True
        rows.append([*row[:width], *[""] * (width - len(row)), last, *row[width:]])
    return replace(grid, rows=rows) if has_dates else None
