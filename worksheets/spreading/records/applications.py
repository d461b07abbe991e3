"""What is put on the fields: the manure logged and planned, fertilizer, and the day that is asked about."""

from typing import Any, Self

from core.model.fields import (
    ChoiceField,
    DateField,
    Field,
    Fields,
    LinkField,
    NumberField,
    TextField,
    YearField,
    YesNoField,
)
from core.model.records import Form, Record
from core.values.choices import Option
from core.values.quantities import Quantity, greatest
from worksheets.shared.land.fields import CropField
from worksheets.shared.land.soil import Method
from worksheets.spreading.records.manure import Source, Unit
from worksheets.spreading.records.winter import Emergency


class Wetness(Option):
    DRY = "dry", "Dry"
    WET = "wet", "Wet"
    SATURATED = "saturated", "Saturated"


class Placed(Record):
    """When, where and on what ground manure or fertilizer goes."""

    date = DateField("Date").known_as("Date applied")
    field = LinkField("Field", CropField).known_as("Field name")
    acres = NumberField("Acres", help="Those actually covered.").known_as("Acres applied")
    strip = TextField("Strip", help="For part of a field: the same name for the same ground, another for other ground.")
    year = YearField("Crop year", help="Needed only if it is for next year's crop, ahead of this year's harvest.")
    frozen = YesNoField("Frozen ground", help="Any frost at all.")
    snow = NumberField("Snow depth", "in", most=200, help="The deepest where it is spread; 0 for none.")


class Handling(Record):
    """How manure goes on, whether it is logged, planned or only asked about."""

    source = LinkField("Source", Source)
    unit = ChoiceField("Unit", Unit)
    method = ChoiceField("Method", Method)
    hours = NumberField("Hours to incorporation", most=10_000, help="0 if it is done in the same operation.")
    depth = NumberField("Depth", "in", most=60, help="Of injection or incorporation.")
    pre_tillage = YesNoField("Pre-tillage", help="Tilled beforehand to 2 in below the depth of the manure.")
    established = YesNoField("Established crop", help="A growing crop, perennial or cover crop covers the soil.")
    before_rain = YesNoField("Worked in before runoff", help="Before any rain that could run off.")
    cover = NumberField("Cover", "%", most=100, help="Residue or vegetation, after spreading.")
    soil_temperature = NumberField("Soil temperature", "°F", least=-40, most=130)
    inhibitor = YesNoField("Nitrification inhibitor")


class DayConditions(Record):
    """The weather and soil, which can be known only on the day."""

    soil = ChoiceField("Soil", Wetness).known_as("Soil condition")
    rain = NumberField("Rain forecast", "in", most=30, help="For the next 24 hours; 0 for none.")
    runoff_forecast = YesNoField(
        "Runoff is forecast", help="Rain that could run off is forecast within 24 hours."
    ).known_as("Runoff forecast")
    melting = YesNoField("Snowmelt is running off").known_as("Snowmelt is running")
    emergency = LinkField("Emergency", Emergency)


class Measured(Placed, Handling, inherited_first=True):
    """Manure with its amount, whether it is logged or planned."""

    amount = NumberField("Amount", help="The total. Or give the rate, or the loads and the spreader's size.")
    rate = NumberField("Rate per acre").known_as("Rate")
    loads = NumberField("Loads").known_as("Number of loads")
    spreader = NumberField("Spreader size").known_as("Spreader volume")

    @property
    def rates(self) -> list[Quantity]:
        """The rate by each way in which it is given."""
        rate, amount, loads, spreader = self.rate, self.amount, self.loads, self.spreader
        given = [rate] if rate.value is not None else []
        if amount.value is not None:
            given.append(amount / self.acres)
        if loads.value is not None and spreader.value is not None:
            given.append(loads * spreader / self.acres)
        half = loads.value is not None or spreader.value is not None
        return given or [loads * spreader / self.acres if half else amount]

    @property
    def total(self) -> Quantity:
        if (amount := self.amount).value is not None:
            return amount
        loads = self.loads * self.spreader
        return amount.otherwise((self.rate * self.acres if loads.value is None else loads).named("Amount"))

    @property
    def per_acre(self) -> Quantity:
        rates, unit = self.rates, self.unit.value
        rate = rates[0] if len(rates) == 1 else greatest(*rates)
        return rate.named("Rate", f"{unit.plural}/acre" if unit else "", 1 if unit is Unit.TONS else 0)

    @property
    def rate_shown(self) -> Quantity:
        """The rate as typed or, with none, as worked out and rounded."""
        rate = self.per_acre
        return self.rate.otherwise(rate.round(rate.places or 0))


class Application(Measured, DayConditions, table="applications", title="Applications", inherited_first=True):
    metered = YesNoField("Applied by hose", help="Pumped to the field, so that there are no loads to count.").known_as(
        "By hose"
    )
    weather = TextField("Weather", help="At the time, and for the 24 hours before and after.")
    ran_off = YesNoField("Ran off or ponded", help="Off the field, into a setback, or out of a drain.")
    dated_by = (Placed.date,)


class Origin(Option):
    PROPOSED = "proposed", "Proposed"
    PINNED = "pinned", "Pinned"


class Planned(Measured, table="planned-applications", title="Planned applications", inherited_first=True):
    tag = "planned"
    future_dates = (Placed.date,)

    origin = ChoiceField("Proposed or pinned", Origin, help="A new proposal replaces only rows marked Proposed.")

    def with_value(self, field: Field[Any, Any], value: object, unreadable: str = "") -> Self:
        """Changing a proposed row pins it, so that the next proposal loses nobody's work."""
        changed = super().with_value(field, value, unreadable)
        is_edited = field is not Planned.origin and (unreadable or value != self.values.get(field.name))
        if is_edited and self.values.get(Planned.origin.name) is Origin.PROPOSED:
            return changed.with_value(Planned.origin, Origin.PINNED)
        return changed


class Fertilizer(Placed, table="fertilizer", title="Fertilizer", inherited_first=True):
    tag = "fertilizer"

    product = TextField("Product")
    nitrogen = NumberField("N", "lb/acre", most=2000)
    phosphate = NumberField("P₂O₅", "lb/acre", most=2000).known_as("P2O5")
    potash = NumberField("K₂O", "lb/acre", most=2000).known_as("K2O")


class Today(Handling, DayConditions, Form, table="today", title="Today's spreading"):
    date = Placed.date
    frozen = Placed.frozen
    snow = Placed.snow
    field = Placed.field
    amount = NumberField("Amount")
    future_dates = (date,)

    def with_value(self, field: Field[Any, Any], value: object, unreadable: str = "") -> Self:
        """One day's conditions never stand for another's, so they go with the date."""
        changed = super().with_value(field, value, unreadable)
        if field is Today.date and self.values.get(field.name) not in (None, value):
            return changed.only(self.fields.keys() - {each.name for each in OF_THE_DAY})
        return changed


OF_THE_DAY: Fields = [Today.frozen, Today.snow, Today.soil_temperature, *DayConditions.fields.values()]


class ReportYear(Form, table="spreading-year", title="Year reported"):
    """The year of an annual report. Only the copy of the workbook behind that report has it."""

    internal = True

    year = YearField("Year reported")
