"""NR 243.14(6) to (8): a permitted CAFO's winter restrictions. The emergencies of par. (7)(d) are in `emergencies`."""

from operator import attrgetter

from core.model.book import Book
from core.rules.gates import Gate
from core.rules.verdicts import Status, Verdict, either, require, worst
from core.values.logic import NO, YES, Fact, all_of, answered, at_least, at_most, less_than, more_than, on_record
from worksheets.shared.land.crops import Tillage
from worksheets.shared.land.fields import CropField, WinterUse
from worksheets.spreading.calc.applications import PHOSPHATE
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.calc.weather import in_season
from worksheets.spreading.rules.emergencies import qualifies
from worksheets.spreading.rules.limits import MOVE_BACK, within_limit, without_approval
from worksheets.spreading.rules.logs import CAFO, FROZEN_OR_SNOW_COVERED, LIQUID, MANURE, ON_SURFACE, SOLID

_AT_ONCE = "Inject it, or incorporate it in the same operation."
_FROZEN: Gate[ManureApplication] = attrgetter("frozen")


def _in_high_risk_period(application: ManureApplication) -> Fact:
    return in_season(application.book, application.day, application.conditions.nr243.high_risk, "first", "last")


def _any_snow(application: ManureApplication) -> Fact:
    return more_than(application.snow, 0)


def _more_than_light_snow(application: ManureApplication) -> Fact:
    return at_least(application.snow, application.conditions.nr243.snow.number("light"))


def _deep_snow(application: ManureApplication) -> Fact:
    return more_than(application.snow, application.conditions.nr243.snow.number("deep"))


def _on_restricted_ground(application: ManureApplication) -> Fact:
    """Whether the ground is frozen, or under more than light snow."""
    return application.frozen | _more_than_light_snow(application)


def _by_snow_depth(application: ManureApplication, light: str, moderate: str, deep: str) -> str:
    """The one of three citations that the depth of snow chooses, or none while that is unknown."""
    if application.snow.is_blank:
        return ""
    if _deep_snow(application).is_true:
        return deep
    return moderate if _more_than_light_snow(application).is_true else light


def _unless_barely_injected(application: ManureApplication, verdict: Verdict) -> Verdict:
    """A verdict that injection meets is left to DNR where that is shallower than the definition of injection."""
    if verdict.status is not Status.MET or not application.injected.is_true:
        return verdict
    if not (shallow := less_than(application.row.depth, application.conditions.nr243.least_injection)).is_true:
        return verdict
    doubt = "It may be too shallow to count as injected. Ask DNR"
    if not _deep_snow(application).is_true:
        doubt += ", or enter it as incorporated at once if soil covers it"
    barely = application.injected & shallow
    return Verdict(Status.NEEDS_APPROVAL, barely, message=f"{doubt}.", citation=verdict.citation)


def _in_an_emergency(application: ManureApplication) -> Fact:
    """Whether it names an emergency that qualifies, and falls within that emergency's days."""
    book, day = application.book, application.on_the_day
    if day is None or (emergency := book.follow(day.emergency)) is None:
        return NO.said(false="No emergency is on record.")
    covered = ~application.day.before(emergency.approved) & ~application.day.after(emergency.ends)
    return (qualifies(book, emergency) & covered).said("DNR approved an emergency, so Table 5 applies.")


def _buried_or_in_an_emergency(application: ManureApplication) -> Verdict:
    verdict = require(application.immediate | _in_an_emergency(application), _AT_ONCE)
    return _unless_barely_injected(application, verdict)


def _under_table_4(application: ManureApplication) -> Fact:
    return _on_restricted_ground(application) & ~_in_high_risk_period(application)


def _under_table_5(application: ManureApplication) -> Fact:
    """Whether only its emergency allows it."""
    if (emergency := _in_an_emergency(application)).is_false:
        return emergency
    barred = application.on_surface & (_on_restricted_ground(application) | _in_high_risk_period(application))
    return emergency & (barred | (_deep_snow(application) & ~application.injected))


def _may_be_winter(application: ManureApplication) -> Fact:
    """This gate rules out most of the year at little cost."""
    day, frost_or_snow = application.on_the_day, application.frozen_or_snow_covered
    return frost_or_snow | _in_high_risk_period(application) if day and day.emergency.value else frost_or_snow


_TABLE_4 = (CAFO, FROZEN_OR_SNOW_COVERED, SOLID, ON_SURFACE, _under_table_4)
_TABLE_5 = (CAFO, _may_be_winter, LIQUID, _under_table_5)


def _is_steep(application: ManureApplication, gentle_row: str) -> Fact:
    """Whether the field is too steep for the first of a table's two rows."""
    return ~at_most(application.field.slope, application.conditions.nr243.winter_sites.number(gentle_row, "slope"))


def _fall_tilled(application: ManureApplication) -> Fact:
    level = at_most(application.field.slope, application.conditions.nr243.contour_from)
    tillage = application.tillage
    return tillage.is_(Tillage.CONTOUR) | (level & tillage.is_(Tillage.PLOWED))


def _site(application: ManureApplication, row: str, tilled: Fact, enough_solids: Fact = YES) -> Verdict:
    """The slope, solids, setbacks and tillage of one row of Table 4 or 5."""
    conditions, limit = application.conditions, application.conditions.nr243.winter_sites.number
    setbacks = all_of(
        conditions.outside_cafo_water_area(limit(row, "reach")),
        conditions.beyond(CropField.channel, limit(row, "channel")),
        conditions.beyond(CropField.wetland, limit(row, "channel")),
        conditions.clear_of_conduits(limit(row, "conduit")),
    )
    return worst(
        require(at_most(application.field.slope, limit(row, "slope")), "Use a flatter field."),
        require(enough_solids, "Use drier manure, or a flatter field."),
        require(setbacks, MOVE_BACK),
        require(tilled, "Use a field plowed in the fall, on the contour if it slopes."),
    )


def _counts_this_winter(application: ManureApplication) -> Fact:
    return application.frozen_or_snow_covered | (application.liquid & _under_table_5(application))


def _phosphate_limits(application: ManureApplication, row: str) -> tuple[Verdict, Verdict]:
    """The winter's P₂O₅ against one row of Table 4 or 5, and the crop year's against what the crop removes."""
    conditions, year = application.conditions, application.year
    this_winter = application.phosphate_this_winter(_counts_this_winter)
    for_the_crop = application.total_for([year], PHOSPHATE, f"P₂O₅ for {year}")
    return (
        within_limit(application, this_winter, conditions.nr243.winter_sites.number(row, "phosphate")),
        within_limit(application, for_the_crop, conditions.removal([year])),
    )


@MANURE.rule(
    "spreading.winter-solid",
    "NR 243.14(6)(a), (b)",
    "Solid manure on frost or snow",
    CAFO,
    SOLID,
    FROZEN_OR_SNOW_COVERED,
)
def solid_on_frost_or_snow(book: Book, application: ManureApplication) -> Verdict | None:
    """On frozen ground or {CafoLaw.snow[light]} of snow or more, a CAFO's solid manure must be incorporated at once or
    go on the surface as Table 4 allows. In more than {CafoLaw.snow[deep]} of snow it may not be incorporated. February
    and March have a stricter rule.
    """
    restricted, deep = _on_restricted_ground(application), _deep_snow(application)
    if (_in_high_risk_period(application) & restricted & application.on_surface).is_true:
        return None  # Par. (c) decides.
    if application.frozen.is_true and not _more_than_light_snow(application).is_true:
        citation = "NR 243.14(6)(a)"
    else:
        citation = _by_snow_depth(application, "NR 243.14(6)(b)1.", "NR 243.14(6)(b)2.", "NR 243.14(6)(b)3.")
    allowed = (application.on_surface | ~deep) & answered(application.immediate)
    if (allowed & application.on_surface & restricted).is_true:
        allowed = allowed.said("It may go on the surface only as Table 4 allows.")
    if (allowed & deep & application.incorporated).is_true:
        doubt = "Incorporation is barred in snow this deep. Ask DNR whether that reaches tillage after spreading."
        return Verdict(Status.NEEDS_APPROVAL, deep, message=doubt, citation=citation)
    verdict = require(allowed, "In snow this deep, nothing may be incorporated.", citation=citation)
    return verdict if restricted.is_false else _unless_barely_injected(application, verdict)


@MANURE.rule(
    "spreading.winter-solid-period",
    "NR 243.14(6)(c)",
    "Solid manure in February and March",
    CAFO,
    SOLID,
    _in_high_risk_period,
    _on_restricted_ground,
)
def solid_in_high_risk_period(book: Book, application: ManureApplication) -> Verdict:
    """From {CafoLaw.high_risk[first.month]:month} {CafoLaw.high_risk[first.day]} through
    {CafoLaw.high_risk[last.month]:month} {CafoLaw.high_risk[last.day]}, a CAFO may not leave solid manure on frozen
    ground or on {CafoLaw.snow[light]} of snow or more.
    """
    verdict = require(application.immediate, "Store it or stack it, or incorporate it in the same operation.")
    if verdict.status is Status.MET:
        caution = "Only surface spreading is barred in these months, but runoff is at its likeliest. Bury it well."
        return Verdict(Status.ADVICE, verdict.test, message=caution)
    on_snow = _more_than_light_snow(application)
    return verdict.under("NR 243.14(6)(c)1.a." if on_snow.is_true else "NR 243.14(6)(c)1.b.")


@MANURE.rule("spreading.winter-solid-site", "NR 243.14(6), Table 4", "The field for solid manure in winter", *_TABLE_4)
def solid_site(book: Book, application: ManureApplication) -> Verdict:
    """A CAFO may leave solid manure on frozen ground or {CafoLaw.snow[light]} of snow or more only on a field that is
    tilled in the fall or in long-term no-till, slopes at most {CafoLaw.winter_sites[solid-steep.slope]}, and keeps the
    setbacks of Table 4. Above {CafoLaw.winter_sites[solid-flat.slope]}, the setbacks are wider and the manure needs
    more than {CafoLaw.winter_sites[solid-steep.solids]} solids.
    """
    tilled = _fall_tilled(application) | application.no_till
    solids_needed = application.conditions.nr243.winter_sites.number("solid-steep", "solids")
    return either(
        _is_steep(application, "solid-flat"),
        _site(application, "solid-steep", tilled, more_than(application.manure.solids, solids_needed)),
        _site(application, "solid-flat", tilled),
    )


@MANURE.rule("spreading.winter-solid-rate", "NR 243.14(6), Table 4", "The rate of solid manure in winter", *_TABLE_4)
def solid_rate(book: Book, application: ManureApplication) -> Verdict:
    """Where a CAFO leaves solid manure on frozen ground or {CafoLaw.snow[light]} of snow or more, the winter's manure
    may bring at most {CafoLaw.winter_sites[solid-flat.phosphate]} of P₂O₅. All the P₂O₅ for that crop may be no more
    than it removes.
    """
    return either(
        _is_steep(application, "solid-flat"),
        worst(*_phosphate_limits(application, "solid-steep")),
        worst(*_phosphate_limits(application, "solid-flat")),
    )


@MANURE.rule(
    "spreading.winter-liquid-frozen", "NR 243.14(7)(a)", "Liquid manure on frozen ground", CAFO, LIQUID, _FROZEN
)
def liquid_on_frozen_ground(book: Book, application: ManureApplication) -> Verdict:
    """On frozen ground, a CAFO's liquid manure must be injected or incorporated at once, except in an emergency that
    DNR approved.
    """
    return _buried_or_in_an_emergency(application)


@MANURE.rule("spreading.winter-liquid-snow", "NR 243.14(7)(b)", "Liquid manure on snow", CAFO, LIQUID, _any_snow)
def liquid_on_snow(book: Book, application: ManureApplication) -> Verdict:
    """In {CafoLaw.snow[light]} of snow or more, a CAFO's liquid manure must be injected or incorporated at once, and in
    more than {CafoLaw.snow[deep]} it must be injected. An emergency that DNR approved excuses it.
    """
    deep, emergency = _deep_snow(application), _in_an_emergency(application)
    citation = _by_snow_depth(application, "NR 243.14(7)(b)1.", "NR 243.14(7)(b)2.", "NR 243.14(7)(b)3.")
    allowed = ~_more_than_light_snow(application) | application.injected | (application.immediate & ~deep) | emergency
    verdict = require(allowed, "Inject it." if deep.is_true else _AT_ONCE, citation=citation)
    return verdict if _more_than_light_snow(application).is_false else _unless_barely_injected(application, verdict)


@MANURE.rule(
    "spreading.winter-liquid-period",
    "NR 243.14(7)(c)",
    "Liquid manure in February and March",
    CAFO,
    LIQUID,
    _in_high_risk_period,
)
def liquid_in_high_risk_period(book: Book, application: ManureApplication) -> Verdict:
    """From {CafoLaw.high_risk[first.month]:month} {CafoLaw.high_risk[first.day]} through
    {CafoLaw.high_risk[last.month]:month} {CafoLaw.high_risk[last.day]}, a CAFO's liquid manure must be injected or
    incorporated at once on any ground, except in an emergency that DNR approved.
    """
    return _buried_or_in_an_emergency(application)


@MANURE.rule(
    "spreading.winter-liquid-site", "NR 243.14(7), Table 5", "The field for liquid manure in an emergency", *_TABLE_5
)
def liquid_site(book: Book, application: ManureApplication) -> Verdict:
    """In a winter emergency, a CAFO's liquid manure may go only on a field that is tilled in the fall, slopes at most
    {CafoLaw.winter_sites[liquid-steep.slope]}, and keeps the setbacks of Table 5.
    """
    tilled = _fall_tilled(application)
    return either(
        _is_steep(application, "liquid-flat"),
        _site(application, "liquid-steep", tilled),
        _site(application, "liquid-flat", tilled),
    )


@MANURE.rule(
    "spreading.winter-liquid-rate", "NR 243.14(7), Table 5", "The rate of liquid manure in an emergency", *_TABLE_5
)
def liquid_rate(book: Book, application: ManureApplication) -> Verdict:
    """In an emergency, a winter's liquid manure may total at most {CafoLaw.winter_sites[liquid-flat.gallons]} and
    {CafoLaw.winter_sites[liquid-flat.phosphate]} of P₂O₅ on slopes up to {CafoLaw.winter_sites[liquid-flat.slope]}, and
    {CafoLaw.winter_sites[liquid-steep.gallons]} and {CafoLaw.winter_sites[liquid-steep.phosphate]} on steeper ones. All
    the P₂O₅ for that crop may be no more than it removes.
    """
    gallons = application.gallons_this_winter(lambda each: _counts_this_winter(each) & each.liquid)

    def within_row(row: str) -> Verdict:
        most = application.conditions.nr243.winter_sites.number(row, "gallons")
        return worst(within_limit(application, gallons, most), *_phosphate_limits(application, row))

    return either(_is_steep(application, "liquid-flat"), within_row("liquid-steep"), within_row("liquid-flat"))


def _under_either_table(application: ManureApplication) -> Fact:
    liquid = application.liquid & _under_table_5(application)
    return liquid | (application.solid & application.on_surface & _under_table_4(application))


@MANURE.rule(
    "spreading.winter-site-approved",
    "NR 243.14(8)",
    "The field is approved for winter",
    CAFO,
    _may_be_winter,
    _under_either_table,
)
def site_approved(book: Book, application: ManureApplication) -> Verdict:
    """A field that a CAFO spreads under Table 4 or 5 must be approved by DNR for that use, and have a winter acute loss
    index of at most {CafoLaw.winter_index}.
    """
    field, use = application.field, WinterUse.EMERGENCY if application.liquid.is_true else WinterUse.SOLID
    listed = on_record(field.winter_uses) & field.winter_uses.has(use) & answered(application.liquid)
    return worst(
        require(at_most(field.winter_index, application.conditions.nr243.winter_index), "Use a field of lower risk."),
        require(listed, "Have DNR approve the field in the plan first.", otherwise=without_approval(application)),
    )
