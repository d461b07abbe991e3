"""A normal year, month by month, once the plan of pump-outs has been followed long enough to repeat."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from core.model.book import Book, derived
from core.values.logic import Fact, all_of, answered
from core.values.numbers import rounded
from core.values.quantities import Quantity, total
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.climate import DAYS_IN
from worksheets.storage.calc.levels import operating_volume
from worksheets.storage.calc.routing import own_streams, volume_in, yearly_volume
from worksheets.storage.calc.structures import directly_upstream, series, unit_of
from worksheets.storage.records.climate import Month
from worksheets.storage.records.structures import PumpOut

_ZERO = Decimal(0)
_PLACES = 6
"""Finer differences are only the residue of division."""


class MonthPlan(NamedTuple):
    inflow: Decimal
    removal: Decimal | None = _ZERO
    """None empties it."""
    times: int = 1


class MonthBalance(NamedTuple):
    month: Month
    start: Decimal
    inflow: Decimal
    pumped: Decimal
    over: Decimal
    """What does not fit under the operating level. Storage in series passes it on."""
    end: Decimal
    peak: Decimal


def _year(room: Decimal, plans: Mapping[Month, MonthPlan], held: Decimal) -> list[MonthBalance]:
    periods = []
    for month, (inflow, removal, times) in plans.items():
        start, pumped, over, peak = held, _ZERO, _ZERO, held
        for _ in range(times):
            held += inflow / times
            peak, over, held = max(peak, held), over + max(held - room, _ZERO), min(held, room)
            taken = held if removal is None else min(held, removal / times)
            pumped, held = pumped + taken, held - taken
        periods.append(MonthBalance(month, start, inflow, pumped, over, held, peak))
    return periods


def settled_year(room: Decimal, plans: Mapping[Month, MonthPlan]) -> list[MonthBalance]:
    """The year that repeats, starting with the month after the one that leaves it emptiest."""
    first = _year(room, plans, _ZERO)
    year = _year(room, plans, first[-1].end)
    if rounded(year[-1].end - first[-1].end, _PLACES) > 0:
        # More comes in than is taken out, so however slowly, it ends up full.
        year = _year(room, plans, _year(room, plans, room)[-1].end)
    after = 1 + min(reversed(range(len(year))), key=lambda index: year[index].end)
    return year[after:] + year[:after]


def pump_outs(book: Book, structure: Structure) -> Sequence[PumpOut]:
    return book.where(PumpOut, PumpOut.structure, structure.id)


class Balance(NamedTuple):
    known: Fact
    periods: Sequence[MonthBalance]
    """Empty until it is known."""

    @property
    def first_over(self) -> MonthBalance | None:
        return next((period for period in self.periods if rounded(period.over, _PLACES)), None)


@derived
def monthly_inflow(book: Book, structure: Structure, month: Month) -> Quantity:
    """The month's inflow from a storage's own sources, without what flows on from storage upstream."""
    streams = own_streams(book, structure)
    inflow = total(volume_in(book, stream, structure) * stream.share_in(month) for stream in streams)
    return inflow.named(f"Entering {book.name(structure)} in {month.label}", unit_of(book, structure), 0)


@derived
def balance(book: Book, structure: Structure) -> Balance:
    room = operating_volume(book, structure)
    upstream = {feeder: balance(book, feeder) for feeder in directly_upstream(book, structure)}
    inflows = {month: monthly_inflow(book, structure, month) for month in Month}
    known = all_of(
        answered(room, yearly_volume(book, structure), *inflows.values()), *(each.known for each in upstream.values())
    )
    if not known.is_true:
        return Balance(known, ())
    plans = {}
    for month, inflow in inflows.items():
        passed_on = sum(
            period.over + period.pumped * (not book.slot(PumpOut, feeder, month).to_field.is_true)
            for feeder, each in upstream.items()
            for period in each.periods
            if period.month is month
        )
        out = book.slot(PumpOut, structure, month)
        removal = None if out.emptied.is_true else out.amount.value or _ZERO
        plans[month] = MonthPlan((inflow.value or _ZERO) + passed_on, removal, int(out.times.value or 1))
    return Balance(known, settled_year(max(room.value or _ZERO, _ZERO), plans))


def is_planned(book: Book, last: Structure) -> bool:
    return any(pump_outs(book, each) for each in series(book, last))


def overflows(book: Book, last: Structure) -> bool:
    """Whether its planned pump-outs leave more than fits under the operating level."""
    return is_planned(book, last) and balance(book, last).first_over is not None


def longest_wait(book: Book, structure: Structure) -> Quantity:
    """The most days from one month with a pump-out to the next. Blank with no pump-out."""
    planned = [each for each in pump_outs(book, structure) if each.emptied.is_true or each.amount.value]
    times = {each.month.value: each.times.value or 1 for each in planned}
    longest = waited = _ZERO
    for month in [*Month, *Month]:
        waited += (DAYS_IN[month].value or _ZERO) / times.get(month, 1)
        if month in times:
            longest, waited = max(longest, waited), _ZERO
    entries = tuple(each.emptied if each.emptied.is_true else each.amount for each in planned)
    return Quantity(rounded(longest, 0) if planned else None, "Longest time between pump-outs", entries, unit="days")
