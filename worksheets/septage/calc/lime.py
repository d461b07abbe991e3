"""Lime stabilization: a load's pH readings, the time for which it was held, and the lime that it took."""

from datetime import date, datetime, timedelta
from decimal import Decimal

from core.model.book import Book, derived
from core.values.days import Day
from core.values.logic import Fact, all_of, at_least, claimed, less_than
from core.values.quantities import Quantity, constant
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import LimeReceipt, Load

LEAST_LIME_PER_GALLON = Quantity(Decimal("0.002"), unit="lb/gal")
"""A little less quicklime than brings pure water to pH 12. No rule sets it, and septage takes several times more."""


def corrected_ph(law: SeptageLaw, ph: Quantity, temperature: Quantity) -> Quantity:
    """The pH at the standard temperature."""
    figure = law.treatment.number
    at_standard = ph + figure("correction") * (temperature - figure("standard"))
    return at_standard.named(f"{ph.label} at {figure('standard')}", against=[figure("ph")])


def _minutes_aboard(load: Load) -> Quantity:
    entries = (load.serviced, load.serviced_at, load.disposed, load.disposed_at)
    serviced, start, disposed, end = (
        load.serviced.value,
        load.serviced_at.value,
        load.disposed.value,
        load.disposed_at.value,
    )
    if serviced is None or start is None or disposed is None or end is None:
        return Quantity(None)
    aboard = datetime.combine(disposed, end, None) - datetime.combine(serviced, start, None)
    return constant(aboard // timedelta(minutes=1)).given(*entries).named("From servicing to disposal", "minutes")


def unloaded_too_soon(law: SeptageLaw, load: Load) -> Fact:
    """Whatever the readings say, septage cannot have been held for longer than it was aboard."""
    return claimed(less_than(_minutes_aboard(load), law.treatment.number("minutes")))


@derived
def is_lime_stabilized(book: Book, load: Load) -> Fact:
    """Whether both corrected readings are high enough, and far enough apart in time."""
    law = SeptageLaw.of(book)
    figure = law.treatment.number
    held = all_of(
        at_least(corrected_ph(law, load.first_ph, load.first_temperature), figure("ph")),
        at_least(corrected_ph(law, load.second_ph, load.second_temperature), figure("ph")),
        at_least(load.minutes, figure("minutes")),
    )
    return ~too_soon if held.is_true and (too_soon := unloaded_too_soon(law, load)).is_true else held


def latest_lime_receipt(book: Book, day: Day) -> LimeReceipt | None:
    """The latest receipt for some lime that is not known to be from after this day."""
    earlier = (each for each in book.rows(LimeReceipt) if each.pounds.value != 0 and not each.date.after(day).is_true)
    return max(earlier, key=lambda each: each.date.or_earliest, default=None)


def least_lime_used_before(book: Book, day: date) -> list[Quantity]:
    """The least lime that each load with a pH reading took, of those disposed of before this day."""
    return [
        (load.volume * LEAST_LIME_PER_GALLON).named("Lime", "lb", 0)
        for load in book.rows(Load)
        if Load.first_ph.raw(load) is not None and (Load.disposed.raw(load) or date.max) < day
    ]
