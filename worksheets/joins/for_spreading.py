"""What a siting application shows of the farm's statements in the spreading program."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.model.book import Book
from core.model.records import Record
from core.programs.catalog import programs_of
from core.programs.evidence import Objection, failures
from core.values.logic import Fact, claimed
from core.values.quantities import Quantity
from worksheets.shared.objections import answered_no
from worksheets.siting.program import SITING
from worksheets.siting.records.runoff import ManurePile, Nonpoint
from worksheets.siting.records.waste_and_nutrients import LandBase
from worksheets.siting.terms import is_near_water, is_unconfined_pile
from worksheets.spreading.calc.siting_application import SitingApplication


@dataclass(frozen=True)
class SitingForSpreading(SitingApplication):
    """The answers to spreading's questions. `SitingApplication` says what each one means."""

    book: Book

    def is_held(self) -> bool:
        return any(program.name == SITING.name for program in programs_of(self.book))

    def share_spread(self) -> Quantity:
        return self.book.form(LandBase).spread

    def piles_near_water(self) -> Sequence[tuple[Record, Fact]]:
        """Without the siting program no page offers a pile's entries, so a blank is then not asked for."""
        book = self.book
        piles = [(pile, is_unconfined_pile(book, pile) & is_near_water(book, pile)) for pile in book.rows(ManurePile)]
        return [(pile, near if self.is_held() else claimed(near)) for pile, near in piles]

    def overflow_admitted(self) -> Iterator[Objection]:
        if self.is_held():
            yield from answered_no(self.book, self.book.form(Nonpoint).no_overflow)

    def lot_runoff(self) -> Iterator[Objection]:
        return failures(self.book, "siting.lot-conduit", "siting.lot-phosphorus")

    def bare_banks_admitted(self) -> Iterator[Objection]:
        if self.is_held():
            yield from answered_no(self.book, self.book.form(Nonpoint).banks_protected)
