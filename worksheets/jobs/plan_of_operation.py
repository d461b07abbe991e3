"""The job of preparing a composting facility's plan of operation."""

from core.programs.jobs import Job
from worksheets.compost.pages.closure import CLOSURE
from worksheets.compost.pages.location import LOCATION
from worksheets.compost.pages.plan import PLAN
from worksheets.compost.pages.recipes import RECIPES
from worksheets.compost.pages.sizing import SIZING
from worksheets.compost.pages.standards import STANDARDS
from worksheets.compost.pages.submittal import LETTER
from worksheets.compost.pages.tier import TIER
from worksheets.compost.program import COMPOST
from worksheets.joins.map_layers import LAYERS

_STEPS = (TIER, LOCATION, RECIPES, SIZING, STANDARDS, CLOSURE, PLAN, LETTER)
PLAN_JOB = Job(
    "plan-of-operation",
    "Compost plan of operation",
    "A composting facility's tier and plan, under NR 502.12",
    _STEPS,
    ("plan-of-operation",),
    answers_to=(*_STEPS, LAYERS),
    figures=tuple(COMPOST.figures),
)
