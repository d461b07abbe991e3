"""Conversions of measurement. None of these is a legal figure."""

from core.values.quantities import Quantity, constant

DAYS_PER_YEAR = constant(365, "days/yr")
MONTHS_PER_YEAR = constant(12, "months/yr")
INCHES_PER_FOOT = constant(12, "in/ft")
FEET_PER_MILE = constant(5_280, "ft/mile")
SQUARE_FEET_PER_ACRE = constant(43_560, "ft²/acre")
POUNDS_PER_TON = constant(2_000, "lb/ton")
CUBIC_FEET_PER_YARD = constant(27, "ft³/cy")
PI = constant("3.14159265358979").named("π", places=5)
THOUSAND_GALLONS = constant(1_000, "gal")
WHOLE = constant(100, "%")
PERCENT_APART = constant(1, "%")
"""How far two statements of one amount may differ by rounding."""
_CUBIC_FOOT, _GALLON = constant(1_728, "in³/ft³"), constant(231, "in³/gal")


def gallons(cubic_feet: Quantity) -> Quantity:
    return cubic_feet * _CUBIC_FOOT / _GALLON


def cubic_feet_in(gallons: Quantity) -> Quantity:
    return gallons * _GALLON / _CUBIC_FOOT
