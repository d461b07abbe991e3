"""The compost program's reports."""

from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.approvals import approved
from reports.documents.compost import annual, certificate, laboratory, plan, records, submittal
from reports.documents.compost.records_findings import open_in_period
from reports.documents.compost.yard_sheet import yard_sheet
from reports.documents.definition import Builder, Report, Subjects
from worksheets.compost.calc.excerpts import certificate_records, certificate_subjects
from worksheets.compost.pages.annual import ANNUAL
from worksheets.compost.pages.approvals import APPROVALS
from worksheets.compost.pages.batches import BATCHES, TEMPERATURES
from worksheets.compost.pages.class_a import CLASS_A
from worksheets.compost.pages.closure import CLOSURE
from worksheets.compost.pages.laboratory import LABORATORY
from worksheets.compost.pages.location import LOCATION
from worksheets.compost.pages.monitoring import MONITORING
from worksheets.compost.pages.plan import PLAN
from worksheets.compost.pages.receipts import RECEIPTS
from worksheets.compost.pages.recipes import RECIPES
from worksheets.compost.pages.sizing import SIZING
from worksheets.compost.pages.standards import STANDARDS
from worksheets.compost.pages.submittal import LETTER
from worksheets.compost.pages.tier import TIER
from worksheets.compost.program import COMPOST
from worksheets.compost.records.approvals import Approval
from worksheets.compost.rules import excerpts
from worksheets.compost.rules.monitoring import condition_of_approval
from worksheets.compost.rules.period_records import period_records, period_subjects
from worksheets.joins.map_layers import LAYERS
from worksheets.shared.annual_reports import is_total

_AUTHORITY = "Wis. Adm. Code s. NR 502.12"
_CONDITIONS = Sheet(APPROVALS.key, APPROVALS.title, APPROVALS.citation, rules=[condition_of_approval])
"""The one part of the Approvals page that an approved plan prints."""


def _approved_revision(book: Book) -> int | None:
    approval = book.form(Approval)
    in_force = approved(book, approval.approved).is_true
    return int(approval.revision.value) if in_force and approval.revision.value else None


def _reprint(book: Book, issued: Book, revision: int) -> Builder | None:
    return plan.copy_of_the_plan if submittal.is_approved_copy(book, issued, revision) else None


COMPOST_REPORTS = (
    Report(
        "plan-of-operation",
        COMPOST.name,
        submittal.TITLE,
        f"{_AUTHORITY}(13)",
        "Apart from any wording entered from s. NR 500.05(4)(a), its certifications are not in the State's words.",
        (LETTER, TIER, PLAN, RECIPES, SIZING, CLOSURE, LOCATION, LAYERS, STANDARDS, _CONDITIONS),
        tuple(COMPOST.figures),
        amends=_approved_revision,
        reprint=_reprint,
        document=plan.plan_of_operation,
    ),
    Report(
        "compost-annual",
        COMPOST.name,
        annual.TITLE,
        f"{_AUTHORITY}(15)(b)",
        "This is a worksheet for DNR's own form, not that form.",
        (ANNUAL,),
        subjects=Subjects(excerpts.annual_subjects, excerpts.annual_records, is_total),
        document=annual.annual_report,
    ),
    Report(
        "class-a-certificate",
        COMPOST.name,
        certificate.TITLE,
        f"{_AUTHORITY}(16)",
        "This is the operator's own statement, not a certificate from DNR.",
        (CLASS_A,),
        subjects=Subjects(certificate_subjects, certificate_records),
        must_pass=True,
        document=certificate.class_a_certificate,
    ),
    Report(
        "compost-results",
        COMPOST.name,
        laboratory.TITLE,
        f"{_AUTHORITY}(15)(a)1.b.",
        "These are the laboratory's results, as the operator entered them.",
        (LABORATORY,),
        reviewed=False,
        document=laboratory.public_results,
    ),
    Report(
        "compost-records",
        COMPOST.name,
        records.TITLE,
        f"{_AUTHORITY}(15)(a)",
        "These are the operator's records as entered. Rows with no date are included. Findings and pathogen reduction "
        "were judged on the whole workbook.",
        (),
        subjects=Subjects(period_subjects, period_records, takes_any_span=True, open_findings=open_in_period),
        reviewed=False,
        entered_on=(RECEIPTS, BATCHES, MONITORING),
        document=records.operating_records,
    ),
    Report(
        "yard-sheet",
        COMPOST.name,
        "Sheet for the yard",
        _AUTHORITY,
        "",
        (),
        reviewed=False,
        entered_on=(TEMPERATURES,),
        document=yard_sheet,
    ),
)
