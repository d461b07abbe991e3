"""Parts that print a user's entries as they stand, and leave out those that nobody filled in."""

from collections.abc import Iterable, Sequence
from typing import Any

from core.layout.columns import StandIns, width_for
from core.model.fields import Field, NumberField
from core.values.traced import Traced
from reports.documents.parts import Box, Column, Part, Table, is_entered


def columns_of(fields: Iterable[Field[Any, Any]], stand_ins: StandIns | None = None) -> list[Column[Any]]:
    """A column for each field, with whatever stands in for it while it is empty."""
    return [
        Column(
            each.heading,
            (stand_ins or {}).get(each, each.of),
            numeric=isinstance(each, NumberField),
            width=width_for(each),
        )
        for each in fields
    ]


def entered_columns(rows: Sequence[Any], columns: Iterable[Column[Any]]) -> list[Column[Any]]:
    """The columns that hold something in any row."""
    return [each for each in columns if any(is_entered(each.cell(row)) for row in rows)]


def entered_table(
    rows: Sequence[Any], lead: Sequence[Column[Any]], columns: Iterable[Column[Any]], caption: str = ""
) -> list[Part]:
    """A table of the columns that hold something, after those that name a row. With no such column there is none."""
    used = entered_columns(rows, columns)
    return [Table(rows, [*lead, *used], caption=caption, lead=len(lead))] if used else []


def facts_given(*values: Traced[Any]) -> list[Box]:
    """A labelled value for each of some optional entries that is filled in."""
    return [Box(each) for each in values if is_entered(each)]
