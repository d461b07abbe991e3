"""NR 243.14(6) to (8): a permitted CAFO's winter restrictions."""

from collections.abc import Iterator
from operator import attrgetter

from core.model.book import Book, has_happened
from core.programs.evidence import Objection, failures, upheld
from core.rules.approvals import approved
from core.rules.verdicts import Status, Verdict, either, require, worst
from core.values.choices import Choice
from core.values.logic import (
    NO,
    YES,
    Fact,
    all_of,
    answered,
    at_least,
    at_most,
    claimed,
    less_than,
    more_than,
    on_record,
)
from worksheets.shared.land.crops import CropYear, Tillage
from worksheets.shared.land.fields import CropField, WinterUse
from worksheets.spreading.calc.cafo_winter import report_due
from worksheets.spreading.calc.log import MOVE_BACK
from worksheets.spreading.law import in_season
from worksheets.spreading.records.records import Emergency
from worksheets.spreading.rules.doses import PHOSPHATE, Spread, of_manure
from worksheets.spreading.rules.log import CAFO, LIQUID, MANURE, ON_SURFACE, SOLID, WINTRY

_AT_ONCE = "Inject it, or incorporate it in the same operation."


def _high_risk(spread: Spread) -> Fact:
    return in_season(spread.day, spread.tract.nr243.high_risk, "first", "last")


def _snowy(spread: Spread) -> Fact:
    return at_least(spread.snow, spread.tract.nr243.snow.number("light"))


def _deep(spread: Spread) -> Fact:
    return more_than(spread.snow, spread.tract.nr243.snow.number("deep"))


def _restricted(spread: Spread) -> Fact:
    return spread.frozen | _snowy(spread)


def _by_snow(spread: Spread, subsection: str) -> str:
    if spread.snow.value is None:
        return ""
    return f"NR 243.14({subsection})(b){3 if _deep(spread).value else 2 if _snowy(spread).value else 1}."


def _short_storage(book: Book) -> Iterator[Objection]:
    return failures(book, "siting.cafo-storage")


def qualifies(book: Book, emergency: Emergency) -> Fact:
    """A written report that is not yet due is not held against it."""
    due, reported = report_due(book, emergency), emergency.reported
    in_time = (
        ~reported.after(due) & has_happened(book, reported, emergency.approved)
        if reported.value
        else ~book.as_of.after(due) | on_record(reported)
    )
    stored = upheld(book, emergency.storage_kept, _short_storage)
    in_order = ~claimed(emergency.ends.before(emergency.approved))
    return all_of(approved(book, emergency.approved), stored, emergency.unforeseen, in_time, in_order)


def _emergency(spread: Spread) -> Fact:
    book, day = spread.tract.book, spread.conditions
    if day is None or (emergency := book.follow(day.emergency)) is None:
        return NO.said(false="No emergency is on record.")
    covered = ~spread.day.before(emergency.approved) & ~spread.day.after(emergency.ends)
    return (qualifies(book, emergency) & covered).said("DNR approved an emergency, so Table 5 applies.")


@MANURE.rule("spreading.winter-solid", "NR 243.14(6)(a), (b)", "Solid manure on frost or snow", CAFO, SOLID, WINTRY)
def solid(book: Book, spread: Spread) -> Verdict | None:
    citation = "NR 243.14(6)(a)" if spread.frozen.value and not _snowy(spread).value else _by_snow(spread, "6")
    if (_high_risk(spread) & _restricted(spread) & spread.on_surface).value:
        return None
    allowed = (spread.on_surface | ~_deep(spread)) & answered(spread.immediate)
    if allowed.value and (spread.on_surface & _restricted(spread)).value:
        allowed = allowed.said("It may go on the surface only as Table 4 allows.")
    if allowed.value and (_deep(spread) & spread.incorporated).value:
        doubt = "Incorporation is barred in snow this deep. Ask DNR whether that reaches tillage after spreading."
        return Verdict(Status.NEEDS_APPROVAL, _deep(spread), message=doubt, citation=citation)
    return require(allowed, "In snow this deep, nothing may be incorporated.", citation=citation)


@MANURE.rule(
    "spreading.winter-solid-period",
    "NR 243.14(6)(c)",
    "Solid manure in February and March",
    CAFO,
    SOLID,
    _high_risk,
    _restricted,
)
def solid_period(book: Book, spread: Spread) -> Verdict:
    verdict = require(spread.immediate, "Store it or stack it, or incorporate it in the same operation.")
    if verdict.status is Status.MET:
        caution = "Only surface spreading is barred in these months, but runoff is at its likeliest. Bury it well."
        return Verdict(Status.ADVICE, verdict.test, message=caution)
    return verdict.under(f"NR 243.14(6)(c)1.{'a' if _snowy(spread).value else 'b'}.")


@MANURE.rule(
    "spreading.winter-liquid-frozen",
    "NR 243.14(7)(a)",
    "Liquid manure on frozen ground",
    CAFO,
    LIQUID,
    attrgetter("frozen"),
)
def liquid_frozen(book: Book, spread: Spread) -> Verdict:
    return require(spread.immediate | _emergency(spread), _AT_ONCE)


@MANURE.rule(
    "spreading.winter-liquid-snow",
    "NR 243.14(7)(b)",
    "Liquid manure on snow",
    CAFO,
    LIQUID,
    lambda spread: more_than(spread.snow, 0),
)
def liquid_snow(book: Book, spread: Spread) -> Verdict:
    allowed = ~_snowy(spread) | spread.injected | (spread.immediate & ~_deep(spread)) | _emergency(spread)
    shallow = less_than(spread.row.depth, spread.tract.nr243.least_injection)
    if (doubt := spread.injected & shallow & _deep(spread)).value and not _emergency(spread).value:
        words = "It may be too shallow to count as injected, and nothing else may go through snow this deep. Ask DNR."
        return Verdict(Status.NEEDS_APPROVAL, doubt, message=words, citation=_by_snow(spread, "7"))
    return require(allowed, "Inject it." if _deep(spread).value else _AT_ONCE, citation=_by_snow(spread, "7"))


@MANURE.rule(
    "spreading.winter-liquid-period", "NR 243.14(7)(c)", "Liquid manure in February and March", CAFO, LIQUID, _high_risk
)
def liquid_period(book: Book, spread: Spread) -> Verdict:
    return require(spread.immediate | _emergency(spread), _AT_ONCE)


def _under_table_4(spread: Spread) -> Fact:
    return _restricted(spread) & ~_high_risk(spread)


def _under_table_5(spread: Spread) -> Fact:
    if (emergency := _emergency(spread)).value is False:
        return emergency
    needed = spread.on_surface & (_restricted(spread) | _high_risk(spread))
    return emergency & (needed | (_deep(spread) & ~spread.injected))


def _counts_this_winter(spread: Spread) -> Fact:
    return spread.wintry | (spread.liquid & _under_table_5(spread))


def _site(spread: Spread, row: str) -> Verdict:
    tract, field, liquid = spread.tract, spread.field, row.startswith("liquid")
    limit = tract.nr243.winter_sites.number
    tillage: Choice[Tillage] = spread.of_crop(CropYear.tillage.of, Choice)
    level = at_most(field.slope, tract.nr243.contour_from)
    tilled = tillage.is_(Tillage.CONTOUR) | (level & tillage.is_(Tillage.PLOWED))
    clear = all_of(
        tract.outside_cafo_water_area(limit(row, "reach")),
        *(tract.beyond(each, limit(row, "channel")) for each in (CropField.channel, CropField.wetland)),
        tract.clear_of_conduits(limit(row, "conduit")),
    )
    thick = more_than(spread.manure.solids, limit(row, "solids")) if row == "solid-steep" else YES
    return worst(
        require(at_most(field.slope, limit(row, "slope")), "Use a flatter field."),
        require(thick, "Use drier manure, or a flatter field."),
        require(clear, MOVE_BACK),
        require(
            tilled if liquid else tilled | spread.no_till,
            "Use a field plowed in the fall, on the contour if it slopes.",
        ),
    )


def _rate(spread: Spread, row: str) -> Verdict:
    tract, winter = spread.tract, spread.same_winter
    limit = tract.nr243.winter_sites.number

    def this_winter(amount: str, label: str) -> Verdict:
        counted = of_manure(attrgetter(amount), lambda each: YES if each is spread else counts(each, amount))
        return spread.keep_to(spread.total_with(winter, counted, label), limit(row, amount))

    def counts(each: Spread, amount: str) -> Fact:
        return _counts_this_winter(each) & (each.liquid if amount == "gallons" else YES)

    applied = spread.total_for([spread.year], PHOSPHATE, f"P₂O₅ for {spread.year}")
    return worst(
        *([this_winter("gallons", "Liquid manure this winter")] if row.startswith("liquid") else []),
        this_winter("phosphate", "P₂O₅ this winter"),
        spread.keep_to(applied, tract.removal([spread.year])),
    )


def _by_slope(spread: Spread, flat: str, steep: str, *, rate: bool) -> Verdict:
    check = _rate if rate else _site
    gentle = at_most(spread.field.slope, spread.tract.nr243.winter_sites.number(flat, "slope"))
    return either(~gentle, check(spread, steep), check(spread, flat))


def _wintry_or_late(spread: Spread) -> Fact:
    """Rules out most of the year at little cost."""
    return (
        spread.wintry | _high_risk(spread) if spread.conditions and spread.conditions.emergency.value else spread.wintry
    )


_TABLE_4 = (CAFO, WINTRY, SOLID, ON_SURFACE, _under_table_4)
_TABLE_5 = (CAFO, _wintry_or_late, LIQUID, _under_table_5)


@MANURE.rule("spreading.winter-solid-site", "NR 243.14(6), Table 4", "The field for solid manure in winter", *_TABLE_4)
def solid_site(book: Book, spread: Spread) -> Verdict:
    return _by_slope(spread, "solid-flat", "solid-steep", rate=False)


@MANURE.rule("spreading.winter-solid-rate", "NR 243.14(6), Table 4", "The rate of solid manure in winter", *_TABLE_4)
def solid_rate(book: Book, spread: Spread) -> Verdict:
    return _by_slope(spread, "solid-flat", "solid-steep", rate=True)


@MANURE.rule(
    "spreading.winter-liquid-site", "NR 243.14(7), Table 5", "The field for liquid manure in an emergency", *_TABLE_5
)
def liquid_site(book: Book, spread: Spread) -> Verdict:
    return _by_slope(spread, "liquid-flat", "liquid-steep", rate=False)


@MANURE.rule(
    "spreading.winter-liquid-rate", "NR 243.14(7), Table 5", "The rate of liquid manure in an emergency", *_TABLE_5
)
def liquid_rate(book: Book, spread: Spread) -> Verdict:
    return _by_slope(spread, "liquid-flat", "liquid-steep", rate=True)


def _needs_a_site(spread: Spread) -> Fact:
    return (spread.liquid & _under_table_5(spread)) | (spread.solid & spread.on_surface & _under_table_4(spread))


@MANURE.rule(
    "spreading.winter-site-approved",
    "NR 243.14(8)",
    "The field is approved for winter",
    CAFO,
    _wintry_or_late,
    _needs_a_site,
)
def site_approved(book: Book, spread: Spread) -> Verdict:
    field, use = spread.field, WinterUse.EMERGENCY if spread.liquid.value else WinterUse.SOLID
    listed = on_record(field.winter_uses) & field.winter_uses.has(use) & answered(spread.liquid)
    return worst(
        require(at_most(field.winter_index, spread.tract.nr243.winter_index), "Use a field of lower risk."),
        require(listed, "Have DNR approve the field in the plan first.", otherwise=spread.unapproved),
    )
