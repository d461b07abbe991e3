"""ATCP 51.02, 51.06 and 51.10(3): whether local approval is needed, and stricter local standards."""

from collections.abc import Iterator

from core.model.book import Book
from core.programs.evidence import Objection, failures, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, attest, complete, provided, require, when, worst
from core.values.logic import all_of, any_of, equal, less_than, more_than
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.site.animal_units import animal_units
from worksheets.siting.calc.approval import (
    approval_needed,
    is_granted,
    lower_threshold_stands,
    meets_size_threshold,
    size_allowed_without_approval,
    state_ceiling,
)
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.approval import EarlierApproval, Ordinance
from worksheets.siting.rules.setbacks import (
    property_line_setback,
    road_setback,
    storage_line_setback,
    storage_road_setback,
)


@rule("siting.at-threshold", "ATCP 51.02(1)(a)", "A herd exactly at the threshold")
def at_threshold(book: Book) -> Verdict | None:
    """Headland's own check points out a herd of exactly {ApprovalLaw.threshold}, or exactly at a higher local
    threshold, where the chapter can be read either way.
    """
    units, ordinance = animal_units(book), book.form(Ordinance)
    higher = ordinance.own_threshold & more_than(ordinance.threshold, ApprovalLaw.of(book).threshold)
    exactly = any_of(equal(units, ApprovalLaw.of(book).threshold) & ~higher, equal(units, ordinance.threshold) & higher)
    return advise(exactly, "The chapter can be read either way at the threshold itself. Headland treats it as covered.")


@rule("siting.local-threshold", "ATCP 51.02(1)(b)", "A lower local threshold")
def local_threshold(book: Book) -> Verdict | None:
    """A local threshold below {ApprovalLaw.threshold} counts only if it was in a zoning ordinance before
    {ApprovalLaw.lower_threshold_cutoff}.
    """
    ordinance, law = book.form(Ordinance), ApprovalLaw.of(book)
    lower = ordinance.own_threshold & less_than(ordinance.threshold, law.threshold)
    return advise(lower & ~lower_threshold_stands(book), f"It does not count, so the State's {law.threshold} applies.")


@rule("siting.approval-needed", "ATCP 51.06(2)", "Whether local approval is needed")
def whether_needed(book: Book) -> Verdict:
    """A local ordinance may require approval of a new or expanded facility of {ApprovalLaw.threshold} or more, or of
    one over a valid local threshold. An expansion needs it only if the herd will also exceed the size already approved
    or, with no approval, {ApprovalLaw.growth_allowed.text} times the herd kept when approval was first required.
    """
    needed = approval_needed(book)
    if needed.is_blank:
        return require(needed)
    if needed.is_true:
        right = size_allowed_without_approval(book)
        beyond = "" if right is None else f", and is past the {right} allowed without a new approval"
        because = needed.said(f"At {animal_units(book)} the facility meets the size threshold{beyond}.")
        return Verdict(Status.ADVICE, because, message="Local approval is needed.")
    not_needed = Verdict(Status.NOT_APPLICABLE, needed, message="No local approval may be required.")
    if (book.form(Ordinance).requires_approval & meets_size_threshold(book)).is_false:
        return not_needed
    granted = all_of(*(is_granted(book, each.granted) for each in book.rows(EarlierApproval)))
    return provided(granted, not_needed, "List only approvals that have been granted.")


def _stricter_setbacks_missed(book: Book) -> Iterator[Objection]:
    ordinance = book.form(Ordinance)
    if more_than(ordinance.line_setback, state_ceiling(book, "line")).is_true:
        yield from failures(book, property_line_setback)
    if more_than(ordinance.road_setback, state_ceiling(book, "road")).is_true:
        yield from failures(book, road_setback)
    if more_than(ordinance.storage_setback, ApplicationLaw.of(book).storage_setback).is_true:
        yield from failures(book, storage_line_setback, storage_road_setback)


@rule("siting.local-standards", "ATCP 51.10(3)", "Stricter local standards")
def local_standards(book: Book) -> Verdict:
    """Where the ordinance has validly adopted stricter standards than the State's, the facility must meet those too."""
    ordinance = book.form(Ordinance)
    stated = ordinance.meets_stricter
    if ordinance.stricter.is_true:
        stated = upheld(book, stated, _stricter_setbacks_missed)
    meets = attest(stated, fix="Meet them, or show that they fail the tests of ATCP 51.10(3).")
    return when(ordinance.stricter, worst(meets, complete(ordinance.stricter_standards)), "The ordinance has none.")
