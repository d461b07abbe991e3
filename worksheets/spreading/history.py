"""All that has gone on one field or is planned for it, as single doses and as many applications at once."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from itertools import accumulate, filterfalse
from operator import attrgetter
from types import NoneType
from typing import Any, NamedTuple, NoReturn, cast

from core.book import Book, derived
from core.logic import Comparison, Fact, at_most, standing_on
from core.memo import kept
from core.quantities import Quantity
from core.traced import Traced, unverified
from core.varied import Differ, agreed, as_one, by_row, merged, varied
from worksheets.land.ground import Total
from worksheets.spreading.doses import NOTHING, Feeding, Nutrients, Spread, year_of
from worksheets.spreading.manure import Manure, Source, manure_on
from worksheets.spreading.records import Application, Fertilizer, Measured, Placed, Planned
from worksheets.spreading.tract import Tract
from worksheets.spreading.weather import wintry_days

Amount = Callable[[Nutrients], Quantity]
_ZERO, _DATE = Decimal(0), Placed.date


def _day(row: Placed) -> date:
    return _DATE.raw(row) or date.min


class _Column(NamedTuple):
    values: dict[Placed, Any]
    basis: Fact


class History:
    """Each row counts those before it, and any that has no date. A plan counts all that is on record too."""

    def __init__(self, tract: Tract) -> None:
        self.tract, self._today = tract, tract.book.as_of.value or date.max
        logged, fed, planned = (
            tract.book.where(kind, Placed.field, tract.field.id) for kind in (Application, Fertilizer, Planned)
        )
        self._done = sorted([*logged, *fed], key=_day)
        # A plan whose day has passed was either carried out and logged, or dropped.
        self._plans = sorted((row for row in planned if (row.date.value or date.max) >= self._today), key=_day)
        self.rows = [*self._done, *self._plans]
        self._wintry = wintry_days(tract.book)
        self._doses: dict[Placed, Nutrients] = {}
        self._columns: dict[object, _Column] = {}
        self._together: dict[tuple[Placed, ...], _Spreads] = {}

    @kept
    def years(self) -> dict[Placed, int | None]:
        return {row: year_of(self.tract, row) for row in self.rows}

    def doses(self) -> list[Nutrients]:
        """The manure logged and the fertilizer, in order."""
        return [self.dose(row) for row in self._done]

    def dose(self, row: Placed) -> Nutrients:
        if row not in self._doses:
            made = (
                Feeding(self.tract, row) if isinstance(row, Fertilizer) else Spread.of(self.tract, cast(Measured, row))
            )
            made.counts, self._doses[row] = partial(self._before, row), made
        return self._doses[row]

    def _before(self, row: Placed) -> list[Nutrients]:
        rows, year = self.rows[: self.rows.index(row)], self.years[row] or 0
        # A row that is typed for next year's crop may come before the last of this year's, whose credits it shares.
        later = (self.rows if isinstance(row, Planned) else self._done)[len(rows) + 1 :]
        rows += [each for each in later if (self.years[each] or year) < year]
        if not isinstance(row, Planned) and (day := _day(row)) > self._today:
            rows += [plan for plan in self._plans if _day(plan) <= day]
        return [self.dose(each) for each in rows]

    def is_plain(self, row: Placed) -> bool:
        """Whether it can be checked together with others: as `as_one` requires, and with its weather undisputed."""
        whole = type(row) is Application and "date" in row.values and "source" in row.values and not row.memo
        return whole and not self._wintry.disputes(row)

    def together(self, rows: tuple[Placed, ...]) -> Nutrients:
        if len(rows) == 1:
            return self.dose(rows[0])
        if rows not in self._together:
            self._together[rows] = _Spreads(self, rows, self._all if rows == self._plain else as_one(rows, self._all))
        return self._together[rows]

    def release(self) -> None:
        """Rows taken together refer to themselves, and leaving them to the collector is a tenth of a long check."""
        self._doses = {}
        while self._together:
            vars(self._together.popitem()[1]).clear()

    def column(self, work: Callable[[Any], Traced[Any]]) -> _Column:
        """Something of each plain row. It is worked out for all the field's at once, which takes fewest parts."""
        if work not in self._columns:
            self._columns[work] = self._each(work, [self._plain])
        return self._columns[work]

    def _each(self, work: Callable[[Any], Traced[Any]], parts: Iterable[tuple[Placed, ...]]) -> _Column:
        values: dict[Placed, Any] = {}
        traces = []

        def value(rows: tuple[Placed, ...]) -> object:
            if (dose := self.together(rows)).lacks:
                return None
            traces.append(traced := work(dose))
            return traced.value

        for part in parts:
            values |= by_row(part, value)
        return _Column(values, standing_on(unverified(traces)))

    @kept
    def manures(self) -> dict[Placed, Manure]:
        book = self.tract.book
        return {row: _manure_on(book, row.values["source"], row.values["date"]) for row in self._plain}

    @kept
    def _plain(self) -> tuple[Placed, ...]:
        return tuple(filter(self.is_plain, self.rows))

    @kept
    def _others(self) -> list[Placed]:
        return [] if len(self._plain) == len(self.rows) else list(filterfalse(self.is_plain, self.rows))

    @kept
    def _all(self) -> Placed:
        return as_one(self._plain)

    @kept
    def _parts(self) -> list[tuple[int | None, tuple[Placed, ...]]]:
        """By crop year, since most totals are."""
        parts = defaultdict(list)
        for row in self._plain:
            parts[self.years[row]].append(row)
        return [(self.years[part[0]], tuple(part)) for part in (*parts.values(), *zip(self._others))]

    def amounts(self, amount: Amount, years: Sequence[int] | None) -> _Column:
        """What each row of these crop years, or of all, would add to a total."""
        if years is None:
            return self._each(amount, (self._plain, *zip(self._others)))
        return self._each(amount, [part for year, part in self._parts if year is None or year in years])


class _Ceiling(Total):
    """No less than any one row's total. It can show that all keep to a limit, but never which do not."""

    def within(self, limit: Quantity, keeps: Callable[[Quantity, Quantity], Comparison] = at_most) -> Fact:
        fact = super().within(limit, keeps)
        if fact.value or limit.value is None or self.own.value is None:
            return fact
        raise Differ


def _column(work: Callable[[Any], Traced[Any]], kind: type[Traced[Any]]) -> Any:
    """A traced value that is not worked out again for each part of a field's rows, unless it is blank."""

    def of_these(spreads: _Spreads) -> Traced[Any]:
        values, basis = spreads.history.column(work)
        known = varied(list(map(values.__getitem__, spreads.rows)))
        return work(spreads) if known is None else kind(known, "", basis.parts)

    return kept(of_these)


def _entry(name: str) -> Any:
    return kept(attrgetter(f"row.{name}"))


def _differs(spreads: _Spreads) -> NoReturn:
    raise Differ


@derived
def _manure_on(book: Book, source: str, day: date) -> Manure:
    return manure_on(book, cast(Source, book.get(Source, source)), day)


class _Manures(Manure):
    """That of each of some rows, as one."""

    def __init__(self, each: list[Manure]) -> None:
        self._each = each

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = merged(list(map(attrgetter(name), self._each)))
        return value


class _Spreads(Spread):
    """Applications that are checked together. What a `Spread` is given on being made is read when it is wanted."""

    def __init__(self, history: History, rows: tuple[Placed, ...], row: Placed) -> None:
        self.history, self.rows, self.row = history, rows, cast(Measured, row)
        self.tract, self.field, self.whole = history.tract, history.tract.field, history.tract.acres
        self.lacks, self._credits = [], {}

    day, acres, frozen, snow, unit = map(_entry, ("date", "acres", "frozen", "snow", "unit"))
    year = cast(int, kept(lambda self: agreed(list(map(self.history.years.get, self.rows)))))
    rate = _column(attrgetter("row.per_acre"), Quantity)
    total_nitrogen = _column(Spread.total_nitrogen.compute, Quantity)
    nitrogen = _column(Spread.nitrogen.compute, Quantity)
    phosphate = _column(Spread.phosphate.compute, Quantity)
    gallons = _column(Spread.gallons.compute, Quantity)
    rates_agree = _column(Spread.rates_agree.compute, Fact)
    liquid = _column(Spread.liquid.compute, Fact)
    others = strip = gap = patch = cast(Any, property(_differs))

    def alone(self) -> None:
        raise Differ

    @kept
    def manure(self) -> Manure:
        each = list(map(self.history.manures.__getitem__, self.rows))
        return each[0] if each.count(each[0]) == len(each) else _Manures(each)

    def _ceiling(self, amount: Amount, label: str, years: Sequence[int] | None, run: int = 0) -> Total:
        amounts, basis = self.history.amounts(amount, years)
        if NoneType not in map(type, amounts.values()):
            most = _most_in_any(timedelta(run), amounts) if run else sum(amounts.values(), _ZERO)
            return _Ceiling(Quantity(most, "", basis.parts), label, _ZERO, _ZERO)
        own = amount(self)
        return _Ceiling(own if own.value is None else Quantity(_ZERO), label, _ZERO, _ZERO, [Quantity(None)])

    def total(self, years: Sequence[int], amount: Amount, label: str) -> Total:
        return self._ceiling(amount, label, (*years, self.year))

    def fall_total(self, amount: Amount, label: str) -> Total:
        year = agreed([_day(row).year for row in self.rows])
        if not self.in_fall.value:
            raise Differ
        return self._ceiling(lambda each: amount(each) if each.in_fall_of(year) else NOTHING, label, (year, year + 1))

    def total_in_any(self, days: int, amount: Amount, label: str) -> Total:
        return self._ceiling(amount, label, None, days)


def _most_in_any(run: timedelta, amounts: Mapping[Placed, Decimal]) -> Decimal:
    rows = sorted(amounts, key=_day)
    days, so_far = list(map(_day, rows)), [_ZERO, *accumulate(map(amounts.__getitem__, rows))]
    return max([so_far[end] - so_far[bisect_right(days, day - run)] for end, day in enumerate(days, 1)])
