"""The records that may contradict each statement which the engineer certifies under ATCP 51.18."""

from collections.abc import Callable, Iterator

from core.model.book import Book
from core.model.fields import YesNoField
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.values.logic import Fact, answered, at_most, less_than, more_than
from core.values.quantities import Quantity, constant, greatest, least, total
from worksheets.shared.site.structures import Kind, Material, Structure
from worksheets.storage.calc.balance import overflows
from worksheets.storage.calc.capacity import rating, usable_capacity, volume_to_hold
from worksheets.storage.calc.construction import SEPARATIONS, borings_at, shallowest
from worksheets.storage.calc.ground import ground_level
from worksheets.storage.calc.manure import in_unit
from worksheets.storage.calc.other_programs import other_programs
from worksheets.storage.calc.soils import most_fines
from worksheets.storage.calc.structures import PONDS, series, shape_of
from worksheets.storage.law import StorageLaw
from worksheets.storage.records.construction import Certification, Condition, Construction, Deviation, Liner
from worksheets.storage.records.soils import SiteOption
from worksheets.storage.records.structures import Design, Shape, Storage
from worksheets.storage.rules.capacity import dimensions, operating_level, stated_agree, stays_below
from worksheets.storage.rules.certification import deviation, is_recorded
from worksheets.storage.rules.inspections import defects
from worksheets.storage.rules.soils import unmet_criteria


def _against_soundness(book: Book, structure: Structure) -> Iterator[Objection]:
    record = book.slot(Construction, structure)
    yield from defects(book, structure, Condition.FAILING)
    yield from shown_by(book, record, ~record.sound)


def _against_good_repair(book: Book, structure: Structure) -> Iterator[Objection]:
    return defects(book, structure, Condition.WORN, Condition.FAILING)


def _is_nil(separation: Quantity) -> Fact:
    return at_most(separation, 0).said(lambda: f"{separation.label}: {separation}.")


def _too_close(book: Book, structure: Structure, is_short: Callable[[Quantity], Fact]) -> Iterator[Objection]:
    """Objects with each separation that is too short.

    Where the record and a boring disagree, the record's own finding says so.
    """
    record = book.slot(Construction, structure)
    for separation in SEPARATIONS:
        yield from shown_by(book, record, is_short(separation.of(record)))
        found = shallowest(book, structure, separation) if separation.of(record).is_blank else None
        if found and (short := is_short(found.below_floor)).is_true:
            is_certain = not found.boring.floor.is_blank or is_short(found.depth).is_true
            for each in shown_by(book, found.boring, short):
                yield each if is_certain else each._replace(trace=answered(found.boring.floor))
    yield from shown_by(book, record, _is_nil(record.karst))
    yield from failures(book, is_recorded, about=structure)
    yield from other_programs(book).unlined_on_susceptible_site(structure)


def _deviations(book: Book, structure: Structure) -> Iterator[Objection]:
    """A deviation that names no structure may be this one's."""
    for stray in (each for each in book.rows(Deviation) if each.structure.is_blank and not each.material.is_false):
        yield Objection(f"The deviation “{book.name(stray)}” names no structure.", answered(stray.structure))
    yield from failures(book, deviation, about=structure, undecided=True)


def _against_standards_of_its_time(book: Book, structure: Structure) -> Iterator[Objection]:
    """Objects with deviations and, in storage built under the 2004 edition, with a separation of nothing.

    Nothing is known of the earlier editions. Storage of unknown age is taken to be recent.
    """
    yield from _deviations(book, structure)
    if not structure.built.before(StorageLaw.of(book).edition_of_313).is_true:
        yield from _too_close(book, structure, _is_nil)


def _against_table_1(book: Book, structure: Structure) -> Iterator[Objection]:
    """Table 1 is for earth left in place, so soil that ATCP 51.01(39) calls too thin or too coarse cannot meet it."""
    law = StorageLaw.of(book)
    thinnest, layers = law.susceptible_site.number("soil-depth"), law.protective_soil
    yield from _too_close(book, structure, lambda separation: less_than(separation, thinnest))
    coarsest = least(*(layers.number(layer, "fines") for layer in layers.shipped.rows))
    for boring in borings_at(book, structure):
        yield from shown_by(book, boring, less_than(most_fines(book, boring), coarsest))
    yield from unmet_criteria(book, structure, SiteOption.D)


def _against_table_5(book: Book, structure: Structure) -> Iterator[Objection]:
    """Option (e) asks only about the soils, and there are none where the floor is on bedrock."""
    record = book.slot(Construction, structure)
    yield from shown_by(book, record, _is_nil(record.bedrock))
    if found := shallowest(book, structure, Construction.bedrock):
        yield from shown_by(book, found.boring, _is_nil(found.depth))
    yield from unmet_criteria(book, structure, SiteOption.E)
    yield from failures(book, is_recorded, about=structure)


def _against_above_ground(book: Book, structure: Structure) -> Iterator[Objection]:
    design, record = book.slot(Design, structure), book.slot(Construction, structure)
    earthen = structure.material.is_(Material.LINED_EARTH, Material.UNLINED_EARTH)
    yield from shown_by(book, structure, earthen | structure.kind.is_(Kind.UNDER_BARN))
    yield from shown_by(book, design, design.shape.is_(*PONDS, Shape.PIT))
    yield from shown_by(book, record, record.liner.is_(Liner.EARTH))
    yield from shown_by(book, structure, more_than(ground_level(book, structure), 0))
    for boring in borings_at(book, structure):
        yield from shown_by(book, boring, more_than(boring.floor, 0))


def _overflow(book: Book, structure: Structure) -> Iterator[Objection]:
    """The balance also fails for faults in its sources, which say nothing of the structure."""
    if overflows(book, structure):
        yield from failures(book, stays_below, about=structure)


def _marked_too_high(book: Book, structure: Structure) -> Iterator[Objection]:
    return failures(book, operating_level, about=structure)


def _against_313(book: Book, structure: Structure) -> Iterator[Objection]:
    yield from _too_close(book, structure, _is_nil)
    yield from unmet_criteria(book, structure)
    yield from _overflow(book, structure)
    yield from _marked_too_high(book, structure)
    yield from failures(book, dimensions, about=structure)
    yield from _deviations(book, structure)
    yield from defects(book, structure, Condition.FAILING)


def _against_the_reserve(book: Book, structure: Structure) -> Iterator[Objection]:
    yield from other_programs(book).overfilled(structure)
    yield from other_programs(book).overflow_admitted()
    yield from _overflow(book, structure)
    yield from _marked_too_high(book, structure)


_OBJECTIONS: dict[YesNoField, Callable[[Book, Structure], Iterator[Objection]]] = {
    Certification.sound: _against_soundness,
    Certification.good_repair: _against_good_repair,
    Certification.to_standards: _against_standards_of_its_time,
    Certification.table_1: _against_table_1,
    Certification.table_5: _against_table_5,
    Certification.above_ground: _against_above_ground,
    Certification.meets_313: _against_313,
    Certification.meets_634: _deviations,
    Certification.meets_360: _deviations,
    Certification.keeps_reserve: _against_the_reserve,
}


def certified(book: Book, structure: Structure, statement: YesNoField) -> Fact:
    """The answer on worksheet 4. A yes holds only while no record says otherwise."""
    answer = statement.of(book.slot(Certification, structure))
    return upheld(book, answer, _OBJECTIONS[statement], structure) if answer.is_true else answer


def _lost_as_stated(book: Book, structure: Structure) -> Quantity:
    """The room that a designed storage loses if its stated capacity and top area are the right ones."""
    storage, rated, nothing = book.slot(Storage, structure), rating(book, structure), constant(0)
    smaller = rated.capacity - storage.capacity.otherwise(rated.capacity)
    wider = (storage.top_area.otherwise(rated.top_area) - rated.top_area) * StorageLaw.of(book).reserve_depth
    return greatest(smaller, nothing) + in_unit(book, structure, greatest(wider, nothing))


def _against_the_need(book: Book, last: Structure) -> Iterator[Objection]:
    yield from _overflow(book, last)
    for each in series(book, last):
        yield from other_programs(book).overfilled(each)
    designs = [each for each in series(book, last) if shape_of(book, each)]
    room = usable_capacity(book, last) - total(_lost_as_stated(book, each) for each in designs)
    if less_than(room, volume_to_hold(book, last, book.slot(Storage, last).days_needed)).is_true:
        for each in designs:
            yield from failures(book, stated_agree, about=each)


def need_is_borne_out(book: Book, last: Structure) -> Fact:
    """Whether the rest of the workbook agrees that room for the operator's days is enough."""
    return upheld(book, answered(book.slot(Storage, last).days_needed), _against_the_need, last)
