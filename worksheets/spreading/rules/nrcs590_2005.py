"""NRCS 590 of September 2005, which binds a farm that is sited under ATCP 51."""

from core.model.book import Book
from core.rules.verdicts import Verdict, one_of, require, worst
from core.values.days import Day
from core.values.logic import NO, Fact, all_of, at_least, at_most, claimed, less_than, on_record
from worksheets.shared.land.crops import CropYear, Tillage, is_a
from worksheets.shared.land.fields import CropField, Feature
from worksheets.shared.land.soil import grade_of
from worksheets.spreading.calc.applications import FertilizerApplication, NutrientApplication
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.calc.manure_applications import ManureApplication, has_fall_crop
from worksheets.spreading.calc.soils import leaches
from worksheets.spreading.calc.weather import in_season
from worksheets.spreading.rules.limits import MOVE_BACK
from worksheets.spreading.rules.logs import (
    FERTILIZER,
    IN_FALL,
    LEFT_ON_FROST_OR_SNOW,
    MANURE,
    ON_SURFACE,
    SITED,
    of_the_field,
    where_field,
)
from worksheets.spreading.rules.nrcs590 import (
    NEAR_WATER,
    has_nitrogen,
    outside_winter,
    protects_water,
    within_fall_fertilizer,
    within_fall_nitrogen,
    within_winter_gallons,
    within_winter_phosphate,
    worked_in_on_time,
)


def _liquid(application: ManureApplication) -> Fact:
    """Whether the manure is liquid where this edition draws the line."""
    solids, line = application.manure.solids, application.conditions.edition_2005.near_water.number("liquid")
    return application.liquid if solids.is_blank else less_than(solids, line)


@MANURE.rule(
    "spreading.2005-wells", "NRCS 590 (2005) V.A.2.a", "Setback from drinking water wells", SITED, once_per_group=True
)
@of_the_field
def wells(conditions: FieldConditions) -> Verdict:
    """A sited farm's manure must stay more than {Standard2005.setbacks[well]} from any drinking water well."""
    return require(conditions.clear_of_wells(conditions.edition_2005.setbacks.number("well")), MOVE_BACK)


def _upslope_of_a_conduit(conditions: FieldConditions) -> Fact:
    """The side on which the field lies is recorded only for the conduit, so it is taken to be upslope of any well."""
    feet = conditions.edition_2005.setbacks.number("upslope")
    return (conditions.upslope & ~conditions.beyond(CropField.conduit, feet)) | ~conditions.clear_of_wells(feet)


@MANURE.rule(
    "spreading.2005-upslope",
    "NRCS 590 (2005) V.A.2.a",
    "Upslope of a direct conduit",
    SITED,
    where_field(_upslope_of_a_conduit),
)
def upslope(book: Book, application: ManureApplication) -> Verdict:
    """Within {Standard2005.setbacks[upslope]} upslope of a well or other direct conduit, a sited farm's manure must be
    worked in within {Standard2005.setbacks[hours]} ({CafoLaw.general[hours]} at a CAFO), and not be left on frost or
    snow.
    """
    in_time = worked_in_on_time(application, application.conditions.edition_2005.setbacks.number("hours"))
    return require(in_time & ~application.left_on_frost_or_snow, "Inject it, or incorporate it promptly.", duty=True)


@MANURE.rule(
    "spreading.2005-winter-site", "NRCS 590 (2005) V.A.2.b", "The field in winter", SITED, LEFT_ON_FROST_OR_SNOW
)
def winter_site(book: Book, application: ManureApplication) -> Verdict:
    """A sited farm may leave manure on frozen or snow-covered ground only outside the surface water quality management
    area, on slopes up to {Standard2005.winter[slope]}, or {Standard2005.winter[contoured]} if farmed on the contour.
    """
    conditions, slope = application.conditions, application.field.slope
    limit = conditions.edition_2005.winter.number
    contoured = conditions.has(Feature.CONTOURED) & ~claimed(application.tillage.is_(Tillage.PLOWED))
    gentle = at_most(slope, limit("slope")) | (contoured & at_most(slope, limit("contoured")))
    return worst(require(gentle, "Use a flatter field."), require(~conditions.near_water, MOVE_BACK))


@MANURE.rule(
    "spreading.2005-winter-rate",
    "NRCS 590 (2005) V.A.2.b(3)",
    "The rate in winter, for siting",
    SITED,
    LEFT_ON_FROST_OR_SNOW,
)
def winter_rate(book: Book, application: ManureApplication) -> Verdict:
    """The manure that a sited farm leaves on frozen or snow-covered ground in one winter may total at most
    {Standard2005.winter[gallons]} of liquid, and no more P₂O₅ than the next crop removes.
    """
    gallons = application.conditions.edition_2005.winter.number("gallons")
    removal = application.conditions.removal([application.year]).given(gallons)
    return worst(within_winter_phosphate(application, removal), within_winter_gallons(application, gallons, _liquid))


def _liquid_left_on_surface(application: NutrientApplication) -> Fact:
    return _liquid(application) & application.on_surface if isinstance(application, ManureApplication) else NO


@MANURE.rule(
    "spreading.2005-surface-rate",
    "NRCS 590 (2005) V.A.3, Table 1",
    "Liquid left on the surface near water",
    SITED,
    NEAR_WATER,
    ON_SURFACE,
    _liquid,
    outside_winter,
)
def surface_rate(book: Book, application: ManureApplication) -> Verdict:
    """Near surface water, liquid manure that a sited farm leaves on the surface is held to Table 1, from
    {Standard2005.surface_rates[fine.bare]} to {Standard2005.surface_rates[coarse.covered]} by soil texture and cover.
    Such applications must be at least {Standard2005.near_water[interval]} apart.
    """
    law, grade = application.conditions.edition_2005, grade_of(application.field.texture)
    most_if_bare, most_if_covered = law.surface_rates.chosen(grade, "bare"), law.surface_rates.chosen(grade, "covered")
    covered = application.exception(at_least(application.cover, law.near_water.number("residue")))
    with_cover = worst(
        require(at_most(application.gallons, most_if_covered), f"At most {most_if_covered}."), require(covered)
    )
    without_cover = require(at_most(application.gallons, most_if_bare), f"At most {most_if_bare}.")
    days = law.near_water.number("interval")
    return worst(
        without_cover if covered.is_false else one_of(with_cover, without_cover),
        require(application.is_apart(days, _liquid_left_on_surface), f"Wait {days} after the last."),
    )


@MANURE.rule(
    "spreading.2005-near-water",
    "NRCS 590 (2005) V.A.3.b",
    "A practice near surface water, for siting",
    SITED,
    NEAR_WATER,
    outside_winter,
)
def near_water(book: Book, application: ManureApplication) -> Verdict:
    """Near surface water, a sited farm's manure needs one practice: incorporation within
    {Standard2005.near_water[hours]} ({CafoLaw.general[hours]} at a CAFO), a buffer, more than
    {Standard2005.near_water[residue]} cover, or a cover crop.
    """
    limit, day = application.conditions.edition_2005.near_water.number, application.day
    # The year's own crop is no cover crop.
    up_by = application.of_crop(CropYear.cover_crop.of, Day)
    standing = on_record(up_by) & ~up_by.after(day) & application.exception(day.before(application.planted))
    return protects_water(application, limit("residue"), limit("hours"), application.established & standing)


def _nitrogen_restricted(conditions: FieldConditions) -> Fact:
    reach = conditions.edition_2005.leaching.number("community")
    return leaches(conditions) | ~conditions.beyond(CropField.community_well, reach)


@FERTILIZER.rule(
    "spreading.2005-fall-fertilizer",
    "NRCS 590 (2005) V.B.1.a",
    "Fall fertilizer on land that leaches, for siting",
    SITED,
    IN_FALL,
    has_nitrogen,
    where_field(_nitrogen_restricted),
)
def fall_fertilizer(book: Book, application: FertilizerApplication) -> Verdict:
    """On soil that leaches, or within {Standard2005.leaching[community]} of a community well, a sited farm may use
    commercial nitrogen in the fall only on a fall-seeded crop, and at most {Standard2005.leaching[commercial]}.
    """
    conditions = application.conditions
    return worst(
        within_fall_fertilizer(application, conditions.edition_2005.leaching.number("commercial")),
        require(is_a(conditions.crop(application.year), "overwintering"), "Only a fall-seeded crop may have it."),
    )


@MANURE.rule(
    "spreading.2005-fall-nitrogen",
    "NRCS 590 (2005) V.B.2, V.B.3",
    "Fall manure on land that leaches, for siting",
    SITED,
    IN_FALL,
    where_field(_nitrogen_restricted),
)
def fall_nitrogen(book: Book, application: ManureApplication) -> Verdict:
    """On soil that leaches, or within {Standard2005.leaching[community]} of a community well, a sited farm's late
    summer and fall manure may bring at most {Standard2005.leaching[higher]} of nitrogen on soil at
    {Standard2005.leaching[cold]} or less, on a crop that takes it up, or as liquid with an inhibitor. Otherwise it must
    wait until {Standard2005.dates[wait.month]:month} {Standard2005.dates[wait.day]}, and bring at most
    {Standard2005.leaching[lower]}.
    """
    law, row = application.conditions.edition_2005, application.row
    limit = law.leaching.number
    cold_soil = application.exception(at_most(row.soil_temperature, limit("cold")))
    inhibited = all_of(_liquid(application), claimed(row.inhibitor))
    limits = [
        (cold_soil | inhibited | has_fall_crop(application), limit("higher")),
        (in_season(application.book, application.day, law.dates, "wait"), limit("lower")),
    ]
    fix = "Wait until after September 15 or for cold soil, or use an inhibitor."
    return within_fall_nitrogen(application, limits, fix)
