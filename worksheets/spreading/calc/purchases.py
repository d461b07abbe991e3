"""The fertilizer and lime that the farm has still to buy for a crop year."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import NamedTuple

from core.model.book import Book, derived
from core.values.days import Day
from core.values.quantities import Quantity, constant, greatest, total
from worksheets.shared.land.crops import crops_of, is_a
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.recommendations import Nutrient
from worksheets.spreading.calc.nutrient_balance import balance_of, still_to_come

_IN_SEASON = (7, 1)
"""The month and day on which a field must be held for it to count in a crop year."""


def fields_of_season(book: Book, year: int) -> list[CropField]:
    """The fields that have a crop that year, and those with none that the farm may hold then."""
    day = Day(date(year, *_IN_SEASON))
    return [each for each in book.rows(CropField) if year in crops_of(book, each) or not each.is_held(day).is_false]


def takes_up_only(book: Book, field: CropField, year: int, nutrient: Nutrient) -> bool:
    """Whether the figure is a legume's N, which is room for manure and nothing to buy."""
    row = crops_of(book, field).get(year)
    return nutrient is Nutrient.N and row is not None and is_a(row.crop, "legume").is_true


def _in_all(amount: Quantity, label: str, nutrient: Nutrient) -> Quantity:
    return amount.named(label, "tons" if nutrient is Nutrient.LIME else "lb", 0)


@derived
def to_buy_for(book: Book, year: int, nutrient: Nutrient, field: CropField) -> Quantity:
    """What the whole field is short, with what is entered for a day still to come."""
    is_spared = takes_up_only(book, field, year, nutrient)
    short = constant(0) if is_spared else greatest(balance_of(book, field, year, nutrient).short, constant(0))
    amount = (short + still_to_come(book, field, year, nutrient)) * field.acres
    return _in_all(amount, f"{nutrient.label} to buy, {book.name(field)}", nutrient)


class Purchase(NamedTuple):
    """One nutrient for the farm. One field's surplus never makes up for another's lack."""

    amount: Quantity
    """For the fields whose balance is known. It is blank if there is none."""
    left_out: Sequence[CropField]


@derived
def to_buy(book: Book, year: int, nutrient: Nutrient) -> Purchase:
    fields = fields_of_season(book, year)
    amounts = dict(zip(fields, book.memo.paced(partial(to_buy_for, book, year, nutrient), fields), strict=True))
    known = [each for each in amounts.values() if not each.is_blank]
    amount = total(known) if known else Quantity(None, parts=tuple(amounts.values()))
    left_out = [field for field, each in amounts.items() if each.is_blank]
    part = f", {len(known):,} of {len(fields):,} fields" if known and left_out else ""
    return Purchase(_in_all(amount, f"{nutrient.label} to buy{part}", nutrient), left_out)
