"""NRCS 590: what its two editions have in common, in the order of the 2005 edition."""

from collections.abc import Sequence
from operator import attrgetter

from core.model.book import Book, has_happened
from core.model.views import derived_of_view
from core.rules.gates import Gate, GroupGate
from core.rules.verdicts import Status, Verdict, advise, complete, either, not_applicable, one_of, require, worst
from core.values.days import Day
from core.values.logic import NO, YES, Fact, answered, any_of, at_least, at_most, more_than
from core.values.quantities import Quantity, least
from worksheets.shared.land.crops import is_a
from worksheets.shared.land.fields import Feature, tolerable_loss
from worksheets.shared.land.soil_tests import SoilTest
from worksheets.spreading.calc.applications import NOTHING, FertilizerApplication, NutrientApplication
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.calc.manure_applications import ManureApplication, of_manure
from worksheets.spreading.calc.soils import samples_needed, soil_test_expiry
from worksheets.spreading.law import Standard2015
from worksheets.spreading.rules.cafo import neither_saturated_nor_melting, stayed_on_the_field
from worksheets.spreading.rules.limits import MOVE_BACK, within_limit, within_nitrogen_need
from worksheets.spreading.rules.logs import (
    FERTILIZER,
    FROZEN_OR_SNOW_COVERED,
    LEFT_ON_FROST_OR_SNOW,
    MANURE,
    of_the_field,
)


def cited_to_edition(conditions: FieldConditions, verdict: Verdict, both_editions: str) -> Verdict:
    """The verdict under both editions on a farm that is sited, and under the 2015 one alone on any other."""
    return verdict.under(both_editions if conditions.sited.value else "NRCS 590 (2015)")


@MANURE.rule("spreading.nitrogen", "NRCS 590 (2015)", "Nitrogen within the crop's need")
def nitrogen(book: Book, application: ManureApplication) -> Verdict:
    """The nitrogen available to a crop from this manure, earlier manure and fertilizer may be no more than the crop
    needs, less its credits.
    """
    verdict = within_nitrogen_need(application)
    return cited_to_edition(application.conditions, verdict, "NRCS 590 (2005) V.A.1; NRCS 590 (2015)")


@FERTILIZER.rule("spreading.fertilizer-nitrogen", "NRCS 590 (2015)", "Fertilizer nitrogen within the crop's need")
def fertilizer_nitrogen(book: Book, application: FertilizerApplication) -> Verdict:
    """The nitrogen available to a crop from this fertilizer, earlier fertilizer and manure may be no more than the crop
    needs, less its credits.
    """
    if application.nitrogen.is_zero:
        return not_applicable("It has no nitrogen.")
    verdict = within_nitrogen_need(application)
    return cited_to_edition(application.conditions, verdict, "NRCS 590 (2005) V.A.1; NRCS 590 (2015)")


def has_current_soil_test(conditions: FieldConditions, day: Day) -> Verdict:
    """Met where the soil test that stood on this day was recent enough, and had enough samples."""
    return cited_to_edition(conditions, _soil_test_on(conditions, day), "NRCS 590 (2005) V.A.1.c; NRCS 590 (2015)")


def _soil_test_on(conditions: FieldConditions, day: Day) -> Verdict:
    book, test = conditions.book, conditions.soil_test(day.value)
    dated = _was_tested_by_now(conditions)
    if dated.value is False and not day.before(book.as_of).is_true:
        return require(dated, "Correct the date of the test.")
    current = ~day.after(soil_test_expiry(conditions, test)) & answered(test.phosphorus)
    # A later test may have been typed over the one that stood on the day, so that one is asked for.
    if test is conditions.earlier_test or (current.value is False and conditions.field.tested.after(day).is_true):
        fix = "The test that stood on that day is not on record. One row with its mean and its count will do."
        return complete(conditions.earlier_test.day).but(fix=fix)
    return worst(
        require(current, lambda: f"Test the field first, and at least every {conditions.edition_2005.soil_test_age}."),
        _has_enough_samples(conditions, test),
    )


@derived_of_view
def _was_tested_by_now(conditions: FieldConditions) -> Fact:
    return has_happened(conditions.book, conditions.last_test.day)


@derived_of_view
def _has_enough_samples(conditions: FieldConditions, test: SoilTest) -> Verdict:
    return require(at_least(test.samples, samples_needed(conditions, test)), "Take more samples.")


@MANURE.rule("spreading.soil-test", "NRCS 590 (2015)", "A soil test that was current")
def soil_test(book: Book, application: ManureApplication) -> Verdict:
    """Manure may go only on a field whose soil was tested within {Standard2005.soil_test_age}, with a sample for every
    {Agronomy.sample_acres}. A non-responsive field needs fewer samples.
    """
    return has_current_soil_test(application.conditions, application.day)


@MANURE.rule("spreading.runoff", "NRCS 590 (2015)", "No runoff from the field", rests_on=Standard2015.standard)
def runoff(book: Book, application: ManureApplication) -> Verdict | None:
    """Manure must not pond or run off the field while it is spread, or just after."""
    verdict = stayed_on_the_field(application)
    return verdict and cited_to_edition(application.conditions, verdict, "NRCS 590 (2005) V.A.1.k; NRCS 590 (2015)")


@MANURE.rule("spreading.conditions", "NRCS 590 (2015)", "No saturated soil or snowmelt", rests_on=Standard2015.standard)
def saturated_soil_or_snowmelt(book: Book, application: ManureApplication) -> Verdict | None:
    """No manure may go on saturated soil, or while snowmelt is running."""
    verdict, day = neither_saturated_nor_melting(application), application.on_the_day
    if day is None or verdict is None or verdict.status is not Status.MET or not day.rain.value:
        return verdict
    heavy_rain = application.on_surface & more_than(day.rain, application.conditions.nr151.thin_soil.number("rain"))
    return advise(heavy_rain, "Heavy rain is forecast, and none of the manure may run off.") or verdict


def within_tolerable_loss(conditions: FieldConditions) -> Verdict:
    """Met where the field loses no more soil than its tolerable loss, T."""
    field = conditions.field
    return require(
        at_most(field.soil_loss, tolerable_loss(conditions.book, field)), "Change the rotation or the tillage."
    )


@MANURE.rule(
    "spreading.soil-loss",
    "NRCS 590 (2015)",
    "No nutrients on a field that erodes",
    rests_on=Standard2015.standard,
    once_per_group=True,
)
@of_the_field
def soil_loss(conditions: FieldConditions) -> Verdict:
    """No manure may go on a field that loses more soil over its rotation than its tolerable loss, T."""
    return cited_to_edition(conditions, within_tolerable_loss(conditions), "NRCS 590 (2005) V.A.2.a; NRCS 590 (2015)")


@FERTILIZER.rule(
    "spreading.fertilizer-site",
    "NRCS 590 (2015)",
    "No fertilizer by a conduit, or on a field that erodes",
    once_per_group=True,
)
@of_the_field
def fertilizer_site(conditions: FieldConditions) -> Verdict:
    """Fertilizer must stay more than {Standard2015.setbacks[conduit]} from wells and other direct conduits to
    groundwater, and off a field that loses more soil than its tolerable loss, T.
    """
    kept_back = conditions.clear_of_conduits(conditions.edition_2015.setbacks.number("conduit"))
    return worst(require(kept_back, MOVE_BACK), within_tolerable_loss(conditions))


@FERTILIZER.rule(
    "spreading.fertilizer-winter", "NRCS 590 (2015)", "No fertilizer on frost or snow", FROZEN_OR_SNOW_COVERED
)
def fertilizer_in_winter(book: Book, application: FertilizerApplication) -> Verdict:
    """On frozen or snow-covered ground, only grass pasture and winter grain may have nitrogen or phosphorus fertilizer.
    Any fertilizer must then stay out of the surface water quality management area, more than
    {Standard2015.setbacks[winter]} from direct conduits and, on a sited farm, off slopes of more than
    {Standard2005.winter[slope]}.
    """
    conditions = application.conditions
    nitrogen_or_phosphate = more_than(application.nitrogen, 0) | more_than(application.phosphate, 0)
    excepted_crop = is_a(conditions.crop(application.year), "pasture", "overwintering")
    kept_back = ~conditions.near_water & conditions.clear_of_conduits(conditions.edition_2015.setbacks.number("winter"))
    verdict = worst(
        require(~nitrogen_or_phosphate | excepted_crop, "Only grass pasture and winter grain may have it."),
        require(kept_back, "Keep away from surface water and conduits in winter."),
    )
    if not conditions.sited.is_false:
        gentle = at_most(application.field.slope, conditions.edition_2005.winter.number("slope"))
        verdict = worst(verdict, require(gentle | ~conditions.sited, "Use a flatter field."))
    return cited_to_edition(conditions, verdict, "NRCS 590 (2005) V.A.2.b; NRCS 590 (2015)")


# Both editions use the gates and tests below, each with its own figures.
NEAR_WATER: Gate[NutrientApplication] = GroupGate(attrgetter("conditions.near_water"))
_MANURE_NITROGEN = of_manure(attrgetter("nitrogen"))


def outside_winter(application: ManureApplication) -> Fact:
    return ~application.left_on_frost_or_snow


def has_nitrogen(application: FertilizerApplication) -> Fact:
    return more_than(application.nitrogen, 0)


def worked_in_on_time(application: ManureApplication, hours: Quantity) -> Fact:
    """Whether it is worked in within these hours or, at a CAFO, the fewer that NR 243.14(2)(b)12. allows."""
    conditions = application.conditions
    cafo_hours = conditions.nr243.general.number("hours")
    in_time, at_cafo = application.worked_in(hours), application.worked_in(cafo_hours)
    if at_cafo.value:
        return in_time if conditions.cafo.is_false else in_time.resting_on(answered(cafo_hours))
    return in_time & (~conditions.cafo | at_cafo)


def protects_water(application: ManureApplication, residue: Quantity, hours: Quantity, other_practice: Fact) -> Verdict:
    """Met by any one practice: prompt incorporation, a buffer, enough cover, or the edition's other practice."""
    conditions, worked_in = application.conditions, worked_in_on_time(application, hours)
    covered = application.exception(more_than(application.cover, residue))
    if conditions.cafo.is_true:
        hours = least(hours, conditions.nr243.general.number("hours"))
    return require(
        worked_in | conditions.has(Feature.BUFFERED) | covered | other_practice,
        lambda: f"Incorporate it within {hours}, or keep a buffer or cover.",
        duty=worked_in.is_true and not application.immediate.is_true,
    )


def within_winter_phosphate(application: ManureApplication, limit: Quantity) -> Verdict:
    """Met where the manure left on frost or snow this winter brings no more P₂O₅ than this."""
    return within_limit(application, application.phosphate_this_winter(LEFT_ON_FROST_OR_SNOW), limit)


def within_winter_gallons(application: ManureApplication, limit: Quantity, liquid: Gate[ManureApplication]) -> Verdict:
    """Met where the manure is not liquid, or the liquid left on frost or snow this winter is no more than this."""
    gallons = application.gallons_this_winter(lambda each: each.left_on_frost_or_snow & liquid(each))
    return either(liquid(application), within_limit(application, gallons, limit), require(YES))


def within_fall_nitrogen(application: ManureApplication, limits: Sequence[tuple[Fact, Quantity]], fix: str) -> Verdict:
    """Met where fall manure nitrogen keeps to any limit whose condition holds. The highest limit comes first."""
    applied = application.fall_total(_MANURE_NITROGEN, "Manure nitrogen in late summer and fall")
    ways = [
        worst(within_limit(application, applied, most), require(condition))
        for condition, most in limits
        if not condition.is_false
    ]
    return one_of(*ways) if ways else require(any_of(NO, *(condition for condition, _ in limits)), fix)


def _commercial_nitrogen(application: NutrientApplication) -> Quantity:
    return application.nitrogen if isinstance(application, FertilizerApplication) else NOTHING


def within_fall_fertilizer(application: FertilizerApplication, limit: Quantity) -> Verdict:
    """Met where the fall's commercial nitrogen is no more than this."""
    applied = application.fall_total(_commercial_nitrogen, "Commercial nitrogen in the fall")
    return within_limit(application, applied, limit)
