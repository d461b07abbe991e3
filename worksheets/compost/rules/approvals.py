"""TODO What DNR has approved, and in what order: the plan and its conditions, NR 502.12(14), and the license."""

from collections.abc import Iterator

from core.model.book import Book, has_happened
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, attest, provided, require, when, worst
from core.values.days import Day
from core.values.logic import Fact, answered, any_of, asking_for
from worksheets.compost.calc.closure import needs_estimate
from worksheets.compost.calc.duties import ever_owes, owed_before_expanding, owed_since, owes
from worksheets.compost.calc.expansion import first_waste, operation_began
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.approvals import Approval, Condition
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.plan import Letter
from worksheets.compost.rules.applicability import (
    excused_from,
    if_ever_owed,
    if_owed,
    once_opening_is_known,
    opening_is_known,
    unless_it_is_an_expansion,
)
from worksheets.compost.terms import Duty


def _comes_first(book: Book, first: Day, then: Day, advice: str) -> Verdict:
    """Until the later step is taken, lacking the earlier one is only something still to do."""
    if has_happened(book, then).value:
        return require(approved(book, first, by=then), f"This had to come first. {then.label}: {then.text}.")
    done = approved(book, first)
    return require(done) if done.value else Verdict(Status.ADVICE, done, message=advice)


def _for_the_proposal(book: Book, duty: Duty, verdict: Verdict) -> Verdict:
    """These steps belong to the expansion, if there is one, whatever the earlier tier owed."""
    return if_owed(book, duty, unless_it_is_an_expansion(book, verdict))


@rule("compost.approvals-exemption", "NR 502.12(13), (14)", "Excused: approvals and license")
def approvals_exemption(book: Book) -> Verdict | None:
    return excused_from(book, Duty.PLAN, Duty.LICENSE, Duty.RECORDS, owing=ever_owes)


@rule("compost.plan-approval", "NR 502.12(13)", "Plan approved before construction")
def plan_approval(book: Book) -> Verdict:
    steps, opened, advice = book.form(Approval), operation_began(book), "Do not build until DNR approves the plan."
    verdict = _comes_first(book, steps.approved, opened, advice)
    if book.form(Operation).is_expanding and steps.built_from.before(first_waste(book)).value:
        words = "Construction began before the site first opened. Enter the date for the expansion instead."
        verdict = worst(verdict, Verdict(Status.NEEDS_INPUT, asking_for(steps.built_from), message=words))
    elif steps.built_from.value:
        verdict = worst(_comes_first(book, steps.approved, steps.built_from, advice), verdict)
    elif has_happened(book, opened).value or not opening_is_known(book).value:
        verdict = provided(answered(steps.built_from), verdict, "")
    return _for_the_proposal(book, Duty.PLAN, verdict)


@rule("compost.current-plan", "NR 502.12(13)", "The current operation has an approved plan")
def current_plan(book: Book) -> Verdict | None:
    if not owed_before_expanding(book, Duty.PLAN):
        return None
    granted = book.form(Approval).approved_before
    if granted.value is None:
        return require(answered(granted))
    return require(approved(book, granted, by=first_waste(book)), "The current tier needs an approved plan too.")


@rule("compost.yard-inspection", "NR 502.12(6)", "Initial inspection of a yard site", rests_on=SiteLaw.tier_duties)
def yard_inspection(book: Book) -> Verdict | None:
    if owes(book, Duty.PLAN).value:
        return None
    verdict = _comes_first(book, book.form(Letter).inspected, operation_began(book), "Ask DNR to inspect the site.")
    return _for_the_proposal(book, Duty.SITE_INSPECTION, once_opening_is_known(book, verdict))


def _documented(book: Book, then: Day) -> Verdict:
    steps = book.form(Approval)
    verdict = _comes_first(
        book, steps.documentation_approved, then, "Have the report approved before licensing and opening."
    )
    early = any_of(*(steps.documentation_approved.before(day) for day in (steps.approved, steps.built_from)))
    if early.value:
        verdict = require(~early, "The report is on what was built under the plan. Correct the dates.")
    decided = steps.approved.value or has_happened(book, then).value or steps.documentation_asked.value is not None
    asked = steps.documentation_asked if decided else Fact(False)
    if asked.value is False and decided and (none := upheld(book, ~asked, _report_on_record)).value is False:
        return if_owed(book, Duty.DOCUMENTATION, require(none, "Correct the answer, or remove the report."))
    verdict = when(asked, once_opening_is_known(book, verdict), "DNR has not asked for one.")
    return _for_the_proposal(book, Duty.DOCUMENTATION, verdict)


def _report_on_record(book: Book) -> Iterator[Objection]:
    """A report that DNR approved only after the site opened shows that one was still outstanding."""
    steps = book.form(Approval)
    yield from shown_by(book, steps, steps.documentation_approved.after(operation_began(book)))


def _licensing(book: Book) -> Day:
    """A site that is licensed already takes these steps before its changeover."""
    return operation_began(book) if owed_before_expanding(book, Duty.LICENSE) else book.form(Approval).licensed


@rule("compost.documentation", "NR 502.12(14)(a)", "Construction documented before operating")
def documentation(book: Book) -> Verdict:
    return _documented(book, operation_began(book))


@rule("compost.documentation-license", "NR 502.12(14)(b)", "Construction documented before licensing")
def documentation_before_license(book: Book) -> Verdict:
    return _documented(book, _licensing(book))


@rule("compost.financial-proof", "NR 502.12(13)(g)", "Financial proof before licensing")
def financial_proof(book: Book) -> Verdict:
    proof, advice = book.form(Approval).proof, "Give DNR the proof with the license application."
    verdict = worst(*(_comes_first(book, proof, then, advice) for then in (_licensing(book), operation_began(book))))
    return if_owed(
        book,
        Duty.PLAN,
        when(needs_estimate(book), unless_it_is_an_expansion(book, verdict), "No closure estimate is needed."),
    )


@rule("compost.license", "NR 502.12(14)(b)", "Licensed before accepting waste", rests_on=SiteLaw.tier_duties)
def licensed(book: Book) -> Verdict:
    verdict = _comes_first(
        book, book.form(Approval).licensed, owed_since(book, Duty.LICENSE), "Get a license before accepting waste."
    )
    return if_ever_owed(book, Duty.LICENSE, once_opening_is_known(book, verdict))


@rule("compost.condition", "NR 502.12(15)(a)", "Condition of approval", each=lambda book: book.rows(Condition))
def condition(book: Book, row: Condition) -> Verdict:
    return attest(row.kept, fix="Comply with it, or ask DNR to amend the approval.")
