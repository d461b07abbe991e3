"""NR 113.11(2): who has the exception for a farmer's own septic tank, and the records that show otherwise.

An objection may be printed in a public filing, so none names a customer or a service location.
"""

from collections.abc import Iterator

from core.model.book import Book, derived, folded
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.approvals import approved
from core.values.logic import YES, Fact, claimed
from worksheets.septage.calc.applications import SeptageApplication
from worksheets.septage.records.business import Business
from worksheets.septage.records.loads import Load, Waste
from worksheets.septage.records.sites import Request, SeptageField, all_sites

NOT_A_FARMER = "Correct the log, or answer no to being a farmer and enter the business's license."


@derived
def is_farmer(book: Book) -> Fact:
    """Whether the farmer's exception is claimed, and the log shows only the farm's own septic tank."""
    return upheld(book, claimed(book.form(Business).farmer), _service_for_others)


def _service_for_others(book: Book) -> Iterator[Objection]:
    loads = [load for load in book.rows(Load) if load.waste.value is not Waste.FLUSH]
    for entry, plural in ((Load.location, "service locations"), (Load.customer, "customers")):
        named = {folded(text.text): text for load in loads if (text := entry.of(load)).is_answer}
        if len(named) > 1:
            yield Objection(f"The daily log has {len(named):,} {plural}.", Fact(True, parts=(*named.values(),)))
    if others := [load.waste for load in loads if load.waste.is_(Waste.SEPTIC).is_false]:
        yield Objection("The daily log has waste that is not from a septic tank.", Fact(True, parts=(others[0],)))
    for site in sites_spread_on(book):
        own_farm = book.slot(Request, site).own_farm
        yield from shown_by(book, site, ~own_farm, "Septage went on it, and it is not the farm's own land.")


def sites_spread_on(book: Book) -> list[SeptageField]:
    return [site for site in all_sites(book) if book.where(Load, Load.site, site.id, only=Load.site)]


def is_no_false_farmer_claim(book: Book) -> Fact:
    """This is false only where a business claims to be a farmer, and its log shows that it needs a license."""
    return is_farmer(book) if book.form(Business).farmer.is_true else YES


@derived
def is_own_farm(book: Book, site: SeptageField) -> Fact:
    """Whether the site is a farmer's own land, proven to DNR to be enough."""
    proven = approved(book, book.form(Business).land_proven)
    return is_farmer(book) & claimed(book.slot(Request, site).own_farm) & proven


def is_farmers_own_septage(book: Book, application: SeptageApplication) -> Fact:
    """Whether it is from a farmer's own septic tank, and went on that farm after the land was proven."""
    own = is_own_farm(book, application.site) & application.waste.is_(Waste.SEPTIC)
    return own & application.follows(book.form(Business).land_proven)
