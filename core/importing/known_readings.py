"""Finding the readings of a day's sheet that the workbook already has, though either may have been corrected."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from core.errors import quoted
from core.importing.matching import Matching, fields_of
from core.importing.rows import Refusal
from core.importing.series import Series, probe_number
from core.model.book import Book
from core.model.fields import Field, NumberField, TimeField
from core.model.records import Record


class SheetRow(NamedTuple):
    sheet: Matching
    number: int
    values: Mapping[str, Any]
    """Only those that are filled."""


def paired(book: Book, series: Series, rows: Sequence[SheetRow]) -> list[tuple[SheetRow, Record | None]]:
    """Each row with the reading of its subject, day and probe that it repeats or corrects. None is used twice."""
    kind = rows[0].sheet.kind
    clocks = [name for name, each in kind.fields.items() if isinstance(each, TimeField)]

    def slot(values: Mapping[str, Any]) -> Hashable:
        probe = values.get(series.probe.name) or "1"
        named = (values.get(each.name) for each in (series.subject, *kind.dated_by))
        return probe_number(probe) or probe.casefold(), *named

    there = defaultdict(list)
    for record in book.rows(kind):
        there[slot(record.values)].append(record)

    def at_the_same_time(row: SheetRow, old: Record) -> bool:
        return all(old.values.get(name) == row.values.get(name) for name in clocks)

    def perhaps_then(row: SheetRow, old: Record) -> bool:
        return at_the_same_time(row, old) or any(name not in old.values or name not in row.values for name in clocks)

    def reads_the_same(row: SheetRow, old: Record) -> bool:
        return all(old.values.get(each.name) == row.values.get(each.name) for each in series.values)

    surest_first: list[Callable[[SheetRow, Record], bool]] = [
        lambda row, old: reads_the_same(row, old) and at_the_same_time(row, old),
        lambda row, old: reads_the_same(row, old) and perhaps_then(row, old),
        at_the_same_time,
        # A reading with no time corrects none of a logger's many.
        lambda row, old: perhaps_then(row, old) and len(there[slot(row.values)]) == 1,
    ]
    free = {key: list(records) for key, records in there.items()}
    found: dict[int, Record] = {}
    for fits in surest_first:
        for index, row in enumerate(rows):
            alike = [] if index in found else free.get(slot(row.values), [])
            if old := next((each for each in alike if fits(row, each)), None):
                alike.remove(old)
                found[index] = old
    return [(row, found.get(index)) for index, row in enumerate(rows)]


def disagreement(series: Series, row: SheetRow, old: Record) -> Refusal | None:
    """Nothing shows which of two readings or events is the correction, and a result may turn on it."""
    for fields in (series.values, *((each,) for each in series.events)):
        ours, theirs = _given(fields, old.values), _given(fields, row.values)
        if ours and theirs and not ours.items() & theirs.items():
            column = _column(series, row, fields)
            cause = (
                f"the sheet has {_shown(theirs)}, and the workbook has {_shown(ours)} for the same reading. "
                "Correct the one that is wrong. If they are two readings, give each its time."
            )
            return Refusal(row.number, column, row.sheet.headings[column], cause)
    return None


def _given(fields: Sequence[Field[Any, Any]], values: Mapping[str, Any]) -> dict[Field[Any, Any], Any]:
    return {each: values[each.name] for each in fields if each.name in values}


def _shown(given: Mapping[Field[Any, Any], Any]) -> str:
    field, value = next(iter(given.items()))
    return quoted(f"{field.format(value)} {field.unit if isinstance(field, NumberField) else ''}".strip())


def _column(series: Series, row: SheetRow, fields: Sequence[Field[Any, Any]]) -> int:
    probe, layouts = row.values.get(series.probe.name), row.sheet.layouts()
    own = [each for each in layouts if each.given.get(series.probe) == probe] or layouts
    columns = (column for each in own for column in each.columns)
    return next((column for column in columns if set(fields) & set(fields_of(row.sheet.fields[column]))), 0)
