"""The spreading program's rule tables. Each attribute is the entry of that name in resources/rules."""

from functools import lru_cache

from core.rules.law import Law, LawDate, LawNumber, LawTable, Provision, Table
from core.values.days import Day
from core.values.logic import Fact, Statement
from core.values.quantities import Quantity


class CroplandLaw(Law, file="nr151-cropland"):
    effective = LawDate()
    depths = LawTable()
    water_table = LawNumber()
    thin_soil = LawTable()
    bands = LawTable()
    liquid_rates = LawTable()
    planting_window = LawNumber()
    coliform = LawNumber()
    setbacks = LawTable()
    p_index = LawTable()
    soil_loss = Provision()
    tillage_setback = LawNumber()
    cost_share = LawTable()
    compliance_period = LawTable()


class CafoLaw(Law, file="nr243-spreading"):
    solid_from = LawNumber()
    large_cafo = LawNumber()
    unit_factors = LawTable()
    general = LawTable()
    runoff = Provision()
    conditions = Provision()
    water_area = LawTable()
    other_options = Provision()
    surface_rates = LawTable()
    phosphorus = LawTable()
    most_p_index = LawNumber()
    snow = LawTable()
    high_risk = LawTable()
    winter_sites = LawTable()
    contour_from = LawNumber()
    least_injection = LawNumber()
    winter_index = LawNumber()
    emergency_report = LawNumber()
    stacking = LawTable()
    stack_sites = LawTable()
    stack_water_area = LawTable()


class Standard2015(Law, file="nrcs590-2015"):
    standard = Provision()
    setbacks = LawTable()
    near_water = LawTable()
    no_till_years = LawNumber()
    phosphorus = LawTable()
    most_p_index = LawNumber()
    winter = LawTable()
    leaching = LawTable()
    dates = LawTable()


class Standard2005(Law, file="nrcs590-2005"):
    soil_test_age = LawNumber()
    yield_margin = LawNumber()
    setbacks = LawTable()
    winter = LawTable()
    surface_rates = LawTable()
    near_water = LawTable()
    leaching = LawTable()
    dates = LawTable()


@lru_cache(maxsize=16)
def _ends(table: Table, first: str, last: str) -> tuple[list[Quantity], tuple[int, ...]]:
    ends = [table.number(row, column) for row in filter(None, (first, last)) for column in ("month", "day")]
    return ends, tuple(int(each.value or 0) for each in ends)


def in_season(day: Day, table: Table, first: str, last: str = "") -> Fact:
    """From one row's month and day through another's, or through the end of the year."""
    ends, figures = _ends(table, first, last)
    when = None if day.value is None else (day.value.month, day.value.day)
    value = None if when is None else figures[:2] <= when and (not last or when <= figures[2:])
    return Statement(value, lambda: f"{day.label}: {day.text}.", (day, *ends))
