"""Verdicts on limits that several sections of the code share, with the fix that each one gives."""

from decimal import ROUND_FLOOR

from core.model.views import derived_of_view
from core.rules.verdicts import Status, Verdict, require
from core.values.logic import at_most, equal
from core.values.numbers import rounded, show_number
from core.values.quantities import Quantity
from worksheets.shared.land.ground import Total
from worksheets.spreading.calc.applications import NutrientApplication
from worksheets.spreading.calc.manure_applications import ManureApplication

MOVE_BACK = "Leave that ground out of the spreadable acres, and measure from what is left."
_SETTLED_PLACES = 9


def within_limit(application: NutrientApplication, applied: Total, limit: Quantity, citation: str = "") -> Verdict:
    """Met where a total on the same ground keeps to its limit. The fix gives the most that this application may be."""
    return require(applied.within(limit), lambda: _most_allowed(application, applied, limit), citation=citation)


def _most_allowed(application: NutrientApplication, applied: Total, limit: Quantity) -> str:
    if (room := applied.room(limit)) is None:
        return ""
    if not isinstance(application, ManureApplication):
        return f"At most {show_number(rounded(room, 0, ROUND_FLOOR))} {limit.unit}."
    own, rate = applied.own.value, application.rate
    if not own or rate.value is None:
        return ""
    most = rounded(rounded(rate.value * room / own, _SETTLED_PLACES), rate.places or 0, ROUND_FLOOR)
    return f"At most {show_number(most)} {rate.unit}." if most else "That ground can take no more."


@derived_of_view
def within_nitrogen_need(application: NutrientApplication) -> Verdict:
    """Met where the nitrogen available to the crop is no more than it needs, less its credits."""
    return within_limit(application, application.nitrogen_total, application.conditions.allowance(application.year))


def p_index_within(index: Quantity, limit: Quantity, fix: str) -> Verdict:
    """Met where an average P Index keeps to its limit.

    SnapPlus reports whole numbers, so a mean that is worked out here and rounds to the limit is left for review.
    """
    verdict = require(at_most(index, limit), fix)
    is_typed = index.place is not None and not index.parts
    if verdict.status is Status.NOT_MET and not is_typed and equal(index.round(0), limit).is_true:
        return left_to_review(
            verdict, "The mean of the yearly values rounds to the limit. Use the average that SnapPlus reports."
        )
    return verdict


def left_to_review(failure: Verdict, doubt: str) -> Verdict:
    """A failure that turns on a doubtful reading of the rule, and so needs approval instead."""
    return failure.but(status=Status.NEEDS_APPROVAL, message=doubt)


def without_approval(application: ManureApplication) -> Status:
    """The status of an application that lacks an approval. A plan can still get one, but what is spread cannot."""
    return Status.NOT_MET if application.logged else Status.NEEDS_APPROVAL
