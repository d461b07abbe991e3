"""NR 243.14(2) and (4): a permitted CAFO's restrictions in every season, and near surface water."""

from collections.abc import Sequence
from operator import attrgetter

from core.model.book import Book
from core.model.fields import NumberField
from core.model.views import derived_of_view
from core.rules.gates import Gate, GroupGate
from core.rules.verdicts import Status, Verdict, complete, flag, one_of, require, worst
from core.values.logic import NO, Fact, all_of, answered, at_least, at_most, equal
from core.values.units import INCHES_PER_FOOT
from worksheets.shared.land.fields import CropField, Feature, WaterOption
from worksheets.shared.land.soil import grade_of
from worksheets.shared.law import CafoLaw
from worksheets.spreading.calc.applications import NutrientApplication
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.calc.soils import to_bedrock, to_water_table
from worksheets.spreading.records.applications import Wetness
from worksheets.spreading.rules.limits import MOVE_BACK
from worksheets.spreading.rules.logs import CAFO, MANURE, ON_SURFACE, of_the_field, where_field


@derived_of_view
def stayed_on_the_field(application: ManureApplication) -> Verdict | None:
    """Met where logged manure neither ponded nor ran off. NRCS 590 requires the same."""
    if (row := application.logged) is None:
        return None
    return require(~row.ran_off, "Stop, contain it, and tell DNR where the law requires.")


@derived_of_view
def neither_saturated_nor_melting(application: ManureApplication) -> Verdict | None:
    """Met where the soil is not saturated and no snowmelt is running. NRCS 590 requires the same."""
    if (day := application.on_the_day) is None:
        return None
    # With no snow, snowmelt is not asked about.
    melting = day.melting if day.melting.value or application.snow.value != 0 else NO
    return require(~day.soil.is_(Wetness.SATURATED) & ~melting, "Wait for the field to drain.")


@MANURE.rule(
    "spreading.cafo-runoff", "NR 243.14(2)(b)1., 2.", "No ponding or runoff at a CAFO", CAFO, rests_on=CafoLaw.runoff
)
def runoff(book: Book, application: ManureApplication) -> Verdict | None:
    """A CAFO's manure must not pond, run off the field, or come out of a drain."""
    return stayed_on_the_field(application)


@MANURE.rule(
    "spreading.cafo-conditions",
    "NR 243.14(2)(b)5., 11.",
    "No saturated soil or snowmelt at a CAFO",
    CAFO,
    rests_on=CafoLaw.conditions,
)
def saturated_soil_or_snowmelt(book: Book, application: ManureApplication) -> Verdict | None:
    """A CAFO may not spread on saturated soil, or while snowmelt is running."""
    return neither_saturated_nor_melting(application)


@MANURE.rule(
    "spreading.cafo-soil-depth", "NR 243.14(2)(b)7.", "Depth to groundwater and bedrock", CAFO, once_per_group=True
)
@of_the_field
def soil_depth(conditions: FieldConditions) -> Verdict:
    """A CAFO may spread only on at least {CafoLaw.general[soil]} of soil over both groundwater and bedrock."""
    needed = conditions.nr243.general.number("soil")
    rock = (to_bedrock(conditions) * INCHES_PER_FOOT).named(CropField.bedrock.label, "in")
    water = to_water_table(conditions)
    verdict = require(all_of(at_least(rock, needed), at_least(water, needed)), "No manure may go on this soil.")
    on_the_line = flag(equal(rock, needed) | equal(water, needed), "The depth is exactly on the line. Ask DNR.")
    return on_the_line if on_the_line and verdict.status is Status.MET else verdict


@MANURE.rule(
    "spreading.cafo-setbacks", "NR 243.14(2)(b)8., 9.", "Wells and conduits at a CAFO", CAFO, once_per_group=True
)
@of_the_field
def setbacks(conditions: FieldConditions) -> Verdict:
    """A CAFO's manure must stay more than {CafoLaw.general[conduit]} from a direct conduit to groundwater,
    {CafoLaw.general[private]} from a private well, {CafoLaw.general[public]} from a non-community well and
    {CafoLaw.general[community]} from a community well.
    """
    feet = conditions.nr243.general.number
    kept = all_of(
        conditions.beyond(CropField.conduit, feet("conduit")),
        conditions.beyond(CropField.private_well, feet("private")),
        conditions.beyond(CropField.public_well, feet("public")),
        conditions.beyond(CropField.community_well, feet("community")),
    )
    return require(kept, MOVE_BACK)


def _shallow_bedrock(conditions: FieldConditions) -> Fact:
    return at_most(conditions.bedrock_inches, conditions.nr243.general.number("winter"))


@MANURE.rule(
    "spreading.cafo-thin-soil",
    "NR 243.14(2)(b)10.",
    "No frost or snow over shallow bedrock",
    CAFO,
    where_field(_shallow_bedrock),
)
def no_frost_or_snow(book: Book, application: ManureApplication) -> Verdict:
    """A CAFO may not spread on frozen or snow-covered ground with {CafoLaw.general[winter]} of soil or less over
    bedrock.
    """
    basis = answered(application.conditions.nr243.general.number("winter"))
    return require((~application.frozen_or_snow_covered).resting_on(basis), "Wait until the ground is bare and thawed.")


@MANURE.rule(
    "spreading.cafo-forecast",
    "NR 243.14(2)(b)13.",
    "No surface spreading before runoff",
    CAFO,
    ON_SURFACE,
    rests_on=CafoLaw.conditions,
)
def no_runoff_forecast(book: Book, application: ManureApplication) -> Verdict | None:
    """A CAFO may not leave manure on the surface while rain that could run off is forecast for the day ahead."""
    if (day := application.on_the_day) is None:
        return None
    # With no rain forecast at all, runoff is not asked about.
    coming = day.runoff_forecast if day.runoff_forecast.value or day.rain.value != 0 else ~equal(day.rain, 0)
    return require(~coming, "Wait, inject it, or incorporate it at once.")


@MANURE.rule("spreading.cafo-analysis", "NR 243.14(2)(f)", "Rates come from the manure's analysis", CAFO)
def analysis(book: Book, application: ManureApplication) -> Verdict:
    """A CAFO must set its rates from an analysis of its own manure, and not from book values."""
    return require(application.manure.analyzed, "Have the manure analyzed.")


_NEAR_WATER: Gate[ManureApplication] = GroupGate(attrgetter("conditions.near_cafo_water"))
_WATERS = (CropField.lake, CropField.stream, CropField.inlet)
_WATERS_AND_WETLANDS = (*_WATERS, CropField.wetland)


def _kept_back(conditions: FieldConditions, option: WaterOption, features: Sequence[NumberField]) -> Verdict:
    setback = conditions.nr243.water_area.number(option)
    return require(all_of(*(conditions.beyond(each, setback) for each in features)), MOVE_BACK)


def _worked_in_at_once(application: ManureApplication) -> Verdict:
    return require(application.immediate, "Inject it, or incorporate it at once.", duty=True)


def _worked_in_or(application: ManureApplication, on_the_surface: Verdict) -> Verdict:
    """The better of two ways. Manure that is not worked in is told how it could pass on the surface, if it could."""
    worked_in = _worked_in_at_once(application)
    if worked_in.status is Status.NOT_MET and on_the_surface.fix:
        return one_of(on_the_surface, worked_in)
    return one_of(worked_in, on_the_surface)


def _liquid_left_on_surface(application: NutrientApplication) -> Fact:
    return application.liquid & application.on_surface if isinstance(application, ManureApplication) else NO


def _on_residue(application: ManureApplication) -> Verdict:
    """Options 2 to 4 allow surface spreading on enough residue, with liquid held to Table 3."""
    law = application.conditions.nr243
    residue = law.water_area.number("residue")
    enough = application.exception(at_least(application.cover, residue))
    covered = require(enough, f"Work it in at once, or keep {residue} residue.")
    if application.solid.is_true:
        return covered.but(test=covered.test.resting_on(law.other_options))
    most, days = law.surface_rates.chosen(grade_of(application.field.texture)), law.water_area.number("interval")
    return worst(
        covered,
        require(at_most(application.gallons, most), f"At most {most}."),
        require(application.is_apart(days, _liquid_left_on_surface), f"Wait {days} after the last."),
    )


def _behind_vegetation(application: ManureApplication, option: WaterOption) -> Verdict:
    """Options 3 and 4 differ only in the width of the buffer or filter strip."""
    conditions = application.conditions
    planted = require(conditions.has(Feature.BUFFERED), "Plant the buffer or strip, or choose another option.")
    strip = worst(_kept_back(conditions, option, _WATERS_AND_WETLANDS), planted)
    return worst(_worked_in_or(application, _on_residue(application)), strip)


@MANURE.rule("spreading.cafo-near-water", "NR 243.14(4)(a)", "The option chosen near surface water", CAFO, _NEAR_WATER)
def near_water(book: Book, application: ManureApplication) -> Verdict:
    """Within {CafoLaw.water_area[lake]} of a lake, {CafoLaw.water_area[stream]} of a stream or
    {CafoLaw.water_area[inlet]} of a ditch or inlet, a CAFO must follow the option in its plan. That is a setback of
    {CafoLaw.water_area[setback]}, a practice that DNR approved, or a narrower setback or strip with the manure worked
    in at once or, where the option allows, left on at least {CafoLaw.water_area[residue]} residue at the rates of Table
    3.
    """
    conditions, field = application.conditions, application.field
    match option := field.water_option.value:
        case WaterOption.WORKED_IN:
            kept_back = _kept_back(conditions, option, _WATERS_AND_WETLANDS)
            return worst(_worked_in_at_once(application), kept_back).under("NR 243.14(4)(a)1.")
        case WaterOption.NO_TILL:
            kept_back = _kept_back(conditions, option, _WATERS_AND_WETLANDS)
            on_no_till = worst(require(application.no_till & application.liquid), _on_residue(application))
            return worst(_worked_in_or(application, on_no_till), kept_back).under("NR 243.14(4)(a)2.")
        case WaterOption.BUFFER:
            return _behind_vegetation(application, option).under("NR 243.14(4)(a)3.")
        case WaterOption.FILTER:
            return _behind_vegetation(application, option).under("NR 243.14(4)(a)4.")
        case WaterOption.SETBACK:
            return _kept_back(conditions, option, _WATERS).under("NR 243.14(4)(a)5.")
        case WaterOption.OTHER:
            approved = application.follows(field.water_approval).resting_on(conditions.nr243.other_options)
            fix = "Follow the practice that DNR approved in writing."
            return require(approved, fix, otherwise=Status.NEEDS_APPROVAL, citation="NR 243.14(4)(a)6.", duty=True)
    return complete(field.water_option)
