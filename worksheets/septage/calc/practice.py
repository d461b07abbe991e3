"""TODO NR 113.07 and 113.11(1): that a load went on an approved and fit site, treated as the rule requires."""

from core.model.book import Book, has_happened
from core.values.days import Day
from core.values.logic import Fact, all_of, at_least, claimed, less_than
from core.values.quantities import Quantity
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Load
from worksheets.septage.records.sites import Approval, Request, SeptageField


def first_day(book: Book, site: SeptageField) -> Day:
    """A request is not whole until the landowner has signed."""
    approval, accepted = book.slot(Approval, site), book.slot(Request, site).accepted
    sent = accepted if accepted.after(approval.sent).value else approval.sent
    if approval.first_sent.before(sent).value:
        sent = approval.first_sent
    return sent.plus(SeptageLaw.of(book).notice, "First day of use")


def soil_test_expires(book: Book, site: SeptageField) -> Day:
    return site.tested.plus(SeptageLaw.of(book).soil_test_age, "Soil test expires")


def is_tested_until(book: Book, site: SeptageField, day: Day) -> Fact:
    return has_happened(book, site.tested) & ~day.after(soil_test_expires(book, site))


def corrected(law: SeptageLaw, ph: Quantity, temperature: Quantity) -> Quantity:
    figure = law.treatment.number
    at_standard = ph + figure("correction") * (temperature - figure("standard"))
    return at_standard.named(f"{ph.label} at {figure('standard')}", against=[figure("ph")])


def unloaded_too_soon(law: SeptageLaw, row: Load) -> Fact:
    """Whatever the readings say, septage cannot have been held for longer than it was aboard."""
    return claimed(less_than(row.minutes_aboard, law.treatment.number("minutes")))


def stabilized(law: SeptageLaw, row: Load) -> Fact:
    readings = ((row.first_ph, row.first_temperature), (row.second_ph, row.second_temperature))
    high = (at_least(corrected(law, *reading), law.treatment.number("ph")) for reading in readings)
    held = all_of(*high, at_least(row.minutes, law.treatment.number("minutes")))
    return ~soon if held.value and (soon := unloaded_too_soon(law, row)).value else held
