"""The limits of NR 113.09: a site's yearly agronomic rate, and the weekly rate that held on the day of a load."""

from typing import NamedTuple

from core.model.book import Book
from core.model.conflicts import reconciled
from core.model.views import derived_of_view
from core.values.choices import Choice
from core.values.days import Day
from core.values.logic import Fact, at_most, less_than, on_record, pick
from core.values.quantities import Quantity, constant, greatest, least
from worksheets.septage.calc.applications import SeptageApplication, rate_if
from worksheets.septage.calc.crops import Crop
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.sites import Approval, CropKind, SeptageField, Use
from worksheets.shared.land.applications import WEEK
from worksheets.shared.land.soil import Texture

HIGHER_RATE_ROWS = {
    Texture.SANDY_LOAM: "loams",
    Texture.LOAM: "loams",
    Texture.SILT_LOAM: "loams",
    Texture.CLAY_LOAM: "clay-loam",
}
"""The textures on which DNR may approve a higher weekly rate, each with its row in the rule table."""


def net_nitrogen(law: SeptageLaw, site: SeptageField, crop: Crop, kind: CropKind | None = None) -> Quantity:
    """The nitrogen that septage may supply. The rule's figures for legumes are for high use fields alone."""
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
    """The agronomic rate or, on a low use field, Table 4's rate if that is less."""
    rate = agronomic_rate(law, net_nitrogen(law, site, crop))
    return pick(site.use.is_(Use.LOW), least(rate, law.loading.number("year")), rate).named("Yearly limit", "gal/acre")


def predominant_texture(book: Book, site: SeptageField) -> Choice[Texture]:
    """DNR decides the texture. Until its finding is entered, the site's own stands in if that has a higher rate."""
    found = book.slot(Approval, site).texture
    if found.is_blank:
        return site.texture if site.texture.value in (None, *HIGHER_RATE_ROWS) else found
    return reconciled(book, found, site.texture, "the site's soil texture")


def highest_approvable_rate(book: Book, site: SeptageField) -> Quantity:
    texture = predominant_texture(book, site)
    row = HIGHER_RATE_ROWS.get(texture.value, "standard") if texture.value else "standard"
    return SeptageLaw.of(book).weekly.number(row).given(texture)


class ApprovedRate(NamedTuple):
    rate: Quantity
    approved: Day


@derived_of_view
def rate_set_by_dnr(application: SeptageApplication) -> ApprovedRate:
    """The weekly rate that DNR had set by the day of the load, with its date. It is blank if there was none."""
    site, approval, day = application.site, application.approval, application.day
    if not site.weekly.is_blank and not day.before(approval.rate_approved).is_true:
        return ApprovedRate(site.weekly, approval.rate_approved)
    if day.before(approval.earlier_rate_approved).is_true:
        return ApprovedRate(Quantity(None, approval.earlier_rate.label), approval.earlier_rate_approved)
    if approval.earlier_rate.is_blank:
        return ApprovedRate(Quantity(None, site.weekly.label), approval.rate_approved)
    return ApprovedRate(approval.earlier_rate, approval.earlier_rate_approved)


@derived_of_view
def standard_rate(application: SeptageApplication) -> Quantity:
    """Soil may call for less than the standard rate, so a lower one that DNR has set binds."""
    standard, rate = application.law.weekly.number("standard"), rate_set_by_dnr(application).rate
    return rate if rate.value and less_than(rate, standard).is_true else standard


def higher_rate(application: SeptageApplication) -> Quantity:
    """The rate that DNR approved, but no more than the rule allows on the site's texture."""
    approved = least(rate_set_by_dnr(application).rate, highest_approvable_rate(application.book, application.site))
    return greatest(approved, standard_rate(application)).named("Approved weekly rate", "gal/acre")


@derived_of_view
def may_use_higher_rate(application: SeptageApplication) -> Fact:
    """Whether a rate had been approved, the slope is gentle enough, and the load was injected or incorporated."""
    rate, approved = rate_set_by_dnr(application)
    gentle = at_most(application.site.slope, application.law.weekly.number("slope"))
    return on_record(rate) & application.follows(approved) & gentle & ~application.on_surface


def may_use_higher_rate_that_week(application: SeptageApplication) -> Fact:
    """Whether the load may use the higher rate, and none in its week was left on the surface of the same ground."""
    if (by_itself := may_use_higher_rate(application)).is_false:
        return by_itself
    on_surface = application.total_in_any(WEEK, rate_if(lambda each: each.on_surface), "Left on the surface that week")
    return by_itself & on_surface.within(constant(0, "gal/acre"))
