"""What DNR has approved, and in what order: the plan and its conditions, NR 502.12(14), and the license."""

from collections.abc import Iterator, Sequence
from datetime import date

from core.book import Book, derived, has_happened, left_blank
from core.fields import DateField, FilesField, NumberField, TextField, YesNoField
from core.layout import Block, Hint, Section, Table, column
from core.logic import Fact, answered, on_record
from core.programs import Deadline
from core.records import Form, Record
from core.values import Day
from core.verdicts import Status, Verdict, attest, provided, require, when
from worksheets.compost.closure import Estimate, needs_estimate
from worksheets.compost.law import SiteLaw
from worksheets.compost.logs import Batch, Outgoing, Receipt
from worksheets.compost.submittal import Letter
from worksheets.compost.tier import duty_sheet, folding, if_owed, is_larger_tier, owes
from worksheets.site.reporting import yearly_date

APPROVALS = duty_sheet(
    "approvals", "Approvals and license", "NR 502.12(13), (14)", "plan", "license", "records", short="Approvals"
)


class Approval(Form, table="compost-approvals", title="Approvals"):
    after_filing = True

    approved = DateField("Plan approved")
    revision = NumberField(
        "Revision that was approved", least=1, whole=True, help="Later revisions print what they change."
    )
    letter = FilesField("DNR's approval letter")
    built_from = DateField("Construction began")
    documentation_asked = YesNoField("DNR asks for a construction documentation report")
    documentation = FilesField("Construction documentation report")
    documentation_approved = DateField("That report approved")
    proof = DateField("Proof of financial responsibility given")
    licensed = DateField("First license issued")
    opened = DateField("First waste accepted", help="Sampling and inspections fall due from this day.")


class Condition(Record, table="plan-conditions", title="Conditions of approval"):
    after_filing = True

    number = TextField("No.")
    text = TextField("Condition", long=True)
    kept = YesNoField("Complied with")
    key = (number,)


@derived
def first_waste(book: Book) -> Day:
    """The opening date, or that of a load received before it."""
    opened = book.form(Approval).opened
    first = min(book.rows(Receipt), key=lambda load: Receipt.date.raw(load) or date.max, default=None)
    if first and first.date.value and first.date.value < (opened.value or date.max):
        return Day(first.date.value, "First load received", (first.date,))
    return opened


def opening_is_known(book: Book) -> Fact:
    """Records show that a site is open, not since when: a log may begin late, and an undated load be the first."""
    is_open = any(book.rows(kind) for kind in (Receipt, Batch, Outgoing))
    return answered(*([book.form(Approval).opened] if is_open else []), *left_blank(book, Receipt, Receipt.date))


def once_opening_is_known(book: Book, verdict: Verdict) -> Verdict:
    return provided(opening_is_known(book), verdict, "")


def _comes_first(book: Book, first: Day, then: Day, advice: str) -> Verdict:
    """Until the later step is taken, lacking the earlier one is only something still to do."""
    if has_happened(book, then).value:
        return require(on_record(first) & ~first.after(then), f"This had to come first. {then.label}: {then.text}.")
    done = on_record(first) & has_happened(book, first)
    return require(done) if done.value else Verdict(Status.ADVICE, done, message=advice)


@APPROVALS.rule("compost.plan-approval", "NR 502.12(13)", "Plan approved before construction")
def plan_approval(book: Book) -> Verdict:
    steps, opened = book.form(Approval), first_waste(book)
    started = steps.built_from if steps.built_from.value or not opened.value else opened
    verdict = _comes_first(book, steps.approved, started, "Do not build until DNR approves the plan.")
    operating = opened.value or not opening_is_known(book).value
    return if_owed(book, "plan", provided(answered(steps.built_from), verdict, "") if operating else verdict)


@APPROVALS.rule(
    "compost.yard-inspection", "NR 502.12(6)", "Initial inspection of a yard site", rests_on=SiteLaw.tier_duties
)
def yard_inspection(book: Book) -> Verdict | None:
    if owes(book, "plan").value:
        return None
    verdict = _comes_first(book, book.form(Letter).inspected, first_waste(book), "Ask DNR to inspect the site.")
    return if_owed(book, "inspection", once_opening_is_known(book, verdict))


def _documented(book: Book, then: Day) -> Verdict:
    steps = book.form(Approval)
    verdict = _comes_first(
        book, steps.documentation_approved, then, "Have the report approved before licensing and opening."
    )
    decided = steps.approved.value or then.value or steps.documentation_asked.value is not None
    return if_owed(
        book,
        "documentation",
        when(
            steps.documentation_asked if decided else Fact(False),
            once_opening_is_known(book, verdict),
            "DNR has not asked for one.",
        ),
    )


@APPROVALS.rule("compost.documentation", "NR 502.12(14)(a)", "Construction documented before operating")
def documentation(book: Book) -> Verdict:
    return _documented(book, first_waste(book))


@APPROVALS.rule("compost.documentation-license", "NR 502.12(14)(b)", "Construction documented before licensing")
def documentation_before_license(book: Book) -> Verdict:
    return _documented(book, book.form(Approval).licensed)


@APPROVALS.rule("compost.financial-proof", "NR 502.12(13)(g)", "Financial proof before licensing")
def financial_proof(book: Book) -> Verdict:
    steps = book.form(Approval)
    verdict = _comes_first(book, steps.proof, steps.licensed, "Give DNR the proof with the license application.")
    return if_owed(book, "plan", when(needs_estimate(book), verdict, "No closure estimate is needed."))


@APPROVALS.rule("compost.license", "NR 502.12(14)(b)", "Licensed before accepting waste", rests_on=SiteLaw.tier_duties)
def licensed(book: Book) -> Verdict:
    verdict = _comes_first(
        book, book.form(Approval).licensed, first_waste(book), "Get a license before accepting waste."
    )
    return if_owed(book, "license", once_opening_is_known(book, verdict))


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
    if owes(book, "plan").value:
        yield Section(
            "The plan", [steps.approved, steps.revision, steps.letter, steps.built_from], citation="NR 502.12(13)"
        )
    if is_larger_tier(book).value is not False or book.rows(Condition):
        yield Section("DNR's conditions", [conditions(book)])
    if owes(book, "documentation").value:
        report: list[Block] = (
            [steps.documentation, steps.documentation_approved] if steps.documentation_asked.value else []
        )
        yield Section("Construction documentation", [steps.documentation_asked, *report], citation="NR 502.12(14)")
    opening: list[Block] = (
        [book.form(Letter).inspected] if owes(book, "inspection").value and not owes(book, "plan").value else []
    )
    opening += [steps.proof] if owes(book, "plan").value and needs_estimate(book).value else []
    yield Section("Opening", [*opening, *([steps.licensed] if owes(book, "license").value else []), steps.opened])
