"""The pages of the annual reports: the figures for DNR's forms, and the days on which they were sent."""

from collections.abc import Iterator, Sequence
from functools import partial

from core.layout.blocks import Block, Boxes, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from core.values.quantities import constant
from worksheets.septage.calc.annual import (
    Applied,
    FieldCrop,
    Hauled,
    acres_for,
    acres_used,
    applied,
    due,
    field_crops,
    gallons_applied,
    gallons_hauled,
    gallons_per_acre,
    gallons_shown,
    hauled_elsewhere,
    other_nutrients,
    septage_nitrogen,
    sites_reported,
    submissions,
    year_shown,
)
from worksheets.septage.calc.business import identity
from worksheets.septage.calc.crops import crop_in
from worksheets.septage.records.annual import Submission, Year
from worksheets.septage.records.sites import Approval, Request, SeptageField
from worksheets.septage.rules import annual


def filed(book: Book) -> Iterator[Block]:
    columns: list[Column[Submission]] = [
        Column("Year", lambda row: row.id),
        Column("Due", lambda row: due(book, row)),
        column(Submission.sent),
    ]
    yield Section("Reports sent", [Table("Reports sent", submissions(book), columns, empty="Nothing is logged yet.")])


def _fields_used(book: Book) -> Table[SeptageField]:
    columns: list[Column[SeptageField]] = [
        Column("Field", book.name, width=1.3),
        Column("DNR's site number", lambda site: book.slot(Approval, site).number),
        Column("Landowner", lambda site: book.slot(Request, site).landowner, width=1.8),
        Column("Use", lambda site: site.use, width=0.7),
        Column("Acres used", partial(acres_used, book), numeric=True, width=0.8),
    ]
    return Table("Fields used", sites_reported(book), columns, empty="No septage was applied to land.")


def _septage_applied(book: Book) -> Table[Applied]:
    columns: list[Column[Applied]] = [
        Column("Field", lambda row: book.name(row.crop.site), width=1.3, footer="Total"),
        Column("Crop year", lambda row: str(row.crop.crop_year), width=0.7),
        Column("Acres", lambda row: acres_for(book, row.crop.site, row.crop.crop_year), numeric=True, width=0.7),
        Column("Waste type", lambda row: row.waste.label, width=1.4),
        Column("Method", lambda row: row.method.label),
        Column("Gallons", lambda row: constant(row.gallons), numeric=True, footer=applied(book)),
    ]
    return Table("Septage applied", gallons_applied(book), columns)


def _crops_and_nitrogen(book: Book, crops: Sequence[FieldCrop]) -> Table[FieldCrop]:
    columns: list[Column[FieldCrop]] = [
        Column("Field", lambda row: book.name(row.site), width=1.3),
        Column("Crop year", lambda row: str(row.crop_year), width=0.7),
        Column("Crop", lambda row: crop_in(book, row.site, row.crop_year).name, width=1.2),
        Column("N need (lb/acre)", lambda row: crop_in(book, row.site, row.crop_year).need, numeric=True),
        Column("Rate (gal/acre)", partial(gallons_per_acre, book), numeric=True),
        Column("Septage N (lb/acre)", partial(septage_nitrogen, book), numeric=True),
        Column("Other N (lb/acre)", lambda row: crop_in(book, row.site, row.crop_year).other_n, numeric=True),
        Column("Other nutrients", partial(other_nutrients, book), width=1.3),
    ]
    return Table("Crops and nitrogen", crops, columns)


def _land_application(book: Book) -> Iterator[Block]:
    yield _fields_used(book)
    if crops := field_crops(book):
        yield Hint(
            "Acres used are those of the named strips. Where loads name none, type the acres really covered. "
            "A field with loads for two crops needs its strips named."
        )
        yield _septage_applied(book)
        yield _crops_and_nitrogen(book, crops)


def _other_disposal(book: Book) -> Table[Hauled]:
    columns: list[Column[Hauled]] = [
        Column("Receiving facility", lambda row: book.name(row.outlet), width=1.8, footer="Total"),
        Column("Kind", lambda row: row.outlet.kind, width=1.2),
        Column("Permit or license", lambda row: row.outlet.permit, width=1.2),
        Column("Waste type", lambda row: row.waste.label, width=1.3),
        Column("Gallons", lambda row: constant(row.gallons), numeric=True, footer=hauled_elsewhere(book)),
    ]
    return Table("Other disposal", gallons_hauled(book), columns, empty="No septage went to another outlet.")


def layout(book: Book) -> Iterator[Block]:
    gallons, year = gallons_shown(book), year_shown(book)
    yield Section("The year", [year, *identity(book), book.slot(Year, str(year.value)).all_logged])
    yield Section("Land application, for form 3400-55", list(_land_application(book)), citation="NR 113.11(3)(a)")
    yield Section("Other disposal, for form 3400-52", [_other_disposal(book)], citation="NR 113.11(3)(b)")
    yield Section(
        "Gallons in and out",
        [
            Boxes([gallons.brought_forward, "+", gallons.collected]),
            Boxes([applied(book), "+", hauled_elsewhere(book), "+", gallons.carried_over]),
            Note("Septage is reported in the year of its disposal. Tank flush water is left out."),
        ],
    )


FILED = Sheet(
    "septage-filed",
    "Sending the annual reports",
    "NR 113.11(3)(a), (b)",
    short="Reports sent",
    layout=filed,
    rules=[annual.reported],
)


ANNUAL = Sheet(
    "septage-annual",
    "Annual reports",
    "NR 113.11(3)(a), (b)",
    layout=layout,
    rules=[annual.year_logged, annual.reconciled, annual.land_report, annual.outlet_report],
)
