"""TODO Table A: the predicted odor of each structure."""

from collections.abc import Iterable, Sequence

from core.model.book import Book, derived
from core.rules.approvals import approved
from core.values.choices import Choice, Option
from core.values.logic import (
    YES,
    Doubt,
    Fact,
    all_of,
    answered,
    at_least,
)
from core.values.quantities import Quantity
from core.values.units import DAYS_PER_YEAR, MONTHS_PER_YEAR
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.herd import Livestock, requested_groups
from worksheets.shared.site.structures import Kind, Structure, standing
from worksheets.siting.calc.areas import stated_area
from worksheets.siting.calc.timeline import filing_date
from worksheets.siting.records.odor_records import (
    SCORED_KINDS,
    Cluster,
    Code,
    Innovation,
    OdorSource,
    Omission,
    Practice,
)
from worksheets.storage.calc.capacity import duration
from worksheets.storage.records.vessels import Measure, measure_of

SOLID, LONG_TERM, SHORT_TERM = Code("WSSS"), Code("WSLT"), Code("WSST")
CHART_2, CHART_3 = OdorLaw.generation.shipped, OdorLaw.practices.shipped
_ONLY_FOR: dict[str, tuple[Livestock, ...]] = {
    **dict.fromkeys(("PFSF", "PFPP", "PFSS", "PFDB"), (Livestock.MARKET_PIGS,)),
    "PBLT": (Livestock.BROILERS, Livestock.OVERFLOW_BROILERS),
    "PTDL": (Livestock.TURKEYS, Livestock.DRY_LOT_DUCKS),
}
"""The milder codes of a species, and the livestock that their names confine them to."""
_WITH_A_PIT = ("DBSS", "BFSF", "PGSF", "PGPP", "PFSF", "PFPP", "PDLQ", "PLAY")


def codes_for(structure: Structure) -> list[Option]:
    kind = structure.kind.value or ""
    return [code for code in Code if CHART_2.tagged(code, kind)]


def practices_for(structure: Structure) -> list[Option]:
    kind = structure.kind.value or ""
    return [practice for practice in Practice if CHART_3.tagged(practice, kind)]


def is_left_out(book: Book, structure: Structure) -> bool:
    return structure.kind.value is Kind.HOUSING and not book.slot(OdorSource, structure).left_out.is_blank


@derived
def scored_structures(book: Book, cluster: Cluster | None) -> Sequence[Structure]:
    """In the form's order: housing, waste storage, lots."""
    listed = (structure for kind in SCORED_KINDS for structure in standing(book, kind))
    return [
        structure
        for structure in listed
        if not is_left_out(book, structure)
        and (cluster is None or book.slot(OdorSource, structure).cluster.value == cluster.id)
    ]


@derived
def storage_code(book: Book, structure: Structure) -> Choice[Option]:
    """The type that worksheet 3 implies. Anything under the full period is short term."""
    solid = measure_of(book, structure).is_(Measure.TONS)
    if not solid.is_false:
        return Choice(SOLID if solid.is_true else None, "Type", (solid,))
    period = OdorLaw.of(book).table_a.number("long-term") * DAYS_PER_YEAR / MONTHS_PER_YEAR
    long_term = at_least(duration(book, structure), period.named("Long-term storage", "days"))
    return Choice(None if long_term.is_blank else LONG_TERM if long_term.is_true else SHORT_TERM, "Type", (long_term,))


def meant_for_rename(code: Option) -> set[Livestock]:
    return {*_ONLY_FOR.get(code, (each for each in Livestock if CHART_2.tagged(code, each.species)))}


def _unless_noted(book: Book, structures: Sequence[Structure], words: str) -> Fact:
    notes = [book.slot(OdorSource, each).reason for each in structures]
    return YES if any(note.is_answer for note in notes) else Doubt(words, (answered(notes[0]),))


@derived
def housing_is_typed(book: Book) -> Fact:
    """Each species kept and each under-barn pit has housing of its type, or a note says why not."""
    housing = standing(book, Kind.HOUSING)
    codes = [code for each in housing if (code := book.slot(OdorSource, each).code.value)]
    if not codes:
        return YES
    housed = {each.species for code in codes for each in meant_for_rename(code)}
    coded = {each.species for code in codes_for(housing[0]) for each in meant_for_rename(code)}
    kept = dict.fromkeys(group.livestock.species for group in requested_groups(book) if group.head.value)
    facts = [
        _unless_noted(
            book, housing, f"No housing has a type for {each.label.lower()}. Correct one, or say why in its note."
        )
        for each in kept
        if each in coded - housed
    ]
    for pit in standing(book, Kind.UNDER_BARN) if set(codes).isdisjoint(_WITH_A_PIT) else ():
        words = f"No housing has a type with a pit. Correct one, or say why in the note of {book.name(pit)}."
        facts.append(_unless_noted(book, [pit], words))
    return all_of(*facts)


def is_approved(book: Book, innovation: Innovation) -> Fact:
    return approved(book, innovation.approved, innovation.approval, by=filing_date(book))


def area_units(book: Book, structure: Structure) -> Quantity:
    return stated_area(book, structure) / OdorLaw.of(book).table_a.number("area-unit")


@derived
def column_c(book: Book, structure: Structure) -> Quantity:
    return area_units(book, structure).round(2).named("Area in column C", places=2)


def left_out(book: Book, omission: Omission | None = None) -> list[Structure]:
    housing = (each for each in standing(book, Kind.HOUSING) if is_left_out(book, each))
    return [each for each in housing if omission in (None, book.slot(OdorSource, each).left_out.value)]


def claimed_practices(book: Book, structures: Iterable[Structure]) -> list[Option]:
    claimed = {practice for each in structures for practice in book.slot(OdorSource, each).practices.ticked}
    return [practice for practice in Practice if practice in claimed]
