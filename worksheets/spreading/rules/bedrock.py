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
from worksheets.spreading.calc.bedrock import table_1
from worksheets.spreading.calc.log import MOVE_BACK
from worksheets.spreading.calc.soils import to_bedrock, to_water_table
from worksheets.spreading.calc.tract import WELLS, Tract
from worksheets.spreading.rules.doses import Nutrients, Spread, of_manure
from worksheets.spreading.rules.log import LIQUID, MANURE, ON_SURFACE, SOLID, WINTRY, where
from worksheets.spreading.rules.soils import off_silurian

_SUBSECTIONS = {"shallow": "NR 151.075(10)", "middle": "NR 151.075(11)", "deep": "NR 151.075(12)"}
_GALLONS = of_manure(attrgetter("gallons"), LIQUID)
_TONS = of_manure(attrgetter("tons"), SOLID)
_SHELTERED = "The field is in long-term no-till, or has a perennial or established crop."


def _in_force(spread: Spread) -> Fact:
    return ~spread.day.before(spread.tract.nr151.effective)


BEDROCK: tuple[Gate[Spread], ...] = (GroupGate(attrgetter("tract.on_bedrock")), _in_force)
_SILURIAN = where(lambda tract: ~off_silurian(tract))
BANDED: tuple[Gate[Spread], ...] = (GroupGate(attrgetter("tract.is_banded")), _in_force)


def _thin(row: str) -> Gate[Spread]:
    return where(lambda tract: at_most(tract.field.bedrock, tract.nr151.thin_soil.number(row)))


def _cite(spread: Spread, liquid: str, solid: str = "") -> str:
    """Sub. (12) has no paragraph for solid manure, so its letters come one earlier."""
    band, part = spread.tract.band, solid if solid and spread.solid.value else liquid
    return _SUBSECTIONS[band] + (f"({chr(ord(part[1]) - 1)}){part[3:]}" if band == "deep" else part)


def _limit(spread: Spread, column: str) -> Quantity:
    return spread.tract.nr151.bands.number(spread.tract.band, column)


def _unsorted(spread: Spread) -> Verdict | None:
    """The band and the manure's form choose the paragraph."""
    known = spread.tract.band and spread.liquid.value is not None
    return None if known else complete(spread.field.bedrock, spread.liquid)


def _has_a_paragraph(spread: Spread) -> Fact:
    return spread.liquid | at_most(spread.field.bedrock, spread.tract.nr151.depths.number("middle"))


def deep_enough(tract: Tract) -> Verdict:
    return require(at_least(to_bedrock(tract), tract.nr151.depths.number("banned")), "No manure may go on this soil.")


def above_water(tract: Tract) -> Verdict:
    return require(more_than(to_water_table(tract), tract.nr151.water_table), "No manure may go on this soil.")


@MANURE.rule(
    "spreading.bedrock-water-table", "NR 151.075(3)", "Water table on Silurian bedrock", *BEDROCK, once_per_group=True
)
def bedrock_water_table(book: Book, dose: Nutrients) -> Verdict:
    return above_water(dose.tract)


@MANURE.rule(
    "spreading.bedrock-depth", "NR 151.075(9)", "Depth of soil over Silurian bedrock", *BEDROCK, once_per_group=True
)
def bedrock_depth(book: Book, dose: Nutrients) -> Verdict:
    return deep_enough(dose.tract)


# A depth that is only assumed cannot take a Silurian field out of the section.
@MANURE.rule(
    "spreading.bedrock-verified",
    "NR 151.075(5)",
    "Thin soil has been identified",
    _SILURIAN,
    _in_force,
    once_per_group=True,
)
def verified(book: Book, dose: Nutrients) -> Verdict:
    tract = dose.tract
    if tract.field.silurian.value is False:
        return require(off_silurian(tract), "Mark the field as Silurian, or correct that record.")
    found = ~tract.field.bedrock_found.is_(Evidence.ASSUMED)
    return require(found, "Find the depth from the State's maps, or in the field.")


@MANURE.rule(
    "spreading.bedrock-ranked",
    "NR 151.075(6)",
    "Thin soil is ranked for pathogen risk",
    *BEDROCK,
    _thin("ranked"),
    once_per_group=True,
)
def ranked(book: Book, dose: Nutrients) -> Verdict:
    tract = dose.tract
    return require(tract.field.ranked, "Evaluate and rank the field first.")


@MANURE.rule("spreading.bedrock-winter", "NR 151.075(7)", "No frost or snow on thin soil", *BEDROCK, _thin("winter"))
def thawed(book: Book, spread: Spread) -> Verdict:
    basis = answered(spread.tract.nr151.thin_soil.number("winter"))
    return require((~WINTRY(spread)).resting_on(basis), "Wait until the ground is bare and thawed.")


@MANURE.rule(
    "spreading.bedrock-forecast", "NR 151.075(8)", "No heavy rain forecast on thin soil", *BEDROCK, _thin("forecast")
)
def forecast(book: Book, spread: Spread) -> Verdict | None:
    if (day := spread.conditions) is None:
        return None
    return require(at_most(spread.rain(day), spread.tract.nr151.thin_soil.number("rain")), "Wait for a drier forecast.")


def _pre_tilled(spread: Spread) -> Verdict:
    tilled = require(spread.row.pre_tillage, "Till first.", citation=_cite(spread, "(b)1."), duty=True)
    return unless(
        spread.follows(spread.field.erosion_exemption), tilled, "DNR was shown that tillage would erode the field."
    )


def _worked_in(spread: Spread) -> Verdict:
    hours, depth = _limit(spread, "liquid_hours" if spread.liquid.value else "solid_hours"), _limit(spread, "depth")
    placed = spread.worked_in(hours) & at_most(spread.row.depth, depth)
    words = f"Inject it, or incorporate it within {hours}, no deeper than {depth}."
    return require(placed, words, citation=_cite(spread, "(b)2.", "(a)1."), duty=True)


@MANURE.rule(
    "spreading.bedrock-pre-tillage", "NR 151.075(10) to (12)", "Pre-tillage on Silurian bedrock", *BANDED, LIQUID
)
def pre_tillage(book: Book, spread: Spread) -> Verdict:
    return _unsorted(spread) or unless(spread.is_sheltered, _pre_tilled(spread), _SHELTERED)


@MANURE.rule(
    "spreading.bedrock-incorporation",
    "NR 151.075(10) to (12)",
    "Injection or incorporation on Silurian bedrock",
    *BANDED,
    _has_a_paragraph,
)
def incorporation(book: Book, spread: Spread) -> Verdict:
    if unsorted := _unsorted(spread):
        return unsorted
    verdict = _worked_in(spread)
    if spread.liquid.value:
        return unless(spread.is_sheltered, verdict, _SHELTERED)
    if verdict.status is Status.NOT_MET and spread.is_sheltered.value:
        doubt = "The exemption for no-till and established crops may not reach solid manure. Ask the county or DNR."
        return verdict._replace(status=Status.NEEDS_APPROVAL, message=doubt)
    return verdict


def _that_day(spread: Spread, most: Quantity, counts: Gate[Spread]) -> Verdict:
    passes = spread.total_in_any(1, of_manure(attrgetter("gallons"), counts), "Put on the surface that day")
    return spread.keep_to(passes, most, _cite(spread, "(c)"))


@MANURE.rule(
    "spreading.bedrock-surface-rate",
    "NR 151.075(10) to (12)",
    "Each surface application on Silurian bedrock",
    *BANDED,
    LIQUID,
    ON_SURFACE,
)
def surface_rate(book: Book, spread: Spread) -> Verdict:
    if unsorted := _unsorted(spread):
        return unsorted
    most = _limit(spread, "surface")
    # A pass that may lie on the surface is first counted as if it does, so that its depth is asked for only at need.
    verdict = _that_day(spread, most, lambda each: each.liquid & ~claimed(each.immediate))
    if verdict.status is not Status.MET:
        verdict = _that_day(spread, most, lambda each: each.liquid & each.on_surface)
    if verdict.status is not Status.NOT_MET or spread.method.value is Method.SURFACE:
        return verdict
    unaided = worst(_pre_tilled(spread), _worked_in(spread))
    if unaided.status is Status.NOT_MET:
        return verdict
    doubt = "This cap stands in the paragraph on exemptions, and may not bind manure that is worked in. Ask DNR."
    return verdict._replace(status=Status.NEEDS_APPROVAL, message=doubt)


def _by_rate(spread: Spread) -> Verdict:
    liquid, tract = spread.liquid.value, spread.tract
    limit, amount = (table_1(tract), _GALLONS) if liquid else (_limit(spread, "tons"), _TONS)
    words = f"{'Liquid' if liquid else 'Solid'} manure on the same ground"
    if liquid and tract.band != "shallow":
        within = spread.keep_to(spread.total_in_any(WEEK, amount, f"{words} in {WEEK} days"), limit)
    else:
        within = spread.keep_to(spread.total_for([spread.year], amount, f"{words} for {spread.year}"), limit)
        if within.status is Status.MET:
            rolling = spread.keep_to(spread.total_in_any(YEAR, amount, f"{words} in {YEAR} days"), limit)
            if rolling.status is Status.NOT_MET:
                doubt = f"It keeps to the limit by crop year, but the rule may mean any {YEAR} days."
                within = rolling._replace(status=Status.NEEDS_APPROVAL, message=doubt)
            elif rolling.status is not Status.MET:
                within = rolling
    if within.status is not Status.MET and limit.parts and limit.value is not None:
        within = within.saying(f"{limit.label} is used.")
    return worst(within, spread.nitrogen_verdict).under(_cite(spread, "(b)3.a.", "(a)2.a."))


def _by_timing(spread: Spread) -> Verdict:
    window = spread.tract.nr151.planting_window
    timely = require(spread.established | spread.before_planting(window))
    just_after = spread.day.after(spread.planted) & ~spread.day.after(spread.planted.plus(window))
    if timely.status is Status.NOT_MET and just_after.value:
        timely = Verdict(Status.NEEDS_APPROVAL, just_after, message="The ten days may not run on after planting.")
    return worst(timely, spread.nitrogen_verdict).under(_cite(spread, "(b)3.b.", "(a)2.b."))


@MANURE.rule(
    "spreading.bedrock-option",
    "NR 151.075(10) to (12)",
    "Rate, timing or treatment on Silurian bedrock",
    *BANDED,
    _has_a_paragraph,
)
def option(book: Book, spread: Spread) -> Verdict:
    if unsorted := _unsorted(spread):
        return unsorted
    if (by_rate := _by_rate(spread)).status is Status.MET:
        return by_rate
    treated = require(spread.is_treated, citation=_cite(spread, "(b)3.c.", "(a)2.c."))
    best = one_of(by_rate, _by_timing(spread), treated)
    if best.status is Status.MET and by_rate.status is Status.NOT_MET:
        return best.saying(lambda: f"Option a is not relied on. {' '.join(by_rate.test.reasons())}")
    return best


def _setback(clear: Fact, paragraph: str) -> Verdict:
    return require(clear, MOVE_BACK, citation="" if clear.value else f"NR 151.075(13){paragraph}")


def clear_on_bedrock(tract: Tract) -> Verdict:
    feet = tract.nr151.setbacks.number
    community, *others = WELLS
    public, private = (tract.beyond(well, feet("private")) for well in others)
    return worst(
        _setback(tract.beyond(community, feet("community")), "(a)"),
        _setback(public & private, "(b)"),
        _setback(tract.beyond(CropField.conduit, feet("upslope" if tract.upslope.value else "downslope")), "(c)"),
        _setback(tract.beyond(CropField.channel, feet("channel")) | ~tract.has(Feature.TO_CONDUIT), "(d)"),
    )


@MANURE.rule(
    "spreading.bedrock-setbacks",
    "NR 151.075(13)",
    "Wells, conduits and channels on Silurian bedrock",
    *BEDROCK,
    once_per_group=True,
)
def bedrock_setbacks(book: Book, dose: Nutrients) -> Verdict:
    return clear_on_bedrock(dose.tract)


def _before_runoff(spread: Spread) -> Verdict:
    hours = spread.tract.nr151.setbacks.number("hours")
    buried = spread.immediate | (spread.worked_in(hours) & spread.row.before_rain)
    verdict = require(buried, f"Inject it, or incorporate it within {hours} and before any runoff.", duty=True)
    return unless(spread.is_sheltered, verdict, _SHELTERED)


def _by_depression(tract: Tract) -> Fact:
    return ~tract.beyond(CropField.depression, tract.nr151.setbacks.number("depression"))


def _drains_to_depression(tract: Tract) -> Fact:
    return at_least(tract.field.slope, tract.nr151.setbacks.number("slope")) & tract.has(Feature.TO_DEPRESSION)


def _beside_bedrock(tract: Tract) -> Fact:
    """Subs. (14) and (15) speak of the depression's bedrock, so a distance that is entered counts on any field."""
    return tract.on_bedrock | claimed(_by_depression(tract) | tract.has(Feature.TO_DEPRESSION))


@MANURE.rule(
    "spreading.closed-depression",
    "NR 151.075(14)",
    "In or beside a closed depression",
    where(_beside_bedrock),
    where(_by_depression),
    _in_force,
)
def depression(book: Book, spread: Spread) -> Verdict:
    return _before_runoff(spread)


@MANURE.rule(
    "spreading.slope-to-depression",
    "NR 151.075(15)",
    "On a slope that drains to a closed depression",
    where(_beside_bedrock),
    where(_drains_to_depression),
    _in_force,
)
def slope(book: Book, spread: Spread) -> Verdict:
    return _before_runoff(spread)


@MANURE.rule("spreading.bedrock-retained", "NR 151.075(16)", "Manure stays where it is put", *BEDROCK)
def retained(book: Book, spread: Spread) -> Verdict:
    if (row := spread.logged) is None:
        return not_applicable("It is not yet spread.")
    return require(~row.ran_off, "Lower the rate, or change the method.")
