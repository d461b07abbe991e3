"""What an odor score takes for granted: its types, neighbors, clusters and plans.

The rules of ATCP 51.14 test these one by one, and no score passes until all of them hold.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from core.model.book import Book, derived
from core.programs.evidence import Objection, shown_by, upheld
from core.values.choices import Option
from core.values.logic import (
    YES,
    Fact,
    all_of,
    answered,
    any_of,
    at_least,
    at_most,
    claimed,
    holds,
    in_doubt,
    less_than,
    more_than,
    on_total,
)
from core.values.quantities import Quantity, constant, total
from worksheets.shared.law import OdorLaw
from worksheets.shared.map.records import Layer, footprint, shapes_on
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.herd import requested_groups
from worksheets.shared.site.neighbors import Building, Neighbor, Standing
from worksheets.shared.site.structures import Kind, Structure, standing
from worksheets.siting.calc.application import (
    odor_plan_is_complete,
    response_plan_is_complete,
    training_plan_is_complete,
)
from worksheets.siting.calc.approval import is_granted, project_of
from worksheets.siting.calc.areas import stated_area
from worksheets.siting.calc.deadlines import filing_date
from worksheets.siting.calc.odor_score import cluster_gaps, distance, members_of, scopes, scored_neighbors, surroundings
from worksheets.siting.calc.odor_table_a import (
    LONG_TERM,
    SHORT_TERM,
    SOLID,
    code_of,
    codes_for,
    follows_worksheet_3,
    left_out_housing,
    livestock_of_code,
    scored_structures,
    storage_code,
)
from worksheets.siting.calc.pits import TYPES_WITH_A_PIT
from worksheets.siting.records.application import OdorPlan
from worksheets.siting.records.approval import EarlierApproval, Project
from worksheets.siting.records.odor import Cluster, InnovativePractice, OdorChoices, OdorSource, Omission
from worksheets.siting.rules.application import inventory_is_complete
from worksheets.storage.calc.capacity import duration, reserve_is_credible
from worksheets.storage.calc.routing import all_routed, yearly_volume
from worksheets.storage.calc.structures import measure_of
from worksheets.storage.records.structures import Measure

MOST_AREA_PER_HUTCH = Quantity(Decimal(500), unit="ft²")
"""No rule sets it. It is several times the ground that a hutch, its pen and its share of the lanes take."""
LEAST_AREA_PER_UNIT = Quantity(Decimal(10), unit="ft²")
"""No rule sets it. It is less than the ground that an animal unit of cattle or pigs stands on."""


def _suits_herd(book: Book, structure: Structure, code: Option) -> Fact:
    """Whether a type is for livestock that is kept. Another may be the nearest there is, if a note says why."""
    kept = {group.livestock for group in requested_groups(book)}
    suits = not (meant_for := livestock_of_code(code)) or meant_for & kept
    return YES if suits else answered(book.slot(OdorSource, structure).reason)


@derived
def code_fits(book: Book, structure: Structure) -> Fact:
    """Whether a structure's type from Chart 2 fits its kind, the herd and, for storage, its duration."""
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
    on_worksheet = follows_worksheet_3(book, structure)
    if code.value is SHORT_TERM:
        return own_kind
    if code.value is SOLID:
        solid = measure_of(book, structure).is_(Measure.TONS)
        return own_kind & solid if on_worksheet or not solid.is_blank else own_kind
    if code.value is LONG_TERM and yearly_volume(book, structure).is_zero:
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
def is_described(book: Book, structure: Structure) -> Fact:
    source = book.slot(OdorSource, structure)
    if book.rows(Cluster) and source.cluster.is_blank:
        return answered(source.cluster)
    area = stated_area(book, structure)
    return code_fits(book, structure) & holds(more_than(area, 0).value, area, otherwise="It has no area.")


def _unless_noted(book: Book, structures: Sequence[Structure], words: str) -> Fact:
    notes = [book.slot(OdorSource, each).reason for each in structures]
    return YES if any(note.is_answer for note in notes) else in_doubt(words, (answered(notes[0]),))


@derived
def housing_types_cover_the_herd(book: Book) -> Fact:
    """Whether each species kept and each under-barn pit has housing of its type, or a note on why not."""
    housing = standing(book, Kind.HOUSING)
    codes = [code for each in housing if (code := book.slot(OdorSource, each).code.value)]
    if not codes:
        return YES
    housed = {each.species for code in codes for each in livestock_of_code(code)}
    coded = {each.species for code in codes_for(housing[0]) for each in livestock_of_code(code)}
    kept = dict.fromkeys(group.livestock.species for group in requested_groups(book) if group.head.value)
    facts = [
        _unless_noted(
            book, housing, f"No housing has a type for {each.label.lower()}. Correct one, or say why in its note."
        )
        for each in kept
        if each in coded - housed
    ]
    for pit in standing(book, Kind.UNDER_BARN) if set(codes).isdisjoint(TYPES_WITH_A_PIT) else ():
        words = f"No housing has a type with a pit. Correct one, or say why in the note of {book.name(pit)}."
        facts.append(_unless_noted(book, [pit], words))
    return all_of(*facts)


@derived
def housing_holds_the_herd(book: Book) -> Fact:
    """Whether the housing and lots have standing room for the herd, or a note on where it is kept."""
    quarters, units = [*standing(book, Kind.HOUSING), *standing(book, Kind.LOT)], animal_units(book)
    area = total(stated_area(book, each) for each in quarters).named("Housing and lots", "ft²", 0)
    if not quarters or not less_than(area, units * LEAST_AREA_PER_UNIT).is_true:
        return YES
    words = f"{area} of housing and lots cannot hold {units}. Correct an area, or say in its note where they are kept."
    return _unless_noted(book, quarters, words)


def _against_hutches(book: Book, structure: Structure) -> Iterator[Objection]:
    count = book.slot(OdorSource, structure).hutches
    too_large = claimed(more_than(structure.area, count * MOST_AREA_PER_HUTCH))
    yield from shown_by(book, structure, too_large, f"Its {structure.area} is far more than {count} hutches cover.")


@derived
def may_be_left_out(book: Book, structure: Structure) -> Fact:
    """Whether housing is few enough hutches, or small enough, to be left out of Table A."""
    law, source = OdorLaw.of(book), book.slot(OdorSource, structure)
    if source.left_out.is_(Omission.HUTCHES).is_true:
        hutches = [book.slot(OdorSource, each).hutches for each in left_out_housing(book, Omission.HUTCHES)]
        within = on_total(hutches, "Calf hutches left out", lambda count: at_most(count, law.table_a.number("hutches")))
        stated = upheld(book, answered(source.left_out), _against_hutches, structure)
        return within if stated.is_true else within & stated
    count = (
        constant(len(left_out_housing(book, Omission.SMALL))).given(source.left_out).named("Small structures left out")
    )
    few = at_most(count, law.table_a.number("small-structures"))
    if (code := source.code.value) is None:
        return few & answered(source.code)
    size = law.generation.number(code, "exempt")
    if size.is_blank:
        return holds(False, source.left_out, size, otherwise=f"{code.label} has no exempt size.")
    return few & less_than(structure.area, size) & _suits_herd(book, structure, code)


def _unlisted_neighbors(book: Book) -> Iterator[Objection]:
    """Objects with each home or high-use building that is drawn within reach and is not listed."""
    grounds = [ground for each in standing(book) if (ground := footprint(book, each)) is not None]
    reach = OdorLaw.of(book).neighbor_reach
    for shape in shapes_on(book, Layer.NEIGHBOR):
        if book.follow(shape.neighbor) is None and (outline := shape.outline.value):
            near = any(each.distance(outline.geometry) <= (reach.value or 0) for each in grounds)
            words = f"It is drawn within {reach}, and is not listed."
            yield from shown_by(book, shape, Fact(near, parts=(shape.neighbor,)), words)


@derived
def all_neighbors_listed(book: Book) -> Fact:
    return upheld(book, book.form(OdorChoices).neighbors_listed, _unlisted_neighbors)


@derived
def neighbors_may_be_left_out(book: Book) -> Fact:
    """Whether ATCP 51.01(2) or 51.14(6) allows each neighbor that is left out of the score to be."""
    facts = [answered(*(entry for each in book.rows(Neighbor) for entry in (each.name, each.standing)))]
    for neighbor in book.where(Neighbor, Neighbor.standing, Standing.EXCLUDED):
        agreed = is_granted(book, neighbor.agreed, filing_date(book))
        facts.append(agreed.failing_with(f"The exclusion of {book.name(neighbor)} is not yet agreed."))
    for neighbor in book.where(Neighbor, Neighbor.standing, Standing.LATER):
        earlier = book.rows(EarlierApproval)
        approved = any_of(*(each.under_chapter & is_granted(book, each.granted, filing_date(book)) for each in earlier))
        approved &= project_of(book).is_(Project.EXPANDED)
        words = f"{book.name(neighbor)} is left out, but this is no expansion of a facility approved under ATCP 51."
        facts.append(
            holds(approved.value, neighbor.standing, approved, OdorLaw.of(book).reference_points, otherwise=words)
        )
    return all_of(*facts)


@derived
def density_agrees(book: Book, cluster: Cluster | None) -> Fact:
    """The counts must include at least the neighbors that the distances put within the radius."""
    radius, counts = OdorLaw.of(book).density.number("radius"), surroundings(book, cluster)
    members = members_of(book, cluster)
    near = {
        each: any_of(*(at_most(distance(book, structure, each), radius) for structure in members))
        for each in scored_neighbors(book)
    }
    facts = [answered(*(each.building for each, within in near.items() if not within.is_false))]
    for building, count in ((Building.RESIDENCE, counts.residences), (Building.HIGH_USE, counts.high_use)):
        alike = [within for each, within in near.items() if each.building.value is building]
        surely, perhaps = sum(each.is_true for each in alike), [each for each in alike if each.is_blank]
        words = f"{count.label}: {count}, but the distances put {surely} within {radius}."
        facts.append(holds(at_least(count, surely).value, count, radius, otherwise=words))
        if less_than(count, surely + len(perhaps)).is_true:
            facts += perhaps
    return all_of(*facts)


@derived
def clusters_may_be_scored_apart(book: Book) -> Fact:
    clusters = book.rows(Cluster)
    links = [book.slot(OdorSource, each).cluster for each in standing(book)]
    placed = answered(*links, *(each.name for each in clusters))
    used = holds(
        len({link.value for link in links}) > 1, *links, otherwise="The structures are not in two or more clusters."
    )
    apart = (at_least(gap.gap, OdorLaw.of(book).cluster_gap) for gap in cluster_gaps(book))
    return all_of(used if placed.is_true else placed, *apart)


def structures_with_practices(book: Book) -> Sequence[Structure]:
    scored = (each for cluster in scopes(book) for each in scored_structures(book, cluster))
    return [each for each in scored if book.slot(OdorSource, each).practices.ticked]


def claims_practices(book: Book) -> bool:
    return bool(structures_with_practices(book) or book.rows(InnovativePractice))


def agrees_to_practices(book: Book) -> Fact:
    return book.form(OdorChoices).agrees if claims_practices(book) else YES


def premises_of_the_score(book: Book, cluster: Cluster | None) -> Iterator[Fact]:
    """The facts that a passing score takes for granted."""
    yield from (training_plan_is_complete(book), response_plan_is_complete(book), inventory_is_complete(book))
    if book.form(OdorPlan).included.is_true:
        yield odor_plan_is_complete(book)
    yield from (is_described(book, each) for each in scored_structures(book, cluster))
    yield from (may_be_left_out(book, each) for each in left_out_housing(book))
    yield from (agrees_to_practices(book), all_neighbors_listed(book), neighbors_may_be_left_out(book))
    yield from (density_agrees(book, cluster), housing_types_cover_the_herd(book), housing_holds_the_herd(book))
    if cluster:
        yield clusters_may_be_scored_apart(book)
