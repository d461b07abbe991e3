"""Three-valued facts. Each keeps only the parts that decided it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from typing import Any, NamedTuple

from core.values.numbers import show_number, with_unit
from core.values.quantities import Quantity, total, whole_number
from core.values.traced import Place, Source, Traced, Words, spoken


class Fact(Traced[bool]):
    """True, false, or not yet known. `&`, `|` and `~` follow Kleene's logic."""

    def __and__(self, other: Fact) -> Fact:
        if self.value:
            return Fact(other.value, "", (self, other) if other.value else (other,))
        return Fact(self.value, "", (self,)) if other.value else _combine((self, other), False)

    def __or__(self, other: Fact) -> Fact:
        if self.value is False:
            return Fact(other.value, "", (self, other) if other.value is False else (other,))
        return Fact(self.value, "", (self,)) if other.value is False else _combine((self, other), True)

    def __invert__(self) -> Fact:
        return Fact(None if self.value is None else not self.value, "", (self,))

    @property
    def is_true(self) -> bool:
        """Whether it is known to hold. This is for choosing what to test, since a plain bool keeps no trace."""
        return self.value is True

    @property
    def is_false(self) -> bool:
        """Whether it is known not to hold."""
        return self.value is False

    @property
    def text(self) -> str:
        return "" if self.value is None else "Yes" if self.value else "No"

    def named(self, label: str) -> Fact:
        return Fact(self.value, label, (self,))

    def said(self, true: Words = "", false: Words = "") -> Fact:
        """The same fact, explained in these words instead of by its parts."""
        words = true if self.value else false
        return Statement(self.value, parts=(self,), words=words) if words else self

    def failing_with(self, words: Words) -> Fact:
        """The same fact, which gives no reason if it holds and these words if it does not."""
        return holds(self.value, self, otherwise=words)

    def resting_on(self, *provisions: Fact) -> Fact:
        """The same fact, carrying the basis of the provisions that make it the test, whether it holds or not."""
        return Fact(self.value, parts=(self, *provisions))

    def reasons(self) -> list[str]:
        """Sentences that say why this is true or false."""
        if self.value is None:
            return []
        if self.place:
            return [f"{self.label}: {self.text.lower()}."]
        return [reason for part in self.parts if isinstance(part, Fact) for reason in part.reasons()]


class Statement(Fact, kw_only=True):
    """A fact with its own sentence."""

    words: Words

    def reasons(self) -> list[str]:
        return [] if self.value is None else [spoken(self.words)]


class Doubt(Statement):
    """Unknown because records disagree, and not because an entry is blank. Its parts ask for what would settle it."""


def in_doubt(words: Words, parts: tuple[Traced[Any], ...]) -> Doubt:
    return Doubt(None, parts=parts, words=words)


class Contradicted(Statement, kw_only=True):
    """A statement that is false because of a record, whatever was answered."""

    entry: Place


class Relation(NamedTuple):
    holds: Callable[[Decimal, Decimal], bool]
    true: str
    false: str
    upward: bool
    sign: str


_made: ContextVar[list[Comparison] | None] = ContextVar("comparisons made", default=None)


@contextmanager
def comparisons_made() -> Iterator[list[Comparison]]:
    """Gather every comparison that this thread makes meanwhile, including those that no trace keeps."""
    made: list[Comparison] = []
    token = _made.set(made)
    try:
        yield made
    finally:
        _made.reset(token)


class Comparison(Fact, kw_only=True):
    actual: Quantity
    relation: Relation
    limit: Quantity

    @property
    def margin(self) -> Decimal | None:
        """The room left; negative by the amount that is lacking."""
        if self.actual.value is None or self.limit.value is None:
            return None
        difference = self.actual.value - self.limit.value
        return difference if self.relation.upward else -difference

    @property
    def gap(self) -> str:
        """The size of the margin, with its unit."""
        if (margin := self.margin) is None:
            return ""
        places = self.limit.places if self.actual.places is None else self.actual.places
        return with_unit(show_number(abs(margin), places, [Decimal(0)]), self.actual.unit or self.limit.unit)

    def reasons(self) -> list[str]:
        if self.value is None:
            return []
        actual = with_unit(self.actual.shown(self.limit), self.actual.unit)
        limit = with_unit(self.limit.shown(self.actual), self.limit.unit)
        words = self.relation.true if self.value else self.relation.false
        return [f"{self.actual.label or 'The figure'}: {actual}, {words} {limit}."]


_AT_LEAST = Relation(operator.ge, "at least", "less than", upward=True, sign=">=")
_MORE_THAN = Relation(operator.gt, "more than", "not more than", upward=True, sign=">")
_AT_MOST = Relation(operator.le, "not more than", "more than", upward=False, sign="<=")
_LESS_THAN = Relation(operator.lt, "less than", "not less than", upward=False, sign="<")
_EQUAL = Relation(operator.eq, "exactly", "not", upward=True, sign="=")


def _compared(actual: Quantity, relation: Relation, limit: Quantity | int) -> Comparison:
    if not isinstance(limit, Quantity):
        limit = whole_number(limit)
    left, right = actual.value, limit.value
    value = None if left is None or right is None else relation.holds(left, right)
    comparison = Comparison(value, "", (actual, limit), actual=actual, relation=relation, limit=limit)
    if (made := _made.get()) is not None:
        made.append(comparison)
    return comparison


def at_least(actual: Quantity, limit: Quantity | int) -> Comparison:
    return _compared(actual, _AT_LEAST, limit)


def more_than(actual: Quantity, limit: Quantity | int) -> Comparison:
    return _compared(actual, _MORE_THAN, limit)


def at_most(actual: Quantity, limit: Quantity | int) -> Comparison:
    return _compared(actual, _AT_MOST, limit)


def less_than(actual: Quantity, limit: Quantity | int) -> Comparison:
    return _compared(actual, _LESS_THAN, limit)


def equal(actual: Quantity, limit: Quantity | int) -> Comparison:
    return _compared(actual, _EQUAL, limit)


def _combine(facts: tuple[Fact, ...], decisive: bool) -> Fact:
    outcome: bool | None = not decisive
    for fact in facts:
        if fact.value is decisive:
            outcome = decisive
            break
        if fact.value is None:
            outcome = None
    if outcome is None or outcome is decisive:
        facts = tuple([fact for fact in facts if fact.value is outcome])
    return Fact(outcome, "", facts)


def all_of(*facts: Fact) -> Fact:
    return _combine(facts, False)


def any_of(*facts: Fact) -> Fact:
    return _combine(facts, True)


def answered(*inputs: Traced[Any]) -> Fact:
    """True once every input is filled in, whatever it says; unknown until then."""
    for entry in inputs:
        if not entry.is_answer:
            return Fact(None, "", tuple([_unless_answered(each) for each in inputs]))
    # A yes or no is no reason here, so each is kept from `reasons` behind a plain value.
    return Fact(True, "", (Traced(True, "", inputs),) if inputs else ())


def _unless_answered(entry: Traced[Any]) -> Traced[bool]:
    if entry.is_answer or entry.value is None:
        return Traced(entry.is_answer or None, "", (entry,))
    return asking_for(entry)


def asking_for(entry: Traced[Any]) -> Fact:
    """Unknown, with this entry as the missing input even if it is filled: what it says does not settle the matter."""
    return Fact(None, origin=entry.origin)


def holds(value: bool | None, *entries: Traced[Any], otherwise: Words) -> Fact:
    """A test that no comparison expresses: the entries that it read, and what to say if it fails."""
    return Statement(value, parts=entries, words="" if value else otherwise)


def on_record(entry: Traced[Any]) -> Fact:
    """For approvals and waivers, where no record means that there is none."""
    found = entry.is_answer
    return Statement(found, parts=(entry,), words=f"{entry.label}: {'on' if found else 'none on'} record.")


def claimed(answer: Fact) -> Fact:
    """For an exception that nobody need answer for: it holds only where it is known to."""
    return answer if answer.value is not None else Statement(False, parts=(answer,), words="")


def on_total(terms: Sequence[Quantity], label: str, within: Callable[[Quantity], Comparison]) -> Comparison:
    """An upper limit on a sum of terms that cannot be negative: the known ones alone may already break it."""

    def summed(some: Sequence[Quantity]) -> Comparison:
        return within(
            some[0] if len(terms) == len(some) == 1 else total(some).named(label, terms[0].unit if terms else "")
        )

    partial = summed([term for term in terms if term.value is not None])
    return partial if partial.value is False else summed(terms)


def standing_on(sources: Collection[Source]) -> Fact:
    """True, with no working but these cells, for where the rest would be too much to keep."""
    return Fact(True, "", tuple(Fact(True, origin=each) for each in sorted(sources))) if sources else YES


def pick(condition: Fact, if_true: Quantity, if_false: Quantity) -> Quantity:
    if condition.value is None:
        return Quantity(None, parts=(condition,), unit=if_true.unit)
    return (if_true if condition.value else if_false).given(condition)


YES = Fact(True)
NO = Fact(False)
