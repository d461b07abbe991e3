"""TODO ATCP 51.12 and application item 11: where structures may stand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.model.book import Book
from core.model.fields import NumberField, YesNoField
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import (
    Status,
    Verdict,
    advise,
    attest,
    either,
    flag,
    not_applicable,
    provided,
    require,
    unless,
    when,
)
from core.values.logic import (
    NO,
    Fact,
    Statement,
    all_of,
    answered,
    any_of,
    at_least,
    at_most,
    claimed,
    equal,
    less_than,
    more_than,
)
from core.values.quantities import Quantity, least
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.map.records import Layer
from worksheets.shared.site.structures import FABRICATED, WASTE_KINDS, Kind, Stage, Structure, new_or_altered, standing
from worksheets.siting.calc.approval import state_ceiling
from worksheets.siting.calc.areas import stated_area
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.approval import Ordinance
from worksheets.siting.records.setbacks import SetbackException, WaterCertification
from worksheets.siting.rules.drawing import drawn_on
from worksheets.storage.calc.capacity import area_of, rating
from worksheets.storage.calc.evidence import material_of
from worksheets.storage.calc.vessels import is_as_enclosed_as_its_kind, storages
from worksheets.storage.records.vessels import Measure, measure_of, unit_of

WATER = ApplicationLaw.water_setbacks


class Boundary(NamedTuple):
    key: str
    distance: NumberField
    local: NumberField
    grows_toward: YesNoField


LINE = Boundary("line", Structure.property_line, Ordinance.line_setback, SetbackException.toward_line)
ROAD = Boundary("road", Structure.road, Ordinance.road_setback, SetbackException.toward_road)


def ceiling(book: Book, boundary: Boundary) -> Quantity:
    return state_ceiling(book, boundary.key)


def _unmoved(structure: Structure, grows: Fact) -> Fact:
    return structure.stage.is_(Stage.EXISTING) | (structure.stage.is_(Stage.MINOR, Stage.ALTERED) & ~grows)


def predates_chapter(book: Book, structure: Structure) -> Fact:
    return structure.built.before(ApprovalLaw.of(book).effective)


def _clear_of(distance: Quantity, setback: Quantity) -> Verdict:
    clear = at_least(distance, setback)
    return require(clear, lambda: f"Move it {clear.gap} farther away.")


def local_distance(book: Book, structure: Structure, boundary: Boundary) -> Verdict:
    ordinance, most = book.form(Ordinance), ceiling(book, boundary)
    distance, local = boundary.distance.of(structure), boundary.local.of(ordinance)
    if local.value is None:
        # The State's figure only caps what an ordinance may ask: clearing it passes, but falling short does not fail.
        if (at_least(distance, most) & ~ordinance.stricter).value:
            return when(~ordinance.stricter, _clear_of(distance, most))
        return require(answered(distance, local))
    if at_least(distance, local).value:
        return _clear_of(distance, local)
    surely = ApplicationLaw.of(book).setback_ceilings.number("small", boundary.key) if most.value is None else most
    capped = _clear_of(distance, least(local, surely))
    return either(ordinance.stricter | at_most(local, most), _clear_of(distance, local), capped)


def _built_later(book: Book, structure: Structure) -> Iterator[Objection]:
    return shown_by(book, structure, structure.built.after(book.as_of))


def _local_setback(book: Book, structure: Structure, boundary: Boundary) -> Verdict:
    exception = book.slot(SetbackException, structure)
    unmoved = _unmoved(structure, boundary.grows_toward.of(exception))
    predates = upheld(book, exception.predates, _built_later, structure)
    kept = all_of(unmoved, predates, ApplicationLaw.of(book).grandfathering)
    return unless(kept, local_distance(book, structure, boundary), "It stood there first, and comes no closer.")


@rule("siting.property-line-setback", "ATCP 51.12(1)", "Property line setback", each=standing)
def property_line_setback(book: Book, structure: Structure) -> Verdict:
    return _local_setback(book, structure, LINE)


@rule("siting.road-setback", "ATCP 51.12(1)", "Road setback", each=standing)
def road_setback(book: Book, structure: Structure) -> Verdict:
    return _local_setback(book, structure, ROAD)


@rule("siting.setback-ceiling", "ATCP 51.12(1)", "Local setbacks longer than the State allows")
def setback_ceiling(book: Book) -> Verdict | None:
    ordinance = book.form(Ordinance)
    longer = any_of(*(more_than(boundary.local.of(ordinance), ceiling(book, boundary)) for boundary in (LINE, ROAD)))
    longer |= more_than(ordinance.storage_setback, ApplicationLaw.of(book).storage_setback)
    return advise(
        longer & ~ordinance.stricter,
        "Structures are held to the State's figure. Raise this with the local government.",
    )


def storage_clearance(book: Book, distance: Quantity) -> Verdict:
    ordinance, law = book.form(Ordinance), ApplicationLaw.of(book)
    state, local = _clear_of(distance, law.storage_setback), ordinance.storage_setback
    # Users enter 0 to mean that the ordinance is silent, which leaves the State's setback in force.
    if not local.value:
        return state
    if less_than(local, law.storage_setback).value:
        return _clear_of(distance, local.given(law.storage_setback_scope))
    return (
        _clear_of(distance, local)
        if at_least(distance, local).value
        else either(ordinance.stricter, _clear_of(distance, local), state)
    )


def is_rated_larger(book: Book, structure: Structure, older: Structure) -> Fact:
    """Only capacities that are entered, in one unit, can contradict the answer that it holds no more."""
    if unit_of(book, structure) != unit_of(book, older):
        return NO
    return claimed(more_than(rating(book, structure).capacity, rating(book, older).capacity))


def _holds_more(book: Book, structure: Structure, older: Structure) -> Iterator[Objection]:
    return shown_by(book, structure, is_rated_larger(book, structure, older))


def _beside_older(book: Book, structure: Structure, boundary: Boundary) -> Fact:
    exception, law = book.slot(SetbackException, structure), ApplicationLaw.of(book)
    older = book.follow(exception.companion)
    if older is None or older is structure:
        return NO
    claims = [each for each in _outdoor_storages(book) if book.slot(SetbackException, each).companion.value]
    own, olders = boundary.distance.of(structure), boundary.distance.of(older)
    # The map rounds down, so of two distances that it gives as equal, either may be the shorter.
    no_closer = more_than if olders.remark else at_least
    return all_of(
        Statement(len(claims) == 1, "Only one structure may use this exception."),
        older.kind.is_(Kind.STORAGE) & older.is_existing & predates_chapter(book, older),
        no_closer(own, olders),
        at_most(stated_area(book, structure), area_of(book, older)),
        upheld(book, exception.holds_no_more, _holds_more, structure, older),
        at_most(exception.companion_gap, law.companion_gap),
        exception.same_parcel,
        law.storage_setback_scope,
    )


def _storage_exception(book: Book, structure: Structure, boundary: Boundary) -> Fact:
    unmoved = _unmoved(structure, boundary.grows_toward.of(book.slot(SetbackException, structure)))
    kept = all_of(unmoved, predates_chapter(book, structure), ApplicationLaw.of(book).grandfathering)
    return kept | _beside_older(book, structure, boundary)


def _storage_distance(book: Book, structure: Structure, boundary: Boundary) -> Verdict:
    if structure.kind.value is not Kind.STORAGE:
        outside = not_applicable(
            "Under-barn pits and sealed digesters are outside it.", ApplicationLaw.of(book).storage_setback_scope
        )
        return provided(is_as_enclosed_as_its_kind(book, structure), outside, "List it as waste storage.")
    verdict = storage_clearance(book, boundary.distance.of(structure))
    because = "It predates the chapter and comes no closer, or is the one new structure allowed beside such storage."
    return unless(_storage_exception(book, structure, boundary), verdict, because)


def _outdoor_storages(book: Book) -> Sequence[Structure]:
    return standing(book, Kind.STORAGE)


@rule("siting.storage-line-setback", "ATCP 51.12(2)", "Waste storage from property lines", each=storages)
def storage_line_setback(book: Book, structure: Structure) -> Verdict:
    return _storage_distance(book, structure, LINE)


@rule("siting.storage-road-setback", "ATCP 51.12(2)", "Waste storage from roads", each=storages)
def storage_road_setback(book: Book, structure: Structure) -> Verdict:
    return _storage_distance(book, structure, ROAD)


@rule("siting.storage-at-setback", "ATCP 51.12(2)", "Waste storage exactly at its setback", each=_outdoor_storages)
def storage_at_setback(book: Book, structure: Structure) -> Verdict | None:
    state = ApplicationLaw.of(book).storage_setback
    exactly = (
        equal(boundary.distance.of(structure), state) & ~_storage_exception(book, structure, boundary)
        for boundary in (LINE, ROAD)
    )
    message = "This passes on DATCP's wording, but could be read as within the setback. Confirm it, or move it a foot."
    local = book.form(Ordinance).storage_setback
    return None if local.value and less_than(local, state).value else flag(any_of(*exactly), message)


def _from_well(book: Book, structure: Structure, verdict: Verdict) -> Verdict:
    no_closer = ~book.slot(SetbackException, structure).toward_well
    kept = all_of(structure.stage.is_(Stage.ALTERED), predates_chapter(book, structure), no_closer)
    excepted = unless(kept, verdict, "It predates the chapter, and comes no closer to a well.")
    return when(structure.is_new_or_altered, excepted, "It is neither new nor substantially altered.")


def near_wells(book: Book) -> Sequence[Structure]:
    return standing(book, Kind.HOUSING, Kind.LOT, *WASTE_KINDS)


@rule("siting.private-well", "ATCP 51.12(5)", "Distance from private wells", each=near_wells, rests_on=WATER)
def private_well(book: Book, structure: Structure) -> Verdict:
    def clear(row: str) -> Verdict:
        return _clear_of(structure.private_well, ApplicationLaw.of(book).private_well.number(row))

    if structure.kind.value not in WASTE_KINDS:
        return _from_well(book, structure, clear("animals"))
    tight, farthest = material_of(book, structure).is_(*FABRICATED), clear("earthen")
    if tight.value and structure.kind.value is Kind.STORAGE and structure.is_new_or_altered.value:
        # A stack on concrete is still a stack. The unit is asked for only where the outcome turns on it.
        tight &= measure_of(book, structure).is_(Measure.GALLONS)
        if tight.value is None and farthest.status is Status.MET:
            return _from_well(book, structure, farthest)
    return _from_well(book, structure, either(~tight, farthest, clear("fabricated")))


@rule("siting.municipal-well", "ATCP 51.12(5)", "Distance from municipal wells", each=storages, rests_on=WATER)
def municipal_well(book: Book, structure: Structure) -> Verdict:
    return _from_well(book, structure, _clear_of(structure.municipal_well, ApplicationLaw.of(book).municipal_well))


def _built_in_water(book: Book) -> Iterator[Objection]:
    for structure in new_or_altered()(book):
        yield from drawn_on(book, structure, Layer.WETLAND, Layer.STREAM, Layer.LAKE)


def _too_near_a_well(book: Book) -> Iterator[Objection]:
    return failures(book, "siting.private-well", "siting.municipal-well")


@rule("siting.water-setbacks", "ATCP 51.12(3) to (5)", "Shoreland, floodplain and well codes", rests_on=WATER)
def water_setbacks(book: Book) -> Verdict:
    certified = book.form(WaterCertification)
    shoreland = upheld(book, certified.shoreland, _built_in_water)
    wells = upheld(book, certified.wells, _too_near_a_well)
    return attest(shoreland, certified.floodplain, wells, fix="Bring the site into compliance first.")
