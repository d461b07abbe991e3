"""The page that gives the first day on which each site may be harvested, grazed or opened after septage."""

from collections.abc import Iterator
from functools import partial

from core.layout.blocks import Block, Column, Hint, Note, Section, Table, column
from core.layout.columns import columns_for
from core.model.book import Book
from core.programs.sheets import Sheet
from worksheets.septage.calc.loads import loads_with_no_destination
from worksheets.septage.calc.waiting_periods import (
    WAITING_PERIODS,
    deciding_loads,
    entries_deciding,
    waits_on,
)
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Load
from worksheets.septage.records.sites import SeptageField, all_sites


def _first_day(book: Book, wait: str, site: SeptageField) -> str:
    return waits_on(book, site)[wait]


def layout(book: Book) -> Iterator[Block]:
    names, sites = SeptageLaw.waits.shipped.rows, all_sites(book)
    columns: list[Column[SeptageField]] = [
        Column("Field", book.name, width=1.2),
        *(Column(names[wait].label, partial(_first_day, book, wait)) for wait in WAITING_PERIODS),
    ]
    table = Table("First days", sites, columns, empty="No site is listed yet.")
    note = Note("Each is the first day allowed, counted from the last load. Give these dates to the farmer.")
    if loads_with_no_destination(book):
        note = Note(
            "A load in the daily log names no field or outlet, so these days are not known. It is listed below."
        )
    yield Section("Earliest dates for harvest, grazing and public access", [table, note], citation="NR 113.07(3)(d)2.")
    hint = Hint("Root crops wait less where the last septage lay on the surface for months before any tillage.")
    tillage = [Column("Field", book.name), column(SeptageField.worked_in)]
    tilled = Table("Tillage", sites, tillage, empty="", sparse=True)
    yield Section("Root crops", [hint, tilled], printed=any(site.worked_in.value for site in sites))
    if rows := deciding_loads(book):
        entries = columns_for([Load.site, Load.disposed, *entries_deciding(book, rows)])
        yield Section("The loads that set these days", [Table("Loads counted", rows, entries, wide=True, lead=2)])


WAITING_PERIODS_SHEET = Sheet("septage-after", "Waiting periods", "NR 113.07(3)(d)2.", layout=layout)
