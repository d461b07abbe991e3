"""TODO Water that joins the manure: from the parlor, from stored feed, from drained areas and from the sky."""

from collections.abc import Sequence

from core.model.book import Book
from core.values.quantities import Quantity
from core.values.units import INCHES_PER_FOOT
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.climate import evaporation, yearly_evaporation
from worksheets.storage.calc.shapes import Basin
from worksheets.storage.calc.vessels import is_roofed
from worksheets.storage.records.climate import Month, precipitation, yearly_precipitation
from worksheets.storage.records.inflow import Stream, WasteKind
from worksheets.storage.records.vessels import Design
from worksheets.storage.records.water import Drainage, part, water


def drains_into(book: Book, structure: Structure) -> Sequence[Drainage]:
    return book.where(Drainage, Drainage.storage, structure.id)


def rain_on(book: Book, structure: Structure, basin: Basin | None) -> Stream | None:
    """Rain falls on the whole top. Evaporation leaves the smallest liquid surface, and no stack."""
    roofed = is_roofed(book, structure)
    if basin is None or roofed.is_true or book.slot(Design, structure).rain_listed.is_true:
        return None
    name, top = book.name(structure), basin.area(basin.depth).named("Top area", "ft²", 0)
    surface = basin.area(basin.solids_depth).named("Liquid surface when empty", "ft²", 0)
    dries = not basin.is_stack and yearly_evaporation(book).value != 0

    def net(fallen: Quantity, evaporated: Quantity) -> Quantity:
        return (top * fallen - surface * evaporated if dries else top * fallen) / INCHES_PER_FOOT

    def share_in(month: Month) -> Quantity:
        return part(net(precipitation(book, month), evaporation(book, month)), volume)

    volume = net(yearly_precipitation(book), yearly_evaporation(book)).given(roofed)
    volume = volume.named(f"Net precipitation, {name}", "ft³", 0)
    return water(book, f"Rain on {name}", WasteKind.OTHER, structure, volume, share_in)
