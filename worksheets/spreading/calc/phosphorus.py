"""TODO Phosphorus over several years: NR 243.14(5)(b) for a CAFO, and NRCS 590's two strategies for every farm."""

from core.values.logic import more_than
from core.values.quantities import Quantity
from core.values.units import WHOLE
from worksheets.spreading.calc.field_conditions import CropYears, FieldConditions, span


def share_of_removal(conditions: FieldConditions, period: CropYears, share: Quantity) -> Quantity:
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
