"""TODO NR 113.11(3)(c)3.g. and 7.: that both have signed a vehicle's log as it now stands.

A certification covers the loads since the one before it, and records their number, their gallons and a fingerprint.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise

from core.model.book import Book, has_rows, left_blank
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Status, Verdict, complete, require, worst
from core.values.dates import show_date
from core.values.logic import NO, Fact, answered, any_of, less_than
from core.values.quantities import constant
from worksheets.septage.calc.certifications import (
    covered_by,
    fingerprint_remedy,
    is_signed,
    last_day_certified,
    signed_logs,
)
from worksheets.septage.calc.loads import loads_of
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.business import Business, Certification, Vehicle, all_vehicles
from worksheets.septage.records.loads import Load

_ROWS_TO_A_STRAY = 5
"""A log that steps back in date more often than once in so many rows is in no order, and its order shows nothing."""
_MADE_IN_THE_WINDOW = re.compile(r"[0-9a-f]{14}")
"""Such ids rise with time. An example's or a JSON file's own say nothing of when a row was entered."""


def _has_lost_loads(book: Book, vehicle: Vehicle, row: Certification) -> Fact:
    return less_than(constant(covered_by(book, vehicle, row).loads).named("Loads now in the log"), row.loads)


def _may_be_discarded(book: Book, row: Certification) -> bool:
    return bool(book.as_of.after(row.through.plus(SeptageLaw.of(book).keeping.number("file"))).value)


def loads_lost(book: Book, year: int | None = None) -> Iterator[Objection]:
    """Certifications for more loads than the log holds: those that end in this year, or all that must be kept."""
    for vehicle in book.rows(Vehicle):
        for row in signed_logs(book, vehicle):
            if row.loads.value and (last_day_certified(row).year == year if year else not _may_be_discarded(book, row)):
                yield from shown_by(book, row, _has_lost_loads(book, vehicle, row))


def _changes_behind(book: Book, vehicle: Vehicle, row: Certification, loads: Sequence[Load]) -> Iterator[Objection]:
    now = covered_by(book, vehicle, row)
    if not now.agrees_with(row) and not (_may_be_discarded(book, row) and _has_lost_loads(book, vehicle, row).value):
        words = f"The log has changed since it was signed. It now has {now.loads:,} loads, of {now.gallons:,f} gal."
        yield Objection(words, Fact(True, parts=(row.loads, row.gallons, row.fingerprint)))
    first = min(row.by_operator, row.by_charge, key=lambda day: day.or_latest)
    for load in loads:
        if (Load.disposed.raw(load) or date.min) > first.or_latest:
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
    for row in signed_logs(book, vehicle):
        last = last_day_certified(row)
        loads = [load for load in rows if start < (Load.serviced.raw(load) or date.min) <= last]
        yield row, upheld(book, is_signed(book, row), _changes_behind, vehicle, row, loads), loads
        start = last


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
            yield _unrecorded(book, vehicle, row, loads)._replace(
                remedies=lambda: [fingerprint_remedy(book, [vehicle])]
            )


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
    through = max(map(last_day_certified, signed_logs(book, vehicle)), default=date.min)
    if through >= max(days):
        undated = (row.serviced for row in loads_of(book, vehicle) if Load.serviced.raw(row) is None)
        unknown = (*undated, *left_blank(book, Load, Load.vehicle))
        return require(answered(*unknown).said("Both have signed for every load."))
    if unsigned := [is_signed(book, row) for row in rows if row.through.or_latest > through]:
        return require(any_of(NO, *unsigned), "Each signs on or after the last day that is certified.")
    month = book.as_of.or_latest.replace(day=1)
    if any(through < day < month for day in days):
        return require(has_rows(Certification, (), vehicle=vehicle.id))
    return Verdict(Status.ADVICE, message="This month's loads are not yet certified.")


def certification_of(book: Book, vehicle: Vehicle) -> Verdict | None:
    days = [day for row in loads_of(book, vehicle) if (day := Load.serviced.raw(row))]
    verdicts = [*_is_as_signed(book, vehicle), *([_reaches_every_load(book, vehicle, days)] if days else [])]
    return worst(*verdicts) if verdicts else None


@rule("septage.wording", "NR 113.11(3)(c)7.", "The certifications' wording")
def wording(book: Book) -> Verdict:
    return complete(book.form(Business).wording, book.form(Business).driver_wording)


@rule("septage.certified", "NR 113.11(3)(c)3.g., 7.", "Certification of the log", each=all_vehicles)
def certified(book: Book, vehicle: Vehicle) -> Verdict | None:
    return certification_of(book, vehicle)
