"""The calculation of each storage's capacity and operating level, and the capacities that each rule counts."""

from collections.abc import Iterator
from typing import NamedTuple

from core.model.book import Book
from core.values.quantities import Quantity
from reports.documents.equations import Equations
from reports.documents.parts import Cell, Column, Figure, Part, Prose, Section, Table, Tone
from reports.documents.sentences import with_its_unit
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.capacity import duration, rating
from worksheets.storage.calc.drawings import stage_storage_curve
from worksheets.storage.calc.levels import (
    days_of_storage,
    level_under,
    levels,
    maximum_operating_level,
    must_add_storm,
    operating_volume,
    room_under,
)
from worksheets.storage.calc.sizing import end_of
from worksheets.storage.calc.structures import (
    basin_of,
    shape_of,
    storages,
)
from worksheets.storage.calc.water import drains_into, storm_volume
from worksheets.storage.records.structures import Design, Shape

SYMBOLS = {
    "Length": "L",
    "Width": "W",
    "Diameter": "Ø",
    "Depth": "D",
    "Lowest rim elevation as built": "Er",
    "Floor elevation as built": "Ef",
    "Side slope": "z1",
    "Opposite side slope": "z2",
    "End slope": "z3",
    "Opposite end slope": "z4",
    "Side slopes together": "Zs",
    "End slopes together": "Ze",
    "Floor length": "Lf",
    "Floor width": "Wf",
    "Floor diameter": "Øf",
    "π": "π",
    "Solids depth": "hs",
    "Ramp volume": "R",
    "Sump volume": "U",
    "Floor area": "Af",
    "Top area": "Ar",
    "Area at the rim": "Ar",
    "Area halfway to the rim": "Mr",
    "Volume to the rim": "Vr",
    "Area at the top of the solids": "As",
    "Area halfway to the top of the solids": "Ms",
    "Volume to the top of the solids": "Vs",
    "Margin of safety level": "hm",
    "Area at the margin of safety": "Am",
    "Area halfway to the margin of safety": "Mm",
    "Volume to the margin of safety": "Vm",
    "Marker": "hk",
    "Area at the marker": "Ak",
    "Area halfway to the marker": "Mk",
    "Volume to the marker": "Vk",
    "Share of the rise from *": "f",
    "Density of the waste": "uw",
    "25-year 24-hour rainfall": "P25",
    "Storm runoff into *": "Vq",
    "Total capacity": "Ct",
    "One foot over the top area": "K1",
    "Depth of the reserve over the top area": "h1",
    "Storm volume": "K25",
    "Margin of safety below the rim": "m",
    "Margin of safety": "Km",
    "Margin of safety plus storm": "Ka",
    "Kept empty": "K",
    "Kept empty above the marker": "Kk",
    "Maximum operating level": "MOL",
    "Design capacity": "C",
}
_SOURCES = {"K": "The greatest", "MOL": "Bisection, rounded down"}


def capacities(book: Book) -> Iterator[Part]:
    yield from _reconciled(book)
    yield Prose(
        "Each formula is given where it is first used. Figures are rounded for printing and carried unrounded, so a "
        "check by hand may differ in the last digit.",
        tone=Tone.NOTE,
    )
    equations = Equations(SYMBOLS, sources=_SOURCES)
    for structure in storages(book):
        parts = list(_worked(book, structure, equations))
        yield Section(book.name(structure), parts)


def _worked(book: Book, structure: Structure, equations: Equations) -> Iterator[Part]:
    equations.turn_to(book.name(structure))
    equations.take_as_given(*(storm_volume(book, each) for each in drains_into(book, structure)))
    results = [rating(book, structure).capacity]
    if basin_of(book, structure):
        results.append(maximum_operating_level(book, structure))
    else:
        yield Prose("This storage has no dimensions here. Its capacity is as stated on worksheet 4.")
    yield from equations.calculation([*results, operating_volume(book, structure).labelled("Design capacity")])
    if shape_of(book, structure) is not Shape.PAD and (curve := stage_storage_curve(book, structure)):
        yield Figure(curve, curve.name)


class _Count(NamedTuple):
    """One way of counting a storage's capacity."""

    storage: str
    basis: str
    kept_empty: Cell
    level: Cell
    volume: Quantity
    days: Cell = ""


def _counts(book: Book, structure: Structure) -> Iterator[_Count]:
    basin, rated, found = basin_of(book, structure), rating(book, structure), levels(book, structure)
    is_last = end_of(book, structure) is structure

    def level(kept_empty: Quantity) -> Cell:
        return level_under(basin, kept_empty, "Level") if basin else ""

    yield _Count(
        book.name(structure), "Total, from the solids to the rim", "0", basin.depth if basin else "", rated.capacity
    )
    basis = "Usable under ATCP 51, on worksheets 3 and 4"
    yield _Count("", basis, rated.kept_empty, level(rated.kept_empty), rated.usable, duration(book, structure))
    basis, kept = "Usable under NR 151 and NR 243", found.additive
    if must_add_storm(book, structure).is_false:
        basis, kept = "Usable under NR 151, which adds no storm to it", found.margin
    yield _Count("", basis, kept, level(kept), room_under(book, structure, rated, kept, "Usable"))
    is_marked_lower = found.operating.value != found.lawful.value
    yield _Count(
        "",
        "Design capacity, to the marker" if is_marked_lower else "Design capacity",
        found.operating,
        book.slot(Design, structure).marker if is_marked_lower else level(found.lawful),
        operating_volume(book, structure),
        days_of_storage(book, structure) if is_last else "",
    )


def _reconciled(book: Book) -> Iterator[Part]:
    yield Prose(
        "The rules keep different volumes empty, so the worksheets show other figures than this report. The design "
        "capacity is the least of them, and is the one to operate to."
    )
    columns: list[Column[_Count]] = [
        Column("Storage", lambda row: row.storage, width=1.1),
        Column("Counted as", lambda row: row.basis, width=3.2),
        Column("Kept empty (ft³)", lambda row: row.kept_empty, numeric=True, width=1.2),
        Column("Level (ft)", lambda row: row.level, numeric=True, width=0.8),
        Column("Capacity", lambda row: with_its_unit(row.volume), numeric=True, width=1.2),
        Column("Days", lambda row: row.days, numeric=True, width=0.5),
    ]
    rows = [count for each in storages(book) for count in _counts(book, each)]
    yield Table(rows, columns, caption="The capacity that each rule counts")
