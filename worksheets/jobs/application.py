"""The job of preparing a livestock facility siting application."""

from core.programs.jobs import Job
from worksheets.joins.map_layers import LAYERS
from worksheets.siting.program import APPLICATION_FORM, SITING, WORKSHEETS

APPLICATION_JOB = Job(
    "application",
    "Siting application",
    "Appendix A and its five worksheets, under ch. ATCP 51",
    (*APPLICATION_FORM, *WORKSHEETS),
    ("application", *(sheet.key for sheet in WORKSHEETS)),
    answers_to=(*APPLICATION_FORM, *WORKSHEETS, LAYERS),
    figures=tuple(SITING.figures),
)
