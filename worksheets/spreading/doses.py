"""An application of manure or fertilizer as the rules see it, with the others that share its field."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date
from decimal import ROUND_FLOOR, Decimal
from typing import Any

from core.approvals import approved
from core.conflicts import reconciled
from core.evidence import upheld
from core.logic import YES, Fact, at_least, at_most, claimed, equal, holds, less_than, more_than, pick
from core.memo import kept
from core.numbers import rounded, show_number
from core.quantities import Quantity, constant, greatest, least
from core.traced import Traced
from core.units import PERCENT_APART, WHOLE
from core.values import Choice, Day
from core.verdicts import Status, Verdict, require
from worksheets.land.crops import CropYear, crop_year_of, was_tilled
from worksheets.land.ground import Dose, Total, in_any_run, on_same_ground, winter_of
from worksheets.land.soil import Method
from worksheets.land.soil_tests import SoilTest
from worksheets.spreading.cover import (
    growing,
    is_tilled,
    last_tilled,
    may_be_bare,
    signs_of_bare_ground,
    signs_of_tillage,
)
from worksheets.spreading.manure import Manure, Unit, manure_on
from worksheets.spreading.records import Application, Conditions, Fertilizer, Measured, Placed, Today
from worksheets.spreading.tract import Tract
from worksheets.spreading.weather import SAME_DAY, frost_and_snow, rainy_days

NOTHING = constant(0, "lb/acre")
_DATE, _YEAR = Placed.date, Placed.year


def year_of(tract: Tract, row: Placed) -> int | None:
    """A crop year that is typed counts only if it could be the date's. A crop that is off takes no more."""
    if (day := _DATE.raw(row)) is None:
        return None
    typed, year = _YEAR.raw(row), tract.crop_year(day)
    return typed if typed and year < typed <= winter_of(day) else year


class Nutrients(Dose):
    """Rules are given only one that lacks nothing. The others count in totals as unknown."""

    nitrogen: Quantity
    """Available in its own crop year."""
    phosphate: Quantity

    def __init__(
        self, tract: Tract, row: Placed | Today, acres: Quantity, year: int | None, *vital: Traced[Any]
    ) -> None:
        super().__init__(row.date, acres, Traced(None) if isinstance(row, Today) else row.strip, tract.acres, *vital)
        self.tract, self.field, self.year = tract, tract.field, year or 0
        self.frozen, self.snow = frost_and_snow(tract.book, row, self.day.value)
        self.counts: Callable[[], Sequence[Nutrients]] = tuple

    @kept
    def others(self) -> Sequence[Nutrients]:
        """Those that its totals count."""
        return self.counts()

    def nitrogen_in(self, year: int) -> Quantity:
        return self.nitrogen if year == self.year else NOTHING

    def in_years(self, years: Sequence[int]) -> list[Nutrients]:
        return [each for each in self.others if not each.year or each.year in years]

    def total(self, years: Sequence[int], amount: Callable[[Nutrients], Quantity], label: str) -> Total:
        return on_same_ground(self, self.in_years(years), amount, label)

    def total_in_any(self, days: int, amount: Callable[[Nutrients], Quantity], label: str) -> Total:
        return in_any_run(self, self.others, days, amount, label)

    def keep_to(self, total: Total, limit: Quantity, citation: str = "") -> Verdict:
        return require(total.within(limit), lambda: self._most(total, limit), citation=citation)

    def _most(self, total: Total, limit: Quantity) -> str:
        room = total.room(limit)
        return "" if room is None else f"At most {show_number(rounded(room, 0, ROUND_FLOOR))} {limit.unit}."

    @kept
    def soil_test(self) -> SoilTest:
        return self.tract.soil_test(self.day.value)

    @kept
    def wintry(self) -> Fact:
        return self.frozen | more_than(self.snow, 0)

    @kept
    def in_fall(self) -> Fact:
        """The standard gives late summer no date, so it begins with the harvest, or else with September."""
        day = self.day.value or date.max
        late = max(self.year, self.tract.crop_year(day), crop_year_of({}, day)) > day.year
        return holds(late, otherwise="It is not yet late summer.")

    def in_fall_of(self, year: int) -> bool:
        return not self.day.value or bool(self.day.value.year == year and self.in_fall.value)

    def fall_total(self, amount: Callable[[Nutrients], Quantity], label: str) -> Total:
        year = (self.day.value or date.max).year
        return on_same_ground(self, (each for each in self.others if each.in_fall_of(year)), amount, label)

    @kept
    def nitrogen_total(self) -> Total:
        years, label = range(self.year - 2, self.year + 1), f"Available nitrogen for {self.year}"
        return self.total(years, lambda each: each.nitrogen_in(self.year), label)

    @kept
    def nitrogen_verdict(self) -> Verdict:
        return self.keep_to(self.nitrogen_total, self.tract.once(Tract.allowance, self.year))


class Feeding(Nutrients):
    def __init__(self, tract: Tract, row: Fertilizer) -> None:
        super().__init__(tract, row, row.acres.otherwise(tract.acres), year_of(tract, row))
        self.row = row
        self.nitrogen, self.phosphate = row.nitrogen, row.phosphate


class Spread(Nutrients):
    def __init__(
        self, tract: Tract, row: Measured | Today, acres: Quantity, year: int | None, rate: Quantity, unit: Choice[Unit]
    ) -> None:
        super().__init__(tract, row, acres, year, row.source)
        self.row, self.rate, self.unit = row, rate, unit
        self._credits: dict[int, Quantity] = {}

    @classmethod
    def of(cls, tract: Tract, row: Measured) -> Spread:
        return cls(tract, row, row.acres, year_of(tract, row), row.per_acre, row.unit)

    @kept
    def method(self) -> Choice[Method]:
        method, depth = self.row.method, self.row.depth
        if method.value is Method.SURFACE:
            return method
        if method.value and depth.value is None and self.wintry.value:
            # Frost or snow may keep the tool out of the ground, and the winter rules turn on that.
            return Choice(None, "Method", (method, depth))
        return Choice(Method.SURFACE, "Method, at no depth", (method, depth)) if depth.value == 0 else method

    def alone(self) -> None:
        """Called before an entry is disputed, which cannot be done for many rows at once."""

    @kept
    def manure(self) -> Manure:
        source = self.tract.book.follow(self.row.source)
        assert source
        return manure_on(self.tract.book, source, self.day.value)

    @property
    def conditions(self) -> Conditions | None:
        """A plan has none."""
        return self.row if isinstance(self.row, Conditions) else None

    @property
    def logged(self) -> Application | None:
        return self.row if isinstance(self.row, Application) else None

    def rain(self, day: Conditions) -> Quantity:
        """The forecast, with a heavier one in another entry of that day as a second source."""
        for rainy, heaviest in rainy_days(self.tract.book).items():
            if self.day.value == rainy and less_than(day.rain, heaviest).value:
                self.alone()
                return reconciled(self.tract.book, day.rain, heaviest, SAME_DAY)
        return day.rain

    @property
    def unapproved(self) -> Status:
        """A plan can still get an approval. What is spread without one has broken the rule."""
        return Status.NOT_MET if self.logged else Status.NEEDS_APPROVAL

    def follows(self, approval: Day) -> Fact:
        """An approval excuses only what comes after it."""
        return approved(self.tract.book, approval, by=self.day)

    @property
    def is_treated(self) -> Fact:
        sampled = self.manure.sampled
        return self.manure.treated if sampled is None else self.manure.treated & self.follows(sampled)

    def granted(self, exception: Fact) -> Fact:
        """The log asks for what would excuse an application. Advice for every field at once does without it."""
        return claimed(exception) if isinstance(self.row, Today) else exception

    def _most(self, total: Total, limit: Quantity) -> str:
        room, own, rate = total.room(limit), total.own.value, self.rate.value
        if room is None or not own or rate is None:
            return ""
        most = rounded(rounded(rate * room / own, _SETTLED_PLACES), self.rate.places or 0, ROUND_FLOOR)
        return f"At most {show_number(most)} {self.rate.unit}." if most else "That ground can take no more."

    @kept
    def rates_agree(self) -> Fact:
        """Where the rate is given in more than one way."""
        if not isinstance(self.row, Measured) or len(rates := self.row.rates) == 1:
            return YES
        agree = at_most(greatest(*rates) * WHOLE, least(*rates) * (WHOLE + PERCENT_APART))
        return holds(agree.value, agree, otherwise="The amount, the rate and the loads do not agree.")

    @kept
    def liquid(self) -> Fact:
        return self.manure.liquid

    @kept
    def solid(self) -> Fact:
        return ~self.liquid

    @kept
    def gallons(self) -> Quantity:
        return self.manure.gallons(self.rate, self.unit).named("Rate", "gal/acre", 0)

    @kept
    def tons(self) -> Quantity:
        return self.manure.tons(self.rate, self.unit).named("Rate", "tons/acre", 1)

    @kept
    def total_nitrogen(self) -> Quantity:
        return self.manure.pounds(self.manure.nitrogen, self.rate, self.unit).named("Total N", "lb/acre", 0)

    @kept
    def nitrogen(self) -> Quantity:
        """Working it in keeps more of the nitrogen, so the method counts as entered even with no depth."""
        law, injected = self.tract.agronomy, self.method.is_(Method.INJECTED)
        at_once = injected | (self.incorporated & less_than(self.row.hours, law.manure_credits.number("at_once")))
        prompt = self.incorporated & at_most(self.row.hours, law.manure_credits.number("prompt"))
        column = "at_once" if at_once.value else "prompt" if prompt.value else "slow"
        share = law.availability.chosen(self.manure.availability, column).given(at_once)
        return (self.total_nitrogen * share / WHOLE).named("First-year N", "lb/acre", 1)

    def nitrogen_in(self, year: int) -> Quantity:
        if year == self.year:
            return self.nitrogen
        if (later := year - self.year) not in self._credits:
            share = self.tract.agronomy.manure_credits.number(_LATER[later])
            self._credits[later] = self.total_nitrogen * share / WHOLE
        return self._credits[later]

    @kept
    def phosphate(self) -> Quantity:
        return self.manure.pounds(self.manure.phosphate, self.rate, self.unit).named("P₂O₅", "lb/acre", 1)

    def _at_a_depth(self, buried: Fact) -> Fact:
        """With no depth it may lie on the surface, so a rule asks for the depth only if it turns on that."""
        return Fact(None, parts=(self.row.depth,)) if buried.value and self.row.depth.value is None else buried

    @kept
    def injected(self) -> Fact:
        return self._at_a_depth(self.method.is_(Method.INJECTED))

    @kept
    def incorporated(self) -> Fact:
        return self.method.is_(Method.INCORPORATED)

    def worked_in(self, hours: Quantity) -> Fact:
        if self.method.value is Method.INCORPORATED:
            return self._at_a_depth(at_most(self.row.hours, hours))
        return self.injected

    @kept
    def immediate(self) -> Fact:
        """Injected, or incorporated in the same operation. Anything later is judged as spread on the surface."""
        return self._at_a_depth(equal(self.row.hours, 0)) if self.method.value is Method.INCORPORATED else self.injected

    @kept
    def on_surface(self) -> Fact:
        return ~self.immediate

    @kept
    def stranded(self) -> Fact:
        """Winter as NRCS 590 means it: frost or snow keeps it from being worked in."""
        return self.wintry & self.on_surface

    def of_crop(self, entry: Callable[[CropYear], Traced[Any]], kind: Callable[..., Any]) -> Any:
        return self.tract.entry(self.year, entry, kind)

    @kept
    def planted(self) -> Day:
        day: Day = self.of_crop(CropYear.planted.of, Day)
        return day

    @kept
    def established(self) -> Fact:
        typed, tract = self.row.established, self.tract
        if typed.value is None:
            shown = typed.otherwise(growing(tract, self.year, self.day))
            return self.granted(shown & more_than(self.row.cover, 0) if self.row.cover.value == 0 else shown)
        if not typed.value or not may_be_bare(tract, self.row, self.year):
            return typed
        self.alone()
        return self.granted(upheld(tract.book, typed, signs_of_bare_ground, self.row, tract.crops.get(self.year)))

    @kept
    def is_sheltered(self) -> Fact:
        """Long-term no-till, or a perennial or established crop."""
        return self.established | self.no_till

    @kept
    def no_till(self) -> Fact:
        stated, years = self.granted(self.field.no_till), self.tract.edition_2015.no_till_years
        if stated.value is False:
            return stated
        own = self.row if not self.logged and is_tilled(self.row).value else None
        if stated.value and (tilled := own or last_tilled(self.tract, self.year, self.day, years)):
            stated = upheld(self.tract.book, stated, signs_of_tillage, tilled)
        return stated & ~was_tilled(self.tract.crops, self.year, years)

    @kept
    def cover(self) -> Quantity:
        row = self.tract.crops.get(self.year)
        return self.row.cover.otherwise(row.residue) if row else self.row.cover

    def before_planting(self, days: Quantity) -> Fact:
        day, planted = self.day.value, self.planted.value
        ahead = Quantity(Decimal() + (planted - day).days if day and planted else None, parts=(self.planted,))
        ahead = ahead.named("Time before planting", "days")
        return self.granted(at_least(ahead, 0) & at_most(ahead, days))


_LATER = {1: "second", 2: "third"}
_SETTLED_PLACES = 9


def of_manure(
    amount: Callable[[Spread], Quantity], only: Callable[[Spread], Fact] | None = None
) -> Callable[[Nutrients], Quantity]:
    """For a total that leaves out fertilizer, and manure that is not of some kind."""

    def counted(dose: Nutrients) -> Quantity:
        if not isinstance(dose, Spread) or (fact := only(dose) if only else YES).value is False:
            return NOTHING
        return amount(dose) if fact.value else pick(fact, amount(dose), NOTHING)

    return counted
