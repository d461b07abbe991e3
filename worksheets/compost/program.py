"""The compost program: its pages, its tables and its headline figures."""

from collections.abc import Sequence

from core.model.book import Book
from core.programs.catalog import Deadline, Program
from core.values.quantities import Quantity
from worksheets.compost import logs
from worksheets.compost.annual import ANNUAL, Submission, Year, annual_deadlines
from worksheets.compost.approvals import APPROVALS, Condition, closure_deadlines
from worksheets.compost.batches import BATCHES, TEMPERATURES
from worksheets.compost.class_a import CLASS_A
from worksheets.compost.closure import CLOSURE, Cost, Estimate
from worksheets.compost.expansion import CurrentVolume
from worksheets.compost.laboratory import LABORATORY, Result, Sample
from worksheets.compost.law import ProcessLaw, SiteLaw
from worksheets.compost.ledger import LEDGER
from worksheets.compost.location import LOCATION, Separation, Setting
from worksheets.compost.materials import Feedstock
from worksheets.compost.mixes import Ingredient, Mix, all_mixes, mix_moisture, mix_ratio
from worksheets.compost.monitoring import MONITORING, Inspection, LeachateSample, Sampling, monitoring_deadlines
from worksheets.compost.outflow import OpeningStock
from worksheets.compost.piles import Heap, Stock, volume_on_site
from worksheets.compost.plan import PLAN, Narrative
from worksheets.compost.receipts import RECEIPTS
from worksheets.compost.recipes import RECIPES
from worksheets.compost.sizing import SIZING, Pad
from worksheets.compost.standards import STANDARDS, Practice
from worksheets.compost.steps import Approval
from worksheets.compost.submittal import LETTER, Letter
from worksheets.compost.tier import Operation
from worksheets.compost.tier_page import TIER
from worksheets.map import records as drawn
from worksheets.map import sheets as site_map
from worksheets.site.facility import Site, Storm
from worksheets.site.people import Applicant, Engineer


def _leanest_mix(book: Book) -> Mix | None:
    """The one with the lowest C:N, or one whose C:N is not yet known."""
    return min(all_mixes(book), key=lambda mix: mix_ratio(book, mix, False).value or 0, default=None)


def _ratio(book: Book) -> Quantity | None:
    return mix_ratio(book, mix, False).labelled("C:N of the leanest mix") if (mix := _leanest_mix(book)) else None


def _moisture(book: Book) -> Quantity | None:
    return mix_moisture(book, mix).labelled("Moisture of that mix") if (mix := _leanest_mix(book)) else None


def deadlines(book: Book) -> Sequence[Deadline]:
    return [*monitoring_deadlines(book), *annual_deadlines(book), *closure_deadlines(book)]


COMPOST = Program(
    name="compost",
    title="Compost",
    summary="A composting facility's tier, plan of operation and records under NR 502.12",
    sheets=(
        *(TIER, LOCATION, STANDARDS, RECIPES, SIZING, CLOSURE, PLAN, LETTER, APPROVALS),
        *(RECEIPTS, BATCHES, TEMPERATURES, LABORATORY, CLASS_A, MONITORING, LEDGER, ANNUAL),
        *site_map.SHEETS,
    ),
    tables=(
        *(Site, Applicant, Engineer, Storm, Operation, Feedstock, Ingredient, Mix, Separation, Setting, Practice),
        *(Heap, Stock, Pad, Cost, Estimate, Narrative, Letter, Approval, Condition),
        *(logs.Batch, logs.Move, logs.Receipt, logs.Reading, logs.Outgoing, Sample, Result),
        *(Sampling, LeachateSample, Inspection, Year, Submission, CurrentVolume, OpeningStock),
        *drawn.TABLES,
    ),
    laws=(SiteLaw, ProcessLaw),
    figures={"volume_on_site": volume_on_site, "mix_carbon_nitrogen": _ratio, "mix_moisture": _moisture},
    deadlines=deadlines,
)
