"""TODO Worksheet 1: animal units, and the room left under the next threshold."""

from collections.abc import Iterator
from typing import NamedTuple

from core.layout.blocks import Block, Boxes, Cell, Column, Hint, Note, Section, Table, column
from core.model.book import Book, derived
from core.programs.sheets import Sheet
from core.values.logic import less_than
from core.values.quantities import Quantity
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.site.animal_units import animal_units, animal_units_today, factor, group_units
from worksheets.shared.site.facility import Permit
from worksheets.shared.site.herd import HerdGroup, every_group
from worksheets.shared.site.signatures import applicant_signs
from worksheets.siting.calc.approval import existing_right, lower_threshold_stands
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.approval import Ordinance
from worksheets.siting.records.worksheet1 import HerdScope


class Threshold(NamedTuple):
    meaning: str
    limit: Quantity
    reachable: bool
    """Whether the herd may equal the limit without crossing it."""


def _thresholds(book: Book) -> Iterator[Threshold]:
    ordinance, state = book.form(Ordinance), ApprovalLaw.of(book).threshold
    yield Threshold("the State's threshold for approval and the nutrient checklist", state, False)
    yield Threshold("longer setbacks and the odor standard", ApplicationLaw.of(book).large_facility, False)
    lower = less_than(ordinance.threshold, state).value
    if ordinance.own_threshold.is_true and (not lower or lower_threshold_stands(book).is_true):
        yield Threshold("the local threshold", ordinance.threshold, bool(lower))
    if (right := existing_right(book)) is not None:
        yield Threshold("the size allowed without a new approval", right, True)
    for permit in book.rows(Permit):
        yield Threshold("the size in the WPDES permit", permit.animal_units, True)


@derived
def next_threshold(book: Book) -> Threshold | None:
    units = animal_units(book).value
    ahead = [
        (limit, each.reachable, each)
        for each in _thresholds(book)
        if units is not None and (limit := each.limit.value) is not None
        if units < limit or (each.reachable and units == limit)
    ]
    return min(ahead, key=lambda entry: entry[:2])[2] if ahead else None


def head_that_fit(book: Book, group: HerdGroup) -> Quantity | None:
    """How many more of this type alone stay under the next threshold."""
    if (threshold := next_threshold(book)) is None:
        return None
    room = (threshold.limit - animal_units(book)) / factor(book, group)
    if threshold.reachable:
        return room.floor()
    return room.ceiling() - 1


def layout(book: Book) -> Iterator[Block]:
    def units(group: HerdGroup) -> Cell:
        return group_units(book, group) if group.head.value else ""

    def room(group: HerdGroup) -> Cell:
        return "" if (head := head_that_fit(book, group)) is None else head

    total, threshold = animal_units(book), next_threshold(book)
    columns: list[Column[HerdGroup]] = [
        Column("Animal type", lambda group: group.livestock.label, width=3.1, footer="Total"),
        column(HerdGroup.head, "Head requested"),
        column(HerdGroup.head_today),
        Column("Factor", lambda group: factor(book, group), numeric=True, width=0.7),
        Column("Animal units", units, numeric=True, footer=total),
        Column("Room for (head)", room, numeric=True, printed=False),
        column(HerdGroup.note, width=1.3),
    ]
    yield Boxes([total, *([today] if not (today := animal_units_today(book)).is_blank else [])])
    if threshold:
        edge = "up to" if threshold.reachable else "to just under"
        yield Hint(f"“Room for” counts {edge} {threshold.limit}: {threshold.meaning}.")
    elif total.is_blank:
        yield Hint("The next size threshold is shown here once the herd is entered.")
    else:
        yield Hint("The herd is past every size threshold in this application.")
    days = ApprovalLaw.of(book).counting_days
    yield Section(
        "Livestock",
        [
            Note(f"Head is the most to be kept on at least {days} in a year. The total becomes the approved maximum."),
            Hint("Leave a type empty if none is kept. For a weight on the edge of two rows, use the higher factor."),
            Table("Herd", every_group(book), columns, kind=HerdGroup),
            book.form(HerdScope).includes_related,
        ],
    )
    yield applicant_signs(book, "worksheet-1", "Worksheet 1: the livestock for which approval is requested.")


WORKSHEET_1 = Sheet(
    "worksheet-1",
    "Worksheet 1 · Animal units",
    "ATCP 51.04",
    short="1  Animal units",
    layout=layout,
    rules=["RULES"],
)
