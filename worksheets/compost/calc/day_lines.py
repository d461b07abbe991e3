"""A day's round of the yard: each batch's readings as one line, and keeping those readings in step as it is typed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from core.importing.series import probe_number
from core.model.book import Book, derived
from core.model.edits import Edit
from core.model.fields import Field
from worksheets.compost.calc.batches import all_batches
from worksheets.compost.records.logs import Batch, Move, Reading

_LEAST_PROBES, _MOST_PROBES = 3, 8
DETAILS: tuple[Field[Any, Any], ...] = (
    Reading.turned,
    Reading.initials,
    Reading.time,
    Reading.moisture,
    Reading.oxygen,
    Reading.note,
)
"""What is entered once for a line, in the order of its columns."""
_NAMING = {Reading.batch.name, Reading.date.name, Reading.probe.name}
_INHERITED = {Reading.time.name, Reading.initials.name}
"""What says nothing by itself."""


def _entered(reading: Reading) -> set[str]:
    return {*reading.values, *reading.unreadable} - _NAMING


def has_temperature(reading: Reading) -> bool:
    return bool(_entered(reading) & {Reading.fahrenheit.name, Reading.celsius.name})


def _column_of(reading: Reading) -> int | None:
    """The probe's number, if it has a column. A probe with no name is the first."""
    number = probe_number(reading.probe.value or "1")
    return number if number and number <= _MOST_PROBES else None


@dataclass(frozen=True)
class Line:
    """One batch on one day."""

    batch: Batch
    day: date
    readings: Sequence[Reading]
    probes: Mapping[int | None, Sequence[Reading]]
    """The temperatures by probe. Those of probes with no column are under None."""
    carried: str = ""
    """The initials on the nearest line above."""
    unsaved: Mapping[int | None, Reading] = field(default_factory=dict)
    """The row that each probe's cell makes while it is empty, and under None the one that a detail makes."""

    @classmethod
    def of(cls, batch: Batch, day: date, readings: Sequence[Reading]) -> "Line":
        probes = defaultdict(list)
        for reading in filter(has_temperature, readings):
            probes[_column_of(reading)].append(reading)
        return cls(batch, day, readings, dict(probes))

    @property
    def singles(self) -> list[Reading]:
        """The probes that were read once. The line alters no temperature of any other."""
        return [self.probes[number][0] for number in sorted(filter(None, self.probes)) if len(self.probes[number]) == 1]

    @property
    def own(self) -> list[Reading]:
        """The readings to which the line's details belong."""
        return [*self.singles, *(each for each in self.readings if not has_temperature(each))]

    @property
    def was_turned(self) -> bool:
        return any(map(Reading.turned.raw, self.readings))

    def holder(self, detail: Field[Any, Any]) -> Reading | None:
        """The reading that has this detail, or would take it. A turning shows wherever it was recorded."""
        among = self.own if detail is Reading.time else [*self.own, *self.readings]
        having = [each for each in among if detail.name in _entered(each)]
        return max(having, key=lambda each: detail.raw(each) is True, default=next(iter(self.own), None))


def was_running(book: Book, batch: Batch, day: date) -> bool:
    """Whether the batch had begun by that day, and was not finished or merged before it."""
    ends = [batch.finished.or_latest, *(move.date.or_earliest for move in book.where(Move, Move.source, batch.id))]
    return batch.started.or_earliest <= day <= min(ends)


def lines_on(book: Book, day: date) -> list[Line]:
    """A line for each batch that was running or was read."""
    by_batch = defaultdict(list)
    for reading in book.where(Reading, Reading.date, day):
        by_batch[Reading.batch.raw(reading)].append(reading.fixed())
    lines, carried = [], ""
    for batch in all_batches(book):
        if batch.id in by_batch or was_running(book, batch, day):
            unsaved = {probe: _unsaved(book, batch, day, probe) for probe in (None, *range(1, _MOST_PROBES + 1))}
            lines.append(line := replace(Line.of(batch, day, by_batch[batch.id]), carried=carried, unsaved=unsaved))
            carried = next(filter(None, map(Reading.initials.raw, line.own)), carried)
    return lines


def probe_count(book: Book, day: date) -> int:
    """Enough columns for that day, and for the last one before it on which anything was read."""
    before = [each for each in book.days(Reading, Reading.date) if each and each < day][-1:]
    names = {Reading.probe.raw(row) for each in (*before, day) for row in book.where(Reading, Reading.date, each)}
    numbers = (probe_number(name or "") or 0 for name in names)
    return max([_LEAST_PROBES, *(number for number in numbers if number <= _MOST_PROBES)])


@derived
def _unsaved(book: Book, batch: Batch, day: date, probe: int | None) -> Reading:
    """A row that keeps its id until it is saved, and then gives way to another."""
    reading = Reading.new(batch=batch.id, date=day, probe=str(probe) if probe else None)
    book.get(Reading, reading.id)
    return reading


def keep_in_step(line: Line, edit: Edit) -> None:
    """Complete an edit of the line, so that its readings agree and none is left empty."""
    entered = {each.id: each for each in _of_line(line, edit.before_entry.values())}
    saved = _of_line(line, edit.book.where(Reading, Reading.date, line.day))
    pending = _of_line(line, (change.new for change in edit.changes()))
    readings = {each.id: each for each in (*saved, *pending)}

    def now() -> Line:
        return Line.of(line.batch, line.day, [edit.latest(each) for each in readings.values()])

    for old in entered.values():
        _share_corrections(edit, old, edit.latest(old), now().own)
    for old in entered.values():
        if not _entered(old) and _entered(new := edit.latest(old)):
            _fill_in(edit, new, now(), line.carried)
    _gather(edit, now(), entered)


def _of_line(line: Line, records: Iterable[object]) -> list[Reading]:
    readings = (each for each in records if isinstance(each, Reading))
    return [each for each in readings if (each.batch.value, each.date.value) == (line.batch.id, line.day)]


def _share_corrections(edit: Edit, old: Reading, new: Reading, others: Iterable[Reading]) -> None:
    """A changed detail changes wherever the line had it. Every probe has the time and the initials."""
    for other in (each for each in others if each.id != new.id):
        for detail in DETAILS:
            was, value = detail.raw(old), detail.raw(new)
            is_shared = was is not None or detail.name in _INHERITED
            if was != value and is_shared and detail.raw(other) == was:
                edit.set(other, detail, value)


def _fill_in(edit: Edit, new: Reading, line: Line, carried: str) -> None:
    """A new reading takes the line's time and initials, or else the initials from above."""
    for detail, otherwise in ((Reading.time, None), (Reading.initials, carried or None)):
        if detail.name not in _entered(new):
            known = {each.values[detail.name] for each in line.own if detail.name in each.values}
            edit.set(new, detail, known.pop() if len(known) == 1 else otherwise)


def _gather(edit: Edit, line: Line, before: Mapping[str, Reading]) -> None:
    """A row with no temperature gives its details to the first probe, unless they differ, and then goes."""
    for reading in (each for each in line.own if not has_temperature(each) and not each.unreadable):
        details, old = _entered(reading), before.get(reading.id)
        first = edit.latest(line.singles[0]) if line.singles else None
        agrees = first and all(first.values.get(name, reading.values[name]) == reading.values[name] for name in details)
        if first and agrees and first.time.value == reading.time.value:
            for name in details:
                edit.set(first, Reading.fields[name], reading.values[name])
            edit.remove(reading)
        elif old and (not details or (_entered(old) > details and details <= _INHERITED)):
            edit.remove(reading)
