"""The jobs of keeping logs."""

from core.programs.jobs import Job
from worksheets.compost.pages.annual import ANNUAL
from worksheets.compost.pages.batches import BATCHES, TEMPERATURES
from worksheets.compost.pages.receipts import RECEIPTS
from worksheets.compost.pages.tier import TIER
from worksheets.septage.program import SEPTAGE
from worksheets.spreading.program import SPREADING

COMPOST_LOG_JOB = Job(
    "compost-logs",
    "Compost records",
    "Receipts, batches, temperatures and the annual report",
    (TIER, RECEIPTS, BATCHES, TEMPERATURES, ANNUAL),
    ("compost-records", "compost-annual", "class-a-certificate", "compost-results", "yard-sheet"),
    has_deadlines=True,
)
SPREADING_LOG_JOB = Job(
    "spreading-logs",
    "Spreading log",
    "Where manure may go today, and a checked log",
    SPREADING.sheets,
    ("spreading-log", "hauler-sheet"),
    figures=tuple(SPREADING.figures),
    has_deadlines=True,
)
SEPTAGE_LOG_JOB = Job(
    "septage-logs",
    "Septage log",
    "Sites, loads and annual figures, under NR 113",
    SEPTAGE.sheets,
    ("septage-log", "septage-annual", "site-request", "waiting-periods"),
    figures=tuple(SEPTAGE.figures),
    has_deadlines=True,
)
