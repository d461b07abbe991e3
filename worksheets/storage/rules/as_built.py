"""ATCP 51.18(5) and (6): the as-built survey, and how the storage that it found departs from its design."""

from decimal import Decimal

from core.model.book import Book
from core.model.fields import NumberField
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, attest, provided, require, worst
from core.values.logic import Fact, answered, any_of, claimed, holds, less_than, more_than
from core.values.quantities import Quantity
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import liner_of, linings_of, surveyed, thickness_of, was_made
from worksheets.storage.calc.capacity import rating, rating_as_designed, reserve_is_credible
from worksheets.storage.calc.elevations import floor_elevation
from worksheets.storage.calc.levels import operating_volume
from worksheets.storage.calc.lowered_floor import lowered_by
from worksheets.storage.calc.structures import shape_of
from worksheets.storage.records.as_built import AsBuilt
from worksheets.storage.records.construction import Construction, Deviation
from worksheets.storage.records.earthwork import Earthwork

_NEARLY_ALL = Quantity(Decimal("0.99"))
_A_TENTH = Quantity(Decimal("0.1"), unit="ft")
"""No rule sets these. A smaller difference in capacity or in grade is within the rounding of a survey."""


@rule("siting.as-built-survey", "ATCP 51.18(5)", "The as-built survey is complete", each=surveyed)
def survey_is_whole(book: Book, structure: Structure) -> Verdict:
    """Headland's own check is that an as-built survey has been made, gives every measurement, and leaves room for
    waste below the reserve.
    """
    survey, rated = book.slot(AsBuilt, structure), rating(book, structure)
    has_room = more_than(operating_volume(book, structure), 0).failing_with("It has no room below its reserve.")
    specified = (each for each in linings_of(book, structure) if each.of(book.slot(Earthwork, structure)).value)
    thicknesses = (thickness_of(book, structure, each) for each in specified)
    whole = has_room & answered(survey.liner, floor_elevation(book, structure), *thicknesses)
    return worst(
        require(whole.said(lambda: f"As built, it holds {rated.capacity}."), "Check the survey, or enlarge it."),
        require(was_made(book, structure), "Correct the date, or survey it again."),
        require(reserve_is_credible(book, structure), "Correct the survey."),
    )


def _is_thinner(book: Book, structure: Structure, lining: NumberField) -> Fact:
    built, planned = thickness_of(book, structure, lining), lining.of(book.slot(Earthwork, structure))
    return claimed(less_than(built, planned)).said(lambda: f"{built.label}: {built}; the design's, {planned}.")


def _departs(book: Book, structure: Structure) -> Fact:
    """Whether the survey itself shows a deviation: less capacity, a lower floor, or another or thinner liner."""
    built, planned = rating(book, structure).capacity, rating_as_designed(book, structure).capacity
    drop = lowered_by(book, structure).named("Floor lowered by", "ft", 2)
    liner, specified = liner_of(book, structure), book.slot(Construction, structure).liner
    is_other = None not in (liner.value, specified.value) and liner.value is not specified.value
    return any_of(
        claimed(less_than(built, planned * _NEARLY_ALL)).said(lambda: f"It holds {built}; the design, {planned}."),
        claimed(more_than(drop, _A_TENTH)).said(lambda: f"Its floor lies {drop} deeper than it was designed."),
        holds(is_other, liner, specified, otherwise="").said("Its liner is not the one designed."),
        *(_is_thinner(book, structure, each) for each in linings_of(book, structure)),
    )


@rule("siting.as-built-deviations", "ATCP 51.18(6)", "Deviations from the design are listed", each=surveyed)
def deviations_listed(book: Book, structure: Structure) -> Verdict:
    """Storage may not deviate materially from its filed design without authorization, so Headland asks that every
    deviation be listed. Whether one is material is for the engineer to say.
    """
    listed = attest(book.slot(AsBuilt, structure).all_listed, fix="List each deviation.")
    if book.where(Deviation, Deviation.structure, structure.id):
        return listed
    if not (departs := _departs(book, structure)).is_true:
        grade = [lowered_by(book, structure)] if shape_of(book, structure) else []
        return provided(answered(rating(book, structure).capacity, *grade), listed, "")
    return worst(require(~departs, "List it as a deviation, and say whether it is material."), listed)
