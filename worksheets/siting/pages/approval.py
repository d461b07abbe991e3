"""The page that asks whether local approval is needed, which comes before the application form."""

from collections.abc import Iterator

from core.layout.blocks import Block, Boxes, Hint, Note, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.values.logic import less_than
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.site.animal_units import animal_units
from worksheets.siting.calc.approval import approval_needed, size_allowed_without_approval
from worksheets.siting.records.approval import EarlierApproval, Ordinance, Project, Proposal
from worksheets.siting.rules import approval


def layout(book: Book) -> Iterator[Block]:
    ordinance, proposal, law = book.form(Ordinance), book.form(Proposal), ApprovalLaw.of(book)
    right = size_allowed_without_approval(book)
    yield Boxes([animal_units(book), *([] if right is None else [right]), approval_needed(book)])
    yield Hint("The animal units come from the herd on worksheet 1.")
    yield Section("The local ordinance", list(_ordinance(book, ordinance)), citation="ATCP 51.02, 51.10")

    history: list[Block] = [proposal.project]
    if proposal.project.value is not Project.NEW and not book.rows(EarlierApproval):
        history += [
            proposal.baseline,
            Note(
                f"That is the most kept on at least {law.counting_days} in the year before {law.effective.text}, "
                "or before the local requirement took effect if that was later."
            ),
        ]
    columns = [
        column(field, width=2 if field is EarlierApproval.name else 1) for field in EarlierApproval.fields.values()
    ]
    earlier = book.rows(EarlierApproval)
    if earlier or proposal.project.value is not Project.NEW:
        history.append(Table("Earlier approvals", earlier, columns, kind=EarlierApproval, empty="No earlier approval."))
    yield Section("The facility and its earlier approvals", history, citation="ATCP 51.06")


def _ordinance(book: Book, ordinance: Ordinance) -> Iterator[Block]:
    state = ApprovalLaw.of(book).threshold
    yield ordinance.government
    yield ordinance.requires_approval
    yield ordinance.own_threshold.labelled(f"Its size threshold differs from the State's {state}")
    if ordinance.own_threshold.is_true:
        yield ordinance.threshold
        if not less_than(ordinance.threshold, state).is_false:
            yield from (ordinance.threshold_zoned, ordinance.threshold_adopted)
    yield ordinance.stricter
    if ordinance.stricter.is_true:
        yield from (ordinance.stricter_standards, ordinance.meets_stricter)


APPROVAL = Sheet(
    "approval",
    "Is local approval needed?",
    "ATCP 51.02, 51.06",
    short="Is approval needed?",
    layout=layout,
    rules=rules_in(approval),
)
