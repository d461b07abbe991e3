"""Table A: the predicted odor of each structure."""

from collections.abc import Iterable, Sequence

from core.model.book import Book, derived
from core.programs.evidence import upheld
from core.rules.approvals import approved
from core.values.choices import Choice, Option
from core.values.logic import (
    YES,
    Doubt,
    Fact,
    all_of,
    answered,
    at_least,
    at_most,
    holds,
    less_than,
    more_than,
    on_total,
)
from core.values.quantities import Quantity, constant, product
from core.values.units import DAYS_PER_YEAR, MONTHS_PER_YEAR
from worksheets.site.herd import Livestock, requested_groups
from worksheets.site.structures import Kind, Structure, standing
from worksheets.siting.areas import stated_area
from worksheets.siting.filing import permit_covers
from worksheets.siting.law import OdorLaw
from worksheets.siting.odor.evidence import against_hutches, practices_of, with_its_surface
from worksheets.siting.odor.records import SCORED_KINDS, Cluster, Code, Innovation, OdorSource, Omission, Practice
from worksheets.siting.storage.capacity import duration, reserve_is_credible
from worksheets.siting.storage.routing import all_routed, yearly_volume
from worksheets.siting.storage.vessels import Measure, measure_of
from worksheets.siting.timeline import filing_date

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
    return structure.kind.value is Kind.HOUSING and book.slot(OdorSource, structure).left_out.value is not None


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
    if solid.value is not False:
        return Choice(SOLID if solid.value else None, "Type", (solid,))
    period = OdorLaw.of(book).table_a.number("long-term") * DAYS_PER_YEAR / MONTHS_PER_YEAR
    long_term = at_least(duration(book, structure), period.named("Long-term storage", "days"))
    return Choice(
        None if long_term.value is None else LONG_TERM if long_term.value else SHORT_TERM, "Type", (long_term,)
    )


def _follows_worksheet_3(book: Book, structure: Structure) -> bool:
    return structure.kind.value is Kind.STORAGE and not permit_covers(book).value


@derived
def code_of(book: Book, structure: Structure) -> Choice[Option]:
    code = book.slot(OdorSource, structure).code.offering(codes_for(structure))
    if structure.kind.value is Kind.LOT:
        return with_its_surface(book, structure, code)
    return code.otherwise(storage_code(book, structure)) if _follows_worksheet_3(book, structure) else code


def _suits_herd(book: Book, structure: Structure, code: Option) -> Fact:
    """A code for livestock that the herd lacks may be the nearest there is, but the note must say why."""
    kept = {group.livestock for group in requested_groups(book)}
    suits = not (meant_for := _meant_for(code)) or meant_for & kept
    return YES if suits else answered(book.slot(OdorSource, structure).reason)


def _meant_for(code: Option) -> set[Livestock]:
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
    housed = {each.species for code in codes for each in _meant_for(code)}
    coded = {each.species for code in codes_for(housing[0]) for each in _meant_for(code)}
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


@derived
def is_described(book: Book, structure: Structure) -> Fact:
    source = book.slot(OdorSource, structure)
    if book.rows(Cluster) and source.cluster.value is None:
        return answered(source.cluster)
    area = stated_area(book, structure)
    return code_fits(book, structure) & holds(more_than(area, 0).value, area, otherwise="It has no area.")


@derived
def code_fits(book: Book, structure: Structure) -> Fact:
    code = code_of(book, structure)
    if code.value is None:
        return answered(code)
    own_kind = holds(
        code.value in codes_for(structure),
        code,
        otherwise=f"{code.text} is not a type of {structure.kind.text.lower()}.",
    )
    if structure.kind.value is not Kind.STORAGE:
        return own_kind & _suits_herd(book, structure, code.value)
    on_worksheet = _follows_worksheet_3(book, structure)
    if code.value is SHORT_TERM:
        return own_kind
    if code.value is SOLID:
        solid = measure_of(book, structure).is_(Measure.TONS)
        return own_kind & solid if on_worksheet or solid.value is not None else own_kind
    if code.value is LONG_TERM and yearly_volume(book, structure).value == 0:
        return own_kind
    implied = storage_code(book, structure)
    if not on_worksheet:
        # A permit waives the duration, so it is heeded only where the entries give one.
        agrees = implied.value is not SHORT_TERM
        return own_kind & holds(agrees, code, otherwise=f"It holds only {duration(book, structure)}.")
    same = None if implied.value is None else implied.value is code.value
    return all_of(
        own_kind,
        holds(same, code, implied, otherwise=f"Worksheet 3 makes it {implied.text}."),
        all_routed(book),
        reserve_is_credible(book, structure),
    )


@derived
def generation_number(book: Book, structure: Structure) -> Quantity:
    code = code_of(book, structure)
    if code.value is None or code.value not in codes_for(structure):
        return Quantity(None, parts=(Choice(None, origin=code.origin, parts=code.parts),))
    return OdorLaw.of(book).generation.number(code.value, "number").given(code)


def treats(book: Book, structure: Structure, practices: Sequence[Option]) -> bool:
    treating = structure.kind.value is Kind.STORAGE and any(CHART_3.tagged(each, "treatment") for each in practices)
    own_kind = treating and set(practices) <= set(practices_for(structure))
    return own_kind and not practice_faults(book, structure, practices)


@derived
def treats_effluent(book: Book) -> bool:
    storages = standing(book, Kind.STORAGE)
    treated = any(treats(book, each, practices_of(book, each).ticked) for each in storages)
    return treated or bool(standing(book, Kind.DIGESTER))


def practice_faults(book: Book, structure: Structure, practices: Sequence[Option]) -> list[str]:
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


def innovations_on(book: Book, structure: Structure) -> Sequence[Innovation]:
    return book.where(Innovation, Innovation.structure, structure.id)


def is_approved(book: Book, innovation: Innovation) -> Fact:
    return approved(book, innovation.approved, innovation.approval, by=filing_date(book))


@derived
def multiplier(book: Book, structure: Structure, practices: tuple[Option, ...]) -> Quantity:
    """Practices that may not be claimed together earn nothing until they are corrected."""
    listed = () if practice_faults(book, structure, practices) else practices
    factors = [OdorLaw.of(book).practices.number(practice) for practice in listed]
    factors += [each.multiplier for each in innovations_on(book, structure) if is_approved(book, each).value]
    return (product(factors) if factors else constant(1)).named("Practice multiplier")


def area_units(book: Book, structure: Structure) -> Quantity:
    return stated_area(book, structure) / OdorLaw.of(book).table_a.number("area-unit")


@derived
def column_c(book: Book, structure: Structure) -> Quantity:
    return area_units(book, structure).round(2).named("Area in column C", places=2)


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


def left_out(book: Book, omission: Omission | None = None) -> list[Structure]:
    housing = (each for each in standing(book, Kind.HOUSING) if is_left_out(book, each))
    return [each for each in housing if omission in (None, book.slot(OdorSource, each).left_out.value)]


@derived
def may_be_left_out(book: Book, structure: Structure) -> Fact:
    law, source = OdorLaw.of(book), book.slot(OdorSource, structure)
    if source.left_out.value is Omission.HUTCHES:
        hutches = [book.slot(OdorSource, each).hutches for each in left_out(book, Omission.HUTCHES)]
        within = on_total(hutches, "Calf hutches left out", lambda count: at_most(count, law.table_a.number("hutches")))
        stated = upheld(book, answered(source.left_out), against_hutches, structure)
        return within if stated.value else within & stated
    count = constant(len(left_out(book, Omission.SMALL))).given(source.left_out).named("Small structures left out")
    few = at_most(count, law.table_a.number("small-structures"))
    if (code := source.code.value) is None:
        return few & answered(source.code)
    size = law.generation.number(code, "exempt")
    if size.value is None:
        return holds(False, source.left_out, size, otherwise=f"{code.label} has no exempt size.")
    return few & less_than(structure.area, size) & _suits_herd(book, structure, code)


def claimed_practices(book: Book, structures: Iterable[Structure]) -> list[Option]:
    claimed = {practice for each in structures for practice in book.slot(OdorSource, each).practices.ticked}
    return [practice for practice in Practice if practice in claimed]
