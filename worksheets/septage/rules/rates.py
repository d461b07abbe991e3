"""TODO NR 113.09: how much septage a field may take in a load, a week and a year."""

from decimal import ROUND_FLOOR
from operator import attrgetter

from core.model.book import Book
from core.rules.verdicts import Status, Verdict, complete, either, require, worst
from core.values.logic import Fact, at_least
from core.values.numbers import rounded, show_number
from core.values.quantities import Quantity, least
from worksheets.septage.calc.pours import Pour
from worksheets.septage.calc.rates import (
    GREASY,
    RATE,
    Amount,
    agronomic_rate,
    has_grease,
    higher_rate,
    interceptor_contents,
    is_raised,
    is_raised_that_week,
    net_nitrogen,
    rate_set,
    standard_rate,
)
from worksheets.septage.records.sites import CropKind, Use
from worksheets.septage.rules.pours import POURS
from worksheets.shared.land.applications import WEEK, YEAR, InCropYears
from worksheets.shared.land.ground import Total


def keep_to(pour: Pour, total: Total, limit: Quantity, citation: str = "") -> Verdict:
    def fix() -> str:
        room, own, rate = total.room(limit), total.own.value, pour.rate.value
        if room is None or not own or rate is None:
            return ""
        most = rounded(rate * room / own, 0, ROUND_FLOOR)
        return f"At most {show_number(most)} gal/acre." if most else "That ground can take no more."

    return require(total.within(limit), fix, citation=citation)


def _weekly(pour: Pour, total: Total, raised: Fact) -> Verdict:
    standard = keep_to(pour, total, standard_rate(pour))
    if standard.status is Status.MET or raised.value is False:
        return standard
    higher = keep_to(pour, total, higher_rate(pour))
    if higher.status is Status.NEEDS_INPUT and standard.status is Status.NOT_MET:
        # What is over the rate in DNR's letter fails on any texture.
        as_written = keep_to(pour, total, rate_set(pour)[0])
        higher = as_written if as_written.status is Status.NOT_MET else higher
    return either(~raised, standard, higher)


@POURS.rule("septage.load-rate", "NR 113.09(5)(a)", "A load's own rate")
def load_rate(book: Book, pour: Pour) -> Verdict:
    return _weekly(pour, pour.total_with((), RATE, "This load"), is_raised(pour))


@POURS.rule("septage.weekly-rate", "NR 113.09(5)(a)", "The week's total on the same ground")
def weekly_rate(book: Book, pour: Pour) -> Verdict:
    week = pour.total_in_any(WEEK, RATE, f"On the same ground in {WEEK} days")
    return _weekly(pour, week, is_raised_that_week(pour))


def _in_a_year(pour: Pour, amount: Amount, words: str, limit: Quantity) -> Verdict:
    """The rule does not say which year, so the limit holds for both."""
    return worst(
        keep_to(pour, pour.total_in_any(YEAR, amount, f"{words} in {YEAR} days"), limit),
        keep_to(pour, pour.total(InCropYears((pour.year,)), amount, f"{words} for the crop of {pour.year}"), limit),
    )


def _under_table_4(pour: Pour) -> Verdict:
    return _in_a_year(pour, RATE, "On the same ground", pour.law.loading.number("year"))


@POURS.rule("septage.yearly-rate", "NR 113.09(4)", "The year's nitrogen on the same ground")
def yearly_rate(book: Book, pour: Pour) -> Verdict:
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


@POURS.rule(
    "septage.low-use",
    "NR 113.09(1)(c), Table 4",
    "The year's total on a low use field",
    lambda pour: pour.site.use.is_(Use.LOW),
)
def low_use(book: Book, pour: Pour) -> Verdict:
    verdict = _under_table_4(pour)
    if pour.greasy.value is False:
        return verdict
    return worst(
        verdict, _in_a_year(pour, GREASY, "Grease loads on the same ground", pour.law.loading.number("grease-year"))
    )


@POURS.rule("septage.grease-mix", "NR 113.09(6)(ar)", "Working in or mixing grease", has_grease)
def grease_mix(book: Book, pour: Pour) -> Verdict:
    mix = pour.law.grease.number("mix")
    return require(
        ~pour.on_surface | ~pour.greasy, f"Inject it, incorporate it, or mix it down to {mix} and log each stop."
    )


@POURS.rule("septage.grease-rate", "NR 113.09(6)(b)", "Grease in one application", has_grease)
def grease_rate(book: Book, pour: Pour) -> Verdict:
    that_day = pour.total_in_any(1, interceptor_contents, "Grease on the same ground that day")
    return keep_to(pour, that_day, pour.law.grease.number("application"))


@POURS.rule("septage.grease-week", "NR 113.09(1)(a), Table 4", "Grease loads in a week", attrgetter("greasy"))
def grease_week(book: Book, pour: Pour) -> Verdict:
    week = pour.total_in_any(WEEK, GREASY, f"Grease loads on the same ground in {WEEK} days")
    return keep_to(pour, week, pour.law.loading.number("grease-week"))


@POURS.rule("septage.ponding", "NR 113.09(5)(b), (6)(b)", "Ponding and runoff")
def ponding(book: Book, pour: Pour) -> Verdict | None:
    if (row := pour.logged) is None:
        return None
    return require(~row.ponded, "Drive faster, or use more ground.")
