"""The notice that tells a farmer when each site may be harvested, grazed or opened after septage."""

from collections.abc import Iterator, Sequence
from functools import partial

from core.model.book import Book
from core.rules.findings import Finding
from reports.documents.entries import columns_of, entered_columns
from reports.documents.parts import Box, Column, Cover, Part, Prose, Section, Table, Tone, is_entered
from reports.documents.septage.business import business_name
from worksheets.septage.calc.loads import loads_with_no_destination
from worksheets.septage.calc.waiting_periods import WAITING_PERIODS, deciding_loads, entries_deciding, waits_on
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Load
from worksheets.septage.records.sites import SeptageField, all_sites

_ACTIVITIES = SeptageLaw.waits.shipped.rows


def waiting_periods(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    sites = all_sites(book)
    words = (
        "Do none of these things on a field before the day that is given for it. A later load starts the wait again."
    )
    opening = [Prose(words, tone=Tone.STRONG)]
    if loads_with_no_destination(book):
        words = "A load in the daily log names no field or outlet, so these days are not known. It is listed below."
        opening.append(Prose(words, tone=Tone.WARNING))
    facts = [Box(sites[0].name)] if len(sites) == 1 else []
    yield Cover("Waiting periods after septage", business_name(book), facts, parts=opening)
    days = _one_site(book, sites[0]) if len(sites) == 1 else _every_site(book, sites)
    yield Section("The first day allowed", [days], number="1.", citation="NR 113.07(3)(d)2.")
    if basis := list(_basis(book, sites)):
        yield Section("What sets these days", basis, number="2.")


def _first_day(book: Book, wait: str, site: SeptageField) -> str:
    return waits_on(book, site)[wait]


def _one_site(book: Book, site: SeptageField) -> Table[str]:
    columns: list[Column[str]] = [
        Column("Activity", lambda wait: _ACTIVITIES[wait].label, width=1.5),
        Column("First day allowed", lambda wait: _first_day(book, wait, site)),
    ]
    return Table(WAITING_PERIODS, columns)


def _every_site(book: Book, sites: Sequence[SeptageField]) -> Table[SeptageField]:
    waits = [Column(_ACTIVITIES[wait].label, partial(_first_day, book, wait)) for wait in WAITING_PERIODS]
    return Table(sites, [Column("Field", SeptageField.name.of, width=1.2), *waits], empty="No site is listed.")


def _basis(book: Book, sites: Sequence[SeptageField]) -> Iterator[Part]:
    """With these entries alone, the days can be worked out again."""
    if loads := deciding_loads(book):
        lead, caption = columns_of([Load.site, Load.disposed]), "The loads that end each wait last"
        entries = entered_columns(loads, columns_of(entries_deciding(book, loads)))
        yield Table(loads, [*lead, *entries], caption=caption, lead=len(lead))
    if tilled := [site for site in sites if is_entered(site.worked_in)]:
        yield Table(tilled, columns_of([SeptageField.name, SeptageField.worked_in]), caption="Tillage")
