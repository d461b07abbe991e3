"""The farm's fields, and how many acres of them it may use."""

from decimal import Decimal

from core.importing.grids import Grid
from core.importing.matching import HasOwnFormat, Matching
from core.model.book import Book, derived, has_rows
from core.model.conflicts import reconciled
from core.model.fields import ChoiceField, ChoicesField, DateField, NumberField, YearField, YesNoField
from core.values.choices import Option
from core.values.days import Day
from core.values.logic import NO, Fact, all_of, answered, at_most, claimed, less_than, more_than, pick
from core.values.quantities import Quantity, constant, least, total
from worksheets.shared.land.laboratory_file import laboratory_file
from worksheets.shared.land.soil import Land, Texture, distance
from worksheets.shared.law import CroplandLaw, Fertility

HIGHEST_T = Quantity(Decimal(5), unit="t/ac")
"""No rule sets it. The soil survey gives every soil a tolerable loss from 1 to 5 tons an acre."""


class Tenure(Option):
    OWNED = "owned", "Owned"
    RENTED = "rented", "Rented"
    AGREEMENT = "agreement", "Spreading agreement"
    NONE = "none", "No agreement"


class Evidence(Option):
    MAP = "map", "Bedrock or soil map"
    WELLS = "well-reports", "Well construction reports"
    BORINGS = "borings", "Borings or probing"
    GEOPHYSICS = "geophysics", "Geophysical survey"
    OBSERVED = "observed", "Outcrops, quarries or crop patterns"
    ASSUMED = "assumed", "Assumed"


class Side(Option):
    UPSLOPE = "upslope", "Upslope"
    DOWNSLOPE = "downslope", "Downslope"


class Feature(Option):
    NONE = "none", "None of these"
    TILED = "tiled", "Subsurface drains"
    CHANNELS = "channels", "Concentrated flow channels"
    TO_CONDUIT = "to-conduit", "A channel leads to a well or conduit"
    TO_DEPRESSION = "to-depression", "Channels drain to a closed depression"
    MAPPED = "mapped", "County maps it as draining to a conduit"
    COMPENSATION = "compensation", "Well compensation area"
    CONTOURED = "contoured", "Farmed on the contour"
    BUFFERED = "buffered", "Buffer or filter strip along the water"


class Leaching(Option):
    NONE = "none", "None"
    PERMEABLE = "p", "P: highly permeable"
    ROCK = "r", "R: shallow bedrock"
    WET = "w", "W: shallow water table"


class SoilGroup(Option):
    HIGH = "high", "Loamy, high yield potential"
    MEDIUM = "medium", "Loamy, medium yield potential"
    IRRIGATED = "irrigated", "Sandy, irrigated"
    SANDY = "sandy", "Sandy, not irrigated"


SANDY_GROUPS = (SoilGroup.SANDY, SoilGroup.IRRIGATED)
TargetPh = Fertility.lime_formulas.shipped.options()


class WaterOption(Option):
    WORKED_IN = "worked-in", "1. Setback, and work it in"
    NO_TILL = "no-till", "2. Setback, on no-till"
    BUFFER = "buffer", "3. Vegetated buffer"
    FILTER = "filter", "4. Filter strip"
    SETBACK = "setback", "5. Wide setback"
    OTHER = "other", "6. Another, approved by DNR"


class WinterUse(Option):
    SOLID = "solid", "Solid manure"
    EMERGENCY = "emergency", "Emergency liquid"


class CropField(Land, HasOwnFormat, table="fields", title="Fields", inherited_first=True):
    acres = NumberField("Acres")
    spreadable = NumberField("Spreadable acres", help="What is left outside the setbacks and barred areas.")
    tenure = ChoiceField("Owned or rented", Tenure).known_as("Tenure")
    agreed_from = DateField("Agreement starts", help="When the first lease or agreement began.").known_as(
        "Agreement from"
    )
    agreed_to = DateField("Agreement ends")

    silurian = YesNoField("Silurian bedrock", help="Silurian dolomite within 20 ft, under any part that is spread.")
    bedrock_found = ChoiceField("Source of bedrock depth", Evidence).known_as("Bedrock found by")
    water_table_found = ChoiceField("Source of water table depth", Evidence).known_as("Water table found by")
    ranked = YesNoField("Ranked for pathogen risk", help="With high-risk areas avoided, or used last.")
    no_till = YesNoField("Long-term no-till", help="For at least three years running.")
    erosion_exemption = DateField(
        "Pre-tillage exemption date",
        help="When DNR was shown that the field cannot otherwise meet tolerable soil loss.",
    ).known_as("Pre-tillage excused")

    community_well = distance("To a community well")
    public_well = distance("To a non-community well", "Such as a school's, a church's or a restaurant's.")
    private_well = distance("To a private well")
    conduit = distance("To another direct conduit", "A sinkhole, swallet, quarry, mine or bare fractured bedrock.")
    side = ChoiceField(
        "Upslope or downslope of the conduit", Side, help="Where the field lies. Leave it empty for upslope."
    ).known_as("Side of the conduit")
    channel = distance("To a channel", "A concentrated flow channel or vegetated buffer.")
    depression = distance("To a closed depression", "One in Silurian bedrock.")
    lake = distance("To a lake", "A navigable lake, pond or flowage.")
    stream = distance("To a stream", "A navigable or perennial one.")
    inlet = distance("To a ditch or inlet", "Any conduit to navigable water, such as a tile intake or waterway.")
    wetland = distance("To a wetland")
    features = ChoicesField("Features", Feature)

    soil_p = NumberField("Soil test P", "ppm", help="Bray P1. Keep an earlier test under “Soil samples”.")
    organic_matter = NumberField("Organic matter", "%", most=100).known_as("OM")
    tested = DateField("Soil test date")
    samples = NumberField("Number of samples", whole=True).known_as("Samples Actual #", "Soil samples")
    non_responsive = YesNoField(
        "Non-responsive field", help="The planner's statement, which allows fewer samples."
    ).known_as("Non-responsive")
    soil_group = ChoiceField("Soil group", SoilGroup, help="Of the predominant soil, from UW's list of map units.")
    leaching = ChoicesField("Nitrogen restriction", Leaching).known_as("N Res")

    soil_k = NumberField("Soil test K", "ppm")
    ph = NumberField("Soil pH", least=1, most=14).known_as("pH")
    buffer_ph = NumberField("Buffer pH", least=1, most=14, help="Sikora. Needed only where lime is.").known_as("BpH")
    surface_ph = NumberField(
        "Surface pH", least=1, most=14, help="Of the top 2 inches, after more than five years of no-till."
    )
    target_ph = ChoiceField("Target pH", TargetPh, help="Leave it empty for the highest that the coming crops want.")
    plow_depth = NumberField("Tillage depth", "in", most=36, help="Leave it empty for 7 inches or less.")
    irrigated = YesNoField("Irrigated", help="Needed only for an irrigated loam or organic soil.")

    rotation_start = YearField("Rotation starts", help="The crop year in which any one round of it begins.")
    rotation_years = NumberField("Rotation length", "years", least=1, most=8, whole=True)
    soil_loss = NumberField("Soil loss", "t/ac", help="Tons a year over the rotation.").known_as("Rot Avg Soil Loss")
    tolerable = NumberField("Tolerable soil loss", "t/ac", help="T, for the critical soil.").known_as(
        "Field T", "T", "Tolerable loss"
    )
    p_index = NumberField("Average P Index", help="Over the rotation.").known_as("Rot Avg PI", "Avg P Index")

    water_option = ChoiceField(
        "Practice near surface water", WaterOption, help="The one that the plan names: NR 243.14(4)(a)."
    ).known_as("Option near water")
    water_approval = DateField("Date DNR approved option 6").known_as("Option 6 approved")
    cafo_start = YearField(
        "First year of P Index period", help="Only if the permit fixes the years of the period."
    ).known_as("P period starts")
    cafo_p_index = NumberField("Average P Index for the permit period").known_as("P Index for that period")
    high_p_approval = DateField(
        "High soil P approval date", help="When DNR approved manure on soil of 200 ppm or more."
    ).known_as("High P approved")
    winter_uses = ChoicesField("Approved in winter for", WinterUse, help="By DNR, in the nutrient management plan.")
    winter_index = NumberField("Winter acute loss index")
    future_dates = (agreed_to,)

    @classmethod
    def recognize(cls, book: Book, grid: Grid) -> Matching | None:
        """A laboratory's file names the fields. Its other columns are about samples."""
        if not ((file := laboratory_file(grid)) and (names := file.field_names)):
            return None
        note = "A laboratory's file gives only the fields' names here. Next, import it under “Soil samples”."
        return Matching(cls, Grid(grid.name, [[name] for name in (cls.name.label, *names)]), 0, [cls.name], (), [note])

    @property
    def usable(self) -> Quantity:
        """The spreadable acres, or else the typed acres. Drawn acres do not stand in, since they ignore setbacks."""
        return self.spreadable.otherwise(CropField.acres.typed(self))

    @property
    def is_sandy(self) -> Fact:
        return self.soil_group.is_(*SANDY_GROUPS)

    @property
    def is_organic(self) -> Fact:
        return claimed(self.texture.is_(Texture.PEAT, Texture.MUCK))

    def is_held(self, day: Day) -> Fact:
        """Whether the farm may use the field on this day."""
        if self.tenure.value not in (Tenure.RENTED, Tenure.AGREEMENT):
            return ~self.tenure.is_(Tenure.NONE)
        begun = ~self.agreed_from.after(day) if self.agreed_from.value else answered()
        return all_of(begun, ~self.agreed_to.before(day))


def is_barred(book: Book, field: CropField) -> Fact:
    """Whether NR 151.075(3) or (9) bars manure from the field, whatever the practice or season."""
    if not field.silurian.value:
        return NO
    law = CroplandLaw.of(book)
    wet = at_most(field.water_table, law.water_table) & at_most(field.bedrock, law.depths.number("deep"))
    return less_than(field.bedrock, law.depths.number("banned")) | wet


def why_unavailable(book: Book, field: CropField) -> str:
    """A few words on why none of the field may be spread today, or empty text if nothing is known against it."""
    if is_barred(book, field).is_true:
        return "barred"
    if not field.is_held(book.as_of).is_false:
        return ""
    if field.tenure.value is Tenure.NONE:
        return "no agreement"
    contract = "lease" if field.tenure.value is Tenure.RENTED else "agreement"
    return f"{contract} {'ended' if field.agreed_to.before(book.as_of).is_true else 'not begun'}"


@derived
def acres_held(book: Book, field: CropField) -> Quantity:
    """The acres that the farm may spread on this field today."""
    acres, available = least(field.usable, field.acres), field.is_held(book.as_of) & ~is_barred(book, field)
    return pick(available, acres, constant(0)).named(f"Available, {book.name(field)}", "acres")


@derived
def acres_available(book: Book) -> Quantity:
    fields = book.rows(CropField)
    acres = total(acres_held(book, field) for field in fields).given(has_rows(CropField, fields))
    return acres.named("Spreadable acres owned or under a current agreement", "acres")


def tolerable_loss(book: Book, field: CropField) -> Quantity:
    """The tolerable soil loss, T, in conflict with the highest that any soil has if it is typed above that."""
    too_high = more_than(field.tolerable, HIGHEST_T).value
    return reconciled(book, field.tolerable, HIGHEST_T if too_high else None, "the soil survey's highest T")
