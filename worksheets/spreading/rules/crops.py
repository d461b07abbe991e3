"""A2809 and NRCS 590 V.A.1: each crop's nitrogen need, credits, removal and yield goal."""

from collections.abc import Iterator, Sequence

from core.model.book import Book, has_rows
from core.rules.declaring import rule
from core.rules.logs import Log
from core.rules.verdicts import Verdict, advise, require, worst
from core.values.logic import NO, Fact, all_of, answered, at_most, holds, less_than, more_than
from core.values.quantities import total
from core.values.traced import filled
from worksheets.shared.land.crops import CropYear, crops_of, may_be_harvested, needs_of, nutrient_removed, tabled_credit
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.yields import highest_goal, recent_yields

_FEWEST_YIELDS = 3


def _fields(book: Book) -> Sequence[str | None]:
    return [*(field.id for field in book.rows(CropField)), None]


_CROP_CHECKS = Log[CropYear](
    _fields, lambda book, id: ((row, row) for row in book.where(CropYear, CropYear.field, id)), pooled=True
)


@rule("spreading.crops", "NR 151.07", "Crops are listed")
def listed(book: Book) -> Verdict:
    """The crops of each field must be listed. This is Headland's own check, since every rate follows from them."""
    return require(has_rows(CropYear, book.rows(CropYear)))


def _impossible_dates(book: Book, row: CropYear, year: int) -> Iterator[Fact]:
    planted, harvested = row.planted.value, row.harvested.value
    if planted and planted.year > year:
        yield holds(False, row.planted, otherwise=f"It is planted after {year}, its year of harvest.")
    if harvested and not year <= harvested.year <= year + 1:
        yield holds(False, row.harvested, otherwise=f"It is not harvested in {year}, or in the winter after.")
    if planted and harvested and harvested <= planted:
        yield row.harvested.after(row.planted)
    if not row.harvest.is_blank and not may_be_harvested(book, row):
        yield holds(False, row.harvest, otherwise="It has a yield, and is not yet harvested.")


def _allows_more_than_a2809(book: Book, field: CropField, row: CropYear) -> Fact:
    """Whether a typed credit, removal or need is kinder than A2809's. A need that has a ceiling is held to that."""
    needs, kinder = needs_of(book, row), NO
    if not row.legume_credit.is_blank:
        kinder |= less_than(row.legume_credit, tabled_credit(book, field, row))
    if not row.removal.is_blank:
        kinder |= more_than(row.removal, nutrient_removed(book, row, "phosphate"))
    if needs.ceiling is None:
        kinder |= more_than(row.need, needs.tabled)
    return kinder


@_CROP_CHECKS.rule("spreading.crop", "UW-Extension A2809", "A crop's nitrogen need and removal")
def figures(book: Book, row: CropYear) -> Verdict:
    """Each crop's nitrogen need and P₂O₅ removal must come from A2809, or from a source that is named. Headland also
    checks that its dates are possible, and allows corn no more nitrogen than the top of A2809's range.
    """
    field, year, needs = book.follow(row.field), row.year.value, needs_of(book, row)
    if field is None or year is None:
        return require(answered(row.field, row.year, row.crop))
    if impossible := list(_impossible_dates(book, row, year)):
        return require(all_of(*impossible), "Correct the entry.")
    is_typed_over = bool(filled([row.need, row.legume_credit, row.removal]))
    source = [row.source] if is_typed_over else []
    once = holds(crops_of(book, field)[year] is row, row.year, otherwise="That field and year are listed twice.")
    verdict = require(answered(row.crop, needs.allowance, needs.removal, *source) & once, "Keep one row.")
    if not is_typed_over:
        return verdict
    if needs.ceiling is not None:
        capped = require(at_most(row.need, needs.ceiling), "A2809 allows corn no more, so that is used.")
        verdict = worst(verdict, capped)
    kinder = _allows_more_than_a2809(book, field, row)
    note = advise(kinder, "The figure typed allows more than A2809's, and must be justified.")
    return worst(verdict, note) if note else verdict


@_CROP_CHECKS.rule("spreading.yield-goal", "NRCS 590 (2005) V.A.1.b", "A realistic yield goal")
def yield_goal(book: Book, row: CropYear) -> Verdict | None:
    """A yield goal should be at most {Standard2005.yield_margin} above the field's recent average for that crop."""
    if not row.harvest.is_blank or len(yields := recent_yields(book, row)) < _FEWEST_YIELDS:
        return None
    most = highest_goal(book, total(yields) / len(yields))
    return advise(more_than(row.goal, most), "The goal is well above this field's recent yields.")
