"""NR 113.11(3)(c)3.g. and 7.: that both have signed a vehicle's log, and that it is still the log that they signed.

A certification covers the loads since the one before it, and records their number, their gallons and a fingerprint.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from hashlib import sha256
from itertools import pairwise
from typing import Any, NamedTuple

from core.model.book import Book, derived, folded, has_happened, has_rows, left_blank
from core.model.fields import Field
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.verdicts import Remedy, Status, Verdict, require, worst
from core.values.dates import show_date
from core.values.logic import NO, Fact, all_of, answered, any_of, less_than
from core.values.numbers import plain
from core.values.quantities import constant
from worksheets.septage.law import SeptageLaw
from worksheets.septage.loads import Certification, Load, Vehicle, loads_of

_DIGITS = 12
_ROWS_TO_A_STRAY = 5
"""A log that steps back in date more often than once in so many rows is in no order, and its order shows nothing."""
_MADE_IN_THE_WINDOW = re.compile(r"[0-9a-f]{14}")
"""Such ids rise with time. An example's or a JSON file's own say nothing of when a row was entered."""


class Covered(NamedTuple):
    """Some loads, summed so that their order and their ids do not matter."""

    loads: int = 0
    gallons: Decimal = Decimal(0)
    mark: int = 0

    @classmethod
    def sum_of(cls, parts: Iterable["Covered"]) -> "Covered":
        return cls(*map(sum, zip(cls(), *parts, strict=True)))  # type: ignore[arg-type]

    @property
    def fingerprint(self) -> str:
        return f"{self.mark % 16**_DIGITS:0{_DIGITS}x}"

    def agrees_with(self, row: Certification) -> bool:
        return all(field.raw(row) in (None, value) for _, field, value in self.entries(row))

    def entries(self, row: Certification) -> list[tuple[Certification, Field[Any, Any], object]]:
        return [
            (row, Certification.loads, Decimal(self.loads)),
            (row, Certification.gallons, self.gallons),
            (row, Certification.fingerprint, self.fingerprint),
        ]


def _line(row: Load) -> Covered:
    """The vehicle's name is left out, so that renaming it changes nothing."""
    entries = {name: plain(each) if isinstance(each, Decimal) else str(each) for name, each in row.values.items()}
    entries.pop(Load.vehicle.name, None)
    mark = sha256(repr(sorted({**entries, **row.unreadable}.items())).encode()).hexdigest()
    return Covered(1, Load.gallons.raw(row) or Decimal(0), int(mark[:_DIGITS], 16))


@derived
def _logged_on(book: Book, day: date) -> dict[str, Covered]:
    lines = defaultdict(list)
    for row in book.where(Load, Load.serviced, day):
        lines[folded(row.vehicle.text)].append(_line(row))
    return {name: Covered.sum_of(each) for name, each in lines.items()}


def _signed(book: Book, row: Certification) -> Fact:
    return all_of(*(has_happened(book, day, row.through) for day in (row.by_operator, row.by_charge)))


def _signed_logs(book: Book, vehicle: Vehicle) -> list[Certification]:
    rows = book.where(Certification, Certification.vehicle, vehicle.id)
    return sorted((row for row in rows if _signed(book, row).value), key=_through)


def _through(row: Certification) -> date:
    return row.through.value or date.min


def _starts(book: Book, vehicle: Vehicle, row: Certification) -> list[date]:
    """The last days of the certifications before it, the latest first."""
    earlier = (day for each in reversed(_signed_logs(book, vehicle)) if (day := _through(each)) < _through(row))
    return [*earlier, date.min]


def _between(book: Book, vehicle: Vehicle, after: date, through: date) -> Covered:
    name, days = folded(book.name(vehicle)), book.days(Load, Load.serviced)
    return Covered.sum_of(_logged_on(book, day).get(name, Covered()) for day in days if day and after < day <= through)


def covered_by(book: Book, vehicle: Vehicle, row: Certification) -> Covered:
    """What the log now holds for it. A certification that was entered later, for an earlier day, takes nothing away."""
    spans = (_between(book, vehicle, start, _through(row)) for start in _starts(book, vehicle, row))
    nearest = next(spans)
    return nearest if nearest.agrees_with(row) else next((each for each in spans if each.agrees_with(row)), nearest)


def _has_lost_loads(book: Book, vehicle: Vehicle, row: Certification) -> Fact:
    return less_than(constant(covered_by(book, vehicle, row).loads).named("Loads now in the log"), row.loads)


def _may_be_discarded(book: Book, row: Certification) -> bool:
    return bool(book.as_of.after(row.through.plus(SeptageLaw.of(book).keeping.number("file"))).value)


def loads_lost(book: Book, year: int | None = None) -> Iterator[Objection]:
    """Certifications for more loads than the log holds: those that end in this year, or all that must be kept."""
    for vehicle in book.rows(Vehicle):
        for row in _signed_logs(book, vehicle):
            if row.loads.value and (_through(row).year == year if year else not _may_be_discarded(book, row)):
                yield from shown_by(book, row, _has_lost_loads(book, vehicle, row))


def _changes_behind(book: Book, vehicle: Vehicle, row: Certification, loads: Sequence[Load]) -> Iterator[Objection]:
    now = covered_by(book, vehicle, row)
    if not now.agrees_with(row) and not (_may_be_discarded(book, row) and _has_lost_loads(book, vehicle, row).value):
        words = f"The log has changed since it was signed. It now has {now.loads:,} loads, of {now.gallons:,f} gal."
        yield Objection(words, Fact(True, parts=(row.loads, row.gallons, row.fingerprint)))
    first = min(row.by_operator, row.by_charge, key=lambda day: day.value or date.max)
    for load in loads:
        if (Load.disposed.raw(load) or date.min) > (first.value or date.max):
            yield from shown_by(book, load, load.disposed.after(first), "It was disposed of after the log was signed.")


def _entered_later(row: Certification, loads: Sequence[Load]) -> list[Load]:
    """Loads made in the window behind a certification that was not, and so came before them."""
    made_here = _MADE_IN_THE_WINDOW.fullmatch
    return [] if made_here(row.id) else [load for load in loads if made_here(load.id)]


def _out_of_turn(book: Book, vehicle: Vehicle, loads: Sequence[Load]) -> date | None:
    """The day at which a log that otherwise runs in order of date steps back into these loads."""
    rows = sorted((row for row in loads_of(book, vehicle) if Load.serviced.raw(row)), key=lambda row: row.id)
    days = [Load.serviced.raw(row) or date.min for row in rows]
    steps_back = [day for before, day in pairwise(days) if day < before]
    if len(steps_back) * _ROWS_TO_A_STRAY > len(days):
        return None
    certified = {Load.serviced.raw(row) for row in loads}
    return next((day for day in steps_back if day in certified), None)


def _standing(book: Book, vehicle: Vehicle) -> Iterator[tuple[Certification, Fact, list[Load]]]:
    """Each signed log, whether its signatures still hold, and its loads."""
    rows, start = loads_of(book, vehicle), date.min
    for row in _signed_logs(book, vehicle):
        last = _through(row)
        loads = [load for load in rows if start < (Load.serviced.raw(load) or date.min) <= last]
        yield row, upheld(book, _signed(book, row), _changes_behind, vehicle, row, loads), loads
        start = last


def recording(book: Book, vehicles: Iterable[Vehicle]) -> Remedy:
    """It has no entries where every signed log has its record."""
    entries = [
        entry
        for vehicle in vehicles
        for row in _signed_logs(book, vehicle)
        if row.fingerprint.value is None and (now := covered_by(book, vehicle, row)).agrees_with(row)
        for entry in now.entries(row)
    ]
    return Remedy("Record that the log, as it now stands, is what they signed", entries)


def _signing_again(book: Book, vehicle: Vehicle, row: Certification) -> Remedy:
    days = [(row, field, book.as_of.value) for field in (Certification.by_operator, Certification.by_charge)]
    words = f"Both signed the log through {row.through.text} again on {book.as_of.text}"
    return Remedy(words, [*days, *covered_by(book, vehicle, row).entries(row)])


def _is_as_signed(book: Book, vehicle: Vehicle) -> Iterator[Verdict]:
    for row, holds, loads in _standing(book, vehicle):
        if holds.value is False:
            again = [_signing_again(book, vehicle, row)]
            yield require(holds, "Undo the change, or have both sign that log again.", remedies=again.copy)
        elif row.fingerprint.value is None:
            yield _unrecorded(book, vehicle, row, loads)._replace(remedies=lambda: [recording(book, [vehicle])])


def _unrecorded(book: Book, vehicle: Vehicle, row: Certification, loads: Sequence[Load]) -> Verdict:
    """A certification that came in a file, with nothing entered behind it, is taken at its word."""
    words = f"The certification through {row.through.text} does not record its loads, so no change to one would show."
    if later := _entered_later(row, loads):
        words = f"A load was entered behind the certification through {row.through.text}: {book.name(later[0])}."
    elif day := _out_of_turn(book, vehicle, loads):
        words = f"{words} The log steps back to {show_date(day)}, so a load may have been added since."
    elif not _MADE_IN_THE_WINDOW.fullmatch(row.id):
        return Verdict(Status.ADVICE, message=words)
    return Verdict(Status.NEEDS_INPUT, answered(row.fingerprint), message=words)


def _reaches_every_load(book: Book, vehicle: Vehicle, days: Sequence[date]) -> Verdict:
    """The rule's interval is not known, so a month's loads are asked for once the month has ended."""
    rows = book.where(Certification, Certification.vehicle, vehicle.id)
    through = max(map(_through, _signed_logs(book, vehicle)), default=date.min)
    if through >= max(days):
        undated = (row.serviced for row in loads_of(book, vehicle) if Load.serviced.raw(row) is None)
        unknown = (*undated, *left_blank(book, Load, Load.vehicle))
        return require(answered(*unknown).said("Both have signed for every load."))
    if unsigned := [_signed(book, row) for row in rows if (row.through.value or date.max) > through]:
        return require(any_of(NO, *unsigned), "Each signs on or after the last day that is certified.")
    month = (book.as_of.value or date.max).replace(day=1)
    if any(through < day < month for day in days):
        return require(has_rows(Certification, (), vehicle=vehicle.id))
    return Verdict(Status.ADVICE, message="This month's loads are not yet certified.")


def certification_of(book: Book, vehicle: Vehicle) -> Verdict | None:
    days = [day for row in loads_of(book, vehicle) if (day := Load.serviced.raw(row))]
    verdicts = [*_is_as_signed(book, vehicle), *([_reaches_every_load(book, vehicle, days)] if days else [])]
    return worst(*verdicts) if verdicts else None
