"""NR 502.12(13) (intro.) and (14): what DNR must approve before a site is built, licensed and opened."""

from collections.abc import Iterator

from core.model.book import Book, has_happened
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, complete, provided, require, when, worst
from core.values.days import Day
from core.values.logic import NO, all_of, answered, any_of, asking_for
from core.values.traced import filled, first_filled
from worksheets.compost.calc.duties import ever_owes, owed_before_expanding, owed_since
from worksheets.compost.calc.expansion import first_waste, has_changeover, operation_began
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.operation import Operation
from worksheets.compost.rules.applicability import (
    excused_from,
    if_ever_owed,
    if_owed,
    once_opening_is_known,
    opening_is_known,
    unless_it_is_an_expansion,
)
from worksheets.compost.terms import Duty


def comes_first(book: Book, first: Day, then: Day, advice: str) -> Verdict:
    """The verdict on two steps. Until the later is taken, lacking the earlier is only something still to do."""
    if has_happened(book, then).is_true:
        return require(approved(book, first, by=then), f"This had to come first. {then.label}: {then.text}.")
    done = approved(book, first)
    return require(done) if done.is_true else Verdict(Status.ADVICE, done, message=advice)


def if_the_proposal_owes(book: Book, duty: Duty, verdict: Verdict) -> Verdict:
    """The verdict on a step that belongs to the expansion, if there is one, whatever the earlier tier owed."""
    return if_owed(book, duty, unless_it_is_an_expansion(book, verdict))


def _was_approved_with_the_first_opening(book: Book) -> bool:
    """Whether the site opened on a smaller first phase. That owed no plan, so the plan was for the expansion."""
    dates = book.form(Approval)
    is_planless = has_changeover(book) and not owed_before_expanding(book, Duty.PLAN)
    return is_planless and dates.approved.after(dates.opened).is_false


def unless_left_from_before(book: Book, verdict: Verdict, *steps: Day) -> Verdict:
    """An expansion takes each step again. One no later than the current operation's start or plan was that one's."""
    taken = filled(steps)
    if not (taken and book.form(Operation).is_expanding) or _was_approved_with_the_first_opening(book):
        return verdict
    dates = book.form(Approval)
    began = filled([dates.opened, dates.current_since, dates.approved_before])
    if not (earlier := [step for step in taken if any(step.after(day).is_false for day in began)]):
        return provided(answered(dates.opened), verdict, "")
    words = " ".join(f"{step.label}: {step.text} is the current operation's." for step in earlier)
    words += " Enter the expansion's date instead, or leave it empty until there is one."
    return worst(Verdict(Status.NEEDS_INPUT, all_of(*map(asking_for, earlier)), message=words), verdict)


def licensing_day(book: Book) -> Day:
    """The day of the first license or, for a site that is licensed already, of its changeover."""
    return operation_began(book) if owed_before_expanding(book, Duty.LICENSE) else book.form(Approval).licensed


@rule("compost.approvals-exemption", "NR 502.12(13), (14)", "Excused: approvals and license")
def approvals_exemption(book: Book) -> Verdict | None:
    """A site needs nothing approved if it has never owed a plan of operation, a license or operating records."""
    return excused_from(book, Duty.PLAN, Duty.LICENSE, Duty.RECORDS, owing=ever_owes)


@rule("compost.plan-approval", "NR 502.12(13)", "Plan approved before construction")
def plan_approval(book: Book) -> Verdict:
    """DNR must approve the plan of operation before a new or expanded site is built, and so before it operates."""
    steps, opened, advice = book.form(Approval), operation_began(book), "Do not build until DNR approves the plan."
    verdict = comes_first(book, steps.approved, opened, advice)
    if not steps.built_from.is_blank:
        verdict = worst(comes_first(book, steps.approved, steps.built_from, advice), verdict)
    elif has_happened(book, opened).is_true or not opening_is_known(book).is_true:
        verdict = provided(answered(steps.built_from), verdict, "")
    verdict = unless_left_from_before(book, verdict, steps.approved, steps.built_from)
    return if_the_proposal_owes(book, Duty.PLAN, verdict)


@rule("compost.current-plan", "NR 502.12(13)", "The current operation has an approved plan")
def current_plan(book: Book) -> Verdict | None:
    """If an expanding site's current tier needs a plan too, DNR must have approved it before that operation began."""
    if not owed_before_expanding(book, Duty.PLAN):
        return None
    granted, began = book.form(Approval).approved_before, book.form(Approval).current_since
    if granted.is_blank:
        return require(answered(granted))
    if began.is_blank and granted.after(first_waste(book)).is_true:
        words = "The plan was approved after the site opened, so it was in time only if the site was smaller at first."
        return complete(began).saying(words)
    by = first_filled(began, first_waste(book))
    return require(approved(book, granted, by=by), "The current tier needs an approved plan too.")


def _report_on_record(book: Book) -> Iterator[Objection]:
    """A report that DNR approved only after the site opened shows that one was still outstanding."""
    steps = book.form(Approval)
    yield from shown_by(book, steps, steps.documentation_approved.after(operation_began(book)))


def _documented_before(book: Book, then: Day) -> Verdict:
    """The verdict on whether any construction documentation report that DNR asks for was approved by this day."""
    steps = book.form(Approval)
    verdict = comes_first(
        book, steps.documentation_approved, then, "Have the report approved before licensing and opening."
    )
    too_early = any_of(*(steps.documentation_approved.before(day) for day in (steps.approved, steps.built_from)))
    if too_early.is_true:
        verdict = require(~too_early, "The report is on what was built under the plan. Correct the dates.")
    elif not steps.documentation_approved.is_blank:
        verdict = provided(answered(steps.approved), verdict, "")
    dnr_has_decided = (
        not steps.approved.is_blank or has_happened(book, then).is_true or not steps.documentation_asked.is_blank
    )
    asked = steps.documentation_asked if dnr_has_decided else NO
    if asked.is_false and dnr_has_decided and (not_asked := upheld(book, ~asked, _report_on_record)).is_false:
        return if_owed(book, Duty.DOCUMENTATION, require(not_asked, "Correct the answer, or remove the report."))
    verdict = unless_left_from_before(book, verdict, steps.documentation_approved)
    verdict = when(asked, once_opening_is_known(book, verdict), "DNR has not asked for one.")
    return if_the_proposal_owes(book, Duty.DOCUMENTATION, verdict)


@rule("compost.documentation", "NR 502.12(14)(a)", "Construction documented before operating")
def documentation_before_operating(book: Book) -> Verdict:
    """If DNR asks a new or expanded nonexempt site to document its construction, DNR must approve that report before
    the site operates.
    """
    return _documented_before(book, operation_began(book))


@rule("compost.documentation-license", "NR 502.12(14)(b)", "Construction documented before licensing")
def documentation_before_licensing(book: Book) -> Verdict:
    """Any construction documentation report that DNR asks for must be approved before the site is licensed."""
    return _documented_before(book, licensing_day(book))


@rule("compost.license", "NR 502.12(14)(b)", "Licensed before accepting waste", rests_on=SiteLaw.tier_duties)
def licensed(book: Book) -> Verdict:
    """A yard, source-separated or nonexempt site must hold an operating license before it accepts waste."""
    verdict = comes_first(
        book, book.form(Approval).licensed, owed_since(book, Duty.LICENSE), "Get a license before accepting waste."
    )
    return if_ever_owed(book, Duty.LICENSE, once_opening_is_known(book, verdict))
