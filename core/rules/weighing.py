"""Trying a rule on each source of the facts that it reads, so that no verdict rests on the kinder of two."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from functools import cache
from itertools import combinations
from typing import TypeAlias, TypeVar

from core.model.book import Book
from core.model.conflicts import Conflict
from core.rules.verdicts import Remedy, Status, Turning, Verdict
from core.values.logic import Fact, all_of, asking_for, in_doubt
from core.values.numbers import rounded
from core.values.traced import spoken

K = TypeVar("K", bound=Hashable)
Reading: TypeAlias = frozenset[Conflict]
"""The conflicts in which the other source is supposed to be right."""

_MOST_FULLY_COMBINED, _MOST_TRIED_ALONE, _MOST_NAMED, _PLACES_TAKEN_OVER = 4, 12, 3, 2
_SETTLE = "Correct one of them, or keep the entry and give your reason."


@contextmanager
def conflicts_met(book: Book) -> Iterator[Callable[[], list[Conflict]]]:
    """Gives a function that lists the conflicts read so far. The caller weighs them, so they go no further."""
    with book.memo.noting() as notes:
        yield lambda: [] if book.memo.supposed else sorted(note for note in notes if isinstance(note, Conflict))
        notes -= {note for note in notes if isinstance(note, Conflict)}


def readings(conflicts: Collection[Conflict]) -> Iterator[Reading]:
    """The ways in which the other sources may be right, the simplest first.

    Conflicts that push the same way are taken together, since together they push hardest.
    """
    groups = defaultdict(list)
    for conflict in conflicts:
        groups[conflict.direction].append(conflict)
    count = len(groups)
    for size in range(1, count + 1) if count <= _MOST_FULLY_COMBINED else (1, 2, count - 1, count):
        for chosen in combinations(groups.values(), size):
            yield frozenset(conflict for group in chosen for conflict in group)


def weighed(book: Book, judge: Callable[[], Mapping[K, Verdict | None]]) -> dict[K, Verdict]:
    """The verdicts on the entries as typed, except that one which turns on a conflict is open and shows both values.

    `judge` is called again for each reading, so it must read the book afresh each time.
    """
    with conflicts_met(book) as met:
        verdicts = {key: verdict for key, verdict in judge().items() if verdict}
        if not (conflicts := met()):
            return verdicts

        @cache
        def changed_by(reading: Reading) -> dict[K, str]:
            with book.memo.supposing(reading):
                others = judge()
                turned = (key for key in {**verdicts, **others} if _turns(verdicts.get(key), others.get(key), reading))
                return {key: _outcome(others.get(key)) for key in turned}

        opened: dict[K, Verdict] = {}
        for reading in readings(conflicts):
            for key, outcome in changed_by(reading).items():
                if key not in opened:
                    few = sorted(reading) if len(reading) <= _MOST_TRIED_ALONE else []
                    alone = [conflict for conflict in few if key in changed_by(frozenset([conflict]))]
                    words = changed_by(frozenset(alone)).get(key, outcome) if alone else outcome
                    opened[key] = _opened(book, verdicts.get(key), alone or sorted(reading), words)
    return verdicts | opened


def weighed_verdict(book: Book, judge: Callable[[], Verdict | None]) -> Verdict | None:
    """`weighed`, for a single verdict."""
    return weighed(book, lambda: {None: judge()}).get(None)


def _turns(typed: Verdict | None, other: Verdict | None, reading: Reading) -> bool:
    typed_is_open, other_is_open = (bool(each and each.status.is_open) for each in (typed, other))
    if not typed_is_open:
        return other_is_open
    # An unconfirmed value cannot excuse a failure.
    return not other_is_open and all(conflict.settlement for conflict in reading)


def _outcome(verdict: Verdict | None) -> str:
    """How the rule comes out on the other values. It is put into words while they are still supposed."""
    if verdict is None or not verdict.status.is_open:
        return "nothing would be open."
    if verdict.status is Status.NEEDS_INPUT:
        return "it would need more input."
    reasons = dict.fromkeys(filter(None, [spoken(verdict.message), *verdict.test.reasons()]))
    status = "not be met" if verdict.status is Status.NOT_MET else "need approval"
    return " ".join([f"it would {status}.", *reasons])


def _opened(book: Book, typed: Verdict | None, conflicts: Sequence[Conflict], outcome: str) -> Verdict:
    two_sources = [conflict for conflict in conflicts if conflict.settlement]
    sentences = [conflict.words(book) for conflict in conflicts[:_MOST_NAMED]]
    if (more := len(conflicts) - _MOST_NAMED) > 0:
        sentences.append(f"There {'is' if more == 1 else 'are'} {more} more like these.")
    other = f"On the other value{'s' * (len(conflicts) > 1)}" if two_sources else "At worst"
    turning = Turning(two_sources, " ".join([*sentences, f"{other} {outcome}", *[_SETTLE] * bool(two_sources)]))

    def remedies() -> list[Remedy]:
        own = typed.remedies() if typed and typed.remedies else ()
        return [*own, *(remedy for conflict in two_sources for remedy in _correction(book, conflict))]

    if typed and typed.status.is_open:
        return typed.but(turning=turning, remedies=remedies)
    asked = (entry for each in conflicts for entry in (each.confirmed_by, each.used) if entry is not None)
    both = Fact(True, parts=tuple(value for each in conflicts for value in (each.used, each.other)))
    unknown = all_of(*map(asking_for, asked))
    as_typed = (typed.test, *typed.conditions) if typed else ()
    test = in_doubt("", (unknown,)) if two_sources else unknown
    return Verdict(
        Status.NEEDS_INPUT,
        test,
        (both, *as_typed),
        citation=typed.citation if typed else "",
        remedies=remedies,
        turning=turning,
    )


def _correction(book: Book, conflict: Conflict) -> Iterator[Remedy]:
    """Take over the other source's value, where the entry can hold it."""
    record, field, value = conflict.place.record, conflict.place.field, conflict.other.value
    assert field
    if conflict.stands_in or not isinstance(value, Decimal) or value == rounded(value, _PLACES_TAKEN_OVER):
        with suppress(ValueError):
            entered = None if conflict.stands_in else field.valid(value)
            words = f"{book.describe(conflict.place)}: use {conflict.other_with_source}"
            yield Remedy(words, [(record, field, entered)])
