"""The engineer's job of certifying waste storage."""

from core.programs.jobs import Job
from worksheets.joins.map_layers import LAYERS
from worksheets.shared.site.related import against_the_same_structures
from worksheets.siting.pages.application import INVENTORY
from worksheets.siting.pages.worksheet1 import WORKSHEET_1
from worksheets.siting.pages.worksheet4 import WORKSHEET_4

STORAGE_JOB = Job(
    "storage-certification",
    "Storage certification",
    "Worksheet 4, and the engineer's sealed reports",
    (INVENTORY, WORKSHEET_1, WORKSHEET_4),
    ("worksheet-4", "storage-design"),
    answers_to=(WORKSHEET_4, LAYERS),
    also=lambda book: against_the_same_structures(book, (WORKSHEET_4,)),
    figures=("animal_units",),
)
