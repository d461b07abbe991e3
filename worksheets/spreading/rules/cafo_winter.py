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
from worksheets.spreading.calc.applications import PHOSPHATE, ManureApplication, of_manure
from worksheets.spreading.calc.cafo_winter import report_due
from worksheets.spreading.calc.log import MOVE_BACK
from worksheets.spreading.law import in_season
from worksheets.spreading.records.records import Emergency
from worksheets.spreading.rules.log import CAFO, FROZEN_OR_SNOW_COVERED, LIQUID, MANURE, ON_SURFACE, SOLID
from worksheets.storage.rules.days import cafo_storage

_AT_ONCE = "Inject it, or incorporate it in the same operation."


def _high_risk(application: ManureApplication) -> Fact:
    return in_season(application.day, application.conditions.nr243.high_risk, "first", "last")


def _snowy(application: ManureApplication) -> Fact:
    return at_least(application.snow, application.conditions.nr243.snow.number("light"))


def _deep(application: ManureApplication) -> Fact:
    return more_than(application.snow, application.conditions.nr243.snow.number("deep"))


def _restricted(application: ManureApplication) -> Fact:
    return application.frozen | _snowy(application)


def _by_snow(application: ManureApplication, subsection: str) -> str:
    if application.snow.value is None:
        return ""
    return f"NR 243.14({subsection})(b){3 if _deep(application).value else 2 if _snowy(application).value else 1}."


def _short_storage(book: Book) -> Iterator[Objection]:
    return failures(book, cafo_storage.id)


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


def _emergency(application: ManureApplication) -> Fact:
    book, day = application.conditions.book, application.on_the_day
    if day is None or (emergency := book.follow(day.emergency)) is None:
        return NO.said(false="No emergency is on record.")
    covered = ~application.day.before(emergency.approved) & ~application.day.after(emergency.ends)
    return (qualifies(book, emergency) & covered).said("DNR approved an emergency, so Table 5 applies.")


@MANURE.rule(
    "spreading.winter-solid",
    "NR 243.14(6)(a), (b)",
    "Solid manure on frost or snow",
    CAFO,
    SOLID,
    FROZEN_OR_SNOW_COVERED,
)
def solid(book: Book, application: ManureApplication) -> Verdict | None:
    citation = (
        "NR 243.14(6)(a)" if application.frozen.value and not _snowy(application).value else _by_snow(application, "6")
    )
    if (_high_risk(application) & _restricted(application) & application.on_surface).value:
        return None
    allowed = (application.on_surface | ~_deep(application)) & answered(application.immediate)
    if allowed.value and (application.on_surface & _restricted(application)).value:
        allowed = allowed.said("It may go on the surface only as Table 4 allows.")
    if allowed.value and (_deep(application) & application.incorporated).value:
        doubt = "Incorporation is barred in snow this deep. Ask DNR whether that reaches tillage after spreading."
        return Verdict(Status.NEEDS_APPROVAL, _deep(application), message=doubt, citation=citation)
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
def solid_period(book: Book, application: ManureApplication) -> Verdict:
    verdict = require(application.immediate, "Store it or stack it, or incorporate it in the same operation.")
    if verdict.status is Status.MET:
        caution = "Only surface spreading is barred in these months, but runoff is at its likeliest. Bury it well."
        return Verdict(Status.ADVICE, verdict.test, message=caution)
    return verdict.under(f"NR 243.14(6)(c)1.{'a' if _snowy(application).value else 'b'}.")


@MANURE.rule(
    "spreading.winter-liquid-frozen",
    "NR 243.14(7)(a)",
    "Liquid manure on frozen ground",
    CAFO,
    LIQUID,
    attrgetter("frozen"),
)
def liquid_frozen(book: Book, application: ManureApplication) -> Verdict:
    return require(application.immediate | _emergency(application), _AT_ONCE)


@MANURE.rule(
    "spreading.winter-liquid-snow",
    "NR 243.14(7)(b)",
    "Liquid manure on snow",
    CAFO,
    LIQUID,
    lambda application: more_than(application.snow, 0),
)
def liquid_snow(book: Book, application: ManureApplication) -> Verdict:
    allowed = (
        ~_snowy(application)
        | application.injected
        | (application.immediate & ~_deep(application))
        | _emergency(application)
    )
    shallow = less_than(application.row.depth, application.conditions.nr243.least_injection)
    if (doubt := application.injected & shallow & _deep(application)).value and not _emergency(application).value:
        words = "It may be too shallow to count as injected, and nothing else may go through snow this deep. Ask DNR."
        return Verdict(Status.NEEDS_APPROVAL, doubt, message=words, citation=_by_snow(application, "7"))
    return require(allowed, "Inject it." if _deep(application).value else _AT_ONCE, citation=_by_snow(application, "7"))


@MANURE.rule(
    "spreading.winter-liquid-period", "NR 243.14(7)(c)", "Liquid manure in February and March", CAFO, LIQUID, _high_risk
)
def liquid_period(book: Book, application: ManureApplication) -> Verdict:
    return require(application.immediate | _emergency(application), _AT_ONCE)


def _under_table_4(application: ManureApplication) -> Fact:
    return _restricted(application) & ~_high_risk(application)


def _under_table_5(application: ManureApplication) -> Fact:
    if (emergency := _emergency(application)).value is False:
        return emergency
    needed = application.on_surface & (_restricted(application) | _high_risk(application))
    return emergency & (needed | (_deep(application) & ~application.injected))


def _counts_this_winter(application: ManureApplication) -> Fact:
    return application.frozen_or_snow_covered | (application.liquid & _under_table_5(application))


def _site(application: ManureApplication, row: str) -> Verdict:
    conditions, field, liquid = application.conditions, application.field, row.startswith("liquid")
    limit = conditions.nr243.winter_sites.number
    tillage: Choice[Tillage] = application.of_crop(CropYear.tillage.of, Choice)
    level = at_most(field.slope, conditions.nr243.contour_from)
    tilled = tillage.is_(Tillage.CONTOUR) | (level & tillage.is_(Tillage.PLOWED))
    clear = all_of(
        conditions.outside_cafo_water_area(limit(row, "reach")),
        *(conditions.beyond(each, limit(row, "channel")) for each in (CropField.channel, CropField.wetland)),
        conditions.clear_of_conduits(limit(row, "conduit")),
    )
    thick = more_than(application.manure.solids, limit(row, "solids")) if row == "solid-steep" else YES
    return worst(
        require(at_most(field.slope, limit(row, "slope")), "Use a flatter field."),
        require(thick, "Use drier manure, or a flatter field."),
        require(clear, MOVE_BACK),
        require(
            tilled if liquid else tilled | application.no_till,
            "Use a field plowed in the fall, on the contour if it slopes.",
        ),
    )


def _rate(application: ManureApplication, row: str) -> Verdict:
    conditions, winter = application.conditions, application.same_winter
    limit = conditions.nr243.winter_sites.number

    def this_winter(amount: str, label: str) -> Verdict:
        counted = of_manure(attrgetter(amount), lambda each: YES if each is application else counts(each, amount))
        return application.keep_to(application.total_with(winter, counted, label), limit(row, amount))

    def counts(each: ManureApplication, amount: str) -> Fact:
        return _counts_this_winter(each) & (each.liquid if amount == "gallons" else YES)

    applied = application.total_for([application.year], PHOSPHATE, f"P₂O₅ for {application.year}")
    return worst(
        *([this_winter("gallons", "Liquid manure this winter")] if row.startswith("liquid") else []),
        this_winter("phosphate", "P₂O₅ this winter"),
        application.keep_to(applied, conditions.removal([application.year])),
    )


def _by_slope(application: ManureApplication, flat: str, steep: str, *, rate: bool) -> Verdict:
    check = _rate if rate else _site
    gentle = at_most(application.field.slope, application.conditions.nr243.winter_sites.number(flat, "slope"))
    return either(~gentle, check(application, steep), check(application, flat))


def _wintry_or_late(application: ManureApplication) -> Fact:
    """Rules out most of the year at little cost."""
    return (
        application.frozen_or_snow_covered | _high_risk(application)
        if application.on_the_day and application.on_the_day.emergency.value
        else application.frozen_or_snow_covered
    )


_TABLE_4 = (CAFO, FROZEN_OR_SNOW_COVERED, SOLID, ON_SURFACE, _under_table_4)
_TABLE_5 = (CAFO, _wintry_or_late, LIQUID, _under_table_5)


@MANURE.rule("spreading.winter-solid-site", "NR 243.14(6), Table 4", "The field for solid manure in winter", *_TABLE_4)
def solid_site(book: Book, application: ManureApplication) -> Verdict:
    return _by_slope(application, "solid-flat", "solid-steep", rate=False)


@MANURE.rule("spreading.winter-solid-rate", "NR 243.14(6), Table 4", "The rate of solid manure in winter", *_TABLE_4)
def solid_rate(book: Book, application: ManureApplication) -> Verdict:
    return _by_slope(application, "solid-flat", "solid-steep", rate=True)


@MANURE.rule(
    "spreading.winter-liquid-site", "NR 243.14(7), Table 5", "The field for liquid manure in an emergency", *_TABLE_5
)
def liquid_site(book: Book, application: ManureApplication) -> Verdict:
    return _by_slope(application, "liquid-flat", "liquid-steep", rate=False)


@MANURE.rule(
    "spreading.winter-liquid-rate", "NR 243.14(7), Table 5", "The rate of liquid manure in an emergency", *_TABLE_5
)
def liquid_rate(book: Book, application: ManureApplication) -> Verdict:
    return _by_slope(application, "liquid-flat", "liquid-steep", rate=True)


def _needs_a_site(application: ManureApplication) -> Fact:
    return (application.liquid & _under_table_5(application)) | (
        application.solid & application.on_surface & _under_table_4(application)
    )


@MANURE.rule(
    "spreading.winter-site-approved",
    "NR 243.14(8)",
    "The field is approved for winter",
    CAFO,
    _wintry_or_late,
    _needs_a_site,
)
def site_approved(book: Book, application: ManureApplication) -> Verdict:
    field, use = application.field, WinterUse.EMERGENCY if application.liquid.value else WinterUse.SOLID
    listed = on_record(field.winter_uses) & field.winter_uses.has(use) & answered(application.liquid)
    return worst(
        require(at_most(field.winter_index, application.conditions.nr243.winter_index), "Use a field of lower risk."),
        require(listed, "Have DNR approve the field in the plan first.", otherwise=application.unapproved),
    )
