"""TODO NR 502.12(8): where a new or expanded site may be."""

from core.model.book import Book
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, either, require, unless
from core.values.logic import NO, more_than
from core.values.quantities import Quantity
from worksheets.compost.calc.tier import is_larger_tier
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.location import DISTANCES, Separation, Setting, separations
from worksheets.compost.records.materials import MaterialType
from worksheets.compost.rules.applicability import excused_from
from worksheets.compost.terms import Duty, takes_any

_PUTRESCIBLE = [
    each
    for each in MaterialType
    if each not in (MaterialType.LEAVES, MaterialType.BRUSH, MaterialType.WOOD, MaterialType.SAWDUST)
]


def setback_distance(book: Book, row: Separation, *, large: bool) -> Quantity:
    return SiteLaw.of(book).distances.number(row.id, "large" if large else "small")


@rule("compost.location-exemption", "NR 502.12(8)", "Excused: locational criteria")
def location_exemption(book: Book) -> Verdict | None:
    return excused_from(book, Duty.LOCATION)


@rule("compost.floodplain", "NR 502.12(8)(a)1.", "Outside the floodplain", rests_on=DISTANCES)
def floodplain(book: Book) -> Verdict:
    return require(~book.form(Setting).in_floodplain, "Move the site. This cannot be waived.")


@rule("compost.distance", "NR 502.12(8)", "Distance", each=separations)
def distance(book: Book, row: Separation) -> Verdict:
    def beyond(*, large: bool) -> Verdict:
        limit = setback_distance(book, row, large=large)
        return require(more_than(row.distance, limit), f"Keep more than {limit} away, or get DNR's written waiver.")

    small, large = beyond(large=False), beyond(large=True)
    verdict = (
        small
        if setback_distance(book, row, large=True).value == setback_distance(book, row, large=False).value
        else either(is_larger_tier(book), large, small)
    )
    waived = approved(book, row.waived, row.waiver)
    spared, because = NO, ""
    if DISTANCES.shipped.tagged(row.id, "screened"):
        spared, because = book.form(Setting).screened, "The site is screened from view."
    elif DISTANCES.shipped.tagged(row.id, "birds"):
        spared, because = ~takes_any(book, *_PUTRESCIBLE), "No putrescible waste is handled."
    return unless(waived, unless(spared, verdict, because), "DNR has waived it in writing.")
