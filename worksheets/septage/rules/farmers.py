"""TODO"""

from collections.abc import Iterator

from core.model.book import Book, derived, folded
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.approvals import approved
from core.values.logic import Fact, claimed
from worksheets.septage.calc.applications import SeptageApplication
from worksheets.septage.records.business import Business
from worksheets.septage.records.loads import Load, Waste
from worksheets.septage.records.sites import Request, SeptageField

NOT_A_FARMER = "Correct the log, or answer no to being a farmer and enter the business's license."


@derived
def is_farmer(book: Book) -> Fact:
    """Whether the farmer's exception is claimed, and the log shows only the farm's own septic tank."""
    return upheld(book, claimed(book.form(Business).farmer), _service_for_others)


def is_no_false_farmer_claim(book: Book) -> Fact:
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
    for site in sites_spread_on(book):
        own = book.slot(Request, site).own_farm
        yield from shown_by(book, site, ~own, "Septage went on it, and it is not the farm's own land.")


def sites_spread_on(book: Book) -> list[SeptageField]:
    return [site for site in book.rows(SeptageField) if book.where(Load, Load.site, site.id, only=Load.site)]


def is_own_farm(book: Book, site: SeptageField) -> Fact:
    """The farmer's exception, as far as the site decides it."""
    proven = approved(book, book.form(Business).land_proven)
    return is_farmer(book) & claimed(book.slot(Request, site).own_farm) & proven


def is_farmers_own_septage(book: Book, pour: SeptageApplication) -> Fact:
    own = is_own_farm(book, pour.site) & pour.waste.is_(Waste.SEPTIC)
    return own & pour.follows(book.form(Business).land_proven)
