"""TODO NR 113.11(3)(c)3.g. and 7.: that both have signed a vehicle's log as it now stands.

A certification covers the loads since the one before it, and records their number, their gallons and a fingerprint.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from hashlib import sha256
from typing import Any, NamedTuple

from core.model.book import Book, derived, folded, has_happened
from core.model.fields import Field
from core.rules.verdicts import Remedy
from core.values.logic import Fact, all_of
from core.values.numbers import plain
from worksheets.septage.records.business import Certification, Vehicle
from worksheets.septage.records.loads import Load

_DIGITS = 12


class LogSummary(NamedTuple):
    """Some loads, summed so that their order and their ids do not matter."""

    loads: int = 0
    gallons: Decimal = Decimal(0)
    mark: int = 0

    @classmethod
    def sum_of(cls, parts: Iterable["LogSummary"]) -> "LogSummary":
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


def _line(row: Load) -> LogSummary:
    """The vehicle's name is left out, so that renaming it changes nothing."""
    entries = {name: plain(each) if isinstance(each, Decimal) else str(each) for name, each in row.values.items()}
    entries.pop(Load.vehicle.name, None)
    mark = sha256(repr(sorted({**entries, **row.unreadable}.items())).encode()).hexdigest()
    return LogSummary(1, Load.gallons.raw(row) or Decimal(0), int(mark[:_DIGITS], 16))


@derived
def _logged_on(book: Book, day: date) -> dict[str, LogSummary]:
    lines = defaultdict(list)
    for row in book.where(Load, Load.serviced, day):
        lines[folded(row.vehicle.text)].append(_line(row))
    return {name: LogSummary.sum_of(each) for name, each in lines.items()}


def is_signed(book: Book, row: Certification) -> Fact:
    return all_of(*(has_happened(book, day, row.through) for day in (row.by_operator, row.by_charge)))


def signed_logs(book: Book, vehicle: Vehicle) -> list[Certification]:
    rows = book.where(Certification, Certification.vehicle, vehicle.id)
    return sorted((row for row in rows if is_signed(book, row).value), key=last_day_certified)


def last_day_certified(row: Certification) -> date:
    return row.through.or_earliest


def _starts(book: Book, vehicle: Vehicle, row: Certification) -> list[date]:
    """The last days of the certifications before it, the latest first."""
    earlier = (
        day
        for each in reversed(signed_logs(book, vehicle))
        if (day := last_day_certified(each)) < last_day_certified(row)
    )
    return [*earlier, date.min]


def _between(book: Book, vehicle: Vehicle, after: date, through: date) -> LogSummary:
    name, days = folded(book.name(vehicle)), book.days(Load, Load.serviced)
    return LogSummary.sum_of(
        _logged_on(book, day).get(name, LogSummary()) for day in days if day and after < day <= through
    )


def covered_by(book: Book, vehicle: Vehicle, row: Certification) -> LogSummary:
    """What the log now holds for it. A certification that was entered later, for an earlier day, takes nothing away."""
    spans = (_between(book, vehicle, start, last_day_certified(row)) for start in _starts(book, vehicle, row))
    nearest = next(spans)
    return nearest if nearest.agrees_with(row) else next((each for each in spans if each.agrees_with(row)), nearest)


def fingerprint_remedy(book: Book, vehicles: Iterable[Vehicle]) -> Remedy:
    """It has no entries where every signed log has its record."""
    entries = [
        entry
        for vehicle in vehicles
        for row in signed_logs(book, vehicle)
        if row.fingerprint.value is None and (now := covered_by(book, vehicle, row)).agrees_with(row)
        for entry in now.entries(row)
    ]
    return Remedy("Record that the log, as it now stands, is what they signed", entries)
