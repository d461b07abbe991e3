"""ATCP 51.18(1) and (2): what inspections found, and the evidence behind the certification of existing storage."""

from collections.abc import Iterator
from typing import Any

from core.model.book import Book, has_happened, has_rows, left_blank
from core.programs.evidence import Objection, shown_by
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, complete, require, worst
from core.values.logic import Fact, all_of, answered, any_of, asking_for, claimed
from core.values.traced import Traced
from worksheets.shared.site.structures import WASTE_KINDS, Structure, existing
from worksheets.storage.calc.capacity import rating, reserve_is_credible
from worksheets.storage.calc.inspections import (
    DEFECTS,
    checklist,
    has_defect,
    inspections_of,
    item_has_defect,
    items_entered,
    latest_inspection,
    photographs_of,
)
from worksheets.storage.calc.soils import separation_on_record
from worksheets.storage.records.construction import Basis, Boring, Certification, Condition, Construction, Inspection
from worksheets.storage.records.inspections import CheckedItem, Item, Photograph, Seen
from worksheets.storage.records.structures import Design

existing_storages = existing(*WASTE_KINDS)


def _defects_found(book: Book, inspection: Inspection, *conditions: Condition) -> list[Fact]:
    items = (item_has_defect(book, inspection, each, *conditions) for each in items_entered(book, inspection))
    return [has_defect(book, inspection, *conditions), *items]


def defects(book: Book, structure: Structure, *conditions: Condition) -> Iterator[Objection]:
    """Objects with each of these conditions that an inspection found, where no repair is on record.

    An inspection that names no structure may be this one's.
    """
    for stray in (each for each in book.rows(Inspection) if each.structure.is_blank):
        if any_of(*_defects_found(book, stray, *conditions)).is_true:
            yield Objection("An inspection that found a defect names no structure.", answered(stray.structure))
    for inspection in inspections_of(book, structure):
        for defect in _defects_found(book, inspection, *conditions):
            yield from shown_by(book, inspection, defect)


@rule("siting.storage-inspection", "ATCP 51.18(1)", "What an inspection found", each=lambda book: book.rows(Inspection))
def inspected(book: Book, row: Inspection) -> Verdict | None:
    """Waste storage must be kept so as to minimize the risk of failure and leakage, so a defect that an inspection
    finds must be repaired.

    An inspection with no finding entered has nothing to say, unless its date is still to come.
    """
    dated, outstanding = has_happened(book, row.date), any_of(*_defects_found(book, row, *DEFECTS))
    if row.condition.is_blank and not dated.is_false and not outstanding.is_true:
        return None
    return worst(
        require((~outstanding).said("No defect is outstanding."), "Repair it, and enter the date of the repair."),
        require(dated & answered(row.structure), "Correct the date."),
    )


def _saw_it_as_it_is(book: Book, structure: Structure, inspection: Inspection) -> Fact:
    """Whether it is signed, has a finding, and was made since the storage was built or last altered."""
    day, works = inspection.date, (structure.built, book.slot(Design, structure).altered)
    too_early = any_of(*(claimed(day.before(each)) for each in works))
    is_current = has_happened(book, day) & ~too_early
    return answered(day, inspection.by, inspection.condition) & (is_current if is_current.is_true else asking_for(day))


def was_inspected(book: Book, structure: Structure) -> Fact:
    """Unknown until an inspection shows the storage's condition. It is never false."""
    made = [_saw_it_as_it_is(book, structure, each) for each in inspections_of(book, structure)]
    if not made:
        return has_rows(Inspection, made, structure=structure.id)
    return next((each for each in reversed(made) if each.is_true), made[-1])


def evidence_for(book: Book, structure: Structure, option: Basis | None) -> list[Traced[Any]]:
    """The entries that an option rests on, beside the material and an inspection. Borings are a record of soils."""
    certification = book.slot(Certification, structure)
    if option not in (Basis.D, Basis.E):
        return [structure.built, certification.standards_record] if option else []
    is_bored = any(each.depth.value for each in book.where(Boring, Boring.structure, structure.id))
    soils = [] if is_bored and certification.soils_record.is_blank else [certification.soils_record]
    return [*soils, separation_on_record(book, structure, Construction.saturation)] if option is Basis.D else [*soils]


def has_evidence(book: Book, structure: Structure, option: Basis) -> Fact:
    return answered(structure.material, *evidence_for(book, structure, option)) & was_inspected(book, structure)


@rule("siting.inspection-report", "ATCP 51.18(2)", "The inspection is written up", each=existing_storages)
def is_written_up(book: Book, structure: Structure) -> Verdict:
    """Headland's own check is that the latest inspection answers each item of the checklist, says what each defect
    needs, looked for leakage, and has a caption for each photograph. No rule prescribes the checklist.
    """
    if (inspection := latest_inspection(book, structure)) is None or structure.material.is_blank:
        return require(answered(structure.material) & was_inspected(book, structure))
    rows = checklist(book, structure, inspection)
    notes = (each.note for each in rows if each.found.is_(Seen.WORN, Seen.FAILING).is_true)
    photographs = (entry for each in photographs_of(book, inspection) for entry in (each.caption, each.picture))
    entries = [
        *(each.found for each in rows),
        *notes,
        *photographs,
        *left_blank(book, Photograph, Photograph.inspection),
    ]
    leakage = book.slot(CheckedItem, inspection, Item.LEAKAGE).found
    looked = (~leakage.is_(Seen.HIDDEN, Seen.ABSENT)).failing_with("The inspection did not look for signs of leakage.")
    whole = all_of(_saw_it_as_it_is(book, structure, inspection), answered(*entries))
    return worst(
        require(whole.said("Each item is answered.")), require(looked, "Look for them, and enter the finding.")
    )


@rule("siting.inspected-capacity", "ATCP 51.18(5)", "The capacity is known", each=existing_storages)
def capacity_is_known(book: Book, structure: Structure) -> Verdict:
    """Headland's own check is that an inspection report can state each storage's capacity and reserve."""
    credible = require(reserve_is_credible(book, structure), "Correct the top area or the dimensions.")
    return worst(complete(rating(book, structure).usable), credible)
