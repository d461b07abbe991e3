"""The size thresholds of ATCP 51.02 and 51.06, and the room that the herd has under the next one."""

from collections.abc import Iterator
from typing import NamedTuple

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.rules.approvals import approved
from core.values.choices import Choice
from core.values.days import Day
from core.values.logic import Fact, answered, at_least, less_than, more_than, pick
from core.values.quantities import Quantity, greatest
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.site.animal_units import animal_units, factor, units_for_thresholds
from worksheets.shared.site.facility import Permit
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.structures import Stage, Structure
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.approval import EarlierApproval, Ordinance, Project, Proposal


@derived
def project_of(book: Book) -> Choice[Project]:
    """Whether the facility is new or expanded. An expansion conflicts with structures that are all new."""
    project, structures = book.form(Proposal).project, book.rows(Structure)
    if project.value is Project.EXPANDED and structures and all(each.stage.value is Stage.NEW for each in structures):
        return reconciled(book, project, Choice(Project.NEW), "the structures, which are all new")
    return project


def is_granted(book: Book, granted: Day, by: Day | None = None) -> Fact:
    """Whether a listed approval, permit or agreement was granted in time. A blank date is asked for."""
    return approved(book, granted, by=by) if granted.value else answered(granted)


def lower_threshold_stands(book: Book) -> Fact:
    ordinance, law = book.form(Ordinance), ApprovalLaw.of(book)
    return ordinance.threshold_zoned & ordinance.threshold_adopted.before(law.lower_threshold_cutoff)


@derived
def meets_size_threshold(book: Book) -> Fact:
    """Whether the facility meets the size threshold of ATCP 51.02(1), which is the State's or a valid local one."""
    ordinance, law, units = book.form(Ordinance), ApprovalLaw.of(book), units_for_thresholds(book)
    own, local = ordinance.own_threshold, ordinance.threshold
    meets_state = at_least(units, law.threshold)
    if own.is_blank:
        return answered(own, units)
    if own.is_false:
        return meets_state
    under_higher = own & more_than(local, law.threshold) & less_than(units, local)
    past_lower = own & less_than(local, law.threshold) & lower_threshold_stands(book) & more_than(units, local)
    return (meets_state & ~under_higher) | past_lower


@derived
def size_allowed_without_approval(book: Book) -> Quantity | None:
    """The size that the facility may reach with no new approval. A new facility has none."""
    proposal, law = book.form(Proposal), ApprovalLaw.of(book)
    if approvals := book.rows(EarlierApproval):
        return greatest(*(approval.animal_units for approval in approvals)).named("Size already approved", "AU")
    if (project := project_of(book)).value is Project.NEW:
        return None
    return (proposal.baseline * law.growth_allowed).given(project).named("Size allowed without approval", "AU")


@derived
def approval_needed(book: Book) -> Fact:
    needed = book.form(Ordinance).requires_approval & meets_size_threshold(book)
    right = size_allowed_without_approval(book)
    return (needed if right is None else needed & more_than(units_for_thresholds(book), right)).named(
        "Local approval needed"
    )


@derived
def state_ceiling(book: Book, boundary: str) -> Quantity:
    """The longest setback that an ordinance may ask without stricter standards, from a “line” or a “road”."""
    law = ApplicationLaw.of(book)
    small, large = (law.setback_ceilings.number(size, boundary) for size in ("small", "large"))
    return pick(at_least(units_for_thresholds(book), law.large_facility), large, small).named("State ceiling", "ft")


class Threshold(NamedTuple):
    """A herd size at which something more is required."""

    meaning: str
    limit: Quantity
    reachable: bool
    """Whether the herd may equal the limit without crossing it."""


def _thresholds(book: Book) -> Iterator[Threshold]:
    ordinance, state = book.form(Ordinance), ApprovalLaw.of(book).threshold
    yield Threshold("the State's threshold for approval and the nutrient checklist", state, False)
    yield Threshold("longer setbacks and the odor standard", ApplicationLaw.of(book).large_facility, False)
    lower = less_than(ordinance.threshold, state).value
    if ordinance.own_threshold.is_true and (not lower or lower_threshold_stands(book).is_true):
        yield Threshold("the local threshold", ordinance.threshold, bool(lower))
    if (right := size_allowed_without_approval(book)) is not None:
        yield Threshold("the size allowed without a new approval", right, True)
    for permit in book.rows(Permit):
        yield Threshold("the size in the WPDES permit", permit.animal_units, True)


@derived
def next_threshold(book: Book) -> Threshold | None:
    units = animal_units(book).value
    ahead = [
        (limit, each.reachable, each)
        for each in _thresholds(book)
        if units is not None and (limit := each.limit.value) is not None
        if units < limit or (each.reachable and units == limit)
    ]
    return min(ahead, key=lambda entry: entry[:2])[2] if ahead else None


def head_that_fit(book: Book, group: HerdGroup) -> Quantity | None:
    """The number of head of this type alone that can be added under the next threshold."""
    if (threshold := next_threshold(book)) is None:
        return None
    room = (threshold.limit - animal_units(book)) / factor(book, group)
    if threshold.reachable:
        return room.floor()
    return room.ceiling() - 1
