"""NR 243.14(2) and (4): a permitted CAFO's restrictions in every season, and near surface water."""

from operator import attrgetter

from core.model.book import Book
from core.rules.gates import Gate, GroupGate
from core.rules.verdicts import Status, Verdict, complete, flag, one_of, require, worst
from core.values.logic import NO, Fact, all_of, answered, at_least, at_most, equal
from core.values.units import INCHES_PER_FOOT
from worksheets.shared.land.fields import CropField, Feature, WaterOption
from worksheets.shared.land.soil import grade_of
from worksheets.shared.law import CafoLaw
from worksheets.spreading.calc.applications import ManureApplication, NutrientApplication
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.calc.log import MOVE_BACK
from worksheets.spreading.calc.soils import to_bedrock, to_water_table
from worksheets.spreading.records.records import Wetness
from worksheets.spreading.rules.log import CAFO, FROZEN_OR_SNOW_COVERED, MANURE, ON_SURFACE, where_field

_NEAR_WATER: Gate[ManureApplication] = GroupGate(attrgetter("conditions.near_cafo_water"))
_PARAGRAPHS = dict(zip(WaterOption, ("1.", "2.", "3.", "4.", "5.", "6."), strict=True))


def is_fit(application: ManureApplication) -> Verdict | None:
    """Neither saturated nor running with snowmelt."""
    if (day := application.on_the_day) is None:
        return None
    melting = day.melting if day.melting.value or application.snow.value != 0 else NO
    return require(~day.soil.is_(Wetness.SATURATED) & ~melting, "Wait for the field to drain.")


def stayed_put(application: ManureApplication) -> Verdict | None:
    if (row := application.logged) is None:
        return None
    return require(~row.ran_off, "Stop, contain it, and tell DNR where the law requires.")


@MANURE.rule(
    "spreading.cafo-runoff", "NR 243.14(2)(b)1., 2.", "No ponding or runoff at a CAFO", CAFO, rests_on=CafoLaw.runoff
)
def runoff(book: Book, application: ManureApplication) -> Verdict | None:
    return stayed_put(application)


@MANURE.rule(
    "spreading.cafo-conditions",
    "NR 243.14(2)(b)5., 11.",
    "No saturated soil or snowmelt at a CAFO",
    CAFO,
    rests_on=CafoLaw.conditions,
)
def saturated_soil_or_snowmelt(book: Book, application: ManureApplication) -> Verdict | None:
    return is_fit(application)


@MANURE.rule(
    "spreading.cafo-forecast",
    "NR 243.14(2)(b)13.",
    "No surface spreading before runoff",
    CAFO,
    ON_SURFACE,
    rests_on=CafoLaw.conditions,
)
def forecast(book: Book, application: ManureApplication) -> Verdict | None:
    if (day := application.on_the_day) is None:
        return None
    coming = day.runoff_forecast if day.runoff_forecast.value or day.rain.value != 0 else ~equal(day.rain, 0)
    return require(~coming, "Wait, inject it, or incorporate it at once.")


def enough_soil(conditions: FieldConditions) -> Verdict:
    rock = (to_bedrock(conditions) * INCHES_PER_FOOT).named(CropField.bedrock.label, "in")
    inches, depths = conditions.nr243.general.number("soil"), (rock, to_water_table(conditions))
    verdict = require(all_of(*(at_least(depth, inches) for depth in depths)), "No manure may go on this soil.")
    on_the_line = equal(depths[0], inches) | equal(depths[1], inches)
    return (verdict.status is Status.MET and flag(on_the_line, "The depth is exactly on the line. Ask DNR.")) or verdict


@MANURE.rule(
    "spreading.cafo-soil-depth", "NR 243.14(2)(b)7.", "Depth to groundwater and bedrock", CAFO, once_per_group=True
)
def cafo_soil_depth(book: Book, application: NutrientApplication) -> Verdict:
    return enough_soil(application.conditions)


def clear_at_cafo(conditions: FieldConditions) -> Verdict:
    features = {
        "conduit": CropField.conduit,
        "private": CropField.private_well,
        "public": CropField.public_well,
        "community": CropField.community_well,
    }
    clear = (conditions.beyond(feature, conditions.nr243.general.number(row)) for row, feature in features.items())
    return require(all_of(*clear), MOVE_BACK)


@MANURE.rule(
    "spreading.cafo-setbacks", "NR 243.14(2)(b)8., 9.", "Wells and conduits at a CAFO", CAFO, once_per_group=True
)
def cafo_setbacks(book: Book, application: NutrientApplication) -> Verdict:
    return clear_at_cafo(application.conditions)


def _thin(conditions: FieldConditions) -> Fact:
    return at_most(conditions.bedrock_inches, conditions.nr243.general.number("winter"))


@MANURE.rule(
    "spreading.cafo-thin-soil", "NR 243.14(2)(b)10.", "No frost or snow over shallow bedrock", CAFO, where_field(_thin)
)
def thin_soil(book: Book, application: ManureApplication) -> Verdict:
    basis = answered(application.conditions.nr243.general.number("winter"))
    return require(
        (~FROZEN_OR_SNOW_COVERED(application)).resting_on(basis), "Wait until the ground is bare and thawed."
    )


@MANURE.rule("spreading.cafo-analysis", "NR 243.14(2)(f)", "Rates come from the manure's analysis", CAFO)
def analysis(book: Book, application: ManureApplication) -> Verdict:
    return require(application.manure.analyzed, "Have the manure analyzed.")


def left_liquid(application: NutrientApplication) -> Fact:
    return application.liquid & application.on_surface if isinstance(application, ManureApplication) else NO


def _on_residue(application: ManureApplication) -> Verdict:
    """Surface spreading, under options 2 to 4."""
    law, texture = application.conditions.nr243, application.field.texture
    residue = law.water_area.number("residue")
    covered = require(
        application.exception(at_least(application.cover, residue)), f"Work it in at once, or keep {residue} residue."
    )
    if application.solid.value:
        return covered._replace(test=covered.test.resting_on(law.other_options))
    most, days = law.surface_rates.chosen(grade_of(texture)), law.water_area.number("interval")
    return worst(
        covered,
        require(at_most(application.gallons, most), f"At most {most}."),
        require(application.is_apart(days, left_liquid), f"Wait {days} after the last."),
    )


@MANURE.rule("spreading.cafo-near-water", "NR 243.14(4)(a)", "The option chosen near surface water", CAFO, _NEAR_WATER)
def near_water(book: Book, application: ManureApplication) -> Verdict:
    conditions, field = application.conditions, application.field
    if (option := field.water_option.value) is None:
        return complete(field.water_option)
    citation = f"NR 243.14(4)(a){_PARAGRAPHS[option]}"
    if option is WaterOption.OTHER:
        approved = application.follows(field.water_approval).resting_on(conditions.nr243.other_options)
        words = "Follow the practice that DNR approved in writing."
        return require(approved, words, otherwise=Status.NEEDS_APPROVAL, citation=citation, duty=True)
    features = [CropField.lake, CropField.stream, CropField.inlet]
    features += [] if option is WaterOption.SETBACK else [CropField.wetland]
    clear = require(
        all_of(*(conditions.beyond(each, conditions.nr243.water_area.number(option)) for each in features)), MOVE_BACK
    )
    ways = [require(application.immediate, "Inject it, or incorporate it at once.", duty=True)]
    if option is WaterOption.NO_TILL:
        ways.append(worst(require(application.no_till & application.liquid), _on_residue(application)))
    elif option in (WaterOption.BUFFER, WaterOption.FILTER):
        clear = worst(
            clear, require(conditions.has(Feature.BUFFERED), "Plant the buffer or strip, or choose another option.")
        )
        ways.append(_on_residue(application))
    if ways[0].status is Status.NOT_MET and ways[-1].fix:
        ways.reverse()
    verdict = clear if option is WaterOption.SETBACK else worst(one_of(*ways), clear)
    return verdict.under(citation)
