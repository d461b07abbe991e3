"""The WPDES permit box with which worksheets 3, 4 and 5 each begin, and the frame that the three share."""

from collections.abc import Callable, Iterable, Iterator

from core.model.book import Book
from core.rules.checking import is_met
from core.rules.declaring import Rule
from reports.documents.common import applicant_certifies
from reports.documents.parts import Box, Form, Part, Row, Section, Ticks
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.facility import Permit

_HELD = (
    "A copy of the operator's WPDES permit is enclosed in place of this worksheet. The permit is for this facility, "
    "and is based on housing for at least the animal units requested."
)


def waivable_worksheet(
    book: Book,
    number: int,
    title: str,
    citation: str,
    waiver: Rule,
    items: Callable[[Book], Iterable[Part]],
    *,
    box_number: str = "",
) -> Section:
    """A worksheet with its items or, where a permit stands in for them, with the permit and the applicant's word."""
    key, is_waived = f"worksheet-{number}", is_met(book, waiver)
    box = Row(Ticks([(_HELD, is_waived)], stacked=True), number=box_number, title=f"WPDES permit ({waiver.citation})")
    parts: list[Part]
    if is_waived:
        statement = (
            "I certify that the operator holds the enclosed WPDES permit, that it is for this proposed facility, and "
            "that it is based on housing for at least the animal units requested. I submit it in place of "
            f"worksheet {number}."
        )
        parts = [Form([box, *_permits(book)]), applicant_certifies(book, key, statement)]
    else:
        parts = [Form([box]), *items(book)]
    return Section(f"Worksheet {number} · {title}", parts, citation=citation, anchor=key, new_page=True)


def _permits(book: Book) -> Iterator[Row]:
    for permit in (each for each in book.rows(Permit) if each.copy.value):
        yield Row(permit.number, permit.issued, permit.animal_units, Box(animal_units(book), "Animal units requested"))
        yield Row(permit.in_force, permit.same_facility, Box(permit.copy, width=2))
