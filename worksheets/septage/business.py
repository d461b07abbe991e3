"""The business, its vehicles and outlets, and the certification of its logs."""

from collections.abc import Iterator, Sequence
from datetime import date

from core.book import Book, derived, has_happened, has_rows
from core.columns import columns_for
from core.layout import Action, Block, Hint, Section, Signature, Table
from core.logic import NO, Fact, all_of, answered, any_of, holds, on_record
from core.sheets import Sheet
from core.traced import Traced
from core.verdicts import Remedy, Status, Verdict, attest, complete, require, when, worst
from worksheets.septage.law import SeptageLaw
from worksheets.septage.loads import Business, Certification, Load, Outlet, Vehicle
from worksheets.septage.sites import SeptageField
from worksheets.site.names import named_once
from worksheets.site.people import Applicant

BUSINESS = Sheet("septage-business", "The business", "NR 113.11(2), (3)(c)", short="Business")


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
    return complete(*identity(book), book.form(Business).farmer, *in_charge_signs(book, "", "").signer)


@BUSINESS.rule("septage.farmer", "NR 113.11(2)", "A farmer's exception")
def farmer(book: Book) -> Verdict:
    own = book.form(Business)
    proven = require(on_record(own.land_proven), "Show DNR that there is enough land.", otherwise=Status.NEEDS_APPROVAL)
    dated = require(has_happened(book, own.land_proven), "Correct the date.") if own.land_proven.value else proven
    return when(own.farmer, worst(dated, attest(own.reports_servicing, fix="Report each servicing.")))


@BUSINESS.rule("septage.procedures", "NR 113.11(3)(c)3.h., i.", "Procedures for pathogens and vectors")
def procedures(book: Book) -> Verdict:
    own = book.form(Business)
    return when(applies_to_land(book), complete(own.pathogen_sop, own.vector_sop))


@BUSINESS.rule("septage.records-kept", "NR 113.11(3)(c)2., 5., 6.", "Carrying and keeping records")
def records_kept(book: Book) -> Verdict:
    own, period = book.form(Business), SeptageLaw.of(book).keeping.number
    fix = f"Keep each log in its vehicle for {period('vehicle')}, and on file for {period('file')}."
    return attest(own.in_vehicle, own.kept, fix=fix)


@BUSINESS.rule("septage.wording", "NR 113.11(3)(c)7.", "The certifications' wording")
def wording(book: Book) -> Verdict:
    return complete(book.form(Business).wording, book.form(Business).driver_wording)


def _vehicles(book: Book) -> Sequence[Vehicle]:
    return book.rows(Vehicle)


@BUSINESS.rule("septage.vehicle", "NR 113.11(3)(c)1.", "A vehicle and its operator", each=_vehicles)
def vehicle_named(book: Book, vehicle: Vehicle) -> Verdict:
    once = named_once(book, vehicle, vehicle.name, "vehicles")
    return require(answered(vehicle.name, vehicle.operator) & once, "Give each its own name.")


@derived
def _names_logged(book: Book) -> list[str]:
    return list(dict.fromkeys(name for row in book.rows(Load) if isinstance(name := Load.vehicle.raw(row), str)))


def loads_of(book: Book, vehicle: Vehicle) -> list[Load]:
    names = (name for name in _names_logged(book) if vehicle in book.called(Vehicle, name))
    return [row for name in names for row in book.where(Load, Load.vehicle, name)]


@BUSINESS.rule("septage.certified", "NR 113.11(3)(c)3.g., 7.", "Certification of the log", each=_vehicles)
def certified(book: Book, vehicle: Vehicle) -> Verdict | None:
    """The rule's interval is not known, so a month's loads are asked for once the month has ended."""
    if (last := max((day for row in loads_of(book, vehicle) if (day := row.serviced.value)), default=None)) is None:
        return None
    rows = book.where(Certification, Certification.vehicle, vehicle.id)
    signed = {
        row: all_of(*(has_happened(book, day, row.through) for day in (row.by_operator, row.by_charge))) for row in rows
    }
    through = max((row.through.value or date.min for row in rows if signed[row].value), default=date.min)
    if through >= last:
        undated = (
            row for row in book.where(Load, Load.serviced, None) if vehicle in book.called(Vehicle, row.vehicle.text)
        )
        return require(answered(*(row.serviced for row in undated)).said("Both have signed for every load."))
    if unsigned := [signed[row] for row in rows if (row.through.value or date.max) > through]:
        return require(any_of(NO, *unsigned), "Each signs on or after the last day that is certified.")
    month = (book.as_of.value or date.max).replace(day=1)
    if any(through < day < month for row in loads_of(book, vehicle) if (day := row.serviced.value)):
        return require(has_rows(Certification, (), vehicle=vehicle.id))
    return Verdict(Status.ADVICE, message="This month's loads are not yet certified.")


@BUSINESS.layout
def layout(book: Book) -> Iterator[Block]:
    own = book.form(Business)
    name, number = identity(book)
    farm: list[Block] = [own.land_proven, own.reports_servicing] if own.farmer.value else []
    yield Section("The business", [name, own.farmer, number, *in_charge_signs(book, "", "").signer, *farm])
    unlisted = {each.casefold(): each for each in _names_logged(book) if not book.called(Vehicle, each)}.values()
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
    hint = Hint("Make each vehicle's monthly log on the Reports page. Once both have signed it, add a row here.")
    signed = Table(
        "Certifications", book.rows(Certification), columns_for(Certification.fields.values()), kind=Certification
    )
    yield Section("Logs that have been signed", [hint, signed])
