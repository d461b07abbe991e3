"""A batch's readings as a printed log sets them out: a round of the probes to a row, or a logger's by the day."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, time
from decimal import Decimal
from itertools import groupby

from worksheets.compost.calc.temperatures import fahrenheit
from worksheets.compost.records.logs import Reading

_MOST_ROUNDS_A_DAY = 4
_MOST_PROBES = 8
"""Past either of these, a log is too long or too wide to print in full."""


def by_day(readings: Iterable[Reading]) -> list[list[Reading]]:
    """Each day's readings in order of time. Those with no date come last."""
    in_order = sorted(
        readings, key=lambda each: (Reading.date.raw(each) or date.max, Reading.time.raw(each) or time.min, each.id)
    )
    return [list(day) for _, day in groupby(in_order, Reading.date.raw)]


def is_measured(reading: Reading) -> bool:
    """Whether a temperature was entered, even one that cannot be read."""
    return any(each.name in (*reading.values, *reading.unreadable) for each in (Reading.fahrenheit, Reading.celsius))


def probes_of(readings: Iterable[Reading]) -> list[str | None]:
    """The probes that gave a temperature, in the order in which they were first read."""
    return list(dict.fromkeys(Reading.probe.raw(each) for each in readings if is_measured(each)))


def rounds_of(day: Sequence[Reading]) -> list[list[Reading]]:
    """One day's readings, with a new round begun whenever a probe is read again."""
    rounds: list[list[Reading]] = [[]]
    for reading in day:
        if is_measured(reading) and Reading.probe.raw(reading) in probes_of(rounds[-1]):
            rounds.append([])
        rounds[-1].append(reading)
    return rounds


def is_too_long_to_print(readings: Sequence[Reading]) -> bool:
    return len(probes_of(readings)) > _MOST_PROBES or any(
        len(rounds_of(day)) > _MOST_ROUNDS_A_DAY for day in by_day(readings)
    )


def ranked(day: Iterable[Reading], measure: Callable[[Reading], Decimal | None]) -> list[Reading]:
    """The readings that have this measure, the lowest first."""
    return sorted((each for each in day if measure(each) is not None), key=lambda each: measure(each) or 0)


def summary_of(day: Sequence[Reading]) -> list[Reading]:
    """The readings that stand for a day: its extremes, its turnings, and each different note and set of initials."""
    temperatures = ranked(day, fahrenheit)
    kept = [temperatures[0], temperatures[-1]] if temperatures else [day[0]]
    kept += [each for field in (Reading.moisture, Reading.oxygen) for each in ranked(day, field.raw)[:1]]
    kept += [each for each in day if Reading.turned.raw(each)][:1]
    for field in (Reading.initials, Reading.note):
        kept += {text: each for each in day if (text := field.raw(each))}.values()
    kept += [each for each in day if each.unreadable]
    return list(dict.fromkeys(kept))
