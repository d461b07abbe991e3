"""Worksheet 1 of the application: animal units."""

from core.model.book import Book
from reports.documents.common import applicant_certifies
from reports.documents.parts import Cell, Column, Form, Part, Prose, Row, Section, Table, Tone, column
from reports.documents.siting.answers import statements
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.site.animal_units import animal_units, factor, group_units
from worksheets.shared.site.herd import HerdGroup, entered_groups, every_group
from worksheets.siting.pages.worksheet1 import WORKSHEET_1
from worksheets.siting.records.application import HerdScope

_CERTIFICATION = (
    "I certify that this worksheet gives the most livestock of each type for which approval is requested, and that it "
    "is complete and accurate to the best of my knowledge."
)


def worksheet_1(book: Book) -> Section:
    related = book.form(HerdScope).includes_related
    method = Prose(
        "Head requested is the most to be kept on at least ",
        ApprovalLaw.of(book).counting_days,
        " in any 12 months. The total is item 8 of the application, and becomes the approved maximum.",
        tone=Tone.NOTE,
    )
    parts: list[Part] = [
        method,
        _herd(book),
        Form([Row(statements(book, WORKSHEET_1, related))]),
        applicant_certifies(book, "worksheet-1", _CERTIFICATION),
    ]
    return Section("Worksheet 1 · Animal units", parts, citation="ATCP 51.04", anchor="worksheet-1")


def _herd(book: Book) -> Table[HerdGroup]:
    def factor_used(group: HerdGroup) -> Cell:
        """A factor that is printed has to be checked, so that of a type with no head is left out."""
        return "" if group.head.is_blank and group.head_today.is_blank else factor(book, group)

    def units(group: HerdGroup) -> Cell:
        return "" if group.head.is_blank else group_units(book, group)

    groups, entered = every_group(book), entered_groups(book)
    first_of = {group.livestock.species: group for group in reversed(groups)}
    species = {group.id: each.label for each, group in first_of.items()}
    columns: list[Column[HerdGroup]] = [
        Column("Livestock", lambda group: species.get(group.id, ""), width=0.7),
        Column("Animal type", lambda group: group.livestock.label, width=2.6, footer="Total animal units"),
        Column("Factor", factor_used, numeric=True, width=0.6),
        column(HerdGroup.head, "Head requested"),
        Column("Animal units", units, numeric=True, footer=animal_units(book)),
    ]
    if any(not group.head_today.is_blank for group in entered):
        columns.append(column(HerdGroup.head_today, width=0.8))
    if any(group.note.value for group in entered):
        columns.append(column(HerdGroup.note, width=1.6))
    return Table(groups, columns, lead=2, boxed=True)
