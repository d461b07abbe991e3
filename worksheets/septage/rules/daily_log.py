"""NR 113.11(3)(c)1. to 4.: what the daily log must record of each load. The list of all rules on loads ends it."""

from collections.abc import Iterator, Sequence
from datetime import date

from core.model.book import Book, derived, has_happened, has_rows
from core.programs.evidence import Objection, upheld
from core.rules.amounts import Amount, covered
from core.rules.declaring import Rule
from core.rules.verdicts import Verdict, complete, require, worst
from core.values.logic import NO, YES, Fact, all_of, answered, asking_for, claimed, holds, more_than
from worksheets.septage.calc.applications import SeptageApplication
from worksheets.septage.calc.lime import latest_lime_receipt, least_lime_used_before
from worksheets.septage.calc.loads import loads_aboard_with, remembered, split_adds_up, vehicle_of
from worksheets.septage.records.business import Vehicle
from worksheets.septage.records.loads import LimeReceipt, Load, Waste
from worksheets.septage.rules import disposal, land_application, pathogens_and_vectors, rates, site_approval
from worksheets.septage.rules.logs import APPLICATIONS, LOADS, on_the_surface, relying_on_lime

LARGEST_TANKER = 12_000
"""No rule sets it. No road tanker holds more gallons, so a larger load needs its vehicle's own figure."""


@LOADS.rule("septage.service-record", "NR 113.11(3)(c)1., 3.a. to d.", "The record of a servicing")
def service_record(book: Book, load: Load) -> Verdict:
    """Each vehicle's log must give, for every servicing, the date and time, the name, address and description of the
    service location, the type of waste and the gallons collected.

    Tank flush water comes from no service location.
    """
    vehicle = vehicle_of(book, load)
    location = (
        ()
        if load.waste.is_(Waste.FLUSH).is_true
        else (load.location, remembered(book, load, Load.customer), remembered(book, load, Load.description))
    )
    listed = YES if load.vehicle.is_blank else has_rows(Vehicle, [vehicle] if vehicle else (), name=load.vehicle.text)
    wrong_vehicle = claimed(vehicle.restrooms) & ~load.waste.is_(Waste.RESTROOM, Waste.FLUSH) if vehicle else NO
    return worst(
        complete(load.serviced, load.serviced_at, load.vehicle, *location, load.waste, load.gallons),
        require(listed & has_happened(book, load.serviced), "Correct the date."),
        require(~wrong_vehicle, "That vehicle is listed as used only for portable restrooms."),
    )


@LOADS.rule("septage.split-load", "NR 113.11(3)(c)3.", "A split load adds up")
def split_load(book: Book, load: Load) -> Verdict | None:
    """This is Headland's own check: where a load is split, the gallons that its vehicle disposed of must add up to
    those that it collected, on that day or in that month.

    Otherwise lowering the gallons disposed of would cure any rate.
    """
    if load.unloaded.is_blank or load.serviced.is_blank:
        return None
    return require(
        split_adds_up(book, load),
        "Give the rest a row with this service date and vehicle and 0 gallons, or empty “Gallons disposed of”.",
    )


@LOADS.rule("septage.tank-size", "NR 113.11(3)(c)3.d.", "A load fits its vehicle")
def tank_size(book: Book, load: Load) -> Verdict | None:
    """This is Headland's own check of the gallons logged: what a vehicle unloads at one time must fit in its tank.

    A vehicle for portable restrooms logs a location's total, which may have taken several trips.
    """
    if (vehicle := vehicle_of(book, load)) is None or vehicle.restrooms.is_true:
        return None
    aboard = [Amount(each.volume.measured_in("gal"), each) for each in loads_aboard_with(book, load, vehicle)]
    if vehicle.capacity.is_blank and sum(each.quantity.value or 0 for each in aboard) <= LARGEST_TANKER:
        return None
    fits = covered(book, aboard, [Amount(vehicle.capacity)], "Unloaded at one time", "The tank")
    return require(fits, "Correct the gallons, or give each trip its own row and disposal time.")


@LOADS.rule("septage.disposal-record", "NR 113.11(3)(c)3.e., f.", "The record of a disposal")
def disposal_record(book: Book, load: Load) -> Verdict:
    """The log must give the place, date and time of each disposal. Headland also checks that a row names one place,
    holds some gallons, and is not disposed of before it was collected.
    """
    site, outlet = load.site, load.outlet
    one_place = holds(site.is_blank or outlet.is_blank, site, outlet, otherwise="It names both a field and an outlet.")
    placed = answered(site) | answered(outlet) if outlet.is_blank else answered(outlet)
    timed = has_happened(book, load.disposed, load.serviced) & answered(load.disposed_at) & _times_are_in_order(load)
    some_gallons = more_than(load.volume, 0) | more_than(load.gallons, 0)
    verdict = require(
        all_of(one_place, placed, timed, some_gallons).said("Entered in full."),
        "Correct the entry. A split load takes two rows.",
    )
    return verdict if placed.is_true else verdict.saying("Name either a field or an outlet.")


def _times_are_in_order(load: Load) -> Fact:
    collected, disposed = load.serviced_at.value, load.disposed_at.value
    same_day = load.disposed.or_earliest == load.serviced.or_earliest
    backward = same_day and collected is not None and disposed is not None and disposed < collected
    return holds(not backward, load.disposed_at, otherwise="It was disposed of before it was collected.")


@APPLICATIONS.rule("septage.lime-receipts", "NR 113.11(3)(c)4.", "Lime receipts", relying_on_lime, on_the_surface)
def lime_receipts(book: Book, application: SeptageApplication) -> Verdict | None:
    """Where septage left on the surface relies on lime, receipts for the lime must be kept. Headland asks for a receipt
    from before the load, and for more if the pounds entered could not have treated it.
    """
    if application.logged is None:
        return None
    receipt = latest_lime_receipt(book, application.day)
    return require(_is_on_file_and_enough(book, receipt) if receipt else has_rows(LimeReceipt, ()))


@derived
def _is_on_file_and_enough(book: Book, receipt: LimeReceipt) -> Fact:
    """Whether the receipt is on file, and the lime bought so far could have lasted until the next one."""
    return upheld(book, answered(receipt.date, receipt.copy), _too_little_lime, receipt)


def _too_little_lime(book: Book, receipt: LimeReceipt) -> Iterator[Objection]:
    """A shortfall asks for the missing receipts, and fails nothing."""
    later = [each for each in book.rows(LimeReceipt) if each.date.after(receipt.date).is_true]
    next_bought = min((each.date.or_latest for each in later), default=date.max)
    bought = [Amount(each.pounds) for each in book.rows(LimeReceipt) if each not in later]
    used = [Amount(pounds) for pounds in least_lime_used_before(book, next_bought)]
    enough = covered(book, used, bought, "The least lime that those loads took", "Lime bought")
    if enough.is_false:
        yield Objection(" ".join([*enough.reasons(), "Enter the other receipts."]), asking_for(receipt.pounds))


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
    lime_receipts,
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
