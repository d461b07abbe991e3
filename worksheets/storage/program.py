"""Storage design: its pages, tables, rule tables and map measures, which the siting program includes."""

from core.model.schema import SECOND_SOURCES
from worksheets.shared.map.measures import measured_on_the_map
from worksheets.storage.calc.earthwork import EARTHWORK_DEFAULTS
from worksheets.storage.calc.elevations import DEPTH_FROM_ELEVATIONS
from worksheets.storage.calc.lowered_floor import LOWERED_FLOOR
from worksheets.storage.calc.map_measures import KARST_AS_DRAWN, STRUCTURE_AREA
from worksheets.storage.calc.routing import WORKED_OUT
from worksheets.storage.calc.soils import FLOOR_FROM_ELEVATIONS
from worksheets.storage.calc.stand_ins import STORAGE_DEFAULTS
from worksheets.storage.law import ContainmentLaw, DesignLaw, StorageLaw
from worksheets.storage.pages.as_built import SURVEYS
from worksheets.storage.pages.calculations import CALCULATIONS
from worksheets.storage.pages.certification import RECORD
from worksheets.storage.pages.days import DAYS
from worksheets.storage.pages.inflows import INFLOWS
from worksheets.storage.pages.inspections import INSPECTIONS
from worksheets.storage.pages.quantities import QUANTITIES
from worksheets.storage.pages.soils import SOILS
from worksheets.storage.pages.structures import STRUCTURES
from worksheets.storage.records.as_built import AsBuilt, BuiltStage, RimShot
from worksheets.storage.records.climate import Climate, Weather
from worksheets.storage.records.construction import Boring, Construction, Deviation, Inspection
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Benchmark, Grades
from worksheets.storage.records.inspections import CheckedItem, Photograph
from worksheets.storage.records.maintenance import Contact, MaintenancePlan, StopLevel, Task
from worksheets.storage.records.soils import LinerCriteria, SoilLayer, Subgrade
from worksheets.storage.records.structures import Design, PumpOut, Reduction, StagePoint

STORAGE_DESIGN = (INFLOWS, STRUCTURES, DAYS, SOILS, RECORD, QUANTITIES, INSPECTIONS, SURVEYS, CALCULATIONS)
STORAGE_TABLES = (
    *(*WORKED_OUT, Climate, Weather, Design, StagePoint, PumpOut, Reduction),
    *(Construction, Boring, Inspection, Deviation),
    *(SoilLayer, LinerCriteria, Subgrade),
    *(Benchmark, Grades, Earthwork),
    *(MaintenancePlan, StopLevel, Task, Contact),
    *(AsBuilt, RimShot, BuiltStage),
    *(CheckedItem, Photograph),
)
"""Siting lists the rest, which are entered on worksheets 3 and 4, in those worksheets' order."""
STORAGE_LAWS = (StorageLaw, ContainmentLaw, DesignLaw)
STORAGE_CONTRIBUTIONS = (
    *measured_on_the_map(STRUCTURE_AREA),
    SECOND_SOURCES.filled_by(KARST_AS_DRAWN),
    *STORAGE_DEFAULTS,
    DEPTH_FROM_ELEVATIONS,
    FLOOR_FROM_ELEVATIONS,
    *LOWERED_FLOOR,
    *EARTHWORK_DEFAULTS,
)
