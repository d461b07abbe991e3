"""NRCS 590 of December 2015, which binds every farm through NR 151.07 and NR 151.075(4)."""

from operator import attrgetter

from core.model.book import Book
from core.rules.gates import Gate, GroupGate
from core.rules.verdicts import Status, Verdict, either, require, worst
from core.values.choices import Choice, Choices
from core.values.logic import NO, YES, Fact, all_of, at_least, at_most, claimed, less_than, more_than
from core.values.quantities import Quantity, constant, least, total
from core.values.units import WHOLE
from worksheets.shared.land.crops import CropYear, Practice, Tillage, is_a
from worksheets.shared.land.fields import CropField, Feature
from worksheets.shared.land.soil import Method
from worksheets.spreading.calc.applications import (
    FertilizerApplication,
    ManureApplication,
    NutrientApplication,
    of_manure,
)
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.calc.log import MOVE_BACK
from worksheets.spreading.calc.nrcs590 import EDITION
from worksheets.spreading.calc.nrcs590_2015 import clear_of_public_wells
from worksheets.spreading.calc.soils import leaches
from worksheets.spreading.law import in_season
from worksheets.spreading.rules.log import FERTILIZER, IN_FALL, LEFT_ON_FROST_OR_SNOW, MANURE, ON_SURFACE, where_field
from worksheets.spreading.rules.nrcs590 import commercial_in_fall, is_held_over, keeps_in_fall

NEAR_WATER: Gate[NutrientApplication] = GroupGate(attrgetter("conditions.near_water"))
_THIN: Gate[ManureApplication] = attrgetter("manure.thin")


def thawed(application: ManureApplication) -> Fact:
    return ~application.left_on_frost_or_snow


def clear_of_conduits(conditions: FieldConditions) -> Verdict:
    return require(conditions.clear_of_conduits(conditions.edition_2015.setbacks.number("conduit")), MOVE_BACK)


@MANURE.rule("spreading.2015-conduits", EDITION, "Setback from direct conduits", once_per_group=True)
def conduits(book: Book, application: NutrientApplication) -> Verdict:
    return clear_of_conduits(application.conditions)


@MANURE.rule("spreading.2015-public-wells", EDITION, "Setback from public wells")
def public_wells(book: Book, application: ManureApplication) -> Verdict:
    clear = clear_of_public_wells(application.conditions)
    return require(clear if clear.value else clear | application.is_treated, MOVE_BACK)


@MANURE.rule(
    "spreading.2015-mapped-area",
    EDITION,
    "Land mapped as draining to a conduit",
    where_field(lambda conditions: conditions.has(Feature.MAPPED)),
)
def mapped_area(book: Book, application: ManureApplication) -> Verdict:
    hours = application.conditions.edition_2015.setbacks.number("mapped")
    return require(application.worked_in(hours), f"Bury it within {hours}.", duty=True)


def hours_allowed(application: ManureApplication, hours: Quantity) -> Fact:
    """NR 243.14(2)(b)12. gives a CAFO less time wherever the standard calls for incorporation."""
    in_time, at_cafo = (
        application.worked_in(hours),
        application.worked_in(application.conditions.nr243.general.number("hours")),
    )
    return in_time if at_cafo.value else in_time & (~application.conditions.cafo | at_cafo)


def protects_water(application: ManureApplication, residue: Quantity, hours: Quantity, other: Fact) -> Verdict:
    worked = hours_allowed(application, hours)
    covered = application.exception(more_than(application.cover, residue))
    guarded = worked | application.conditions.has(Feature.BUFFERED) | covered | other
    if application.conditions.cafo.value:
        hours = least(hours, application.conditions.nr243.general.number("hours"))
    return require(
        guarded,
        f"Incorporate it within {hours}, or keep a buffer or cover.",
        duty=bool(worked.value and not application.immediate.value),
    )


@MANURE.rule("spreading.2015-near-water", EDITION, "A practice near surface water", NEAR_WATER, thawed)
def near_water(book: Book, application: ManureApplication) -> Verdict:
    limit = application.conditions.edition_2015.near_water.number
    at_planting = application.no_till & application.before_planting(limit("planting"))
    return protects_water(application, limit("residue"), limit("hours"), application.established | at_planting)


def _left_thin(application: NutrientApplication) -> Fact:
    return application.manure.thin & application.on_surface if isinstance(application, ManureApplication) else NO


def _near_water_or_drained(conditions: FieldConditions) -> Fact:
    return conditions.near_water | conditions.has(Feature.TILED)


@MANURE.rule(
    "spreading.2015-surface-rate",
    EDITION,
    "Liquid left on the surface near water or over drains",
    ON_SURFACE,
    _THIN,
    where_field(_near_water_or_drained),
)
def surface_rate(book: Book, application: ManureApplication) -> Verdict:
    most, days = (application.conditions.edition_2015.near_water.number(row) for row in ("gallons", "interval"))
    watch = (
        "Watch the tile outlets, and stop at any discharge." if application.conditions.has(Feature.TILED).value else ""
    )
    return worst(
        require(at_most(application.gallons, most), f"At most {most}.")._replace(duty=watch),
        require(application.is_apart(days, _left_thin), f"Wait {days} after the last."),
    )


@MANURE.rule(
    "spreading.2015-winter-setbacks",
    EDITION,
    "Surface water and conduits in winter",
    LEFT_ON_FROST_OR_SNOW,
    once_per_group=True,
)
def winter_setbacks(book: Book, application: NutrientApplication) -> Verdict:
    conditions = application.conditions
    return require(
        ~conditions.near_water & conditions.clear_of_conduits(conditions.edition_2015.setbacks.number("winter")),
        MOVE_BACK,
    )


def _vulnerable(conditions: FieldConditions) -> Fact:
    shallow = conditions.field.silurian & at_most(
        conditions.field.bedrock, conditions.edition_2015.winter.number("bedrock")
    )
    return shallow | conditions.has(Feature.COMPENSATION)


@MANURE.rule(
    "spreading.2015-late-winter",
    EDITION,
    "No liquid on vulnerable land in February or March",
    where_field(_vulnerable),
    _THIN,
)
def late_winter(book: Book, application: ManureApplication) -> Verdict:
    return require(
        ~in_season(application.day, application.conditions.edition_2015.dates, "first", "last"), "Use another field."
    )


def this_winter(
    application: ManureApplication, amount: str, limit: Quantity, *, liquid: Gate[ManureApplication] = lambda _: YES
) -> Verdict:
    counted = of_manure(
        attrgetter(amount), lambda each: YES if each is application else each.left_on_frost_or_snow & liquid(each)
    )
    label = "Liquid manure this winter" if amount == "gallons" else "P₂O₅ this winter"
    return application.keep_to(application.total_with(application.same_winter, counted, label), limit)


def _winter_rates(application: ManureApplication, gallons: Quantity, phosphate: Quantity) -> Verdict:
    by_volume = either(_THIN(application), this_winter(application, "gallons", gallons, liquid=_THIN), require(YES))
    return worst(this_winter(application, "phosphate", phosphate), by_volume)


@MANURE.rule("spreading.2015-winter-rate", EDITION, "The rate in winter", LEFT_ON_FROST_OR_SNOW)
def winter_rate(book: Book, application: ManureApplication) -> Verdict:
    limit = application.conditions.edition_2015.winter.number
    removal = application.conditions.removal([application.year])
    return worst(
        _winter_rates(application, limit("gallons"), limit("phosphate")), this_winter(application, "phosphate", removal)
    )


def _on_share(application: ManureApplication, others: list[NutrientApplication], share: Quantity) -> Fact:
    """Whether it and these others in winter cover no more than this share of the field."""
    acres = of_manure(attrgetter("acres"), lambda each: YES if each is application else each.left_on_frost_or_snow)
    covered = total(
        Quantity(None, parts=tuple(each.lacks)) if each.lacks else acres(each) for each in (application, *others)
    )
    return at_most(covered.named("Ground covered", "acres"), application.field.acres * share / WHOLE)


def _enough(application: ManureApplication, practices: list[Fact], low_rate: Verdict) -> Verdict:
    """The low rate is asked for only where the other practices fall one short."""
    needed = application.conditions.edition_2015.winter.number("practices")
    sure, possible = (constant(sum(each.value in kinds for each in practices)) for kinds in ((True,), (True, None)))
    kept = at_least(sure.named("Runoff practices besides a low rate"), needed)
    if kept.value or less_than(possible + 1, needed).value:
        return require(kept, f"Use {needed} runoff practices, or another field.")
    if low_rate.status is Status.MET and at_least(sure + 1, needed).value:
        return low_rate
    unknown = [each for each in practices if each.value is None]
    return (
        require(all_of(*unknown))
        if unknown and (low_rate.status is not Status.NOT_MET or at_least(possible, needed).value)
        else low_rate
    )


def _steep(conditions: FieldConditions) -> Fact:
    return more_than(conditions.field.slope, conditions.edition_2015.winter.number("slope"))


@MANURE.rule(
    "spreading.2015-winter-practices",
    EDITION,
    "Runoff practices in winter",
    LEFT_ON_FROST_OR_SNOW,
    where_field(lambda conditions: _steep(conditions) | conditions.has_channels),
)
def winter_practices(book: Book, application: ManureApplication) -> Verdict:
    conditions, limit = application.conditions, application.conditions.edition_2015.winter.number
    ticked: Choices[Practice] = application.of_crop(CropYear.practices.of, Choices)
    tillage: Choice[Tillage] = application.of_crop(CropYear.tillage.of, Choice)
    recent = application.runs(int(limit("interval").value or 0))
    practices = [
        ticked.has(Practice.STRIPS),
        ticked.has(Practice.RESIDUE) & tillage.is_(Tillage.NONE),
        ticked.has(Practice.HALF) & _on_share(application, application.same_winter, limit("half")),
        ticked.has(Practice.QUARTER) & all_of(*(_on_share(application, run, limit("quarter")) for run in recent)),
        ~_steep(conditions) & conditions.beyond(CropField.channel, limit("channel")),
        less_than(application.field.slope, limit("slope")) & tillage.is_(Tillage.CONTOUR),
    ]
    verdict = _enough(application, practices, _winter_rates(application, limit("low-gallons"), limit("low-phosphate")))
    if verdict.status is Status.MET and _steep(conditions).value:
        return Verdict(
            Status.ADVICE, _steep(conditions), message="The plan must show that no flatter field can be reached."
        )
    return verdict


def takes_up_nitrogen(application: ManureApplication) -> Fact:
    """A crop that the row claims, and that the records put in doubt, is asked about and not taken to be absent."""
    held = is_held_over(application)
    return held | application.established if application.row.established.value else held


@MANURE.rule("spreading.2015-fall-nitrogen", EDITION, "Fall manure on soil that leaches", IN_FALL, where_field(leaches))
def fall_nitrogen(book: Book, application: ManureApplication) -> Verdict:
    law, row = application.conditions.edition_2015, application.row
    limit, held = law.leaching.number, takes_up_nitrogen(application)
    waited = in_season(application.day, law.dates, "wait") | application.exception(
        less_than(row.soil_temperature, limit("cold"))
    )
    aired = application.method.is_(Method.SURFACE) | (application.incorporated & at_least(row.hours, limit("surface")))
    slowed, thick = claimed(row.inhibitor) | aired, more_than(application.manure.solids, limit("thin"))
    fix = "Wait for October or cold soil. Thin manure also needs an inhibitor, or three days on the surface."
    on_wet = [(thick | slowed | held | waited, limit("higher")), (YES, limit("lower"))]
    on_others = [(held & (thick | (waited & slowed)), limit("higher")), (waited & (thick | slowed), limit("lower"))]
    return either(
        ~application.conditions.is_wet,
        keeps_in_fall(application, on_others, fix),
        keeps_in_fall(application, on_wet, fix),
    )


def _limits_commercial(conditions: FieldConditions) -> Fact:
    law = conditions.edition_2015
    shallow = at_most(conditions.field.bedrock, law.leaching.number("commercial-bedrock"))
    return (
        leaches(conditions) | shallow | ~conditions.beyond(CropField.community_well, law.setbacks.number("community"))
    )


@FERTILIZER.rule(
    "spreading.2015-fall-fertilizer",
    EDITION,
    "Fall fertilizer on soil that leaches",
    IN_FALL,
    lambda application: more_than(application.nitrogen, 0),
    where_field(_limits_commercial),
)
def fall_fertilizer(book: Book, application: FertilizerApplication) -> Verdict:
    wanting = less_than(
        application.soil_test.phosphorus, application.conditions.edition_2015.phosphorus.number("balance")
    )
    blended = (more_than(application.phosphate, 0) & wanting) | claimed(more_than(application.row.potash, 0))
    needed = blended | is_a(application.conditions.crop(application.year), "overwintering")
    return worst(
        commercial_in_fall(application, application.conditions.edition_2015.leaching.number("commercial")),
        require(needed, "Only a fall-seeded crop, or a blend that the crop needs, may have it."),
    )
