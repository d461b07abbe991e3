"""The business's and the sites' answers, each with the records that could show it false.

An objection may be printed in a public filing, so none that reaches one names a customer or a service location.
"""

import re
from collections.abc import Iterator

from core.model.book import Book, derived, folded
from core.programs.catalog import catalog_of
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.values.logic import Fact, claimed, on_record
from worksheets.septage.calc.crop_names import names_sludge
from worksheets.septage.calc.loads import loads_of
from worksheets.septage.calc.sites import seasons_of
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Business, Load, Pumping, Vehicle, Waste
from worksheets.septage.records.sites import Approval, Request, SeptageField

_COUNTY = re.compile(r"(\w+) county")


@derived
def is_farmer(book: Book) -> Fact:
    """Whether the farmer's exception is claimed, and the log shows only the farm's own septic tank."""
    return upheld(book, claimed(book.form(Business).farmer), _service_for_others)


def claims_truly(book: Book) -> Fact:
    """False where a business that the log shows to need a license claims to be a farmer."""
    return is_farmer(book) if book.form(Business).farmer.value else Fact(True)


def _service_for_others(book: Book) -> Iterator[Objection]:
    rows = [row for row in book.rows(Load) if row.waste.value is not Waste.FLUSH]
    for entry, plural in ((Load.location, "service locations"), (Load.customer, "customers")):
        named = {folded(text.text): text for row in rows if (text := entry.of(row)).is_answer}
        if len(named) > 1:
            yield Objection(f"The daily log has {len(named):,} {plural}.", Fact(True, parts=(*named.values(),)))
    if others := [row.waste for row in rows if row.waste.value not in (None, Waste.SEPTIC)]:
        yield Objection("The daily log has waste that is not from a septic tank.", Fact(True, parts=(others[0],)))
    for site in _sites_spread(book):
        own = book.slot(Request, site).own_farm
        yield from shown_by(book, site, ~own, "Septage went on it, and it is not the farm's own land.")


def _sites_spread(book: Book) -> list[SeptageField]:
    return [site for site in book.rows(SeptageField) if book.where(Load, Load.site, site.id, only=Load.site)]


def follows_the_law(book: Book) -> Fact:
    return upheld(book, book.form(Business).reports_servicing, _violations_logged)


def _violations_logged(book: Book) -> Iterator[Objection]:
    yield from failures(book, *(rule.id for rule in catalog_of(book).sheets["septage-log"].rules))


def carries_its_papers(book: Book) -> Fact:
    return upheld(book, book.form(Business).in_vehicle, _sites_without_papers)


def _sites_without_papers(book: Book) -> Iterator[Objection]:
    for site in _sites_spread(book):
        if not (is_farmer(book) & book.slot(Request, site).own_farm).value:
            lacking = ~on_record(book.slot(Approval, site).approved)
            yield from shown_by(book, site, lacking, "Septage went on it, and it has no approval to carry.")


def serves_only_restrooms(book: Book, vehicle: Vehicle) -> Fact:
    return upheld(book, vehicle.restrooms, _other_waste_hauled, vehicle)


def _other_waste_hauled(book: Book, vehicle: Vehicle) -> Iterator[Objection]:
    for row in loads_of(book, vehicle):
        yield from shown_by(book, row, ~row.waste.is_(Waste.RESTROOM, Waste.FLUSH))


@derived
def has_county_program(book: Book, site: SeptageField) -> Fact:
    answer = book.slot(Approval, site).county_program
    if answer.value is not False:
        return answer
    return ~upheld(book, ~answer, _signs_of_a_county_program, site)


def _county(book: Book, site: SeptageField) -> str:
    found = _COUNTY.search(folded(book.slot(Request, site).location.text))
    return found[1] if found else ""


def _signs_of_a_county_program(book: Book, site: SeptageField) -> Iterator[Objection]:
    yield from shown_by(book, site, on_record(book.slot(Approval, site).county_approved))
    for other in book.rows(SeptageField):
        if (answer := book.slot(Approval, other).county_program).value and _county(book, other):
            alike = answer & Fact(_county(book, other) == _county(book, site))
            yield from shown_by(book, other, alike, "It is in the same county, and is under a county program.")


def is_unburdened(book: Book, site: SeptageField) -> Fact:
    return upheld(book, site.unburdened, _recent_sludge, site)


def _recent_sludge(book: Book, site: SeptageField) -> Iterator[Objection]:
    assert book.as_of.value
    for year, row in seasons_of(book, site).items():
        if year >= book.as_of.value.year - 1:
            yield from shown_by(book, row, names_sludge(row.other_nutrients))


def is_pumped_often(book: Book, row: Load) -> Fact:
    return upheld(book, row.pumping.is_(Pumping.FREQUENT), _long_since_pumped, row)


def _long_since_pumped(book: Book, row: Load) -> Iterator[Objection]:
    if not row.location.value:
        return
    visits = (each.serviced for each in book.where(Load, Load.location, row.location.value))
    if earlier := [day for day in visits if day.before(row.serviced).value]:
        last, period = max(earlier, key=lambda day: str(day.value)), SeptageLaw.of(book).winter.number("frequent")
        if (late := ~row.serviced.before(last.plus(period))).value:
            yield Objection(f"The log's last servicing there was on {last.text}, at least {period} before.", late)
