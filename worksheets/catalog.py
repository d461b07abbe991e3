"""Every program that Headland has, and what joins them. A new program is listed here."""

from collections.abc import Sequence
from dataclasses import replace

from core.programs.catalog import Catalog, Program
from core.programs.jobs import Job
from core.programs.sheets import Sheet
from worksheets.compost.program import COMPOST
from worksheets.jobs.application import APPLICATION_JOB
from worksheets.jobs.checklist import CHECKLIST_JOB
from worksheets.jobs.logs import COMPOST_LOG_JOB, SEPTAGE_LOG_JOB, SPREADING_LOG_JOB
from worksheets.jobs.plan_of_operation import PLAN_JOB
from worksheets.jobs.season import SEASON_JOB
from worksheets.jobs.storage import STORAGE_JOB
from worksheets.joins.checklist_evidence_page import EVIDENCE
from worksheets.joins.for_siting import SpreadingForSiting
from worksheets.joins.for_spreading import SitingForSpreading
from worksheets.joins.for_storage import ProgramsForStorage
from worksheets.joins.map_layers import LAYERS
from worksheets.septage.program import SEPTAGE
from worksheets.shared.map.pages import SITE_MAP
from worksheets.shared.site.facility import site_name
from worksheets.siting.calc.spreading_records import SPREADING_RECORDS
from worksheets.siting.pages.worksheet3 import SPREADING_MAP
from worksheets.siting.program import SITING
from worksheets.spreading.calc.siting_application import SITING_APPLICATION
from worksheets.spreading.pages.spreading_map import spreading_map
from worksheets.spreading.program import SPREADING
from worksheets.storage.calc.other_programs import OTHER_PROGRAMS


def _with_pages(program: Program, *joint: Sheet, jobs: Sequence[Job]) -> Program:
    """The program, with pages that draw on other programs too after its own, and the jobs that go through them."""
    return replace(program, sheets=(*program.sheets, *joint), jobs=jobs)


_PROGRAMS = (
    _with_pages(SITING, SITE_MAP, LAYERS, jobs=(APPLICATION_JOB, CHECKLIST_JOB, STORAGE_JOB)),
    _with_pages(SPREADING, EVIDENCE, SITE_MAP, LAYERS, jobs=(SPREADING_LOG_JOB, SEASON_JOB)),
    _with_pages(COMPOST, SITE_MAP, LAYERS, jobs=(PLAN_JOB, COMPOST_LOG_JOB)),
    _with_pages(SEPTAGE, jobs=(SEPTAGE_LOG_JOB,)),
)
JOINS = (
    SPREADING_RECORDS.filled_by(SpreadingForSiting),
    SPREADING_MAP.filled_by(spreading_map),
    SITING_APPLICATION.filled_by(SitingForSpreading),
    OTHER_PROGRAMS.filled_by(ProgramsForStorage),
)
CATALOG = Catalog(_PROGRAMS, site_name, JOINS)
