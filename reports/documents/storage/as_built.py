"""The as-built report: each design beside what was built, its capacity worked again, deviations, and the seal."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.rules.findings import Finding
from reports.documents.common import conclusion
from reports.documents.entries import columns_of, entered_table, facts_given
from reports.documents.parts import Column, Facts, Part, Prose, Section, Table, Tone, column, is_entered
from reports.documents.sentences import either, fact, stated
from reports.documents.storage.opening import storage_certification, storage_cover
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import nothing_surveyed, rim_shots, surveyed
from worksheets.storage.calc.capacity import is_open, rating
from worksheets.storage.calc.comparison import Compared, entries_compared, results_compared
from worksheets.storage.calc.elevations import key_elevations
from worksheets.storage.calc.levels import maximum_operating_level, operating_volume
from worksheets.storage.calc.structures import (
    StageRow,
    basin_of,
    designed_stages,
    shape_of,
    stage_points,
    stage_volumes,
)
from worksheets.storage.records.as_built import AsBuilt, RimShot
from worksheets.storage.records.construction import Construction, Deviation
from worksheets.storage.records.elevations import Benchmark
from worksheets.storage.records.structures import Design, Shape

TITLE = "Waste storage as built"
_MET = "The survey is complete, each storage has room for its reserve, and no material deviation is outstanding."
_CLAIM = (
    "it shows what was built, its capacities and reserves are worked out from the survey, and it lists every "
    "deviation from the design"
)


def storage_as_built(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    if not (structures := surveyed(book)):
        yield storage_cover(book, TITLE, [], [Prose(nothing_surveyed(book), tone=Tone.WARNING)])
        return
    benchmark = book.form(Benchmark)
    datum = facts_given(benchmark.description, benchmark.elevation, benchmark.datum)
    yield storage_cover(book, TITLE, structures, [conclusion(findings, _MET)], facts=datum)
    seal = storage_certification(book, "storage-as-built", structures, findings, work="as-built report", claim=_CLAIM)
    chapters: list[tuple[str, list[Part]]] = [
        *((book.name(each), list(_survey(book, each))) for each in structures),
        ("Deviations from the design", list(_deviations(book, structures))),
        ("Certification", [seal]),
    ]
    for number, (title, parts) in enumerate(chapters, 1):
        yield Section(title, parts, number=f"{number}.")


def _survey(book: Book, structure: Structure) -> Iterator[Part]:
    survey, design, name = book.slot(AsBuilt, structure), book.slot(Design, structure), book.name(structure)
    specified = book.slot(Construction, structure).details.labelled("Liner as designed")
    liners = facts_given(specified, survey.details.labelled("Liner as built"), survey.drawings)
    yield Facts([*facts_given(design.shape), fact(survey.date), fact(survey.by), *liners])
    columns: list[Column[Compared]] = [
        Column("Item", lambda row: row.item, width=1.6),
        Column("Designed", lambda row: stated(row.designed, "Not given"), numeric=True),
        Column("Built", lambda row: stated(row.built, "Not known"), numeric=True),
        Column("Difference", lambda row: row.difference, numeric=True),
    ]
    optional = (AsBuilt.rim, AsBuilt.sumps, AsBuilt.surface, AsBuilt.top_area)
    entries = entries_compared(book, structure)
    measured = [row for row in entries if is_entered(row.built) or not _is_one_of(row, optional)]
    yield Table(measured, columns, caption=f"{name} as designed and as built")
    if shots := rim_shots(book, structure):
        yield Table(shots, [column(RimShot.name, width=3), column(RimShot.elevation)], caption=f"Rim shots of {name}")
    if shape_of(book, structure) is Shape.SURVEYED:
        yield from _stages(book, structure)
    yield Table(results_compared(book, structure), columns, caption=f"Capacity and reserve of {name}")
    yield from _levels(book, structure)


def _is_one_of(row: Compared, fields: Sequence[object]) -> bool:
    return row.built.place is not None and row.built.place.field in fields


def _stages(book: Book, structure: Structure) -> Iterator[Part]:
    volumes = stage_volumes(book, structure)
    for points, which in ((designed_stages(book, structure), "designed"), (stage_points(book, structure), "built")):
        columns: list[Column[StageRow]] = [
            Column("Elevation (ft)", lambda point: point.elevation, numeric=True),
            Column("Surface area (ft²)", lambda point: point.area, numeric=True),
            Column("Cumulative volume (ft³)", volumes.__getitem__, numeric=True),
        ]
        yield Table(points, columns, caption=f"Stages of {book.name(structure)} as {which}")


def _levels(book: Book, structure: Structure) -> Iterator[Part]:
    rated, basin = rating(book, structure), basin_of(book, structure)
    if (volume := operating_volume(book, structure)).is_blank:
        return
    if is_open(book, structure).is_true:
        yield Prose(
            *("Under s. ATCP 51.18(5)(b), the reserve is the greater of one foot over the top area, ", rated.one_foot),
            *(", and the design storm, ", rated.storm, "."),
        )
    boxes = []
    if basin:
        boxes.append(fact(maximum_operating_level(book, structure), "Maximum operating level, above the floor"))
        if elevations := key_elevations(book, structure):
            boxes.append(fact(elevations.maximum_operating_level))
        design = book.slot(Design, structure)
        boxes += facts_given(design.marker, design.solids)
    yield Facts([*boxes, fact(volume, "Operating volume, under s. NR 151.05(2)")])


def _deviations(book: Book, structures: Sequence[Structure]) -> Iterator[Part]:
    others = columns_of(field for field in Deviation.fields.values() if field is not Deviation.name)
    caption = "Deviations from the filed design, under s. ATCP 51.18(6)"
    rows, lead = book.rows(Deviation), [column(Deviation.name, width=3)]
    yield from entered_table(rows, lead, others, caption)
    for structure in structures:
        name, has_any = book.name(structure), book.where(Deviation, Deviation.structure, structure.id)
        whole = f"{name} has no other deviation." if has_any else f"The engineer found no deviation to list for {name}."
        answer = book.slot(AsBuilt, structure).all_listed
        unknown = f"The engineer has not yet said whether every deviation of {name} is listed."
        yield Prose(either(answer, whole, f"Not every deviation of {name} is listed.", unknown))
