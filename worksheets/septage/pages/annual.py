"""TODO NR 113.11(3)(a) and (b): a calendar year's figures for DNR's forms, and their reconciliation."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from core.layout.blocks import Block, Boxes, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from core.values.quantities import constant
from core.values.traced import Traced
from worksheets.septage.calc.annual import (
    FieldCrop,
    acres_for,
    acres_used,
    applied,
    due,
    field_crops,
    gallons_per_acre,
    gallons_shown,
    hauled_elsewhere,
    septage_nitrogen,
    sites_used,
    submissions,
    year_shown,
)
from worksheets.septage.calc.business import identity
from worksheets.septage.calc.crops import crop_in, seasons_of
from worksheets.septage.pages.business import in_charge_signs
from worksheets.septage.records.annual import AcresUsed, Submission, Year
from worksheets.septage.records.business import Outlet
from worksheets.septage.records.sites import Approval, Request, SeptageField
from worksheets.septage.rules import annual


def filed(book: Book) -> Iterator[Block]:
    columns: list[Column[Submission]] = [
        Column("Year", lambda row: row.id),
        Column("Due", lambda row: due(book, row)),
        column(Submission.sent),
    ]
    yield Section("Reports sent", [Table("Reports sent", submissions(book), columns, empty="Nothing is logged yet.")])


def _land(book: Book) -> Iterator[Block]:
    def crop(part: str) -> Callable[[FieldCrop], Traced[Any]]:
        return lambda line: getattr(crop_in(book, line.site, line.crop_year), part)

    lines = field_crops(book)
    sites: list[Column[SeptageField]] = [
        Column("Field", book.name, width=1.3),
        Column("DNR's site number", lambda site: book.slot(Approval, site).number),
        Column("Landowner", lambda site: book.slot(Request, site).landowner, width=1.8),
        Column("Use", lambda site: site.use, width=0.7),
        Column("Acres used", partial(acres_used, book), numeric=True, width=0.8),
    ]
    typed = (
        site for site in book.rows(SeptageField) if book.slot(AcresUsed, site, str(year_shown(book).value)).acres.value
    )
    yield Table(
        "Fields used", list(dict.fromkeys([*sites_used(book), *typed])), sites, empty="No septage was applied to land."
    )
    if not lines:
        return
    yield Hint(
        "Acres used are those of the named strips. Where loads name none, type the acres really covered. "
        "A field with loads for two crops needs its strips named."
    )
    loads = [(line, *key, gallons) for line in lines for key, gallons in sorted(line.gallons.items())]
    by_waste: list[Column[Any]] = [
        Column("Field", lambda row: book.name(row[0].site), width=1.3, footer="Total"),
        Column("Crop year", lambda row: str(row[0].crop_year), width=0.7),
        Column("Acres", lambda row: acres_for(book, row[0].site, row[0].crop_year), numeric=True, width=0.7),
        Column("Waste type", lambda row: row[1].label, width=1.4),
        Column("Method", lambda row: row[2].label),
        Column("Gallons", lambda row: constant(row[3]), numeric=True, footer=applied(book)),
    ]
    yield Table("Septage applied", loads, by_waste)
    nitrogen: list[Column[FieldCrop]] = [
        Column("Field", lambda line: book.name(line.site), width=1.3),
        Column("Crop year", lambda line: str(line.crop_year), width=0.7),
        Column("Crop", crop("name"), width=1.2),
        Column("N need (lb/acre)", crop("need"), numeric=True),
        Column("Rate (gal/acre)", partial(gallons_per_acre, book), numeric=True),
        Column("Septage N (lb/acre)", partial(septage_nitrogen, book), numeric=True),
        Column("Other N (lb/acre)", crop("other_n"), numeric=True),
        Column("Other nutrients", partial(_other_nutrients, book), width=1.3),
    ]
    yield Table("Crops and nitrogen", lines, nitrogen)


def _other_nutrients(book: Book, line: FieldCrop) -> Traced[str] | str:
    season = seasons_of(book, line.site).get(line.crop_year)
    return season.other_nutrients if season else ""


def layout(book: Book) -> Iterator[Block]:
    books, year = gallons_shown(book), year_shown(book)
    yield Section("The year", [year, *identity(book), book.slot(Year, str(year.value)).all_logged])
    yield Section("Land application, for form 3400-55", list(_land(book)), citation="NR 113.11(3)(a)")
    rows = [
        (outlet, waste, gallons)
        for outlet in book.rows(Outlet)
        for (id, waste), gallons in sorted(books.to_outlets.items())
        if id == outlet.id
    ]
    columns: list[Column[Any]] = [
        Column("Receiving facility", lambda row: book.name(row[0]), width=1.8, footer="Total"),
        Column("Kind", lambda row: row[0].kind, width=1.2),
        Column("Permit or license", lambda row: row[0].permit, width=1.2),
        Column("Waste type", lambda row: row[1].label, width=1.3),
        Column("Gallons", lambda row: constant(row[2]), numeric=True, footer=hauled_elsewhere(book)),
    ]
    table = Table("Other disposal", rows, columns, empty="No septage went to another outlet.")
    yield Section("Other disposal, for form 3400-52", [table], citation="NR 113.11(3)(b)")
    yield Section(
        "Gallons in and out",
        [
            Boxes([books.brought_forward, "+", books.collected]),
            Boxes([applied(book), "+", hauled_elsewhere(book), "+", books.carried_over]),
            Note("Septage is reported in the year of its disposal. Tank flush water is left out."),
        ],
    )
    yield in_charge_signs(book, "annual-report", f"The figures for {year.value}, as taken from the daily log.")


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
