"""TODO NR 113.09: how much septage a field may take in a load, a week and a year."""

from __future__ import annotations

from decimal import ROUND_FLOOR
from operator import attrgetter

from core.model.book import Book
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, complete, either, flag, require, when, worst
from core.values.logic import Fact, all_of, answered, at_least, at_most, claimed, more_than
from core.values.numbers import rounded, show_number
from core.values.quantities import Quantity, least
from worksheets.septage.calc.applications import SeptageApplication
from worksheets.septage.calc.crops import usual_crop
from worksheets.septage.calc.loads import loads_with_no_destination
from worksheets.septage.calc.rates import (
    GREASY,
    RAISED_ON,
    RATE,
    Amount,
    agronomic_rate,
    has_grease,
    higher_rate,
    interceptor_contents,
    is_raised,
    is_raised_that_week,
    most_approvable,
    net_nitrogen,
    rate_set,
    standard_rate,
    yearly_limit,
)
from worksheets.septage.calc.site_dates import has_current_soil_test
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Waste
from worksheets.septage.records.sites import Approval, CropKind, Request, SeptageField, Use, all_sites
from worksheets.septage.rules.logs import APPLICATIONS
from worksheets.shared.land.applications import WEEK, YEAR, InCropYears
from worksheets.shared.land.ground import Total
from worksheets.shared.site.names import named_once


def keep_to(pour: SeptageApplication, total: Total, limit: Quantity, citation: str = "") -> Verdict:
    def fix() -> str:
        room, own, rate = total.room(limit), total.own.value, pour.rate.value
        if room is None or not own or rate is None:
            return ""
        most = rounded(rate * room / own, 0, ROUND_FLOOR)
        return f"At most {show_number(most)} gal/acre." if most else "That ground can take no more."

    return require(total.within(limit), fix, citation=citation)


def _weekly(pour: SeptageApplication, total: Total, raised: Fact) -> Verdict:
    standard = keep_to(pour, total, standard_rate(pour))
    if standard.status is Status.MET or raised.value is False:
        return standard
    higher = keep_to(pour, total, higher_rate(pour))
    if higher.status is Status.NEEDS_INPUT and standard.status is Status.NOT_MET:
        # What is over the rate in DNR's letter fails on any texture.
        as_written = keep_to(pour, total, rate_set(pour)[0])
        higher = as_written if as_written.status is Status.NOT_MET else higher
    return either(~raised, standard, higher)


@APPLICATIONS.rule("septage.load-rate", "NR 113.09(5)(a)", "A load's own rate")
def load_rate(book: Book, pour: SeptageApplication) -> Verdict:
    return _weekly(pour, pour.total_with((), RATE, "This load"), is_raised(pour))


@APPLICATIONS.rule("septage.weekly-rate", "NR 113.09(5)(a)", "The week's total on the same ground")
def weekly_rate(book: Book, pour: SeptageApplication) -> Verdict:
    week = pour.total_in_any(WEEK, RATE, f"On the same ground in {WEEK} days")
    return _weekly(pour, week, is_raised_that_week(pour))


def _in_a_year(pour: SeptageApplication, amount: Amount, words: str, limit: Quantity) -> Verdict:
    """The rule does not say which year, so the limit holds for both."""
    return worst(
        keep_to(pour, pour.total_in_any(YEAR, amount, f"{words} in {YEAR} days"), limit),
        keep_to(pour, pour.total(InCropYears((pour.year,)), amount, f"{words} for the crop of {pour.year}"), limit),
    )


def _under_table_4(pour: SeptageApplication) -> Verdict:
    return _in_a_year(pour, RATE, "On the same ground", pour.law.loading.number("year"))


@APPLICATIONS.rule("septage.yearly-rate", "NR 113.09(4)", "The year's nitrogen on the same ground")
def yearly_rate(book: Book, pour: SeptageApplication) -> Verdict:
    law, site, crop = pour.law, pour.site, pour.crop

    def under(nitrogen: Quantity) -> Verdict:
        return _in_a_year(pour, RATE, "On the same ground", agronomic_rate(law, nitrogen))

    if crop.kind.value is None:
        # A crop of unknown kind passes at a rate that would do for any kind.
        surely = under(least(*(net_nitrogen(law, site, crop, each) for each in CropKind)))
        return surely if surely.status is Status.MET else complete(crop.kind, crop.need, crop.other_n)
    verdict = under(nitrogen := net_nitrogen(law, site, crop))
    if crop.kind.value is not CropKind.OTHER and site.use.value is Use.HIGH:
        return verdict.under("NR 113.09(3)")
    tabled = site.use.is_(Use.LOW) & at_least(nitrogen, law.nitrogen.number("table"))
    if verdict.status is Status.NOT_MET and tabled.value and _under_table_4(pour).status is Status.MET:
        doubt = "NR 113.09(1)(c) allows Table 4's rate here, but sub. (4) and the federal rule do not."
        return verdict._replace(status=Status.NEEDS_APPROVAL, message=doubt)
    return verdict


@APPLICATIONS.rule(
    "septage.low-use",
    "NR 113.09(1)(c), Table 4",
    "The year's total on a low use field",
    lambda pour: pour.site.use.is_(Use.LOW),
)
def low_use(book: Book, pour: SeptageApplication) -> Verdict:
    verdict = _under_table_4(pour)
    if pour.greasy.value is False:
        return verdict
    return worst(
        verdict, _in_a_year(pour, GREASY, "Grease loads on the same ground", pour.law.loading.number("grease-year"))
    )


@APPLICATIONS.rule("septage.grease-mix", "NR 113.09(6)(ar)", "Working in or mixing grease", has_grease)
def grease_mix(book: Book, pour: SeptageApplication) -> Verdict:
    mix = pour.law.grease.number("mix")
    return require(
        ~pour.on_surface | ~pour.greasy, f"Inject it, incorporate it, or mix it down to {mix} and log each stop."
    )


@APPLICATIONS.rule("septage.grease-rate", "NR 113.09(6)(b)", "Grease in one application", has_grease)
def grease_rate(book: Book, pour: SeptageApplication) -> Verdict:
    that_day = pour.total_in_any(1, interceptor_contents, "Grease on the same ground that day")
    return keep_to(pour, that_day, pour.law.grease.number("application"))


@APPLICATIONS.rule("septage.grease-week", "NR 113.09(1)(a), Table 4", "Grease loads in a week", attrgetter("greasy"))
def grease_week(book: Book, pour: SeptageApplication) -> Verdict:
    week = pour.total_in_any(WEEK, GREASY, f"Grease loads on the same ground in {WEEK} days")
    return keep_to(pour, week, pour.law.loading.number("grease-week"))


@APPLICATIONS.rule("septage.ponding", "NR 113.09(5)(b), (6)(b)", "Ponding and runoff")
def ponding(book: Book, pour: SeptageApplication) -> Verdict | None:
    if (row := pour.logged) is None:
        return None
    return require(~row.ponded, "Drive faster, or use more ground.")


@rule("septage.totals-known", "NR 113.09(4), (5)", "Every load counts in its field's totals", in_log=True)
def totals_known(book: Book) -> Verdict | None:
    if not (rows := loads_with_no_destination(book)) or not book.rows(SeptageField):
        return None
    first = min(rows, key=lambda row: row.disposed.or_earliest).disposed
    words = f"A load of {first.text} names no field or outlet, so a field's totals from that day on may be too low."
    return complete(*(row.site for row in rows)).saying(words)


@APPLICATIONS.rule("septage.load-acres", "NR 113.09(1), NR 113.11(3)(a)1.", "A load's acres and method")
def load_acres(book: Book, pour: SeptageApplication) -> Verdict:
    row = pour.row
    fits = more_than(pour.acres, 0) & at_most(pour.acres, pour.whole)
    greased = ~(row.waste.is_(Waste.GREASE) & at_most(row.grease_share, 0)).said(
        "Interceptor waste is given no grease."
    )
    return require(all_of(fits, greased, answered(pour.method, pour.wintry)), "Correct the entry.")


@APPLICATIONS.rule(
    "septage.load-soil-test",
    "NR 113.09(2)",
    "A high use field's soil test",
    lambda pour: pour.site.use.is_(Use.HIGH),
)
def load_soil_test(book: Book, pour: SeptageApplication) -> Verdict:
    """The site holds only its latest test, so a load from before it rests on how long tests have been kept up."""
    site = pour.site
    current = has_current_soil_test(book, site, pour.day)
    if current.value and pour.day.before(site.tested).value:
        current &= ~pour.day.before(site.tested_since)
    return require(current, f"Test the soil before it is used, and every {pour.law.soil_test_age}.")


@rule("septage.site", "NR 113.09(1), NR 113.11(3)(a)2.", "A site's acres, use and crop", each=all_sites)
def site_described(book: Book, site: SeptageField) -> Verdict:
    once = named_once(book, site, site.name, "sites")
    limit = yearly_limit(SeptageLaw.of(book), site, usual_crop(book, site))
    known = answered(site.name, site.use, site.texture, site.crop, limit).said(lambda: f"It may take {limit} a year.")
    return require(all_of(known, once, more_than(site.acres, 0).said(lambda: "")), "Correct the site's entries.")


@rule("septage.high-use", "NR 113.08(2), NR 113.09(2)", "A high use field's borings and soil test", each=all_sites)
def high_use(book: Book, site: SeptageField) -> Verdict:
    request, age = book.slot(Request, site), SeptageLaw.of(book).soil_test_age
    current = has_current_soil_test(book, site, book.as_of)
    return when(
        site.use.is_(Use.HIGH),
        worst(
            require(current, f"Test the soil every {age}."),
            require(~claimed(site.tested_since.after(site.tested)), "Correct the dates."),
            complete(request.borings, request.soil_test),
        ),
    )


def _may_be_raised(book: Book, site: SeptageField, rate: Quantity) -> Verdict:
    gentle = at_most(site.slope, SeptageLaw.of(book).weekly.number("slope"))
    return require(at_most(rate, most_approvable(book, site)) & gentle, "DNR cannot approve that rate on this ground.")


@rule("septage.rate-request", "NR 113.09(5)(a)1. to 3.", "A request for a higher weekly rate", each=all_sites)
def rate_request(book: Book, site: SeptageField) -> Verdict | None:
    request = book.slot(Request, site)
    if request.higher_rate.value is None:
        return None
    verdict = _may_be_raised(book, site, request.higher_rate)
    if verdict.status is Status.NEEDS_INPUT and site.slope.value is not None:
        doubt = "The rule gives no higher rate for this texture. DNR decides which soil predominates."
        verdict = flag(~site.texture.is_(*RAISED_ON), doubt) or verdict
    return worst(verdict, complete(request.support))


@rule("septage.rate-approval", "NR 113.09(5)(a)3. to 5.", "Written approval of a higher weekly rate", each=all_sites)
def rate_approval(book: Book, site: SeptageField) -> Verdict | None:
    if not more_than(site.weekly, SeptageLaw.of(book).weekly.number("standard")).value:
        return None
    approval = book.slot(Approval, site)
    granted = approval.rate_approved
    dated = require(approved(book, granted), "Correct the date.") if granted.value else complete(granted)
    return worst(_may_be_raised(book, site, site.weekly), dated, complete(approval.rate_letter))
