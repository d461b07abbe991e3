"""TODO NR 113.07(3)(d)2.: when a field's crop may be harvested, and the field used, after septage."""

from collections.abc import Iterator
from functools import partial

from core.layout.blocks import Block, Column, Hint, Note, Section, Table, column
from core.layout.columns import columns_for
from core.model.book import Book, derived
from core.model.fields import Fields
from core.programs.sheets import Sheet
from core.values.days import Day
from worksheets.septage.calc.loads import LIME, unplaced
from worksheets.septage.calc.pours import all_sites
from worksheets.septage.calc.practice import unloaded_too_soon
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Load
from worksheets.septage.records.sites import SeptageField
from worksheets.septage.rules.waiting import allowed_from, last_loads, loads

_WAITS = ("any-crop", "touching", "roots", "grazing", "turf", "high-access", "low-access")


@derived
def _longest_waits(book: Book, site: SeptageField) -> dict[str, tuple[Load, Day]]:
    """For each wait that applies, the load that ends it last."""
    longest = {}
    for wait in _WAITS:
        ends = [(row, day) for row in loads(book, site) if (day := allowed_from(book, site, row, wait)) is not None]
        if ends:
            longest[wait] = max(ends, key=lambda end: end[1].or_latest)
    return longest


@derived
def waits_on(book: Book, site: SeptageField) -> dict[str, str]:
    if unplaced(book) or any(row.disposed.value is None for row in loads(book, site)):
        return dict.fromkeys(_WAITS, "Not known")
    longest = _longest_waits(book, site)
    return {wait: longest[wait][1].text if wait in longest else "No wait" for wait in _WAITS}


def _deciding_loads(book: Book) -> list[Load]:
    """These alone give the same days as the whole log, so a report that prints them can be worked again."""
    rows = [*unplaced(book)]
    for site in all_sites(book):
        rows += [*last_loads(book, site), *(row for row, _ in _longest_waits(book, site).values())]
    return list(dict.fromkeys(rows))


def _first_day(book: Book, wait: str, site: SeptageField) -> str:
    return waits_on(book, site)[wait]


def layout(book: Book) -> Iterator[Block]:
    names, sites = SeptageLaw.waits.shipped.rows, all_sites(book)
    columns: list[Column[SeptageField]] = [
        Column("Field", book.name, width=1.2),
        *(Column(names[wait].label, partial(_first_day, book, wait)) for wait in _WAITS),
    ]
    table = Table("First days", sites, columns, empty="No site is listed yet.")
    note = Note("Each is the first day allowed, counted from the last load. Give these dates to the farmer.")
    if unplaced(book):
        note = Note(
            "A load in the daily log names no field or outlet, so these days are not known. It is listed below."
        )
    yield Section("The first day on which to…", [table, note], citation="NR 113.07(3)(d)2.")
    hint = Hint("Root crops wait less where the last septage lay on the surface for months before any tillage.")
    tillage = [Column("Field", book.name), column(SeptageField.worked_in)]
    tilled = Table("Tillage", sites, tillage, empty="", sparse=True)
    yield Section("Root crops", [hint, tilled], printed=any(site.worked_in.value for site in sites))
    if rows := _deciding_loads(book):
        hasty = any(unloaded_too_soon(SeptageLaw.of(book), row).value for row in rows)
        times: Fields = [Load.serviced, Load.serviced_at, Load.disposed_at] if hasty else []
        entries = columns_for([Load.site, Load.disposed, Load.method, Load.pathogens, *LIME, *times])
        yield Section("The loads that set these days", [Table("Loads counted", rows, entries, wide=True, lead=2)])


AFTER = Sheet("septage-after", "Waiting periods", "NR 113.07(3)(d)2.", layout=layout)
