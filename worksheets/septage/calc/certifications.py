"""The loads that each certification covers, and the fingerprint that shows whether any of them has changed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from hashlib import sha256
from itertools import pairwise
from typing import Any, NamedTuple

from core.model.book import Book, derived, folded, has_happened
from core.model.fields import Field
from core.model.records import Record
from core.rules.verdicts import Remedy
from core.values.logic import Fact, all_of
from core.values.numbers import plain
from worksheets.septage.calc.loads import loads_of
from worksheets.septage.records.business import Certification, Vehicle
from worksheets.septage.records.loads import Load

_DIGITS = 12
_ROWS_TO_A_STRAY = 5
"""A log that steps back in date more often than once in so many rows is in no order, and its order shows nothing."""
_MADE_IN_THE_WINDOW = re.compile(r"[0-9a-f]{14}")
"""Such ids rise with time. An example's or a JSON file's own say nothing of when a row was entered."""


class LogSummary(NamedTuple):
    """The number, gallons and digest of some loads, summed so that their order and their ids do not matter."""

    loads: int = 0
    gallons: Decimal = Decimal(0)
    digest: int = 0

    @classmethod
    def sum_of(cls, parts: Iterable["LogSummary"]) -> "LogSummary":
        return cls(*map(sum, zip(cls(), *parts, strict=True)))  # type: ignore[arg-type]

    @property
    def fingerprint(self) -> str:
        return f"{self.digest % 16**_DIGITS:0{_DIGITS}x}"

    def agrees_with(self, certification: Certification) -> bool:
        return all(field.raw(certification) in (None, value) for _, field, value in self.entries(certification))

    def entries(self, certification: Certification) -> list[tuple[Certification, Field[Any, Any], object]]:
        return [
            (certification, Certification.loads, Decimal(self.loads)),
            (certification, Certification.gallons, self.gallons),
            (certification, Certification.fingerprint, self.fingerprint),
        ]


def _summary_of(load: Load) -> LogSummary:
    """The vehicle's name is left out, so that renaming it changes nothing."""
    entries = {name: plain(each) if isinstance(each, Decimal) else str(each) for name, each in load.values.items()}
    entries.pop(Load.vehicle.name, None)
    digest = sha256(repr(sorted({**entries, **load.unreadable}.items())).encode()).hexdigest()
    return LogSummary(1, Load.gallons.raw(load) or Decimal(0), int(digest[:_DIGITS], 16))


@derived
def _logged_on(book: Book, day: date) -> dict[str, LogSummary]:
    lines = defaultdict(list)
    for load in book.where(Load, Load.serviced, day):
        lines[folded(load.vehicle.text)].append(_summary_of(load))
    return {name: LogSummary.sum_of(each) for name, each in lines.items()}


def is_signed(book: Book, certification: Certification) -> Fact:
    return all_of(
        *(
            has_happened(book, day, certification.through)
            for day in (certification.by_operator, certification.by_charge)
        )
    )


def signed_logs(book: Book, vehicle: Vehicle) -> list[Certification]:
    certifications = book.where(Certification, Certification.vehicle, vehicle.id)
    return sorted(
        (certification for certification in certifications if is_signed(book, certification).is_true),
        key=last_day_certified,
    )


def last_day_certified(certification: Certification) -> date:
    return certification.through.or_earliest


def signed_logs_with_loads(book: Book, vehicle: Vehicle) -> Iterator[tuple[Certification, list[Load]]]:
    """Each certification that both have signed, with the vehicle's loads since the one before it."""
    loads, start = loads_of(book, vehicle), date.min
    for certification in signed_logs(book, vehicle):
        last = last_day_certified(certification)
        yield certification, [load for load in loads if start < (Load.serviced.raw(load) or date.min) <= last]
        start = last


def _earlier_last_days(book: Book, vehicle: Vehicle, certification: Certification) -> list[date]:
    """The last days of the certifications before it, the latest first."""
    earlier = (
        day
        for each in reversed(signed_logs(book, vehicle))
        if (day := last_day_certified(each)) < last_day_certified(certification)
    )
    return [*earlier, date.min]


def _between(book: Book, vehicle: Vehicle, after: date, through: date) -> LogSummary:
    name, days = folded(book.name(vehicle)), book.days(Load, Load.serviced)
    return LogSummary.sum_of(
        _logged_on(book, day).get(name, LogSummary()) for day in days if day and after < day <= through
    )


def covered_by(book: Book, vehicle: Vehicle, certification: Certification) -> LogSummary:
    """What the log now holds for a certification. One entered later, for an earlier day, takes nothing away."""
    spans = (
        _between(book, vehicle, start, last_day_certified(certification))
        for start in _earlier_last_days(book, vehicle, certification)
    )
    nearest = next(spans)
    return (
        nearest
        if nearest.agrees_with(certification)
        else next((each for each in spans if each.agrees_with(certification)), nearest)
    )


def fingerprint_remedy(book: Book, vehicles: Iterable[Vehicle]) -> Remedy:
    """The entries that give each signed log its fingerprint. There are none where every one has it."""
    entries = [
        entry
        for vehicle in vehicles
        for certification in signed_logs(book, vehicle)
        if certification.fingerprint.is_blank
        and (now := covered_by(book, vehicle, certification)).agrees_with(certification)
        for entry in now.entries(certification)
    ]
    return Remedy("Record that the log, as it now stands, is what they signed", entries)


def was_made_in_the_window(record: Record) -> bool:
    return bool(_MADE_IN_THE_WINDOW.fullmatch(record.id))


def entered_after(certification: Certification, loads: Sequence[Load]) -> list[Load]:
    """The loads made in the window behind a certification that was not, and so came before them."""
    return [] if was_made_in_the_window(certification) else list(filter(was_made_in_the_window, loads))


def date_out_of_order(book: Book, vehicle: Vehicle, loads: Sequence[Load]) -> date | None:
    """The day at which a log that otherwise runs in order of date steps back into these loads."""
    as_entered = sorted(loads_of(book, vehicle), key=lambda load: load.id)
    days = [day for load in as_entered if (day := Load.serviced.raw(load))]
    steps_back = [day for before, day in pairwise(days) if day < before]
    if len(steps_back) * _ROWS_TO_A_STRAY > len(days):
        return None
    certified = {Load.serviced.raw(load) for load in loads}
    return next((day for day in steps_back if day in certified), None)
