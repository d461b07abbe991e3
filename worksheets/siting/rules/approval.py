"""TODO ATCP 51.02 and 51.06: whether the facility needs local approval at all."""

from collections.abc import Iterator

from core.model.book import Book, derived
from core.programs.evidence import Objection, failures, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, attest, complete, provided, require, when, worst
from core.values.logic import Fact, all_of, answered, any_of, at_least, equal, less_than, more_than
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.site.animal_units import animal_units, units_for_thresholds
from worksheets.siting.calc.approval import existing_right, is_granted, lower_threshold_stands, state_ceiling
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.approval import EarlierApproval, Ordinance


@derived
def is_covered(book: Book) -> Fact:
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
def approval_needed(book: Book) -> Fact:
    needed = book.form(Ordinance).requires_approval & is_covered(book)
    right = existing_right(book)
    return (needed if right is None else needed & more_than(units_for_thresholds(book), right)).named(
        "Local approval needed"
    )


@rule("siting.approval-needed", "ATCP 51.06(2)", "Whether local approval is needed")
def whether_needed(book: Book) -> Verdict:
    """A local ordinance may require approval of a facility of {ApprovalLaw.threshold} or more, or one past its own
    valid threshold. An existing facility needs it only to pass the size already approved or, with no approval,
    {ApprovalLaw.growth_allowed.text} times the herd kept when approval was first required.
    """
    needed = approval_needed(book)
    if needed.is_blank:
        return require(needed)
    if needed.is_true:
        right = existing_right(book)
        beyond = "" if right is None else f", and is past the {right} allowed without a new approval"
        because = needed.said(f"At {animal_units(book)} the facility meets the size threshold{beyond}.")
        return Verdict(Status.ADVICE, because, message="Local approval is needed.")
    not_needed = Verdict(Status.NOT_APPLICABLE, needed, message="No local approval may be required.")
    if (book.form(Ordinance).requires_approval & is_covered(book)).is_false:
        return not_needed
    granted = all_of(*(is_granted(book, each.granted) for each in book.rows(EarlierApproval)))
    return provided(granted, not_needed, "List only approvals that have been granted.")


@rule("siting.local-threshold", "ATCP 51.02(1)(b)", "A lower local threshold")
def local_threshold(book: Book) -> Verdict | None:
    """A local threshold below {ApprovalLaw.threshold} counts only if it was in a zoning ordinance before
    {ApprovalLaw.lower_threshold_cutoff}.
    """
    ordinance, law = book.form(Ordinance), ApprovalLaw.of(book)
    lower = ordinance.own_threshold & less_than(ordinance.threshold, law.threshold)
    return advise(lower & ~lower_threshold_stands(book), f"It does not count, so the State's {law.threshold} applies.")


@rule("siting.at-threshold", "ATCP 51.02(1)(a)", "A herd exactly at the threshold")
def at_threshold(book: Book) -> Verdict | None:
    """Headland's own check points out a herd of exactly {ApprovalLaw.threshold}, or exactly at a higher local
    threshold, where the chapter can be read either way.
    """
    units, ordinance = animal_units(book), book.form(Ordinance)
    higher = ordinance.own_threshold & more_than(ordinance.threshold, ApprovalLaw.of(book).threshold)
    exactly = any_of(equal(units, ApprovalLaw.of(book).threshold) & ~higher, equal(units, ordinance.threshold) & higher)
    return advise(exactly, "The chapter can be read either way at the threshold itself. Headland treats it as covered.")


def _stricter_setbacks_missed(book: Book) -> Iterator[Objection]:
    ordinance = book.form(Ordinance)
    if more_than(ordinance.line_setback, state_ceiling(book, "line")).is_true:
        yield from failures(book, "siting.property-line-setback")
    if more_than(ordinance.road_setback, state_ceiling(book, "road")).is_true:
        yield from failures(book, "siting.road-setback")
    if more_than(ordinance.storage_setback, ApplicationLaw.of(book).storage_setback).is_true:
        yield from failures(book, "siting.storage-line-setback", "siting.storage-road-setback")


@rule("siting.local-standards", "ATCP 51.10(3)", "Stricter local standards")
def local_standards(book: Book) -> Verdict:
    """Where the ordinance has validly adopted stricter standards than the State's, the facility must meet those too."""
    ordinance = book.form(Ordinance)
    stated = ordinance.meets_stricter
    if ordinance.stricter.is_true:
        stated = upheld(book, stated, _stricter_setbacks_missed)
    meets = attest(stated, fix="Meet them, or show that they fail the tests of ATCP 51.10(3).")
    return when(ordinance.stricter, worst(meets, complete(ordinance.stricter_standards)), "The ordinance has none.")
