"""TODO Crops and yields by crop year, with A2809's nitrogen need, credits and removal."""

from collections.abc import Iterator, Sequence

from core.model.book import Book, has_rows
from core.rules.declaring import rule
from core.rules.logs import Log
from core.rules.verdicts import Verdict, advise, require, worst
from core.values.logic import NO, Fact, all_of, answered, at_most, holds, less_than, more_than
from core.values.quantities import total
from worksheets.shared.land.crops import CropYear, crops_of, may_be_harvested, needs_of, nutrient_removed, tabled_credit
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.yields import highest_goal, recent_yields

C = CropYear
_FEWEST_YIELDS = 3


def _fields(book: Book) -> Sequence[str | None]:
    return [*(field.id for field in book.rows(CropField)), None]


_CHECKS = Log[CropYear](_fields, lambda book, id: ((row, row) for row in book.where(C, C.field, id)), pooled=True)


@rule("spreading.crops", "NR 151.07", "Crops are listed")
def listed(book: Book) -> Verdict:
    return require(has_rows(CropYear, book.rows(CropYear)))


def _impossible_dates(book: Book, row: CropYear, year: int) -> Iterator[Fact]:
    planted, harvested = row.planted.value, row.harvested.value
    if planted and planted.year > year:
        yield holds(False, row.planted, otherwise=f"It is planted after {year}, its year of harvest.")
    if harvested and not year <= harvested.year <= year + 1:
        yield holds(False, row.harvested, otherwise=f"It is not harvested in {year}, or in the winter after.")
    if planted and harvested and harvested <= planted:
        yield row.harvested.after(row.planted)
    if row.harvest.value is not None and not may_be_harvested(book, row):
        yield holds(False, row.harvest, otherwise="It has a yield, and is not yet harvested.")


@_CHECKS.rule("spreading.crop", "UW-Extension A2809", "A crop's nitrogen need and removal")
def figures(book: Book, row: CropYear) -> Verdict:
    field, needs = book.follow(row.field), needs_of(book, row)
    if field is None or row.year.value is None:
        return require(answered(row.field, row.year, row.crop))
    typed = any(entry.value is not None for entry in (row.need, row.legume_credit, row.removal))
    once = holds(
        crops_of(book, field)[row.year.value] is row, row.year, otherwise="That field and year are listed twice."
    )
    verdict = require(answered(row.crop, needs.allowance, needs.removal, *[row.source] * typed) & once, "Keep one row.")
    if impossible := list(_impossible_dates(book, row, row.year.value)):
        return require(all_of(*impossible), "Correct the entry.")
    if not typed:
        return verdict
    lenient = NO
    if row.legume_credit.value is not None:
        lenient |= less_than(row.legume_credit, tabled_credit(book, field, row))
    if row.removal.value is not None:
        lenient |= more_than(row.removal, nutrient_removed(book, row, "phosphate"))
    if needs.ceiling is None:
        lenient |= more_than(row.need, needs.tabled)
    else:
        capped = require(at_most(row.need, needs.ceiling), "A2809 allows corn no more, so that is used.")
        verdict = worst(verdict, capped)
    note = advise(lenient, "The figure typed allows more than A2809's, and must be justified.")
    return worst(verdict, note) if note else verdict


@_CHECKS.rule("spreading.yield-goal", "NRCS 590 (2005) V.A.1.b", "A realistic yield goal")
def yield_goal(book: Book, row: CropYear) -> Verdict | None:
    if row.harvest.value is not None or len(yields := recent_yields(book, row)) < _FEWEST_YIELDS:
        return None
    most = highest_goal(book, total(yields) / len(yields))
    return advise(more_than(row.goal, most), "The goal is well above this field's recent yields.")
