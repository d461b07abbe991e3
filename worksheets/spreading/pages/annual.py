"""The rules that a year's log answers to. A reviewer who opens that filing sees the page of applications."""

from core.programs.sheets import Sheet
from worksheets.spreading.pages.applications import APPLICATIONS
from worksheets.spreading.rules.plan import BEHIND_EVERY_APPLICATION

ANNUAL = Sheet(
    "spreading-annual",
    "Spreading log and annual summary",
    "NR 243.19(2)(b), (3)(c)",
    rules=[*BEHIND_EVERY_APPLICATION, *APPLICATIONS.rules],
    layout=APPLICATIONS.blocks,
)
