"""The page of worksheet 1: animal units, and the room left under the next threshold."""

from collections.abc import Iterator

from core.layout.blocks import Block, Boxes, Cell, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.site.animal_units import animal_units, animal_units_today, factor, group_units
from worksheets.shared.site.herd import HerdGroup, entered_groups, every_group
from worksheets.siting.calc.approval import head_that_fit, next_threshold
from worksheets.siting.records.application import HerdScope
from worksheets.siting.records.approval import Project, Proposal
from worksheets.siting.rules import animal_units as animal_unit_rules


def _has_a_herd_today(book: Book) -> bool:
    is_new = book.form(Proposal).project.value is Project.NEW
    return not is_new or any(group.head_today.is_answer for group in entered_groups(book))


def layout(book: Book) -> Iterator[Block]:
    def units(group: HerdGroup) -> Cell:
        return group_units(book, group) if group.head.value else ""

    def room(group: HerdGroup) -> Cell:
        return "" if (head := head_that_fit(book, group)) is None else head

    total, threshold = animal_units(book), next_threshold(book)
    columns: list[Column[HerdGroup]] = [
        Column("Animal type", lambda group: group.livestock.label, width=3.1, footer="Total"),
        column(HerdGroup.head, "Head requested"),
        *([column(HerdGroup.head_today)] if _has_a_herd_today(book) else []),
        Column("AU per head", lambda group: factor(book, group), numeric=True, width=0.7),
        Column("Animal units", units, numeric=True, footer=total),
        Column("Room to add (head)", room, numeric=True, printed=False),
        column(HerdGroup.note, width=1.3),
    ]
    yield Section("The facility", [book.form(Proposal).project], printed=False)
    yield Boxes([total, *([today] if not (today := animal_units_today(book)).is_blank else [])])
    if threshold:
        edge = "up to" if threshold.reachable else "to just under"
        yield Hint(f"“Room to add” counts {edge} {threshold.limit}: {threshold.meaning}.")
    elif total.is_blank:
        yield Hint("The next size threshold is shown here once the herd is entered.")
    else:
        yield Hint("The herd is past every size threshold in this application.")
    days = ApprovalLaw.of(book).counting_days
    yield Section(
        HerdGroup.title,
        [
            Note(f"Head is the most to be kept on at least {days} in a year. The total becomes the approved maximum."),
            Hint("Leave a type empty if none is kept. For a weight on the edge of two rows, use the higher factor."),
            Table("Herd", every_group(book), columns, kind=HerdGroup),
            book.form(HerdScope).includes_related,
        ],
    )


WORKSHEET_1 = Sheet(
    "worksheet-1",
    "Worksheet 1 · Animal units",
    "ATCP 51.04",
    short="1  Animal units",
    layout=layout,
    rules=rules_in(animal_unit_rules),
)
