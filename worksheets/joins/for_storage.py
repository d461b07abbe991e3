"""What the siting worksheets, and the manure that is drawn from a storage, show of its design."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from core.model.book import Book
from core.programs.evidence import Objection, failures, shown_by
from core.rules.amounts import Amount, covered
from core.values.days import Day
from core.values.logic import less_than
from core.values.quantities import Quantity
from core.values.traced import Traced
from core.values.units import POUNDS_PER_TON, cubic_feet_in
from worksheets.shared.law import CafoLaw
from worksheets.shared.objections import answered_no
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.deadlines import Timeline
from worksheets.siting.records.odor import OdorSource
from worksheets.siting.records.runoff import Nonpoint
from worksheets.spreading.records.manure import Analysis, Basis, Source, State, Stock
from worksheets.storage.calc.capacity import usable_capacity
from worksheets.storage.calc.manure import in_unit
from worksheets.storage.calc.other_programs import OtherPrograms
from worksheets.storage.calc.structures import directly_upstream, unit_of
from worksheets.storage.records.structures import Measure

_HEAVIEST = Quantity(Decimal(16), unit="lb/gal")
"""No rule sets it. It is about the weight of wet sand, for tons of unknown density in storage measured in gallons."""
_MEASURES: dict[str, Measure] = {
    Basis.GALLONS: Measure.GALLONS,
    State.LIQUID: Measure.GALLONS,
    Basis.TONS: Measure.TONS,
    State.SOLID: Measure.TONS,
}
_IMPERMEABLE_COVER = "F4"
"""The practice's code on Chart 3 of worksheet 2."""


@dataclass(frozen=True)
class ProgramsForStorage(OtherPrograms):
    """The answers to storage design's questions. `OtherPrograms` says what each one means."""

    book: Book

    def lacks_cover(self, storage: Structure) -> bool:
        rows = self.book.where(OdorSource, OdorSource.structure, storage.id)
        return any(_IMPERMEABLE_COVER not in (OdorSource.practices.raw(row) or ()) for row in rows)

    def unlined_on_susceptible_site(self, storage: Structure) -> Iterator[Objection]:
        return failures(self.book, "siting.unlined-storage", about=storage)

    def overflow_admitted(self) -> Iterator[Objection]:
        return answered_no(self.book, self.book.form(Nonpoint).no_overflow)

    def began_populating(self) -> Day:
        return self.book.form(Timeline).began_populating

    def liquid_drawn_from(self, storage: Structure) -> Iterator[Objection]:
        for source in _sources_drawn_from(self.book, storage):
            thin = less_than(source.solids, CafoLaw.of(self.book).solid_from)
            if not source.retired.is_true:
                yield from shown_by(self.book, source, source.state.is_(State.LIQUID) if thin.is_blank else thin)

    def overfilled(self, storage: Structure) -> Iterator[Objection]:
        book = self.book
        days: defaultdict[date | None, list[Amount]] = defaultdict(list)
        for source in _sources_drawn_from(book, storage):
            for stock in book.where(Stock, Stock.source, source.id):
                days[stock.date.value].append(Amount(_in_unit_of(book, storage, source, stock.amount), stock))
        room = [Amount(usable_capacity(book, each)) for each in _counted_with(book, storage)]
        for stocks in days.values():
            if (fits := covered(book, stocks, room, "On hand", "Usable capacity")).is_false:
                yield Objection(" ".join(fits.reasons()), ~fits)


def _sources_drawn_from(book: Book, storage: Structure) -> Sequence[Source]:
    return book.where(Source, Source.storage, storage.id)


def _in_unit_of(book: Book, structure: Structure, source: Source, amount: Quantity) -> Quantity:
    """A stock in the storage's unit. It is entered in the unit of its source's latest analysis."""
    analyses = sorted(book.where(Analysis, Analysis.source, source.id), key=lambda each: each.sampled.or_earliest)
    clues: tuple[Traced[Any], ...] = (*(each.basis for each in reversed(analyses)), source.basis, source.state)
    unit = unit_of(book, structure)
    if next((_MEASURES[each.value] for each in clues if each.value), unit) == unit:
        return amount.named(amount.label, unit, 0)
    if unit == Measure.GALLONS:
        converted: Quantity = amount * POUNDS_PER_TON / source.density.otherwise(_HEAVIEST)
    else:
        converted = in_unit(book, structure, cubic_feet_in(amount))
    return converted.named(amount.label, unit, 0)


def _counted_with(book: Book, structure: Structure) -> Iterator[Structure]:
    """A storage, and those upstream from which no source is drawn, since its stock may then count theirs."""
    yield structure
    for feeder in directly_upstream(book, structure):
        if not _sources_drawn_from(book, feeder) and unit_of(book, feeder) == unit_of(book, structure):
            yield from _counted_with(book, feeder)
