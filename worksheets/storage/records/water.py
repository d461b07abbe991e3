"""TODO Water that joins the manure: from the parlor, from stored feed, from drained areas and from the sky."""

from collections.abc import Callable

from core.model.book import Book
from core.model.conflicts import reconciled
from core.model.fields import ChoiceField, NumberField, TextField
from core.values.choices import Choice
from core.values.logic import Fact, answered, less_than, pick
from core.values.quantities import Quantity, constant
from core.values.units import DAYS_PER_YEAR, INCHES_PER_FOOT, WHOLE, cubic_feet_in, gallons
from worksheets.shared.site.structures import Kind, Structure, structure_link
from worksheets.storage.law import DesignLaw
from worksheets.storage.records import climate
from worksheets.storage.records.climate import Month
from worksheets.storage.records.inflow import Inflow, Stream, WasteKind, evenly
from worksheets.storage.records.manure import HANDBOOK, PerHead, in_unit
from worksheets.storage.records.vessels import Measure, measure_of, unit_of

Surface = DesignLaw.curve_numbers.shipped.options()


def water(
    book: Book,
    name: str,
    kind: WasteKind,
    first: Structure | None,
    cubic_feet: Quantity,
    share_in: Callable[[Month], Quantity] = evenly,
) -> Stream:
    if first is None:
        return Stream(name, kind, Choice(Measure.GALLONS), gallons(cubic_feet).named(name, Measure.GALLONS, 0))
    yearly = in_unit(book, first, cubic_feet).named(name, unit_of(book, first), 0).by(HANDBOOK)
    return Stream(name, kind, measure_of(book, first), yearly, share_in)


def part(some: Quantity, whole: Quantity) -> Quantity:
    return constant(0) if whole.value == 0 else some / whole


def _no_less_than(book: Book, entry: Quantity, other: Quantity, source: str) -> Quantity:
    """The other value stands in for an empty entry, and is in conflict with a lower one."""
    is_lower = less_than(entry, other).value
    return reconciled(book, entry, other, source, stands_in=True) if is_lower else entry.otherwise(other)


class Washwater(PerHead, table="parlor-water", title="Parlor and wash water"):
    name = TextField("Source")
    rate = NumberField("Per head", "gal/day", most=1000, help="Published figures for milking centers run from 2 to 11.")
    key = (name,)

    def cubic_feet(self, book: Book) -> Quantity:
        used = cubic_feet_in(self.head(book) * self.rate * DAYS_PER_YEAR)
        return used.named(f"Wash water, {book.name(self)}", "ft³", 0)

    def stream(self, book: Book) -> Stream:
        return water(book, book.name(self), WasteKind.WASTEWATER, book.follow(self.storage), self.cubic_feet(book))

    def is_described(self, book: Book) -> Fact:
        return answered(self.name, self.cubic_feet(book))


class Leachate(Inflow, table="feed-leachate", title="Feed leachate"):
    name = TextField("Feed")
    tons = NumberField("Stored in a year", "tons")
    rate = NumberField("Leachate", "ft³/ton", most=100)
    month = ChoiceField("Month of harvest", Month)
    key = (name,)

    def rate_used(self, book: Book) -> Quantity:
        return self.rate.otherwise(DesignLaw.of(book).leachate)

    def stream(self, book: Book) -> Stream:
        def share_in(month: Month) -> Quantity:
            return pick(self.month.is_(month), constant(1), constant(0))

        volume = self.tons * self.rate_used(book)
        return water(book, book.name(self), WasteKind.LEACHATE, book.follow(self.storage), volume, share_in)

    def is_described(self, book: Book) -> Fact:
        return answered(self.name, self.tons, self.month)


class Drainage(Inflow, table="drained-areas", title="Areas that drain into storage"):
    name = TextField("Area drained")
    structure = structure_link(
        "Same as",
        Kind.LOT,
        Kind.FEED,
        Kind.HOUSING,
        Kind.OTHER,
        help="A lot or pad from the Structures page, whose area is then used.",
    )
    area = NumberField("Area", "ft²")
    surface = ChoiceField("Surface", Surface)
    curve_number = NumberField("Curve number", least=30, most=100)
    runoff = NumberField("Runs off", "%", most=100, help="Of a normal month's precipitation. 100 is the safe figure.")
    key = (name,)

    def area_used(self, book: Book) -> Quantity:
        same = book.follow(self.structure)
        return _no_less_than(book, self.area, same.area, book.name(same)) if same and same.area.value else self.area

    def curve_number_used(self, book: Book) -> Quantity:
        surface = self.surface
        usual = (
            DesignLaw.of(book).curve_numbers.number(surface.value) if surface.value else Quantity(None, "", (surface,))
        )
        return _no_less_than(book, self.curve_number, usual, "its surface")

    def storm_volume(self, book: Book) -> Quantity:
        depth = climate.runoff_depth(book, climate.storm_depth(book), self.curve_number_used(book), book.name(self))
        return (self.area_used(book) * depth / INCHES_PER_FOOT).named(f"Storm runoff, {book.name(self)}", "ft³", 0)

    def stream(self, book: Book) -> Stream:
        def share_in(month: Month) -> Quantity:
            return part(climate.precipitation(book, month), climate.yearly_precipitation(book))

        volume = self.area_used(book) * climate.yearly_precipitation(book) / INCHES_PER_FOOT * self.runoff / WHOLE
        volume = volume.named(f"Yearly runoff, {book.name(self)}", "ft³", 0)
        return water(book, book.name(self), WasteKind.OTHER, book.follow(self.storage), volume, share_in)

    def is_described(self, book: Book) -> Fact:
        return answered(self.name, self.area_used(book), self.curve_number_used(book), self.runoff, self.storage)
