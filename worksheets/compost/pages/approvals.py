"""The Approvals page: the dates of the plan's approval, construction and the license, and DNR's conditions."""

from collections.abc import Iterator

from core.layout.blocks import Block, Hint, Section, Table, column
from core.model.book import Book
from core.rules.declaring import rules_in
from worksheets.compost.calc.closure import needs_estimate
from worksheets.compost.calc.duties import ever_owes, owed_before_expanding, owes
from worksheets.compost.calc.expansion import first_waste
from worksheets.compost.calc.piles import listed_piles
from worksheets.compost.calc.tier import is_larger_tier
from worksheets.compost.pages.folding import duty_sheet
from worksheets.compost.records.approvals import Approval, Condition
from worksheets.compost.records.piles import Stock
from worksheets.compost.records.plan import Letter
from worksheets.compost.rules import approvals, monitoring, plan_sizes, tier
from worksheets.compost.rules.approvals import approvals_exemption
from worksheets.compost.terms import Duty


def conditions(book: Book) -> Table[Condition]:
    columns = [column(Condition.number, width=0.9), column(Condition.text, width=5), column(Condition.kept)]
    return Table("Conditions", book.rows(Condition), columns, kind=Condition)


def _plan_approval(book: Book) -> Iterator[Block]:
    steps = book.form(Approval)
    yield Hint("Enter each date as it happens. Leave it empty until the step has been taken.")
    if owes(book, Duty.PLAN).is_true or steps.built_from.value:
        yield Section(
            "The plan", [steps.approved, steps.revision, steps.letter, steps.built_from], citation="NR 502.12(13)"
        )
    if owed_before_expanding(book, Duty.PLAN):
        is_asked = steps.approved_before.after(first_waste(book)).is_true or not steps.current_since.is_blank
        began: list[Block] = [steps.current_since] if is_asked else []
        yield Section("The current operation's plan", [steps.approved_before, *began], citation="NR 502.12(13)")
    if not is_larger_tier(book).is_false or book.rows(Condition):
        yield Section("DNR's conditions", [conditions(book)])


def layout(book: Book) -> Iterator[Block]:
    steps = book.form(Approval)
    yield from _plan_approval(book)
    if owes(book, Duty.DOCUMENTATION).is_true:
        report: list[Block] = (
            [steps.documentation, steps.documentation_approved]
            if steps.documentation_asked.is_true or steps.documentation_approved.value
            else []
        )
        yield Section("Construction documentation", [steps.documentation_asked, *report], citation="NR 502.12(14)")
    opening: list[Block] = (
        [book.form(Letter).inspected]
        if owes(book, Duty.SITE_INSPECTION).is_true and not owes(book, Duty.PLAN).is_true
        else []
    )
    if owes(book, Duty.PLAN).is_true:
        # The finished compost decides whether proof is needed, and the records job has no Sizing page to ask for it.
        opening += [] if listed_piles(book, finished=True) else [book.form(Stock).finished]
        opening += [steps.proof] if needs_estimate(book).is_true else []
    yield Section(
        "Opening", [*opening, *([steps.licensed] if ever_owes(book, Duty.LICENSE).is_true else []), steps.opened]
    )


APPROVALS = duty_sheet(
    "approvals",
    "Approvals and license",
    "NR 502.12(13), (14)",
    waiver=approvals_exemption,
    short="Approvals",
    layout=layout,
    rules=[*rules_in(approvals), tier.yard_inspection, plan_sizes.financial_proof, monitoring.condition_of_approval],
)
