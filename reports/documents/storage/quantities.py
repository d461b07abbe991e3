"""A design's elevations, and its quantities of earth, liner and concrete with their calculation."""

from collections.abc import Iterator

from core.model.book import Book
from core.values.quantities import Quantity
from core.values.working import named_figures
from reports.documents.entries import affirmed, entered_table, facts_given
from reports.documents.equations import Equations
from reports.documents.parts import Calculation, Cell, Column, Facts, Part, Prose, Section, Step, Table, Tone, Worded
from reports.documents.sentences import stated
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.earthwork import BY_FACES, Quantities, cubic_yards, earthwork_fields, is_begun, quantities
from worksheets.storage.calc.elevations import key_elevations
from worksheets.storage.calc.ground import ground_of
from worksheets.storage.calc.structures import PONDS, designed, shape_of
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Benchmark, Grades
from worksheets.storage.records.structures import Shape
from worksheets.storage.rules.elevations import clears_the_ground, with_elevations

# fmt: off
_SYMBOLS = {
    "Floor length": "L", "Length": "L", "Floor width": "W", "Width": "W", "Floor diameter": "d", "Diameter": "d",
    "Depth": "D", "Side slopes together": "Zs", "End slopes together": "Ze", "Side slope": "z1",
    "Opposite side slope": "z2", "End slope": "z3", "Opposite end slope": "z4", "Outside slope": "zo",
    "Embankment top width": "b", "Working room": "b", "Topsoil stripped": "ts", "Shrinkage": "S",
    "Soil liner on the floor": "t1", "Soil liner on the sides": "t2", "Concrete slab": "tc", "Concrete wall": "tw",
    "Ground above the floor": "G", "Stripped ground above the floor": "h", "Depth of the cut": "hc",
    "Height of the embankment": "H", "Graded length": "Lg", "Graded width": "Wg", "Graded diameter": "dg",
    "Slab length": "Ls", "Slab width": "Ws", "Slab diameter": "ds", "Area of the slab": "As", "Area of the bed": "Ab",
    "Area of the floor": "A0", "Area halfway up the cut": "A1", "Area at the top of the cut": "A2",
    "Area halfway down the outside": "A3", "Footprint": "Af",
    "Solid within the outside": "Vo", "Hollow within the rim": "Vi", "Cut to grade": "Vc", "Fill to grade": "Vf",
    "Slant of the two sides": "ks", "Slant of the two ends": "ke", "Area of the inside slopes": "As",
    "Floor in cut": "A0c", "Inside slopes in cut": "Asc", "Liner area": "Al", "Soil liner": "Vl",
    "Concrete lining": "C", "Concrete": "C", "Over-excavation for the lining": "Vx", "Cut over the slab": "Vs",
    "Topsoil to strip": "T", "Excavation": "E", "Embankment fill": "F", "Fill under the slab": "F", "Backfill": "B",
    "Surplus of soil": "N",
}
# fmt: on
_SUMS = {
    "Footprint": "Af = the area within the line where the outside slope meets the ground",
    "Cut to grade": "Vc = Σ plan area × mean depth below the stripped ground",
    "Fill to grade": "Vf = Σ plan area × mean height above the stripped ground",
    "Cut over the slab": "Vs = Σ plan area × mean depth, over the slab alone",
    "Floor in cut": "A0c = the area of the floor below the stripped ground",
    "Inside slopes in cut": "Asc = Σ area along the slope, below the stripped ground",
}
_OF_A_POND = (
    "Corners are square, and the top is level. A lining is its finished area times its thickness, with nothing for "
    "laps or anchor trenches. It is dug out where it lies in cut, and takes the place of fill elsewhere. Ramps count "
    "as fill and sumps as excavation. The surplus leaves out the topsoil and any soil liner."
)
_OF_A_SLAB = (
    "The concrete is a plain slab and walls of the full depth; a pad has a wall wherever its stack has no slope. "
    "Footings, columns, covers, ramps and a granular base are left out. The surplus leaves out the topsoil."
)


def quantities_chapter(book: Book) -> Iterator[Part]:
    """Nothing, for a design with neither elevations nor quantities."""
    yield from _elevations(book)
    for structure in designed(book):
        yield from _rim(book, structure)
    for structure in designed(book):
        if is_begun(book, structure):
            yield Section(f"Quantities for {book.name(structure)}", list(_quantities(book, structure)))


def _elevations(book: Book) -> Iterator[Part]:
    if not (structures := with_elevations(book)):
        return
    mark = book.form(Benchmark)
    yield Prose(
        *("Elevations are on the datum ", stated(mark.datum, "[datum]"), ". The benchmark, at elevation "),
        *(stated(mark.elevation, "[elevation]"), ", is: ", stated(mark.description, "[description]")),
        "" if mark.description.text.endswith(".") else ".",
    )

    def level(heading: str, name: str) -> Column[Structure]:
        def cell(structure: Structure) -> Cell:
            levels = key_elevations(book, structure)
            if levels is None or (name == "solids" and shape_of(book, structure) is Shape.PAD):
                return ""
            return stated(getattr(levels, name).named(heading, "", 2), "Not known")

        return Column(heading, cell, numeric=True)

    def ground(structure: Structure) -> Cell:
        return book.slot(Grades, structure).ground.named("Original ground", "", 2)

    columns = [
        Column("Original ground", ground, numeric=True),
        level("Floor", "floor"),
        level("Top of solids", "solids"),
        level("Maximum operating level", "maximum_operating_level"),
        level("Rim, or top of stack", "rim"),
    ]
    yield from entered_table(structures, [Column("Storage", lambda row: row.name)], columns, "Elevations, in feet")


def _rim(book: Book, structure: Structure) -> Iterator[Part]:
    if (clears := clears_the_ground(book, structure)) is not None and clears.is_false:
        grades = book.slot(Grades, structure)
        yield Prose(f"{book.name(structure)}: ", Worded(" ".join(clears.reasons()), [clears]))
        yield affirmed(grades.diverted, grades.counted)


def _quantities(book: Book, structure: Structure) -> Iterator[Part]:
    work, ground = book.slot(Earthwork, structure), ground_of(book, structure)
    entries = [work.height, *(field.of(work) for field in earthwork_fields(book, structure))]
    if not isinstance(found := quantities(book, structure), Quantities):
        yield from (Prose(f"None are given. {found}"), Facts(facts_given(*entries)))
        return
    limits = _OF_A_POND if shape_of(book, structure) in PONDS else _OF_A_SLAB
    yield Prose(Worded(ground.assumption, [ground.along, ground.across]), f" {limits}")
    yield Table([*found.volumes, *found.areas], _COLUMNS, caption=f"Quantities for {book.name(structure)}")
    yield from _calculation(found, book.name(structure))


def _in_yards(figure: Quantity) -> Cell:
    return Worded(str(cubic_yards(figure)), [figure]) if figure.unit == "ft³" else ""


_COLUMNS: list[Column[Quantity]] = [
    Column("Item", lambda figure: figure.label + " (to borrow)" * ((figure.value or 0) < 0), width=2),
    Column("Quantity", lambda figure: Worded(str(figure), [figure]), numeric=True),
    Column("In cubic yards", _in_yards, numeric=True),
]


def _calculation(found: Quantities, name: str) -> Iterator[Part]:
    results, equations = [*found.areas, *found.volumes], Equations(_SYMBOLS, name)
    figures = list(named_figures(results))
    equations.take_as_given(*(each for each in figures if each.label.startswith("Floor ")))
    if sums := [each for each in figures if each.method == BY_FACES]:
        equations.take_as_given(*sums)
        yield Calculation([Step(each.label, _SUMS[each.label], each) for each in sums], BY_FACES, has_result=False)
        yield Prose(
            "The finished surface is divided into triangles, each wholly above or below the ground, so that the sums "
            "are exact for plane faces. A circle is taken as a polygon of the same area.",
            tone=Tone.NOTE,
        )
    yield from equations.calculation(results, "Earth, liner and concrete", has_result=False)
