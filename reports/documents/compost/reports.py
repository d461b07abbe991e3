"""The compost program's reports."""

from collections.abc import Iterator

from core.layout.blocks import Block, Section
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.approvals import approved
from reports.documents.definition import Report, Subjects
from worksheets.compost.calc.excerpts import certificate_records, certificate_subjects
from worksheets.compost.pages.annual import ANNUAL
from worksheets.compost.pages.approvals import conditions
from worksheets.compost.pages.batches import TEMPERATURES, YARD_SHEET
from worksheets.compost.pages.checklist import CHECKLIST
from worksheets.compost.pages.class_a import CLASS_A
from worksheets.compost.pages.closure import CLOSURE
from worksheets.compost.pages.laboratory import LABORATORY
from worksheets.compost.pages.location import LOCATION
from worksheets.compost.pages.plan import PLAN
from worksheets.compost.pages.recipes import RECIPES
from worksheets.compost.pages.sizing import SIZING
from worksheets.compost.pages.standards import STANDARDS
from worksheets.compost.pages.submittal import LETTER
from worksheets.compost.pages.tier import TIER
from worksheets.compost.program import COMPOST
from worksheets.compost.records.approvals import Approval
from worksheets.compost.rules import excerpts
from worksheets.joins.map_layers import LAYERS
from worksheets.shared.annual_reports import is_total

_AUTHORITY = "Wis. Adm. Code s. NR 502.12"


def _conditions(book: Book) -> Iterator[Block]:
    approval = book.form(Approval)
    if approved(book, approval.approved).is_true:
        yield Section("Conditions that stay in force", [approval.approved, approval.revision, conditions(book)])


def _approved_revision(book: Book) -> int | None:
    approval = book.form(Approval)
    in_force = approved(book, approval.approved).is_true
    return int(approval.revision.value) if in_force and approval.revision.value else None


_CONDITIONS = Sheet("conditions", "DNR's approval and conditions", "NR 502.12(15)(a)", layout=_conditions)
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
        subjects=Subjects(certificate_subjects, certificate_records),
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
