"""TODO Water that joins the manure: from the parlor, from stored feed, from drained areas and from the sky."""

from collections.abc import Callable

from core.model.book import Book
from core.model.conflicts import reconciled
from core.model.fields import ChoiceField, NumberField, TextField
from core.values.choices import Choice
from core.values.logic import less_than, pick
from core.values.quantities import Quantity, constant
from core.values.units import DAYS_PER_YEAR, INCHES_PER_FOOT, WHOLE, cubic_feet_in, gallons
from worksheets.shared.site.structures import Kind, Structure, structure_link
from worksheets.storage.law import DesignLaw
from worksheets.storage.records.climate import Month, precipitation, runoff_depth, storm_depth, yearly_precipitation
from worksheets.storage.records.inflow import Inflow, Stream, WasteKind, evenly
from worksheets.storage.records.manure import HANDBOOK, PerHead, head_of, in_unit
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


class Leachate(Inflow, table="feed-leachate", title="Feed leachate"):
    name = TextField("Feed")
    tons = NumberField("Stored in a year", "tons")
    rate = NumberField("Leachate", "ft³/ton", most=100)
    month = ChoiceField("Month of harvest", Month)
    key = (name,)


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


def washwater_volume(book: Book, source: Washwater) -> Quantity:
    used = cubic_feet_in(head_of(book, source) * source.rate * DAYS_PER_YEAR)
    return used.named(f"Wash water, {book.name(source)}", "ft³", 0)


def washwater_stream(book: Book, source: Washwater) -> Stream:
    volume = washwater_volume(book, source)
    return water(book, book.name(source), WasteKind.WASTEWATER, book.follow(source.storage), volume)


def leachate_rate(book: Book, feed: Leachate) -> Quantity:
    return feed.rate.otherwise(DesignLaw.of(book).leachate)


def leachate_stream(book: Book, feed: Leachate) -> Stream:
    """A year's leachate, all of which comes in the month of harvest."""

    def share_in(month: Month) -> Quantity:
        return pick(feed.month.is_(month), constant(1), constant(0))

    volume = feed.tons * leachate_rate(book, feed)
    return water(book, book.name(feed), WasteKind.LEACHATE, book.follow(feed.storage), volume, share_in)


def drained_area(book: Book, drainage: Drainage) -> Quantity:
    same = book.follow(drainage.structure)
    return _no_less_than(book, drainage.area, same.area, book.name(same)) if same and same.area.value else drainage.area


def curve_number_of(book: Book, drainage: Drainage) -> Quantity:
    usual = DesignLaw.of(book).curve_numbers.chosen(drainage.surface)
    return _no_less_than(book, drainage.curve_number, usual, "its surface")


def storm_volume(book: Book, drainage: Drainage) -> Quantity:
    """What runs off this area in the design storm."""
    name = book.name(drainage)
    depth = runoff_depth(book, storm_depth(book), curve_number_of(book, drainage), name)
    return (drained_area(book, drainage) * depth / INCHES_PER_FOOT).named(f"Storm runoff, {name}", "ft³", 0)


def runoff_stream(book: Book, drainage: Drainage) -> Stream:
    """What runs off this area in a normal year, shared among the months by their precipitation."""

    def share_in(month: Month) -> Quantity:
        return part(precipitation(book, month), yearly_precipitation(book))

    volume = drained_area(book, drainage) * yearly_precipitation(book) / INCHES_PER_FOOT * drainage.runoff / WHOLE
    volume = volume.named(f"Yearly runoff, {book.name(drainage)}", "ft³", 0)
    return water(book, book.name(drainage), WasteKind.OTHER, book.follow(drainage.storage), volume, share_in)
