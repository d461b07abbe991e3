"""How full a source's storage gets from day to day, on the yearly estimate and what is logged and planned."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from math import inf
from typing import NamedTuple

from core.model.book import Book
from core.rules.law import consulted
from worksheets.shared.land.applications import YEAR
from worksheets.spreading.calc.balance import plans_from, room_for
from worksheets.spreading.calc.hauling import stocks_of
from worksheets.spreading.calc.manure import as_analyzed, latest
from worksheets.spreading.calc.season import is_still_to_spread
from worksheets.spreading.calc.supply import yearly_entry
from worksheets.spreading.records.applications import Application, Measured
from worksheets.spreading.records.manure import Source


class Stage(NamedTuple):
    """The time up to a day, from the stage before."""

    day: date
    made: float
    over: float
    """What did not fit."""
    drawn: float
    """What is taken on the day, as far as there is any."""
    left: float


class Overflow(NamedTuple):
    day: date
    amount: float


class Store(NamedTuple):
    """A source from today until the next season's hauling begins. Amounts are in the unit of its analysis."""

    start: date
    until: date
    opening: float
    daily: float
    room: float
    draws: Mapping[date, float]
    is_measured: bool

    def stages(self, days: Iterable[date] = ()) -> Iterator[Stage]:
        """A stage for each draw, for each of these days, and for the end."""
        before, level = self.start, self.opening
        for day in sorted({*self.draws, *days, self.until}):
            made = self.daily * (day - before).days
            over = max(level + made - self.room, 0)
            drawn = min(self.draws.get(day, 0), level + made - over)
            before, level = day, level + made - over - drawn
            yield Stage(day, made, over, drawn, level)

    def overflow(self) -> Overflow | None:
        """The day on which it would first be full, and all that would not fit."""
        if not (full := [stage for stage in self.stages() if stage.over >= 1 and stage.day <= self.until]):
            return None
        days_full = int(full[0].over / self.daily) if self.daily else (full[0].day - self.start).days
        return Overflow(max(full[0].day - timedelta(days_full), self.start), sum(stage.over for stage in full))

    def spare(self, day: date) -> float:
        """The most that could also be drawn on this day, leaving enough for the later draws."""
        spare, freed = inf, 0.0
        for stage in self.stages([day]):
            if stage.day >= day:
                freed += stage.over if stage.day > day else 0
                spare = min(spare, stage.left + freed)
        return spare


def _by_day(book: Book, source: Source, rows: Iterable[Measured]) -> dict[date, float]:
    manure, amounts = latest(book, source), defaultdict[date, float](float)
    for row in rows:
        amounts[row.date.or_latest] += float(as_analyzed(manure, row.total, row.unit).value or 0)
    return amounts


def store_of(book: Book, source: Source, last_hauling: date, until: date) -> Store:
    """With no measurement, the storage is taken to have been emptied a year before the season's last hauling."""
    today, room, stocks = book.as_of.or_latest, room_for(book, source, to_the_rim=False), stocks_of(book, source)
    measured = [(day, held) for day, row in stocks if (held := row.amount.value) is not None]
    start, opening = measured[-1] if measured else (last_hauling - timedelta(YEAR), 0)
    daily = 0.0 if source.retired.value else float(consulted(book, yearly_entry(book, source)).value or 0) / YEAR
    holds = inf if room is None or room.value is None else max(float(consulted(book, room).value or 0), 0)
    store = Store(start, max(start, today), float(opening), daily, holds, {}, bool(measured))
    if start < today:
        logged = book.where(Application, Application.source, source.id)
        since = _by_day(book, source, (row for row in logged if start < row.date.or_earliest <= today))
        *_, now = store._replace(draws=since).stages()
        store = store._replace(start=today, opening=now.left)
    coming = (row for day, row in plans_from(book, source) if day > start or day == today)
    plans = (row for row in coming if is_still_to_spread(book, row))
    return store._replace(until=max(until, store.start), draws=_by_day(book, source, plans))
