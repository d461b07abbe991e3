"""The business, its vehicles and outlets, and the certification of its logs."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Action, Block, Hint, Section, Signature, Table
from core.layout.columns import columns_for
from core.model.book import Book, folded
from core.programs.evidence import upheld
from core.programs.sheets import Sheet
from core.rules.approvals import approved
from core.rules.verdicts import Remedy, Status, Verdict, attest, complete, require, when, worst
from core.values.logic import YES, Fact, answered, holds
from core.values.traced import Traced
from worksheets.septage.certifications import certification_of, loads_lost, recording
from worksheets.septage.law import SeptageLaw
from worksheets.septage.loads import Business, Certification, Outlet, Vehicle, names_logged
from worksheets.septage.objections import carries_its_papers, claims_truly, follows_the_law, serves_only_restrooms
from worksheets.septage.sites import SeptageField
from worksheets.site.names import named_once
from worksheets.site.people import Applicant

BUSINESS = Sheet("septage-business", "The business", "NR 113.11(2), (3)(c)", short="Business")
NOT_A_FARMER = "Correct the log, or answer no to being a farmer and enter the business's license."


def applies_to_land(book: Book) -> Fact:
    return holds(bool(book.rows(SeptageField)), otherwise="These records name no land application site.")


def identity(book: Book) -> list[Traced[str]]:
    business = book.form(Business)
    number = business.registration if business.farmer.value else business.license
    return [book.form(Applicant).legal_name.labelled(f"{Applicant.legal_name.label} (the business)"), number]


def in_charge_signs(book: Book, line: str, covers: str) -> Signature:
    business = book.form(Business)
    signer = [business.operator] if business.farmer.value else [business.operator, business.certificate]
    return Signature(f"{line}-applicant", "applicant", covers, signer, title="Operator-in-charge")


@BUSINESS.rule("septage.business", "NR 113.11(3)", "The business and its operator-in-charge")
def business_named(book: Book) -> Verdict:
    named = answered(*identity(book), book.form(Business).farmer, *in_charge_signs(book, "", "").signer)
    return require(claims_truly(book) & named, NOT_A_FARMER)


@BUSINESS.rule("septage.farmer", "NR 113.11(2)", "A farmer's exception")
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


@BUSINESS.rule("septage.procedures", "NR 113.11(3)(c)3.h., i.", "Procedures for pathogens and vectors")
def procedures(book: Book) -> Verdict:
    own = book.form(Business)
    written = (own.pathogen_sop, own.vector_sop)
    denied = [each for each in written if folded(each.text).strip(" .") in ("none", "nothing", "no")]
    verdict = require(holds(False, *denied, otherwise="“None” is no procedure."), "Describe it.") if denied else None
    return when(applies_to_land(book), verdict or complete(*written))


@BUSINESS.rule("septage.records-kept", "NR 113.11(3)(c)2., 5., 6.", "Carrying and keeping records")
def records_kept(book: Book) -> Verdict:
    own, period = book.form(Business), SeptageLaw.of(book).keeping.number
    fix = f"Keep each log in its vehicle for {period('vehicle')}, and on file for {period('file')}."
    return attest(carries_its_papers(book), upheld(book, own.kept, loads_lost), fix=fix)


@BUSINESS.rule("septage.wording", "NR 113.11(3)(c)7.", "The certifications' wording")
def wording(book: Book) -> Verdict:
    return complete(book.form(Business).wording, book.form(Business).driver_wording)


def _vehicles(book: Book) -> Sequence[Vehicle]:
    return book.rows(Vehicle)


@BUSINESS.rule("septage.vehicle", "NR 113.11(3)(c)1.", "A vehicle and its operator", each=_vehicles)
def vehicle_named(book: Book, vehicle: Vehicle) -> Verdict:
    once = named_once(book, vehicle, vehicle.name, "vehicles")
    used_as_listed = serves_only_restrooms(book, vehicle) if vehicle.restrooms.value else YES
    return worst(
        require(answered(vehicle.name, vehicle.operator) & once, "Give each its own name."),
        attest(used_as_listed, fix="Correct the log, or answer no."),
    )


@BUSINESS.rule("septage.certified", "NR 113.11(3)(c)3.g., 7.", "Certification of the log", each=_vehicles)
def certified(book: Book, vehicle: Vehicle) -> Verdict | None:
    return certification_of(book, vehicle)


@BUSINESS.layout
def layout(book: Book) -> Iterator[Block]:
    own = book.form(Business)
    name, number = identity(book)
    farm: list[Block] = [own.land_proven, own.reports_servicing] if own.farmer.value else []
    yield Section("The business", [name, own.farmer, number, *in_charge_signs(book, "", "").signer, *farm])
    unlisted = {each.casefold(): each for each in names_logged(book) if not book.called(Vehicle, each)}.values()
    add = Remedy("Add the vehicles that the log names", [(Vehicle.of({}), Vehicle.name, each) for each in unlisted])
    vehicles = Table("Vehicles", _vehicles(book), columns_for(Vehicle.fields.values()), kind=Vehicle)
    yield Section("Vehicles", [vehicles, *([Action(add)] if unlisted else [])])
    outlets = Table("Other outlets", book.rows(Outlet), columns_for(Outlet.fields.values()), kind=Outlet)
    yield Section("Treatment plants, landfills and other outlets", [outlets])
    yield Section(
        "Procedures and records",
        [own.pathogen_sop, own.vector_sop, own.in_vehicle, own.kept],
        citation="NR 113.11(3)(c)",
    )
    hint = Hint("The rule prescribes the exact words, so copy them from it once. Each certified log prints them.")
    yield Section("Certification", [hint, own.wording, own.driver_wording], citation="NR 113.11(3)(c)7.")
    hint = Hint(
        "Make each vehicle's monthly log on the Reports page. Once both have signed it, add a row here with the three "
        "dates. A button then fills in the rest."
    )
    signed = Table(
        "Certifications", book.rows(Certification), columns_for(Certification.fields.values()), kind=Certification
    )
    record = recording(book, _vehicles(book))
    yield Section("Logs that have been signed", [hint, signed, *([Action(record)] if record.entries else [])])
