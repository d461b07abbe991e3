"""Calculations in symbols, read from the trace."""

from decimal import Decimal

from core.values.quantities import Quantity, constant, greatest, total
from core.values.units import gallons
from reports.documents.equations import Equations


def given(label, value, unit):
    return Quantity(Decimal(value), label, unit=unit)


def lines(parts):
    return [(step.label, step.formula, str(step.result), step.source) for step in parts[0].steps]


def test_each_figure_has_one_line_after_its_inputs():
    area = (given("Length", 20, "ft") * given("Width", 10, "ft")).named("Area, Tank", "ft²")
    volume = gallons((area * given("Depth", 5, "ft")).named("Cubic feet", "ft³")).named("Volume", "gal", 0).by("A rule")
    equations = Equations({"Length": "L", "Width": "W", "Area": "A", "Volume": "V"}, "Tank")
    parts = equations.calculation([volume, area])
    assert lines(parts) == [
        ("Area", "A = L × W = 20 ft × 10 ft", "200 ft²", ""),
        ("Volume", "V = A × depth × 7.48052 gal/ft³\n= 200 ft² × 5 ft × 7.48052 gal/ft³", "7,481 gal", "A rule"),
    ]
    assert parts[1].spans == ("Where L = length; W = width.",)
    assert equations.calculation([area]) == []


def test_a_choice_among_choices_is_written_once():
    inner = greatest(given("Needed", 210, "days"), given("Rule", 180, "days")).named("Inner", "days")
    days = greatest(greatest(inner), constant(0)).named("Days", "days")
    (line,) = lines(Equations({"Days": "T"}).calculation([days]))
    assert line[1] == "T = max(needed; rule; 0) = max(210 days; 180 days; 0)"


def test_a_blank_figure_shows_no_arithmetic():
    area = (Quantity(None, "Length") * given("Width", 10, "ft")).named("Area", "ft²")
    assert lines(Equations({"Area": "A"}).calculation([area])) == [("Area", "A", "Not known", "")]


def test_the_terms_of_several_rows_are_summed_under_one_symbol():
    rows = [given("Volume, North", 4, "ft³"), given("Volume, South", 6, "ft³")]
    parts = Equations({"Volume, *": "V", "Mean": "m"}).calculation([(total(rows) / 2).named("Mean", "ft³")])
    assert lines(parts) == [("Mean", "m = Σ(V) ÷ 2 = (4 ft³ + 6 ft³) ÷ 2", "5 ft³", "")]
    assert parts[1].spans == ("Where V = volume.",)
