"""How worksheets 3, 4 and 5 print a statement that is ticked, a volume with its unit, and a distance."""

from typing import Any

from core.values.logic import Fact
from core.values.quantities import Quantity
from core.values.traced import Traced
from reports.documents.parts import Cell, Ticks, Worded
from worksheets.shared.map.distances import Span


def statements(*answers: Fact) -> Ticks:
    """A line for each statement, ticked if it is affirmed. One that is denied says so, to tell it from a blank."""
    lines = [(f"{each.label}{' (answered no)' * each.is_false}", each.is_true) for each in answers]
    return Ticks(lines, answers, stacked=True)


def with_its_unit(amount: Quantity, *behind: Traced[Any]) -> Cell:
    """An amount for a column whose rows are not all in one unit."""
    return amount if amount.is_blank else Worded(str(amount), [amount, *behind])


def distance(feet: Quantity) -> Cell:
    """A distance, or words where the map shows only that there is nothing as near."""
    is_measured = feet.place and feet.place.field and feet.place.field.raw(feet.place.record) is None
    if is_measured and not feet.is_blank and not any(isinstance(each, Span) for each in feet.parts):
        return Worded(f"None within {feet}", [feet])
    return with_its_unit(feet)
