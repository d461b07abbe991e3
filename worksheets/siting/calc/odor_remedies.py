"""The smallest sets of added practices that bring an odor score up to the standard."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations
from math import comb
from typing import NamedTuple

from core.model.book import Book
from core.rules.verdicts import Remedy
from core.values.choices import Option
from core.values.logic import at_least
from core.values.quantities import Quantity
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.odor_conflicts import record_against_practice
from worksheets.siting.calc.odor_score import credits, score_of, scoring_with
from worksheets.siting.calc.odor_table_a import (
    CHART_3,
    SOLID,
    code_of,
    odor_with,
    practice_faults,
    practices_for,
    predicted_odor,
    scored_structures,
    treats,
)
from worksheets.siting.records.odor import Cluster, OdorSource, Practice

MOST_OFFERED = 12
LARGEST_SET = 12
_MOST_SETS_RANKED = 3_000
_MOST_SETS_SCORED = 60


class Addition(NamedTuple):
    structure: Structure
    practice: Option
    odor: Decimal
    factor: Decimal
    """What it multiplies the structure's odor by."""

    @property
    def group(self) -> tuple[str, str]:
        return self.structure.id, self.practice[0]


def _with(current: Sequence[Option], added: Sequence[Option]) -> tuple[Option, ...]:
    """An added practice takes the place of the one from its group."""
    replaced = {practice[0] for practice in added}
    return tuple(each for each in Practice if each in added or (each in current and each[0] not in replaced))


def _additions(book: Book, structure: Structure) -> Iterator[Addition]:
    current, odor = book.slot(OdorSource, structure).practices.ticked, predicted_odor(book, structure).value
    unsuited = "liquid" if code_of(book, structure).value is SOLID else "solid"
    for practice in practices_for(structure):
        trial = _with(current, [practice])
        if treats(book, structure, current) and not treats(book, structure, trial):
            continue  # A flush elsewhere may depend on the treatment that this would replace.
        if record_against_practice(book, structure, practice):
            continue
        if odor and not CHART_3.tagged(practice, unsuited) and not practice_faults(book, structure, trial):
            lowered = odor_with(book, structure, trial).value
            if lowered is not None and lowered < odor:
                yield Addition(structure, practice, odor, lowered / odor)


def _odor_removed(additions: Sequence[Addition]) -> Decimal:
    left: dict[str, Decimal] = {}
    for each in additions:
        left[each.structure.id] = left.get(each.structure.id, each.odor) * each.factor
    return sum({each.structure.id: each.odor for each in additions}.values()) - sum(left.values(), Decimal(0))


def _promising_sets(additions: Sequence[Addition], size: int) -> list[tuple[Addition, ...]]:
    """The sets of this size to score: every single practice, or the larger sets that remove the most odor."""
    pool = sorted(additions, key=lambda each: -_odor_removed([each]))
    if comb(len(pool), size) > _MOST_SETS_RANKED:
        pool = list({each.group: each for each in reversed(pool)}.values())
        pool.sort(key=lambda each: -_odor_removed([each]))
    while comb(len(pool), size) > _MOST_SETS_RANKED:
        pool.pop()
    sets = [chosen for chosen in combinations(pool, size) if len({each.group for each in chosen}) == size]
    sets.sort(key=lambda chosen: -_odor_removed(chosen))
    return sets if size == 1 else sets[:_MOST_SETS_SCORED]


def _described(book: Book, addition: Addition) -> str:
    current = book.slot(OdorSource, addition.structure).practices.ticked
    removed = " and ".join(each.label for each in current if each not in _with(current, [addition.practice]))
    return f"{addition.practice.label} on {book.name(addition.structure)}" + f" (removes {removed})" * bool(removed)


def _trial(book: Book, cluster: Cluster | None, odor_plan: bool, chosen: Sequence[Addition]) -> tuple[Quantity, Remedy]:
    practices = {
        structure: _with(
            book.slot(OdorSource, structure).practices.ticked,
            [each.practice for each in chosen if each.structure is structure],
        )
        for structure in dict.fromkeys(each.structure for each in chosen)
    }
    odors = [
        odor_with(book, each, practices[each]) if each in practices else predicted_odor(book, each)
        for each in scored_structures(book, cluster)
    ]
    worked = scoring_with(book, cluster, odors)
    score = score_of(book, worked.separation, credits(book, odor_plan), worked.odor)
    words = " and ".join(_described(book, each) for each in chosen)
    entries = [(book.slot(OdorSource, each), OdorSource.practices, ticked) for each, ticked in practices.items()]
    return score, Remedy(f"{words}: scores {score}", entries)


def passing_sets(book: Book, cluster: Cluster | None, odor_plan: bool) -> list[Remedy]:
    """The smallest sets of added practices that pass, mildest first.

    Each is scored in full, because less odor from a structure also moves the weighted distance.
    """
    additions = [each for structure in scored_structures(book, cluster) for each in _additions(book, structure)]
    for size in range(1, LARGEST_SET + 1):
        passing = []
        for chosen in _promising_sets(additions, size):
            score, remedy = _trial(book, cluster, odor_plan, chosen)
            if at_least(score, OdorLaw.of(book).passing_score).is_true:
                passing.append((score.value or 0, remedy))
        if passing:
            return [remedy for _, remedy in sorted(passing, key=lambda each: each[0])[:MOST_OFFERED]]
    return []
