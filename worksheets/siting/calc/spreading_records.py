"""What siting needs to know of the spreading program's records. worksheets/joins/for_siting.py answers it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Protocol

from core.model.book import Book
from core.model.hooks import Hook
from core.programs.evidence import Objection
from core.rules.declaring import Rule
from core.values.quantities import Quantity
from worksheets.shared.site.structures import Structure


class SpreadingRecords(Protocol):
    def are_kept(self) -> bool:
        """Whether the workbook has the spreading program."""

    def solids_drawn_from(self, storage: Structure) -> Iterator[Quantity]:
        """The percent solids of each current manure source that is drawn from this storage."""

    def applications_to_land(self, *, with_log: bool) -> Iterator[Objection]:
        """Each application that is planned, or was logged in the last year."""

    def tons_spread(self, *, with_log: bool) -> Mapping[str, Decimal]:
        """The known weight that was logged in the last year and that is planned for each year, by the period's name."""

    def rules_on_question(self, question: str) -> Sequence[Rule]:
        """The spreading rules that test what this question of the checklist asks."""

    def question_denied(self, question: str) -> Iterator[Objection]:
        """Each no in the nutrient management plan that belies a yes to this question of the checklist."""

    def runoff_admitted(self) -> Iterator[Objection]:
        """A doubt, if the farm says that a feedlot or stored manure runs off into waters of the state."""

    def overflow_admitted(self) -> Iterator[Objection]:
        """An objection, if the farm says that manure storage has overflowed."""

    def storage_overfilled(self) -> Iterator[Objection]:
        """Each measured stock of manure that is more than its storage holds."""

    def unlisted_stacks(self, pile_names: Iterable[str]) -> Iterator[Objection]:
        """A doubt for each standing headland stack whose site has none of these names."""

    def pile_near_water_admitted(self) -> Iterator[Objection]:
        """A doubt, if the farm says that a pile lies in a water quality management area."""

    def bare_banks_admitted(self) -> Iterator[Objection]:
        """An objection, if the farm says that livestock are not kept from banks that they would strip."""


SPREADING_RECORDS = Hook[Callable[[Book], SpreadingRecords]]()


def spreading_records(book: Book) -> SpreadingRecords:
    (records_of,) = book.contributed(SPREADING_RECORDS)
    return records_of(book)
