"""NR 113.09: how much septage a field may take in a year, in a week and in one application."""

from decimal import ROUND_FLOOR

from core.model.book import Book
from core.model.views import derived_of_view
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, complete, either, flag, require, when, worst
from core.values.logic import Fact, all_of, answered, at_least, at_most, claimed, more_than
from core.values.numbers import rounded, show_number
from core.values.quantities import Quantity, least
from worksheets.septage.calc.applications import (
    Amount,
    SeptageApplication,
    rate_of,
    rate_of_grease_loads,
    rate_of_interceptor_contents,
)
from worksheets.septage.calc.crops import usual_crop
from worksheets.septage.calc.loads import loads_with_no_destination
from worksheets.septage.calc.rates import (
    HIGHER_RATE_ROWS,
    agronomic_rate,
    higher_rate,
    highest_approvable_rate,
    may_use_higher_rate,
    may_use_higher_rate_that_week,
    net_nitrogen,
    rate_set_by_dnr,
    standard_rate,
    yearly_limit,
)
from worksheets.septage.calc.site_dates import has_current_soil_test
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Waste
from worksheets.septage.records.sites import Approval, CropKind, Request, SeptageField, Use, all_sites
from worksheets.septage.rules.logs import (
    APPLICATIONS,
    of_a_grease_load,
    on_a_high_use_field,
    on_a_low_use_field,
    with_any_grease,
)
from worksheets.shared.land.applications import WEEK, YEAR, InCropYears
from worksheets.shared.land.ground import Total
from worksheets.shared.site.names import named_once


def _keep_to(application: SeptageApplication, total: Total, limit: Quantity) -> Verdict:
    """The total on the same ground is within the limit. The fix is the highest rate at which this load would pass."""

    def fix() -> str:
        room, counted, rate = total.room(limit), total.own.value, application.rate.value
        if room is None or not counted or rate is None:
            return ""
        most = rounded(rate * room / counted, 0, ROUND_FLOOR)
        return f"At most {show_number(most)} gal/acre." if most else "That ground can take no more."

    return require(total.within(limit), fix)


@derived_of_view
def _totals_in_a_year(application: SeptageApplication, amount: Amount, label: str) -> tuple[Total, Total]:
    in_any_year = application.total_in_any(YEAR, amount, f"{label} in {YEAR} days")
    crop_year = application.year
    return in_any_year, application.total(InCropYears((crop_year,)), amount, f"{label} for the crop of {crop_year}")


def _keep_to_in_a_year(application: SeptageApplication, amount: Amount, label: str, limit: Quantity) -> Verdict:
    """The rule does not say which year it means, so the limit holds for any run of days and for the crop year."""
    return worst(*(_keep_to(application, total, limit) for total in _totals_in_a_year(application, amount, label)))


# Sub. (1): all fields, and Table 4.


@rule("septage.site", "NR 113.09(1), NR 113.11(3)(a)2.", "A site's acres, use and crop", each=all_sites)
def site_described(book: Book, site: SeptageField) -> Verdict:
    """A site's rates depend on its acres, its soil, its use and its crop's nitrogen need, so Headland asks for each,
    under a name that no other site has.
    """
    limit = yearly_limit(SeptageLaw.of(book), site, usual_crop(book, site))
    described = answered(site.name, site.use, site.texture, site.crop, limit)
    return require(
        all_of(
            described.said(lambda: f"It may take {limit} a year."),
            named_once(book, site, site.name, "sites"),
            more_than(site.acres, 0).said(lambda: ""),
        ),
        "Correct the site's entries.",
    )


@APPLICATIONS.rule("septage.load-acres", "NR 113.09(1), NR 113.11(3)(a)1.", "A load's acres and method")
def load_acres(book: Book, application: SeptageApplication) -> Verdict:
    """This is Headland's own check of the entries behind a load's rate: the acres covered are within the approved
    acres, the method and any frost or snow are entered, and interceptor waste is given some grease.
    """
    load = application.load
    fits_the_site = more_than(application.acres, 0) & at_most(application.acres, application.site.acres)
    no_grease = load.waste.is_(Waste.GREASE) & at_most(load.grease_share, 0)
    return require(
        all_of(
            fits_the_site,
            ~no_grease.said("Interceptor waste is given no grease."),
            answered(application.method, application.frozen_or_snow_covered),
        ),
        "Correct the entry.",
    )


@APPLICATIONS.rule("septage.grease-week", "NR 113.09(1)(a), Table 4", "Grease loads in a week", of_a_grease_load)
def grease_week(book: Book, application: SeptageApplication) -> Verdict:
    """Loads of more than {SeptageLaw.grease[mix]} grease interceptor waste may total at most
    {SeptageLaw.loading[grease-week]} on the same ground in a week.
    """
    week = application.total_in_any(WEEK, rate_of_grease_loads, f"Grease loads on the same ground in {WEEK} days")
    return _keep_to(application, week, application.law.loading.number("grease-week"))


def _within_table_4(application: SeptageApplication) -> Verdict:
    return _keep_to_in_a_year(application, rate_of, "On the same ground", application.law.loading.number("year"))


@APPLICATIONS.rule(
    "septage.low-use", "NR 113.09(1)(c), Table 4", "The year's total on a low use field", on_a_low_use_field
)
def low_use(book: Book, application: SeptageApplication) -> Verdict:
    """A low use field may take at most {SeptageLaw.loading[year]} in a year, of which at most
    {SeptageLaw.loading[grease-year]} may be in loads of more than {SeptageLaw.grease[mix]} grease interceptor waste.
    """
    all_loads = _within_table_4(application)
    if application.is_grease_load.is_false:
        return all_loads
    limit = application.law.loading.number("grease-year")
    grease_loads = _keep_to_in_a_year(application, rate_of_grease_loads, "Grease loads on the same ground", limit)
    return worst(all_loads, grease_loads)


# Sub. (2): high use fields.


@rule("septage.high-use", "NR 113.08(2), NR 113.09(2)", "A high use field's borings and soil test", each=all_sites)
def high_use(book: Book, site: SeptageField) -> Verdict:
    """A high use field must have soil borings, and a soil test that is at most {SeptageLaw.soil_test_age} old."""
    request, age = book.slot(Request, site), SeptageLaw.of(book).soil_test_age
    return when(
        site.use.is_(Use.HIGH),
        worst(
            require(has_current_soil_test(book, site, book.as_of), f"Test the soil every {age}."),
            require(~claimed(site.tested_since.after(site.tested)), "Correct the dates."),
            complete(request.borings, request.soil_test),
        ),
    )


@APPLICATIONS.rule("septage.load-soil-test", "NR 113.09(2)", "A high use field's soil test", on_a_high_use_field)
def load_soil_test(book: Book, application: SeptageApplication) -> Verdict:
    """Septage may go on a high use field only if its soil was tested in the {SeptageLaw.soil_test_age} before.

    The site holds only its latest test, so a load from before that rests on how long tests have been kept up.
    """
    site, day = application.site, application.day
    tested = has_current_soil_test(book, site, day)
    if tested.is_true and day.before(site.tested).is_true:
        tested &= ~day.before(site.tested_since)
    return require(tested, f"Test the soil before it is used, and every {application.law.soil_test_age}.")


# Subs. (3) and (4): the yearly agronomic rate.


@APPLICATIONS.rule("septage.yearly-rate", "NR 113.09(4)", "The year's nitrogen on the same ground")
def yearly_rate(book: Book, application: SeptageApplication) -> Verdict:
    """A year's septage on the same ground may supply no more nitrogen than the crop needs after other sources, at
    {SeptageLaw.nitrogen_per_gallon}. On a high use field, soybeans may have up to {SeptageLaw.nitrogen[soybeans]} of
    nitrogen, and most other legumes {SeptageLaw.nitrogen[legume]}.
    """
    law, site, crop = application.law, application.site, application.crop

    def supplies_at_most(nitrogen: Quantity) -> Verdict:
        return _keep_to_in_a_year(application, rate_of, "On the same ground", agronomic_rate(law, nitrogen))

    if crop.kind.is_blank:
        for_any_kind = supplies_at_most(least(*(net_nitrogen(law, site, crop, kind) for kind in CropKind)))
        return for_any_kind if for_any_kind.status is Status.MET else complete(crop.kind, crop.need, crop.other_n)
    nitrogen = net_nitrogen(law, site, crop)
    verdict = supplies_at_most(nitrogen)
    if (crop.kind.is_(CropKind.LEGUME, CropKind.SOYBEANS) & site.use.is_(Use.HIGH)).is_true:
        return verdict.under("NR 113.09(3)")
    may_use_table_4 = site.use.is_(Use.LOW) & at_least(nitrogen, law.nitrogen.number("table"))
    if (
        verdict.status is Status.NOT_MET
        and may_use_table_4.is_true
        and _within_table_4(application).status is Status.MET
    ):
        doubt = "NR 113.09(1)(c) allows Table 4's rate here, but sub. (4) and the federal rule do not."
        return verdict.but(status=Status.NEEDS_APPROVAL, message=doubt)
    return verdict


@rule("septage.totals-known", "NR 113.09(4), (5)", "Every load counts in its field's totals", in_log=True)
def totals_known(book: Book) -> Verdict | None:
    """This is Headland's own check: a field's weekly and yearly totals are known only if every load that has been
    disposed of names its field or outlet.
    """
    loads = loads_with_no_destination(book)
    if not loads or not all_sites(book):
        return None
    first = min(loads, key=lambda load: load.disposed.or_earliest).disposed
    message = f"A load of {first.text} names no field or outlet, so a field's totals from that day on may be too low."
    return complete(*(load.site for load in loads)).saying(message)


# Sub. (5): the weekly hydraulic rate.


def _keep_to_the_weekly_rate(application: SeptageApplication, total: Total, higher_rate_applies: Fact) -> Verdict:
    standard = _keep_to(application, total, standard_rate(application))
    if standard.status is Status.MET or higher_rate_applies.is_false:
        return standard
    higher = _keep_to(application, total, higher_rate(application))
    if higher.status is Status.NEEDS_INPUT and standard.status is Status.NOT_MET:
        # What is over the rate in DNR's letter fails on any texture.
        in_the_letter = _keep_to(application, total, rate_set_by_dnr(application).rate)
        higher = in_the_letter if in_the_letter.status is Status.NOT_MET else higher
    return either(~higher_rate_applies, standard, higher)


@APPLICATIONS.rule("septage.load-rate", "NR 113.09(5)(a)", "A load's own rate")
def load_rate(book: Book, application: SeptageApplication) -> Verdict:
    """One load may not by itself exceed the weekly rate. That is {SeptageLaw.weekly[standard]}, unless DNR has set a
    lower one, or has approved a higher one for septage injected or incorporated on a slope of at most
    {SeptageLaw.weekly[slope]}.
    """
    this_load = application.total_with((), rate_of, "This load")
    return _keep_to_the_weekly_rate(application, this_load, may_use_higher_rate(application))


@APPLICATIONS.rule("septage.weekly-rate", "NR 113.09(5)(a)", "The week's total on the same ground")
def weekly_rate(book: Book, application: SeptageApplication) -> Verdict:
    """The same ground may take at most {SeptageLaw.weekly[standard]} in a week, or a lower rate that DNR has set. Where
    all of it is injected or incorporated on a slope of at most {SeptageLaw.weekly[slope]}, DNR may approve up to
    {SeptageLaw.weekly[loams]} on sandy loam, loam or silt loam, and {SeptageLaw.weekly[clay-loam]} on clay loam.
    """
    week = application.total_in_any(WEEK, rate_of, f"On the same ground in {WEEK} days")
    return _keep_to_the_weekly_rate(application, week, may_use_higher_rate_that_week(application))


def _can_be_approved(book: Book, site: SeptageField, rate: Quantity) -> Verdict:
    gentle = at_most(site.slope, SeptageLaw.of(book).weekly.number("slope"))
    suits_the_soil = at_most(rate, highest_approvable_rate(book, site))
    return require(suits_the_soil & gentle, "DNR cannot approve that rate on this ground.")


@rule("septage.rate-request", "NR 113.09(5)(a)1. to 3.", "A request for a higher weekly rate", each=all_sites)
def rate_request(book: Book, site: SeptageField) -> Verdict | None:
    """A request for a higher weekly rate needs supporting information and a slope of at most
    {SeptageLaw.weekly[slope]}. It may ask for up to {SeptageLaw.weekly[loams]} on sandy loam, loam or silt loam, and
    {SeptageLaw.weekly[clay-loam]} on clay loam.
    """
    request = book.slot(Request, site)
    if request.higher_rate.is_blank:
        return None
    verdict = _can_be_approved(book, site, request.higher_rate)
    if verdict.status is Status.NEEDS_INPUT and not site.slope.is_blank:
        doubt = "The rule gives no higher rate for this texture. DNR decides which soil predominates."
        verdict = flag(~site.texture.is_(*HIGHER_RATE_ROWS), doubt) or verdict
    return worst(verdict, complete(request.support))


@rule("septage.rate-approval", "NR 113.09(5)(a)3. to 5.", "Written approval of a higher weekly rate", each=all_sites)
def rate_approval(book: Book, site: SeptageField) -> Verdict | None:
    """A weekly rate above {SeptageLaw.weekly[standard]} needs DNR's written approval, and must be one that the rule
    allows for the site's slope and predominant soil texture.
    """
    if not more_than(site.weekly, SeptageLaw.of(book).weekly.number("standard")).is_true:
        return None
    approval = book.slot(Approval, site)
    day = approval.rate_approved
    dated = complete(day) if day.is_blank else require(approved(book, day), "Correct the date.")
    return worst(_can_be_approved(book, site, site.weekly), dated, complete(approval.rate_letter))


@APPLICATIONS.rule("septage.ponding", "NR 113.09(5)(b), (6)(b)", "Ponding and runoff")
def ponding(book: Book, application: SeptageApplication) -> Verdict | None:
    """Septage must be applied thinly enough that it neither ponds nor runs off."""
    if (load := application.logged) is None:
        return None
    return require(~load.ponded, "Drive faster, or use more ground.")


# Sub. (6): grease interceptor waste.


@APPLICATIONS.rule("septage.grease-mix", "NR 113.09(6)(ar)", "Working in or mixing grease", with_any_grease)
def grease_mix(book: Book, application: SeptageApplication) -> Verdict:
    """Grease interceptor waste must be injected, incorporated, or mixed with other septage so that it is at most
    {SeptageLaw.grease[mix]} of the load.
    """
    fix = f"Inject it, incorporate it, or mix it down to {application.law.grease.number('mix')} and log each stop."
    return require(~application.on_surface | ~application.is_grease_load, fix)


@APPLICATIONS.rule("septage.grease-rate", "NR 113.09(6)(b)", "Grease in one application", with_any_grease)
def grease_rate(book: Book, application: SeptageApplication) -> Verdict:
    """One application may hold at most {SeptageLaw.grease[application]} of grease interceptor contents. Headland counts
    a day's loads on the same ground as one application.
    """
    that_day = application.total_in_any(1, rate_of_interceptor_contents, "Grease on the same ground that day")
    return _keep_to(application, that_day, application.law.grease.number("application"))
