"""The inspection of existing storage: the engineer's sealed report, and the blank copy that goes to the field."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.model.book import Book
from core.rules.findings import Finding
from core.values.logic import Fact
from reports.documents.common import conclusion
from reports.documents.definition import Report
from reports.documents.entries import entered_table, facts_given
from reports.documents.parts import (
    Box,
    Cell,
    Column,
    Cover,
    Facts,
    Form,
    Part,
    Photo,
    Prose,
    Row,
    Section,
    Table,
    Ticks,
    Tone,
    Worded,
    column,
)
from reports.documents.sentences import facility_name, fact, stated
from reports.documents.siting.answers import statements, with_its_unit
from reports.documents.storage.opening import storage_certification, storage_cover
from reports.documents.storage.soils import as_the_borings_show
from worksheets.jobs.storage import AS_INSPECTED, INSPECTION_STEP
from worksheets.joins.map_layers import for_storage_alone
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.structures import Structure, kinds_lacking
from worksheets.siting.program import SITING
from worksheets.siting.rules.waste_storage import STORAGE_OPTIONS
from worksheets.storage.calc.as_built import has_survey
from worksheets.storage.calc.capacity import is_open, rating
from worksheets.storage.calc.inspections import (
    DEFECTS,
    checklist,
    has_defect,
    inspections_of,
    item_has_defect,
    items_entered,
    items_for,
    latest_inspection,
    photographs_of,
)
from worksheets.storage.calc.structures import PONDS, dimensions_of, shape_of
from worksheets.storage.pages.inspections import INSPECTIONS
from worksheets.storage.records.as_built import AsBuilt
from worksheets.storage.records.construction import Boring, Certification, Condition, Construction, Inspection
from worksheets.storage.records.inspections import LOOK_FOR, NOT_PRESCRIBED, CheckedItem, Item, Seen
from worksheets.storage.records.structures import Design, Storage
from worksheets.storage.rules.inspections import evidence_for, existing_storages

TITLE, FIELD_TITLE = "Inspection of existing waste storage", "Storage inspection: field copy"
_MET = "Each storage fits the option of s. ATCP 51.18(2) that is named for it, and no repair is outstanding."
_CLAIM = (
    "each statement ticked above is true, on what was apparent at the inspection and on the records and repairs listed"
)
_ROOM_TO_WRITE = "\n\N{NO-BREAK SPACE}" * 2


def nothing_to_certify(book: Book) -> str:
    if not existing_storages(book):
        return "The facility has no existing waste storage."
    return "A WPDES permit stands in for ATCP 51.18, so no option is certified." if AS_INSPECTED.is_waived(book) else ""


def storage_inspection(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    structures = existing_storages(book)
    if reason := nothing_to_certify(book):
        yield storage_cover(book, TITLE, structures, [Prose(reason, tone=Tone.WARNING)])
        return
    yield storage_cover(book, TITLE, structures, [conclusion(findings, _MET), *_not_seen(book, structures)])
    for number, structure in enumerate(structures, 1):
        yield Section(book.name(structure), list(_storage(book, structure)), number=f"{number}.")
    yield storage_certification(
        book, "storage-inspection", structures, findings, work="inspection report", claim=_CLAIM
    )


def _not_seen(book: Book, structures: Sequence[Structure]) -> Iterator[Prose]:
    """What qualifies the conclusion, for a reader who stops at the first page."""
    for structure in structures:
        inspection = latest_inspection(book, structure)
        rows = checklist(book, structure, inspection) if inspection else ()
        if unseen := [row.item.text.lower() for row in rows if row.found.value is Seen.HIDDEN]:
            yield Prose(f"At {book.name(structure)}, these could not be seen: {'; '.join(unseen)}.")


def _storage(book: Book, structure: Structure) -> Iterator[Part]:
    yield Facts(_description(book, structure))
    yield from _dimensions(book, structure)
    yield Section("Option and evidence", list(_option(book, structure)), citation="ATCP 51.18(2)")
    if (inspection := latest_inspection(book, structure)) is None:
        yield Section("Condition", [Prose("No inspection is on record.", tone=Tone.WARNING)])
        return
    yield Section("Condition", list(_condition(book, structure, inspection)))
    yield Section("Repairs", [_repairs(book, structure)])
    if photographs := list(_photographs(book, inspection)):
        yield Section("Photographs", photographs)


def _photographs(book: Book, inspection: Inspection) -> Iterator[Part]:
    photos = [Photo(each.picture, stated(each.caption)) for each in photographs_of(book, inspection)]
    photos.append(Photo(inspection.photographs, Worded(book.name(inspection), [inspection.date])))
    yield from (each for each in photos if each.pictures)
    if enclosed := [each.files for each in photos if each.files.value and not each.pictures]:
        yield Facts([Box(each, "Enclosed") for each in enclosed])


def _sizes(book: Book, structure: Structure) -> Iterator[Box]:
    """What its capacity and reserve are worked out from."""
    storage = book.slot(Storage, structure)
    design = book.slot(Design, structure)
    if shape := shape_of(book, structure):
        yield from facts_given(design.shape, design.roofed)
    if shape in PONDS:
        measured = book.slot(AsBuilt, structure) if has_survey(book, structure) else design
        yield fact(measured.measured_at, Design.measured_at.label)
    if is_open(book, structure).is_true:
        yield from facts_given(storage.top_area, storage.storm_runoff, book.form(Storm).depth)


def _dimensions(book: Book, structure: Structure) -> list[Part]:
    shape = shape_of(book, structure)
    sizes = dimensions_of(book, structure, shape) if shape else {}

    def column_of(heading: str, size: Cell) -> Column[Structure]:
        return Column(heading, lambda _: size, numeric=True)

    columns = [column_of(field.heading, size) for field, size in sizes.items()]
    caption = f"Dimensions of {book.name(structure)}" + ", as built" * has_survey(book, structure)
    return entered_table([structure], [], columns, caption)


def _description(book: Book, structure: Structure) -> list[Box]:
    record, rated = book.slot(Construction, structure), rating(book, structure)
    source = "from its dimensions" if shape_of(book, structure) else "as entered"
    volumes = {
        f"Total capacity, {source}": rated.capacity,
        "Reserve, s. ATCP 51.18(5)(b)": rated.reserve,
        "Usable capacity": rated.usable,
    }
    return [
        fact(structure.material),
        *facts_given(record.liner, record.details),
        fact(structure.built),
        *facts_given(book.slot(Design, structure).altered),
        *_sizes(book, structure),
        *(fact(each, label) if each.is_blank else Box(with_its_unit(each), label) for label, each in volumes.items()),
    ]


def _option(book: Book, structure: Structure) -> Iterator[Part]:
    certification = book.slot(Certification, structure)
    option = certification.option.value
    asked = STORAGE_OPTIONS[option].statements if option else [Certification.sound]
    entries = (each for each in evidence_for(book, structure, option) if each.label != Structure.built.label)
    evidence = [as_the_borings_show(book, structure, each) for each in entries]
    if {Certification.table_1, Certification.table_5} & {*asked}:
        names = [each.name for each in book.where(Boring, Boring.structure, structure.id)]
        evidence += [Box(Worded(", ".join(each.text for each in names), names), "Soil borings")] if names else []
    ticked = statements(book, AS_INSPECTED, *(each.of(certification) for each in asked))
    yield Form([Row(fact(certification.option)), Row(ticked), *map(Row, evidence)])


def _condition(book: Book, structure: Structure, inspection: Inspection) -> Iterator[Part]:
    day = Box(Worded(inspection.date.text or "Not given", [inspection.date, inspection.structure]), "Inspected on")
    yield Facts(
        [day, fact(inspection.by), fact(inspection.condition), *facts_given(inspection.notes, inspection.repaired)]
    )
    lead: list[Column[CheckedItem]] = [
        Column("Item", lambda row: row.item.text, width=1.5),
        Column("Looked for", lambda row: LOOK_FOR[row.item.value] if row.item.value else "", width=2.8),
        Column("Found", lambda row: stated(row.found, "Not answered"), width=1.1),
    ]
    rows, caption = checklist(book, structure, inspection), f"Condition of {book.name(structure)}"
    noted = entered_table(rows, lead, [column(CheckedItem.note, "Note", width=2)], caption)
    yield from noted or [Table(rows, lead, caption=caption)]
    yield Prose(NOT_PRESCRIBED, tone=Tone.NOTE)


class _Defect(NamedTuple):
    inspection: Inspection
    part: str
    found: Cell
    note: Cell
    state: Worded


def _state(outstanding: Fact, row: Inspection | CheckedItem) -> Worded:
    cleared = "Found sound since" if row.repaired.is_blank else f"Repaired {row.repaired.text}"
    return Worded("Outstanding" if outstanding.is_true else cleared, [row.repaired])


def _defects(book: Book, structure: Structure) -> Iterator[_Defect]:
    """Every defect that any inspection found, repaired or not."""
    for each in inspections_of(book, structure):
        if each.condition.value in DEFECTS:
            yield _Defect(
                each, "As a whole", each.condition, each.notes, _state(has_defect(book, each, *DEFECTS), each)
            )
        for row in items_entered(book, each):
            if row.found.value in (Seen.WORN, Seen.FAILING):
                state = _state(item_has_defect(book, each, row, *DEFECTS), row)
                yield _Defect(each, row.item.text, row.found, row.note, state)


def _repairs(book: Book, structure: Structure) -> Table[_Defect]:
    columns: list[Column[_Defect]] = [
        Column("Item", lambda row: row.part, width=1.5),
        Column("Inspected", lambda row: row.inspection.date),
        Column("Found", lambda row: row.found),
        Column("Repair needed", lambda row: row.note, width=2.3),
        Column("Status", lambda row: row.state, width=1.6),
    ]
    return Table(list(_defects(book, structure)), columns, empty="No need of repair is on record.")


def field_copy(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    """A page for each existing storage, or one for any storage. It shows nothing that an inspection has found."""
    yield Cover(FIELD_TITLE, facility_name(book), parts=[Prose(NOT_PRESCRIBED, tone=Tone.NOTE)])
    for rank, structure in enumerate(existing_storages(book)):
        known = Row(Box(structure.name), Box(structure.material), Box(structure.built))
        parts = _to_fill_in(known, items_for(structure.material.value))
        yield Section(book.name(structure), list(parts), new_page=rank > 0)
    if not existing_storages(book):
        labels = (Structure.name.label, Structure.material.label, Structure.built.label)
        yield from _to_fill_in(Row(*(Box("", each) for each in labels)), items_for(None))


def _to_fill_in(heading: Row, items: Sequence[Item]) -> Iterator[Part]:
    yield Form([heading, Row(Box("", Inspection.date.label), Box("", Inspection.by.label, width=2))])
    box = Ticks([("", False)])
    columns: list[Column[Item]] = [
        Column("Item, and what to look for", lambda item: f"{item.label}\n{LOOK_FOR[item]}", width=4),
        *(Column(each.label, lambda _: box) for each in Seen),
        Column(CheckedItem.note.label, lambda _: "", width=3),
    ]
    yield Table(items, columns, boxed=True)
    overall = Ticks([(each.label, False) for each in Condition])
    notes = (Row(Box(_ROOM_TO_WRITE, label)) for label in ("Notes", "Photographs: number, and what each shows"))
    yield Form([Row(Box(overall, Inspection.condition.label)), *notes])


INSPECTION_REPORTS = (
    Report(
        "storage-inspection",
        SITING.name,
        TITLE,
        "Wis. Adm. Code s. ATCP 51.18(2)",
        "This report supports worksheet 4.",
        (INSPECTION_STEP, AS_INSPECTED),
        must_pass=True,
        lacks=lambda book: kinds_lacking(book) or nothing_to_certify(book),
        entered_on=(INSPECTIONS, INSPECTION_STEP),
        trimmed=for_storage_alone,
        document=storage_inspection,
    ),
    Report(
        "storage-inspection-blank",
        SITING.name,
        FIELD_TITLE,
        "Wis. Adm. Code s. ATCP 51.18(2)",
        "",
        (),
        reviewed=False,
        document=field_copy,
    ),
)
