"""The sheet on which the three parts register their rules."""

from core.programs.sheets import Sheet
from worksheets.siting.filing import permit_waiver

WORKSHEET_3 = Sheet(
    "worksheet-3",
    "Worksheet 3 · Waste and nutrient management",
    "ATCP 51.16",
    short="3  Waste and land",
    waiver=permit_waiver("siting.waste-permit-exemption", "ATCP 51.16(4)", "worksheet 3"),
)
