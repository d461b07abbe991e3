"""TODO An application of manure or fertilizer as the rules see it, with the others that share its field."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_FLOOR, Decimal
from operator import attrgetter
from typing import Any

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.model.views import derived_property
from core.programs.evidence import upheld
from core.rules.verdicts import Status, Verdict, require
from core.values.choices import Choice
from core.values.days import Day
from core.values.logic import YES, Fact, at_least, at_most, claimed, equal, holds, less_than, more_than, pick
from core.values.numbers import rounded, show_number
from core.values.quantities import Quantity, constant, greatest, least
from core.values.traced import Traced
from core.values.units import PERCENT_APART, WHOLE
from worksheets.shared.land.applications import FieldHistory, InCropYears, LandApplication, winter_of
from worksheets.shared.land.crops import CropYear, crop_year_of, was_tilled
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.ground import Total
from worksheets.shared.land.soil import Method
from worksheets.shared.land.soil_tests import SoilTest
from worksheets.spreading.calc.cover import (
    growing,
    is_tilled,
    last_tilled,
    may_be_bare,
    signs_of_bare_ground,
    signs_of_tillage,
)
from worksheets.spreading.calc.field_conditions import FieldConditions, conditions_of
from worksheets.spreading.calc.manure import Manure, manure_on
from worksheets.spreading.calc.weather import SAME_DAY, frost_and_snow, rainy_days
from worksheets.spreading.records.manure import Unit
from worksheets.spreading.records.records import Application, Conditions, Fertilizer, Measured, Placed, Planned, Today

NOTHING = constant(0, "lb/acre")
_DATE, _YEAR = Placed.date, Placed.year


def year_of(conditions: FieldConditions, row: Placed) -> int | None:
    """A crop year that is typed counts only if it could be the date's. A crop that is off takes no more."""
    if (day := _DATE.raw(row)) is None:
        return None
    typed, year = _YEAR.raw(row), conditions.crop_year(day)
    return typed if typed and year < typed <= winter_of(day) else year


PHOSPHATE: Callable[[NutrientApplication], Quantity] = attrgetter("phosphate")


class NutrientHistory(FieldHistory["NutrientApplication"]):
    def __init__(self, conditions: FieldConditions, done: int) -> None:
        super().__init__(conditions.book)
        self.conditions = conditions
        self.count_done = done
        """How many of the applications are on record. The rest are plans."""

    @property
    def done(self) -> list[NutrientApplication]:
        return self.applications[: self.count_done]

    @derived_property
    def is_in_order_of_crop_year(self) -> bool:
        years = [each.year for each in self.applications if each.year]
        return years == sorted(years)


@dataclass(frozen=True)
class NitrogenFor:
    """The nitrogen that an application makes available in this crop year."""

    year: int

    def __call__(self, application: NutrientApplication) -> Quantity:
        return application.nitrogen_in(self.year)


@dataclass(frozen=True)
class InFallOf:
    """Picks the applications of this year's late summer and fall, and any that has no date."""

    year: int

    def __call__(self, application: NutrientApplication) -> bool:
        day = application.day.value
        return not day or bool(day.year == self.year and application.in_fall.value)


class NutrientApplication(LandApplication):
    """An application of manure or of fertilizer. A plan, or a trial for today, counts all that is on record."""

    history: NutrientHistory
    row: Placed | Today
    nitrogen: Quantity
    """Available in its own crop year."""
    phosphate: Quantity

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
        return self.nitrogen if year == self.year else NOTHING

    def total_for(self, years: Sequence[int], amount: Callable[[NutrientApplication], Quantity], label: str) -> Total:
        """The amount on the same ground for these crop years."""
        return self.total(InCropYears(tuple(years)), amount, label)

    def keep_to(self, total: Total, limit: Quantity, citation: str = "") -> Verdict:
        return require(total.within(limit), lambda: self._most(total, limit), citation=citation)

    def _most(self, total: Total, limit: Quantity) -> str:
        room = total.room(limit)
        return "" if room is None else f"At most {show_number(rounded(room, 0, ROUND_FLOOR))} {limit.unit}."

    @derived_property
    def soil_test(self) -> SoilTest:
        return self.conditions.soil_test(self.day.value)

    @derived_property
    def frozen_or_snow_covered(self) -> Fact:
        return self.frozen | more_than(self.snow, 0)

    @derived_property
    def in_fall(self) -> Fact:
        """The standard gives late summer no date, so it begins with the harvest, or else with September."""
        day = self.day.or_latest
        late = max(self.year, self.conditions.crop_year(day), crop_year_of({}, day)) > day.year
        return holds(late, otherwise="It is not yet late summer.")

    def fall_total(self, amount: Callable[[NutrientApplication], Quantity], label: str) -> Total:
        return self.total(InFallOf(self.day.or_latest.year), amount, label)

    @property
    def nitrogen_total(self) -> Total:
        years, label = range(self.year - 2, self.year + 1), f"Available nitrogen for {self.year}"
        return self.total_for(years, NitrogenFor(self.year), label)

    @derived_property
    def nitrogen_verdict(self) -> Verdict:
        return self.keep_to(self.nitrogen_total, self.conditions.allowance(self.year))


class FertilizerApplication(NutrientApplication):
    row: Fertilizer

    def __init__(self, history: NutrientHistory, row: Fertilizer) -> None:
        super().__init__(history, row, row.acres.otherwise(history.conditions.acres), year_of(history.conditions, row))
        self.nitrogen, self.phosphate = row.nitrogen, row.phosphate


class ManureApplication(NutrientApplication):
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
        method, depth = self.row.method, self.row.depth
        if method.value is Method.SURFACE:
            return method
        if method.value and depth.value is None and self.frozen_or_snow_covered.value:
            # Frost or snow may keep the tool out of the ground, and the winter rules turn on that.
            return Choice(None, "Method", (method, depth))
        return Choice(Method.SURFACE, "Method, at no depth", (method, depth)) if depth.value == 0 else method

    @derived_property
    def manure(self) -> Manure:
        source = self.conditions.book.follow(self.row.source)
        assert source
        return manure_on(self.conditions.book, source, self.day.value)

    @property
    def on_the_day(self) -> Conditions | None:
        """A plan has none."""
        return self.row if isinstance(self.row, Conditions) else None

    @property
    def logged(self) -> Application | None:
        return self.row if isinstance(self.row, Application) else None

    def rain(self, day: Conditions) -> Quantity:
        """The forecast, with a heavier one in another entry of that day as a second source."""
        for rainy, heaviest in rainy_days(self.conditions.book).items():
            if self.day.value == rainy and less_than(day.rain, heaviest).value:
                return reconciled(self.conditions.book, day.rain, heaviest, SAME_DAY)
        return day.rain

    @property
    def unapproved(self) -> Status:
        """A plan can still get an approval. What is spread without one has broken the rule."""
        return Status.NOT_MET if self.logged else Status.NEEDS_APPROVAL

    @property
    def is_treated(self) -> Fact:
        sampled = self.manure.sampled
        return self.manure.treated if sampled is None else self.manure.treated & self.follows(sampled)

    def exception(self, exception: Fact) -> Fact:
        """The log asks for what would excuse an application. Advice for every field at once does without it."""
        return claimed(exception) if isinstance(self.row, Today) else exception

    def _most(self, total: Total, limit: Quantity) -> str:
        room, own, rate = total.room(limit), total.own.value, self.rate.value
        if room is None or not own or rate is None:
            return ""
        most = rounded(rounded(rate * room / own, _SETTLED_PLACES), self.rate.places or 0, ROUND_FLOOR)
        return f"At most {show_number(most)} {self.rate.unit}." if most else "That ground can take no more."

    @derived_property
    def rates_agree(self) -> Fact:
        """Where the rate is given in more than one way."""
        if not isinstance(self.row, Measured) or len(rates := self.row.rates) == 1:
            return YES
        agree = at_most(greatest(*rates) * WHOLE, least(*rates) * (WHOLE + PERCENT_APART))
        return holds(agree.value, agree, otherwise="The amount, the rate and the loads do not agree.")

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
        """Working it in keeps more of the nitrogen, so the method counts as entered even with no depth."""
        law, injected = self.conditions.agronomy, self.method.is_(Method.INJECTED)
        at_once = injected | (self.incorporated & less_than(self.row.hours, law.manure_credits.number("at_once")))
        prompt = self.incorporated & at_most(self.row.hours, law.manure_credits.number("prompt"))
        column = "at_once" if at_once.value else "prompt" if prompt.value else "slow"
        share = law.availability.chosen(self.manure.availability, column).given(at_once)
        return (self.total_nitrogen * share / WHOLE).named("First-year N", "lb/acre", 1)

    def nitrogen_in(self, year: int) -> Quantity:
        if year == self.year:
            return self.nitrogen
        return self.total_nitrogen * self.conditions.agronomy.manure_credits.number(_LATER[year - self.year]) / WHOLE

    @derived_property
    def phosphate(self) -> Quantity:
        return self.manure.pounds(self.manure.phosphate, self.rate, self.unit).named("P₂O₅", "lb/acre", 1)

    def _at_a_depth(self, buried: Fact) -> Fact:
        """With no depth it may lie on the surface, so a rule asks for the depth only if it turns on that."""
        return Fact(None, parts=(self.row.depth,)) if buried.value and self.row.depth.value is None else buried

    @derived_property
    def injected(self) -> Fact:
        return self._at_a_depth(self.method.is_(Method.INJECTED))

    @derived_property
    def incorporated(self) -> Fact:
        return self.method.is_(Method.INCORPORATED)

    def worked_in(self, hours: Quantity) -> Fact:
        if self.method.value is Method.INCORPORATED:
            return self._at_a_depth(at_most(self.row.hours, hours))
        return self.injected

    @derived_property
    def immediate(self) -> Fact:
        """Injected, or incorporated in the same operation. Anything later is judged as spread on the surface."""
        return self._at_a_depth(equal(self.row.hours, 0)) if self.method.value is Method.INCORPORATED else self.injected

    @derived_property
    def on_surface(self) -> Fact:
        return ~self.immediate

    @derived_property
    def left_on_frost_or_snow(self) -> Fact:
        """Winter as NRCS 590 means it: frost or snow keeps it from being worked in."""
        return self.frozen_or_snow_covered & self.on_surface

    def of_crop(self, entry: Callable[[CropYear], Traced[Any]], kind: Callable[..., Any]) -> Any:
        return self.conditions.entry(self.year, entry, kind)

    @derived_property
    def planted(self) -> Day:
        day: Day = self.of_crop(CropYear.planted.of, Day)
        return day

    @derived_property
    def established(self) -> Fact:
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
        """Long-term no-till, or a perennial or established crop."""
        return self.established | self.no_till

    @derived_property
    def no_till(self) -> Fact:
        stated, years = self.exception(self.field.no_till), self.conditions.edition_2015.no_till_years
        if stated.value is False:
            return stated
        own = self.row if not self.logged and is_tilled(self.row).value else None
        if stated.value and (tilled := own or last_tilled(self.conditions, self.year, self.day, years)):
            stated = upheld(self.conditions.book, stated, signs_of_tillage, tilled)
        return stated & ~was_tilled(self.conditions.crops, self.year, years)

    @derived_property
    def cover(self) -> Quantity:
        row = self.conditions.crops.get(self.year)
        return self.row.cover.otherwise(row.residue) if row else self.row.cover

    def before_planting(self, days: Quantity) -> Fact:
        day, planted = self.day.value, self.planted.value
        ahead = Quantity(Decimal() + (planted - day).days if day and planted else None, parts=(self.planted,))
        ahead = ahead.named("Time before planting", "days")
        return self.exception(at_least(ahead, 0) & at_most(ahead, days))


_LATER = {1: "second", 2: "third"}
_SETTLED_PLACES = 9


def of_manure(
    amount: Callable[[ManureApplication], Quantity], only: Callable[[ManureApplication], Fact] | None = None
) -> Callable[[NutrientApplication], Quantity]:
    """For a total that leaves out fertilizer, and manure that is not of some kind."""

    def counted(application: NutrientApplication) -> Quantity:
        if (
            not isinstance(application, ManureApplication)
            or (fact := only(application) if only else YES).value is False
        ):
            return NOTHING
        return amount(application) if fact.value else pick(fact, amount(application), NOTHING)

    return counted


def _day(row: Placed) -> date:
    return Placed.date.raw(row) or date.min


@derived
def history_of(book: Book, field: CropField) -> NutrientHistory:
    """The manure logged and the fertilizer in order of date, and then the plans."""
    conditions, today = conditions_of(book, field), book.as_of.or_latest
    logged = book.where(Application, Placed.field, field.id)
    fertilizer = book.where(Fertilizer, Placed.field, field.id)
    planned = book.where(Planned, Placed.field, field.id)
    # A plan whose day has passed was either carried out and logged, or dropped.
    plans = [row for row in planned if (Placed.date.raw(row) or date.max) >= today]
    history = NutrientHistory(conditions, done=len(logged) + len(fertilizer))
    done: list[Application | Fertilizer] = [*logged, *fertilizer]
    for row in (*sorted(done, key=_day), *sorted(plans, key=_day)):
        history.applications.append(
            ManureApplication.of(history, row) if isinstance(row, Measured) else FertilizerApplication(history, row)
        )
    return history
