"""An application of manure or fertilizer as the rules see it, with the others on the same field."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from msgspec import Struct

from core.model.views import derived_property
from core.values.logic import Fact, holds, more_than
from core.values.quantities import Quantity, constant
from core.values.traced import Traced
from worksheets.shared.land.applications import FieldHistory, InCropYears, LandApplication, winter_of
from worksheets.shared.land.crops import crop_year_of
from worksheets.shared.land.ground import Total
from worksheets.shared.land.soil_tests import SoilTest
from worksheets.spreading.calc.field_conditions import FieldConditions
from worksheets.spreading.calc.weather import frost_and_snow
from worksheets.spreading.records.applications import Fertilizer, Placed, Planned, Today

NOTHING = constant(0, "lb/acre")
_DATE, _YEAR = Placed.date, Placed.year


def year_of(conditions: FieldConditions, row: Placed) -> int | None:
    """The crop year of a row, or None if it has no date.

    A crop year that is typed counts only if it could be the date's, since a crop that is harvested takes no more.
    """
    if (day := _DATE.raw(row)) is None:
        return None
    typed, year = _YEAR.raw(row), conditions.crop_year(day)
    return typed if typed and year < typed <= winter_of(day) else year


PHOSPHATE: Callable[[NutrientApplication], Quantity] = attrgetter("phosphate")


class NutrientHistory(FieldHistory["NutrientApplication"]):
    """The manure and fertilizer that one field has had, followed by what is planned for it."""

    def __init__(self, conditions: FieldConditions, done: int) -> None:
        super().__init__(conditions.book)
        self.conditions = conditions
        self.count_done = done
        """How many of the applications are on record. The rest are plans."""

    @property
    def done(self) -> list[NutrientApplication]:
        """The applications that are on record, as opposed to planned."""
        return self.applications[: self.count_done]

    @derived_property
    def is_in_order_of_crop_year(self) -> bool:
        years = [each.year for each in self.applications if each.year]
        return years == sorted(years)


class NitrogenFor(Struct, frozen=True):
    """The nitrogen that an application makes available in this crop year."""

    year: int

    def __call__(self, application: NutrientApplication) -> Quantity:
        return application.nitrogen_in(self.year)


class InFallOf(Struct, frozen=True):
    """This test picks the applications of one year's late summer and fall, and any that has no date."""

    year: int

    def __call__(self, application: NutrientApplication) -> bool:
        day = application.day.value
        return not day or bool(day.year == self.year and application.in_fall.value)


class NutrientApplication(LandApplication):
    """An application of manure or of fertilizer. A plan, or a trial for today, counts all that is on record."""

    history: NutrientHistory
    row: Placed | Today
    nitrogen: Quantity
    """The nitrogen that is available in its own crop year."""
    phosphate: Quantity
    potash: Quantity

    def __init__(
        self, history: NutrientHistory, row: Placed | Today, acres: Quantity, year: int | None, *vital: Traced[Any]
    ) -> None:
        conditions, strip = history.conditions, Traced[str](None) if isinstance(row, Today) else row.strip
        super().__init__(history, row.date, acres, strip, conditions.acres, *vital)
        self.row, self.conditions, self.field, self.year = row, conditions, conditions.field, year or 0
        self.frozen, self.snow = frost_and_snow(conditions.book, row, self.day.value)
        if isinstance(row, Today):
            self.position = history.count_done

    @derived_property
    def also_counted(self) -> Sequence[NutrientApplication]:
        """The applications that come later in the field's history, and that its totals count all the same."""
        history, also = self.history, list[NutrientApplication]()
        is_planned, day = isinstance(self.row, Planned), self.day.or_earliest
        if isinstance(self.row, Today):
            return also
        if not history.is_in_order_of_crop_year:
            # A row that is typed for next year's crop may come before the last of this year's, whose credits it shares.
            later = (history.applications if is_planned else history.done)[self.position + 1 :]
            also += [each for each in later if (each.year or self.year) < self.year]
        if not is_planned and day > self.book.as_of.or_latest:
            also += [plan for plan in history.applications[history.count_done :] if plan.day.or_earliest <= day]
        return also

    def nitrogen_in(self, year: int) -> Quantity:
        """The nitrogen that it makes available in this crop year."""
        return self.nitrogen if year == self.year else NOTHING

    def total_for(self, years: Sequence[int], amount: Callable[[NutrientApplication], Quantity], label: str) -> Total:
        """The total amount on the same ground for these crop years."""
        return self.total(InCropYears(tuple(years)), amount, label)

    @derived_property
    def soil_test(self) -> SoilTest:
        """The soil test that was known on its day."""
        return self.conditions.soil_test(self.day.value)

    @derived_property
    def frozen_or_snow_covered(self) -> Fact:
        """Whether the ground had any frost or snow."""
        return self.frozen | more_than(self.snow, 0)

    @derived_property
    def in_fall(self) -> Fact:
        """Whether it goes on in late summer or fall.

        NRCS 590 gives late summer no date, so it begins with the harvest, or else with September.
        """
        day = self.day.or_latest
        late = max(self.year, self.conditions.crop_year(day), crop_year_of({}, day)) > day.year
        return holds(late, otherwise="It is not yet late summer.")

    def fall_total(self, amount: Callable[[NutrientApplication], Quantity], label: str) -> Total:
        """The total amount on the same ground in the late summer and fall of its year."""
        return self.total(InFallOf(self.day.or_latest.year), amount, label)

    @property
    def nitrogen_total(self) -> Total:
        """The nitrogen available to its crop on the same ground, with the credits from earlier manure."""
        years, label = range(self.year - 2, self.year + 1), f"Available nitrogen for {self.year}"
        return self.total_for(years, NitrogenFor(self.year), label)


class FertilizerApplication(NutrientApplication):
    """An application of commercial fertilizer. With no acres entered, it covers the whole field."""

    row: Fertilizer

    def __init__(self, history: NutrientHistory, row: Fertilizer) -> None:
        super().__init__(history, row, row.acres.otherwise(history.conditions.acres), year_of(history.conditions, row))
        self.nitrogen, self.phosphate, self.potash = row.nitrogen, row.phosphate, row.potash
