"""NRCS 590 of September 2005, which binds a farm that is sited under ATCP 51."""

from core.model.book import Book
from core.rules.verdicts import Verdict, either, one_of, require, worst
from core.values.choices import Choice
from core.values.days import Day
from core.values.logic import NO, YES, Fact, all_of, at_least, at_most, claimed, less_than, more_than, on_record
from worksheets.shared.land.crops import CropYear, Tillage, is_a
from worksheets.shared.land.fields import CropField, Feature
from worksheets.shared.land.soil import grade_of
from worksheets.spreading.calc.applications import FertilizerApplication, ManureApplication, NutrientApplication
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.calc.log import MOVE_BACK
from worksheets.spreading.calc.soils import leaches
from worksheets.spreading.law import in_season
from worksheets.spreading.rules.log import (
    FERTILIZER,
    IN_FALL,
    LEFT_ON_FROST_OR_SNOW,
    MANURE,
    ON_SURFACE,
    SITED,
    where_field,
)
from worksheets.spreading.rules.nrcs590 import commercial_in_fall, keeps_in_fall
from worksheets.spreading.rules.nrcs590_2015 import (
    NEAR_WATER,
    hours_allowed,
    protects_water,
    takes_up_nitrogen,
    thawed,
    this_winter,
)

EDITION = "NRCS 590 (2005)"


def _liquid(application: ManureApplication) -> Fact:
    solids = application.manure.solids
    return (
        application.liquid
        if solids.value is None
        else less_than(solids, application.conditions.edition_2005.near_water.number("liquid"))
    )


@MANURE.rule(
    "spreading.2005-wells", f"{EDITION} V.A.2.a", "Setback from drinking water wells", SITED, once_per_group=True
)
def wells(book: Book, application: NutrientApplication) -> Verdict:
    conditions = application.conditions
    return require(conditions.clear_of_wells(conditions.edition_2005.setbacks.number("well")), MOVE_BACK)


def _above_a_conduit(conditions: FieldConditions) -> Fact:
    """The side on which the field lies is recorded only for the conduit, so it is taken to be upslope of any well."""
    feet = conditions.edition_2005.setbacks.number("upslope")
    return (conditions.upslope & ~conditions.beyond(CropField.conduit, feet)) | ~conditions.clear_of_wells(feet)


@MANURE.rule(
    "spreading.2005-upslope", f"{EDITION} V.A.2.a", "Upslope of a direct conduit", SITED, where_field(_above_a_conduit)
)
def upslope(book: Book, application: ManureApplication) -> Verdict:
    in_time = hours_allowed(application, application.conditions.edition_2005.setbacks.number("hours"))
    return require(in_time & ~application.left_on_frost_or_snow, "Inject it, or incorporate it promptly.", duty=True)


@MANURE.rule("spreading.2005-winter-site", f"{EDITION} V.A.2.b", "The field in winter", SITED, LEFT_ON_FROST_OR_SNOW)
def winter_site(book: Book, application: ManureApplication) -> Verdict:
    conditions, slope, limit = (
        application.conditions,
        application.field.slope,
        application.conditions.edition_2005.winter.number,
    )
    tillage: Choice[Tillage] = application.of_crop(CropYear.tillage.of, Choice)
    contoured = conditions.has(Feature.CONTOURED) & ~claimed(tillage.is_(Tillage.PLOWED))
    gentle = at_most(slope, limit("slope")) | (contoured & at_most(slope, limit("contoured")))
    return worst(require(gentle, "Use a flatter field."), require(~conditions.near_water, MOVE_BACK))


@MANURE.rule(
    "spreading.2005-winter-rate",
    f"{EDITION} V.A.2.b(3)",
    "The rate in winter, for siting",
    SITED,
    LEFT_ON_FROST_OR_SNOW,
)
def winter_rate(book: Book, application: ManureApplication) -> Verdict:
    gallons = application.conditions.edition_2005.winter.number("gallons")
    by_volume = either(_liquid(application), this_winter(application, "gallons", gallons, liquid=_liquid), require(YES))
    return worst(
        this_winter(application, "phosphate", application.conditions.removal([application.year]).given(gallons)),
        by_volume,
    )


def _left_liquid(application: NutrientApplication) -> Fact:
    return _liquid(application) & application.on_surface if isinstance(application, ManureApplication) else NO


@MANURE.rule(
    "spreading.2005-surface-rate",
    f"{EDITION} V.A.3, Table 1",
    "Liquid left on the surface near water",
    SITED,
    NEAR_WATER,
    ON_SURFACE,
    _liquid,
    thawed,
)
def surface_rate(book: Book, application: ManureApplication) -> Verdict:
    law, grade = application.conditions.edition_2005, grade_of(application.field.texture)
    bare, covered = (law.surface_rates.chosen(grade, column) for column in ("bare", "covered"))
    cover, days = (
        application.exception(at_least(application.cover, law.near_water.number("residue"))),
        law.near_water.number("interval"),
    )
    with_cover = worst(require(at_most(application.gallons, covered), f"At most {covered}."), require(cover))
    without = require(at_most(application.gallons, bare), f"At most {bare}.")
    return worst(
        one_of(with_cover, without) if cover.value is not False else without,
        require(application.is_apart(days, _left_liquid), f"Wait {days} after the last."),
    )


@MANURE.rule(
    "spreading.2005-near-water",
    f"{EDITION} V.A.3.b",
    "A practice near surface water, for siting",
    SITED,
    NEAR_WATER,
    thawed,
)
def near_water(book: Book, application: ManureApplication) -> Verdict:
    limit = application.conditions.edition_2005.near_water.number
    # The year's own crop is no cover crop.
    up: Day = application.of_crop(CropYear.cover_crop.of, Day)
    standing = (
        on_record(up) & ~up.after(application.day) & application.exception(application.day.before(application.planted))
    )
    cover_crop = application.established & standing
    return protects_water(application, limit("residue"), limit("hours"), cover_crop)


def _restricts_nitrogen(conditions: FieldConditions) -> Fact:
    return leaches(conditions) | ~conditions.beyond(
        CropField.community_well, conditions.edition_2005.leaching.number("community")
    )


@MANURE.rule(
    "spreading.2005-fall-nitrogen",
    f"{EDITION} V.B.2, V.B.3",
    "Fall manure on land that leaches, for siting",
    SITED,
    IN_FALL,
    where_field(_restricts_nitrogen),
)
def fall_nitrogen(book: Book, application: ManureApplication) -> Verdict:
    law, row = application.conditions.edition_2005, application.row
    limit = law.leaching.number
    cold = application.exception(at_most(row.soil_temperature, limit("cold")))
    higher = cold | all_of(_liquid(application), claimed(row.inhibitor)) | takes_up_nitrogen(application)
    ways = [(higher, limit("higher")), (in_season(application.day, law.dates, "wait"), limit("lower"))]
    return keeps_in_fall(application, ways, "Wait until after September 15 or for cold soil, or use an inhibitor.")


@FERTILIZER.rule(
    "spreading.2005-fall-fertilizer",
    f"{EDITION} V.B.1.a",
    "Fall fertilizer on land that leaches, for siting",
    SITED,
    IN_FALL,
    lambda application: more_than(application.nitrogen, 0),
    where_field(_restricts_nitrogen),
)
def fall_fertilizer(book: Book, application: FertilizerApplication) -> Verdict:
    seeded = is_a(application.conditions.crop(application.year), "overwintering")
    return worst(
        commercial_in_fall(application, application.conditions.edition_2005.leaching.number("commercial")),
        require(seeded, "Only a fall-seeded crop may have it."),
    )
