"""The facts of several storages in one table, with a column for each."""

from collections.abc import Callable, Iterable, Sequence

from core.model.book import Book
from core.values.quantities import Quantity
from reports.documents.parts import Box, Column, Table
from worksheets.shared.site.structures import Structure


def side_by_side(
    book: Book, structures: Sequence[Structure], facts_of: Callable[[Structure], Iterable[Box]], caption: str
) -> Table[str]:
    """A row for each fact that any of them has, in the order that each gives them."""
    facts = {each: {_heading(box): box.value for box in facts_of(each)} for each in structures}
    headings: list[str] = []
    for own in facts.values():
        place = len(headings)
        for heading in reversed(own):
            if heading not in headings:
                headings.insert(place, heading)
            place = headings.index(heading)

    def column_of(structure: Structure) -> Column[str]:
        return Column(book.name(structure), lambda heading: facts[structure].get(heading, "–"))

    return Table(headings, [Column("", str, width=1.2), *map(column_of, structures)], caption=caption)


def _heading(box: Box) -> str:
    unit = box.value.unit if isinstance(box.value, Quantity) else ""
    return f"{box.caption} ({unit})" if unit else box.caption
