"""The jobs of keeping logs."""

from collections.abc import Iterator

from core.layout.blocks import Block, Section
from core.model.book import Book
from core.programs.jobs import Job
from core.programs.sheets import Sheet
from worksheets.compost.calc.batches import all_batches, class_a_batches
from worksheets.compost.calc.duties import ever_owes
from worksheets.compost.calc.laboratory import samples
from worksheets.compost.pages.annual import ANNUAL
from worksheets.compost.pages.approvals import APPROVALS
from worksheets.compost.pages.batches import BATCHES, TEMPERATURES
from worksheets.compost.pages.class_a import CLASS_A
from worksheets.compost.pages.laboratory import LABORATORY
from worksheets.compost.pages.ledger import LEDGER
from worksheets.compost.pages.monitoring import MONITORING
from worksheets.compost.pages.receipts import RECEIPTS
from worksheets.compost.pages.tier import TIER
from worksheets.compost.records.approvals import Approval
from worksheets.compost.rules.annual import report_years
from worksheets.compost.terms import Duty
from worksheets.jobs.signing import LOG_SIGNER, records_signer, signer_section
from worksheets.joins.map_layers import LAYERS
from worksheets.septage.pages.certified_log import CERTIFIED_LOG
from worksheets.septage.program import SEPTAGE
from worksheets.shared.map.pages import SITE_MAP
from worksheets.shared.map.records import Shape
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant
from worksheets.spreading.pages import annual as spreading_annual
from worksheets.spreading.pages.enforcement import ENFORCEMENT
from worksheets.spreading.pages.nutrient_balance import NUTRIENT_BALANCE
from worksheets.spreading.pages.season import SEASON_PLAN
from worksheets.spreading.program import SPREADING
from worksheets.spreading.records.notices import Case


def _who_and_where(book: Book) -> Iterator[Block]:
    site = book.form(Site)
    yield Section("Owner or operator", [book.form(Applicant).legal_name, site.name, book.form(Approval).opened])
    yield Section("Location", [site.street, site.municipality, site.county, site.zip])
    if class_a_batches(book):
        yield signer_section(book)


def _is_described(book: Book) -> bool:
    site = book.form(Site)
    asked = (book.form(Applicant).legal_name, book.form(Approval).opened, site.street, site.municipality, site.county)
    return not any(entry.is_blank for entry in asked)


def _may_have_samples(book: Book) -> bool:
    return ever_owes(book, Duty.SAMPLING).is_true or bool(class_a_batches(book) or samples(book))


_FACILITY = Sheet(
    "compost-facility",
    "Owner, location and opening date",
    short="Facility",
    layout=_who_and_where,
    rules=[records_signer],
    is_filled=_is_described,
)
_RECORDS = (RECEIPTS, BATCHES, TEMPERATURES, LABORATORY, CLASS_A, MONITORING, LEDGER)

COMPOST_LOG_JOB = Job(
    "compost-logs",
    "Compost records",
    "Receipts, batches, temperatures and the annual report",
    (_FACILITY, TIER, APPROVALS, *_RECORDS, ANNUAL),
    ("compost-records", "compost-annual", "class-a-certificate", "compost-results", "yard-sheet"),
    only_if={
        APPROVALS: lambda book: ever_owes(book, Duty.LICENSE).is_true,
        TEMPERATURES: lambda book: bool(all_batches(book)),
        LABORATORY: _may_have_samples,
        CLASS_A: lambda book: bool(class_a_batches(book)),
        MONITORING: lambda book: not MONITORING.is_waived(book),
        ANNUAL: lambda book: bool(report_years(book)) and not ANNUAL.is_waived(book),
    },
    answers_to=_RECORDS,
    # There is no annual report until there is a year to report on.
    also=lambda book: ANNUAL.findings(book) if report_years(book) else (),
    has_deadlines=True,
)
SPREADING_LOG_JOB = Job(
    "spreading-logs",
    "Spreading log",
    "Where manure may go today, and a checked log",
    (*(each for each in SPREADING.sheets if each not in (SEASON_PLAN, NUTRIENT_BALANCE)), SITE_MAP, LAYERS, LOG_SIGNER),
    ("spreading-log", "hauler-sheet"),
    only_if={ENFORCEMENT: lambda book: bool(book.rows(Case)), LAYERS: lambda book: bool(book.rows(Shape))},
    answers_to=(spreading_annual.ANNUAL,),
    figures=tuple(SPREADING.figures),
    has_deadlines=True,
)
SEPTAGE_LOG_JOB = Job(
    "septage-logs",
    "Septage log",
    "Sites, loads and annual figures, under NR 113",
    SEPTAGE.sheets,
    ("septage-log", "septage-annual", "site-request", "waiting-periods"),
    answers_to=(CERTIFIED_LOG, *SEPTAGE.sheets),
    figures=tuple(SEPTAGE.figures),
    has_deadlines=True,
)
