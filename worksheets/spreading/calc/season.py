"""The crop year that is planned: what goes on each field in it, and each source's manure made against that placed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from core.model.book import Book, derived, folded
from core.model.fields import YearField
from core.model.records import Form
from core.model.stand_ins import by_default
from core.values.quantities import Quantity, constant, total
from core.values.traced import Traced
from worksheets.shared.land.applications import winter_of
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.applications import NutrientApplication
from worksheets.spreading.calc.history import history_of
from worksheets.spreading.calc.manure import as_analyzed, latest
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.calc.supply import supply_of
from worksheets.spreading.calc.windows import windows_of
from worksheets.spreading.records.applications import Application, Measured, Placed, Planned
from worksheets.spreading.records.manure import Source


class Season(Form, table="season", title="Season planned"):
    year = YearField(
        "Crop year planned", help="The year of harvest. From July on, it is next year unless you type one."
    )


def next_crop_year(book: Book) -> int:
    """The next crop year to be planted."""
    return winter_of(book.as_of.or_latest)


NEXT_SEASON = by_default(Season.year, lambda book, _: Traced(next_crop_year(book), "The next crop year"))


def season_year(book: Book) -> int:
    return book.form(Season).year.value or next_crop_year(book)


def _strip(row: Measured) -> str:
    return folded(Measured.strip.raw(row) or "")


def _occasion(row: Measured) -> tuple[object, ...]:
    return Measured.date.raw(row), Measured.source.raw(row), _strip(row)


def logged_in_its_window(book: Book, plan: Planned) -> bool:
    """Whether the log has its source on over half of its ground, by its day and in the same spreading window."""
    day, acres, source, field = plan.date.value, plan.acres.value, book.follow(plan.source), book.follow(plan.field)
    if day is None or acres is None or source is None or field is None:
        return False
    seasons = (winter_of(day) - 1, winter_of(day))
    windows = [each for year in seasons for each in windows_of(book, source, year) if each.first <= day <= each.last]
    opened = max((each.first for each in windows), default=day)
    logged = (
        row
        for row in book.where(Application, Placed.field, field.id)
        if row.source.value == source.id and opened <= row.date.or_earliest <= day
        if plan.strip.is_blank or _strip(row) == _strip(plan)
    )
    covered = sum((row.acres.value or 0 for row in logged), Decimal(0))
    elsewhere = max((field.usable.value or acres) - acres, Decimal(0)) if plan.strip.is_blank else Decimal(0)
    return 2 * (covered - elsewhere) > acres


@derived
def counted_on(book: Book, field: CropField) -> Sequence[NutrientApplication]:
    """What the field has had or is to have, each once.

    A plan is left out once its day has passed, or once the log has a row for the same day, source and strip.
    A proposal gives a field one row in a window, so its row is also left out once the log has it earlier there.
    A row entered by hand may be a second pass.
    """
    history = history_of(book, field)
    counted, plans = history.done, history.applications[history.count_done :]
    logged = (
        Counter(_occasion(each.row) for each in counted if isinstance(each.row, Application)) if plans else Counter()
    )
    for plan in plans:
        assert isinstance(plan.row, Planned)
        if not plan.lacks and logged[occasion := _occasion(plan.row)]:
            logged[occasion] -= 1
        elif plan.row.origin.is_blank or not logged_in_its_window(book, plan.row):
            counted.append(plan)
    return counted


def is_still_to_spread(book: Book, plan: Planned) -> bool:
    """Whether a plan for a day to come is not yet in the log."""
    field = book.follow(plan.field)
    return field is None or any(each.row.id == plan.id for each in counted_on(book, field))


class SeasonManure(NamedTuple):
    """A source's manure for one crop year, in the unit of its analysis."""

    made: Quantity
    logged: Quantity
    planned: Quantity
    unplaced: Quantity
    """Negative where more is placed than is made in a year."""


@derived
def _manure_on(book: Book, year: int, field: CropField) -> Sequence[Measured]:
    """The field's rows of manure for a crop year, with any that has no date."""
    manure = (each for each in counted_on(book, field) if isinstance(each, ManureApplication))
    return [each.row for each in manure if each.year in (0, year) and isinstance(each.row, Measured)]


def _on_no_field(book: Book, year: int) -> Iterator[Measured]:
    """The rows that name no field, and whose dates may be of this crop year."""
    for kind in (Application, Planned):
        for row in book.where(kind, Placed.field, None):
            day = row.date.value
            if day is None or (day.year in (year - 1, year) and (kind is Application or day >= book.as_of.or_latest)):
                yield row


def _drawn(book: Book, source: Source, rows: Sequence[Measured]) -> Quantity:
    """What these rows take from the source. It is blank while one that may be the source's is incomplete."""
    manure, amounts = latest(book, source), []
    for row in rows:
        if Measured.source.raw(row) in (None, source.id):
            amounts.append(as_analyzed(manure, row.total, row.unit).given(row.date, row.field, row.source))
    return total(amounts)


@derived
def manure_for(book: Book, source: Source, year: int) -> SeasonManure:
    unit, name = latest(book, source).unit.value, book.name(source)

    def named(amount: Quantity, label: str) -> Quantity:
        return amount.named(f"{label}, {name}", unit.plural if unit else "", 0)

    by_field = book.memo.paced(partial(_manure_on, book, year), book.rows(CropField))
    rows = [*(row for each in by_field for row in each), *_on_no_field(book, year)]
    made = named(constant(0) if source.retired.value else supply_of(book, source).amount, "Made in a year")
    logged = named(_drawn(book, source, [row for row in rows if isinstance(row, Application)]), f"Logged for {year}")
    planned = named(_drawn(book, source, [row for row in rows if isinstance(row, Planned)]), f"Planned for {year}")
    return SeasonManure(made, logged, planned, named(made - logged - planned, f"Not placed in {year}"))
