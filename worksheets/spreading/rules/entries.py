"""What each entry of the log must record, and that the farm had the use of the field."""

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
from worksheets.spreading.calc.applications import FertilizerApplication, NutrientApplication
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.records.applications import Handling, Measured, Placed, Today
from worksheets.spreading.rules.logs import CAFO, FERTILIZER, MANURE, ON_A_FIELD, where_field

_VITAL = (Placed.date.name, Placed.field.name, Handling.source.name)


def _gaps(book: Book) -> Sequence[tuple[type[Record], Field[Any, Any]]]:
    return [(kind, kind.fields[name]) for kind in ON_A_FIELD for name in _VITAL if name in kind.fields]


def _rows_with(book: Book, gap: tuple[type[Record], Field[Any, Any]]) -> Sequence[Record]:
    return book.where(*gap, None)


UNPLACED = Log.of_rows(_gaps, _rows_with)


@UNPLACED.rule("spreading.entry-placed", "NR 151.07", "An entry's date, field and source")
def placed(book: Book, row: Record) -> Verdict:
    """Each application and soil sample needs its date and field, and manure needs its source. This is Headland's own
    check, since no rule can be tried without them.
    """
    return complete(*(row.fields[name].of(row) for name in _VITAL if name in row.fields))


def _fits_the_field(application: ManureApplication, row: Placed) -> Fact:
    fits = more_than(application.acres, 0) & at_most(application.acres, application.whole)
    if row.year.value in (None, application.year):
        return fits
    return fits & holds(False, row.year, otherwise=_misdated(application, row))


def _misdated(application: NutrientApplication, row: Placed) -> str:
    early = " If that crop was still standing, enter its harvest date." * (row.year.value == application.year - 1)
    return f"{application.day.text} is in crop year {application.year}, not {row.year.text}.{early}"


@MANURE.rule("spreading.entry", "NR 151.07", "An application's acres, rate and method")
def entry(book: Book, application: ManureApplication) -> Verdict | None:
    """A manure application needs one rate, a method, and acres within the field's spreadable ones; its crop year must
    fit its date, and a logged one cannot be in the future. This is Headland's own check of the records behind the plan.
    """
    if not isinstance(row := application.row, Measured):
        return None
    hours = [row.hours] if row.method.value is Method.INCORPORATED else []
    entered = answered(application.rate, row.unit, row.method, *hours)
    checks = [
        entered.said(lambda: f"{application.rate} on {row.acres.text} acres."),
        _fits_the_field(application, row).said(lambda: ""),
        application.rates_agree,
    ]
    if application.logged:
        checks.append(has_happened(book, row.date))
    return require(all_of(*checks), lambda: _correction(application))


def _correction(application: ManureApplication) -> str:
    if more_than(application.acres, application.whole).is_true:
        return "Correct the entry. Manure stays on the spreadable acres."
    if application.logged and application.day.after(application.book.as_of).is_true:
        return "Correct the date, or move it to “Manure planned”."
    return "Correct the entry."


@FERTILIZER.rule("spreading.fertilizer-entry", "NR 151.07", "A fertilizer's acres and nutrients")
def fertilizer_entry(book: Book, application: FertilizerApplication) -> Verdict:
    """A fertilizer application needs its nitrogen and P₂O₅, acres within the field's, and a crop year that fits its
    date. This is Headland's own check of the records behind the plan.
    """
    # Fertilizer may go where manure may not, so its acres are not held to the spreadable ones.
    row = application.row
    dated = holds(row.year.value in (None, application.year), row.year, otherwise=lambda: _misdated(application, row))
    fits = YES if row.acres.is_blank else more_than(row.acres, 0) & at_most(row.acres, application.field.acres)
    return require(answered(row.nitrogen, row.phosphate) & dated & fits.said(lambda: ""), "Correct the entry.")


@derived_of_view
def _years_with_no_harvest_date(conditions: FieldConditions) -> Container[int]:
    """The years of crops that may come off in summer, and have no harvest date."""
    early = ((year, row) for year, row in conditions.crops.items() if CropYear.crop.raw(row) in OFF_IN_SUMMER)
    return {year for year, row in early if CropYear.harvested.raw(row) is None}


def _may_follow_harvest(application: NutrientApplication) -> Fact:
    years, day = _years_with_no_harvest_date(application.conditions), application.day.or_earliest
    return YES if years and application.year in years and winter_of(day) > application.year else NO


@MANURE.rule("spreading.crop-year", "NR 151.07", "Summer manure's crop year", _may_follow_harvest)
def crop_year(book: Book, application: NutrientApplication) -> Verdict:
    """Where manure goes on in summer and the year's crop may already be off, the harvest date is needed. This is
    Headland's own check, since that date decides which crop the manure counts toward.
    """
    return complete(application.conditions.crops[application.year].harvested)


@FERTILIZER.rule("spreading.fertilizer-crop-year", "NR 151.07", "Summer fertilizer's crop year", _may_follow_harvest)
def fertilizer_crop_year(book: Book, application: NutrientApplication) -> Verdict:
    """Where fertilizer goes on in summer and the year's crop may already be off, the harvest date is needed. This is
    Headland's own check, since that date decides which crop the fertilizer counts toward.
    """
    return complete(application.conditions.crops[application.year].harvested)


def _records_agree(conditions: FieldConditions) -> Fact:
    field, rows = conditions.field, conditions.book.where(CropYear, CropYear.field, conditions.field.id)
    twice = (row.year for row in rows if row.year.value and conditions.crops[row.year.value] is not row)
    once = (holds(False, year, otherwise=f"Crop year {year.text} is listed twice.") for year in twice)
    return all_of(
        ~claimed(more_than(conditions.acres, field.acres)), *(once if len(rows) > len(conditions.crops) else ())
    )


@MANURE.rule(
    "spreading.field-records",
    "NR 151.07",
    "The field's records agree",
    where_field(lambda conditions: ~_records_agree(conditions)),
)
def field_records(book: Book, application: ManureApplication) -> Verdict:
    """A field that is spread may have no more spreadable acres than acres, and only one crop for each year. This is
    Headland's own check of the records that its limits come from.
    """
    return require(_records_agree(application.conditions), "Correct the field's acres or crops.")


@MANURE.rule("spreading.daily-log", "NR 243.19(2)(b)2., 3.", "The daily log's items", CAFO)
def daily_log(book: Book, application: ManureApplication) -> Verdict | None:
    """A CAFO's daily log must give the loads and the spreader's size, unless the manure went by hose, and the soil,
    frost, snow, weather and any runoff.
    """
    if (row := application.logged) is None:
        return None
    # No hose carries solid manure, whatever the row says.
    hauled = () if row.metered.value and not application.solid.value else (row.loads, row.spreader)
    return complete(*hauled, row.soil, row.frozen, row.snow, row.weather, row.ran_off)


@MANURE.rule("spreading.agreement", "NR 243.14(1)(b), ATCP 51.16(2)", "The right to spread on the field")
def agreement(book: Book, application: ManureApplication) -> Verdict:
    """The farm must have the right to spread on each field that it relies on. Headland checks that it owns the field,
    or holds it that day under a lease or agreement.
    """
    usable = more_than(application.whole, 0) if isinstance(application.row, Today) else YES
    return require(
        application.field.is_held(application.day) & usable, "It needs a current agreement, and ground to spread on."
    )
