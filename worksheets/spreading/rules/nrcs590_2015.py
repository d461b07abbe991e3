"""NRCS 590 of December 2015, which binds every farm through NR 151.07 and NR 151.075(4)."""

from collections.abc import Sequence
from operator import attrgetter

from core.model.book import Book
from core.model.views import derived_of_view
from core.rules.gates import Gate
from core.rules.verdicts import Status, Verdict, either, require, worst
from core.values.choices import Choices
from core.values.logic import NO, YES, Fact, all_of, at_least, at_most, claimed, less_than, more_than
from core.values.quantities import Quantity, constant, total
from core.values.units import WHOLE
from worksheets.shared.land.crops import CropYear, Practice, Tillage, is_a
from worksheets.shared.land.fields import CropField, Feature
from worksheets.shared.land.soil import Method
from worksheets.spreading.calc.applications import FertilizerApplication, NutrientApplication
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.calc.manure_applications import ManureApplication, has_fall_crop, of_manure
from worksheets.spreading.calc.soils import leaches
from worksheets.spreading.calc.weather import in_season
from worksheets.spreading.rules.limits import MOVE_BACK
from worksheets.spreading.rules.logs import (
    FERTILIZER,
    IN_FALL,
    LEFT_ON_FROST_OR_SNOW,
    MANURE,
    ON_SURFACE,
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
)

_LIQUID: Gate[ManureApplication] = attrgetter("manure.thin")
"""This edition draws the line between liquid and solid manure where A2809 does, even at a CAFO."""


@MANURE.rule("spreading.2015-conduits", "NRCS 590 (2015)", "Setback from direct conduits", once_per_group=True)
@of_the_field
def conduits(conditions: FieldConditions) -> Verdict:
    """Manure must stay more than {Standard2015.setbacks[conduit]} from wells and other direct conduits."""
    return require(conditions.clear_of_conduits(conditions.edition_2015.setbacks.number("conduit")), MOVE_BACK)


@derived_of_view
def clear_of_public_wells(conditions: FieldConditions) -> Fact:
    feet = conditions.edition_2015.setbacks.number
    community = conditions.beyond(CropField.community_well, feet("community"))
    return community & conditions.beyond(CropField.public_well, feet("public"))


@MANURE.rule("spreading.2015-public-wells", "NRCS 590 (2015)", "Setback from public wells")
def public_wells(book: Book, application: ManureApplication) -> Verdict:
    """Manure that is not treated against pathogens must stay more than {Standard2015.setbacks[community]} from a
    community well and {Standard2015.setbacks[public]} from a non-community well.
    """
    kept_back = clear_of_public_wells(application.conditions)
    return require(kept_back if kept_back.value else kept_back | application.is_treated, MOVE_BACK)


def _mapped_to_a_conduit(conditions: FieldConditions) -> Fact:
    return conditions.has(Feature.MAPPED)


@MANURE.rule(
    "spreading.2015-mapped-area",
    "NRCS 590 (2015)",
    "Land mapped as draining to a conduit",
    where_field(_mapped_to_a_conduit),
)
def mapped_area(book: Book, application: ManureApplication) -> Verdict:
    """On land that the county maps as draining to a direct conduit, manure must be buried within
    {Standard2015.setbacks[mapped]}.
    """
    hours = application.conditions.edition_2015.setbacks.number("mapped")
    return require(application.worked_in(hours), lambda: f"Bury it within {hours}.", duty=True)


@MANURE.rule(
    "spreading.2015-near-water", "NRCS 590 (2015)", "A practice near surface water", NEAR_WATER, outside_winter
)
def near_water(book: Book, application: ManureApplication) -> Verdict:
    """Within {Standard2015.setbacks[lake]} of a lake or {Standard2015.setbacks[stream]} of a stream, manure needs one
    practice: incorporation within {Standard2015.near_water[hours]} ({CafoLaw.general[hours]} at a CAFO), a buffer, more
    than {Standard2015.near_water[residue]} cover, an established crop, or long-term no-till that is planted within
    {Standard2015.near_water[planting]}.
    """
    limit = application.conditions.edition_2015.near_water.number
    no_till_at_planting = application.no_till & application.before_planting(limit("planting"))
    return protects_water(application, limit("residue"), limit("hours"), application.established | no_till_at_planting)


def _liquid_left_on_surface(application: NutrientApplication) -> Fact:
    return _LIQUID(application) & application.on_surface if isinstance(application, ManureApplication) else NO


def _near_water_or_drained(conditions: FieldConditions) -> Fact:
    return conditions.near_water | conditions.has(Feature.TILED)


@MANURE.rule(
    "spreading.2015-surface-rate",
    "NRCS 590 (2015)",
    "Liquid left on the surface near water or over drains",
    ON_SURFACE,
    _LIQUID,
    where_field(_near_water_or_drained),
)
def surface_rate(book: Book, application: ManureApplication) -> Verdict:
    """Near surface water or over subsurface drains, at most {Standard2015.near_water[gallons]} of liquid manure may be
    left on the surface at a time, and such applications must be at least {Standard2015.near_water[interval]} apart.
    """
    conditions = application.conditions
    most, days = (
        conditions.edition_2015.near_water.number("gallons"),
        conditions.edition_2015.near_water.number("interval"),
    )
    duty = "Watch the tile outlets, and stop at any discharge." if conditions.has(Feature.TILED).is_true else ""
    return worst(
        require(at_most(application.gallons, most), f"At most {most}.").but(duty=duty),
        require(application.is_apart(days, _liquid_left_on_surface), f"Wait {days} after the last."),
    )


@MANURE.rule(
    "spreading.2015-winter-setbacks",
    "NRCS 590 (2015)",
    "Surface water and conduits in winter",
    LEFT_ON_FROST_OR_SNOW,
    once_per_group=True,
)
@of_the_field
def winter_setbacks(conditions: FieldConditions) -> Verdict:
    """Manure left on frozen or snow-covered ground must stay more than {Standard2015.setbacks[lake]} from a lake,
    {Standard2015.setbacks[stream]} from a stream, and {Standard2015.setbacks[winter]} from wells and other direct
    conduits.
    """
    from_conduits = conditions.edition_2015.setbacks.number("winter")
    return require(~conditions.near_water & conditions.clear_of_conduits(from_conduits), MOVE_BACK)


def _vulnerable(conditions: FieldConditions) -> Fact:
    field, depth = conditions.field, conditions.edition_2015.winter.number("bedrock")
    return (field.silurian & at_most(field.bedrock, depth)) | conditions.has(Feature.COMPENSATION)


@MANURE.rule(
    "spreading.2015-late-winter",
    "NRCS 590 (2015)",
    "No liquid on vulnerable land in February or March",
    where_field(_vulnerable),
    _LIQUID,
)
def late_winter(book: Book, application: ManureApplication) -> Verdict:
    """From {Standard2015.dates[first.month]:month} {Standard2015.dates[first.day]} through
    {Standard2015.dates[last.month]:month} {Standard2015.dates[last.day]}, no liquid manure may go in a well
    compensation area, or where Silurian bedrock lies within {Standard2015.winter[bedrock]} of the surface.
    """
    barred_season = in_season(
        application.book, application.day, application.conditions.edition_2015.dates, "first", "last"
    )
    return require(~barred_season, "Use another field.")


def _within_winter_rates(application: ManureApplication, gallons: Quantity, phosphate: Quantity) -> Verdict:
    return worst(within_winter_phosphate(application, phosphate), within_winter_gallons(application, gallons, _LIQUID))


@MANURE.rule("spreading.2015-winter-rate", "NRCS 590 (2015)", "The rate in winter", LEFT_ON_FROST_OR_SNOW)
def winter_rate(book: Book, application: ManureApplication) -> Verdict:
    """The manure left on frozen or snow-covered ground in one winter may total at most {Standard2015.winter[gallons]}
    of liquid. Its P₂O₅ may be at most {Standard2015.winter[phosphate]}, and no more than the next crop removes.
    """
    limit = application.conditions.edition_2015.winter.number
    return worst(
        _within_winter_rates(application, limit("gallons"), limit("phosphate")),
        within_winter_phosphate(application, application.conditions.removal([application.year])),
    )


def _steep(conditions: FieldConditions) -> Fact:
    return more_than(conditions.field.slope, conditions.edition_2015.winter.number("slope"))


def _steep_or_channeled(conditions: FieldConditions) -> Fact:
    return _steep(conditions) | conditions.has_channels


def _covers_at_most(application: ManureApplication, others: list[NutrientApplication], share: Quantity) -> Fact:
    """Whether it, with those of the others that are left on frost or snow, covers at most this share of the field."""
    acres = of_manure(attrgetter("acres"), lambda each: YES if each is application else each.left_on_frost_or_snow)
    covered = total(
        Quantity(None, parts=tuple(each.lacks)) if each.lacks else acres(each) for each in (application, *others)
    )
    return at_most(covered.named("Ground covered", "acres"), application.field.acres * share / WHOLE)


def _enough_practices(practices: Sequence[Fact], low_rate: Verdict, needed: Quantity) -> Verdict:
    """A low rate is one more practice, which is asked for only where the others fall one short."""
    unknown = [each for each in practices if each.is_blank]
    sure = constant(sum(each.is_true for each in practices))
    possible = sure + len(unknown)
    enough = at_least(sure.named("Runoff practices besides a low rate"), needed)
    if enough.is_true or less_than(possible + 1, needed).is_true:
        return require(enough, f"Use {needed} runoff practices, or another field.")
    if low_rate.status is Status.MET and at_least(sure + 1, needed).is_true:
        return low_rate
    if unknown and (low_rate.status is not Status.NOT_MET or at_least(possible, needed).is_true):
        return require(all_of(*unknown))
    return low_rate


@MANURE.rule(
    "spreading.2015-winter-practices",
    "NRCS 590 (2015)",
    "Runoff practices in winter",
    LEFT_ON_FROST_OR_SNOW,
    where_field(_steep_or_channeled),
)
def winter_practices(book: Book, application: ManureApplication) -> Verdict:
    """Manure left on frozen or snow-covered ground needs {Standard2015.winter[practices]} of the standard's runoff
    practices, where the field has channels or slopes more than {Standard2015.winter[slope]}. Keeping to
    {Standard2015.winter[low-gallons]} and {Standard2015.winter[low-phosphate]} of P₂O₅ counts as one.
    """
    conditions, limit = application.conditions, application.conditions.edition_2015.winter.number
    ticked: Choices[Practice] = application.of_crop(CropYear.practices.of, Choices)
    tillage, steep = application.tillage, _steep(conditions)
    intervals = application.runs(int(limit("interval").value or 0))
    a_part_at_a_time = all_of(*(_covers_at_most(application, others, limit("quarter")) for others in intervals))
    practices = [
        ticked.has(Practice.STRIPS),
        ticked.has(Practice.RESIDUE) & tillage.is_(Tillage.NONE),
        ticked.has(Practice.HALF) & _covers_at_most(application, application.same_winter, limit("half")),
        ticked.has(Practice.QUARTER) & a_part_at_a_time,
        ~steep & conditions.beyond(CropField.channel, limit("channel")),
        less_than(application.field.slope, limit("slope")) & tillage.is_(Tillage.CONTOUR),
    ]
    low_rate = _within_winter_rates(application, limit("low-gallons"), limit("low-phosphate"))
    verdict = _enough_practices(practices, low_rate, limit("practices"))
    if verdict.status is Status.MET and steep.is_true:
        return Verdict(Status.ADVICE, steep, message="The plan must show that no flatter field can be reached.")
    return verdict


@MANURE.rule(
    "spreading.2015-fall-nitrogen", "NRCS 590 (2015)", "Fall manure on soil that leaches", IN_FALL, where_field(leaches)
)
def fall_nitrogen(book: Book, application: ManureApplication) -> Verdict:
    """On soil that leaches, late summer and fall manure may bring at most {Standard2015.leaching[lower]} of nitrogen,
    or {Standard2015.leaching[higher]} where the crop, timing and handling allow. On P and R soils it must wait until
    {Standard2015.dates[wait.month]:month} {Standard2015.dates[wait.day]} or for soil under
    {Standard2015.leaching[cold]}, unless it has more than {Standard2015.leaching[thin]} solids and a crop to take it
    up; manure that is no thicker than that also needs an inhibitor or {Standard2015.leaching[surface]} on the surface.
    """
    law, row = application.conditions.edition_2015, application.row
    limit, fall_crop = law.leaching.number, has_fall_crop(application)
    cold_soil = application.exception(less_than(row.soil_temperature, limit("cold")))
    waited = in_season(application.book, application.day, law.dates, "wait") | cold_soil
    incorporated_late = application.incorporated & at_least(row.hours, limit("surface"))
    slowed = claimed(row.inhibitor) | (application.method.is_(Method.SURFACE) | incorporated_late)
    thick = more_than(application.manure.solids, limit("thin"))
    on_p_or_r_soil = [
        (fall_crop & (thick | (waited & slowed)), limit("higher")),
        (waited & (thick | slowed), limit("lower")),
    ]
    on_w_soil = [(thick | slowed | fall_crop | waited, limit("higher")), (YES, limit("lower"))]
    fix = "Wait for October or cold soil. Thin manure also needs an inhibitor, or three days on the surface."
    return either(
        ~application.conditions.is_wet,
        within_fall_nitrogen(application, on_p_or_r_soil, fix),
        within_fall_nitrogen(application, on_w_soil, fix),
    )


def _limits_fall_fertilizer(conditions: FieldConditions) -> Fact:
    law = conditions.edition_2015
    shallow = at_most(conditions.field.bedrock, law.leaching.number("commercial-bedrock"))
    return (
        leaches(conditions) | shallow | ~conditions.beyond(CropField.community_well, law.setbacks.number("community"))
    )


@FERTILIZER.rule(
    "spreading.2015-fall-fertilizer",
    "NRCS 590 (2015)",
    "Fall fertilizer on soil that leaches",
    IN_FALL,
    has_nitrogen,
    where_field(_limits_fall_fertilizer),
)
def fall_fertilizer(book: Book, application: FertilizerApplication) -> Verdict:
    """On soil that leaches, on {Standard2015.leaching[commercial-bedrock]} of soil or less over bedrock, or within
    {Standard2015.setbacks[community]} of a community well, commercial nitrogen in late summer and fall is held to
    {Standard2015.leaching[commercial]}. It may go only on a fall-seeded crop, or in a blend that the crop needs.
    """
    conditions, law = application.conditions, application.conditions.edition_2015
    soil_needs_phosphorus = less_than(application.soil_test.phosphorus, law.phosphorus.number("balance"))
    needed_phosphate = more_than(application.phosphate, 0) & soil_needs_phosphorus
    in_a_blend = needed_phosphate | claimed(more_than(application.row.potash, 0))
    fall_seeded = is_a(conditions.crop(application.year), "overwintering")
    return worst(
        within_fall_fertilizer(application, law.leaching.number("commercial")),
        require(in_a_blend | fall_seeded, "Only a fall-seeded crop, or a blend that the crop needs, may have it."),
    )
