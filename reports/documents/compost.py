"""The compost program's reports."""

from collections.abc import Iterator

from core.layout.blocks import Block, Section
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.approvals import approved
from reports.documents.definition import Report, Subjects
from worksheets.compost import excerpts
from worksheets.compost.annual import ANNUAL
from worksheets.compost.approvals import conditions
from worksheets.compost.batches import TEMPERATURES, YARD_SHEET
from worksheets.compost.class_a import CLASS_A
from worksheets.compost.closure import CLOSURE
from worksheets.compost.laboratory import LABORATORY
from worksheets.compost.location import LOCATION
from worksheets.compost.plan import PLAN
from worksheets.compost.program import COMPOST
from worksheets.compost.recipes import RECIPES
from worksheets.compost.sizing import SIZING
from worksheets.compost.standards import STANDARDS
from worksheets.compost.steps import Approval
from worksheets.compost.submittal import CHECKLIST, LETTER
from worksheets.compost.tier_page import TIER
from worksheets.map.sheets import LAYERS
from worksheets.site.reporting import is_total

_AUTHORITY = "Wis. Adm. Code s. NR 502.12"
_CONDITIONS = Sheet("conditions", "DNR's approval and conditions", "NR 502.12(15)(a)")


@_CONDITIONS.layout
def _conditions(book: Book) -> Iterator[Block]:
    approval = book.form(Approval)
    if approved(book, approval.approved).value:
        yield Section("Conditions that stay in force", [approval.approved, approval.revision, conditions(book)])


def _approved_revision(book: Book) -> int | None:
    approval = book.form(Approval)
    in_force = approved(book, approval.approved).value
    return int(approval.revision.value) if in_force and approval.revision.value else None


COMPOST_REPORTS = (
    Report(
        "plan-of-operation",
        COMPOST.name,
        "Plan of operation for a composting facility",
        f"{_AUTHORITY}(13)",
        "It follows the paragraphs of sub. (13), and the completeness checklist gives the page of each.",
        (LETTER, CHECKLIST, TIER, PLAN, RECIPES, SIZING, CLOSURE, LOCATION, LAYERS, STANDARDS, _CONDITIONS),
        tuple(COMPOST.figures),
        amends=_approved_revision,
    ),
    Report(
        "compost-annual",
        COMPOST.name,
        "Annual compost report",
        f"{_AUTHORITY}(15)(b)",
        "This is a worksheet for DNR's own form, not that form.",
        (ANNUAL,),
        subjects=Subjects(excerpts.annual_subjects, excerpts.annual_records, is_total),
    ),
    Report(
        "class-a-certificate",
        COMPOST.name,
        "Class A certificate",
        f"{_AUTHORITY}(16)",
        "This is the operator's own statement, not a certificate from DNR.",
        (CLASS_A,),
        subjects=Subjects(excerpts.certificate_subjects, excerpts.certificate_records),
        must_pass=True,
    ),
    Report(
        "compost-results",
        COMPOST.name,
        "Compost test results for the public",
        f"{_AUTHORITY}(15)(a)1.b.",
        "These are the laboratory's results, as the operator entered them.",
        (LABORATORY,),
        reviewed=False,
    ),
    Report(
        "yard-sheet",
        COMPOST.name,
        "Sheet for the yard",
        _AUTHORITY,
        "",
        (YARD_SHEET,),
        reviewed=False,
        entered_on=(TEMPERATURES,),
    ),
)
