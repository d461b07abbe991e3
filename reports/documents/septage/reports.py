"""The septage program's reports."""

from reports.documents.definition import Report, Subjects
from reports.documents.septage.annual_figures import annual_figures
from reports.documents.septage.certified_log import certified_log
from reports.documents.septage.site_request import site_request
from reports.documents.septage.waiting_periods import waiting_periods
from worksheets.septage.calc import excerpts
from worksheets.septage.pages.annual import ANNUAL
from worksheets.septage.pages.certified_log import CERTIFIED_LOG
from worksheets.septage.pages.daily_log import DAILY_LOG
from worksheets.septage.pages.sites import REQUESTS, SITES
from worksheets.septage.pages.waiting_periods import WAITING_PERIODS_SHEET
from worksheets.septage.program import SEPTAGE

_AUTHORITY = "Wis. Adm. Code s. NR 113.11"

SEPTAGE_REPORTS = (
    Report(
        "septage-annual",
        SEPTAGE.name,
        "Annual septage figures",
        f"{_AUTHORITY}(3)(a), (b)",
        "These are figures to key into DNR's forms 3400-55 and 3400-52, not those forms.",
        (ANNUAL,),
        tuple(SEPTAGE.figures),
        subjects=Subjects(excerpts.annual_subjects, excerpts.annual_records, excerpts.is_total_of_loads),
        document=annual_figures,
    ),
    Report(
        "site-request",
        SEPTAGE.name,
        "Land application site request",
        f"{_AUTHORITY}(1)",
        "It gathers what sub. (1) asks for, and is not DNR's own form 3400-053.",
        (REQUESTS, SITES),
        subjects=Subjects(excerpts.site_subjects, excerpts.site_records),
        document=site_request,
    ),
    Report(
        "septage-log",
        SEPTAGE.name,
        "Certified daily log",
        f"{_AUTHORITY}(3)(c)",
        "",
        (CERTIFIED_LOG,),
        subjects=Subjects(excerpts.log_subjects, excerpts.log_records),
        entered_on=(DAILY_LOG,),
        document=certified_log,
    ),
    Report(
        "waiting-periods",
        SEPTAGE.name,
        WAITING_PERIODS_SHEET.title,
        "Wis. Adm. Code s. NR 113.07(3)(d)2.",
        "",
        (WAITING_PERIODS_SHEET,),
        subjects=Subjects(excerpts.waiting_subjects, excerpts.waiting_records),
        reviewed=False,
        document=waiting_periods,
    ),
)
