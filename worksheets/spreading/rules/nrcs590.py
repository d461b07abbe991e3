"""NRCS 590: what its two editions have in common. A finding cites the 2005 one too where the farm is sited."""

from operator import attrgetter

from core.model.book import Book, has_happened
from core.model.conflicts import reconciled
from core.rules.verdicts import Status, Verdict, advise, complete, not_applicable, one_of, require, worst
from core.values.days import Day
from core.values.logic import NO, YES, Fact, answered, any_of, at_least, at_most, claimed, holds, less_than, more_than
from core.values.quantities import Quantity
from worksheets.shared.land.crops import follows_sod, is_a
from worksheets.shared.land.fields import tolerable_of
from worksheets.shared.land.soil_tests import SoilTest
from worksheets.spreading.calc.applications import (
    NOTHING,
    FertilizerApplication,
    ManureApplication,
    NutrientApplication,
    of_manure,
)
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.calc.log import MOVE_BACK
from worksheets.spreading.calc.nrcs590 import EDITION, expiry
from worksheets.spreading.law import Standard2015
from worksheets.spreading.rules.cafo import is_fit, stayed_put
from worksheets.spreading.rules.log import FERTILIZER, FROZEN_OR_SNOW_COVERED, MANURE

_MANURE_NITROGEN = of_manure(attrgetter("nitrogen"))


def _labelled(application: NutrientApplication, verdict: Verdict | None, pinpoint: str) -> Verdict | None:
    return verdict and verdict.under(application.conditions.edition(pinpoint))


@MANURE.rule("spreading.nitrogen", EDITION, "Nitrogen within the crop's need")
def nitrogen(book: Book, application: ManureApplication) -> Verdict | None:
    return _labelled(application, application.nitrogen_verdict, "V.A.1")


@FERTILIZER.rule("spreading.fertilizer-nitrogen", EDITION, "Fertilizer nitrogen within the crop's need")
def fertilizer_nitrogen(book: Book, application: FertilizerApplication) -> Verdict | None:
    if application.nitrogen.value == 0:
        return not_applicable("It has no nitrogen.")
    return _labelled(application, application.nitrogen_verdict, "V.A.1")


def _is_non_responsive(conditions: FieldConditions, test: SoilTest) -> Fact:
    stated = conditions.field.non_responsive
    if stated.value and (low := less_than(test.phosphorus, conditions.agronomy.non_responsive_from)).value:
        return reconciled(conditions.book, stated, ~low, "the soil test")
    return stated


def samples_needed(conditions: FieldConditions, test: SoilTest) -> Quantity:
    law, acres = conditions.agronomy, conditions.field.acres
    needed, fewer = (acres / law.sample_acres).ceiling(), law.fewer_samples
    if _is_non_responsive(conditions, test).value and more_than(acres, law.sample_acres).value:
        row = next((row for row in fewer.shipped.rows if at_most(acres, fewer.number(row, "acres")).value), None)
        needed = fewer.number(row, "samples") if row else needed
    return needed.named("Samples needed")


def is_tested(conditions: FieldConditions, day: Day) -> Verdict:
    """Where a later test may have been typed over the one that stood on the day, that one is asked for."""
    test, citation = conditions.soil_test(day.value), conditions.edition("V.A.1.c")
    dated = has_happened(conditions.book, conditions.last_test.day)
    if dated.value is False and not day.before(conditions.book.as_of).value:
        return require(dated, "Correct the date of the test.", citation=citation)
    current = ~day.after(expiry(conditions, test)) & answered(test.phosphorus)
    if test is conditions.earlier_test or (current.value is False and conditions.field.tested.after(day).value):
        words = "The test that stood on that day is not on record. One row with its mean and its count will do."
        return complete(conditions.earlier_test.day)._replace(fix=words, citation=citation)
    verdict = worst(
        require(current, lambda: f"Test the field first, and at least every {conditions.edition_2005.soil_test_age}."),
        require(at_least(test.samples, samples_needed(conditions, test)), "Take more samples."),
    )
    return verdict.under(citation)


@MANURE.rule("spreading.soil-test", EDITION, "A soil test that was current")
def soil_test(book: Book, application: ManureApplication) -> Verdict:
    return is_tested(application.conditions, application.day)


def holds_its_soil(conditions: FieldConditions) -> Verdict:
    field = conditions.field
    return require(
        at_most(field.soil_loss, tolerable_of(conditions.book, field)), "Change the rotation or the tillage."
    )


@MANURE.rule(
    "spreading.soil-loss",
    EDITION,
    "No nutrients on a field that erodes",
    rests_on=Standard2015.standard,
    once_per_group=True,
)
def soil_loss(book: Book, application: NutrientApplication) -> Verdict:
    conditions = application.conditions
    return holds_its_soil(conditions).under(conditions.edition("V.A.2.a"))


@MANURE.rule("spreading.runoff", EDITION, "No runoff from the field", rests_on=Standard2015.standard)
def runoff(book: Book, application: ManureApplication) -> Verdict | None:
    return _labelled(application, stayed_put(application), "V.A.1.k")


@MANURE.rule("spreading.conditions", EDITION, "No saturated soil or snowmelt", rests_on=Standard2015.standard)
def saturated_soil_or_snowmelt(book: Book, application: ManureApplication) -> Verdict | None:
    verdict, day = is_fit(application), application.on_the_day
    if day is None or verdict is None or verdict.status is not Status.MET or not day.rain.value:
        return verdict
    heavy = application.on_surface & more_than(day.rain, application.conditions.nr151.thin_soil.number("rain"))
    return advise(heavy, "Heavy rain is forecast, and none of the manure may run off.") or verdict


@FERTILIZER.rule("spreading.fertilizer-winter", EDITION, "No fertilizer on frost or snow", FROZEN_OR_SNOW_COVERED)
def fertilizer_winter(book: Book, application: FertilizerApplication) -> Verdict | None:
    crop = application.conditions.crop(application.year)
    nourishing = more_than(application.nitrogen, 0) | more_than(application.phosphate, 0)
    conditions = application.conditions
    clear = ~conditions.near_water & conditions.clear_of_conduits(conditions.edition_2015.setbacks.number("winter"))
    verdict = worst(
        require(
            ~nourishing | is_a(crop, "pasture", "overwintering"), "Only grass pasture and winter grain may have it."
        ),
        require(clear, "Keep away from surface water and conduits in winter."),
    )
    return _labelled(application, verdict, "V.A.2.b")


@FERTILIZER.rule(
    "spreading.fertilizer-site", EDITION, "No fertilizer by a conduit, or on a field that erodes", once_per_group=True
)
def fertilizer_site(book: Book, application: NutrientApplication) -> Verdict:
    conditions = application.conditions
    clear = require(conditions.clear_of_conduits(conditions.edition_2015.setbacks.number("conduit")), MOVE_BACK)
    return worst(clear, holds_its_soil(conditions))


def is_held_over(application: ManureApplication) -> Fact:
    """A perennial or fall-seeded crop, or a cover crop, is there to take up fall nitrogen."""
    conditions, sown, day = application.conditions, application.planted.value, application.day.value
    crop, row = conditions.crop(application.year), conditions.crops.get(application.year)
    sown_by_now = holds(
        not (sown and day and sown.year > day.year), application.planted, otherwise="It is sown next year."
    )
    known = YES if row and follows_sod(conditions.book, row) else answered(application.planted)
    standing = is_a(crop, "overwintering") | (is_a(crop, "perennial") & known)
    return (standing & sown_by_now) | claimed(application.established)


def keeps_in_fall(application: ManureApplication, ways: list[tuple[Fact, Quantity]], fix: str) -> Verdict:
    """Fall manure nitrogen, under the best limit whose condition is met. The highest limit comes first."""
    total = application.fall_total(_MANURE_NITROGEN, "Manure nitrogen in late summer and fall")
    open_ways = [worst(application.keep_to(total, most), require(met)) for met, most in ways if met.value is not False]
    return one_of(*open_ways) if open_ways else require(any_of(NO, *(met for met, _ in ways)), fix)


def _commercial_nitrogen(application: NutrientApplication) -> Quantity:
    return application.nitrogen if isinstance(application, FertilizerApplication) else NOTHING


def commercial_in_fall(application: FertilizerApplication, limit: Quantity) -> Verdict:
    return application.keep_to(application.fall_total(_commercial_nitrogen, "Commercial nitrogen in the fall"), limit)
