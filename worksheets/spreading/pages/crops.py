"""Crops and yields by crop year, with A2809's nitrogen need, credits and removal."""

from collections.abc import Iterator, Sequence
from functools import partial

from core.layout.blocks import Block, Column, Hint, Note, Section, Table
from core.layout.columns import StandIns, columns_for
from core.model.book import Book, has_rows
from core.model.fields import Fields
from core.programs.sheets import Sheet
from core.rules.logs import Log
from core.rules.verdicts import Verdict, advise, require, worst
from core.values.logic import NO, Fact, all_of, answered, at_most, holds, less_than, more_than
from core.values.quantities import Quantity, total
from worksheets.land.crops import (
    CROPS,
    CropYear,
    crops_of,
    may_be_harvested,
    needs_of,
    previous_crop,
    ratio_of,
    removed,
    tabled_credit,
)
from worksheets.land.fields import CropField
from worksheets.land.yields import highest_goal, recent_yields

CROP_PAGE = Sheet("crops", "Crops and yields", "UW-Extension A2809", short="Crops")
C = CropYear
_FEWEST_YIELDS = 3


def _fields(book: Book) -> Sequence[str | None]:
    return [*(field.id for field in book.rows(CropField)), None]


_CHECKS = Log[CropYear](_fields, lambda book, id: ((row, row) for row in book.where(C, C.field, id)), pooled=True)
_rule = partial(CROP_PAGE.adding, _CHECKS.rule)


@CROP_PAGE.rule("spreading.crops", "NR 151.07", "Crops are listed")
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


@_rule("spreading.crop", "UW-Extension A2809", "A crop's nitrogen need and removal")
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
        lenient |= more_than(row.removal, removed(book, row, "phosphate"))
    if needs.ceiling is None:
        lenient |= more_than(row.need, needs.tabled)
    else:
        capped = require(at_most(row.need, needs.ceiling), "A2809 allows corn no more, so that is used.")
        verdict = worst(verdict, capped)
    note = advise(lenient, "The figure typed allows more than A2809's, and must be justified.")
    return worst(verdict, note) if note else verdict


@_rule("spreading.yield-goal", "NRCS 590 (2005) V.A.1.b", "A realistic yield goal")
def yield_goal(book: Book, row: CropYear) -> Verdict | None:
    if row.harvest.value is not None or len(yields := recent_yields(book, row)) < _FEWEST_YIELDS:
        return None
    most = highest_goal(book, total(yields) / len(yields))
    return advise(more_than(row.goal, most), "The goal is well above this field's recent yields.")


def _details(book: Book, title: str, columns: list[Column[CropYear]]) -> Table[CropYear]:
    return Table(
        title,
        book.rows(C),
        [Column("Field and year", book.name, width=1.9), *columns],
        wide=True,
        empty="No crop is listed yet.",
    )


def _figures(book: Book) -> Iterator[Block]:
    stand_ins: StandIns = {
        C.previous: lambda row: row.previous.otherwise(previous_crop(book, row)),
        C.ratio: ratio_of,
        C.need: lambda row: needs_of(book, row).need,
        C.legume_credit: lambda row: needs_of(book, row).legume_credit,
        C.carryover: lambda row: needs_of(book, row).carryover,
        C.removal: lambda row: needs_of(book, row).removal,
    }

    def potash(row: CropYear) -> Quantity:
        return removed(book, row, "potash").named("K₂O removed", "lb/acre")

    yield Hint("Figures in gray are A2809's. The plan's own figure can be typed over any of them, with its source.")
    columns = [
        *columns_for([C.need, C.legume_credit, C.carryover], stand_ins),
        Column("N need less credits (lb/acre)", lambda row: needs_of(book, row).allowance, numeric=True, width=1.2),
        *columns_for([C.removal], stand_ins),
        Column("K₂O removed (lb/acre)", potash, numeric=True),
        *columns_for([C.previous, C.stand, C.ratio, C.source], stand_ins),
    ]
    yield _details(book, "Nutrient needs", columns)
    yield Note("Credit for manure in the log is taken application by application, so it is not shown here.")


@CROP_PAGE.layout
def layout(book: Book) -> Iterator[Block]:
    before: Fields = [C.field, C.year, C.crop, C.goal, C.harvest]
    unit = Column[CropYear]("Unit", lambda row: CROPS.rows[row.crop.value].note if row.crop.value else "", width=1.9)
    columns = [*columns_for(before), unit, *columns_for([C.p_index, C.planted, C.harvested, C.straw])]
    hint = Hint("One row for each field and year, through the end of the rotation that is under way.")
    yield Section("Crops", [hint, Table("Crops", book.rows(C), columns, kind=C, wide=True, lead=2)])
    yield Section("Nitrogen and phosphorus", list(_figures(book)), citation="UW-Extension A2809")
    hint = Hint("These are asked for only near water, in winter, or where a crop's cover excuses tillage.")
    ground = _details(book, "Cover and tillage", columns_for([C.cover_crop, C.residue, C.tillage, C.practices]))
    yield Section("Cover and tillage", [hint, ground])
