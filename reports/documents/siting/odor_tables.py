"""Tables A and B of worksheet 2, for the whole facility or for one cluster."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from core.model.book import Book
from core.values.quantities import Quantity
from reports.documents.parts import (
    Box,
    Cell,
    Column,
    Form,
    Part,
    Prose,
    Row,
    Section,
    Table,
    Ticks,
    Tone,
    Worded,
    column,
)
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Kind, Structure
from worksheets.siting.calc.odor_conflicts import practices_of
from worksheets.siting.calc.odor_score import (
    Separation,
    column_h,
    direction,
    distance,
    is_high_density,
    scoring,
    surroundings,
)
from worksheets.siting.calc.odor_table_a import (
    code_of,
    column_c,
    generation_number,
    innovations_on,
    multiplier,
    predicted_odor,
    scored_structures,
)
from worksheets.siting.pages.worksheet2 import titled
from worksheets.siting.records.odor import Cluster, OdorSource
from worksheets.storage.calc.capacity import area_of

_PARTS = {Kind.HOUSING: "1. Animal housing", Kind.STORAGE: "2. Waste storage", Kind.LOT: "3. Animal lots"}
_NEVER_SCORED = (Kind.UNDER_BARN, Kind.DIGESTER)
_COLUMNS_EXPLAINED = "F is B × C × E. G is measured to the neighbor named. H uses F before it is rounded."


def table_a(book: Book, cluster: Cluster | None) -> Section:
    worked, structures = scoring(book, cluster), scored_structures(book, cluster)
    governing = worked.governing
    columns = _columns(book, governing.neighbor if governing else None)
    parts: list[Part] = [
        Section(title, [Table([each for each in structures if each.kind.value is kind], columns, boxed=True)])
        for kind, title in _PARTS.items()
    ]
    totals = Row(
        Box(worked.odor, "Sum of F, to Box 3"),
        Box(governing.moment if governing else "", "Sum of H"),
        Box(governing.weighted if governing else "", "Sum of H ÷ sum of F, to Table B"),
        Box(governing.neighbor.name if governing else "", "Neighbor in column G"),
    )
    parts += [Form([totals]), *_notes(book, structures)]
    return Section(titled(book, "Table A. Predicted odor", cluster), parts)


def _columns(book: Book, neighbor: Neighbor | None) -> list[Column[Structure]]:
    def code(row: Structure) -> Cell:
        chosen = code_of(book, row)
        return chosen if chosen.value is None else Worded(chosen.value.value, [chosen])

    def practices(row: Structure) -> Cell:
        claimed, innovations = practices_of(book, row), [each.name for each in innovations_on(book, row)]
        words = [*(each.value for each in claimed.ticked), *(each.text for each in innovations)]
        return Worded(", ".join(words) or "none", [claimed, *innovations])

    def figure(letter: str, heading: str, cell: Callable[[Book, Structure], Quantity]) -> Column[Structure]:
        return Column(heading, lambda row: cell(book, row), letter=letter, numeric=True)

    def to_neighbor(
        letter: str, heading: str, cell: Callable[[Book, Structure, Neighbor], Quantity]
    ) -> Column[Structure]:
        return Column(heading, lambda row: cell(book, row, neighbor) if neighbor else "", letter=letter, numeric=True)

    return [
        column(Structure.name, letter="A", width=1.6),
        Column("Code", code, width=0.8),
        figure("B", "Odor no.", generation_number),
        figure("", Structure.area.heading, area_of),
        figure("C", "Area units", column_c),
        Column("Practices", practices, letter="D"),
        figure("E", "Multiplier", lambda book, row: multiplier(book, row, practices_of(book, row).ticked)),
        figure("F", "Odor", predicted_odor),
        replace(to_neighbor("G", "Distance (ft)", distance), width=1.2),
        to_neighbor("H", "F × G", column_h),
    ]


def _notes(book: Book, structures: Sequence[Structure]) -> Iterator[Prose]:
    unit = OdorLaw.of(book).table_a.number("area-unit")
    yield Prose("C is the area ÷ ", unit, ". ", _COLUMNS_EXPLAINED, tone=Tone.NOTE)
    if names := [each.name.text for each in book.rows(Structure) if each.kind.value in _NEVER_SCORED]:
        yield Prose(f"Under-barn pits and sealed digesters are not scored: {'; '.join(names)}.", tone=Tone.NOTE)
    if codes := dict.fromkeys(filter(None, (code_of(book, each).text for each in structures))):
        yield Prose(f"Codes from Chart 2: {'; '.join(codes)}.", tone=Tone.NOTE)
    for structure in structures:
        if (reason := book.slot(OdorSource, structure).reason).value:
            yield Prose(structure.name, ": ", reason, tone=Tone.NOTE)


def table_b(book: Book, cluster: Cluster | None) -> Section:
    worked, counts, is_high = scoring(book, cluster), surroundings(book, cluster), is_high_density(book, cluster)
    used, radius = worked.governing, OdorLaw.of(book).density.number("radius")
    rows = [
        Row(Box(used.weighted if used else "", "Weighted distance, from Table A"), number="1"),
        Row(
            Box(direction(book, cluster, used.neighbor) if used else "", "Direction from the facility to the neighbor"),
            Box(used.wind if used else "", "Wind multiplier"),
            number="2",
        ),
        Row(Box(used.adjusted if used else "", "Wind-adjusted distance: line 1 × line 2"), number="3"),
        Row(
            Box(counts.residences, f"Affected residences within {radius}"),
            Box(counts.high_use, f"Affected high-use buildings within {radius}", width=1.2),
            Box(Ticks([("Low", is_high.is_false), ("High", is_high.is_true)], [is_high]), "Density", width=0.7),
            number="4",
        ),
        Row(Box(worked.separation, "Separation score from Chart 1, to Box 1"), number="5"),
    ]
    parts: list[Part] = [Form(rows)]
    if len(worked.separations) > 1:
        which = "Table B is worked for each affected neighbor. The one with the lowest weighted distance is used above."
        parts += [Prose(which, tone=Tone.NOTE), _each_neighbor(book, cluster, worked.separations)]
    return Section(titled(book, "Table B. Separation score", cluster), parts)


def _each_neighbor(book: Book, cluster: Cluster | None, separations: Sequence[Separation]) -> Table[Separation]:
    columns: list[Column[Separation]] = [
        Column("Neighbor", lambda row: row.neighbor.name, width=1.6),
        Column("Weighted distance (ft)", lambda row: row.weighted, numeric=True),
        Column("Direction", lambda row: direction(book, cluster, row.neighbor)),
        Column("Wind multiplier", lambda row: row.wind, numeric=True),
        Column("Adjusted distance (ft)", lambda row: row.adjusted, numeric=True),
        Column("Chart 1 score", lambda row: row.score, numeric=True),
    ]
    return Table(separations, columns, boxed=True)
