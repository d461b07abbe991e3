"""“Propose a plan”: a crop year's manure, placed on the fields around the rows that the planner keeps.

Each round asks the rules what every field could still take, and gives each field at most one more row. So rows on one
field share its room exactly as the rules count it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.model.book import Book, Change
from core.model.edits import Edit
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.applications import year_of
from worksheets.spreading.calc.field_conditions import conditions_of
from worksheets.spreading.planning.checking import Rows, cut_back
from worksheets.spreading.planning.choice import choose
from worksheets.spreading.planning.offers import Offer, offer_of
from worksheets.spreading.planning.shortfall import FieldNote, Unplaced, shortfall_of
from worksheets.spreading.planning.supplies import supplies_of
from worksheets.spreading.records.applications import Origin, Planned

Progress = Callable[[float], object]
"""It is told often what share of the work is done, from 0 to 1. To cancel, it raises, and the error passes through."""
_SHARE_CHOOSING = 0.8


class Proposal(NamedTuple):
    """A row that is proposed again just as it was is neither added nor removed."""

    edit: Edit
    added: Sequence[Planned]
    removed: Sequence[Planned]
    unplaced: Sequence[Unplaced]
    left_out: Sequence[FieldNote]


def _replaceable(book: Book, year: int) -> list[Planned]:
    """The year's rows that an earlier proposal made. One whose day has passed is left to be logged."""
    return [
        row
        for row in book.rows(Planned)
        if row.origin.value is Origin.PROPOSED and row.date.or_earliest >= book.as_of.or_latest
        if (field := book.follow(row.field)) and year_of(conditions_of(book, field), row) == year
    ]


def _one_round(draft: Book, year: int, progress: Progress, start: float, end: float) -> Rows:
    supplies, fields = [each for each in supplies_of(draft, year) if each.wants_hauling], draft.rows(CropField)
    haulings = [each for supply in supplies for each in supply.haulings if supply.store.spare(each.last) >= 1]
    offers: list[Offer] = []
    for done, field in enumerate(fields):
        progress(start + (end - start) * done / len(fields))
        offers += (offer for each in haulings if isinstance(offer := offer_of(draft, field, each, year), Offer))
    return {offer.row(steps): (offer, steps) for offer, steps in choose(supplies, offers)}


def _content(row: Planned) -> frozenset[tuple[str, object]]:
    return frozenset(row.values.items())


def propose(book: Book, year: int, progress: Progress = lambda share: None) -> Proposal:
    """The book is left as it is. The caller applies the edit, which one Undo takes back."""
    old = [row.fixed() for row in _replaceable(book, year)]
    replaced = {(row.table, row.id) for row in old}
    kept = [each for each in book if (each.table, each.id) not in replaced]
    draft, rows, done = book.draft(records=kept), Rows(), 0.0
    while more := _one_round(draft, year, progress, done, done := (done + _SHARE_CHOOSING) / 2):
        draft.apply([Change(None, row) for row in more])
        rows |= more
    rows = cut_back(draft, book.copy(records=kept), rows, lambda: progress(_SHARE_CHOOSING))
    unplaced, left_out = shortfall_of(draft, year)
    progress(1)
    had = {_content(row): row for row in old}
    unchanged = {had[_content(row)] for row in rows if _content(row) in had}
    removed = [row for row in old if row not in unchanged]
    in_order = sorted(rows, key=lambda row: (row.date.or_latest, row.field.value))
    added = [Planned.of(row.values) for row in in_order if _content(row) not in had]
    edit = Edit(book, f"Propose a plan for {year}").remove(*removed).put(*added)
    return Proposal(edit, added, removed, unplaced, left_out)
