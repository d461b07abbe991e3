"""Worksheet 2's Table A, which gives the predicted odor of each structure."""

from collections.abc import Iterable, Sequence

from core.model.book import Book, derived
from core.rules.approvals import approved
from core.values.choices import Choice, Option
from core.values.logic import (
    Fact,
    at_least,
)
from core.values.quantities import Quantity, constant, product
from core.values.units import DAYS_PER_YEAR, MONTHS_PER_YEAR
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.herd import Livestock
from worksheets.shared.site.structures import Kind, Structure, standing
from worksheets.siting.calc.application import permit_covers
from worksheets.siting.calc.areas import stated_area
from worksheets.siting.calc.deadlines import filing_date
from worksheets.siting.calc.odor_conflicts import lot_code, practices_of
from worksheets.siting.records.odor import (
    SCORED_KINDS,
    Cluster,
    Code,
    InnovativePractice,
    OdorSource,
    Omission,
    Practice,
)
from worksheets.storage.calc.capacity import duration
from worksheets.storage.calc.structures import measure_of
from worksheets.storage.records.structures import Measure

SOLID, LONG_TERM, SHORT_TERM = Code("WSSS"), Code("WSLT"), Code("WSST")
CHART_2, CHART_3 = OdorLaw.generation.shipped, OdorLaw.practices.shipped
_ONLY_FOR: dict[str, tuple[Livestock, ...]] = {
    **dict.fromkeys(("PFSF", "PFPP", "PFSS", "PFDB"), (Livestock.MARKET_PIGS,)),
    "PBLT": (Livestock.BROILERS, Livestock.OVERFLOW_BROILERS),
    "PTDL": (Livestock.TURKEYS, Livestock.DRY_LOT_DUCKS),
}
"""The milder codes of a species, and the livestock that their names confine them to."""


def is_left_out(book: Book, structure: Structure) -> bool:
    return structure.kind.value is Kind.HOUSING and not book.slot(OdorSource, structure).left_out.is_blank


def left_out_housing(book: Book, omission: Omission | None = None) -> list[Structure]:
    housing = (each for each in standing(book, Kind.HOUSING) if is_left_out(book, each))
    return [each for each in housing if omission in (None, book.slot(OdorSource, each).left_out.value)]


@derived
def scored_structures(book: Book, cluster: Cluster | None) -> Sequence[Structure]:
    """The structures in Table A, in the form's order: housing, waste storage, lots."""
    listed = (structure for kind in SCORED_KINDS for structure in standing(book, kind))
    return [
        structure
        for structure in listed
        if not is_left_out(book, structure)
        and (cluster is None or book.slot(OdorSource, structure).cluster.value == cluster.id)
    ]


def codes_for(structure: Structure) -> list[Option]:
    kind = structure.kind.value or ""
    return [code for code in Code if CHART_2.tagged(code, kind)]


def livestock_of_code(code: Option) -> set[Livestock]:
    return {*_ONLY_FOR.get(code, (each for each in Livestock if CHART_2.tagged(code, each.species)))}


@derived
def storage_code(book: Book, structure: Structure) -> Choice[Option]:
    """The type that worksheet 3 implies. Anything under the full period is short term."""
    solid = measure_of(book, structure).is_(Measure.TONS)
    if not solid.is_false:
        return Choice(SOLID if solid.is_true else None, "Type", (solid,))
    period = OdorLaw.of(book).table_a.number("long-term") * DAYS_PER_YEAR / MONTHS_PER_YEAR
    long_term = at_least(duration(book, structure), period.named("Long-term storage", "days"))
    return Choice(None if long_term.is_blank else LONG_TERM if long_term.is_true else SHORT_TERM, "Type", (long_term,))


def follows_worksheet_3(book: Book, structure: Structure) -> bool:
    return structure.kind.is_(Kind.STORAGE).is_true and not permit_covers(book).is_true


@derived
def code_of(book: Book, structure: Structure) -> Choice[Option]:
    code = book.slot(OdorSource, structure).code.offering(codes_for(structure))
    if structure.kind.is_(Kind.LOT).is_true:
        return lot_code(book, structure, code)
    return code.otherwise(storage_code(book, structure)) if follows_worksheet_3(book, structure) else code


@derived
def generation_number(book: Book, structure: Structure) -> Quantity:
    code = code_of(book, structure)
    if code.value is None or code.value not in codes_for(structure):
        return Quantity(None, parts=(Choice(None, origin=code.origin, parts=code.parts),))
    return OdorLaw.of(book).generation.number(code.value, "number").given(code)


def area_units(book: Book, structure: Structure) -> Quantity:
    return stated_area(book, structure) / OdorLaw.of(book).table_a.number("area-unit")


@derived
def column_c(book: Book, structure: Structure) -> Quantity:
    return area_units(book, structure).round(2).named("Area in column C", places=2)


def practices_for(structure: Structure) -> list[Option]:
    kind = structure.kind.value or ""
    return [practice for practice in Practice if CHART_3.tagged(practice, kind)]


def claimed_practices(book: Book, structures: Iterable[Structure]) -> list[Option]:
    claimed = {practice for each in structures for practice in book.slot(OdorSource, each).practices.ticked}
    return [practice for practice in Practice if practice in claimed]


def treats(book: Book, structure: Structure, practices: Sequence[Option]) -> bool:
    """Whether these practices treat a storage's effluent, as a treated water flush (B4) needs."""
    treating = structure.kind.is_(Kind.STORAGE).is_true and any(CHART_3.tagged(each, "treatment") for each in practices)
    own_kind = treating and set(practices) <= set(practices_for(structure))
    return own_kind and not practice_faults(book, structure, practices)


@derived
def treats_effluent(book: Book) -> bool:
    storages = standing(book, Kind.STORAGE)
    treated = any(treats(book, each, practices_of(book, each).ticked) for each in storages)
    return treated or bool(standing(book, Kind.DIGESTER))


def practice_faults(book: Book, structure: Structure, practices: Sequence[Option]) -> list[str]:
    """The reasons, if any, for which Chart 3 does not allow these practices on this structure."""
    code, allowed = code_of(book, structure).value, practices_for(structure)
    letters = [practice[0] for practice in practices]
    faults = [
        f"Only one practice from group {letter} may be claimed."
        for letter in dict.fromkeys(letters)
        if letters.count(letter) > 1
    ]
    for practice in practices:
        if practice not in allowed:
            faults.append(f"{practice.label} is not for {structure.kind.text.lower()}.")
        elif CHART_3.tagged(practice, "swine") and code and not CHART_2.tagged(code, "swine"):
            faults.append(f"{practice.label} is for swine only.")
        elif CHART_3.tagged(practice, "treated") and not treats_effluent(book):
            faults.append(f"{practice.label} needs effluent that is digested, separated or aerated.")
    return faults


def innovations_on(book: Book, structure: Structure) -> Sequence[InnovativePractice]:
    return book.where(InnovativePractice, InnovativePractice.structure, structure.id)


def is_approved_by_datcp(book: Book, innovation: InnovativePractice) -> Fact:
    return approved(book, innovation.approved, innovation.approval, by=filing_date(book))


@derived
def multiplier(book: Book, structure: Structure, practices: tuple[Option, ...]) -> Quantity:
    """The multiplier of column E. Practices that may not be claimed earn nothing until they are corrected."""
    listed = () if practice_faults(book, structure, practices) else practices
    factors = [OdorLaw.of(book).practices.number(practice) for practice in listed]
    factors += [each.multiplier for each in innovations_on(book, structure) if is_approved_by_datcp(book, each).is_true]
    return (product(factors) if factors else constant(1)).named("Practice multiplier")


def odor_with(book: Book, structure: Structure, practices: tuple[Option, ...]) -> Quantity:
    odor = generation_number(book, structure) * column_c(book, structure) * multiplier(book, structure, practices)
    return odor.named(f"Predicted odor, {book.name(structure)}", places=1)


@derived
def predicted_odor(book: Book, structure: Structure) -> Quantity:
    return odor_with(book, structure, practices_of(book, structure).ticked)


@derived
def unrounded_odor(book: Book, structure: Structure) -> Quantity:
    practices = practices_of(book, structure).ticked
    return generation_number(book, structure) * area_units(book, structure) * multiplier(book, structure, practices)
