"""What storage design needs to know of siting's and spreading's records. worksheets/joins/for_storage.py answers it."""

from collections.abc import Callable, Iterator
from typing import Protocol

from core.model.book import Book
from core.model.hooks import Hook
from core.programs.evidence import Objection
from core.values.days import Day
from worksheets.shared.site.structures import Structure


class OtherPrograms(Protocol):
    def lacks_cover(self, storage: Structure) -> bool:
        """Whether worksheet 2 lists this storage without an impermeable cover."""

    def unlined_on_susceptible_site(self, storage: Structure) -> Iterator[Objection]:
        """An objection, if this storage fails worksheet 4's test of unlined storage and groundwater."""

    def overflow_admitted(self) -> Iterator[Objection]:
        """An objection, if worksheet 5 says that waste storage is not kept from overflowing."""

    def began_populating(self) -> Day:
        """The day on which the approved facility was first populated with animals."""

    def liquid_drawn_from(self, storage: Structure) -> Iterator[Objection]:
        """Each current manure source whose solids, or else whose form, make it liquid under ch. NR 243."""

    def overfilled(self, storage: Structure) -> Iterator[Objection]:
        """Each day on which more manure was on hand than fits below the reserve."""


OTHER_PROGRAMS = Hook[Callable[[Book], OtherPrograms]]()


def other_programs(book: Book) -> OtherPrograms:
    (programs_in,) = book.contributed(OTHER_PROGRAMS)
    return programs_in(book)
