"""NR 113.09: how much septage a field may take in a load, a week and a year."""

from collections.abc import Callable
from decimal import ROUND_FLOOR
from operator import attrgetter

from core.model.book import Book
from core.model.conflicts import reconciled
from core.rules.verdicts import Status, Verdict, complete, either, require, worst
from core.values.choices import Choice
from core.values.days import Day
from core.values.logic import Fact, at_least, at_most, less_than, more_than, on_record, pick
from core.values.numbers import rounded, show_number
from core.values.quantities import Quantity, constant, greatest, least
from core.values.units import WHOLE
from worksheets.land.applications import WEEK, YEAR, InCropYears
from worksheets.land.ground import Total
from worksheets.land.soil import Texture
from worksheets.septage.law import SeptageLaw
from worksheets.septage.loads import Waste
from worksheets.septage.pours import Pour, gallons, rule
from worksheets.septage.sites import Approval, Crop, CropKind, SeptageField, Use

Amount = Callable[[Pour], Quantity]
RATE = attrgetter("rate")
GREASY = gallons(attrgetter("greasy"))


def keep_to(pour: Pour, total: Total, limit: Quantity, citation: str = "") -> Verdict:
    def fix() -> str:
        room, own, rate = total.room(limit), total.own.value, pour.rate.value
        if room is None or not own or rate is None:
            return ""
        most = rounded(rate * room / own, 0, ROUND_FLOOR)
        return f"At most {show_number(most)} gal/acre." if most else "That ground can take no more."

    return require(total.within(limit), fix, citation=citation)


RAISED_ON = {
    Texture.SANDY_LOAM: "loams",
    Texture.LOAM: "loams",
    Texture.SILT_LOAM: "loams",
    Texture.CLAY_LOAM: "clay-loam",
}


def predominant_texture(book: Book, site: SeptageField) -> Choice[Texture]:
    """DNR decides it. Until its finding is entered, the site's own stands in if the rule gives that a higher rate."""
    found = book.slot(Approval, site).texture
    if found.value is None:
        return site.texture if site.texture.value in (None, *RAISED_ON) else found
    return reconciled(book, found, site.texture, "the site's soil texture")


def most_approvable(book: Book, site: SeptageField) -> Quantity:
    texture = predominant_texture(book, site)
    row = RAISED_ON.get(texture.value, "standard") if texture.value else "standard"
    return SeptageLaw.of(book).weekly.number(row).given(texture)


def _rate_set(pour: Pour) -> tuple[Quantity, Day]:
    """The weekly rate that DNR had set by the day of the load, with its date. It is blank if there was none."""
    approval = pour.approval
    if pour.site.weekly.value is not None and not pour.day.before(approval.rate_approved).value:
        return pour.site.weekly, approval.rate_approved
    if pour.day.before(approval.earlier_rate_approved).value:
        return Quantity(None, approval.earlier_rate.label), approval.earlier_rate_approved
    if approval.earlier_rate.value is None:
        return Quantity(None, pour.site.weekly.label), approval.rate_approved
    return approval.earlier_rate, approval.earlier_rate_approved


def standard_rate(pour: Pour) -> Quantity:
    """Soil may call for less than the standard rate, so a lower one that DNR has set binds."""
    standard, (rate, _) = pour.law.weekly.number("standard"), _rate_set(pour)
    return rate if rate.value and less_than(rate, standard).value else standard


def higher_rate(pour: Pour) -> Quantity:
    approved = least(_rate_set(pour)[0], most_approvable(pour.book, pour.site))
    return greatest(approved, standard_rate(pour)).named("Approved weekly rate", "gal/acre")


def is_raised(pour: Pour) -> Fact:
    rate, granted = _rate_set(pour)
    gentle = at_most(pour.site.slope, pour.law.weekly.number("slope"))
    return on_record(rate) & pour.follows(granted) & gentle & ~pour.on_surface


def is_raised_that_week(pour: Pour) -> Fact:
    if (raised := is_raised(pour)).value is False:
        return raised
    on_top = pour.total_in_any(WEEK, gallons(attrgetter("on_surface")), "Left on the surface that week")
    return raised & on_top.within(constant(0, "gal/acre"))


def _weekly(pour: Pour, total: Total, raised: Fact) -> Verdict:
    standard = keep_to(pour, total, standard_rate(pour))
    if standard.status is Status.MET or raised.value is False:
        return standard
    higher = keep_to(pour, total, higher_rate(pour))
    if higher.status is Status.NEEDS_INPUT and standard.status is Status.NOT_MET:
        # What is over the rate in DNR's letter fails on any texture.
        as_written = keep_to(pour, total, _rate_set(pour)[0])
        higher = as_written if as_written.status is Status.NOT_MET else higher
    return either(~raised, standard, higher)


@rule("septage.load-rate", "NR 113.09(5)(a)", "A load's own rate")
def load_rate(book: Book, pour: Pour) -> Verdict:
    return _weekly(pour, pour.total_with((), RATE, "This load"), is_raised(pour))


@rule("septage.weekly-rate", "NR 113.09(5)(a)", "The week's total on the same ground")
def weekly_rate(book: Book, pour: Pour) -> Verdict:
    week = pour.total_in_any(WEEK, RATE, f"On the same ground in {WEEK} days")
    return _weekly(pour, week, is_raised_that_week(pour))


def net_nitrogen(law: SeptageLaw, site: SeptageField, crop: Crop, kind: CropKind | None = None) -> Quantity:
    """What septage may supply. The figures for legumes are for high use fields alone."""
    kind, need = kind or crop.kind.value, crop.need
    if kind in (CropKind.LEGUME, CropKind.SOYBEANS) and site.use.value is not Use.LOW:
        need = law.nitrogen.number(str(kind)).given(site.use)
    elif kind is CropKind.SOYBEANS:
        need = least(need, law.nitrogen.number("soybeans"))
    elif kind is None:
        need = need.given(crop.kind)
    return greatest(need - crop.other_n, constant(0)).named("Nitrogen that septage may supply", "lb/acre")


def agronomic_rate(law: SeptageLaw, nitrogen: Quantity) -> Quantity:
    return (nitrogen / law.nitrogen_per_gallon).floor().named("Yearly agronomic rate", "gal/acre")


def yearly_limit(law: SeptageLaw, site: SeptageField, crop: Crop) -> Quantity:
    rate = agronomic_rate(law, net_nitrogen(law, site, crop))
    return pick(site.use.is_(Use.LOW), least(rate, law.loading.number("year")), rate).named("Yearly limit", "gal/acre")


def _in_a_year(pour: Pour, amount: Amount, words: str, limit: Quantity) -> Verdict:
    """The rule does not say which year, so the limit holds for both."""
    return worst(
        keep_to(pour, pour.total_in_any(YEAR, amount, f"{words} in {YEAR} days"), limit),
        keep_to(pour, pour.total(InCropYears((pour.year,)), amount, f"{words} for the crop of {pour.year}"), limit),
    )


def _under_table_4(pour: Pour) -> Verdict:
    return _in_a_year(pour, RATE, "On the same ground", pour.law.loading.number("year"))


@rule("septage.yearly-rate", "NR 113.09(4)", "The year's nitrogen on the same ground")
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
        return verdict._replace(citation="NR 113.09(3)")
    tabled = site.use.is_(Use.LOW) & at_least(nitrogen, law.nitrogen.number("table"))
    if verdict.status is Status.NOT_MET and tabled.value and _under_table_4(pour).status is Status.MET:
        doubt = "NR 113.09(1)(c) allows Table 4's rate here, but sub. (4) and the federal rule do not."
        return verdict._replace(status=Status.NEEDS_APPROVAL, message=doubt)
    return verdict


@rule(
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


def has_grease(pour: Pour) -> Fact:
    return more_than(pour.grease, 0)


@rule("septage.grease-mix", "NR 113.09(6)(ar)", "Working in or mixing grease", has_grease)
def grease_mix(book: Book, pour: Pour) -> Verdict:
    mix = pour.law.grease.number("mix")
    return require(
        ~pour.on_surface | ~pour.greasy, f"Inject it, incorporate it, or mix it down to {mix} and log each stop."
    )


def interceptor_contents(pour: Pour) -> Quantity:
    """All that came from an interceptor counts, as does all of a load that is over the mix. Else its share does."""
    whole = pour.greasy | pour.waste.is_(Waste.GREASE)
    return pick(whole, pour.rate, (pour.rate * pour.grease / WHOLE).named("Grease in the mix", "gal/acre", 0))


@rule("septage.grease-rate", "NR 113.09(6)(b)", "Grease in one application", has_grease)
def grease_rate(book: Book, pour: Pour) -> Verdict:
    that_day = pour.total_in_any(1, interceptor_contents, "Grease on the same ground that day")
    return keep_to(pour, that_day, pour.law.grease.number("application"))


@rule("septage.grease-week", "NR 113.09(1)(a), Table 4", "Grease loads in a week", attrgetter("greasy"))
def grease_week(book: Book, pour: Pour) -> Verdict:
    week = pour.total_in_any(WEEK, GREASY, f"Grease loads on the same ground in {WEEK} days")
    return keep_to(pour, week, pour.law.loading.number("grease-week"))


@rule("septage.ponding", "NR 113.09(5)(b), (6)(b)", "Ponding and runoff")
def ponding(book: Book, pour: Pour) -> Verdict | None:
    if (row := pour.logged) is None:
        return None
    return require(~row.ponded, "Drive faster, or use more ground.")
