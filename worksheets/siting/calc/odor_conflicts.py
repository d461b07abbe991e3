"""Types and practices on worksheet 2 that are in conflict with what another page says."""

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.rules.law import consulted
from core.values.choices import Choice, Choices, Option
from core.values.logic import at_least
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.herd import requested_groups
from worksheets.shared.site.structures import Kind, Structure, standing
from worksheets.siting.calc.areas import surface_drained
from worksheets.siting.calc.spreading_records import spreading_records
from worksheets.siting.records.odor import Code, OdorSource, Practice
from worksheets.siting.records.runoff import Diversion
from worksheets.storage.calc.structures import is_roofed, measure_of, shape_of
from worksheets.storage.records.structures import Measure, Storage

_FOR_LIQUID = ("E1", "E4", "E5", "F1", "F6")


class _Remaining(Choices[Option]):
    """The practices that no other page speaks against."""

    @property
    def text(self) -> str:
        return "; ".join(each.label for each in self.ticked) or "None"


def _lies_uncovered(book: Book, structure: Structure) -> bool:
    if shape_of(book, structure):
        return is_roofed(book, structure).is_false
    storage = book.slot(Storage, structure)
    return bool(storage.is_open.is_true and not storage.storm_runoff.value)


def _holds_thick_manure(book: Book, structure: Structure) -> bool:
    thick = OdorLaw.of(book).separated_solids
    return any(
        consulted(book, at_least(solids, thick)).is_true
        for solids in spreading_records(book).solids_drawn_from(structure)
    )


def record_against_practice(book: Book, structure: Structure, practice: Option) -> str:
    """The record by which this structure cannot have this practice, if there is one."""
    if structure.kind.value is Kind.LOT:
        undiverted = practice == "I1" and book.slot(Diversion, structure).diverted.is_false
        return "worksheet 5, where runoff is not diverted from it" if undiverted else ""
    if structure.kind.value is not Kind.STORAGE:
        return ""
    if practice in _FOR_LIQUID and measure_of(book, structure).value is Measure.TONS:
        return "worksheet 4, where it is a solid stack"
    if practice == "E3" and measure_of(book, structure).value is Measure.GALLONS:
        return "worksheet 4, where it holds liquid"
    if practice == "F4" and _lies_uncovered(book, structure):
        return "worksheet 4, where it is open to the rain"
    if practice == "E1" and not standing(book, Kind.DIGESTER):
        return "the list of structures, which has no digester"
    if practice == "E4" and _holds_thick_manure(book, structure):
        return f"its manure, which has {OdorLaw.of(book).separated_solids} solids or more"
    return ""


@derived
def practices_of(book: Book, structure: Structure) -> Choices[Option]:
    """The practices claimed for a structure, in conflict with any record that speaks against one."""
    claims = book.slot(OdorSource, structure).practices
    against = {each: record_against_practice(book, structure, each) for each in Practice if each in claims.ticked}
    if not any(against.values()):
        return claims
    remaining = _Remaining(tuple(each for each, record in against.items() if not record))
    return reconciled(book, claims, remaining, " and ".join(dict.fromkeys(filter(None, against.values()))))


def lot_code(book: Book, lot: Structure, code: Choice[Option]) -> Choice[Option]:
    """A lot's type from Chart 2. A paved type conflicts with a storage design that has the lot unpaved."""
    if code.value is not Code("ALPV") or not surface_drained(book, lot, "unpaved"):
        return code
    stronger = any(OdorLaw.generation.shipped.tagged("UPSW", each.livestock.species) for each in requested_groups(book))
    return reconciled(book, code, Choice(Code("UPSW" if stronger else "UPDB")), "its surface in the storage design")
