"""What the spreading program's records show of the statements in a siting application."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from core.model.book import Book, folded
from core.programs.catalog import catalog_of, programs_of
from core.programs.evidence import Objection, failures, shown_by
from core.rules.declaring import Rule
from core.values.logic import Fact
from core.values.quantities import Quantity
from worksheets.shared.land.applications import YEAR
from worksheets.shared.objections import answered_no, doubt
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.spreading_records import SpreadingRecords
from worksheets.siting.calc.waste_and_nutrients import in_tons
from worksheets.spreading.program import SPREADING
from worksheets.spreading.records.applications import Application, Measured, Planned
from worksheets.spreading.records.farm import Plan, Prohibitions
from worksheets.spreading.records.manure import Analysis, Source
from worksheets.spreading.records.winter import Stack

_RULES_ON_QUESTION = {
    "1a": ("spreading.field",),
    "1b": ("spreading.soil-loss", "spreading.2015-conduits"),
    "1c": ("spreading.2005-wells",),
    "1d": ("spreading.2005-winter-site", "spreading.2005-winter-rate"),
    "1e": ("spreading.2005-upslope",),
    "1f": ("spreading.2005-fall-nitrogen", "spreading.2005-fall-fertilizer"),
    "2": ("spreading.tolerable-loss",),
    "3a": ("spreading.field-tested",),
    "4": (
        "spreading.crop",
        "spreading.entry",
        "spreading.nitrogen",
        "spreading.fertilizer-nitrogen",
        "spreading.yield-goal",
    ),
    "5": ("spreading.land-nitrogen", "spreading.land-phosphorus"),
    "6": ("spreading.phosphorus", "spreading.fertilizer-phosphorus"),
    "8a": ("spreading.2005-surface-rate",),
    "8b": ("spreading.2005-near-water",),
    "9": ("spreading.source",),
}
_ALSO_ASKED_IN_THE_PLAN = {"3a": (Plan.laboratory,), "3c": (Plan.laboratory,), "4": (Plan.current, Plan.sited)}


@dataclass(frozen=True)
class SpreadingForSiting(SpreadingRecords):
    """The answers to siting's questions. `SpreadingRecords` says what each one means."""

    book: Book

    def are_kept(self) -> bool:
        return any(program.name == SPREADING.name for program in programs_of(self.book))

    def solids_drawn_from(self, storage: Structure) -> Iterator[Quantity]:
        """Each is from the source's latest analysis, or else is the source's own figure."""
        for source in self.book.rows(Source):
            if source.storage.value == storage.id and not source.retired.value:
                analyses = [each for each in self.book.rows(Analysis) if each.source.value == source.id]
                dated = [each for each in analyses if each.sampled.value and each.solids.value is not None]
                yield max(dated, key=lambda each: each.sampled.or_earliest).solids if dated else source.solids

    def applications_to_land(self, *, with_log: bool) -> Iterator[Objection]:
        since = self.book.as_of.or_latest - timedelta(YEAR)
        for kind in reversed(_tables(with_log)):
            for row in self.book.rows(kind):
                if row.date.or_latest > since:
                    yield from shown_by(self.book, row, Fact(True, parts=(row.date,)), "Waste is applied to land.")

    def tons_spread(self, *, with_log: bool) -> Mapping[str, Decimal]:
        since = self.book.as_of.or_latest - timedelta(YEAR)
        tons: defaultdict[str, Decimal] = defaultdict(Decimal)
        for kind in _tables(with_log):
            for row in self.book.rows(kind):
                if (day := row.date.value) and row.unit.value and day > since:
                    period = "Logged in the last year" if kind is Application else f"Planned for {day.year}"
                    tons[period] += in_tons(row.total, row.unit.value).value or 0
        return tons

    def rules_on_question(self, question: str) -> Sequence[Rule]:
        return [catalog_of(self.book).rules[id] for id in _RULES_ON_QUESTION.get(question, ())]

    def question_denied(self, question: str) -> Iterator[Objection]:
        for field in _ALSO_ASKED_IN_THE_PLAN.get(question, ()):
            yield from answered_no(self.book, field.of(self.book.form(Plan)))

    def runoff_admitted(self) -> Iterator[Objection]:
        if (no_runoff := self.book.form(Prohibitions).no_runoff).is_false:
            words = "The spreading records say that a feedlot or stored manure runs off into waters of the state."
            yield doubt(words, no_runoff)

    def overflow_admitted(self) -> Iterator[Objection]:
        return answered_no(self.book, self.book.form(Prohibitions).no_overflow)

    def storage_overfilled(self) -> Iterator[Objection]:
        return failures(self.book, "spreading.stock-fits")

    def unlisted_stacks(self, pile_names: Iterable[str]) -> Iterator[Objection]:
        listed, today = set(map(folded, pile_names)), self.book.as_of
        for stack in self.book.rows(Stack):
            stands = not stack.begun.after(today).is_true and not stack.removed.after(today).is_false
            if stands and folded(stack.site.text) not in listed:
                name = self.book.name(stack)
                words = f"The headland stack {name} still stands. List it as a pile under its site's name."
                yield doubt(words, stack.removed)

    def pile_near_water_admitted(self) -> Iterator[Objection]:
        if (no_piles := self.book.form(Prohibitions).no_piles).is_false:
            words = "The spreading records say that a pile lies in a water quality management area, and none here does."
            yield doubt(words, no_piles)

    def bare_banks_admitted(self) -> Iterator[Objection]:
        return answered_no(self.book, self.book.form(Prohibitions).banks)


def _tables(with_log: bool) -> Sequence[type[Measured]]:
    return (Application, Planned) if with_log else (Planned,)
