"""How worksheets 3, 4 and 5 print a statement that is ticked, an amount with its unit, and a row's entries."""

from collections.abc import Iterable
from typing import Any

from core.model.book import Book, derived
from core.model.fields import Field
from core.model.records import Record
from core.programs.sheets import Sheet
from core.values.logic import Fact
from core.values.quantities import Quantity
from core.values.traced import PlaceKey, Traced
from reports.documents.distances import to_nearest_or_none
from reports.documents.parts import ANSWERED_NO, CONTRADICTED, Cell, Ticks, Worded


@derived
def _contradicted_on(book: Book, sheet: Sheet) -> set[PlaceKey]:
    return {place.key for finding in sheet.findings(book) for place in finding.contradicted}


def statements(book: Book, sheet: Sheet, *answers: Fact) -> Ticks:
    """A line for each statement, ticked if it is affirmed and the sheet's rules find no record against it.

    One that is denied or contradicted says so, to tell it from a blank.
    """

    def line(answer: Fact) -> tuple[str, bool]:
        if answer.is_true and answer.place and answer.place.key in _contradicted_on(book, sheet):
            return f"{answer.label}{CONTRADICTED}", False
        return f"{answer.label}{ANSWERED_NO * answer.is_false}", answer.is_true

    return Ticks([line(each) for each in answers], answers, stacked=True)


def with_its_unit(amount: Quantity, *behind: Traced[Any]) -> Cell:
    """An amount for a column whose rows are not all in one unit."""
    return amount if amount.is_blank else Worded(str(amount), [amount, *behind])


def distance(feet: Quantity) -> Cell:
    """A distance with its unit, or words where the map shows only that there is nothing as near."""
    cell = to_nearest_or_none(feet)
    return with_its_unit(feet) if cell is feet else cell


def entries_in_words(book: Book, row: Record, fields: Iterable[Field[Any, Any]]) -> Worded:
    """Those of these entries that are filled in, each after its label."""
    filled = [entry for field in fields if not (entry := field.typed(row)).is_blank]
    words = (f"{each.label}: {each if isinstance(each, Quantity) else book.text(each)}." for each in filled)
    return Worded(" ".join(words), filled)
