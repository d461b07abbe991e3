"""NR 502.12(8): where a new or expanded site may be."""

from core.model.book import Book
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, either, require, unless
from core.values.quantities import Quantity
from worksheets.compost.calc.tier import is_larger_tier
from worksheets.compost.law import SiteLaw
from worksheets.compost.records.location import DISTANCES, Separation, Setting, separations
from worksheets.compost.records.materials import MaterialType
from worksheets.compost.rules.applicability import excused_from
from worksheets.compost.terms import Duty, takes_any
from worksheets.shared.setbacks import farther_than

_PUTRESCIBLE = [
    each
    for each in MaterialType
    if each not in (MaterialType.LEAVES, MaterialType.BRUSH, MaterialType.WOOD, MaterialType.SAWDUST)
]


def setback_distance(book: Book, row: Separation, *, large: bool) -> Quantity:
    """The distance from one feature for a site under sub. (5) or (6) or, if `large`, under sub. (7) or nonexempt."""
    return SiteLaw.of(book).distances.number(row.id, "large" if large else "small")


@rule("compost.location-exemption", "NR 502.12(8)", "Excused: locational criteria")
def location_exemption(book: Book) -> Verdict | None:
    """The locational criteria do not bind a facility that is exempt under sub. (2), (3) or (4), or one that is neither
    new nor expanded.
    """
    return excused_from(book, Duty.LOCATION)


@rule("compost.floodplain", "NR 502.12(8)(a)1.", "Outside the floodplain", rests_on=DISTANCES)
def floodplain(book: Book) -> Verdict:
    """No part of a new or expanded site may be in a floodplain, and DNR cannot waive this."""
    return require(~book.form(Setting).in_floodplain, "Move the site. This cannot be waived.")


@rule("compost.distance", "NR 502.12(8)", "Distance", each=separations)
def distance(book: Book, row: Separation) -> Verdict:
    """Unless DNR waives it in writing, a new or expanded site must be more than the listed distance from each feature,
    such as {SiteLaw.distances[private-well.small]} from a private well. The distance from highways and parks does not
    bind a screened site, nor that from runways a site with no putrescible waste.
    """

    def beyond(limit: Quantity) -> Verdict:
        return farther_than(limit).required_of(
            row.distance, f"Keep more than {limit} away, or get DNR's written waiver."
        )

    small, large = setback_distance(book, row, large=False), setback_distance(book, row, large=True)
    if (larger := is_larger_tier(book)).is_blank and large.value == small.value:
        verdict = beyond(small.given(large))
    else:
        verdict = either(larger, beyond(large), beyond(small))
    if DISTANCES.shipped.tagged(row.id, "screened"):
        verdict = unless(book.form(Setting).screened, verdict, "The site is screened from view.")
    elif DISTANCES.shipped.tagged(row.id, "birds"):
        verdict = unless(~takes_any(book, *_PUTRESCIBLE), verdict, "No putrescible waste is handled.")
    return unless(approved(book, row.waived, row.waiver), verdict, "DNR has waived it in writing.")
