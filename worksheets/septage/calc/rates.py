"""TODO NR 113.09: how much septage a field may take in a load, a week and a year."""

from collections.abc import Callable
from operator import attrgetter

from core.model.book import Book
from core.model.conflicts import reconciled
from core.values.choices import Choice
from core.values.days import Day
from core.values.logic import Fact, at_most, less_than, more_than, on_record, pick
from core.values.quantities import Quantity, constant, greatest, least
from core.values.units import WHOLE
from worksheets.septage.calc.applications import SeptageApplication, rate_if
from worksheets.septage.calc.crops import Crop
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Waste
from worksheets.septage.records.sites import Approval, CropKind, SeptageField, Use
from worksheets.shared.land.applications import WEEK
from worksheets.shared.land.soil import Texture

Amount = Callable[[SeptageApplication], Quantity]
RATE = attrgetter("rate")
GREASY = rate_if(attrgetter("greasy"))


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


def rate_set(pour: SeptageApplication) -> tuple[Quantity, Day]:
    """The weekly rate that DNR had set by the day of the load, with its date. It is blank if there was none."""
    approval = pour.approval
    if pour.site.weekly.value is not None and not pour.day.before(approval.rate_approved).value:
        return pour.site.weekly, approval.rate_approved
    if pour.day.before(approval.earlier_rate_approved).value:
        return Quantity(None, approval.earlier_rate.label), approval.earlier_rate_approved
    if approval.earlier_rate.value is None:
        return Quantity(None, pour.site.weekly.label), approval.rate_approved
    return approval.earlier_rate, approval.earlier_rate_approved


def standard_rate(pour: SeptageApplication) -> Quantity:
    """Soil may call for less than the standard rate, so a lower one that DNR has set binds."""
    standard, (rate, _) = pour.law.weekly.number("standard"), rate_set(pour)
    return rate if rate.value and less_than(rate, standard).value else standard


def higher_rate(pour: SeptageApplication) -> Quantity:
    approved = least(rate_set(pour)[0], most_approvable(pour.book, pour.site))
    return greatest(approved, standard_rate(pour)).named("Approved weekly rate", "gal/acre")


def is_raised(pour: SeptageApplication) -> Fact:
    rate, granted = rate_set(pour)
    gentle = at_most(pour.site.slope, pour.law.weekly.number("slope"))
    return on_record(rate) & pour.follows(granted) & gentle & ~pour.on_surface


def is_raised_that_week(pour: SeptageApplication) -> Fact:
    if (raised := is_raised(pour)).value is False:
        return raised
    on_top = pour.total_in_any(WEEK, rate_if(attrgetter("on_surface")), "Left on the surface that week")
    return raised & on_top.within(constant(0, "gal/acre"))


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


def has_grease(pour: SeptageApplication) -> Fact:
    return more_than(pour.grease, 0)


def interceptor_contents(pour: SeptageApplication) -> Quantity:
    """All that came from an interceptor counts, as does all of a load that is over the mix. Else its share does."""
    whole = pour.greasy | pour.waste.is_(Waste.GREASE)
    return pick(whole, pour.rate, (pour.rate * pour.grease / WHOLE).named("Grease in the mix", "gal/acre", 0))
