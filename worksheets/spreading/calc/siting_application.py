"""What spreading needs to know of a siting application. worksheets/joins/for_spreading.py answers it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from core.model.book import Book
from core.model.hooks import Hook
from core.model.records import Record
from core.programs.evidence import Objection
from core.values.logic import Fact
from core.values.quantities import Quantity


class SitingApplication(Protocol):
    def is_held(self) -> bool:
        """Whether the workbook has the siting program."""

    def share_spread(self) -> Quantity:
        """Worksheet 3's entry for the percent of the waste that is applied to land."""

    def piles_near_water(self) -> Sequence[tuple[Record, Fact]]:
        """Each manure pile on worksheet 5, and whether it lies unconfined near water."""

    def overflow_admitted(self) -> Iterator[Objection]:
        """An objection, if worksheet 5 says that waste storage is not kept from overflowing."""

    def lot_runoff(self) -> Iterator[Objection]:
        """Each animal lot that fails a runoff standard."""

    def bare_banks_admitted(self) -> Iterator[Objection]:
        """An objection, if worksheet 5 says that livestock are not kept from banks that they would strip."""


SITING_APPLICATION = Hook[Callable[[Book], SitingApplication]]()


def siting_application(book: Book) -> SitingApplication:
    (application_in,) = book.contributed(SITING_APPLICATION)
    return application_in(book)
