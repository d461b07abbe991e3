"""A field's P Index and its phosphate limits over several crop years."""

from decimal import Decimal

from core.model.conflicts import reconciled
from core.model.views import derived_of_view
from core.values.logic import at_least, more_than
from core.values.quantities import Quantity, total
from core.values.units import WHOLE
from worksheets.shared.land.fields import Tenure
from worksheets.spreading.calc.applications import year_of
from worksheets.spreading.calc.field_conditions import CropYears, FieldConditions, span
from worksheets.spreading.records.applications import Application, Placed, Planned


def share_of_removal(conditions: FieldConditions, period: CropYears, share: Quantity) -> Quantity:
    """This share of the P₂O₅ that the period's crops remove."""
    if not period.known.value:
        return Quantity(None, parts=(period.known,))
    looks_ahead = period.years != conditions.rotation(period.years[0]).years
    allowed = conditions.removal(period.years, repeating=looks_ahead) * share / WHOLE
    return allowed.named(f"{share} of the crops' removal, {span(period.years)}", "lb/acre", 1)


def rotation_share(conditions: FieldConditions, phosphorus: Quantity) -> Quantity:
    """The share of removal that the soil test strategy allows, on soil where it sets a limit."""
    limits = conditions.edition_2015.phosphorus.number
    drawdown = more_than(phosphorus, limits("drawdown"))
    return limits("share") if drawdown.value else WHOLE


def accounting_period(conditions: FieldConditions) -> range:
    """NR 151.04's accounting period: this crop year and those before it, while the farm had the field and a plan."""
    last, field = conditions.this_year, conditions.field
    begun = None if field.tenure.value is Tenure.OWNED else field.agreed_from.value
    period = int(conditions.nr151.p_index.number("period").value or 1)
    first = max(last - period + 1, conditions.plan.since.value or last, conditions.crop_year(begun) if begun else 0)
    return range(first, last + 1)


_ROUNDING = Decimal("0.5")
"""SnapPlus reports whole numbers, so its average and the mean of its years may differ by less than this."""


def average_p_index(
    conditions: FieldConditions, typed: Quantity, period: CropYears, *, repeating: bool = False
) -> Quantity:
    """The average P Index as typed, weighed against the yearly values; or their mean, if none is typed."""
    if typed.value is None:
        if not period.known.value:
            return typed.otherwise(Quantity(None, parts=(period.known,)))
        return typed.otherwise(conditions.mean_p_index(period.years, repeating=repeating))
    yearly = conditions.p_indexes(period.years if period.known.value else sorted(conditions.crops), repeating=repeating)
    if not (known := [each for each in yearly if each.value is not None]):
        return typed
    # A year that is blank may be as low as zero, so the others can show only that the average is too low.
    mean, is_whole = (total(known) / len(yearly)).named("Mean P Index", places=1), len(known) == len(yearly)
    excess = (mean.value or 0) - typed.value
    if (abs(excess) if is_whole else excess) < _ROUNDING:
        return typed
    return reconciled(
        conditions.book, typed, mean, "the yearly values", stands_in=is_whole and bool(period.known.value)
    )


def cafo_p_index(conditions: FieldConditions, year: int) -> Quantity:
    """The average P Index over NR 243's period. The rotation's own average serves where the period is the rotation."""
    field, period = conditions.field, conditions.cafo_period(year)
    is_rotation = period.known.value and period.years == conditions.rotation(year).years
    if is_rotation and field.cafo_p_index.value is None:
        return average_p_index(conditions, field.p_index, period)
    index = average_p_index(conditions, field.cafo_p_index, period, repeating=not is_rotation)
    if is_rotation and index.value == field.cafo_p_index.value and more_than(field.p_index, index).value:
        return reconciled(conditions.book, field.cafo_p_index, field.p_index, "the rotation's average", stands_in=True)
    return index


@derived_of_view
def cafo_phosphate_limit(conditions: FieldConditions, year: int) -> Quantity:
    """The most P₂O₅ that NR 243 lets manure bring in the period that this year falls in."""
    return share_of_removal(conditions, conditions.cafo_period(year), conditions.nr243.phosphorus.number("share"))


@derived_of_view
def _years_manured(conditions: FieldConditions) -> set[int]:
    """The crop years in which manure went on the field, or is to go on it, while it tested high."""
    book, high = conditions.book, conditions.nr243.phosphorus.number("high")
    logged, planned = (book.where(kind, Placed.field, conditions.field.id) for kind in (Application, Planned))
    coming = (row for row in planned if row.date.or_earliest >= book.as_of.or_latest)
    rows = (row for row in (*logged, *coming) if at_least(conditions.soil_test(row.date.value).phosphorus, high).value)
    return {year for row in rows if (year := year_of(conditions, row))}


@derived_of_view
def open_cafo_periods(conditions: FieldConditions, year: int) -> dict[range, int]:
    """This year's period, and each that earlier manure began and that reaches this year, with its year."""
    reach = int(conditions.nr243.phosphorus.number("period").value or 1)
    earlier = sorted(each for each in _years_manured(conditions) if year - reach < each < year)
    periods = {conditions.cafo_period(each).years: each for each in (*earlier, year)}
    return {years: each for years, each in periods.items() if year in years}


@derived_of_view
def rotation_phosphate_limit(conditions: FieldConditions, year: int, share: Quantity) -> Quantity:
    """This share of the P₂O₅ that the crops remove in the rotation that this year falls in."""
    return share_of_removal(conditions, conditions.rotation(year), share)
