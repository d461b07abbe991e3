"""The page for the business, its vehicles and outlets, and the certification of its logs."""

from collections.abc import Iterator

from core.layout.blocks import Action, Block, Hint, Section, Table
from core.layout.columns import columns_for
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.rules.verdicts import Remedy
from worksheets.septage.calc.business import identity, operator_in_charge
from worksheets.septage.calc.certifications import fingerprint_remedy
from worksheets.septage.calc.loads import names_logged
from worksheets.septage.records.business import Business, Certification, Outlet, Vehicle, all_vehicles
from worksheets.septage.rules import business as business_rules
from worksheets.septage.rules import certifications


def layout(book: Book) -> Iterator[Block]:
    business = book.form(Business)
    name, number = identity(book)
    farm: list[Block] = [business.land_proven, business.reports_servicing] if business.farmer.is_true else []
    yield Section("The business", [name, business.farmer, number, *operator_in_charge(book), *farm])
    unlisted = {each.casefold(): each for each in names_logged(book) if not book.called(Vehicle, each)}.values()
    add = Remedy("Add the vehicles that the log names", [(Vehicle.of({}), Vehicle.name, each) for each in unlisted])
    vehicles = Table("Vehicles", all_vehicles(book), columns_for(Vehicle.fields.values()), kind=Vehicle)
    yield Section("Vehicles", [vehicles, *([Action(add)] if unlisted else [])])
    outlets = Table("Other outlets", book.rows(Outlet), columns_for(Outlet.fields.values()), kind=Outlet)
    yield Section("Other outlets: treatment plants and landfills", [outlets])
    yield Section(
        "Procedures and records",
        [business.pathogen_sop, business.vector_sop, business.in_vehicle, business.kept],
        citation="NR 113.11(3)(c)",
    )
    hint = Hint("The rule prescribes the exact words, so copy them from it once. Each certified log prints them.")
    yield Section("Certification", [hint, business.wording, business.driver_wording], citation="NR 113.11(3)(c)7.")
    hint = Hint(
        "Make each vehicle's monthly log on the Reports page. Once both have signed it, add a row here with the three "
        "dates. A button then fills in the rest."
    )
    signed = Table(
        "Certifications", book.rows(Certification), columns_for(Certification.fields.values()), kind=Certification
    )
    record = fingerprint_remedy(book, all_vehicles(book))
    yield Section("Certifications of the logs", [hint, signed, *([Action(record)] if record.entries else [])])


BUSINESS = Sheet(
    "septage-business",
    "The business",
    "NR 113.11(2), (3)(c)",
    short="Business",
    layout=layout,
    rules=rules_in(business_rules, certifications),
)
