"""TODO The business, its vehicles and outlets, and the certification of its logs."""

from collections.abc import Sequence

from core.model.book import Book, folded
from core.programs.evidence import upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, attest, complete, require, when, worst
from core.values.logic import YES, Fact, answered, holds
from core.values.traced import Traced
from worksheets.septage.calc.business import NOT_A_FARMER, identity
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Business, Vehicle
from worksheets.septage.records.sites import SeptageField
from worksheets.septage.rules.certifications import certification_of, loads_lost
from worksheets.septage.rules.objections import carries_its_papers, claims_truly, follows_the_law, serves_only_restrooms
from worksheets.shared.site.names import named_once


def applies_to_land(book: Book) -> Fact:
    return holds(bool(book.rows(SeptageField)), otherwise="These records name no land application site.")


def operator_in_charge(book: Book) -> list[Traced[str]]:
    business = book.form(Business)
    return [business.operator] if business.farmer.value else [business.operator, business.certificate]


@rule("septage.business", "NR 113.11(3)", "The business and its operator-in-charge")
def business_named(book: Book) -> Verdict:
    named = answered(*identity(book), book.form(Business).farmer, *operator_in_charge(book))
    return require(claims_truly(book) & named, NOT_A_FARMER)


@rule("septage.farmer", "NR 113.11(2)", "A farmer's exception")
def farmer(book: Book) -> Verdict:
    own = book.form(Business)
    if not own.farmer.value:
        return when(own.farmer, complete())
    proven = approved(book, own.land_proven)
    unproven = require(proven, "Show DNR that there is enough land.", otherwise=Status.NEEDS_APPROVAL)
    exception = worst(
        attest(claims_truly(book), fix=NOT_A_FARMER),
        require(proven, "Correct the date.") if own.land_proven.value else unproven,
        attest(follows_the_law(book), fix="Report each servicing, and keep to the rest of the chapter."),
    )
    return when(own.farmer, exception)


@rule("septage.procedures", "NR 113.11(3)(c)3.h., i.", "Procedures for pathogens and vectors")
def procedures(book: Book) -> Verdict:
    own = book.form(Business)
    written = (own.pathogen_sop, own.vector_sop)
    denied = [each for each in written if folded(each.text).strip(" .") in ("none", "nothing", "no")]
    verdict = require(holds(False, *denied, otherwise="“None” is no procedure."), "Describe it.") if denied else None
    return when(applies_to_land(book), verdict or complete(*written))


@rule("septage.records-kept", "NR 113.11(3)(c)2., 5., 6.", "Carrying and keeping records")
def records_kept(book: Book) -> Verdict:
    own, period = book.form(Business), SeptageLaw.of(book).keeping.number
    fix = f"Keep each log in its vehicle for {period('vehicle')}, and on file for {period('file')}."
    return attest(carries_its_papers(book), upheld(book, own.kept, loads_lost), fix=fix)


@rule("septage.wording", "NR 113.11(3)(c)7.", "The certifications' wording")
def wording(book: Book) -> Verdict:
    return complete(book.form(Business).wording, book.form(Business).driver_wording)


def vehicles_rename(book: Book) -> Sequence[Vehicle]:
    return book.rows(Vehicle)


@rule("septage.vehicle", "NR 113.11(3)(c)1.", "A vehicle and its operator", each=vehicles_rename)
def vehicle_named(book: Book, vehicle: Vehicle) -> Verdict:
    once = named_once(book, vehicle, vehicle.name, "vehicles")
    used_as_listed = serves_only_restrooms(book, vehicle) if vehicle.restrooms.value else YES
    return worst(
        require(answered(vehicle.name, vehicle.operator) & once, "Give each its own name."),
        attest(used_as_listed, fix="Correct the log, or answer no."),
    )


@rule("septage.certified", "NR 113.11(3)(c)3.g., 7.", "Certification of the log", each=vehicles_rename)
def certified(book: Book, vehicle: Vehicle) -> Verdict | None:
    return certification_of(book, vehicle)
