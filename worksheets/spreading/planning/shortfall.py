"""An account of the manure that a season's plan does not place, and of why."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from core.model.book import Book, derived
from core.values.dates import show_date
from core.values.quantities import Quantity
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.balance import plans_from
from worksheets.spreading.calc.field_conditions import conditions_of
from worksheets.spreading.calc.manure import as_analyzed, latest
from worksheets.spreading.planning.offers import Offer, Refusal, offer_of
from worksheets.spreading.planning.supplies import Supply, lacking, supplies_of
from worksheets.spreading.records.applications import Planned
from worksheets.spreading.records.manure import Source


class FieldNote(NamedTuple):
    field: CropField
    name: str
    why: str

    @property
    def words(self) -> str:
        return f"{self.name}: {self.why}"


class Unplaced(NamedTuple):
    """A source with manure left over, with storage that would fill, or with too little data to plan."""

    source: Source
    name: str
    amount: Quantity
    why: str
    acres_lacking: int = 0
    fills: date | None = None
    limits: Sequence[FieldNote] = ()
    """What binds on each field, where there is manure to haul."""

    @property
    def words(self) -> str:
        return f"{self.name}: {self.why}"


class Shortfall(NamedTuple):
    unplaced: Sequence[Unplaced]
    left_out: Sequence[FieldNote]
    """The fields that have too little data, with what each lacks."""


def _answers(book: Book, field: CropField, supply: Supply, year: int) -> list[Offer | Refusal]:
    return [offer_of(book, field, hauling, year) for hauling in supply.haulings]


def _limit(book: Book, field: CropField, supply: Supply, year: int) -> FieldNote:
    """What binds in each window. Windows that have the same answer share it."""
    windows: dict[str, list[str]] = {}
    for hauling, answer in zip(supply.haulings, _answers(book, field, supply, year), strict=True):
        windows.setdefault(answer.words, []).append(hauling.name)
    parts = (words if len(windows) == 1 else f"{' and '.join(names)}: {words}" for words, names in windows.items())
    return FieldNote(field, book.name(field), " ".join(parts))


def _usual_rate(book: Book, supply: Supply) -> Decimal:
    """The mean rate of the source's plans or, with none, its windows' highest."""
    manure, rows = latest(book, supply.source), [row for _, row in plans_from(book, supply.source)]
    amount = sum(as_analyzed(manure, row.total, row.unit).value or 0 for row in rows)
    acres = sum((row.acres.value or 0 for row in rows), Decimal(0))
    return amount / acres if amount and acres else max(each.most * each.step for each in supply.haulings)


def _commonest_bar(answers: Sequence[tuple[CropField, Offer | Refusal]]) -> str:
    """The rule that keeps the manure off the most fields."""
    barred = defaultdict[str, set[CropField]](set)
    for field, answer in answers:
        for finding in answer.reasons if isinstance(answer, Refusal) and not answer.lacks_input else ():
            barred[finding.rule.title].add(field)
    if not barred:
        return ""
    title, count = max(((title, len(fields)) for title, fields in barred.items()), key=lambda each: each[1])
    return f"“{title}” stands in the way on {count:,} {'field' if count == 1 else 'fields'}."


def _not_hauled(book: Book, supply: Supply, year: int, amount: float) -> tuple[str, int]:
    """Why manure that will be on hand in a window has no row, and the acres that it lacks."""
    store, shown = supply.store, supply.amount(amount)
    answers = [(field, each) for field in book.rows(CropField) for each in _answers(book, field, supply, year)]
    offers = [each for _, each in answers if isinstance(each, Offer)]
    if any(each.amount(each.hauling.fewest) <= min(amount, store.spare(each.day)) for each in offers):
        return f"{shown} could be hauled, and some fields have room.", 0
    if any(store.spare(each.day) + 1 >= amount for each in offers):
        return f"The last {shown} on hand is too little to cover a field that has room, at the lowest rate.", 0
    waiting = len(list(_left_out(book, [supply], year)))
    lack = "1 field lacks entries" if waiting == 1 else f"{waiting:,} fields lack entries"
    if waiting and waiting == len(book.rows(CropField)):
        return f"{lack}, so whether there is room is not yet known.", 0
    rate = float(_usual_rate(book, supply))
    acres = ceil(amount / rate)
    needs = f"{acres:,} more {'acre' if acres == 1 else 'acres'} at {supply.amount(rate)}/acre"
    more = [_commonest_bar(answers), f"{lack}, and may have room." * bool(waiting)]
    return " ".join([f"No field has room for {shown}, which needs {needs}.", *filter(None, more)]), acres


def _unplaced(book: Book, supply: Supply, year: int) -> Unplaced:
    fields, store, left, shown = book.rows(CropField), supply.store, max(supply.unplaced, 0), supply.amount
    overflow, acres = store.overflow(), 0
    to_haul = min(max(left, overflow.amount if overflow else 0), supply.spare)
    sentences = [f"{shown(left)} of crop year {year}'s manure is not placed."] if left >= 1 else []
    if not supply.haulings:
        sentences.append("None of its spreading windows is still to come.")
    elif left - to_haul >= 1:
        when = "is made after the last hauling day" + (
            ", or does not fit in storage" if overflow else ", and waits for next season"
        )
        sentences.append(f"{shown(left - to_haul)} of it {when}.")
    if to_haul >= 1:
        words, acres = _not_hauled(book, supply, year, to_haul)
        sentences.append(words)
    if overflow:
        sentences.append(
            f"Its storage would be full on {show_date(overflow.day)}, and {shown(overflow.amount)} would not fit by "
            f"{show_date(store.until)}. Add a spreading window before it fills, or land or storage."
        )
    if not store.is_measured and (overflow or left - to_haul >= 1):
        sentences.append("What is on hand has not been measured, so it is estimated.")
    limits = [_limit(book, field, supply, year) for field in fields] if to_haul >= 1 else []
    fills = overflow.day if overflow else None
    return Unplaced(supply.source, book.name(supply.source), shown(left), " ".join(sentences), acres, fills, limits)


def _left_out(book: Book, supplies: Sequence[Supply], year: int) -> Iterator[FieldNote]:
    for field in book.rows(CropField):
        conditions = conditions_of(book, field)
        if any(conditions.crop_year(day) == year for day in _planned_days(book, field)):
            continue
        lacks = None
        for answer in (offer_of(book, field, each, year) for supply in supplies for each in supply.haulings):
            if isinstance(answer, Offer):
                break
            lacks = lacks or (answer if answer.lacks_input else None)
        else:
            if lacks:
                yield FieldNote(field, book.name(field), lacks.words)


def _planned_days(book: Book, field: CropField) -> list[date]:
    return [day for row in book.where(Planned, Planned.field, field.id) if (day := row.date.value)]


@derived
def shortfall_of(book: Book, year: int) -> Shortfall:
    """What the plan, as it stands, leaves over in this crop year."""
    supplies = supplies_of(book, year)
    unknown = [Unplaced(source, book.name(source), Quantity(None), words) for source, words in lacking(book, year)]
    left = [_unplaced(book, supply, year) for supply in supplies if supply.wants_hauling]
    return Shortfall([*left, *unknown], list(_left_out(book, supplies, year)))
