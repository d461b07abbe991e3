"""A batch's temperature history, day by day, and how far it has come toward pathogen reduction.

A day counts only if its lowest reading is hot, apart from a windrow's dip after it is turned. A day with no reading
does not count, and breaks a run.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple

from core.importing.series import probe_number
from core.model.book import Book, derived
from core.values.dates import unbroken_runs
from core.values.logic import Fact, all_of, at_least
from core.values.quantities import Quantity
from core.values.traced import Traced
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.logs import Batch, Method, Move, Reading, Receipt

ONE_DAY = timedelta(1)


@dataclass
class DayRecord:
    """One day's readings of one batch, in °F."""

    lowest: Reading
    highest: Reading
    low: Decimal
    high: Decimal
    times: dict[time | None, Reading] = field(default_factory=dict)
    undisturbed: Reading | None = None
    """On a day when a windrow was turned, a cold reading that the turning does not explain."""
    dipped: bool = False
    """It was hot, and every cold reading may have followed a turning."""


class TemperatureLog(NamedTuple):
    """A batch's own readings by day, and those that cannot be counted."""

    days: dict[date, DayRecord]
    turned: dict[date, Reading]
    incomplete: list[Reading]
    future: list[Reading]
    hot_readings: int


def fahrenheit(reading: Reading) -> Decimal | None:
    """The reading in °F. Where a row gives both scales, the lower counts."""
    given, celsius = Reading.fahrenheit.raw(reading), Reading.celsius.raw(reading)
    if celsius is None:
        return given
    return celsius * 9 / 5 + 32 if given is None else min(given, celsius * 9 / 5 + 32)


def _read_together(one: Reading, other: Reading) -> bool:
    """Two numbered probes with no time between them are one round of the pile, as on a row of the day's grid."""
    probes = {probe_number(each.probe.value or "") for each in (one, other)} - {None}
    return len(probes) == 2 and one.time.value == other.time.value


def _may_follow(reading: Reading, turning: Reading, record: DayRecord) -> bool:
    """Whether the windrow may have been turned before this reading. Another probe read at that moment was not."""
    taken, turned = reading.time.value, turning.time.value
    if taken is None or turned is None:
        return not _read_together(reading, record.highest)
    return taken > turned or (reading is turning and record.highest.time.value != taken)


def _allow_for_turning(book: Book, batch: Batch, days: dict[date, DayRecord], turned: dict[date, Reading]) -> None:
    """A windrow cools when it is turned, so a cold reading later that day does not cancel the day."""
    hot = ProcessLaw.of(book).hot.value or 0
    mixed = {day: each for day in turned if (each := days.get(day)) and each.low < hot <= each.high}
    for record in mixed.values():
        record.dipped = True
    for reading in book.where(Reading, Reading.batch, batch.id) if mixed else ():
        day, degrees = Reading.date.raw(reading), fahrenheit(reading)
        if day in mixed and degrees is not None and degrees < hot and not _may_follow(reading, turned[day], mixed[day]):
            mixed[day].dipped, mixed[day].undisturbed = False, reading


@derived
def temperature_log(book: Book, batch: Batch) -> TemperatureLog:
    days: dict[date, DayRecord] = {}
    turned: dict[date, Reading] = {}
    incomplete, future, hot = [], [], 0
    today, very_hot = book.as_of.or_latest, ProcessLaw.of(book).aeration.value or 0
    for reading in book.where(Reading, Reading.batch, batch.id):
        day, degrees, was_turned = Reading.date.raw(reading), fahrenheit(reading), Reading.turned.raw(reading)
        if day is None or (degrees is None and not was_turned):
            incomplete.append(reading)
        elif day > today:
            future.append(reading)
        else:
            if was_turned:
                turned[day] = min(turned.get(day, reading), reading, key=lambda each: each.time.value or time.min)
            if degrees is not None:
                record = days.get(day) or days.setdefault(day, DayRecord(reading, reading, degrees, degrees))
                if degrees < record.low:
                    record.lowest, record.low = reading, degrees
                if degrees > record.high:
                    record.highest, record.high = reading, degrees
                record.times[Reading.time.raw(reading)] = reading
                hot += degrees >= very_hot
    if batch.method.value is Method.WINDROW:
        _allow_for_turning(book, batch, days, turned)
    return TemperatureLog(days, turned, incomplete, future, hot)


def inflows(book: Book, batch: Batch) -> Sequence[Move]:
    return book.where(Move, Move.target, batch.id)


@derived
def ancestors(book: Book, batch: Batch) -> Sequence[Batch]:
    """Every batch that went into this one. That includes the batch itself only if the moves form a circle."""
    found, pending = [], [batch]
    while pending:
        for move in inflows(book, pending.pop()):
            if (source := book.follow(move.source)) and source not in found:
                found.append(source)
                pending.append(source)
    return found


def parents(book: Book, batch: Batch, until: date | None) -> list[tuple[Batch, date]]:
    """The batches that went directly into this one by that day, each with the day of its move."""
    if batch in ancestors(book, batch):
        return []
    moves = ((book.follow(move.source), move.date.value) for move in inflows(book, batch))
    return [(source, day) for source, day in moves if source and day and day <= (until or date.max)]


def _went_in(load: Receipt) -> date | None:
    return Receipt.mixed.raw(load) or Receipt.date.raw(load)


@derived
def last_raw_load(book: Book, batch: Batch) -> date | None:
    return max(filter(None, map(_went_in, book.where(Receipt, Receipt.batch, batch.id))), default=None)


def first_day_after(batch: Batch, added: date) -> date:
    """The first day that counts for what was added. That day's own readings may be from before it went in."""
    started = batch.started.or_earliest
    return added + ONE_DAY if added > started else started


def what_it_lacks(incomplete: Reading) -> Traced[Any]:
    return incomplete.date if incomplete.date.value is None else incomplete.fahrenheit


@derived
def _blanks(book: Book, batch: Batch) -> tuple[Traced[Any], ...]:
    """The first few entries that could undo a pass: a reading that may be cold, or a load that may be late."""
    loads = book.where(Receipt, Receipt.batch, batch.id)
    undated = [load.mixed for load in loads if not Receipt.mixed.raw(load)]
    return (*map(what_it_lacks, temperature_log(book, batch).incomplete[:5]), *undated[:5])


def has_raw_material(book: Book, batch: Batch) -> bool:
    """Whether the batch holds anything that did not come from another. One that was there before them does."""
    moves = inflows(book, batch)
    first_move = min((move.date.or_earliest for move in moves), default=date.min)
    existed = min([batch.started.or_latest, *temperature_log(book, batch).days]) < first_move
    return bool(batch.mix.value or book.where(Receipt, Receipt.batch, batch.id) or not moves or existed)


class History(NamedTuple):
    """The days that count toward a batch's pathogen reduction, with any that it carries from a parent."""

    start: date | None
    days: dict[date, DayRecord]
    turned: dict[date, Reading]
    blanks: tuple[Traced[Any], ...] = ()
    split: bool = False
    """It is part of one other batch, whose readings it carries."""
    inherited: bool = False
    """Every part of it had finished pathogen reduction before it was merged."""
    pending: tuple[Fact, ...] = ()
    """Whether the batches merged into it were done, where a blank leaves that open and none is known not to be."""


@derived
def temperature_history(book: Book, batch: Batch, until: date | None) -> History:
    """The readings that count. A split carries its parent's; adding anything not yet done restarts the count."""
    log, sources = temperature_log(book, batch), parents(book, batch, until)
    days, turned, raw = log.days, log.turned, has_raw_material(book, batch)
    merged = [(reduction_progress(book, source, day).done, day) for source, day in sources]
    unfinished = [day for done, day in merged if not done.is_true]
    all_done, blanks = all_of(*(done for done, _ in merged)), _blanks(book, batch)
    pending: tuple[Fact, ...] = (all_done,) if all_done.is_blank else ()
    if split := not raw and len(sources) == 1 and sources[0][0].method.value is batch.method.value:
        before = temperature_history(book, *sources[0])
        if before.inherited:
            return before
        start, pending, least = before.start, before.pending, ProcessLaw.of(book).hot.value or 0
        days = before.days | {
            day: min(before.days.get(day, each), each, key=lambda one: (one.dipped or one.low >= least, one.low))
            for day, each in days.items()
        }
        turned = {day: each for day, each in before.turned.items() if day <= sources[0][1]} | turned
        blanks += before.blanks
    elif not raw and sources and not unfinished:
        return History(None, {}, {}, inherited=True)
    else:
        loaded = last_raw_load(book, batch)
        start = batch.started.value and first_day_after(batch, max([date.min, *unfinished, *filter(None, [loaded])]))
    first, last = start or date.max, min(until or date.max, batch.finished.or_latest)
    counted = {day: days[day] for day in sorted(days) if first <= day <= last}
    return History(start, counted, turned, blanks, split, pending=pending)


class Progress(NamedTuple):
    """How far a batch has come toward pathogen reduction."""

    done: Fact
    hot_days: Quantity
    turnings: Quantity
    longest_run: Quantity
    hours: Quantity
    unbroken: Fact
    """For a windrow: whether one run of consecutive days holds all the days and turnings needed."""
    reached: date | None
    """The day on which the criteria were met."""
    gaps: list[date]
    """The days with no reading, from the start of the count until it was done."""
    needs_dips: bool
    """Whether that run holds only if cold readings after a turning are let pass."""


def _hours(record: History, run: Sequence[date], *, surely: bool) -> Decimal:
    """The hours from a run's first reading to its last. One with no time is placed at its worst, or its best."""
    first, last = record.days[run[0]].times, record.days[run[-1]].times
    begin = min(each or (time.max if surely else time.min) for each in first)
    end = max(each or (time.min if surely else time.max) for each in last)
    return max(
        Decimal(0), Decimal((datetime.combine(run[-1], end) - datetime.combine(run[0], begin)).total_seconds()) / 3600
    )


def _untimed(record: History, run: Sequence[date]) -> Iterator[Traced[time]]:
    return (record.days[day].times[None].time for day in (run[0], run[-1]) if None in record.days[day].times)


@derived
def reduction_progress(book: Book, batch: Batch, until: date | None) -> Progress:
    """The batch's progress toward pathogen reduction, counting only as far as `until` if that is given."""
    law, record = ProcessLaw.of(book), temperature_history(book, batch, until)
    need_days, need_turns, need_hours = (law.process.number(row) for row in ("days", "turnings", "hours"))
    always_hot = [day for day, each in record.days.items() if each.low >= (law.hot.value or 0)]
    hot = sorted([*always_hot, *(day for day, each in record.days.items() if each.dipped)])
    runs, is_windrow = unbroken_runs(hot), batch.method.value is Method.WINDROW

    def figure(value: int | Decimal, label: str, unit: str = "") -> Quantity:
        return Quantity(Decimal(value)).given(law.hot, batch.started).named(label, unit, 1 if unit == "hours" else None)

    def windrow_done(days: Sequence[date]) -> bool:
        return len(days) >= (need_days.value or 0) and sum(day in record.turned for day in days) >= (
            need_turns.value or 0
        )

    def long_enough(run: Sequence[date], *, surely: bool = True) -> bool:
        return _hours(record, run, surely=surely) >= (need_hours.value or 0)

    def first_to(passes: Callable[[Sequence[date]], bool], among: Sequence[Sequence[date]] = runs) -> date | None:
        return next((day for run in among for count, day in enumerate(run, 1) if passes(run[:count])), None)

    def gaps_until(end: date) -> list[date]:
        span = range((end - record.start).days + 1) if record.start else ()
        return [day for offset in span if record.start and (day := record.start + timedelta(offset)) not in record.days]

    hot_days, turnings = (
        figure(len(hot), "Hot days", "days"),
        figure(sum(day in record.turned for day in hot), "Turnings on hot days"),
    )
    hours = figure(max((_hours(record, run, surely=True) for run in runs), default=0), "Hot without a break", "hours")
    perhaps, unbroken_on = None, None
    if is_windrow:
        done = at_least(hot_days, need_days) & at_least(turnings, need_turns)
        reached = next((day for count, day in enumerate(hot, 1) if windrow_done(hot[:count])), None)
        unbroken_on = first_to(windrow_done)
    else:
        done = at_least(hours, need_hours)
        reached = first_to(long_enough)
        if done.is_false and (open_runs := [run for run in runs if long_enough(run, surely=False)]):
            done, perhaps = Fact(None, parts=tuple(_untimed(record, open_runs[0]))), open_runs[0][-1]
    lacking = [*record.blanks, batch.method]
    if record.inherited:
        done = Fact(True).said("All of it had completed pathogen reduction before it was merged.")
    elif any(each.is_blank for each in lacking) and (done.is_true or batch.method.is_blank):
        done = Fact(None, parts=tuple(lacking))
    # If only an unbroken run counts, the daily record is owed until that run is complete.
    unbroken = unbroken_on is not None and not gaps_until(unbroken_on)
    clear_on = first_to(windrow_done, unbroken_runs(always_hot)) if is_windrow else None
    clear = clear_on is not None and not gaps_until(clear_on)
    reached = clear_on if clear else unbroken_on if unbroken else reached
    end = reached or perhaps or min(until or date.max, batch.finished.or_latest, book.as_of.or_latest - ONE_DAY)
    gaps = gaps_until(end)
    if record.pending and (gaps or not done.is_true):
        done, gaps = Fact(None, parts=record.pending), []
    return Progress(
        done,
        hot_days,
        turnings,
        figure(max(map(len, runs), default=0), "Longest run", "days"),
        hours,
        Fact(record.inherited or not is_windrow or unbroken),
        reached,
        gaps,
        unbroken and not clear,
    )
