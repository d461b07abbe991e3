"""NR 113.07(3)(d)2.: when a field's crop may be harvested, and the field used, after septage."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from core.layout.blocks import Block, Column, Hint, Note, Section, Table, column
from core.layout.columns import columns_for
from core.model.book import Book, derived, has_happened
from core.model.fields import Fields
from core.programs.sheets import Sheet
from core.rules.verdicts import Status, Verdict, complete, require, worst
from core.values.days import Day
from core.values.logic import claimed
from core.values.quantities import constant
from worksheets.land.soil import Method
from worksheets.septage.law import SeptageLaw
from worksheets.septage.loads import LIME, Load, Pathogens, Unloading, unplaced
from worksheets.septage.pours import Pour, all_sites, rule
from worksheets.septage.practice import stabilized, unloaded_too_soon
from worksheets.septage.sites import Harvest, Season, SeptageField, part_held_to

AFTER = Sheet("septage-after", "Waiting periods", "NR 113.07(3)(d)2.")
_WAITS = ("any-crop", "touching", "roots", "grazing", "turf", "high-access", "low-access")


def _loads(book: Book, site: SeptageField) -> list[Load]:
    return list(book.where(Load, Load.site, site.id))


def _last_loads(book: Book, site: SeptageField) -> list[Load]:
    """Those of the last day, and any that has no date."""
    last = max((row.disposed.value or date.min for row in _loads(book, site)), default=None)
    return [row for row in _loads(book, site) if row.disposed.value in (last, None)]


@derived
def _aired(book: Book, site: SeptageField) -> list[Load]:
    """The tillage that is entered follows the last day's loads. Earlier ones may have been tilled in at once."""
    if not claimed(has_happened(book, site.worked_in)).value:
        return []
    rows, period = _last_loads(book, site), SeptageLaw.of(book).waits.number("aired")
    lay = (row.method.is_(Method.SURFACE) & ~site.worked_in.before(row.disposed.plus(period)) for row in rows)
    return rows if all(each.value for each in lay) else []


def _allowed_from(book: Book, site: SeptageField, row: Unloading, wait: str) -> Day | None:
    """The day after the period ends, unless lime lifts it."""
    law = SeptageLaw.of(book)
    may_lift = law.waits.shipped.tagged(wait, "unlimed") and row.pathogens.value is Pathogens.LIME
    if may_lift and isinstance(row, Load) and stabilized(law, row).value:
        return None
    period = "aired-roots" if wait == "roots" and row in _aired(book, site) else wait
    return row.disposed.plus(law.waits.number(period)).plus(constant(1, "days"), law.waits.shipped.rows[period].label)


def _harvest(book: Book, pour: Pour, season: Season) -> Verdict:
    def after(wait: Harvest) -> Verdict:
        if (first := _allowed_from(book, pour.site, pour.row, str(wait))) is None:
            return after(Harvest.PLAIN)
        return require(~season.harvested.before(first), f"That crop may not be harvested before {first.text}.")

    if (part := part_held_to(book, pour.site, season)).value:
        return after(part.value)
    longest = after(Harvest.ROOTS)
    return longest if longest.status is Status.MET else worst(after(Harvest.PLAIN), complete(part))


@rule("septage.harvest-wait", "NR 113.07(3)(d)2.a. to d., f.", "The wait before a harvest")
def harvest_wait(book: Book, pour: Pour) -> Verdict | None:
    seasons = book.where(Season, Season.site, pour.site.id)
    following = (row for row in seasons if (~row.harvested.before(pour.day)).value)
    verdicts = [_harvest(book, pour, row) for row in following]
    return worst(*verdicts) if verdicts else None


@rule("septage.pathogens", "NR 113.07(3)(d)", "Reduction of pathogens")
def pathogens(book: Book, pour: Pour) -> Verdict | None:
    """The wait before a harvest is part of both options."""
    if (row := pour.logged) is None:
        return None
    chosen = complete(row.pathogens)
    if row.pathogens.value is Pathogens.LIME:
        fix = "Add lime, and start the time again."
        chosen = require(stabilized(pour.law, row), fix, citation="NR 113.07(3)(d)1.b.")
    wait = harvest_wait(book, pour)
    return worst(chosen, wait) if wait and wait.status is Status.NOT_MET else chosen


@derived
def _longest_waits(book: Book, site: SeptageField) -> dict[str, tuple[Load, Day]]:
    """For each wait that applies, the load that ends it last."""
    longest = {}
    for wait in _WAITS:
        ends = [(row, day) for row in _loads(book, site) if (day := _allowed_from(book, site, row, wait)) is not None]
        if ends:
            longest[wait] = max(ends, key=lambda end: end[1].value or date.max)
    return longest


@derived
def waits_on(book: Book, site: SeptageField) -> dict[str, str]:
    if unplaced(book) or any(row.disposed.value is None for row in _loads(book, site)):
        return dict.fromkeys(_WAITS, "Not known")
    longest = _longest_waits(book, site)
    return {wait: longest[wait][1].text if wait in longest else "No wait" for wait in _WAITS}


def _deciding_loads(book: Book) -> list[Load]:
    """These alone give the same days as the whole log, so a report that prints them can be worked again."""
    rows = [*unplaced(book)]
    for site in all_sites(book):
        rows += [*_last_loads(book, site), *(row for row, _ in _longest_waits(book, site).values())]
    return list(dict.fromkeys(rows))


def _first_day(book: Book, wait: str, site: SeptageField) -> str:
    return waits_on(book, site)[wait]


@AFTER.layout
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
