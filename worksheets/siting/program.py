"""The siting program: its pages in Appendix A's order, its tables and its headline figures."""

from collections.abc import Sequence

from core.model.book import Book
from core.model.schema import SECOND_SOURCES
from core.programs.catalog import Deadline, Program
from core.values.quantities import Quantity
from worksheets.shared.law import ApprovalLaw, CafoLaw, OdorLaw, WasteLaw
from worksheets.shared.map import records as drawn
from worksheets.shared.map.measures import measured_on_the_map
from worksheets.shared.map.readings import MAP_PANELS
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.applicant import APPLICANT_STAND_INS
from worksheets.shared.site.facility import Permit, Regime, Site, Storm
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.people import Applicant, Engineer, Owner, Planner
from worksheets.shared.site.practice import Firm
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.deadlines import deadlines
from worksheets.siting.calc.ground import GROUND_STAND_INS
from worksheets.siting.calc.map_measures import OWNERSHIP_AS_DRAWN, SITING_MEASURES
from worksheets.siting.calc.odor_score import odor_score, scopes, scoring
from worksheets.siting.calc.people import PUBLIC_CONTACT
from worksheets.siting.calc.stand_ins import STAND_INS
from worksheets.siting.calc.waste_and_nutrients import acre_ratio
from worksheets.siting.law import ApplicationLaw, RunoffLaw
from worksheets.siting.pages.application import APPLICANT, FILING, INVENTORY, MAPS, PLANS
from worksheets.siting.pages.approval import APPROVAL
from worksheets.siting.pages.deadlines import TIMELINE
from worksheets.siting.pages.map_panel import SITING_PANEL
from worksheets.siting.pages.setbacks import SETBACKS
from worksheets.siting.pages.worksheet1 import WORKSHEET_1
from worksheets.siting.pages.worksheet2 import WORKSHEET_2
from worksheets.siting.pages.worksheet3 import WORKSHEET_3
from worksheets.siting.pages.worksheet4 import WORKSHEET_4
from worksheets.siting.pages.worksheet5 import WORKSHEET_5
from worksheets.siting.records import odor
from worksheets.siting.records.application import (
    Enclosures,
    HerdScope,
    Inventory,
    Maps,
    OdorPlan,
    ResponsePlan,
    TrainingPlan,
)
from worksheets.siting.records.approval import EarlierApproval, Ordinance, Proposal
from worksheets.siting.records.deadlines import Timeline
from worksheets.siting.records.runoff import AnimalLot, Diversion, FeedStorage, ManurePile, Nonpoint, RunoffEngineer
from worksheets.siting.records.setbacks import Pit, SetbackException, WaterCertification
from worksheets.siting.records.waste_and_nutrients import Answer, LandBase
from worksheets.siting.records.waste_storage import StorageSite, Transfers
from worksheets.siting.rules.odor import is_scored
from worksheets.siting.rules.waste_and_nutrients import sampling_deadlines
from worksheets.storage.pages.maintenance import MAINTENANCE
from worksheets.storage.program import STORAGE_CONTRIBUTIONS, STORAGE_DESIGN, STORAGE_LAWS, STORAGE_TABLES
from worksheets.storage.records.construction import Certification
from worksheets.storage.records.sources import WasteEstimate, WasteSource
from worksheets.storage.records.structures import Storage
from worksheets.storage.rules.closure import closure_deadlines

APPLICATION_FORM = (APPROVAL, APPLICANT, INVENTORY, MAPS, SETBACKS, PLANS, FILING)
WORKSHEETS = (WORKSHEET_1, WORKSHEET_2, WORKSHEET_3, WORKSHEET_4, WORKSHEET_5)


def _lowest_scoring(book: Book) -> odor.Cluster | None:
    return min(scopes(book), key=lambda scope: ((score := odor_score(book, scope).value) is not None, score))


def _odor_score(book: Book) -> Quantity | None:
    return None if is_scored(book).is_false else odor_score(book, _lowest_scoring(book))


def _predicted_odor(book: Book) -> Quantity | None:
    return None if is_scored(book).is_false else scoring(book, _lowest_scoring(book)).odor


def _acre_ratio(book: Book) -> Quantity | None:
    return None if WORKSHEET_3.is_waived(book) or book.form(LandBase).spread.value == 0 else acre_ratio(book)


def all_deadlines(book: Book) -> Sequence[Deadline]:
    return [*deadlines(book), *sampling_deadlines(book), *closure_deadlines(book)]


SITING = Program(
    name="siting",
    title="Siting",
    summary="A livestock facility siting application under ch. ATCP 51",
    sheets=(*APPLICATION_FORM, *WORKSHEETS, TIMELINE, *STORAGE_DESIGN, MAINTENANCE),
    tables=(
        *(Site, Applicant, Firm, Owner, Planner, Engineer, HerdGroup, Structure, Permit, Regime),
        *(Proposal, Ordinance, EarlierApproval, Inventory, Maps, Pit, SetbackException, WaterCertification),
        *(TrainingPlan, ResponsePlan, OdorPlan, Enclosures, HerdScope),
        *(odor.OdorChoices, Neighbor, odor.Distance, odor.OdorSource, odor.InnovativePractice),
        *(odor.Cluster, odor.ClusterGap, odor.Bearing),
        *(WasteSource, WasteEstimate, LandBase, Answer),
        *(Storage, Storm, Certification, StorageSite, Transfers),
        *(AnimalLot, FeedStorage, Diversion, ManurePile, Nonpoint, RunoffEngineer, Timeline),
        *STORAGE_TABLES,
        *drawn.TABLES,
    ),
    laws=(ApprovalLaw, ApplicationLaw, OdorLaw, WasteLaw, RunoffLaw, *STORAGE_LAWS),
    borrowed_laws=(CafoLaw,),
    figures={
        "animal_units": animal_units,
        "odor_score": _odor_score,
        "predicted_odor": _predicted_odor,
        "acres_per_animal_unit": _acre_ratio,
    },
    deadlines=all_deadlines,
    contributions=(
        *APPLICANT_STAND_INS,
        *PUBLIC_CONTACT,
        *measured_on_the_map(*SITING_MEASURES),
        SECOND_SOURCES.filled_by(OWNERSHIP_AS_DRAWN),
        MAP_PANELS.filled_by(SITING_PANEL),
        *STORAGE_CONTRIBUTIONS,
        *STAND_INS,
        *GROUND_STAND_INS,
    ),
)
