"""A source's spreading windows in one crop year: the farm's own, or else Headland's defaults, which no rule sets."""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from core.model.book import Book, derived
from core.model.fields import Field, Fields, YearlyDayField
from core.model.stand_ins import by_default
from core.values.dates import show_date
from core.values.traced import Traced
from worksheets.shared.land.applications import winter_of
from worksheets.shared.land.soil import Method
from worksheets.spreading.calc.manure import latest
from worksheets.spreading.calc.weather import frost_is_likely
from worksheets.spreading.records.applications import Planned
from worksheets.spreading.records.manure import Source, Unit
from worksheets.spreading.records.season import SpreadingWindow

_SEASONS = {"Fall": ((10, 15), (11, 20)), "Spring": ((4, 15), (5, 15))}
_BY_UNIT: Mapping[Unit | None, Mapping[str, object]] = {
    Unit.GALLONS: {"method": Method.INJECTED, "lowest": 3000, "highest": 15_000, "step": 500},
    Unit.TONS: {"method": Method.INCORPORATED, "lowest": 5, "highest": 30, "step": 1},
}
_BY_METHOD: Mapping[object, Mapping[str, object]] = {
    Method.INJECTED: {"depth": 4},
    Method.INCORPORATED: {"hours": 24, "depth": 4},
}
_RATES: Fields = [SpreadingWindow.lowest, SpreadingWindow.highest, SpreadingWindow.step]
_DEFAULTED: Fields = [SpreadingWindow.method, SpreadingWindow.hours, SpreadingWindow.depth, *_RATES]
_NEEDED: Fields = [SpreadingWindow.first, SpreadingWindow.last, SpreadingWindow.method, *_RATES]


class Window(NamedTuple):
    """A window with its dates in one crop year. Its rates are per acre, in `unit`."""

    name: str
    first: date
    last: date
    method: Method
    unit: Unit
    lowest: Decimal
    highest: Decimal
    step: Decimal
    handling: Mapping[str, object]
    """What a row planned in it says of how manure goes on, by entry."""
    is_default: bool

    @property
    def days(self) -> str:
        return f"{show_date(self.first)} to {show_date(self.last)}"

    @property
    def how(self) -> str:
        hours, depth = (self.handling.get(each.name) for each in (Planned.hours, Planned.depth))
        return self.method.label + f" at {depth} in" * (depth is not None) + f" within {hours} h" * (hours is not None)

    @property
    def rates(self) -> str:
        return f"{self.lowest:,f} to {self.highest:,f} {self.unit.plural}/acre, by {self.step:,f}"


def _usual(book: Book, source: Source | None, method: Method | None = None) -> Mapping[str, object]:
    usual = _BY_UNIT.get(latest(book, source).unit.value, {}) if source else {}
    return {**usual, **_BY_METHOD.get(method or usual.get("method"), {})}


def _reaches_winter(row: SpreadingWindow) -> bool:
    """Only the farm can say that it could work manure in through frost, so such a window has no default method."""
    first, last = SpreadingWindow.first.raw(row), SpreadingWindow.last.raw(row)
    return bool(first and last and (last < first or frost_is_likely(first) or frost_is_likely(last)))


def _usual_entry(field: Field[Any, Any], book: Book, row: SpreadingWindow) -> Traced[Any] | None:
    if field is SpreadingWindow.method and _reaches_winter(row):
        return None
    value = _usual(book, book.follow(row.source), SpreadingWindow.method.raw(row)).get(field.name)
    if value is None or row.unreadable:
        return None
    kind: type[Traced[Any]] = type(field.typed(row))
    return kind(field.valid(value), "Headland's default")


USUAL_PRACTICE = tuple(by_default(field, partial(_usual_entry, field)) for field in _DEFAULTED)


def default_windows(book: Book, source: Source) -> list[SpreadingWindow]:
    """Rows that are not in the workbook, for a source that has none of its own."""
    day, usual = partial(date, YearlyDayField.YEAR), _usual(book, source)
    return [
        SpreadingWindow.new(source=source.id, name=name, first=day(*first), last=day(*last), **usual)
        for name, (first, last) in _SEASONS.items()
    ]


def why_unusable(row: SpreadingWindow) -> str:
    """What keeps a proposal from using the window; empty if nothing does."""
    unreadable = (row.fields[name] for name in row.unreadable)
    if lacking := next((field for field in (*unreadable, *_NEEDED) if field.of(row).is_blank), None):
        return f"Enter “{lacking.label}”."
    lowest, highest, step = (field.of(row).value for field in _RATES)
    if not step:
        return "The rate step must be more than 0."
    if highest // step * step < max(lowest, step):
        return "No multiple of the step lies between the lowest and highest rates."
    return ""


def _in_crop_year(row: SpreadingWindow, unit: Unit, year: int, *, is_default: bool) -> Window:
    first, last, method, lowest, highest, step = (field.of(row).value for field in _NEEDED)
    opens = year - (winter_of(first) - first.year)
    idle = {Method.SURFACE: ("hours", "depth", "before_rain"), Method.INJECTED: ("hours",)}.get(method, ())
    shared = (field for name, field in row.fields.items() if name in Planned.fields and name not in ("source", *idle))
    handling = {field.name: value for field in shared if (value := field.of(row).value) is not None}
    return Window(
        row.name.text,
        first.replace(year=opens),
        last.replace(year=opens + (last < first)),
        method,
        unit,
        lowest,
        highest,
        step,
        handling,
        is_default,
    )


@derived
def windows_of(book: Book, source: Source, year: int) -> Sequence[Window]:
    """The usable windows, earliest first. A source whose analysis has no unit has none."""
    if (unit := latest(book, source).unit.value) is None:
        return []
    own = book.where(SpreadingWindow, SpreadingWindow.source, source.id)
    rows = (row for row in own or default_windows(book, source) if not why_unusable(row))
    return sorted((_in_crop_year(row, unit, year, is_default=not own) for row in rows), key=lambda each: each.first)
