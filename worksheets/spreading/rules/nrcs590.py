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
from worksheets.spreading.calc.doses import NOTHING
from worksheets.spreading.calc.log import MOVE_BACK
from worksheets.spreading.calc.nrcs590 import EDITION, expiry
from worksheets.spreading.calc.tract import Tract
from worksheets.spreading.law import Standard2015
from worksheets.spreading.rules.cafo import is_fit, stayed_put
from worksheets.spreading.rules.doses import Feeding, Nutrients, Spread, of_manure
from worksheets.spreading.rules.log import FERTILIZER, MANURE, WINTRY

_MANURE_NITROGEN = of_manure(attrgetter("nitrogen"))


def _labelled(dose: Nutrients, verdict: Verdict | None, pinpoint: str) -> Verdict | None:
    return verdict and verdict.under(dose.tract.edition(pinpoint))


@MANURE.rule("spreading.nitrogen", EDITION, "Nitrogen within the crop's need")
def nitrogen(book: Book, spread: Spread) -> Verdict | None:
    return _labelled(spread, spread.nitrogen_verdict, "V.A.1")


@FERTILIZER.rule("spreading.fertilizer-nitrogen", EDITION, "Fertilizer nitrogen within the crop's need")
def fertilizer_nitrogen(book: Book, feeding: Feeding) -> Verdict | None:
    if feeding.nitrogen.value == 0:
        return not_applicable("It has no nitrogen.")
    return _labelled(feeding, feeding.nitrogen_verdict, "V.A.1")


def _is_non_responsive(tract: Tract, test: SoilTest) -> Fact:
    stated = tract.field.non_responsive
    if stated.value and (low := less_than(test.phosphorus, tract.agronomy.non_responsive_from)).value:
        return reconciled(tract.book, stated, ~low, "the soil test")
    return stated


def samples_needed(tract: Tract, test: SoilTest) -> Quantity:
    law, acres = tract.agronomy, tract.field.acres
    needed, fewer = (acres / law.sample_acres).ceiling(), law.fewer_samples
    if _is_non_responsive(tract, test).value and more_than(acres, law.sample_acres).value:
        row = next((row for row in fewer.shipped.rows if at_most(acres, fewer.number(row, "acres")).value), None)
        needed = fewer.number(row, "samples") if row else needed
    return needed.named("Samples needed")


def is_tested(tract: Tract, day: Day) -> Verdict:
    """Where a later test may have been typed over the one that stood on the day, that one is asked for."""
    test, citation = tract.soil_test(day.value), tract.edition("V.A.1.c")
    dated = has_happened(tract.book, tract.last_test.day)
    if dated.value is False and not day.before(tract.book.as_of).value:
        return require(dated, "Correct the date of the test.", citation=citation)
    current = ~day.after(expiry(tract, test)) & answered(test.phosphorus)
    if test is tract.earlier_test or (current.value is False and tract.field.tested.after(day).value):
        words = "The test that stood on that day is not on record. One row with its mean and its count will do."
        return complete(tract.earlier_test.day)._replace(fix=words, citation=citation)
    verdict = worst(
        require(current, lambda: f"Test the field first, and at least every {tract.edition_2005.soil_test_age}."),
        require(at_least(test.samples, samples_needed(tract, test)), "Take more samples."),
    )
    return verdict.under(citation)


@MANURE.rule("spreading.soil-test", EDITION, "A soil test that was current")
def soil_test(book: Book, spread: Spread) -> Verdict:
    return is_tested(spread.tract, spread.day)


def holds_its_soil(tract: Tract) -> Verdict:
    field = tract.field
    return require(at_most(field.soil_loss, tolerable_of(tract.book, field)), "Change the rotation or the tillage.")


@MANURE.rule(
    "spreading.soil-loss",
    EDITION,
    "No nutrients on a field that erodes",
    rests_on=Standard2015.standard,
    once_per_group=True,
)
def soil_loss(book: Book, dose: Nutrients) -> Verdict:
    tract = dose.tract
    return holds_its_soil(tract).under(tract.edition("V.A.2.a"))


@MANURE.rule("spreading.runoff", EDITION, "No runoff from the field", rests_on=Standard2015.standard)
def runoff(book: Book, spread: Spread) -> Verdict | None:
    return _labelled(spread, stayed_put(spread), "V.A.1.k")


@MANURE.rule("spreading.conditions", EDITION, "No saturated soil or snowmelt", rests_on=Standard2015.standard)
def conditions(book: Book, spread: Spread) -> Verdict | None:
    verdict, day = is_fit(spread), spread.conditions
    if day is None or verdict is None or verdict.status is not Status.MET or not day.rain.value:
        return verdict
    heavy = spread.on_surface & more_than(day.rain, spread.tract.nr151.thin_soil.number("rain"))
    return advise(heavy, "Heavy rain is forecast, and none of the manure may run off.") or verdict


@FERTILIZER.rule("spreading.fertilizer-winter", EDITION, "No fertilizer on frost or snow", WINTRY)
def fertilizer_winter(book: Book, feeding: Feeding) -> Verdict | None:
    crop = feeding.tract.crop(feeding.year)
    nourishing = more_than(feeding.nitrogen, 0) | more_than(feeding.phosphate, 0)
    tract = feeding.tract
    clear = ~tract.near_water & tract.clear_of_conduits(tract.edition_2015.setbacks.number("winter"))
    verdict = worst(
        require(
            ~nourishing | is_a(crop, "pasture", "overwintering"), "Only grass pasture and winter grain may have it."
        ),
        require(clear, "Keep away from surface water and conduits in winter."),
    )
    return _labelled(feeding, verdict, "V.A.2.b")


@FERTILIZER.rule(
    "spreading.fertilizer-site", EDITION, "No fertilizer by a conduit, or on a field that erodes", once_per_group=True
)
def fertilizer_site(book: Book, dose: Nutrients) -> Verdict:
    tract = dose.tract
    clear = require(tract.clear_of_conduits(tract.edition_2015.setbacks.number("conduit")), MOVE_BACK)
    return worst(clear, holds_its_soil(tract))


def is_held_over(spread: Spread) -> Fact:
    """A perennial or fall-seeded crop, or a cover crop, is there to take up fall nitrogen."""
    tract, sown, day = spread.tract, spread.planted.value, spread.day.value
    crop, row = tract.crop(spread.year), tract.crops.get(spread.year)
    sown_by_now = holds(not (sown and day and sown.year > day.year), spread.planted, otherwise="It is sown next year.")
    known = YES if row and follows_sod(tract.book, row) else answered(spread.planted)
    standing = is_a(crop, "overwintering") | (is_a(crop, "perennial") & known)
    return (standing & sown_by_now) | claimed(spread.established)


def keeps_in_fall(spread: Spread, ways: list[tuple[Fact, Quantity]], fix: str) -> Verdict:
    """Fall manure nitrogen, under the best limit whose condition is met. The highest limit comes first."""
    total = spread.fall_total(_MANURE_NITROGEN, "Manure nitrogen in late summer and fall")
    open_ways = [worst(spread.keep_to(total, most), require(met)) for met, most in ways if met.value is not False]
    return one_of(*open_ways) if open_ways else require(any_of(NO, *(met for met, _ in ways)), fix)


def _commercial_nitrogen(dose: Nutrients) -> Quantity:
    return dose.nitrogen if isinstance(dose, Feeding) else NOTHING


def commercial_in_fall(feeding: Feeding, limit: Quantity) -> Verdict:
    return feeding.keep_to(feeding.fall_total(_commercial_nitrogen, "Commercial nitrogen in the fall"), limit)
