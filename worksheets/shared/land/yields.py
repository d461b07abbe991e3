"""Yield goals against the harvests on record, and the phosphate removal on which a limit may rest."""

from collections.abc import Sequence
from decimal import Decimal

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.values.logic import more_than
from core.values.quantities import Quantity, total
from core.values.units import WHOLE
from worksheets.shared.land.crops import CropYear, crops_of, may_be_harvested, nutrient_removed, yield_of
from worksheets.shared.law import Standard2005

_RECENT_YEARS = 5


def recent_yields(book: Book, row: CropYear) -> Sequence[Quantity]:
    """The field's last few harvests of the same crop, before this year's."""
    field, year = book.follow(row.field), row.year.value or 0
    earlier = (each for past, each in sorted(crops_of(book, field).items() if field else ()) if past < year)
    same = (each for each in earlier if each.crop.value is row.crop.value and may_be_harvested(book, each))
    return [each.harvest for each in same if each.harvest.value is not None][-_RECENT_YEARS:]


def highest_goal(book: Book, usual: Quantity) -> Quantity:
    """The highest yield goal that NRCS 590 allows over a usual yield."""
    return usual * (WHOLE + Standard2005.of(book).yield_margin) / WHOLE


@derived
def _best_on_farm(book: Book, crop: str) -> Quantity | None:
    rows = (row for row in book.where(CropYear, CropYear.crop, crop) if CropYear.harvest.raw(row))
    best = max(
        (row for row in rows if may_be_harvested(book, row)),
        key=lambda row: CropYear.harvest.raw(row) or Decimal(0),
        default=None,
    )
    return best.harvest if best else None


def _weighed_yield(book: Book, row: CropYear) -> Quantity:
    """The yield, in conflict with the field's recent harvests, or with none the farm's best, if it is too high."""
    expected = yield_of(book, row)
    if row.crop.value is None or not expected.place or expected.place.field is not CropYear.goal:
        return expected
    usual: Quantity | None
    if yields := recent_yields(book, row):
        usual, source = (total(yields) / len(yields)).named("Mean yield", places=1), "the field's recent yields"
    else:
        usual, source = _best_on_farm(book, row.crop.value), "the farm's best yield of that crop"
    if usual is None or not more_than(expected, highest_goal(book, usual)).value:
        return expected
    return reconciled(book, expected, usual, source)


@derived
def removal_of(book: Book, row: CropYear) -> Quantity:
    """The P₂O₅ that the crop removes, in conflict with the yields where an entry claims more than they bear out."""
    tabled = nutrient_removed(book, row, "phosphate", _weighed_yield(book, row))
    if more_than(row.removal, tabled).value:
        return reconciled(book, row.removal, tabled, "the yield and A2809's tables", stands_in=True)
    return row.removal.otherwise(tabled)
