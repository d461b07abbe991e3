"""A design's quantities of earth, liner and concrete with their calculation, and any ground above a rim."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.values.quantities import Quantity
from core.values.working import named_figures
from reports.documents.equations import Equations
from reports.documents.parts import Calculation, Cell, Column, Part, Prose, Section, Step, Table, Tone, Worded
from reports.documents.sentences import affirmed
from reports.documents.storage.levels import SYMBOLS
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.earthwork import BY_FACES, Quantities, cubic_yards, earthwork_fields, quantities
from worksheets.storage.calc.ground import ground_of
from worksheets.storage.calc.structures import PONDS, designed, shape_of
from worksheets.storage.pages.quantities import is_estimated
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.elevations import Grades
from worksheets.storage.rules.elevations import clears_the_ground

# fmt: off
_SYMBOLS = SYMBOLS | {
    "Outside slope": "zo", "Embankment top width": "b", "Working room": "w", "Topsoil stripped": "ts", "Shrinkage": "S",
    "Soil liner on the floor": "t1", "Soil liner on the sides": "t2", "Concrete slab": "tc", "Concrete wall": "tw",
    "Ground above the floor": "G", "Stripped ground above the floor": "hg", "Depth of the cut": "hc",
    "Height of the embankment": "H", "Graded length": "Lg", "Graded width": "Wg", "Graded diameter": "Øg",
    "Area of the slab": "Ap", "Area of the bed": "Ab", "Area halfway up the cut": "Mc",
    "Area at the top of the cut": "Ac", "Area halfway down the outside": "Mo", "Footprint": "Ao",
    "Solid within the outside": "Vo", "Hollow within the rim": "Vi", "Cut to grade": "Vc", "Fill to grade": "Vf",
    "Slant of the two sides": "ks", "Slant of the two ends": "ke", "Area of the inside slopes": "Ai",
    "Floor in cut": "Afc", "Inside slopes in cut": "Aic", "Liner area": "Al", "Soil liner": "Ql",
    "Concrete lining": "Qc", "Concrete": "Qc", "Over-excavation for the lining": "Vx", "Cut over the slab": "Vp",
    "Topsoil to strip": "Qt", "Excavation": "Qe", "Embankment fill": "Qf", "Fill under the slab": "Qf",
    "Backfill": "Qb", "Surplus of soil": "Qs",
}
# fmt: on
_SUMS = {
    "Footprint": "the area within the line where the outside slope meets the ground",
    "Cut to grade": "Σ plan area × mean depth below the stripped ground",
    "Fill to grade": "Σ plan area × mean height above the stripped ground",
    "Cut over the slab": "Σ plan area × mean depth, over the slab alone",
    "Floor in cut": "the area of the floor below the stripped ground",
    "Inside slopes in cut": "Σ area along the slope, below the stripped ground",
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
    equations = Equations(_SYMBOLS, elsewhere=set(SYMBOLS.values()))
    for structure in designed(book):
        equations.turn_to(book.name(structure))
        parts = list(_rim(book, structure))
        if is_estimated(book, structure):
            parts += _quantities(book, structure, equations)
        if parts:
            yield Section(book.name(structure), parts)


def _rim(book: Book, structure: Structure) -> Iterator[Part]:
    if (clears := clears_the_ground(book, structure)) is not None and clears.is_false:
        grades = book.slot(Grades, structure)
        yield Prose(Worded(" ".join(clears.reasons()), [clears]))
        yield affirmed(grades.diverted, grades.counted)


def _given(entries: Sequence[Quantity]) -> Worded:
    words = "; ".join(f"{each.label.lower()} {each}" for each in entries if not each.is_blank)
    return Worded(f"Given: {words}. ", entries)


def _quantities(book: Book, structure: Structure, equations: Equations) -> Iterator[Part]:
    work, ground = book.slot(Earthwork, structure), ground_of(book, structure)
    entries = [book.slot(Grades, structure).ground, work.height]
    given = _given([*entries, *(field.of(work) for field in earthwork_fields(book, structure))])
    if not isinstance(found := quantities(book, structure), Quantities):
        yield Prose(given, Worded(found, ground))
        return
    yield Prose(given, Worded(ground.assumption, [ground.along, ground.across]))
    yield Table([*found.volumes, *found.areas], _COLUMNS, caption=f"Quantities for {book.name(structure)}")
    yield Prose(_OF_A_POND if shape_of(book, structure) in PONDS else _OF_A_SLAB, tone=Tone.NOTE)
    yield from _calculation([*found.areas, *found.volumes], equations)


def _in_yards(figure: Quantity) -> Cell:
    return Worded(str(cubic_yards(figure)), [figure]) if figure.unit == "ft³" else ""


_COLUMNS: list[Column[Quantity]] = [
    Column("Item", lambda figure: figure.label + " (negative: to borrow)" * ((figure.value or 0) < 0), width=2),
    Column("Quantity", lambda figure: Worded(str(figure), [figure]), numeric=True),
    Column("In cubic yards", _in_yards, numeric=True),
]


def _calculation(results: Sequence[Quantity], equations: Equations) -> Iterator[Part]:
    if sums := [each for each in named_figures(results) if each.method == BY_FACES]:
        equations.take_as_given(*sums)
        steps = [Step(each.label, f"{_SYMBOLS[each.label]} = {_SUMS[each.label]}", each) for each in sums]
        yield Calculation(steps, BY_FACES, has_result=False)
        yield Prose(
            "The finished surface is divided into triangles, each wholly above or below the ground, so that the sums "
            "are exact for plane faces. A circle is taken as a polygon of the same area.",
            tone=Tone.NOTE,
        )
    yield from equations.calculation(results, has_result=False)
