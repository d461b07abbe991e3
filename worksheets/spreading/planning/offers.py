"""The most that one field could take in one window, as the rules themselves find it."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from core.model.book import Book, derived
from core.rules.findings import Finding
from core.rules.verdicts import Status, complete
from core.values.days import Day
from core.values.quantities import Quantity
from worksheets.shared.land.crops import is_a
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.recommendations import Nutrient
from worksheets.shared.land.soil import Method
from worksheets.shared.land.trial import highest_passing, standing_in_the_way, why_no_more, why_not
from worksheets.spreading.calc.cover import growing
from worksheets.spreading.calc.field_conditions import FieldConditions, conditions_of
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.calc.nutrient_balance import balance_of
from worksheets.spreading.calc.season import logged_in_its_window
from worksheets.spreading.calc.weather import frost_is_likely
from worksheets.spreading.planning.supplies import Hauling
from worksheets.spreading.records.applications import Origin, Planned
from worksheets.spreading.rules.entries import placed
from worksheets.spreading.rules.trial import RateTrial

_SOWN_BY_IN_SPRING, _SOWN_BY_IN_FALL = (5, 31), (9, 30)
"""No rule sets them. With no planting date, a crop is taken to be in the ground after this month and day."""
_MIDDLING_SOIL_TEST = 50
"""In ppm of phosphorus. It only ranks fields that are otherwise alike."""


class Need(NamedTuple):
    """How much a field wants the manure, each from 0 to 1."""

    phosphate: float
    nitrogen: float
    lean_soil: float


class Offer(NamedTuple):
    field: CropField
    hauling: Hauling
    day: date
    acres: Decimal
    most: int
    """The highest rate, in the hauler's steps."""
    binding: Sequence[Finding]
    """What forbids one step more. With none, it is the window's highest rate."""
    need: Need
    blank_row: Planned

    def amount(self, steps: int) -> float:
        return float(steps * self.hauling.step * self.acres)

    def row(self, steps: int) -> Planned:
        return Planned.new(**self.blank_row.values, rate=steps * self.hauling.step)

    @property
    def words(self) -> str:
        limit = why_no_more(self.binding) or "That is the window's highest rate."
        return f"It has room for {self.hauling.rate(self.most)}. {limit}"


class Refusal(NamedTuple):
    """Why a field cannot take even a window's lowest rate: by the rules, or else in the farm's own practice."""

    reasons: Sequence[Finding] = ()
    practice: str = ""

    @property
    def lacks_input(self) -> bool:
        return bool(self.reasons) and self.reasons[0].status is Status.NEEDS_INPUT

    @property
    def words(self) -> str:
        if not self.reasons:
            return self.practice
        missing = [place for each in self.reasons for place in each.missing]
        if missing and all(isinstance(place.record, Planned) and place.record.rate.is_blank for place in missing):
            labels = dict.fromkeys(place.field.label for place in missing if place.field)
            return f"Needs: {'; '.join(labels)}. Give it in the spreading window, or in a row of your own."
        if missing and self.lacks_input:
            # Nothing else lists these entries, so all are named and one more proposal is enough.
            needs = dict.fromkeys(each.needs(place) for each in self.reasons for place in each.missing)
            return f"Needs: {'; '.join(needs)}."
        return why_not(self.reasons)


def _sown(conditions: FieldConditions, year: int) -> date:
    if (row := conditions.crops.get(year)) and row.planted.value:
        return row.planted.value
    in_fall = is_a(conditions.crop(year), "overwintering").value
    return date(year - 1, *_SOWN_BY_IN_FALL) if in_fall else date(year, *_SOWN_BY_IN_SPRING)


def _day_for(conditions: FieldConditions, hauling: Hauling, year: int) -> date | Refusal:
    """The day nearest the window's own on which the hauler could get on the field for this year's crop."""
    window = (hauling.first + timedelta(days) for days in range((hauling.last - hauling.first).days + 1))
    if not (days := [day for day in window if conditions.crop_year(day) == year]):
        return Refusal(practice=f"The window is outside its crop year {year}.")
    if is_a(conditions.crop(year), "perennial").value and growing(conditions, year, Day(days[-1])).value:
        if hauling.method is not Method.SURFACE:
            return Refusal(
                practice="Working manure in would tear up its standing crop. Add a window for surface spreading."
            )
    else:
        sown = _sown(conditions, year)
        days = [day for day in days if day <= sown]
    return min(days, key=lambda day: abs(day - hauling.day), default=Refusal(practice="Its crop is planted by then."))


def _share_needed(short: Quantity, brought: Quantity) -> float:
    return min(max(float(short.value / brought.value), 0), 1) if short.value and brought.value else 0


def _need(book: Book, application: ManureApplication) -> Need:
    """A legume may take nitrogen, but it saves no fertilizer there."""
    field, year = application.field, application.year
    phosphate, nitrogen = (balance_of(book, field, year, each).short for each in (Nutrient.P2O5, Nutrient.N))
    is_legume = is_a(application.conditions.crop(year), "legume").value
    return Need(
        _share_needed(phosphate, application.phosphate),
        0 if is_legume else _share_needed(nitrogen, application.nitrogen),
        _MIDDLING_SOIL_TEST / (_MIDDLING_SOIL_TEST + float(application.soil_test.phosphorus.value or 0)),
    )


def _blank_row(conditions: FieldConditions, hauling: Hauling, year: int, day: date) -> Planned:
    """All but the rate. It claims no cover that the crop records do not show, and no thaw in winter."""
    return Planned.new(
        date=day,
        field=conditions.field.id,
        acres=conditions.acres.value,
        source=hauling.source.id,
        unit=hauling.unit,
        established=None if growing(conditions, year, Day(day)).value else False,
        frozen=frost_is_likely(day),
        snow=Decimal(0),
        origin=Origin.PROPOSED,
        **dict(hauling.handling),
    )


@derived
def offer_of(book: Book, field: CropField, hauling: Hauling, year: int) -> Offer | Refusal:
    conditions = conditions_of(book, field)
    if (acres := conditions.acres.value) is None:
        return Refusal([Finding(book, placed, field, complete(conditions.acres))])
    if not acres:
        return Refusal(practice="It has no spreadable acres.")
    if isinstance(day := _day_for(conditions, hauling, year), Refusal):
        return day
    row = _blank_row(conditions, hauling, year, day)
    trial = RateTrial(book, field, row, year, hauling.unit, hauling.step)
    if reasons := standing_in_the_way(trial.findings(hauling.fewest)):
        return Refusal(reasons)
    plans = book.where(Planned, Planned.field, field.id)
    if any(
        row.source.value == hauling.source.id and hauling.first <= row.date.or_latest <= hauling.last for row in plans
    ):
        return Refusal(practice="It already has its row in this window.")
    if logged_in_its_window(book, row):
        return Refusal(practice="It has already been spread in this window.")
    most, binding = highest_passing(trial.findings, hauling.most)
    return Offer(field, hauling, day, acres, most, binding, _need(book, trial.application(most)), row)
