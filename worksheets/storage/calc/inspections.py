"""A storage's inspections: the checklist that suits it, and the defects that still stand."""

from collections.abc import Sequence
from datetime import date

from core.model.book import Book, has_happened
from core.values.logic import Fact, answered, claimed
from worksheets.shared.site.structures import Material, Structure
from worksheets.storage.records.construction import Condition, Inspection
from worksheets.storage.records.inspections import CheckedItem, Item, Photograph, Seen

DEFECTS = (Condition.WORN, Condition.FAILING)
_EARTHEN = (Item.LINER, Item.EMBANKMENT)
_OF_MATERIAL = {
    Material.CONCRETE: (Item.CONCRETE, Item.JOINTS, Item.FOUNDATION),
    Material.STEEL: (Item.STEEL, Item.JOINTS, Item.FOUNDATION),
    Material.CONCRETE_AND_STEEL: (Item.CONCRETE, Item.STEEL, Item.JOINTS, Item.FOUNDATION),
    Material.LINED_EARTH: _EARTHEN,
    Material.UNLINED_EARTH: _EARTHEN,
    Material.OTHER: (Item.SHELL, Item.FOUNDATION),
}
_OF_ANY = (Item.LEAKAGE, Item.TRANSFER, Item.LEVEL, Item.SAFETY)


def items_for(material: Material | None) -> Sequence[Item]:
    """What to look at. While the material is not known, that is everything."""
    return list(Item) if material is None else [*_OF_MATERIAL[material], *_OF_ANY]


def inspections_of(book: Book, structure: Structure) -> list[Inspection]:
    """The earliest first. One with no date is taken to be the latest, so that its date is asked for."""
    return sorted(
        book.where(Inspection, Inspection.structure, structure.id), key=lambda row: row.date.value or date.max
    )


def latest_inspection(book: Book, structure: Structure) -> Inspection | None:
    return next(reversed(inspections_of(book, structure)), None)


def items_entered(book: Book, inspection: Inspection) -> list[CheckedItem]:
    return [each for each in book.where(CheckedItem, CheckedItem.inspection, inspection.id) if not each.is_blank]


def checklist(book: Book, structure: Structure, inspection: Inspection) -> list[CheckedItem]:
    """The items that suit the storage's material, and any other that has been answered."""
    wanted = {*items_for(structure.material.value), *(each.item.value for each in items_entered(book, inspection))}
    return [book.slot(CheckedItem, inspection, item) for item in Item if item in wanted]


def photographs_of(book: Book, inspection: Inspection) -> Sequence[Photograph]:
    return book.where(Photograph, Photograph.inspection, inspection.id)


def _since(book: Book, inspection: Inspection) -> list[Inspection]:
    """The later inspections that can clear its defects. Each has been made, and names its inspector."""
    others = book.where(Inspection, Inspection.structure, inspection.structure.value)
    signed = (each for each in others if answered(each.by).is_true)
    return [each for each in signed if (has_happened(book, each.date) & each.date.after(inspection.date)).is_true]


def has_defect(book: Book, inspection: Inspection, *conditions: Condition) -> Fact:
    """Whether it found one of these, with neither a repair nor a later finding of soundness on record."""
    found = claimed(inspection.condition.is_(*conditions))
    if not found.is_true:
        return found
    mended = has_happened(book, inspection.repaired, inspection.date).is_true or any(
        each.condition.value is Condition.SOUND for each in _since(book, inspection)
    )
    return found.said(f"Found: {inspection.condition.text.lower()}. No repair since is on record.") & Fact(not mended)


def item_has_defect(book: Book, inspection: Inspection, row: CheckedItem, *conditions: Condition) -> Fact:
    """Likewise for one item. Only its own repair clears it, or a later inspection that finds that item sound."""
    found = claimed(row.found.is_(*(Seen(each.value) for each in conditions)))
    if not found.is_true:
        return found
    later = (other for each in _since(book, inspection) for other in items_entered(book, each))
    mended = has_happened(book, row.repaired, inspection.date).is_true or any(
        each.item.value is row.item.value and each.found.value is Seen.SOUND for each in later
    )
    return found.said(f"{row.item.text}: {row.found.text.lower()}. No repair since is on record.") & Fact(not mended)
