"""Totals per acre on the same ground, where an application may cover only part of a field.

Applications with the same strip name lie on the same ground, and those with different names do not. One that names no
strip may lie anywhere. So a total is known to be between two figures, and a strip is asked for only if they differ on
whether a limit is kept.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any, Generic, NamedTuple, TypeVar

from core.model.book import folded
from core.values.logic import Comparison, Fact, answered, at_most
from core.values.numbers import rounded
from core.values.quantities import Quantity
from core.values.traced import Traced

_ZERO, _SETTLED_PLACES = Decimal(0), 12


class Coverage:
    """The part of a field that an application covers."""

    def __init__(self, acres: Quantity, strip: Traced[str], whole: Quantity, lacks: Sequence[Traced[Any]]) -> None:
        self.acres, self.strip, self.whole = acres, strip, whole
        self.lacks = lacks
        """The blank entries without which nothing can be said of the application."""
        self.gap = None if acres.value is None or whole.value is None else max(whole.value - acres.value, _ZERO)
        """The acres of the field that it leaves out."""
        self.patch = folded(strip.value) if strip.value and self.gap != 0 else ""
        """The name of its strip, unless it covers the whole field."""


C = TypeVar("C", bound=Coverage)


class Subtotal(NamedTuple):
    """What some applications add to a total."""

    sum: Decimal
    counted: Sequence[tuple[Coverage, Decimal]]
    """Each application that adds something, with its amount."""
    blanks: Sequence[Traced[Any]]
    has_strips: bool

    def plus(self, more: Subtotal) -> Subtotal:
        counted, blanks = [*self.counted, *more.counted], [*self.blanks, *more.blanks]
        return Subtotal(self.sum + more.sum, counted, blanks, self.has_strips or more.has_strips)


class RunningTotal(Generic[C]):
    """One amount, added up once over applications in order, so that the subtotal before each is at hand."""

    def __init__(
        self, applications: Iterable[C], amount: Callable[[C], Quantity], among: Callable[[C], bool] | None = None
    ) -> None:
        self._counted: list[tuple[Coverage, Decimal]] = []
        self._blanks: list[Traced[Any]] = []
        so_far, has_strips = _ZERO, False
        self._steps = [(so_far, 0, 0, has_strips)]
        for each in applications:
            if among and not among(each):
                pass
            elif each.lacks:
                self._blanks += each.lacks
            elif (value := (quantity := amount(each)).value) is None:
                self._blanks.append(quantity)
            elif value:
                self._counted.append((each, value))
                so_far, has_strips = so_far + value, has_strips or bool(each.patch)
            self._steps.append((so_far, len(self._counted), len(self._blanks), has_strips))

    def first(self, count: int) -> Subtotal:
        so_far, counted, blanks, has_strips = self._steps[count]
        return Subtotal(so_far, self._counted[:counted], self._blanks[:blanks], has_strips)


class Total:
    """An application's own amount, with the most that others add on the same ground in any of some periods."""

    def __init__(self, covered: Coverage, own: Quantity, label: str, periods: Sequence[Subtotal]) -> None:
        self._covered, self.own, self.label, self._periods = covered, own, label, periods
        self.blanks = [entry for period in periods for entry in period.blanks]
        self.most = max([_most(covered, period) for period in periods])
        """What the others add if they all lie on its ground, as far as their strips allow."""

    @property
    def least(self) -> Decimal:
        """What the others add however they lie."""
        return max(_least(self._covered, period) for period in self._periods)

    @property
    def _unplaced(self) -> list[Traced[Any]]:
        """The blank entries that would say where on the field the applications lie."""
        partial = (period for period in self._periods if any(each.gap != 0 for each, _ in period.counted))
        parts = [each for period in partial for each in (self._covered, *(other for other, _ in period.counted))]
        entries = (entry for each in parts if each.gap != 0 for entry in (each.strip, each.acres, each.whole))
        return [entry for entry in entries if entry.value is None]

    def _with(self, others: Decimal) -> Quantity:
        own = self.own
        total = own + Quantity(others, "Already on that ground", unit=own.unit) if others else own
        total = total.named(self.label, own.unit, own.places)
        # Converting units leaves a residue in the 28th digit.
        total.value = None if total.value is None else rounded(total.value, _SETTLED_PLACES)
        return total

    def within(self, limit: Quantity, keeps: Callable[[Quantity, Quantity], Comparison] = at_most) -> Fact:
        """Whether the total keeps to an upper limit. Where that turns on how the applications lie, it asks."""
        most = keeps(self._with(self.most), limit)
        if most.value:
            return answered(*self.blanks) if self.blanks else most
        if not (least := keeps(self._with(self.least), limit)).value:
            return least
        return answered(*unknown) if (unknown := self.blanks or self._unplaced) else most

    def room(self, limit: Quantity) -> Decimal | None:
        """How much the application may surely be."""
        return None if limit.value is None or self.blanks else max(limit.value - self.most, _ZERO)


class _Patch:
    """The applications that lie on one strip, or one application that names none."""

    def __init__(self) -> None:
        self.amount, self.acres = _ZERO, _ZERO
        self.gap: Decimal | None = None

    def add(self, application: Coverage, amount: Decimal) -> None:
        self.amount += amount
        if application.gap is not None and (self.gap is None or application.gap < self.gap):
            self.gap, self.acres = application.gap, application.acres.value or _ZERO


def _patches(covered: Coverage, others: Subtotal) -> dict[object, _Patch]:
    patches: defaultdict[object, _Patch] = defaultdict(_Patch)
    for each, value in ((covered, _ZERO), *others.counted):
        patches[each.patch or each].add(each, value)
    return patches


def _most(covered: Coverage, others: Subtotal) -> Decimal:
    """Of strips with different names that fit on the field side by side, only one is under any ground."""
    if not others.has_strips:
        return others.sum
    patches = _patches(covered, others)
    named = [each for name, each in patches.items() if isinstance(name, str)]
    if any(each.gap is None for each in named) or sum(each.acres for each in named) > (covered.whole.value or _ZERO):
        return others.sum
    beside = patches[covered.patch].amount if covered.patch else max(each.amount for each in named)
    return others.sum + beside - sum(each.amount for each in named)


def _least(covered: Coverage, others: Subtotal) -> Decimal:
    """Patches must all overlap somewhere while the acres that they leave out do not add up to the field."""
    patches, whole = _patches(covered, others), covered.whole.value or _ZERO
    own = patches[covered.patch or covered]
    least, left_out = own.amount, whole if own.gap is None else own.gap
    placed = ((each.gap, -each.amount) for each in patches.values() if each is not own and each.gap is not None)
    for gap, less in sorted(placed):
        if gap == 0 or left_out + gap < whole:
            least, left_out = least - less, left_out + gap
    if covered.gap == 0 and whole:
        spread = sum((value * min(each.acres.value or _ZERO, whole) for each, value in others.counted), _ZERO)
        least = max(least, min(_most(covered, others), rounded(spread / whole, _SETTLED_PLACES)))
    return least
