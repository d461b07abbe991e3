"""The job of completing the nutrient management checklist by itself."""

from core.programs.jobs import Job
from worksheets.joins.checklist_alone import CHECKLIST_ALONE, CHECKLIST_HEADING_STEP

CHECKLIST_JOB = Job(
    "checklist",
    "Nutrient management checklist",
    "Worksheet 3, part C, by itself",
    (CHECKLIST_HEADING_STEP, CHECKLIST_ALONE),
    ("checklist",),
)
