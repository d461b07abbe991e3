"""NR 151.075: manure on Silurian bedrock."""

from operator import attrgetter

from core.model.book import Book
from core.rules.gates import Gate, GroupGate
from core.rules.verdicts import Status, Verdict, complete, not_applicable, one_of, require, unless, worst
from core.values.logic import Fact, answered, at_least, at_most, claimed, more_than
from core.values.quantities import Quantity
from worksheets.shared.land.applications import WEEK, YEAR
from worksheets.shared.land.fields import CropField, Evidence, Feature
from worksheets.shared.land.soil import Method
from worksheets.spreading.calc.applications import ManureApplication, NutrientApplication, of_manure
from worksheets.spreading.calc.bedrock import table_1
from worksheets.spreading.calc.field_conditions import WELLS, FieldConditions
from worksheets.spreading.calc.log import MOVE_BACK
from worksheets.spreading.calc.soils import to_bedrock, to_water_table
from worksheets.spreading.rules.log import FROZEN_OR_SNOW_COVERED, LIQUID, MANURE, ON_SURFACE, SOLID, where_field
from worksheets.spreading.rules.soils import off_silurian

_SUBSECTIONS = {"shallow": "NR 151.075(10)", "middle": "NR 151.075(11)", "deep": "NR 151.075(12)"}
_GALLONS = of_manure(attrgetter("gallons"), LIQUID)
_TONS = of_manure(attrgetter("tons"), SOLID)
_SHELTERED = "The field is in long-term no-till, or has a perennial or established crop."


def _in_force(application: ManureApplication) -> Fact:
    return ~application.day.before(application.conditions.nr151.effective)


BEDROCK: tuple[Gate[ManureApplication], ...] = (GroupGate(attrgetter("conditions.on_bedrock")), _in_force)
_SILURIAN = where_field(lambda conditions: ~off_silurian(conditions))
BANDED: tuple[Gate[ManureApplication], ...] = (GroupGate(attrgetter("conditions.is_banded")), _in_force)


def _thin(row: str) -> Gate[ManureApplication]:
    return where_field(lambda conditions: at_most(conditions.field.bedrock, conditions.nr151.thin_soil.number(row)))


def _cite(application: ManureApplication, liquid: str, solid: str = "") -> str:
    """Sub. (12) has no paragraph for solid manure, so its letters come one earlier."""
    band, part = application.conditions.band, solid if solid and application.solid.value else liquid
    return _SUBSECTIONS[band] + (f"({chr(ord(part[1]) - 1)}){part[3:]}" if band == "deep" else part)


def _limit(application: ManureApplication, column: str) -> Quantity:
    return application.conditions.nr151.bands.number(application.conditions.band, column)


def _unsorted(application: ManureApplication) -> Verdict | None:
    """The band and the manure's form choose the paragraph."""
    known = application.conditions.band and application.liquid.value is not None
    return None if known else complete(application.field.bedrock, application.liquid)


def _has_a_paragraph(application: ManureApplication) -> Fact:
    return application.liquid | at_most(application.field.bedrock, application.conditions.nr151.depths.number("middle"))


def deep_enough(conditions: FieldConditions) -> Verdict:
    return require(
        at_least(to_bedrock(conditions), conditions.nr151.depths.number("banned")), "No manure may go on this soil."
    )


def above_water(conditions: FieldConditions) -> Verdict:
    return require(
        more_than(to_water_table(conditions), conditions.nr151.water_table), "No manure may go on this soil."
    )


@MANURE.rule(
    "spreading.bedrock-water-table", "NR 151.075(3)", "Water table on Silurian bedrock", *BEDROCK, once_per_group=True
)
def bedrock_water_table(book: Book, application: NutrientApplication) -> Verdict:
    return above_water(application.conditions)


@MANURE.rule(
    "spreading.bedrock-depth", "NR 151.075(9)", "Depth of soil over Silurian bedrock", *BEDROCK, once_per_group=True
)
def bedrock_depth(book: Book, application: NutrientApplication) -> Verdict:
    return deep_enough(application.conditions)


# A depth that is only assumed cannot take a Silurian field out of the section.
@MANURE.rule(
    "spreading.bedrock-verified",
    "NR 151.075(5)",
    "Thin soil has been identified",
    _SILURIAN,
    _in_force,
    once_per_group=True,
)
def verified(book: Book, application: NutrientApplication) -> Verdict:
    conditions = application.conditions
    if conditions.field.silurian.value is False:
        return require(off_silurian(conditions), "Mark the field as Silurian, or correct that record.")
    found = ~conditions.field.bedrock_found.is_(Evidence.ASSUMED)
    return require(found, "Find the depth from the State's maps, or in the field.")


@MANURE.rule(
    "spreading.bedrock-ranked",
    "NR 151.075(6)",
    "Thin soil is ranked for pathogen risk",
    *BEDROCK,
    _thin("ranked"),
    once_per_group=True,
)
def ranked(book: Book, application: NutrientApplication) -> Verdict:
    conditions = application.conditions
    return require(conditions.field.ranked, "Evaluate and rank the field first.")


@MANURE.rule("spreading.bedrock-winter", "NR 151.075(7)", "No frost or snow on thin soil", *BEDROCK, _thin("winter"))
def thawed(book: Book, application: ManureApplication) -> Verdict:
    basis = answered(application.conditions.nr151.thin_soil.number("winter"))
    return require(
        (~FROZEN_OR_SNOW_COVERED(application)).resting_on(basis), "Wait until the ground is bare and thawed."
    )


@MANURE.rule(
    "spreading.bedrock-forecast", "NR 151.075(8)", "No heavy rain forecast on thin soil", *BEDROCK, _thin("forecast")
)
def forecast(book: Book, application: ManureApplication) -> Verdict | None:
    if (day := application.on_the_day) is None:
        return None
    return require(
        at_most(application.rain(day), application.conditions.nr151.thin_soil.number("rain")),
        "Wait for a drier forecast.",
    )


def _pre_tilled(application: ManureApplication) -> Verdict:
    tilled = require(application.row.pre_tillage, "Till first.", citation=_cite(application, "(b)1."), duty=True)
    return unless(
        application.follows(application.field.erosion_exemption),
        tilled,
        "DNR was shown that tillage would erode the field.",
    )


def _worked_in(application: ManureApplication) -> Verdict:
    hours, depth = (
        _limit(application, "liquid_hours" if application.liquid.value else "solid_hours"),
        _limit(application, "depth"),
    )
    placed = application.worked_in(hours) & at_most(application.row.depth, depth)
    words = f"Inject it, or incorporate it within {hours}, no deeper than {depth}."
    return require(placed, words, citation=_cite(application, "(b)2.", "(a)1."), duty=True)


@MANURE.rule(
    "spreading.bedrock-pre-tillage", "NR 151.075(10) to (12)", "Pre-tillage on Silurian bedrock", *BANDED, LIQUID
)
def pre_tillage(book: Book, application: ManureApplication) -> Verdict:
    return _unsorted(application) or unless(application.no_till_or_established, _pre_tilled(application), _SHELTERED)


@MANURE.rule(
    "spreading.bedrock-incorporation",
    "NR 151.075(10) to (12)",
    "Injection or incorporation on Silurian bedrock",
    *BANDED,
    _has_a_paragraph,
)
def incorporation(book: Book, application: ManureApplication) -> Verdict:
    if unsorted := _unsorted(application):
        return unsorted
    verdict = _worked_in(application)
    if application.liquid.value:
        return unless(application.no_till_or_established, verdict, _SHELTERED)
    if verdict.status is Status.NOT_MET and application.no_till_or_established.value:
        doubt = "The exemption for no-till and established crops may not reach solid manure. Ask the county or DNR."
        return verdict._replace(status=Status.NEEDS_APPROVAL, message=doubt)
    return verdict


def _that_day(application: ManureApplication, most: Quantity, counts: Gate[ManureApplication]) -> Verdict:
    passes = application.total_in_any(1, of_manure(attrgetter("gallons"), counts), "Put on the surface that day")
    return application.keep_to(passes, most, _cite(application, "(c)"))


@MANURE.rule(
    "spreading.bedrock-surface-rate",
    "NR 151.075(10) to (12)",
    "Each surface application on Silurian bedrock",
    *BANDED,
    LIQUID,
    ON_SURFACE,
)
def surface_rate(book: Book, application: ManureApplication) -> Verdict:
    if unsorted := _unsorted(application):
        return unsorted
    most = _limit(application, "surface")
    # A pass that may lie on the surface is first counted as if it does, so that its depth is asked for only at need.
    verdict = _that_day(application, most, lambda each: each.liquid & ~claimed(each.immediate))
    if verdict.status is not Status.MET:
        verdict = _that_day(application, most, lambda each: each.liquid & each.on_surface)
    if verdict.status is not Status.NOT_MET or application.method.value is Method.SURFACE:
        return verdict
    unaided = worst(_pre_tilled(application), _worked_in(application))
    if unaided.status is Status.NOT_MET:
        return verdict
    doubt = "This cap stands in the paragraph on exemptions, and may not bind manure that is worked in. Ask DNR."
    return verdict._replace(status=Status.NEEDS_APPROVAL, message=doubt)


def _by_rate(application: ManureApplication) -> Verdict:
    liquid, conditions = application.liquid.value, application.conditions
    limit, amount = (table_1(conditions), _GALLONS) if liquid else (_limit(application, "tons"), _TONS)
    words = f"{'Liquid' if liquid else 'Solid'} manure on the same ground"
    if liquid and conditions.band != "shallow":
        within = application.keep_to(application.total_in_any(WEEK, amount, f"{words} in {WEEK} days"), limit)
    else:
        within = application.keep_to(
            application.total_for([application.year], amount, f"{words} for {application.year}"), limit
        )
        if within.status is Status.MET:
            rolling = application.keep_to(application.total_in_any(YEAR, amount, f"{words} in {YEAR} days"), limit)
            if rolling.status is Status.NOT_MET:
                doubt = f"It keeps to the limit by crop year, but the rule may mean any {YEAR} days."
                within = rolling._replace(status=Status.NEEDS_APPROVAL, message=doubt)
            elif rolling.status is not Status.MET:
                within = rolling
    if within.status is not Status.MET and limit.parts and limit.value is not None:
        within = within.saying(f"{limit.label} is used.")
    return worst(within, application.nitrogen_verdict).under(_cite(application, "(b)3.a.", "(a)2.a."))


def _by_timing(application: ManureApplication) -> Verdict:
    window = application.conditions.nr151.planting_window
    timely = require(application.established | application.before_planting(window))
    just_after = application.day.after(application.planted) & ~application.day.after(application.planted.plus(window))
    if timely.status is Status.NOT_MET and just_after.value:
        timely = Verdict(Status.NEEDS_APPROVAL, just_after, message="The ten days may not run on after planting.")
    return worst(timely, application.nitrogen_verdict).under(_cite(application, "(b)3.b.", "(a)2.b."))


@MANURE.rule(
    "spreading.bedrock-option",
    "NR 151.075(10) to (12)",
    "Rate, timing or treatment on Silurian bedrock",
    *BANDED,
    _has_a_paragraph,
)
def option(book: Book, application: ManureApplication) -> Verdict:
    if unsorted := _unsorted(application):
        return unsorted
    if (by_rate := _by_rate(application)).status is Status.MET:
        return by_rate
    treated = require(application.is_treated, citation=_cite(application, "(b)3.c.", "(a)2.c."))
    best = one_of(by_rate, _by_timing(application), treated)
    if best.status is Status.MET and by_rate.status is Status.NOT_MET:
        return best.saying(lambda: f"Option a is not relied on. {' '.join(by_rate.test.reasons())}")
    return best


def _setback(clear: Fact, paragraph: str) -> Verdict:
    return require(clear, MOVE_BACK, citation="" if clear.value else f"NR 151.075(13){paragraph}")


def clear_on_bedrock(conditions: FieldConditions) -> Verdict:
    feet = conditions.nr151.setbacks.number
    community, *others = WELLS
    public, private = (conditions.beyond(well, feet("private")) for well in others)
    return worst(
        _setback(conditions.beyond(community, feet("community")), "(a)"),
        _setback(public & private, "(b)"),
        _setback(
            conditions.beyond(CropField.conduit, feet("upslope" if conditions.upslope.value else "downslope")), "(c)"
        ),
        _setback(conditions.beyond(CropField.channel, feet("channel")) | ~conditions.has(Feature.TO_CONDUIT), "(d)"),
    )


@MANURE.rule(
    "spreading.bedrock-setbacks",
    "NR 151.075(13)",
    "Wells, conduits and channels on Silurian bedrock",
    *BEDROCK,
    once_per_group=True,
)
def bedrock_setbacks(book: Book, application: NutrientApplication) -> Verdict:
    return clear_on_bedrock(application.conditions)


def _before_runoff(application: ManureApplication) -> Verdict:
    hours = application.conditions.nr151.setbacks.number("hours")
    buried = application.immediate | (application.worked_in(hours) & application.row.before_rain)
    verdict = require(buried, f"Inject it, or incorporate it within {hours} and before any runoff.", duty=True)
    return unless(application.no_till_or_established, verdict, _SHELTERED)


def _by_depression(conditions: FieldConditions) -> Fact:
    return ~conditions.beyond(CropField.depression, conditions.nr151.setbacks.number("depression"))


def _drains_to_depression(conditions: FieldConditions) -> Fact:
    return at_least(conditions.field.slope, conditions.nr151.setbacks.number("slope")) & conditions.has(
        Feature.TO_DEPRESSION
    )


def _beside_bedrock(conditions: FieldConditions) -> Fact:
    """Subs. (14) and (15) speak of the depression's bedrock, so a distance that is entered counts on any field."""
    return conditions.on_bedrock | claimed(_by_depression(conditions) | conditions.has(Feature.TO_DEPRESSION))


@MANURE.rule(
    "spreading.closed-depression",
    "NR 151.075(14)",
    "In or beside a closed depression",
    where_field(_beside_bedrock),
    where_field(_by_depression),
    _in_force,
)
def depression(book: Book, application: ManureApplication) -> Verdict:
    return _before_runoff(application)


@MANURE.rule(
    "spreading.slope-to-depression",
    "NR 151.075(15)",
    "On a slope that drains to a closed depression",
    where_field(_beside_bedrock),
    where_field(_drains_to_depression),
    _in_force,
)
def slope(book: Book, application: ManureApplication) -> Verdict:
    return _before_runoff(application)


@MANURE.rule("spreading.bedrock-retained", "NR 151.075(16)", "Manure stays where it is put", *BEDROCK)
def retained(book: Book, application: ManureApplication) -> Verdict:
    if (row := application.logged) is None:
        return not_applicable("It is not yet spread.")
    return require(~row.ran_off, "Lower the rate, or change the method.")
