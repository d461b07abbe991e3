"""TODO NR 113.11(3)(c): what each line of the daily log must record, and the page on which it is keyed in."""

from __future__ import annotations

from collections.abc import Sequence

from core.model.book import Book, has_happened, has_rows
from core.rules.amounts import Amount, covered
from core.rules.declaring import Rule
from core.rules.verdicts import Verdict, complete, require, worst
from core.values.logic import YES, Fact, all_of, answered, claimed, holds, more_than
from worksheets.septage.calc.loads import remembered, split_adds_up, vehicle_of
from worksheets.septage.records.business import Vehicle
from worksheets.septage.records.loads import Load, Waste
from worksheets.septage.rules import (
    disposal,
    land_application,
    lime_receipts,
    pathogens_and_vectors,
    rates,
    site_approval,
)
from worksheets.septage.rules.logs import LOADS

LARGEST_TANKER = 12_000
"""No rule sets it. No road tanker holds more gallons, so a larger load needs its vehicle's own figure."""


@LOADS.rule("septage.service-record", "NR 113.11(3)(c)1., 3.a. to d.", "The record of a servicing")
def service_record(book: Book, row: Load) -> Verdict:
    vehicle, flush = vehicle_of(book, row), row.waste.value is Waste.FLUSH
    listed = has_rows(Vehicle, [vehicle] if vehicle else (), name=row.vehicle.text) if row.vehicle.value else YES
    who = () if flush else (row.location, remembered(book, row, Load.customer), remembered(book, row, Load.description))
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


@LOADS.rule("septage.disposal-record", "NR 113.11(3)(c)3.e., f.", "The record of a disposal")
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


@LOADS.rule("septage.tank-size", "NR 113.11(3)(c)3.d.", "A load fits its vehicle")
def tank_size(book: Book, row: Load) -> Verdict | None:
    """A vehicle for portable restrooms logs a location's total, which may have taken several trips."""
    if (vehicle := vehicle_of(book, row)) is None or vehicle.restrooms.value:
        return None
    day, moment = row.disposed.value, row.disposed_at.value
    that_day = book.where(Load, Load.disposed, day) if day and moment else [row]
    aboard = [each for each in that_day if Load.disposed_at.raw(each) == moment and vehicle_of(book, each) is vehicle]
    draws = [Amount(each.volume.measured_in("gal"), each) for each in aboard]
    if vehicle.capacity.value is None and sum(each.quantity.value or 0 for each in draws) <= LARGEST_TANKER:
        return None
    fits = covered(book, draws, [Amount(vehicle.capacity)], "Unloaded at one time", "The tank")
    return require(fits, "Correct the gallons, or give each trip its own row and disposal time.")


@LOADS.rule("septage.split-load", "NR 113.11(3)(c)3.", "A split load adds up")
def split_load(book: Book, row: Load) -> Verdict | None:
    """Otherwise lowering the gallons disposed of would cure any rate. The rest may be on another day that month."""
    if row.unloaded.value is None or (day := row.serviced.value) is None:
        return None
    return require(
        split_adds_up(book, row, day),
        "Give the rest a row with this service date and vehicle and 0 gallons, or empty “Gallons disposed of”.",
    )


DAILY_LOG_RULES: Sequence[Rule] = (
    rates.load_rate,
    rates.weekly_rate,
    rates.yearly_rate,
    rates.low_use,
    rates.grease_mix,
    rates.grease_rate,
    rates.grease_week,
    rates.ponding,
    site_approval.notice,
    disposal.site_approved,
    rates.load_acres,
    land_application.load_soil,
    land_application.load_site_limits,
    land_application.load_separations,
    land_application.ground_fit,
    rates.load_soil_test,
    disposal.winter_waste,
    disposal.winter_site,
    disposal.winter_rate,
    land_application.snow_lanes,
    pathogens_and_vectors.vectors,
    lime_receipts.lime_receipts,
    pathogens_and_vectors.harvest_wait,
    pathogens_and_vectors.pathogens,
    service_record,
    disposal_record,
    tank_size,
    split_load,
    disposal.outlet_approved,
    rates.totals_known,
)
"""Every rule on the loads in the daily log. A message that quotes only some of their findings takes this order."""
