"""ATCP 51.12 and application item 11: where structures may stand. Exactly the legal distance passes."""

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
    worst,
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
from core.values.quantities import least
from core.values.traced import first_filled
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.map.records import Layer
from worksheets.shared.setbacks import no_closer_than
from worksheets.shared.site.structures import FABRICATED, WASTE_KINDS, Kind, Stage, Structure, new_or_altered, standing
from worksheets.siting.calc.approval import state_ceiling
from worksheets.siting.calc.areas import stated_area
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.approval import Ordinance
from worksheets.siting.records.setbacks import SetbackException, WaterCertification
from worksheets.siting.rules.drawing import drawn_on
from worksheets.storage.calc.capacity import area_of, rating
from worksheets.storage.calc.construction import material_of
from worksheets.storage.calc.structures import is_as_enclosed_as_its_kind, measure_of, storages, unit_of
from worksheets.storage.records.structures import Measure


class LineOrRoad(NamedTuple):
    """The entries that belong to the property line, or to the road."""

    column: str
    """Its column in the rule table of ceilings."""
    distance: NumberField
    local_setback: NumberField
    grows_toward: YesNoField


LINE = LineOrRoad("line", Structure.property_line, Ordinance.line_setback, SetbackException.toward_line)
ROAD = LineOrRoad("road", Structure.road, Ordinance.road_setback, SetbackException.toward_road)


def _comes_no_closer(book: Book, structure: Structure, side: LineOrRoad) -> Fact:
    grows = side.grows_toward.of(book.slot(SetbackException, structure))
    return structure.stage.is_(Stage.EXISTING) | (structure.stage.is_(Stage.MINOR, Stage.ALTERED) & ~grows)


def predates_chapter(book: Book, structure: Structure) -> Fact:
    return structure.built.before(ApprovalLaw.of(book).effective)


def _local_distance(book: Book, structure: Structure, side: LineOrRoad) -> Verdict:
    """The ordinance's setback, which is cut down to the State's ceiling unless stricter standards were adopted."""
    ordinance, ceiling = book.form(Ordinance), state_ceiling(book, side.column)
    distance, local = side.distance.of(structure), side.local_setback.of(ordinance)
    if local.is_blank:
        # The State's figure only caps what an ordinance may ask: clearing it passes, but falling short does not fail.
        at_the_ceiling = no_closer_than(ceiling).required_of(distance)
        if (at_the_ceiling.test & ~ordinance.stricter).is_true:
            return when(~ordinance.stricter, at_the_ceiling)
        return require(answered(distance, local))
    as_adopted = no_closer_than(local).required_of(distance)
    if as_adopted.test.is_true:
        return as_adopted
    lowest_ceiling = ApplicationLaw.of(book).setback_ceilings.number("small", side.column)
    capped = no_closer_than(least(local, first_filled(ceiling, lowest_ceiling))).required_of(distance)
    return either(ordinance.stricter | at_most(local, ceiling), as_adopted, capped)


def _built_later(book: Book, structure: Structure) -> Iterator[Objection]:
    return shown_by(book, structure, structure.built.after(book.as_of))


def _local_setback(book: Book, structure: Structure, side: LineOrRoad) -> Verdict:
    predates = upheld(book, book.slot(SetbackException, structure).predates, _built_later, structure)
    excepted = all_of(_comes_no_closer(book, structure, side), predates, ApplicationLaw.of(book).grandfathering)
    return unless(excepted, _local_distance(book, structure, side), "It stood there first, and comes no closer.")


@rule("siting.property-line-setback", "ATCP 51.12(1)", "Property line setback", each=standing)
def property_line_setback(book: Book, structure: Structure) -> Verdict:
    """A structure must keep the ordinance's setback from property lines, unless it stood there first and comes no
    closer. Without stricter local standards, that setback is at most {ApplicationLaw.setback_ceilings[small.line]}, or
    {ApplicationLaw.setback_ceilings[large.line]} for a facility of {ApplicationLaw.large_facility} or more.
    """
    return _local_setback(book, structure, LINE)


@rule("siting.road-setback", "ATCP 51.12(1)", "Road setback", each=standing)
def road_setback(book: Book, structure: Structure) -> Verdict:
    """A structure must keep the ordinance's setback from public roads, unless it stood there first and comes no closer.
    Without stricter local standards, that setback is at most {ApplicationLaw.setback_ceilings[small.road]}, or
    {ApplicationLaw.setback_ceilings[large.road]} for a facility of {ApplicationLaw.large_facility} or more.
    """
    return _local_setback(book, structure, ROAD)


@rule("siting.setback-ceiling", "ATCP 51.12(1)", "Local setbacks longer than the State allows")
def setback_ceiling(book: Book) -> Verdict | None:
    """Without stricter local standards, an ordinance may not require longer setbacks than the State allows for a
    facility of this size, nor more than {ApplicationLaw.storage_setback} for waste storage.
    """
    ordinance = book.form(Ordinance)
    longer = any_of(
        more_than(ordinance.line_setback, state_ceiling(book, LINE.column)),
        more_than(ordinance.road_setback, state_ceiling(book, ROAD.column)),
    )
    longer |= more_than(ordinance.storage_setback, ApplicationLaw.of(book).storage_setback)
    return advise(
        longer & ~ordinance.stricter,
        "Structures are held to the State's figure. Raise this with the local government.",
    )


def _storage_distance(book: Book, structure: Structure, side: LineOrRoad) -> Verdict:
    """The State's setback, or the ordinance's where that is shorter or is among its stricter standards."""
    ordinance, law, distance = book.form(Ordinance), ApplicationLaw.of(book), side.distance.of(structure)
    by_the_state, local = no_closer_than(law.storage_setback).required_of(distance), ordinance.storage_setback
    # Users enter 0 to mean that the ordinance is silent, which leaves the State's setback in force.
    if not local.value:
        return by_the_state
    if less_than(local, law.storage_setback).is_true:
        return no_closer_than(local.given(law.storage_setback_scope)).required_of(distance)
    as_adopted = no_closer_than(local).required_of(distance)
    return as_adopted if as_adopted.test.is_true else either(ordinance.stricter, as_adopted, by_the_state)


def is_rated_larger(book: Book, structure: Structure, older: Structure) -> Fact:
    """Only capacities that are entered, in one unit, can contradict the answer that it holds no more."""
    if unit_of(book, structure) != unit_of(book, older):
        return NO
    return claimed(more_than(rating(book, structure).capacity, rating(book, older).capacity))


def _holds_more(book: Book, structure: Structure, older: Structure) -> Iterator[Objection]:
    return shown_by(book, structure, is_rated_larger(book, structure, older))


def _beside_older(book: Book, structure: Structure, side: LineOrRoad) -> Fact:
    """ATCP 51.12(2)(c): whether this is the one new structure that may stand beside storage from before the chapter."""
    exception, law = book.slot(SetbackException, structure), ApplicationLaw.of(book)
    older = book.follow(exception.companion)
    if older is None or older is structure:
        return NO
    claims = [each for each in _outdoor_storages(book) if not book.slot(SetbackException, each).companion.is_blank]
    own, olders = side.distance.of(structure), side.distance.of(older)
    # The map rounds down, so of two distances that it gives as equal, either may be the shorter.
    no_closer = more_than if olders.remark else at_least
    return all_of(
        Statement(len(claims) == 1, words="Only one structure may use this exception."),
        older.kind.is_(Kind.STORAGE) & older.is_existing & predates_chapter(book, older),
        no_closer(own, olders),
        at_most(stated_area(book, structure), area_of(book, older)),
        upheld(book, exception.holds_no_more, _holds_more, structure, older),
        at_most(exception.companion_gap, law.companion_gap),
        exception.same_parcel,
        law.storage_setback_scope,
    )


def _storage_exception(book: Book, structure: Structure, side: LineOrRoad) -> Fact:
    """ATCP 51.12(2)(b) and (c): storage from before the chapter, and the one new structure beside it."""
    stood_first = all_of(
        _comes_no_closer(book, structure, side),
        predates_chapter(book, structure),
        ApplicationLaw.of(book).grandfathering,
    )
    return stood_first | _beside_older(book, structure, side)


def _storage_setback(book: Book, structure: Structure, side: LineOrRoad) -> Verdict:
    if not structure.kind.is_(Kind.STORAGE).is_true:
        outside = not_applicable(
            "Under-barn pits and sealed digesters are outside it.", ApplicationLaw.of(book).storage_setback_scope
        )
        return provided(is_as_enclosed_as_its_kind(book, structure), outside, "List it as waste storage.")
    because = "It predates the chapter and comes no closer, or is the one new structure allowed beside such storage."
    return unless(_storage_exception(book, structure, side), _storage_distance(book, structure, side), because)


def _outdoor_storages(book: Book) -> Sequence[Structure]:
    return standing(book, Kind.STORAGE)


@rule("siting.storage-line-setback", "ATCP 51.12(2)", "Waste storage from property lines", each=storages)
def storage_line_setback(book: Book, structure: Structure) -> Verdict:
    """Waste storage must be at least {ApplicationLaw.storage_setback} from property lines, unless the ordinance validly
    sets another distance. Storage from before the chapter may stay if it comes no closer, and one new structure that is
    no larger and no closer may stand within {ApplicationLaw.companion_gap} of it on the same parcel.
    """
    return _storage_setback(book, structure, LINE)


@rule("siting.storage-road-setback", "ATCP 51.12(2)", "Waste storage from roads", each=storages)
def storage_road_setback(book: Book, structure: Structure) -> Verdict:
    """Waste storage must be at least {ApplicationLaw.storage_setback} from public roads, unless the ordinance validly
    sets another distance. Storage from before the chapter may stay if it comes no closer, and one new structure that is
    no larger and no closer may stand within {ApplicationLaw.companion_gap} of it on the same parcel.
    """
    return _storage_setback(book, structure, ROAD)


@rule("siting.storage-at-setback", "ATCP 51.12(2)", "Waste storage exactly at its setback", each=_outdoor_storages)
def storage_at_setback(book: Book, structure: Structure) -> Verdict | None:
    """As Headland's own check, waste storage at exactly {ApplicationLaw.storage_setback} from a property line or road
    needs to be confirmed, because it could be read as within the setback.
    """
    state = ApplicationLaw.of(book).storage_setback
    exactly = (
        equal(side.distance.of(structure), state) & ~_storage_exception(book, structure, side) for side in (LINE, ROAD)
    )
    message = "This passes on DATCP's wording, but could be read as within the setback. Confirm it, or move it a foot."
    local = book.form(Ordinance).storage_setback
    return None if local.value and less_than(local, state).is_true else flag(any_of(*exactly), message)


def _if_new_or_altered(book: Book, structure: Structure, verdict: Verdict) -> Verdict:
    no_closer = ~book.slot(SetbackException, structure).toward_well
    stood_first = all_of(structure.stage.is_(Stage.ALTERED), predates_chapter(book, structure), no_closer)
    excepted = unless(stood_first, verdict, "It predates the chapter, and comes no closer to a well.")
    return when(structure.is_new_or_altered, excepted, "It is neither new nor substantially altered.")


def _kept_from_wells(book: Book) -> Sequence[Structure]:
    return standing(book, Kind.HOUSING, Kind.LOT, *WASTE_KINDS)


@rule(
    "siting.private-well",
    "ATCP 51.12(5)",
    "Distance from private wells",
    each=_kept_from_wells,
    rests_on=ApplicationLaw.water_setbacks,
)
def private_well(book: Book, structure: Structure) -> Verdict:
    """A new or substantially altered structure must be at least {ApplicationLaw.private_well[animals]} from a private
    well if it is a barn or animal lot, {ApplicationLaw.private_well[fabricated]} if it is liquid-tight fabricated
    storage, and {ApplicationLaw.private_well[earthen]} if it is other storage or a stack. An altered one from before
    the chapter is excused if it comes no closer.
    """

    def as_for(row: str) -> Verdict:
        return no_closer_than(ApplicationLaw.of(book).private_well.number(row)).required_of(structure.private_well)

    if not structure.kind.is_(*WASTE_KINDS).is_true:
        return _if_new_or_altered(book, structure, as_for("animals"))
    liquid_tight, as_earthen = material_of(book, structure).is_(*FABRICATED), as_for("earthen")
    if (liquid_tight & structure.kind.is_(Kind.STORAGE) & structure.is_new_or_altered).is_true:
        # A stack on concrete is still a stack. The unit is asked for only where the outcome turns on it.
        liquid_tight &= measure_of(book, structure).is_(Measure.GALLONS)
        if liquid_tight.is_blank and as_earthen.status is Status.MET:
            return _if_new_or_altered(book, structure, as_earthen)
    return _if_new_or_altered(book, structure, either(~liquid_tight, as_earthen, as_for("fabricated")))


@rule(
    "siting.municipal-well",
    "ATCP 51.12(5)",
    "Distance from municipal wells",
    each=storages,
    rests_on=ApplicationLaw.water_setbacks,
)
def municipal_well(book: Book, structure: Structure) -> Verdict:
    """New or substantially altered waste storage must be at least {ApplicationLaw.municipal_well} from a municipal
    well. Altered storage from before the chapter is excused if it comes no closer.
    """
    setback = no_closer_than(ApplicationLaw.of(book).municipal_well)
    return _if_new_or_altered(book, structure, setback.required_of(structure.municipal_well))


def _built_in_water(book: Book) -> Iterator[Objection]:
    for structure in new_or_altered()(book):
        yield from drawn_on(book, structure, Layer.WETLAND, Layer.STREAM, Layer.LAKE)


def _too_near_a_well(book: Book) -> Iterator[Objection]:
    return failures(book, private_well, municipal_well)


@rule(
    "siting.water-setbacks",
    "ATCP 51.12(3) to (5)",
    "Shoreland, floodplain and well codes",
    rests_on=ApplicationLaw.water_setbacks,
)
def water_setbacks(book: Book) -> Verdict:
    """The facility must comply with local shoreland, wetland and floodplain zoning, and with the well codes in chs. NR
    811 and 812.
    """
    certified = book.form(WaterCertification)
    shoreland = upheld(book, certified.shoreland, _built_in_water)
    wells = upheld(book, certified.wells, _too_near_a_well)
    return attest(shoreland, certified.floodplain, wells, fix="Bring the site into compliance first.")


def short_of_local_setback(book: Book, structure: Structure) -> list[LineOrRoad]:
    """Where an entered distance is not shown to keep the ordinance's setback, before any exception."""
    entered = (side for side in (LINE, ROAD) if not side.distance.of(structure).is_blank)
    return [side for side in entered if _local_distance(book, structure, side).status is not Status.MET]


def short_of_storage_setback(book: Book, structure: Structure) -> list[LineOrRoad]:
    """Where an entered distance is not shown to keep the setback for waste storage, before any exception."""
    if not structure.kind.is_(Kind.STORAGE).is_true:
        return []
    entered = (side for side in (LINE, ROAD) if not side.distance.of(structure).is_blank)
    return [side for side in entered if _storage_distance(book, structure, side).status is not Status.MET]


def is_altered_near_a_well(book: Book, structure: Structure) -> bool:
    """Whether a substantially altered structure may need the exception to a distance from wells."""
    verdicts = [private_well.check(book, structure)] if structure in _kept_from_wells(book) else []
    if structure in storages(book):
        verdicts.append(municipal_well.check(book, structure))
    return structure.stage.is_(Stage.ALTERED).is_true and bool(verdicts) and worst(*verdicts).status is not Status.MET
