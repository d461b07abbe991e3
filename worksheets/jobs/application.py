"""The job of preparing a livestock facility siting application."""

from core.model.book import Book
from core.model.filings import Filing
from core.programs.jobs import Job
from worksheets.joins.map_layers import LAYERS
from worksheets.shared.map.pages import SITE_MAP
from worksheets.shared.site.related import against_the_same_structures
from worksheets.siting.pages.application import APPLICANT, FILING, INVENTORY, MAPS, PLANS
from worksheets.siting.pages.approval import APPROVAL
from worksheets.siting.pages.deadlines import TIMELINE
from worksheets.siting.pages.setbacks import SETBACKS
from worksheets.siting.pages.worksheet1 import WORKSHEET_1
from worksheets.siting.pages.worksheet2 import WORKSHEET_2
from worksheets.siting.pages.worksheet3 import WORKSHEET_3
from worksheets.siting.pages.worksheet4 import WORKSHEET_4
from worksheets.siting.pages.worksheet5 import WORKSHEET_5
from worksheets.siting.program import APPLICATION_FORM, SITING, WORKSHEETS
from worksheets.storage.calc.routing import is_worked_out
from worksheets.storage.calc.structures import designed
from worksheets.storage.pages.days import DAYS
from worksheets.storage.pages.inflows import INFLOWS
from worksheets.storage.pages.inspections import INSPECTIONS
from worksheets.storage.pages.structures import STRUCTURES
from worksheets.storage.rules.inspections import existing_storages

_STEPS = (
    *(WORKSHEET_1, APPROVAL, APPLICANT, FILING, INVENTORY, SITE_MAP, MAPS, SETBACKS, PLANS),
    *(WORKSHEET_3, INFLOWS, STRUCTURES, INSPECTIONS, WORKSHEET_4, DAYS, WORKSHEET_2, WORKSHEET_5, TIMELINE),
)
"""The herd sets every threshold, a permit waives worksheets 3 to 5, and a storage's odor type follows its duration."""


def _has_been_issued(book: Book) -> bool:
    return bool(book.rows(Filing))


_PRINTED = (*APPLICATION_FORM, *WORKSHEETS, LAYERS)
APPLICATION_JOB = Job(
    "application",
    "Siting application",
    "Appendix A and its five worksheets, under ch. ATCP 51",
    _STEPS,
    ("application", *(sheet.key for sheet in WORKSHEETS)),
    only_if={
        INFLOWS: is_worked_out,
        STRUCTURES: is_worked_out,
        INSPECTIONS: lambda book: bool(existing_storages(book)) and not WORKSHEET_4.is_waived(book),
        DAYS: lambda book: bool(designed(book)),
        TIMELINE: _has_been_issued,
    },
    answers_to=_PRINTED,
    also=lambda book: against_the_same_structures(book, _PRINTED),
    figures=tuple(SITING.figures),
    has_deadlines=True,
)
