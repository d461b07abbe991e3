"""What each entry must record, and that the farm had the use of the field."""

from collections.abc import Container, Sequence
from typing import Any

from core.model.book import Book, has_happened
from core.model.fields import Field
from core.model.records import Record
from core.model.views import derived_of_view
from core.rules.logs import Log
from core.rules.verdicts import Verdict, complete, require
from core.values.logic import NO, YES, Fact, all_of, answered, at_most, claimed, holds, more_than
from worksheets.shared.land.applications import winter_of
from worksheets.shared.land.crops import OFF_IN_SUMMER, CropYear
from worksheets.shared.land.soil import Method
from worksheets.spreading.calc.log import ON_A_FIELD
from worksheets.spreading.calc.tract import Tract
from worksheets.spreading.records.records import Handling, Measured, Placed, Today
from worksheets.spreading.rules.doses import Feeding, Nutrients, Spread
from worksheets.spreading.rules.log import CAFO, FERTILIZER, MANURE, where

_VITAL = (Placed.date.name, Placed.field.name, Handling.source.name)


def _gaps(book: Book) -> Sequence[tuple[type[Record], Field[Any, Any]]]:
    return [(kind, kind.fields[name]) for kind in ON_A_FIELD for name in _VITAL if name in kind.fields]


def _rows_with(book: Book, gap: tuple[type[Record], Field[Any, Any]]) -> Sequence[Record]:
    return book.where(*gap, None)


UNPLACED = Log.of_rows(_gaps, _rows_with)


@UNPLACED.rule("spreading.entry-placed", "NR 151.07", "An entry's date, field and source")
def placed(book: Book, row: Record) -> Verdict:
    return complete(*(row.fields[name].of(row) for name in _VITAL if name in row.fields))


def _fits(dose: Nutrients, row: Placed) -> Fact:
    fits = more_than(dose.acres, 0) & at_most(dose.acres, dose.whole)
    if row.year.value is None or row.year.value == dose.year:
        return fits
    return fits & holds(False, row.year, otherwise=_misdated(dose, row))


def _misdated(dose: Nutrients, row: Placed) -> str:
    early = " If that crop was still standing, enter its harvest date." * (row.year.value == dose.year - 1)
    return f"{dose.day.text} is in crop year {dose.year}, not {row.year.text}.{early}"


@MANURE.rule("spreading.entry", "NR 151.07", "An application's acres, rate and method")
def entry(book: Book, spread: Spread) -> Verdict | None:
    if not isinstance(row := spread.row, Measured):
        return None
    entered = answered(spread.rate, row.unit, row.method, *([row.hours] * (row.method.value is Method.INCORPORATED)))
    checks = [entered.said(lambda: f"{spread.rate} on {row.acres.text} acres."), _fits(spread, row).said(lambda: "")]
    checks.append(spread.rates_agree)
    if spread.logged:
        checks.append(has_happened(book, row.date))
    return require(all_of(*checks), lambda: _correction(spread))


def _correction(spread: Spread) -> str:
    if more_than(spread.acres, spread.whole).value:
        return "Correct the entry. Manure stays on the spreadable acres."
    if spread.logged and spread.day.after(spread.tract.book.as_of).value:
        return "Correct the date, or move it to “Manure planned”."
    return "Correct the entry."


@FERTILIZER.rule("spreading.fertilizer-entry", "NR 151.07", "A fertilizer's acres and nutrients")
def fertilizer_entry(book: Book, feeding: Feeding) -> Verdict:
    # Fertilizer may go where manure may not, so its acres are not held to the spreadable ones.
    row = feeding.row
    dated = holds(row.year.value in (None, feeding.year), row.year, otherwise=lambda: _misdated(feeding, row))
    fits = YES if row.acres.value is None else more_than(row.acres, 0) & at_most(row.acres, feeding.field.acres)
    return require(answered(row.nitrogen, row.phosphate) & dated & fits.said(lambda: ""), "Correct the entry.")


@derived_of_view
def _open_ended(tract: Tract) -> Container[int]:
    """The years of crops that may come off in summer, and have no harvest date."""
    early = ((year, row) for year, row in tract.crops.items() if CropYear.crop.raw(row) in OFF_IN_SUMMER)
    return {year for year, row in early if CropYear.harvested.raw(row) is None}


def _may_follow_harvest(dose: Nutrients) -> Fact:
    years, day = _open_ended(dose.tract), dose.day.or_earliest
    return YES if years and dose.year in years and winter_of(day) > dose.year else NO


@MANURE.rule("spreading.crop-year", "NR 151.07", "Summer manure's crop year", _may_follow_harvest)
def crop_year(book: Book, dose: Nutrients) -> Verdict:
    return complete(dose.tract.crops[dose.year].harvested)


@FERTILIZER.rule("spreading.fertilizer-crop-year", "NR 151.07", "Summer fertilizer's crop year", _may_follow_harvest)
def fertilizer_crop_year(book: Book, dose: Nutrients) -> Verdict:
    return complete(dose.tract.crops[dose.year].harvested)


def _records_agree(tract: Tract) -> Fact:
    field, rows = tract.field, tract.book.where(CropYear, CropYear.field, tract.field.id)
    twice = (row.year for row in rows if row.year.value and tract.crops[row.year.value] is not row)
    once = (holds(False, year, otherwise=f"Crop year {year.text} is listed twice.") for year in twice)
    return all_of(~claimed(more_than(tract.acres, field.acres)), *(once if len(rows) > len(tract.crops) else ()))


@MANURE.rule(
    "spreading.field-records", "NR 151.07", "The field's records agree", where(lambda tract: ~_records_agree(tract))
)
def field_records(book: Book, spread: Spread) -> Verdict:
    return require(_records_agree(spread.tract), "Correct the field's acres or crops.")


@MANURE.rule("spreading.daily-log", "NR 243.19(2)(b)2., 3.", "The daily log's items", CAFO)
def daily_log(book: Book, spread: Spread) -> Verdict | None:
    if (row := spread.logged) is None:
        return None
    # No hose carries solid manure, whatever the row says.
    hauled = () if row.metered.value and not spread.solid.value else (row.loads, row.spreader)
    return complete(*hauled, row.soil, row.frozen, row.snow, row.weather, row.ran_off)


@MANURE.rule("spreading.agreement", "NR 243.14(1)(b), ATCP 51.16(2)", "The right to spread on the field")
def agreement(book: Book, spread: Spread) -> Verdict:
    usable = more_than(spread.whole, 0) if isinstance(spread.row, Today) else YES
    return require(spread.field.is_held(spread.day) & usable, "It needs a current agreement, and ground to spread on.")
