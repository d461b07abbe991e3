"""The page of worksheet 2: odor management."""

from collections.abc import Iterator
from typing import Any

from core.layout.blocks import Action, Block, Boxes, Cell, Column, Hint, Note, Section, Table, column
from core.layout.charts import Bars
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.values.choices import Option
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.neighbors import Neighbor, Standing
from worksheets.shared.site.structures import AREA, Kind, Structure, standing
from worksheets.siting.calc.odor_score import (
    Separation,
    cluster_gaps,
    column_h,
    credits,
    direction,
    distance,
    is_exempt_by_size,
    is_high_density,
    odor_score,
    scopes,
    scoring,
    surroundings,
)
from worksheets.siting.calc.odor_table_a import (
    CHART_3,
    claimed_practices,
    code_of,
    column_c,
    generation_number,
    is_left_out,
    multiplier,
    practices_for,
    predicted_odor,
    scored_structures,
)
from worksheets.siting.calc.pits import adding_a_pit, barns_lacking_their_pit
from worksheets.siting.records.application import OdorPlan
from worksheets.siting.records.odor import (
    Cluster,
    ClusterGap,
    Distance,
    InnovativePractice,
    OdorChoices,
    OdorSource,
    Omission,
)
from worksheets.siting.rules import odor
from worksheets.siting.rules.odor import is_exempt_by_distance, is_scored
from worksheets.siting.terms import possibly_affected_neighbors
from worksheets.storage.calc.capacity import area_of
from worksheets.storage.pages.notices import as_built_notes


def titled(book: Book, title: str, cluster: Cluster | None) -> str:
    return f"{title}: {book.name(cluster)}" if cluster else title


def _boxes(book: Book, cluster: Cluster | None) -> Section:
    worked = scoring(book, cluster)
    figures = (worked.separation, credits(book, None), worked.odor, odor_score(book, cluster))
    one, two, three, four = (each.labelled(f"Box {number}. {each.label}") for number, each in enumerate(figures, 1))
    boxes = Boxes([one, "+", two, "−", three, "=", four])
    key = f"boxes {cluster.id if cluster else ''}"
    return Section(
        titled(book, "Odor score", cluster), [boxes], citation=f"{OdorLaw.of(book).passing_score} passes", key=key
    )


def _exemptions(book: Book) -> Iterator[Block]:
    law, choices = OdorLaw.of(book), book.form(OdorChoices)
    yield is_exempt_by_size(book).named(f"New and under {law.exempt_new}, or expanded and under {law.exempt_expanded}")
    if not is_exempt_by_size(book).is_true:
        yield is_exempt_by_distance(book).named(
            f"Every structure is at least {law.neighbor_reach} from any affected neighbor"
        )
    if is_scored(book).is_false or choices.voluntary.is_true:
        yield choices.voluntary


def _neighbors(book: Book) -> Iterator[Block]:
    def to(neighbor: Neighbor) -> Column[Structure]:
        return Column(f"{book.name(neighbor)} (ft)", lambda row: distance(book, row, neighbor), numeric=True)

    columns = [
        column(Neighbor.name, width=1.6),
        column(Neighbor.building, width=1.1),
        column(Neighbor.standing, width=1.5),
    ]
    if not book.rows(Cluster):
        columns.append(column(Neighbor.direction))
    if any(each.standing.value is Standing.EXCLUDED or each.agreed.is_answer for each in book.rows(Neighbor)):
        columns.append(column(Neighbor.agreed))
    yield Hint(
        f"List the residence or high-use building nearest to each structure, out to {OdorLaw.of(book).neighbor_reach}. "
        "Headland works Table B for each and uses the one that the form calls for."
    )
    yield Table("Neighbors", book.rows(Neighbor), columns, kind=Neighbor)
    yield book.form(OdorChoices).neighbors_listed
    if neighbors := possibly_affected_neighbors(book):
        yield Note("Distances are corner to corner, and from the top inside edge of waste storage (Table A, column G).")
        distances: list[Column[Structure]] = [Column("From", book.name, width=1.4), *map(to, neighbors)]
        yield Table(
            "Distances to neighbors", standing(book), distances, kind=Distance, empty="No structure is listed yet."
        )


def _table_a(book: Book, cluster: Cluster | None) -> Iterator[Block]:
    worked, structures = scoring(book, cluster), scored_structures(book, cluster)

    def source(row: Structure) -> OdorSource:
        return book.slot(OdorSource, row)

    def figure(heading: str, cell: Any, width: float, footer: Cell = "") -> Column[Structure]:
        return Column(heading, lambda row: cell(book, row), numeric=True, width=width, footer=footer)

    columns: list[Column[Structure]] = [
        Column("A. Structure", book.name, width=1.45, footer="Box 3"),
        Column("Type", lambda row: code_of(book, row), width=1.9, help=OdorSource.code.help),
        figure("B. Odor no.", generation_number, 0.65),
        column(Structure.area, width=0.9, cell=lambda row: area_of(book, row)),
        figure("C. Area units", column_c, 0.7),
        Column("D. Practices", lambda row: source(row).practices.offering(practices_for(row)), width=1.7),
        figure("E. Factor", lambda book, row: multiplier(book, row, source(row).practices.ticked), 0.7),
        figure("F. Odor", predicted_odor, 0.7, worked.odor),
    ]
    yield Table(
        "Table A", structures, columns, kind=OdorSource, empty="No housing, waste storage or lot is listed yet."
    )
    yield from (Action(adding_a_pit(book, barn)) for barn in barns_lacking_their_pit(book) if barn in structures)
    yield Note(f"C is the area ÷ {OdorLaw.of(book).table_a.number('area-unit')}, to two decimals. F is B × C × E.")
    yield from as_built_notes(book)
    yield Hint(f"{AREA} A storage's type follows its duration on worksheet 3 unless you choose one.")
    if worked.odor.value:
        yield Bars("Predicted odor", [(book.name(each), predicted_odor(book, each)) for each in structures])


def _table_b(book: Book, cluster: Cluster | None) -> Iterator[Block]:
    worked, counts = scoring(book, cluster), surroundings(book, cluster)
    radius = OdorLaw.of(book).density.number("radius")
    yield counts.residences.labelled(f"Affected residences within {radius} of any structure")
    yield counts.high_use.labelled(f"Affected high-use buildings within {radius}")
    yield is_high_density(book, cluster).named("High density")
    columns: list[Column[Separation]] = [
        Column("Neighbor", lambda row: book.name(row.neighbor), width=1.6),
        Column("1. Weighted distance (ft)", lambda row: row.weighted, numeric=True),
        Column("Direction", lambda row: direction(book, cluster, row.neighbor)),
        Column("2. Wind multiplier", lambda row: row.wind, numeric=True),
        Column("3. Adjusted distance (ft)", lambda row: row.adjusted, numeric=True),
        Column("Chart 1 score", lambda row: row.score, numeric=True, width=0.8),
        Column("Governs", lambda row: "Box 1" if row is worked.governing else "", width=0.6),
    ]
    yield Table("Table B", worked.separations, columns, empty="No affected neighbor is listed yet.")
    if governing := worked.governing:
        weights: list[Column[Structure]] = [
            Column("Structure", book.name, width=1.6, footer="Sum"),
            Column("F. Odor", lambda row: predicted_odor(book, row), numeric=True, footer=worked.odor),
            Column("G. Distance (ft)", lambda row: distance(book, row, governing.neighbor).text, numeric=True),
            Column(
                "H. F × G", lambda row: column_h(book, row, governing.neighbor), numeric=True, footer=governing.moment
            ),
        ]
        yield Note(f"The weighted distance to {book.name(governing.neighbor)} is the sum of H ÷ the sum of F:")
        yield Table("Weighted distance", scored_structures(book, cluster), weights)


def _practices(book: Book) -> Iterator[Block]:
    claimed = claimed_practices(book, scored_structures(book, None))
    specifications: list[Column[Option]] = [
        Column("Practice", lambda row: row.label, width=1.3),
        Column("Multiplier", lambda row: OdorLaw.of(book).practices.number(row), numeric=True, width=0.6),
        Column("Specification", lambda row: CHART_3.rows[row].note, width=3.6),
    ]
    yield Table("Practices claimed", claimed, specifications, empty="No listed practice is claimed.")
    yield Hint("A practice that Chart 3 does not list counts once DATCP has approved a multiplier for it.")
    innovations = [column(field) for field in InnovativePractice.fields.values()]
    yield Table(
        "Innovative practices",
        book.rows(InnovativePractice),
        innovations,
        kind=InnovativePractice,
        empty="No innovative practice is claimed.",
    )
    if claimed or book.rows(InnovativePractice):
        yield book.form(OdorChoices).agrees
    yield book.form(OdorPlan).included


def _special_cases(book: Book) -> Iterator[Block]:
    def omitted(row: Structure) -> Cell:
        return book.slot(OdorSource, row).left_out if row.kind.value is Kind.HOUSING else ""

    def detail(row: Structure) -> Cell:
        source = book.slot(OdorSource, row)
        if not is_left_out(book, row):
            return ""
        return source.hutches if source.left_out.value is Omission.HUTCHES else code_of(book, row)

    limit = OdorLaw.of(book).table_a.number
    yield Note(
        f"Up to {limit('hutches')} calf hutches, and up to {limit('small-structures')} barns under their exempt size, "
        "are exempt from Table A. Parlors, feed storage, under-barn pits and sealed digesters are not scored."
    )
    columns: list[Column[Structure]] = [
        Column("Structure", book.name, width=1.3),
        Column(OdorSource.left_out.label, omitted, help=OdorSource.left_out.help),
        Column("Its type, or number of hutches", detail, width=1.5),
        Column("Note", lambda row: book.slot(OdorSource, row).reason, width=1.6, help=OdorSource.reason.help),
    ]
    if book.rows(Cluster):
        columns.append(Column("Cluster", lambda row: book.slot(OdorSource, row).cluster))
    yield Table("Exempt structures and notes", standing(book), columns, sparse=True)


def _clusters(book: Book) -> Iterator[Block]:
    yield Hint(
        f"Optional. Groups of structures at least {OdorLaw.of(book).cluster_gap} apart may be scored separately. "
        "Name them here, then give each structure its cluster in the table above."
    )
    yield Table(
        "Clusters", book.rows(Cluster), [column(Cluster.name)], kind=Cluster, empty="The facility is scored whole."
    )
    if gaps := list(cluster_gaps(book)):
        yield Table("Gaps", gaps, [Column("Between", book.name, width=2), column(ClusterGap.gap)], kind=ClusterGap)


def layout(book: Book) -> Iterator[Block]:
    # Where only one of two sources makes the facility exempt, the rules ask for what a score would need.
    is_asked_for = any(each.status.is_open for each in WORKSHEET_2.findings(book))
    scored = is_asked_for or not is_scored(book).is_false
    if scored:
        yield from (_boxes(book, cluster) for cluster in scopes(book))
    yield Section("Exemptions", list(_exemptions(book)), citation="ATCP 51.14(2)")
    if scored or not is_exempt_by_size(book).is_true:
        yield Section("Neighbors", list(_neighbors(book)), citation="ATCP 51.01(2)")
    if scored:
        for cluster in scopes(book):
            key = cluster.id if cluster else ""
            yield Section(
                titled(book, "Table A. Predicted odor", cluster), list(_table_a(book, cluster)), key=f"a{key}"
            )
            yield Section(
                titled(book, "Table B. Separation score", cluster), list(_table_b(book, cluster)), key=f"b{key}"
            )
        yield Section("Practices and credits", list(_practices(book)), citation="ATCP 51.14(5)")
        yield Section("Exempt structures, and notes", list(_special_cases(book)))
        yield Section("Clusters", list(_clusters(book)), citation="ATCP 51.14(3)")
    else:
        yield Section("Tables A and B", [], folded="The facility is exempt from the odor standard.")


WORKSHEET_2 = Sheet(
    "worksheet-2",
    "Worksheet 2 · Odor management",
    "ATCP 51.14",
    short="2  Odor",
    layout=layout,
    rules=rules_in(odor),
)
