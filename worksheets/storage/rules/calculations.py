"""TODO Calculation sheets that a second engineer can check by hand. They are the trace of the figures themselves."""

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Verdict
from worksheets.shared.site.people import Engineer, engineer_named
from worksheets.storage.calc.vessels import designed


@rule("siting.design-engineer", "ATCP 51.18(5)(c)", "The engineer who seals the design")
def design_engineer(book: Book) -> Verdict | None:
    """A storage design must name the qualified engineer or engineering practitioner who signs it."""
    return engineer_named(book.form(Engineer)) if designed(book) else None
