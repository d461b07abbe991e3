"""NR 151.075: manure on Silurian bedrock.

Subs. (2) and (4), and the borings of sub. (5), concern the whole farm and are in `plan`. Stacks are in `stacks`.
"""

from collections.abc import Callable, Mapping
from operator import attrgetter

from core.model.book import Book
from core.rules.gates import Gate, GroupGate
from core.rules.verdicts import Status, Verdict, complete, not_applicable, one_of, require, unless, worst
from core.values.logic import Fact, answered, at_least, at_most, claimed, more_than
from core.values.quantities import Quantity
from worksheets.shared.land.applications import WEEK, YEAR
from worksheets.shared.land.fields import CropField, Evidence, Feature
from worksheets.shared.land.soil import Method
from worksheets.spreading.calc.applications import NutrientApplication
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.calc.manure_applications import ManureApplication, of_manure
from worksheets.spreading.calc.soils import off_silurian, table_1, to_bedrock, to_water_table
from worksheets.spreading.rules.limits import MOVE_BACK, left_to_review, within_limit, within_nitrogen_need
from worksheets.spreading.rules.logs import LIQUID, MANURE, ON_SURFACE, SOLID, of_the_field, where_field

_NO_MANURE = "No manure may go on this soil."
_EXEMPT = "The field is in long-term no-till, or has a perennial or established crop."


def in_force(application: ManureApplication) -> Fact:
    return ~application.day.before(application.conditions.nr151.effective)


def _may_be_silurian(conditions: FieldConditions) -> Fact:
    return ~off_silurian(conditions)


def _thin_soil(row: str) -> Gate[ManureApplication]:
    """A gate on soil that is no deeper than this row of the table of thin soil."""
    return where_field(lambda conditions: at_most(conditions.field.bedrock, conditions.nr151.thin_soil.number(row)))


_ON_BEDROCK: tuple[Gate[ManureApplication], ...] = (GroupGate(attrgetter("conditions.on_bedrock")), in_force)
_IN_A_DEPTH_BAND: tuple[Gate[ManureApplication], ...] = (GroupGate(attrgetter("conditions.is_banded")), in_force)


@MANURE.rule(
    "spreading.bedrock-water-table",
    "NR 151.075(3)",
    "Water table on Silurian bedrock",
    *_ON_BEDROCK,
    once_per_group=True,
)
@of_the_field
def water_table(conditions: FieldConditions) -> Verdict:
    """On Silurian bedrock, manure may go only where the water table is more than {CroplandLaw.water_table} down."""
    return require(more_than(to_water_table(conditions), conditions.nr151.water_table), _NO_MANURE)


@MANURE.rule(
    "spreading.bedrock-verified",
    "NR 151.075(5)",
    "Thin soil has been identified",
    where_field(_may_be_silurian),
    in_force,
    once_per_group=True,
)
@of_the_field
def depth_verified(conditions: FieldConditions) -> Verdict:
    """Before manure goes on a Silurian field, its depth of soil must be found from maps or in the field.

    The gate ignores the depth, because one that is only assumed cannot take a field out of the section.
    """
    if conditions.field.silurian.is_false:
        return require(off_silurian(conditions), "Mark the field as Silurian, or correct that record.")
    found = ~conditions.field.bedrock_found.is_(Evidence.ASSUMED)
    return require(found, "Find the depth from the State's maps, or in the field.")


@MANURE.rule(
    "spreading.bedrock-ranked",
    "NR 151.075(6)",
    "Thin soil is ranked for pathogen risk",
    *_ON_BEDROCK,
    _thin_soil("ranked"),
    once_per_group=True,
)
@of_the_field
def ranked(conditions: FieldConditions) -> Verdict:
    """A field with thin soil over Silurian bedrock must be ranked for its risk of delivering pathogens before it gets
    manure. The rule says less than {CroplandLaw.thin_soil[ranked]} of soil, and Headland includes exactly that depth.
    """
    return require(conditions.field.ranked, "Evaluate and rank the field first.")


@MANURE.rule(
    "spreading.bedrock-winter", "NR 151.075(7)", "No frost or snow on thin soil", *_ON_BEDROCK, _thin_soil("winter")
)
def no_frost_or_snow(book: Book, application: ManureApplication) -> Verdict:
    """No manure may go on frozen or snow-covered ground with {CroplandLaw.thin_soil[winter]} of soil or less over
    Silurian bedrock.
    """
    basis = answered(application.conditions.nr151.thin_soil.number("winter"))
    return require((~application.frozen_or_snow_covered).resting_on(basis), "Wait until the ground is bare and thawed.")


@MANURE.rule(
    "spreading.bedrock-forecast",
    "NR 151.075(8)",
    "No heavy rain forecast on thin soil",
    *_ON_BEDROCK,
    _thin_soil("forecast"),
)
def no_heavy_rain_forecast(book: Book, application: ManureApplication) -> Verdict | None:
    """No manure may go on thin soil over Silurian bedrock while more than {CroplandLaw.thin_soil[rain]} of rain is
    forecast for the day ahead. Headland takes thin soil to be {CroplandLaw.thin_soil[forecast]} or less.
    """
    if (day := application.on_the_day) is None:
        return None
    most = application.conditions.nr151.thin_soil.number("rain")
    return require(at_most(application.rain(day), most), "Wait for a drier forecast.")


@MANURE.rule(
    "spreading.bedrock-depth", "NR 151.075(9)", "Depth of soil over Silurian bedrock", *_ON_BEDROCK, once_per_group=True
)
@of_the_field
def soil_depth(conditions: FieldConditions) -> Verdict:
    """Manure needs at least {CroplandLaw.depths[banned]} of soil over Silurian bedrock."""
    return require(at_least(to_bedrock(conditions), conditions.nr151.depths.number("banned")), _NO_MANURE)


# Subs. (10), (11) and (12) repeat the same requirements for three bands of depth. These are their paragraphs, by band.
# Sub. (12) has none for solid manure.
_SOLID_INCORPORATION = {"shallow": "NR 151.075(10)(a)1.", "middle": "NR 151.075(11)(a)1."}
_SOLID_RATE = {"shallow": "NR 151.075(10)(a)2.a.", "middle": "NR 151.075(11)(a)2.a."}
_SOLID_TIMING = {"shallow": "NR 151.075(10)(a)2.b.", "middle": "NR 151.075(11)(a)2.b."}
_SOLID_TREATMENT = {"shallow": "NR 151.075(10)(a)2.c.", "middle": "NR 151.075(11)(a)2.c."}
_PRE_TILLAGE = {"shallow": "NR 151.075(10)(b)1.", "middle": "NR 151.075(11)(b)1.", "deep": "NR 151.075(12)(a)1."}
_LIQUID_INCORPORATION = {
    "shallow": "NR 151.075(10)(b)2.",
    "middle": "NR 151.075(11)(b)2.",
    "deep": "NR 151.075(12)(a)2.",
}
_LIQUID_RATE = {"shallow": "NR 151.075(10)(b)3.a.", "middle": "NR 151.075(11)(b)3.a.", "deep": "NR 151.075(12)(a)3.a."}
_LIQUID_TIMING = {
    "shallow": "NR 151.075(10)(b)3.b.",
    "middle": "NR 151.075(11)(b)3.b.",
    "deep": "NR 151.075(12)(a)3.b.",
}
_LIQUID_TREATMENT = {
    "shallow": "NR 151.075(10)(b)3.c.",
    "middle": "NR 151.075(11)(b)3.c.",
    "deep": "NR 151.075(12)(a)3.c.",
}
_SURFACE_CAP = {"shallow": "NR 151.075(10)(c)", "middle": "NR 151.075(11)(c)", "deep": "NR 151.075(12)(b)"}


def _paragraph(application: ManureApplication, liquid: Mapping[str, str], solid: Mapping[str, str]) -> str:
    return (solid if application.solid.value else liquid)[application.conditions.band]


def _for_its_band(application: ManureApplication, column: str) -> Quantity:
    return application.conditions.nr151.bands.number(application.conditions.band, column)


def _has_a_paragraph(application: ManureApplication) -> Fact:
    middle_band = application.conditions.nr151.depths.number("middle")
    return application.liquid | at_most(application.field.bedrock, middle_band)


def _asking_for_depth_and_form(application: ManureApplication) -> Verdict | None:
    """The depth of soil and the manure's form choose the paragraph, so they are asked for until both are known."""
    is_known = application.conditions.band and application.liquid.value is not None
    return None if is_known else complete(application.field.bedrock, application.liquid)


def _pre_tilled(application: ManureApplication) -> Verdict:
    citation = _PRE_TILLAGE[application.conditions.band]
    tilled = require(application.row.pre_tillage, "Till first.", citation=citation, duty=True)
    excused = application.follows(application.field.erosion_exemption)
    return unless(excused, tilled, "DNR was shown that tillage would erode the field.")


def _worked_in(application: ManureApplication) -> Verdict:
    hours = _for_its_band(application, "liquid_hours" if application.liquid.value else "solid_hours")
    depth = _for_its_band(application, "depth")
    return require(
        application.worked_in(hours) & at_most(application.row.depth, depth),
        lambda: f"Inject it, or incorporate it within {hours}, no deeper than {depth}.",
        citation=_paragraph(application, _LIQUID_INCORPORATION, _SOLID_INCORPORATION),
        duty=True,
    )


@MANURE.rule(
    "spreading.bedrock-pre-tillage",
    "NR 151.075(10) to (12)",
    "Pre-tillage on Silurian bedrock",
    *_IN_A_DEPTH_BAND,
    LIQUID,
)
def pre_tillage(book: Book, application: ManureApplication) -> Verdict:
    """A field on Silurian bedrock must be tilled before liquid manure goes on. Long-term no-till, a perennial or
    established crop, or a showing to DNR that tillage would erode the field excuses it.
    """
    if asking := _asking_for_depth_and_form(application):
        return asking
    return unless(application.no_till_or_established, _pre_tilled(application), _EXEMPT)


@MANURE.rule(
    "spreading.bedrock-incorporation",
    "NR 151.075(10) to (12)",
    "Injection or incorporation on Silurian bedrock",
    *_IN_A_DEPTH_BAND,
    _has_a_paragraph,
)
def incorporation(book: Book, application: ManureApplication) -> Verdict:
    """On Silurian bedrock, liquid manure must be worked in within {CroplandLaw.bands[shallow.liquid_hours]} unless the
    field is in long-term no-till or has a perennial or established crop, and solid manure within
    {CroplandLaw.bands[shallow.solid_hours]} where the soil is at most {CroplandLaw.depths[middle]} deep. It may go no
    deeper than {CroplandLaw.bands[shallow.depth]} where the soil is at most {CroplandLaw.depths[shallow]} deep, or
    {CroplandLaw.bands[middle.depth]} elsewhere.
    """
    if asking := _asking_for_depth_and_form(application):
        return asking
    verdict = _worked_in(application)
    if application.liquid.value:
        return unless(application.no_till_or_established, verdict, _EXEMPT)
    if verdict.status is Status.NOT_MET and application.no_till_or_established.is_true:
        doubt = "The exemption for no-till and established crops may not reach solid manure. Ask the county or DNR."
        return left_to_review(verdict, doubt)
    return verdict


_LIQUID_GALLONS = of_manure(attrgetter("gallons"), LIQUID)
_SOLID_TONS = of_manure(attrgetter("tons"), SOLID)


def _within_a_year(
    application: ManureApplication, amount: Callable[[NutrientApplication], Quantity], limit: Quantity, label: str
) -> Verdict:
    """The rule does not say which year it means, so the total must keep to the limit by crop year and in any year."""
    for_the_crop = application.total_for([application.year], amount, f"{label} for {application.year}")
    if (by_crop_year := within_limit(application, for_the_crop, limit)).status is not Status.MET:
        return by_crop_year
    rolling = within_limit(application, application.total_in_any(YEAR, amount, f"{label} in {YEAR} days"), limit)
    if rolling.status is Status.NOT_MET:
        return left_to_review(rolling, f"It keeps to the limit by crop year, but the rule may mean any {YEAR} days.")
    return by_crop_year if rolling.status is Status.MET else rolling


def _liquid_rate(application: ManureApplication) -> Verdict:
    """Table 1 is by the year on the thinnest soil, and by the week on the rest."""
    limit, label = table_1(application.conditions), "Liquid manure on the same ground"
    if application.conditions.band == "shallow":
        verdict = _within_a_year(application, _LIQUID_GALLONS, limit, label)
    else:
        in_a_week = application.total_in_any(WEEK, _LIQUID_GALLONS, f"{label} in {WEEK} days")
        verdict = within_limit(application, in_a_week, limit)
    if verdict.status is not Status.MET and limit.parts and not limit.is_blank:
        # The texture has no row of its own.
        return verdict.saying(f"{limit.label} is used.")
    return verdict


def _option_a_rate(application: ManureApplication) -> Verdict:
    if application.liquid.value:
        rate = _liquid_rate(application)
    else:
        most = _for_its_band(application, "tons")
        rate = _within_a_year(application, _SOLID_TONS, most, "Solid manure on the same ground")
    return worst(rate, within_nitrogen_need(application)).under(_paragraph(application, _LIQUID_RATE, _SOLID_RATE))


def _option_b_timing(application: ManureApplication) -> Verdict:
    window, day, planted = application.conditions.nr151.planting_window, application.day, application.planted
    timely = require(application.established | application.before_planting(window))
    just_after = day.after(planted) & ~day.after(planted.plus(window))
    if timely.status is Status.NOT_MET and just_after.is_true:
        timely = Verdict(Status.NEEDS_APPROVAL, just_after, message="The ten days may not run on after planting.")
    citation = _paragraph(application, _LIQUID_TIMING, _SOLID_TIMING)
    return worst(timely, within_nitrogen_need(application)).under(citation)


def _option_c_treatment(application: ManureApplication) -> Verdict:
    return require(application.is_treated, citation=_paragraph(application, _LIQUID_TREATMENT, _SOLID_TREATMENT))


@MANURE.rule(
    "spreading.bedrock-option",
    "NR 151.075(10) to (12)",
    "Rate, timing or treatment on Silurian bedrock",
    *_IN_A_DEPTH_BAND,
    _has_a_paragraph,
)
def rate_timing_or_treatment(book: Book, application: ManureApplication) -> Verdict:
    """Liquid manure on Silurian bedrock, and solid manure on up to {CroplandLaw.depths[middle]} of soil over it, must
    either be treated to a fecal coliform count under {CroplandLaw.coliform} (per 100 mL of liquid, or per gram of dry
    solids), or keep to the crop's nitrogen need and to a limit on rate or timing. The rate is Table 1's for liquid and
    {CroplandLaw.bands[shallow.tons]} a year for solid, and the timing is on an established crop or within
    {CroplandLaw.planting_window} before planting.
    """
    if asking := _asking_for_depth_and_form(application):
        return asking
    if (by_rate := _option_a_rate(application)).status is Status.MET:
        return by_rate
    best = one_of(by_rate, _option_b_timing(application), _option_c_treatment(application))
    if best.status is Status.MET and by_rate.status is Status.NOT_MET:
        return best.saying(lambda: f"Option a is not relied on. {' '.join(by_rate.test.reasons())}")
    return best


def _within_surface_cap(application: ManureApplication, counts: Gate[ManureApplication]) -> Verdict:
    that_day = application.total_in_any(1, of_manure(attrgetter("gallons"), counts), "Put on the surface that day")
    citation = _SURFACE_CAP[application.conditions.band]
    return within_limit(application, that_day, _for_its_band(application, "surface"), citation)


@MANURE.rule(
    "spreading.bedrock-surface-rate",
    "NR 151.075(10) to (12)",
    "Each surface application on Silurian bedrock",
    *_IN_A_DEPTH_BAND,
    LIQUID,
    ON_SURFACE,
)
def surface_rate(book: Book, application: ManureApplication) -> Verdict:
    """Each surface application of liquid manure may be at most {CroplandLaw.bands[shallow.surface]} on up to
    {CroplandLaw.depths[middle]} of soil over Silurian bedrock, and {CroplandLaw.bands[deep.surface]} on deeper soil.
    Headland counts a day's loads on the same ground as one application.
    """
    if asking := _asking_for_depth_and_form(application):
        return asking
    # A pass that may lie on the surface is first counted as if it does, so that its depth is asked for only at need.
    verdict = _within_surface_cap(application, lambda each: each.liquid & ~claimed(each.immediate))
    if verdict.status is not Status.MET:
        verdict = _within_surface_cap(application, lambda each: each.liquid & each.on_surface)
    if verdict.status is not Status.NOT_MET or application.method.is_(Method.SURFACE).is_true:
        return verdict
    without_the_exemption = worst(_pre_tilled(application), _worked_in(application))
    if without_the_exemption.status is Status.NOT_MET:
        return verdict
    doubt = "This cap stands in the paragraph on exemptions, and may not bind manure that is worked in. Ask DNR."
    return left_to_review(verdict, doubt)


def _setback(kept: Fact, citation: str) -> Verdict:
    """One setback of several, whose paragraph is cited only if it is not met."""
    return require(kept, MOVE_BACK, citation="" if kept.is_true else citation)


@MANURE.rule(
    "spreading.bedrock-setbacks",
    "NR 151.075(13)",
    "Wells, conduits and channels on Silurian bedrock",
    *_ON_BEDROCK,
    once_per_group=True,
)
@of_the_field
def setbacks(conditions: FieldConditions) -> Verdict:
    """On Silurian bedrock, manure must stay more than {CroplandLaw.setbacks[community]} from a community well,
    {CroplandLaw.setbacks[private]} from other wells, {CroplandLaw.setbacks[upslope]} upslope or
    {CroplandLaw.setbacks[downslope]} downslope of a direct conduit, and {CroplandLaw.setbacks[channel]} from a channel
    that leads to any of them.
    """
    feet, beyond = conditions.nr151.setbacks.number, conditions.beyond
    other_wells = beyond(CropField.public_well, feet("private")) & beyond(CropField.private_well, feet("private"))
    conduit = beyond(CropField.conduit, feet("upslope" if conditions.upslope.is_true else "downslope"))
    channel = beyond(CropField.channel, feet("channel")) | ~conditions.has(Feature.TO_CONDUIT)
    return worst(
        _setback(beyond(CropField.community_well, feet("community")), "NR 151.075(13)(a)"),
        _setback(other_wells, "NR 151.075(13)(b)"),
        _setback(conduit, "NR 151.075(13)(c)"),
        _setback(channel, "NR 151.075(13)(d)"),
    )


def _by_a_depression(conditions: FieldConditions) -> Fact:
    return ~conditions.beyond(CropField.depression, conditions.nr151.setbacks.number("depression"))


def _slopes_to_a_depression(conditions: FieldConditions) -> Fact:
    steep = at_least(conditions.field.slope, conditions.nr151.setbacks.number("slope"))
    return steep & conditions.has(Feature.TO_DEPRESSION)


def _on_or_beside_bedrock(conditions: FieldConditions) -> Fact:
    """Subs. (14) and (15) speak of the depression's bedrock, so a depression that is entered counts on any field."""
    return conditions.on_bedrock | claimed(_by_a_depression(conditions) | conditions.has(Feature.TO_DEPRESSION))


def _worked_in_before_runoff(application: ManureApplication) -> Verdict:
    hours = application.conditions.nr151.setbacks.number("hours")
    in_time = application.immediate | (application.worked_in(hours) & application.row.before_rain)
    return require(in_time, f"Inject it, or incorporate it within {hours} and before any runoff.", duty=True)


@MANURE.rule(
    "spreading.closed-depression",
    "NR 151.075(14)",
    "In or beside a closed depression",
    where_field(_on_or_beside_bedrock),
    where_field(_by_a_depression),
    in_force,
)
def closed_depression(book: Book, application: ManureApplication) -> Verdict:
    """Within {CroplandLaw.setbacks[depression]} of a closed depression in Silurian bedrock, manure must be worked in
    within {CroplandLaw.setbacks[hours]} and before any runoff. Long-term no-till, or a perennial or established crop,
    excuses it.
    """
    return unless(application.no_till_or_established, _worked_in_before_runoff(application), _EXEMPT)


@MANURE.rule(
    "spreading.slope-to-depression",
    "NR 151.075(15)",
    "On a slope that drains to a closed depression",
    where_field(_on_or_beside_bedrock),
    where_field(_slopes_to_a_depression),
    in_force,
)
def slope_to_depression(book: Book, application: ManureApplication) -> Verdict:
    """On a slope of {CroplandLaw.setbacks[slope]} or more whose channels drain to a closed depression in Silurian
    bedrock, manure must be worked in within {CroplandLaw.setbacks[hours]} and before any runoff. Long-term no-till, or
    a perennial or established crop, excuses it.
    """
    return unless(application.no_till_or_established, _worked_in_before_runoff(application), _EXEMPT)


@MANURE.rule("spreading.bedrock-retained", "NR 151.075(16)", "Manure stays where it is put", *_ON_BEDROCK)
def retained(book: Book, application: ManureApplication) -> Verdict:
    """On Silurian bedrock, manure must stay where it is put, so that it reaches no setback."""
    if (row := application.logged) is None:
        return not_applicable("It is not yet spread.")
    return require(~row.ran_off, "Lower the rate, or change the method.")
