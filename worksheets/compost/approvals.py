"""What DNR has approved, and in what order: the plan and its conditions, NR 502.12(14), and the license."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Hint, Section, Table, column
from core.model.book import Book, has_happened, left_blank
from core.model.fields import TextField, YesNoField
from core.model.records import Record
from core.programs.catalog import Deadline
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.approvals import approved
from core.rules.verdicts import Status, Verdict, attest, provided, require, when, worst
from core.values.days import Day
from core.values.logic import Fact, answered, any_of, asking_for
from worksheets.compost.closure import Estimate, needs_estimate
from worksheets.compost.expansion import (
    began,
    ever_owes,
    if_ever_owed,
    is_described,
    owed_before,
    owed_since,
    unless_it_is_an_expansion,
)
from worksheets.compost.law import SiteLaw
from worksheets.compost.logs import Batch, Outgoing, Receipt
from worksheets.compost.steps import Approval, first_waste
from worksheets.compost.submittal import Letter
from worksheets.compost.tier import Operation, duty_sheet, folding, if_owed, is_larger_tier, owes
from worksheets.site.reporting import yearly_date

APPROVALS = duty_sheet(
    "approvals",
    "Approvals and license",
    "NR 502.12(13), (14)",
    "plan",
    "license",
    "records",
    short="Approvals",
    owing=ever_owes,
)


class Condition(Record, table="plan-conditions", title="Conditions of approval"):
    after_filing = True

    number = TextField("No.")
    text = TextField("Condition", long=True)
    kept = YesNoField("Complied with")
    key = (number,)


def opening_is_known(book: Book) -> Fact:
    """Records show that a site is open, not since when: a log may begin late, and an undated load be the first."""
    is_open = any(book.rows(kind) for kind in (Receipt, Batch, Outgoing))
    return answered(*([book.form(Approval).opened] if is_open else []), *left_blank(book, Receipt, Receipt.date))


def once_opening_is_known(book: Book, verdict: Verdict) -> Verdict:
    return provided(opening_is_known(book), verdict, "")


def _comes_first(book: Book, first: Day, then: Day, advice: str) -> Verdict:
    """Until the later step is taken, lacking the earlier one is only something still to do."""
    if has_happened(book, then).value:
        return require(approved(book, first, by=then), f"This had to come first. {then.label}: {then.text}.")
    done = approved(book, first)
    return require(done) if done.value else Verdict(Status.ADVICE, done, message=advice)


def _for_the_proposal(book: Book, duty: str, verdict: Verdict) -> Verdict:
    """These steps belong to the expansion, if there is one, whatever the earlier tier owed."""
    return if_owed(book, duty, unless_it_is_an_expansion(book, verdict))


def _expands_with(book: Book, duty: str) -> bool:
    """Whether the site is expanding, and its current operation owes this already."""
    return bool(book.form(Operation).is_expanding and is_described(book).value and owed_before(book, duty).value)


@APPROVALS.rule("compost.plan-approval", "NR 502.12(13)", "Plan approved before construction")
def plan_approval(book: Book) -> Verdict:
    steps, opened, advice = book.form(Approval), began(book), "Do not build until DNR approves the plan."
    verdict = _comes_first(book, steps.approved, opened, advice)
    if book.form(Operation).is_expanding and steps.built_from.before(first_waste(book)).value:
        words = "Construction began before the site first opened. Enter the date for the expansion instead."
        verdict = worst(verdict, Verdict(Status.NEEDS_INPUT, asking_for(steps.built_from), message=words))
    elif steps.built_from.value:
        verdict = worst(_comes_first(book, steps.approved, steps.built_from, advice), verdict)
    elif has_happened(book, opened).value or not opening_is_known(book).value:
        verdict = provided(answered(steps.built_from), verdict, "")
    return _for_the_proposal(book, "plan", verdict)


@APPROVALS.rule("compost.current-plan", "NR 502.12(13)", "The current operation has an approved plan")
def current_plan(book: Book) -> Verdict | None:
    if not _expands_with(book, "plan"):
        return None
    granted = book.form(Approval).approved_before
    if granted.value is None:
        return require(answered(granted))
    return require(approved(book, granted, by=first_waste(book)), "The current tier needs an approved plan too.")


@APPROVALS.rule(
    "compost.yard-inspection", "NR 502.12(6)", "Initial inspection of a yard site", rests_on=SiteLaw.tier_duties
)
def yard_inspection(book: Book) -> Verdict | None:
    if owes(book, "plan").value:
        return None
    verdict = _comes_first(book, book.form(Letter).inspected, began(book), "Ask DNR to inspect the site.")
    return _for_the_proposal(book, "inspection", once_opening_is_known(book, verdict))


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
        return if_owed(book, "documentation", require(none, "Correct the answer, or remove the report."))
    verdict = when(asked, once_opening_is_known(book, verdict), "DNR has not asked for one.")
    return _for_the_proposal(book, "documentation", verdict)


def _report_on_record(book: Book) -> Iterator[Objection]:
    """A report that DNR approved only after the site opened shows that one was still outstanding."""
    steps = book.form(Approval)
    yield from shown_by(book, steps, steps.documentation_approved.after(began(book)))


def _licensing(book: Book) -> Day:
    """A site that is licensed already takes these steps before its changeover."""
    return began(book) if _expands_with(book, "license") else book.form(Approval).licensed


@APPROVALS.rule("compost.documentation", "NR 502.12(14)(a)", "Construction documented before operating")
def documentation(book: Book) -> Verdict:
    return _documented(book, began(book))


@APPROVALS.rule("compost.documentation-license", "NR 502.12(14)(b)", "Construction documented before licensing")
def documentation_before_license(book: Book) -> Verdict:
    return _documented(book, _licensing(book))


@APPROVALS.rule("compost.financial-proof", "NR 502.12(13)(g)", "Financial proof before licensing")
def financial_proof(book: Book) -> Verdict:
    proof, advice = book.form(Approval).proof, "Give DNR the proof with the license application."
    verdict = worst(*(_comes_first(book, proof, then, advice) for then in (_licensing(book), began(book))))
    return if_owed(
        book,
        "plan",
        when(needs_estimate(book), unless_it_is_an_expansion(book, verdict), "No closure estimate is needed."),
    )


@APPROVALS.rule("compost.license", "NR 502.12(14)(b)", "Licensed before accepting waste", rests_on=SiteLaw.tier_duties)
def licensed(book: Book) -> Verdict:
    verdict = _comes_first(
        book, book.form(Approval).licensed, owed_since(book, "license"), "Get a license before accepting waste."
    )
    return if_ever_owed(book, "license", once_opening_is_known(book, verdict))


@APPROVALS.rule(
    "compost.condition", "NR 502.12(15)(a)", "Condition of approval", each=lambda book: book.rows(Condition)
)
def condition(book: Book, row: Condition) -> Verdict:
    return attest(row.kept, fix="Comply with it, or ask DNR to amend the approval.")


def closure_deadlines(book: Book) -> Sequence[Deadline]:
    dated, today = book.form(Estimate).dated, book.as_of.value
    if not (today and dated.value and owes(book, "plan").value and needs_estimate(book).value):
        return []
    adjusted = yearly_date(SiteLaw.of(book).yearly_dates, "inflation", today.year)
    return [
        Deadline(adjusted.label, "NR 520.10", "Operator", adjusted),
        Deadline(
            "New closure estimate", "NR 520.07(1m)", "Operator", dated.plus(SiteLaw.of(book).estimate_life), Day(None)
        ),
    ]


def conditions(book: Book) -> Table[Condition]:
    columns = [column(Condition.number, width=0.9), column(Condition.text, width=5), column(Condition.kept)]
    return Table("Conditions", book.rows(Condition), columns, kind=Condition)


@folding(APPROVALS)
def layout(book: Book) -> Iterator[Block]:
    steps = book.form(Approval)
    yield Hint("Enter each date as it happens. Leave it empty until the step has been taken.")
    if owes(book, "plan").value or steps.built_from.value:
        yield Section(
            "The plan", [steps.approved, steps.revision, steps.letter, steps.built_from], citation="NR 502.12(13)"
        )
    if _expands_with(book, "plan"):
        yield Section("The current operation's plan", [steps.approved_before], citation="NR 502.12(13)")
    if is_larger_tier(book).value is not False or book.rows(Condition):
        yield Section("DNR's conditions", [conditions(book)])
    if owes(book, "documentation").value:
        report: list[Block] = (
            [steps.documentation, steps.documentation_approved]
            if steps.documentation_asked.value or steps.documentation_approved.value
            else []
        )
        yield Section("Construction documentation", [steps.documentation_asked, *report], citation="NR 502.12(14)")
    opening: list[Block] = (
        [book.form(Letter).inspected] if owes(book, "inspection").value and not owes(book, "plan").value else []
    )
    opening += [steps.proof] if owes(book, "plan").value and needs_estimate(book).value else []
    yield Section("Opening", [*opening, *([steps.licensed] if ever_owes(book, "license").value else []), steps.opened])
