"""A crop year's plan: the manure to place, the planned rows, and the windows in which the farm spreads."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Action, Block, Column, Command, Hint, Note, Section, Table
from core.layout.columns import AskedOf, columns_for
from core.model.book import Book
from core.model.fields import Fields
from core.programs.sheets import Sheet
from core.rules.verdicts import Remedy
from worksheets.shared.land.soil import Method
from worksheets.spreading.calc.applications import year_of
from worksheets.spreading.calc.field_conditions import conditions_of
from worksheets.spreading.calc.season import Season, season_year
from worksheets.spreading.calc.supply import current_sources, yearly_entry
from worksheets.spreading.calc.windows import Window, default_windows, why_unusable, windows_of
from worksheets.spreading.pages.applications import planned_table, standing
from worksheets.spreading.pages.land import stock_table
from worksheets.spreading.pages.nutrient_balance import manure_table
from worksheets.spreading.records.applications import Origin, Planned
from worksheets.spreading.records.manure import Source
from worksheets.spreading.records.season import SpreadingWindow
from worksheets.spreading.rules.plans import not_yet_logged

PROPOSE = Command("Propose a plan…", is_main=True)
LOG_A_PLAN = Command("Log a planned application…")

_TELLING: Fields = [SpreadingWindow.first, SpreadingWindow.last, SpreadingWindow.method, SpreadingWindow.highest]
_ASKED_OF: AskedOf = {
    SpreadingWindow.hours: lambda row: row.method.value is Method.INCORPORATED,
    SpreadingWindow.before_rain: lambda row: row.method.value is Method.INCORPORATED,
    SpreadingWindow.depth: lambda row: row.method.value is not Method.SURFACE,
}


def _planned_for(book: Book, year: int) -> list[Planned]:
    """With any row whose crop year is not yet known."""
    return [
        row
        for row in book.rows(Planned)
        if (field := book.follow(row.field)) is None or year_of(conditions_of(book, field), row) in (None, year)
    ]


def _planned(book: Book, year: int) -> Iterator[Block]:
    yield Hint(
        "A new proposal replaces only the rows marked Proposed, and changing a row pins it. "
        "Other years' rows, and each row's findings, are under Applications."
    )
    yield planned_table(book, rows := _planned_for(book, year))
    if book.rows(Planned):
        yield LOG_A_PLAN
    if pins := [(row, Planned.origin, Origin.PINNED) for row in rows if row.origin.value is Origin.PROPOSED]:
        yield Action(Remedy("Pin every proposed row", pins))


def _defaults(book: Book, year: int, sources: Sequence[Source]) -> Iterator[Block]:
    columns: list[Column[tuple[Source, Window]]] = [
        Column("Source", lambda each: book.name(each[0])),
        Column("Days", lambda each: each[1].days, width=1.7),
        Column("Method", lambda each: each[1].how, width=1.3),
        Column("Rates", lambda each: each[1].rates, width=2),
    ]
    yield Hint("These are Headland's own defaults, and no rule sets them. A source uses them until it has a window.")
    windows = [(source, window) for source in sources for window in windows_of(book, source, year)]
    yield Table("Default windows", windows, columns, empty="They appear once a source has an analysis or book value.")
    rows = (row for source in sources for row in default_windows(book, source))
    dated = [row.only({"source", "name", "first", "last"}) for row in rows]
    yield Action(Remedy("Change these windows", [(row, SpreadingWindow.first, row.first.value) for row in dated]))


def _not_used(book: Book, rows: Sequence[SpreadingWindow]) -> Iterator[Block]:
    return (Note(f"A proposal cannot use {book.name(row)}. {why}") for row in rows if (why := why_unusable(row)))


def _windows(book: Book, year: int) -> Iterator[Block]:
    own = book.rows(SpreadingWindow)
    if sources := [
        each for each in book.rows(Source) if not book.where(SpreadingWindow, SpreadingWindow.source, each.id)
    ]:
        yield from _defaults(book, year, sources)
    yield Hint("The farm's own windows hold for every year. An empty method or rate takes Headland's default.")
    columns = columns_for(SpreadingWindow.fields.values(), asked_of=_ASKED_OF)
    yield from _not_used(book, own)
    yield Table(SpreadingWindow.title, own, columns, kind=SpreadingWindow, wide=True, lead=2, telling=_TELLING)


def _to_place(book: Book, year: int) -> Iterator[Block]:
    yield book.form(Season).year
    yield manure_table(book, year)
    if lacking := [book.name(each) for each in current_sources(book) if yearly_entry(book, each).is_blank]:
        yield Note(f"Enter the “{Source.yearly.label}” on Manure sources for: {', '.join(lacking)}.")
    yield Hint("A proposal places this manure within the rules and the windows below. You see it before it is made.")
    yield PROPOSE


def layout(book: Book) -> Iterator[Block]:
    year = season_year(book)
    yield Section("Manure to place", list(_to_place(book, year)))
    yield Section(f"Planned applications for {year}", list(_planned(book, year)), key="planned")
    yield Section(SpreadingWindow.title, list(_windows(book, year)))
    hint = Hint("A proposal starts from each source's latest measurement. With none, it estimates what is on hand.")
    yield Section("Manure on hand", [hint, stock_table(book)])


def _is_planned(book: Book) -> bool:
    """Its rows' findings are on another page, but it is not done while one is open."""
    rows = _planned_for(book, season_year(book))
    return bool(rows) and not any(standing(book, row).status.is_open for row in rows)


SEASON_PLAN = Sheet(
    "season",
    "The season's plan",
    short="Plan",
    layout=layout,
    rules=[not_yet_logged],
    is_filled=_is_planned,
)
