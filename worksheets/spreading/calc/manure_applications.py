"""An application of manure as the rules see it: its form, its nutrients, how it went on, and what covers the soil."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from operator import attrgetter
from typing import Any, TypeVar

from core.model.conflicts import reconciled
from core.model.views import derived_of_view, derived_property
from core.programs.evidence import upheld
from core.values.choices import Choice
from core.values.days import Day
from core.values.logic import YES, Fact, answered, at_least, at_most, claimed, equal, holds, less_than, more_than, pick
from core.values.quantities import Quantity, greatest, least
from core.values.traced import Traced
from core.values.units import PERCENT_APART, WHOLE
from worksheets.shared.land.crops import CropYear, Tillage, follows_sod, is_a, was_tilled
from worksheets.shared.land.ground import Total
from worksheets.shared.land.soil import Method
from worksheets.spreading.calc.applications import NOTHING, NutrientApplication, NutrientHistory, year_of
from worksheets.spreading.calc.cover import (
    growing,
    is_tilled,
    last_tilled,
    may_be_bare,
    signs_of_bare_ground,
    signs_of_tillage,
)
from worksheets.spreading.calc.manure import Manure, manure_on
from worksheets.spreading.calc.weather import SAME_DAY, rainy_days
from worksheets.spreading.records.applications import Application, DayConditions, Measured, Today
from worksheets.spreading.records.manure import Unit

T = TypeVar("T")


LATER_CREDITS = {1: "second", 2: "third"}
"""The row of A2809's manure credits for each year after the first."""


class ManureApplication(NutrientApplication):
    """An application of manure that is logged, planned, or being tried for today."""

    row: Measured | Today

    def __init__(
        self,
        history: NutrientHistory,
        row: Measured | Today,
        acres: Quantity,
        year: int | None,
        rate: Quantity,
        unit: Choice[Unit],
    ) -> None:
        super().__init__(history, row, acres, year, row.source)
        self.rate, self.unit = rate, unit

    @classmethod
    def of(cls, history: NutrientHistory, row: Measured) -> ManureApplication:
        return cls(history, row, row.acres, year_of(history.conditions, row), row.per_acre, row.unit)

    @derived_property
    def method(self) -> Choice[Method]:
        """How the manure went on. Injection or incorporation at no depth counts as surface application."""
        method, depth = self.row.method, self.row.depth
        if method.value is Method.SURFACE:
            return method
        if method.value and depth.value is None and self.frozen_or_snow_covered.value:
            # Frost or snow may keep the tool out of the ground, and the winter rules turn on that.
            return Choice(None, "Method", (method, depth))
        return Choice(Method.SURFACE, "Method, at no depth", (method, depth)) if depth.value == 0 else method

    @derived_property
    def manure(self) -> Manure:
        """The manure, as the analysis that was known on its day describes it."""
        source = self.book.follow(self.row.source)
        assert source
        return manure_on(self.book, source, self.day.value)

    @property
    def on_the_day(self) -> DayConditions | None:
        """The weather and soil on the day, or None for a planned application."""
        return self.row if isinstance(self.row, DayConditions) else None

    @property
    def logged(self) -> Application | None:
        """Its row in the log, or None if it is yet to be spread."""
        return self.row if isinstance(self.row, Application) else None

    def rain(self, day: DayConditions) -> Quantity:
        """The rain forecast, with a heavier one in another entry of that day as a second source."""
        for rainy, heaviest in rainy_days(self.book).items():
            if self.day.value == rainy and less_than(day.rain, heaviest).value:
                return reconciled(self.book, day.rain, heaviest, SAME_DAY)
        return day.rain

    @property
    def is_treated(self) -> Fact:
        """Whether a sample taken by its day shows the manure to be treated against pathogens."""
        sampled = self.manure.sampled
        return self.manure.treated if sampled is None else self.manure.treated & self.follows(sampled)

    def exception(self, exception: Fact) -> Fact:
        """A fact that would excuse the application.

        The log asks for one that is blank. The advice for every field at once does without it.
        """
        return claimed(exception) if isinstance(self.row, Today) else exception

    @derived_property
    def rates_agree(self) -> Fact:
        """Whether the amount, the rate and the loads agree, where more than one of them is given."""
        if not isinstance(self.row, Measured) or len(rates := self.row.rates) == 1:
            return YES
        agree = at_most(greatest(*rates) * WHOLE, least(*rates) * (WHOLE + PERCENT_APART))
        return agree.failing_with("The amount, the rate and the loads do not agree.")

    @derived_property
    def liquid(self) -> Fact:
        return self.manure.liquid

    @derived_property
    def solid(self) -> Fact:
        return ~self.liquid

    @derived_property
    def gallons(self) -> Quantity:
        return self.manure.gallons(self.rate, self.unit).named("Rate", "gal/acre", 0)

    @derived_property
    def tons(self) -> Quantity:
        return self.manure.tons(self.rate, self.unit).named("Rate", "tons/acre", 1)

    @derived_property
    def total_nitrogen(self) -> Quantity:
        return self.manure.pounds(self.manure.nitrogen, self.rate, self.unit).named("Total N", "lb/acre", 0)

    @derived_property
    def nitrogen(self) -> Quantity:
        """The nitrogen that is available in the first year.

        Working manure in keeps more of its nitrogen, so the method counts as entered even with no depth.
        """
        law, injected = self.conditions.agronomy, self.method.is_(Method.INJECTED)
        at_once = injected | (self.incorporated & less_than(self.row.hours, law.manure_credits.number("at_once")))
        prompt = self.incorporated & at_most(self.row.hours, law.manure_credits.number("prompt"))
        column = "at_once" if at_once.value else "prompt" if prompt.value else "slow"
        share = law.availability.chosen(self.manure.availability, column).given(at_once)
        return (self.total_nitrogen * share / WHOLE).named("First-year N", "lb/acre", 1)

    def nitrogen_in(self, year: int) -> Quantity:
        if year == self.year:
            return self.nitrogen
        return (
            self.total_nitrogen
            * self.conditions.agronomy.manure_credits.number(LATER_CREDITS[year - self.year])
            / WHOLE
        )

    @derived_property
    def phosphate(self) -> Quantity:
        return self.manure.pounds(self.manure.phosphate, self.rate, self.unit).named("P₂O₅", "lb/acre", 1)

    @derived_property
    def potash(self) -> Quantity:
        return self.manure.pounds(self.manure.potash, self.rate, self.unit).named("K₂O", "lb/acre", 1)

    def _at_a_depth(self, buried: Fact) -> Fact:
        """Whether it is buried, which is unknown while it has no depth.

        It may then lie on the surface, so a rule asks for the depth only if it turns on that.
        """
        return Fact(None, parts=(self.row.depth,)) if buried.value and self.row.depth.value is None else buried

    @derived_property
    def injected(self) -> Fact:
        return self._at_a_depth(self.method.is_(Method.INJECTED))

    @derived_property
    def incorporated(self) -> Fact:
        return self.method.is_(Method.INCORPORATED)

    def worked_in(self, hours: Quantity) -> Fact:
        """Whether it is injected, or incorporated within this many hours."""
        if self.method.value is Method.INCORPORATED:
            return self._at_a_depth(at_most(self.row.hours, hours))
        return self.injected

    @derived_property
    def immediate(self) -> Fact:
        """Whether it is injected, or incorporated in the same operation. Anything later is surface application."""
        return self._at_a_depth(equal(self.row.hours, 0)) if self.method.value is Method.INCORPORATED else self.injected

    @derived_property
    def on_surface(self) -> Fact:
        return ~self.immediate

    @derived_property
    def left_on_frost_or_snow(self) -> Fact:
        """Whether it is left on frozen or snow-covered ground, which is what NRCS 590 means by winter."""
        return self.frozen_or_snow_covered & self.on_surface

    def of_crop(self, entry: Callable[[CropYear], Traced[Any]], kind: Callable[..., T]) -> T:
        """An entry of its crop's row, or a blank of this kind that asks for the row."""
        return self.conditions.entry(self.year, entry, kind)

    @derived_property
    def planted(self) -> Day:
        """The day on which its crop is planted."""
        return self.of_crop(CropYear.planted.of, Day)

    @property
    def tillage(self) -> Choice[Tillage]:
        """How the field is tilled for its crop."""
        return self.of_crop(CropYear.tillage.of, Choice)

    @derived_property
    def established(self) -> Fact:
        """Whether an established crop covers the soil, as answered or as the crop records show."""
        typed, conditions = self.row.established, self.conditions
        if typed.value is None:
            shown = typed.otherwise(growing(conditions, self.year, self.day))
            return self.exception(shown & more_than(self.row.cover, 0) if self.row.cover.value == 0 else shown)
        if not typed.value or not may_be_bare(conditions, self.row, self.year):
            return typed
        return self.exception(
            upheld(conditions.book, typed, signs_of_bare_ground, self.row, conditions.crops.get(self.year))
        )

    @derived_property
    def no_till_or_established(self) -> Fact:
        """Whether the field is in long-term no-till, or has a perennial or established crop."""
        return self.established | self.no_till

    @derived_property
    def no_till(self) -> Fact:
        """Whether the field is in long-term no-till, unless the log or the crop records show tillage."""
        stated, years = self.exception(self.field.no_till), self.conditions.edition_2015.no_till_years
        if stated.value is False:
            return stated
        own = self.row if not self.logged and is_tilled(self.row).value else None
        if stated.value and (tilled := own or last_tilled(self.conditions, self.year, self.day, years)):
            stated = upheld(self.book, stated, signs_of_tillage, tilled)
        return stated & ~was_tilled(self.conditions.crops, self.year, years)

    @derived_property
    def cover(self) -> Quantity:
        """The share of the soil that residue or vegetation covers after spreading."""
        row = self.conditions.crops.get(self.year)
        return self.row.cover.otherwise(row.residue) if row else self.row.cover

    def before_planting(self, days: Quantity) -> Fact:
        """Whether it goes on at planting, or no more than this many days before."""
        day, planted = self.day.value, self.planted.value
        ahead = Quantity(Decimal() + (planted - day).days if day and planted else None, parts=(self.planted,))
        ahead = ahead.named("Time before planting", "days")
        return self.exception(at_least(ahead, 0) & at_most(ahead, days))

    def gallons_this_winter(self, counts: Callable[[ManureApplication], Fact]) -> Total:
        """The gallons on the same ground from this application, and from the others of its winter that count."""
        return self._this_winter(attrgetter("gallons"), counts, "Liquid manure this winter")

    def phosphate_this_winter(self, counts: Callable[[ManureApplication], Fact]) -> Total:
        """The P₂O₅ on the same ground from this application, and from the others of its winter that count."""
        return self._this_winter(attrgetter("phosphate"), counts, "P₂O₅ this winter")

    def _this_winter(
        self, amount: Callable[[ManureApplication], Quantity], counts: Callable[[ManureApplication], Fact], label: str
    ) -> Total:
        counted = of_manure(amount, lambda each: YES if each is self else counts(each))
        return self.total_with(self.same_winter, counted, label)


def of_manure(
    amount: Callable[[ManureApplication], Quantity], only: Callable[[ManureApplication], Fact] | None = None
) -> Callable[[NutrientApplication], Quantity]:
    """An amount for a total that leaves out fertilizer, and any manure that `only` does not hold for."""

    def counted(application: NutrientApplication) -> Quantity:
        if (
            not isinstance(application, ManureApplication)
            or (fact := only(application) if only else YES).value is False
        ):
            return NOTHING
        return amount(application) if fact.value else pick(fact, amount(application), NOTHING)

    return counted


@derived_of_view
def has_fall_crop(application: ManureApplication) -> Fact:
    """Whether a perennial, a fall-seeded crop or a cover crop is there to take up fall nitrogen.

    A crop that the row claims, and that the records put in doubt, is asked about and not taken to be absent.
    """
    conditions, sown, day = application.conditions, application.planted.value, application.day.value
    crop, row = conditions.crop(application.year), conditions.crops.get(application.year)
    is_sown_next_year = sown and day and sown.year > day.year
    sown_by_now = holds(not is_sown_next_year, application.planted, otherwise="It is sown next year.")
    known = YES if row and follows_sod(conditions.book, row) else answered(application.planted)
    standing = is_a(crop, "overwintering") | (is_a(crop, "perennial") & known)
    present = (standing & sown_by_now) | claimed(application.established)
    return present | application.established if application.row.established.is_true else present
