"""Whether a file's dates put the month, the day or the year first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from core.errors import quoted
from core.values.dates import DateOrder, date_in_order, show_date

_SHORTEST_MONTH = 28
_PROOFS_NEEDED, _SHARE_NEEDED = 2, 0.25
"""Three fifths of all days are past the 12th of their month. A few such dates among many are more likely slips."""


@dataclass(frozen=True)
class OpenOrder:
    """A question for the user: the dates can be read in more than one order."""

    ways: dict[DateOrder, str]
    """For each order, the file's first and last dates when read that way."""

    def __str__(self) -> str:
        ways = "; or ".join(f"{order.label} ({order}): {dates}" for order, dates in self.ways.items())
        return f"Say which order the dates are in. From first to last, they are {ways}."


def settle_order(texts: Sequence[str], *, american: bool, frequent: bool) -> DateOrder | OpenOrder | None:
    """The order of these dates, which are a file's distinct dates in numbers, from its top to its bottom.

    American dates put the month first unless one cannot. `frequent` says that the rows are expected days apart at most.
    """
    readings = {order: [date_in_order(text, order) for text in texts] for order in DateOrder}
    possible = [order for order, days in readings.items() if all(days)]
    if not texts:
        return None
    if american and DateOrder.MDY in possible:
        if frequent and DateOrder.DMY in possible and _is_monthly_only_by_reading(readings):
            return _question(texts, readings, [DateOrder.MDY, DateOrder.DMY])
        return DateOrder.MDY
    if not possible:
        # Some date is wrong in any order, and its row will be refused.
        return DateOrder.MDY if american else max(readings, key=lambda order: sum(map(bool, readings[order])))
    if all(readings[order] == readings[possible[0]] for order in possible) and _is_proven(possible[0], readings):
        return possible[0]
    rivals = [
        order for order in DateOrder if order in possible or (order is not DateOrder.YMD and any(readings[order]))
    ]
    return _question(texts, readings, rivals)


def _is_proven(order: DateOrder, readings: dict[DateOrder, list[date | None]]) -> bool:
    """Whether enough dates rule out the usual other order, or none would be read differently by it."""
    rival = readings[DateOrder.DMY if order is DateOrder.MDY else DateOrder.MDY]
    at_stake = any(other not in (None, own) for own, other in zip(readings[order], rival, strict=True))
    return not at_stake or rival.count(None) >= max(_PROOFS_NEEDED, _SHARE_NEEDED * len(rival))


def _is_monthly_only_by_reading(readings: dict[DateOrder, list[date | None]]) -> bool:
    """Whether dates that would be a month apart with the month first are days apart with the day first."""

    def gaps(order: DateOrder) -> list[int]:
        return [(later - day).days for day, later in pairwise(sorted(set(filter(None, readings[order]))))]

    month_first = gaps(DateOrder.MDY)
    return bool(month_first) and max(gaps(DateOrder.DMY)) < _SHORTEST_MONTH <= min(month_first)


def _question(texts: Sequence[str], readings: dict[DateOrder, list[date | None]], orders: list[DateOrder]) -> OpenOrder:
    def span(days: list[date | None]) -> str:
        first, last = (show_date(day) if (day := days[end]) else quoted(texts[end]) for end in (0, -1))
        impossible = f", where {quoted(texts[days.index(None)])} is no date" if None in days else ""
        return f"{first} to {last}{impossible}"

    return OpenOrder({order: span(readings[order]) for order in orders})
