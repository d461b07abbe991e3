"""The spreading program's reports."""

from reports.documents.definition import Report, Subjects
from reports.documents.spreading.hauler_sheet import hauler_sheet
from reports.documents.spreading.nutrient_checklist import NUTRIENT_CHECKLIST
from reports.documents.spreading.season_lines import season_findings, season_records, season_subjects
from reports.documents.spreading.season_plan import season_plan
from reports.documents.spreading.spreading_log import spreading_log
from reports.documents.spreading.substantiation import substantiation
from worksheets.joins.checklist_evidence import nothing_answered
from worksheets.joins.checklist_evidence_page import SUBSTANTIATION
from worksheets.spreading.calc.annual import annual_records, annual_subjects
from worksheets.spreading.pages import annual
from worksheets.spreading.pages.applications import APPLICATIONS
from worksheets.spreading.pages.nutrient_balance import NUTRIENT_BALANCE
from worksheets.spreading.pages.season import SEASON_PLAN
from worksheets.spreading.pages.today import TODAY
from worksheets.spreading.program import SPREADING

SPREADING_REPORTS = (
    Report(
        "spreading-log",
        SPREADING.name,
        "Spreading log",
        "Wis. Adm. Code ss. NR 151.075, 243.14 and 243.19",
        "This holds what DNR's forms 3200-123 and 3200-123A ask for, but is not those forms.",
        (annual.ANNUAL,),
        subjects=Subjects(annual_subjects, annual_records),
        entered_on=(APPLICATIONS,),
        document=spreading_log,
    ),
    Report(
        "substantiation",
        SPREADING.name,
        "Substantiation of the nutrient management checklist",
        "Wis. Adm. Code s. ATCP 51.16(1)(b)",
        "The planner keeps this file for the local government to ask for. It is not part of the application.",
        SUBSTANTIATION,
        tuple(SPREADING.figures),
        lacks=nothing_answered,
        discloses=True,
        document=substantiation,
    ),
    Report(
        "season-plan",
        SPREADING.name,
        "Manure and fertilizer plan",
        "NR 151.07, NR 151.075, NR 243.14 and NRCS 590",
        "Its figures and findings were worked out from the whole workbook.",
        (),
        subjects=Subjects(season_subjects, season_records, open_findings=season_findings),
        reviewed=False,
        entered_on=(SEASON_PLAN, NUTRIENT_BALANCE),
        document=season_plan,
    ),
    Report(
        "hauler-sheet",
        SPREADING.name,
        "Spreading sheet for the hauler",
        "NR 151.075, NR 243.14 and NRCS 590",
        "",
        (TODAY,),
        reviewed=False,
        document=hauler_sheet,
    ),
    NUTRIENT_CHECKLIST,
)
