"""The daily log, its lime receipts, and the next load that a driver asks about."""

from __future__ import annotations

from core.model.book import Book
from core.model.fields import (
    ChoiceField,
    DateField,
    Fields,
    FilesField,
    LinkField,
    NumberField,
    TextField,
    TimeField,
    YesNoField,
)
from core.model.records import Form, Record
from core.values.choices import Option
from core.values.days import Day
from core.values.quantities import Quantity, constant
from core.values.traced import first_filled
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.business import Outlet
from worksheets.septage.records.sites import site_link
from worksheets.shared.land.soil import Method


class Waste(Option):
    SEPTIC = "septic-tank", "Septic tank"
    HOLDING = "holding-tank", "Holding tank"
    GREASE = "grease", "Grease interceptor"
    RESTROOM = "portable-restroom", "Portable restroom"
    OTHER = "other", "Other septage"
    FLUSH = "flush-water", "Tank flush water"


class Pathogens(Option):
    RESTRICTIONS = "restrictions", "Site restrictions"
    LIME = "lime", "Lime"


class Vectors(Option):
    INJECTED = "injected", "Injected"
    INCORPORATED = "incorporated", "Incorporated"
    LIME = "lime", "Lime"


class Pumping(Option):
    ROUTINE = "routine", "Routine"
    EMERGENCY = "emergency", "Emergency, no other outlet"
    FREQUENT = "frequent", "More often than every 6 months"


class ServicingRecord(Record):
    """A record that may not be deleted until the time for keeping it has run."""

    @property
    def dated(self) -> Day:
        raise NotImplementedError

    def reason_to_keep(self, book: Book) -> str:
        period = SeptageLaw.of(book).keeping.number("file")
        must_be_kept = book.as_of.after(self.dated.plus(period)).is_false
        return f"NR 113.11(3)(c)6. requires servicing records to be kept for {period}." if must_be_kept else ""


class LimeReceipt(ServicingRecord, table="lime-receipts", title="Lime receipts"):
    date = DateField("Purchase date").known_as("Bought")
    supplier = TextField("Supplier")
    pounds = NumberField("Lime", "lb")
    copy = FilesField("Receipt")

    @property
    def dated(self) -> Day:
        return self.date


class Unloading(Record):
    """The entries that a logged load and the next load share: what it is, and how it goes on a field."""

    waste = ChoiceField("Waste type", Waste)
    gallons = NumberField("Gallons", help="Collected at this location.")
    grease = NumberField("Grease", "%", most=100, help="The share of the truck's load from grease interceptors.")
    disposed = DateField("Disposal date")
    strip = TextField(
        "Strip", help="Your name for a part of the field. The same ground keeps the same name.", suggests=True
    )
    method = ChoiceField("Method", Method)
    hours = NumberField("Hours to incorporation", most=10_000)
    wintry = YesNoField("Frozen or snow covered", help="Any frost, or any snow.")
    pumping = ChoiceField("Reason for pumping", Pumping, help="Asked only for a septic tank, in winter.")
    pathogens = ChoiceField("Pathogen control", Pathogens).known_as("Pathogen option")

    @property
    def grease_share(self) -> Quantity:
        """A blank stands for no grease, unless the waste may be from an interceptor."""
        is_other_waste = self.waste.value not in (None, Waste.GREASE)
        return self.grease.otherwise(constant(0, "%")) if is_other_waste else self.grease


class Load(Unloading, ServicingRecord, table="septage-loads", title="Daily log"):
    """One row of the daily log: a servicing, and the disposal of what was collected."""

    serviced = DateField("Service date")
    dated_by = (serviced, Unloading.disposed)
    location = TextField("Service location", help="An address, or else GPS or a description.", suggests=True)
    serviced_at = TimeField("Service time", on=serviced)
    vehicle = TextField("Vehicle", suggests=True)
    customer = TextField("Customer", suggests=True)
    description = TextField("Description", help="Of the place, the system and what was pumped.")
    disposed_at = TimeField("Disposal time", on=Unloading.disposed)
    site = site_link()
    outlet = LinkField("Outlet", Outlet)
    unloaded = NumberField("Gallons disposed of", help="Only if that differs, as when a load is split.")
    acres = NumberField("Acres covered")
    vectors = ChoiceField("Vector reduction", Vectors).known_as("Vector option")
    fit = YesNoField(
        "Ground was suitable", help="Not saturated, under no standing water, and with no rain falling."
    ).known_as("Ground was fit")
    ponded = YesNoField("Ponded or ran off", help="Or, if injected, much was on the surface after an hour.")
    first_ph = NumberField("First pH", most=14)
    first_temperature = NumberField("First temperature", "°C", least=-10, most=60)
    second_ph = NumberField("Second pH", most=14)
    second_temperature = NumberField("Second temperature", "°C", least=-10, most=60)
    minutes = NumberField("Minutes between pH tests", help="With no more lime added.").known_as("Minutes between")
    snow = NumberField("Snow depth", "in", most=200)
    lanes = YesNoField("Lanes plowed", help="Across the slope, at most 20 ft wide and at least 40 ft apart.")

    @property
    def dated(self) -> Day:
        return first_filled(self.disposed, self.serviced)

    @property
    def volume(self) -> Quantity:
        """The gallons disposed of, which are those collected unless others are entered."""
        return self.gallons if self.unloaded.is_blank else self.unloaded


class NextLoad(Unloading, Form, table="next-load", title="Next load"):
    """The load that a driver asks about before unloading. It is no part of the log."""

    gallons = NumberField("Gallons", help="All that is to be unloaded.")
    width = NumberField("Width spread in one pass", "ft", least=1, most=200)
    future_dates = (Unloading.disposed,)


# The columns of the daily log, in the groups in which its pages and reports take them.
SERVICE: Fields = [
    Load.serviced_at,
    Load.vehicle,
    Load.customer,
    Load.description,
    Load.waste,
    Load.gallons,
    Load.grease,
]
DISPOSAL: Fields = [
    Load.disposed,
    Load.disposed_at,
    Load.outlet,
    Load.site,
    Load.acres,
    Load.strip,
    Load.method,
    Load.hours,
]
ON_THE_FIELD: Fields = [Load.pathogens, Load.vectors, Load.wintry, Load.fit, Load.ponded]
SELDOM: Fields = [Load.pumping, Load.snow, Load.lanes, Load.unloaded]
LIME: Fields = [Load.first_ph, Load.first_temperature, Load.second_ph, Load.second_temperature, Load.minutes]
