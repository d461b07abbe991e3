"""TODO NR 113.11(3)(c): what each line of the daily log must record, and the page on which it is keyed in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date

from core.model.book import Book, has_happened, has_rows
from core.rules.amounts import Amount, covered
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.logs import Log
from core.rules.verdicts import Status, Verdict, complete, require, worst
from core.values.logic import YES, Fact, all_of, answered, claimed, holds, more_than
from worksheets.septage.calc.daily_log import L
from worksheets.septage.calc.loads import is_background, remembered, split_adds_up, unplaced
from worksheets.septage.records.loads import Load, OutletKind, Vehicle, Waste
from worksheets.septage.records.sites import SeptageField

LARGEST_TANKER = 12_000
"""No rule sets it. No road tanker holds more gallons, so a larger load needs its vehicle's own figure."""


def _days(book: Book) -> Sequence[date | None]:
    return book.days(L, L.serviced)


def _on(book: Book, day: date | None) -> Iterator[tuple[Load, Load]]:
    return ((row, row) for row in book.where(L, L.serviced, day) if not is_background(book, row))


LINES = Log[Load](_days, _on, pooled=True)


def vehicle_of(book: Book, row: Load) -> Vehicle | None:
    return next(iter(book.called(Vehicle, row.vehicle.text)), None) if row.vehicle.value else None


@LINES.rule("septage.service-record", "NR 113.11(3)(c)1., 3.a. to d.", "The record of a servicing")
def service_record(book: Book, row: Load) -> Verdict:
    vehicle, flush = vehicle_of(book, row), row.waste.value is Waste.FLUSH
    listed = has_rows(Vehicle, [vehicle] if vehicle else (), name=row.vehicle.text) if row.vehicle.value else YES
    who = () if flush else (row.location, remembered(book, row, L.customer), remembered(book, row, L.description))
    only = claimed(vehicle.restrooms) & ~row.waste.is_(Waste.RESTROOM, Waste.FLUSH) if vehicle else ~YES
    return worst(
        complete(row.serviced, row.serviced_at, row.vehicle, *who, row.waste, row.gallons),
        require(listed & has_happened(book, row.serviced), "Correct the date."),
        require(~only, "That vehicle is listed as used only for portable restrooms."),
    )


def _in_order(row: Load) -> Fact:
    same_day, times = row.disposed.value == row.serviced.value, (row.serviced_at.value, row.disposed_at.value)
    backward = same_day and times[0] is not None and times[1] is not None and times[1] < times[0]
    return holds(not backward, row.disposed_at, otherwise="It was disposed of before it was collected.")


@LINES.rule("septage.disposal-record", "NR 113.11(3)(c)3.e., f.", "The record of a disposal")
def disposal_record(book: Book, row: Load) -> Verdict:
    one = holds(
        not (row.site.value and row.outlet.value),
        row.site,
        row.outlet,
        otherwise="It names both a field and an outlet.",
    )
    where = answered(row.outlet) if row.outlet.value else answered(row.site) | answered(row.outlet)
    timed = has_happened(book, row.disposed, row.serviced) & answered(row.disposed_at) & _in_order(row)
    verdict = require(
        all_of(one, where, timed, more_than(row.volume, 0) | more_than(row.gallons, 0)).said("Entered in full."),
        "Correct the entry. A split load takes two rows.",
    )
    return verdict if where.value else verdict.saying("Name either a field or an outlet.")


@LINES.rule("septage.tank-size", "NR 113.11(3)(c)3.d.", "A load fits its vehicle")
def tank_size(book: Book, row: Load) -> Verdict | None:
    """A vehicle for portable restrooms logs a location's total, which may have taken several trips."""
    if (vehicle := vehicle_of(book, row)) is None or vehicle.restrooms.value:
        return None
    day, moment = row.disposed.value, row.disposed_at.value
    that_day = book.where(L, L.disposed, day) if day and moment else [row]
    aboard = [each for each in that_day if L.disposed_at.raw(each) == moment and vehicle_of(book, each) is vehicle]
    draws = [Amount(each.volume.measured_in("gal"), each) for each in aboard]
    if vehicle.capacity.value is None and sum(each.quantity.value or 0 for each in draws) <= LARGEST_TANKER:
        return None
    fits = covered(book, draws, [Amount(vehicle.capacity)], "Unloaded at one time", "The tank")
    return require(fits, "Correct the gallons, or give each trip its own row and disposal time.")


@LINES.rule("septage.split-load", "NR 113.11(3)(c)3.", "A split load adds up")
def split_load(book: Book, row: Load) -> Verdict | None:
    """Otherwise lowering the gallons disposed of would cure any rate. The rest may be on another day that month."""
    if row.unloaded.value is None or (day := row.serviced.value) is None:
        return None
    return require(
        split_adds_up(book, row, day),
        "Give the rest a row with this service date and vehicle and 0 gallons, or empty “Gallons disposed of”.",
    )


@LINES.rule("septage.outlet-approved", "NR 113.07(1)(a), NR 113.09(6)(ag)", "The outlet's permit or approval")
def outlet_approved(book: Book, row: Load) -> Verdict | None:
    if (outlet := book.follow(row.outlet)) is None:
        return None
    if outlet.kind.value not in (OutletKind.OTHER, OutletKind.LANDFILL):
        return complete(outlet.kind, outlet.permit)
    granted = approved(book, outlet.approved, by=row.disposed)
    if outlet.kind.value is OutletKind.OTHER:
        return require(granted, "Have DNR approve that way of disposal first.")
    doubt = "The rule names a landfill only for grease. Ask DNR, and enter the date of its approval."
    allowed = require(row.waste.is_(Waste.GREASE) | granted, doubt, otherwise=Status.NEEDS_APPROVAL)
    return worst(allowed, complete(outlet.permit))


@rule("septage.totals-known", "NR 113.09(4), (5)", "Every load counts in its field's totals", in_log=True)
def totals_known(book: Book) -> Verdict | None:
    if not (rows := unplaced(book)) or not book.rows(SeptageField):
        return None
    first = min(rows, key=lambda row: row.disposed.or_earliest).disposed
    words = f"A load of {first.text} names no field or outlet, so a field's totals from that day on may be too low."
    return complete(*(row.site for row in rows)).saying(words)
