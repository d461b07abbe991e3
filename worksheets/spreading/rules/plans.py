"""Headland's own check that a planned application is not already in the log."""

from collections.abc import Sequence

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, require
from core.values.logic import holds
from worksheets.spreading.calc.season import logged_in_its_window
from worksheets.spreading.records.applications import Planned


def _to_come(book: Book) -> Sequence[Planned]:
    return [row for row in book.rows(Planned) if row.date.or_earliest >= book.as_of.or_latest]


@rule("spreading.plan-logged", "NR 151.07", "A plan that may be spread already", each=_to_come)
def not_yet_logged(book: Book, plan: Planned) -> Verdict:
    """Manure that is both planned and logged counts twice against the limits. This is Headland's own check for a
    planned application whose field has had the same manure earlier in the same spreading window.
    """
    found = "The log already has this source on this field in the same spreading window."
    return require(
        holds(not logged_in_its_window(book, plan), plan.date, otherwise=found),
        "Delete the planned row, unless it is a second pass.",
        otherwise=Status.ADVICE,
    )
