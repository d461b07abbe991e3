"""Water that joins the manure: wash water, feed leachate, runoff from drained areas, and rain."""

from collections.abc import Callable, Sequence

from core.model.book import Book
from core.model.conflicts import reconciled
from core.values.choices import Choice
from core.values.logic import less_than, pick
from core.values.quantities import Quantity, constant
from core.values.units import DAYS_PER_YEAR, INCHES_PER_FOOT, WHOLE, cubic_feet_in, gallons
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.climate import (
    evaporation,
    precipitation,
    runoff_depth,
    storm_depth,
    yearly_evaporation,
    yearly_precipitation,
)
from worksheets.storage.calc.manure import head_of, in_unit
from worksheets.storage.calc.shapes import Basin
from worksheets.storage.calc.streams import HANDBOOK, Stream, evenly
from worksheets.storage.calc.structures import designed, is_roofed, measure_of, unit_of
from worksheets.storage.law import DesignLaw
from worksheets.storage.records.climate import Month
from worksheets.storage.records.sources import Drainage, Leachate, Washwater, WasteKind
from worksheets.storage.records.structures import Design, Measure


def washwater_volume(book: Book, source: Washwater) -> Quantity:
    used = cubic_feet_in(head_of(book, source) * source.rate * DAYS_PER_YEAR)
    return used.named(f"Wash water, {book.name(source)}", "ft³", 0)


def _water_stream(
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


def washwater_stream(book: Book, source: Washwater) -> Stream:
    volume = washwater_volume(book, source)
    return _water_stream(book, book.name(source), WasteKind.WASTEWATER, book.follow(source.storage), volume)


def leachate_rate(book: Book, feed: Leachate) -> Quantity:
    return feed.rate.otherwise(DesignLaw.of(book).leachate)


def leachate_stream(book: Book, feed: Leachate) -> Stream:
    """A year's leachate, all of which comes in the month of harvest."""

    def share_in(month: Month) -> Quantity:
        return pick(feed.month.is_(month), constant(1), constant(0))

    volume = feed.tons * leachate_rate(book, feed)
    return _water_stream(book, book.name(feed), WasteKind.LEACHATE, book.follow(feed.storage), volume, share_in)


def drains_into(book: Book, structure: Structure) -> Sequence[Drainage]:
    return book.where(Drainage, Drainage.storage, structure.id)


def _no_less_than(book: Book, entry: Quantity, other: Quantity, source: str) -> Quantity:
    """The other value stands in for an empty entry, and is in conflict with a lower one."""
    is_lower = less_than(entry, other).value
    return reconciled(book, entry, other, source, stands_in=True) if is_lower else entry.otherwise(other)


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


def _share_of(some: Quantity, whole: Quantity) -> Quantity:
    return constant(0) if whole.value == 0 else some / whole


def runoff_stream(book: Book, drainage: Drainage) -> Stream:
    """What runs off this area in a normal year, shared among the months by their precipitation."""

    def share_in(month: Month) -> Quantity:
        return _share_of(precipitation(book, month), yearly_precipitation(book))

    volume = drained_area(book, drainage) * yearly_precipitation(book) / INCHES_PER_FOOT * drainage.runoff / WHOLE
    volume = volume.named(f"Yearly runoff, {book.name(drainage)}", "ft³", 0)
    return _water_stream(book, book.name(drainage), WasteKind.OTHER, book.follow(drainage.storage), volume, share_in)


def rain_on(book: Book, structure: Structure, basin: Basin | None) -> Stream | None:
    """The net rain into a storage. Rain falls on the whole top, and evaporates from the smallest liquid surface."""
    roofed = is_roofed(book, structure)
    if basin is None or roofed.is_true or book.slot(Design, structure).rain_listed.is_true:
        return None
    name, top = book.name(structure), basin.area(basin.depth).named("Top area", "ft²", 0)
    surface = basin.area(basin.solids_depth).named("Liquid surface when empty", "ft²", 0)
    dries = not basin.is_stack and yearly_evaporation(book).value != 0

    def net(fallen: Quantity, evaporated: Quantity) -> Quantity:
        return (top * fallen - surface * evaporated if dries else top * fallen) / INCHES_PER_FOOT

    def share_in(month: Month) -> Quantity:
        return _share_of(net(precipitation(book, month), evaporation(book, month)), volume)

    volume = net(yearly_precipitation(book), yearly_evaporation(book)).given(roofed)
    volume = volume.named(f"Net precipitation, {name}", "ft³", 0)
    return _water_stream(book, f"Rain on {name}", WasteKind.OTHER, structure, volume, share_in)


def takes_rain(book: Book) -> bool:
    rained_on = (not is_roofed(book, each).is_true for each in designed(book))
    claimed = (each.rain_listed.value for each in book.rows(Design))
    return bool(book.rows(Drainage)) or any(rained_on) or any(claimed)
