"""TODO Worksheet 5, assembled from its parts, with its two signatures."""

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Verdict
from worksheets.shared.site.people import Engineer, engineer_named
from worksheets.siting.records.runoff_page import RunoffEngineer


def engineer(book: Book) -> Engineer:
    second = book.form(RunoffEngineer)
    return second if second.separate.is_true else book.form(Engineer)


@rule("siting.runoff-engineer", "ATCP 51.20(8)", "The engineer who certifies worksheet 5")
def runoff_engineer(book: Book) -> Verdict:
    """Worksheet 5 must name the qualified engineer or engineering practitioner who signs it."""
    return engineer_named(engineer(book))
