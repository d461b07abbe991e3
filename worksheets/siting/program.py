"""The siting program: its pages in Appendix A's order, its tables and its headline figures."""

from collections.abc import Sequence

from core.model.book import Book
from core.programs.catalog import Deadline, Program
from core.values.quantities import Quantity
from worksheets.map import records as drawn
from worksheets.map import sheets as site_map
from worksheets.site.facility import Permit, Regime, Site, Storm
from worksheets.site.herd import HerdGroup
from worksheets.site.people import Applicant, Engineer, Owner, Planner
from worksheets.site.structures import Structure
from worksheets.siting import law
from worksheets.siting.animal_units import animal_units
from worksheets.siting.applicant import APPLICANT
from worksheets.siting.approval import APPROVAL, EarlierApproval, Ordinance, Proposal
from worksheets.siting.filing import FILING, Enclosures
from worksheets.siting.groundwater import Ground
from worksheets.siting.inventory import INVENTORY, Inventory
from worksheets.siting.maps import MAPS, Maps
from worksheets.siting.odor import records as odor
from worksheets.siting.odor.page import WORKSHEET_2
from worksheets.siting.odor.rules import is_scored
from worksheets.siting.odor.score import odor_score, scopes, scoring
from worksheets.siting.plans import PLANS, OdorPlan, ResponsePlan, TrainingPlan
from worksheets.siting.runoff.animal_lots import Lot
from worksheets.siting.runoff.feed_storage import Feed
from worksheets.siting.runoff.nonpoint import Nonpoint, Pile
from worksheets.siting.runoff.page import WORKSHEET_5, RunoffEngineer
from worksheets.siting.runoff.sheet import Diversion
from worksheets.siting.setbacks import SETBACKS, Setback, WaterCertification
from worksheets.siting.storage.balance import PumpOut
from worksheets.siting.storage.climate import Climate, Weather
from worksheets.siting.storage.construction import Boring, Certification, Construction, Deviation, Inspection
from worksheets.siting.storage.inflow import WasteEstimate, WasteSource
from worksheets.siting.storage.pages.calculations import CALCULATIONS
from worksheets.siting.storage.pages.days import DAYS, Reduction
from worksheets.siting.storage.pages.inflows import INFLOWS
from worksheets.siting.storage.pages.record import RECORD, closure_deadlines
from worksheets.siting.storage.pages.structures import STRUCTURES
from worksheets.siting.storage.routing import WORKED_OUT
from worksheets.siting.storage.vessels import Design, StagePoint, Storage
from worksheets.siting.timeline import TIMELINE, Timeline, deadlines
from worksheets.siting.waste.page import WORKSHEET_3
from worksheets.siting.waste.part_b import LandBase, acre_ratio
from worksheets.siting.waste.part_c import Answer, sampling_deadlines
from worksheets.siting.worksheet1 import WORKSHEET_1, HerdScope
from worksheets.siting.worksheet4 import WORKSHEET_4, Transfers

APPLICATION_FORM = (APPROVAL, APPLICANT, INVENTORY, MAPS, SETBACKS, PLANS, FILING)
WORKSHEETS = (WORKSHEET_1, WORKSHEET_2, WORKSHEET_3, WORKSHEET_4, WORKSHEET_5)
STORAGE_DESIGN = (INFLOWS, STRUCTURES, DAYS, RECORD, CALCULATIONS)


def _lowest_scoring(book: Book) -> odor.Cluster | None:
    return min(scopes(book), key=lambda scope: ((score := odor_score(book, scope).value) is not None, score))


def _odor_score(book: Book) -> Quantity | None:
    return None if is_scored(book).value is False else odor_score(book, _lowest_scoring(book))


def _predicted_odor(book: Book) -> Quantity | None:
    return None if is_scored(book).value is False else scoring(book, _lowest_scoring(book)).odor


def _acre_ratio(book: Book) -> Quantity | None:
    return None if WORKSHEET_3.is_waived(book) or book.form(LandBase).spread.value == 0 else acre_ratio(book)


def all_deadlines(book: Book) -> Sequence[Deadline]:
    return [*deadlines(book), *sampling_deadlines(book), *closure_deadlines(book)]


SITING = Program(
    name="siting",
    title="Siting",
    summary="A livestock facility siting application under ch. ATCP 51",
    sheets=(*APPLICATION_FORM, *WORKSHEETS, TIMELINE, *STORAGE_DESIGN, *site_map.SHEETS),
    tables=(
        *(Site, Applicant, Owner, Planner, Engineer, HerdGroup, Structure, Permit, Regime),
        *(Proposal, Ordinance, EarlierApproval, Inventory, Maps, Setback, WaterCertification),
        *(TrainingPlan, ResponsePlan, OdorPlan, Enclosures, HerdScope),
        *(odor.OdorChoices, odor.Neighbor, odor.Distance, odor.OdorSource, odor.Innovation),
        *(odor.Cluster, odor.ClusterGap, odor.Bearing),
        *(WasteSource, WasteEstimate, LandBase, Answer),
        *(Storage, Storm, Certification, Ground, Transfers),
        *(Lot, Feed, Diversion, Pile, Nonpoint, RunoffEngineer, Timeline),
        *(*WORKED_OUT, Climate, Weather, Design, StagePoint, PumpOut, Reduction),
        *(Construction, Boring, Inspection, Deviation),
        *drawn.TABLES,
    ),
    laws=(
        *(law.ApprovalLaw, law.ApplicationLaw, law.OdorLaw, law.WasteLaw, law.StorageLaw, law.RunoffLaw),
        *(law.ContainmentLaw, law.DesignLaw),
    ),
    figures={
        "animal_units": animal_units,
        "odor_score": _odor_score,
        "predicted_odor": _predicted_odor,
        "acres_per_animal_unit": _acre_ratio,
    },
    deadlines=all_deadlines,
)
