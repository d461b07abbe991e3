"""TODO Table A: the predicted odor of each structure."""

from collections.abc import Sequence

from core.model.book import Book, derived
from core.programs.evidence import upheld
from core.values.choices import Choice, Option
from core.values.logic import (
    YES,
    Fact,
    all_of,
    answered,
    at_most,
    holds,
    less_than,
    more_than,
    on_total,
)
from core.values.quantities import Quantity, constant, product
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.herd import requested_groups
from worksheets.shared.site.structures import Kind, Structure, standing
from worksheets.siting.calc.areas import stated_area
from worksheets.siting.calc.odor_evidence import practices_of, with_its_surface
from worksheets.siting.calc.odor_table_a import (
    CHART_2,
    CHART_3,
    LONG_TERM,
    SHORT_TERM,
    SOLID,
    area_units,
    codes_for,
    column_c,
    is_approved,
    left_out,
    meant_for_rename,
    practices_for,
    storage_code,
)
from worksheets.siting.records.odor_records import Cluster, Innovation, OdorSource, Omission
from worksheets.siting.rules.filing import permit_covers
from worksheets.siting.rules.odor_evidence import against_hutches
from worksheets.storage.calc.capacity import duration, reserve_is_credible
from worksheets.storage.calc.routing import all_routed, yearly_volume
from worksheets.storage.records.vessels import Measure, measure_of


def _follows_worksheet_3(book: Book, structure: Structure) -> bool:
    return structure.kind.is_(Kind.STORAGE).is_true and not permit_covers(book).is_true


@derived
def code_of(book: Book, structure: Structure) -> Choice[Option]:
    code = book.slot(OdorSource, structure).code.offering(codes_for(structure))
    if structure.kind.is_(Kind.LOT).is_true:
        return with_its_surface(book, structure, code)
    return code.otherwise(storage_code(book, structure)) if _follows_worksheet_3(book, structure) else code


def _suits_herd(book: Book, structure: Structure, code: Option) -> Fact:
    """A code for livestock that the herd lacks may be the nearest there is, but the note must say why."""
    kept = {group.livestock for group in requested_groups(book)}
    suits = not (meant_for := meant_for_rename(code)) or meant_for & kept
    return YES if suits else answered(book.slot(OdorSource, structure).reason)


@derived
def is_described(book: Book, structure: Structure) -> Fact:
    source = book.slot(OdorSource, structure)
    if book.rows(Cluster) and source.cluster.is_blank:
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
    if not structure.kind.is_(Kind.STORAGE).is_true:
        return own_kind & _suits_herd(book, structure, code.value)
    on_worksheet = _follows_worksheet_3(book, structure)
    if code.value is SHORT_TERM:
        return own_kind
    if code.value is SOLID:
        solid = measure_of(book, structure).is_(Measure.TONS)
        return own_kind & solid if on_worksheet or not solid.is_blank else own_kind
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
    treating = structure.kind.is_(Kind.STORAGE).is_true and any(CHART_3.tagged(each, "treatment") for each in practices)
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


@derived
def multiplier(book: Book, structure: Structure, practices: tuple[Option, ...]) -> Quantity:
    """Practices that may not be claimed together earn nothing until they are corrected."""
    listed = () if practice_faults(book, structure, practices) else practices
    factors = [OdorLaw.of(book).practices.number(practice) for practice in listed]
    factors += [each.multiplier for each in innovations_on(book, structure) if is_approved(book, each).is_true]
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


@derived
def may_be_left_out(book: Book, structure: Structure) -> Fact:
    law, source = OdorLaw.of(book), book.slot(OdorSource, structure)
    if source.left_out.is_(Omission.HUTCHES).is_true:
        hutches = [book.slot(OdorSource, each).hutches for each in left_out(book, Omission.HUTCHES)]
        within = on_total(hutches, "Calf hutches left out", lambda count: at_most(count, law.table_a.number("hutches")))
        stated = upheld(book, answered(source.left_out), against_hutches, structure)
        return within if stated.is_true else within & stated
    count = constant(len(left_out(book, Omission.SMALL))).given(source.left_out).named("Small structures left out")
    few = at_most(count, law.table_a.number("small-structures"))
    if (code := source.code.value) is None:
        return few & answered(source.code)
    size = law.generation.number(code, "exempt")
    if size.is_blank:
        return holds(False, source.left_out, size, otherwise=f"{code.label} has no exempt size.")
    return few & less_than(structure.area, size) & _suits_herd(book, structure, code)
