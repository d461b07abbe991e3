"""The compost program: its pages, its tables and its headline figures."""

from collections.abc import Sequence

from core.model.book import Book
from core.model.writing import LIVE_VALUES, STARTERS
from core.programs.catalog import Deadline, Program
from core.values.quantities import Quantity
from worksheets.compost.calc.defaults import COMPOST_DEFAULTS
from worksheets.compost.calc.live_values import compost_live_values
from worksheets.compost.calc.map_measures import COMPOST_MEASURES
from worksheets.compost.calc.mixes import all_mixes, mix_moisture, mix_ratio
from worksheets.compost.calc.piles import volume_on_site
from worksheets.compost.calc.schedules import closure_deadlines, monitoring_deadlines
from worksheets.compost.law import ProcessLaw, SiteLaw
from worksheets.compost.pages.annual import ANNUAL
from worksheets.compost.pages.approvals import APPROVALS
from worksheets.compost.pages.batches import BATCHES, TEMPERATURES
from worksheets.compost.pages.class_a import CLASS_A
from worksheets.compost.pages.closure import CLOSURE
from worksheets.compost.pages.laboratory import LABORATORY
from worksheets.compost.pages.ledger import LEDGER
from worksheets.compost.pages.location import LOCATION
from worksheets.compost.pages.map_panel import COMPOST_PANEL
from worksheets.compost.pages.monitoring import MONITORING
from worksheets.compost.pages.plan import PLAN
from worksheets.compost.pages.plan_starters import PLAN_STARTERS
from worksheets.compost.pages.receipts import RECEIPTS
from worksheets.compost.pages.recipes import RECIPES
from worksheets.compost.pages.sizing import SIZING
from worksheets.compost.pages.standards import STANDARDS
from worksheets.compost.pages.submittal import LETTER
from worksheets.compost.pages.tier import TIER
from worksheets.compost.records import logs
from worksheets.compost.records.annual import Submission, Year
from worksheets.compost.records.approvals import Approval, Condition
from worksheets.compost.records.laboratory import Result, Sample
from worksheets.compost.records.location import Separation, Setting
from worksheets.compost.records.logs import OpeningStock
from worksheets.compost.records.materials import Feedstock, Ingredient, Mix
from worksheets.compost.records.monitoring import Inspection, LeachateSample, Sampling
from worksheets.compost.records.operation import CurrentVolume, Operation
from worksheets.compost.records.piles import Pad, Stock
from worksheets.compost.records.plan import Cost, Estimate, Letter, Narrative
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules.annual import annual_deadlines
from worksheets.shared.map import records as drawn
from worksheets.shared.map.measures import measured_on_the_map
from worksheets.shared.map.readings import MAP_PANELS
from worksheets.shared.site.applicant import APPLICANT_STAND_INS
from worksheets.shared.site.facility import Site, Storm
from worksheets.shared.site.people import Applicant, Engineer
from worksheets.shared.site.practice import Firm
from worksheets.shared.site.windrows import Pile


def _leanest_mix(book: Book) -> Mix | None:
    """The mix with the lowest C:N, or one whose C:N is not yet known."""
    return min(all_mixes(book), key=lambda mix: mix_ratio(book, mix).value or 0, default=None)


def _ratio(book: Book) -> Quantity | None:
    return mix_ratio(book, mix).labelled("Lowest C:N of any mix") if (mix := _leanest_mix(book)) else None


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
    ),
    tables=(
        *(Site, Applicant, Firm, Engineer, Storm, Operation, Feedstock, Ingredient, Mix, Separation, Setting, Practice),
        *(Pile, Stock, Pad, Cost, Estimate, Narrative, Letter, Approval, Condition),
        *(logs.Batch, logs.Move, logs.Receipt, logs.Reading, logs.Outgoing, Sample, Result),
        *(Sampling, LeachateSample, Inspection, Year, Submission, CurrentVolume, OpeningStock),
        *drawn.TABLES,
    ),
    laws=(SiteLaw, ProcessLaw),
    figures={"volume_on_site": volume_on_site, "mix_carbon_nitrogen": _ratio, "mix_moisture": _moisture},
    deadlines=deadlines,
    contributions=(
        *APPLICANT_STAND_INS,
        *measured_on_the_map(*COMPOST_MEASURES),
        *COMPOST_DEFAULTS,
        MAP_PANELS.filled_by(COMPOST_PANEL),
        LIVE_VALUES.filled_by(compost_live_values),
        *map(STARTERS.filled_by, PLAN_STARTERS),
    ),
)
