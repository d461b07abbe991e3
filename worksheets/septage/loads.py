"""The daily log, and the business, vehicles and outlets that it names."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from core.model.book import Book, Extent, derived, folded
from core.model.conflicts import reconciled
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
from core.values.choices import Choice, Option
from core.values.days import Day
from core.values.logic import Fact, equal
from core.values.quantities import Quantity, constant, total
from core.values.traced import Traced
from core.values.units import WHOLE
from worksheets.land.soil import Method
from worksheets.septage.law import SeptageLaw
from worksheets.septage.sites import site_link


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


class OutletKind(Option):
    PLANT = "treatment-plant", "Treatment plant"
    LANDFILL = "landfill", "Landfill"
    OTHER = "other", "Other, approved by DNR"


class Business(Form, table="septage-business", title="Septage business"):
    farmer = YesNoField("This is a farmer spreading only the farm's own septic tank")
    license = TextField("Business license number")
    operator = TextField("Operator-in-charge")
    certificate = TextField("Certification number")
    land_proven = DateField("Enough land was proven to DNR on")
    registration = TextField("Non-commercial registration number")
    reports_servicing = YesNoField("Each servicing is reported to the county, and all other septage law is followed")
    pathogen_sop = TextField("How pathogens are reduced", long=True, help="A description, or the standard procedure.")
    vector_sop = TextField("How the attraction of vectors is reduced", long=True)
    in_vehicle = YesNoField(
        "Each vehicle carries its recent log, and the papers for any site that it spreads",
        help="One used only for portable restrooms may leave its log at the business.",
    )
    kept = YesNoField("Servicing records and yearly rates are kept on file, and shown to DNR on request")
    wording = TextField("The operator-in-charge's certification", passage=True, help="Copy it from NR 113.11(3)(c)7.")
    driver_wording = TextField("The vehicle operator's certification", passage=True)


class Vehicle(Record, table="septage-vehicles", title="Vehicles"):
    name = TextField("Vehicle")
    operator = TextField("Vehicle operator")
    restrooms = YesNoField("Portable restrooms only", help="Its log needs just the total for each location.")
    capacity = NumberField("Tank holds", "gal", help="No load that it unloads at one time can be more.")
    key = (name,)


class Outlet(Record, table="septage-outlets", title="Other outlets"):
    name = TextField("Outlet")
    kind = ChoiceField("Kind", OutletKind)
    permit = TextField("Permit or license number")
    approved = DateField("DNR approved", help="Not needed for a treatment plant, or for grease at a landfill.")
    key = (name,)


class Retained(Record):
    @property
    def dated(self) -> Day:
        raise NotImplementedError

    def reason_to_keep(self, book: Book) -> str:
        period = SeptageLaw.of(book).keeping.number("file")
        young = self.dated.value and not book.as_of.after(self.dated.plus(period)).value
        return f"NR 113.11(3)(c)6. requires servicing records to be kept for {period}." if young else ""


class LimeReceipt(Retained, table="lime-receipts", title="Lime receipts"):
    date = DateField("Bought")
    supplier = TextField("Supplier")
    pounds = NumberField("Lime", "lb")
    copy = FilesField("Receipt")

    @property
    def dated(self) -> Day:
        return self.date


class Unloading(Record):
    """How septage goes on a field, whether it is logged or only asked about."""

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
    pathogens = ChoiceField("Pathogen option", Pathogens)

    @property
    def grease_share(self) -> Quantity:
        plain = self.waste.value not in (None, Waste.GREASE)
        return self.grease.otherwise(constant(0, "%")) if plain else self.grease


class Load(Unloading, Retained, table="septage-loads", title="Daily log"):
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
    vectors = ChoiceField("Vector option", Vectors)
    fit = YesNoField("Ground was fit", help="Not saturated, under no standing water, and with no rain falling.")
    ponded = YesNoField("Ponded or ran off", help="Or, if injected, much was on the surface after an hour.")
    first_ph = NumberField("First pH", most=14)
    first_temperature = NumberField("First temperature", "°C", least=-10, most=60)
    second_ph = NumberField("Second pH", most=14)
    second_temperature = NumberField("Second temperature", "°C", least=-10, most=60)
    minutes = NumberField("Minutes between", help="With no more lime added.")
    snow = NumberField("Snow depth", "in", most=200)
    lanes = YesNoField("Lanes plowed", help="Across the slope, at most 20 ft wide and at least 40 ft apart.")

    @property
    def dated(self) -> Day:
        return self.disposed if self.disposed.value else self.serviced

    @property
    def minutes_aboard(self) -> Quantity:
        """From the servicing to the disposal."""
        entries = (self.serviced, self.serviced_at, self.disposed, self.disposed_at)
        first, start, last, end = (
            self.serviced.value,
            self.serviced_at.value,
            self.disposed.value,
            self.disposed_at.value,
        )
        if first is None or start is None or last is None or end is None:
            return Quantity(None)
        aboard = datetime.combine(last, end, None) - datetime.combine(first, start, None)
        return constant(aboard // timedelta(minutes=1)).given(*entries).named("From servicing to disposal", "minutes")

    @property
    def volume(self) -> Quantity:
        return self.gallons if self.unloaded.value is None else self.unloaded

    @property
    def rate(self) -> Quantity:
        return (self.volume / self.acres).named("Rate", "gal/acre", 0)


LIME: Fields = [Load.first_ph, Load.first_temperature, Load.second_ph, Load.second_temperature, Load.minutes]


class NextLoad(Unloading, Form, table="next-load", title="Next load"):
    gallons = NumberField("Gallons", help="All that is to be unloaded.")
    width = NumberField("Width spread in one pass", "ft", least=1, most=200)
    future_dates = (Unloading.disposed,)


class Certification(Record, table="septage-certifications", title="Certifications"):
    after_filing = True

    vehicle = LinkField("Vehicle", Vehicle)
    through = DateField("Log certified through")
    by_operator = DateField("Vehicle operator signed")
    by_charge = DateField("Operator-in-charge signed")
    loads = NumberField("Loads signed for", whole=True, help="Those since the certification before this one.")
    gallons = NumberField("Gallons signed for")
    fingerprint = TextField("Fingerprint", help="The button below fills it in. It shows whether a load has changed.")
    key = (vehicle, through)


def is_background(book: Book, row: Unloading) -> bool:
    """A report on one vehicle keeps other loads only for their part in its totals, and without their vehicle."""
    return book.extent is not Extent.WHOLE and Load.vehicle.name not in row.values


@derived
def names_logged(book: Book) -> list[str]:
    return list(dict.fromkeys(name for row in book.rows(Load) if isinstance(name := Load.vehicle.raw(row), str)))


def loads_of(book: Book, vehicle: Vehicle) -> list[Load]:
    names = (name for name in names_logged(book) if vehicle in book.called(Vehicle, name))
    return [row for name in names for row in book.where(Load, Load.vehicle, name)]


@derived
def _known_at(book: Book, location: str, entry: TextField) -> list[Load]:
    return [row for row in book.where(Load, Load.location, location, only=entry) if entry.of(row).is_answer]


def remembered(book: Book, row: Load, entry: TextField) -> Traced[str]:
    """What was last entered for the same service location stands in."""
    typed = entry.of(row)
    if typed.value or not row.location.value:
        return typed
    known = _known_at(book, row.location.value, entry)
    nearest = next((each for each in reversed(known) if each.id < row.id), known[0] if known else None)
    return typed.otherwise(entry.of(nearest)) if nearest else typed


_SYSTEMS = {
    Waste.GREASE: ("interceptor", "grease trap"),
    Waste.SEPTIC: ("septic",),
    Waste.RESTROOM: ("portable",),
    Waste.HOLDING: ("holding",),
}


def waste_of(book: Book, row: Load) -> Choice[Waste]:
    """The waste type, against the system that the description names."""
    description = remembered(book, row, Load.description)
    text = folded(description.text)
    named = [waste for waste, words in _SYSTEMS.items() if any(each in text for each in words)]
    if not named or row.waste.value in (*named, Waste.FLUSH):
        return row.waste
    return reconciled(book, row.waste, Choice(named[0], parts=(description,)), "the load's description")


@derived
def _adds_up(book: Book, vehicle: str, *days: date) -> Fact:
    rows = (each for day in days for each in book.where(Load, Load.serviced, day) if each.unloaded.value is not None)
    split = [each for each in rows if folded(each.vehicle.text) == vehicle]
    went = total(each.unloaded for each in split).named("Disposed of from split loads", "gal", 0)
    return equal(went, total(each.gallons for each in split).named("Collected", "gal", 0))


def split_adds_up(book: Book, row: Load, day: date) -> Fact:
    """Whether its vehicle's split loads of this day, or else of its month, were disposed of in full."""
    vehicle, days = folded(row.vehicle.text), book.days(Load, Load.serviced)
    month = (each for each in days if each and (each.year, each.month) == (day.year, day.month))
    return _adds_up(book, vehicle, day) | _adds_up(book, vehicle, *month)


def volume_of(book: Book, row: Load) -> Quantity:
    """The gallons disposed of, against those collected while the rest of them is nowhere in the log."""
    if row.unloaded.value is None or (day := row.serviced.value) is None:
        return row.volume
    if row.unloaded.value < (row.gallons.value or 0) and split_adds_up(book, row, day).value is False:
        return reconciled(book, row.unloaded, row.gallons, "the gallons collected")
    return row.unloaded


def _holds_grease(row: Load) -> bool:
    return row.waste.value is Waste.GREASE or bool(row.grease.value)


def _unloaded_with(book: Book, row: Load) -> list[Load]:
    """The rows of its mixed load, itself among them: those that went on the same field at the same moment."""
    that_day = book.where(Load, Load.disposed, row.disposed.value)
    return [
        each
        for each in that_day
        if (each.site.value, each.disposed_at.value) == (row.site.value, row.disposed_at.value)
    ]


def grease_in(book: Book, row: Load) -> Quantity:
    """A blank is no grease, except in a mixed load of which another row has some."""
    if row.grease.value is not None or row.site.value is None:
        return row.grease_share
    return row.grease if any(map(_holds_grease, _unloaded_with(book, row))) else row.grease_share


def grease_by_rows(book: Book, row: Load) -> Quantity:
    rows = _unloaded_with(book, row)
    grease = total(each.volume for each in rows if each.waste.value is Waste.GREASE)
    share = grease * WHOLE / total(each.volume for each in rows)
    return share.given(*(each.waste for each in rows)).named("Grease in the rows unloaded together", "%")


@derived
def unplaced(book: Book) -> Sequence[Load]:
    """A load that has been disposed of, but not at any place named, could have gone on any field."""
    return [row for row in book.where(Load, Load.site, None) if not Load.outlet.raw(row) and Load.disposed.raw(row)]


def may_count(row: Load, first: date, last: date) -> bool:
    """Whether it could be in a total of the loads from these days. No crop year reaches further back."""
    day = row.disposed.value
    return day is None or (first.year - 2 <= day.year and day <= last)


def in_order(rows: list[Load]) -> list[Load]:
    return sorted(rows, key=lambda row: (row.serviced.value or date.max, str(row.serviced_at.value)))
