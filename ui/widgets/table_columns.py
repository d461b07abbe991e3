"""Which of a table's columns are shown: in its full grid, in its short list, and in the form for one row."""

from collections.abc import Sequence
from typing import Any

from core.layout.blocks import Column, Rated, Table
from core.model.records import Record
from core.values.traced import Traced
from ui.widgets.table_model import Marks

LAPTOP_ROOM = 768
"""The width that a table has beside the findings, on a screen of 1366 by 768."""
_MOST_LISTED = 5


def is_wanted(column: Column[Any], rows: Sequence[Any], marks: Marks) -> bool:
    """Whether the column applies to one of these rows, holds something there, or is marked there by a finding."""
    if column.applies is None or column.field is None:
        return True
    name = column.field.name

    def is_in_use(row: Record) -> bool:
        return name in row.values or name in row.unreadable or (row.table, row.id, name) in marks

    return any(map(column.applies, rows)) or any(map(is_in_use, rows))


def in_grid(table: Table[Any], marks: Marks) -> list[int]:
    """A table with no rows has every column, since nothing is yet known of what will be pasted there."""
    return [across for across, each in enumerate(table.columns) if not table.rows or is_wanted(each, table.rows, marks)]


def rating(table: Table[Any]) -> list[int]:
    """The columns that give a row's status."""
    return [
        across
        for across, each in enumerate(table.columns)
        if each.field is None and any(isinstance(each.cell(row), Rated) for row in table.rows[:1])
    ]


def in_list(table: Table[Any], least: Sequence[int], room: int) -> list[int]:
    """The columns that name a row and give its status, and then the most telling of the others while they fit."""
    listed = {*range(table.lead), *rating(table)}
    telling = [across for field in table.telling for across, each in enumerate(table.columns) if each.field is field]
    usual = [across for across, each in enumerate(table.columns) if each.applies is None][:_MOST_LISTED]
    for across in telling or usual:
        if sum(least[each] for each in {*listed, across}) <= room:
            listed.add(across)
    return sorted(listed)


def labelled(column: Column[Any], cell: Traced[Any]) -> Traced[Any]:
    """The cell under its column's heading, less any unit, which a form shows beside the value."""
    return cell.labelled(column.heading.removesuffix(f" ({getattr(cell, 'unit', '')})"))
