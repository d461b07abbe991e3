"""A calendar year's figures, in the order in which DNR's forms 3400-55 and 3400-52 ask for them."""

from collections.abc import Iterator, Sequence
from functools import partial

from core.model.book import Book
from core.rules.findings import Finding
from core.values.quantities import constant
from reports.documents.common import conclusion
from reports.documents.entries import entered_columns
from reports.documents.parts import Box, Column, Cover, KeyFigures, Part, Prose, Section, Table, Tone, Worded
from reports.documents.septage.business import business_facts, business_name, in_charge_certifies
from worksheets.septage.calc import annual
from worksheets.septage.calc.annual import Applied, FieldCrop, Hauled
from worksheets.septage.calc.crops import Crop, crop_in
from worksheets.septage.records.annual import Year
from worksheets.septage.records.sites import Approval, Request, SeptageField


def annual_figures(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    year = annual.year_shown(book)
    yield Cover(
        f"Annual septage figures for {year.text}",
        business_name(book),
        facts=[
            *business_facts(book),
            Box(year, "Calendar year"),
            Box("Wisconsin Department of Natural Resources", "Reported to"),
        ],
        parts=[conclusion(findings, "The gallons collected agree with those disposed of and on hand.")],
    )
    yield Section("Land application, for form 3400-55", list(_land(book)), number="1.", citation="NR 113.11(3)(a)")
    yield Section("Other disposal, for form 3400-52", [_outlets(book)], number="2.", citation="NR 113.11(3)(b)")
    yield Section("Gallons in and out", list(_reconciliation(book)), number="3.")
    statement = (
        f"I certify that these figures for {year.text} are taken from the business's daily log, and that they are "
        "true and complete to the best of my knowledge."
    )
    yield in_charge_certifies(book, "annual-report", statement)


def _land(book: Book) -> Iterator[Part]:
    if not (sites := annual.sites_reported(book)):
        yield Prose("The log shows no septage applied to land in this year.")
        return
    columns: list[Column[SeptageField]] = [
        Column("Field", SeptageField.name.of, width=1.3),
        Column("DNR's site number", lambda site: book.slot(Approval, site).number),
        Column("Landowner", lambda site: book.slot(Request, site).landowner, width=1.8),
        Column("Use", SeptageField.use.of, width=0.7),
        Column("Approved acres", SeptageField.acres.of, numeric=True, width=0.8),
        Column("Acres used", partial(annual.acres_used, book), numeric=True, width=0.8),
    ]
    yield Table(sites, columns, caption="Fields used")
    if crops := annual.field_crops(book):
        yield _septage_applied(book)
        yield _nitrogen(book, crops)


def _septage_applied(book: Book) -> Table[Applied]:
    columns: list[Column[Applied]] = [
        Column("Field", lambda row: row.crop.site.name, width=1.3, footer="Total"),
        Column("Crop year", lambda row: str(row.crop.crop_year), width=0.7),
        Column("Acres", lambda row: annual.acres_for(book, row.crop.site, row.crop.crop_year), numeric=True, width=0.7),
        Column("Waste type", lambda row: row.waste.label, width=1.4),
        Column("Method", lambda row: row.method.label),
        Column("Gallons", lambda row: constant(row.gallons), numeric=True, footer=annual.applied(book)),
    ]
    return Table(annual.gallons_applied(book), columns, caption="Septage applied")


def _nitrogen(book: Book, crops: Sequence[FieldCrop]) -> Table[FieldCrop]:
    def crop(row: FieldCrop) -> Crop:
        return crop_in(book, row.site, row.crop_year)

    always: list[Column[FieldCrop]] = [
        Column("Field", lambda row: row.site.name, width=1.3),
        Column("Crop year", lambda row: str(row.crop_year), width=0.7),
        Column("Rate (gal/acre)", partial(annual.gallons_per_acre, book), numeric=True),
        Column("Septage N (lb/acre)", partial(annual.septage_nitrogen, book), numeric=True),
        Column("Other N (lb/acre)", lambda row: crop(row).other_n, numeric=True),
        Column("Crop", lambda row: crop(row).name, width=1.2),
        Column("N need (lb/acre)", lambda row: crop(row).need, numeric=True),
    ]
    others = Column[FieldCrop]("Other nutrients", partial(annual.other_nutrients, book), width=1.6)
    return Table(crops, [*always, *entered_columns(crops, [others])], caption="Nitrogen and crops")


def _outlets(book: Book) -> Part:
    if not (rows := annual.gallons_hauled(book)):
        return Prose("The log shows no septage taken to another outlet in this year.")
    columns: list[Column[Hauled]] = [
        Column("Receiving facility", lambda row: row.outlet.name, width=1.8, footer="Total"),
        Column("Kind", lambda row: row.outlet.kind, width=1.2),
        Column("Permit or license", lambda row: row.outlet.permit, width=1.2),
        Column("Waste type", lambda row: row.waste.label, width=1.3),
        Column("Gallons", lambda row: constant(row.gallons), numeric=True, footer=annual.hauled_elsewhere(book)),
    ]
    return Table(rows, columns, caption="Septage taken to other outlets")


def _reconciliation(book: Book) -> Iterator[Part]:
    gallons = annual.gallons_shown(book)
    yield KeyFigures([Box(gallons.brought_forward), "+", Box(gallons.collected)])
    yield KeyFigures(
        [Box(annual.applied(book)), "+", Box(annual.hauled_elsewhere(book)), "+", Box(gallons.carried_over)]
    )
    logged = book.slot(Year, annual.year_shown(book).text).all_logged
    words = {
        True: "The business states that every load of the year is in the log.",
        False: "The business states that the log lacks some of the year's loads.",
        None: "The business has not yet stated that every load of the year is in the log.",
    }
    counted = " Septage is reported in the year of its disposal, and tank flush water is left out."
    yield Prose(Worded(words[logged.value], [logged]), counted, tone=Tone.NOTE)
