"""TODO The rules of ATCP 51.14."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from core.model.book import Book, derived
from core.model.records import Record
from core.programs.evidence import upheld
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Status, Verdict, attest, either, exemption, flag, provided, require, when
from core.values.logic import YES, Fact, all_of, answered, any_of, at_least, at_most, equal, holds, less_than, more_than
from core.values.quantities import Quantity
from core.values.traced import spoken
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.neighbors import Building, Neighbor, Standing
from worksheets.shared.site.structures import Kind, Structure, standing
from worksheets.siting.calc.approval import is_granted, project_of
from worksheets.siting.calc.odor_evidence import practices_of
from worksheets.siting.calc.odor_records import members_of
from worksheets.siting.calc.odor_rules import cluster_gaps, is_small
from worksheets.siting.calc.odor_score import (
    credits,
    direction,
    distance,
    possibly_affected,
    scopes,
    score_of,
    scored_neighbors,
    surroundings,
)
from worksheets.siting.calc.odor_table_a import housing_is_typed, is_approved, left_out, scored_structures, storage_code
from worksheets.siting.calc.plans import odor_plan_is_whole, response_plan_is_whole, training_plan_is_whole
from worksheets.siting.calc.timeline import filing_date
from worksheets.siting.records.approval import EarlierApproval, Project, Proposal
from worksheets.siting.records.odor_records import Cluster, Innovation, OdorChoices, OdorSource, Surroundings
from worksheets.siting.records.plans import OdorPlan
from worksheets.siting.rules.inventory import inventory_is_whole
from worksheets.siting.rules.odor_evidence import unlisted_neighbors
from worksheets.siting.rules.odor_remedies import passing_sets
from worksheets.siting.rules.odor_score import scoring
from worksheets.siting.rules.odor_table_a import code_of, is_described, may_be_left_out, practice_faults

Subject = TypeVar("Subject", bound=Record | None)


def _distances(book: Book) -> list[Quantity]:
    return [distance(book, each, neighbor) for neighbor in possibly_affected(book) for each in standing(book)]


def _counted_nearby(book: Book) -> Fact:
    """Table B's counts are of affected neighbors too, whether or not any of them is listed."""
    fields = (Surroundings.residences, Surroundings.high_use)
    return any_of(*(more_than(each.typed(surroundings(book, scope)), 0) for scope in scopes(book) for each in fields))


@derived
def _all_neighbors_listed(book: Book) -> Fact:
    return upheld(book, book.form(OdorChoices).neighbors_listed, unlisted_neighbors)


@derived
def is_remote(book: Book) -> Fact:
    reach = OdorLaw.of(book).neighbor_reach
    beyond = all_of(*(at_least(feet, reach) for feet in _distances(book)))
    if beyond.is_false:
        return beyond.said(false=f"A structure is less than {reach} from a neighbor.")
    whole = all_of(beyond, inventory_is_whole(book), _all_neighbors_listed(book), neighbors_are_sound(book))
    if not whole.is_false and (counted := _counted_nearby(book)).is_true:
        return ~counted
    return whole.said(f"No structure is less than {reach} from an affected neighbor.")


@derived
def is_scored(book: Book) -> Fact:
    voluntary = book.form(OdorChoices).voluntary
    return voluntary if voluntary.is_true else ~(is_small(book) | is_remote(book))


def _if_scored(subjects: Callable[[Book], Sequence[Subject]]) -> Callable[[Book], Sequence[Subject]]:
    return lambda book: subjects(book) if is_scored(book).is_true else []


@rule("siting.odor-exemption", "ATCP 51.14(2)", "Exemption from the odor standard")
def odor_exemption(book: Book) -> Verdict:
    """The odor standard does not apply to a new facility under {OdorLaw.exempt_new}, an expanded one under
    {OdorLaw.exempt_expanded}, or one with every structure at least {OdorLaw.neighbor_reach} from all affected
    neighbors.
    """
    verdict = exemption(is_small(book) | is_remote(book), "The facility is exempt.", "The odor standard applies.")
    if verdict.status is not Status.MET:
        return verdict
    if not is_small(book).is_true:
        return verdict.under("ATCP 51.14(2)(c)")
    if book.form(Proposal).project.is_(Project.NEW).is_true:
        return verdict.under("ATCP 51.14(2)(a)")
    return verdict.under("ATCP 51.14(2)(b)")


@rule("siting.odor-exemption-edge", "ATCP 51.14(2)(c)", "A neighbor exactly at the exempt distance")
def exemption_edge(book: Book) -> Verdict | None:
    """Headland's own check points out an exemption for distance that rests on a neighbor exactly
    {OdorLaw.neighbor_reach} away.
    """
    if not is_remote(book).is_true:
        return None
    exactly = any_of(*(equal(feet, OdorLaw.of(book).neighbor_reach) for feet in _distances(book)))
    message = "The exemption's words include this distance, but so do the words that define an affected neighbor."
    return flag(exactly, message, decisive=~is_small(book))


def outcome_of(book: Book, score: Quantity) -> Status:
    law = OdorLaw.of(book)
    if at_least(score, law.passing_score).is_true:
        return Status.MET
    return Status.NEEDS_APPROVAL if at_least(score, law.discretionary_score).is_true else Status.NOT_MET


def _score_verdict(book: Book, cluster: Cluster | None, odor_plan: bool) -> Verdict:
    law, worked = OdorLaw.of(book), scoring(book, cluster)
    if worked.odor.value == 0:
        message = (
            "No odor is predicted, so there is no weighted distance and no score. Check the structures and their areas."
        )
        return Verdict(Status.NEEDS_INPUT, message=message)
    score = score_of(book, worked.separation, credits(book, odor_plan), worked.odor)
    passing, outcome = at_least(score, law.passing_score), outcome_of(book, score)

    def fix() -> str:
        advice = [f"It is {passing.gap} short."]
        if outcome is Status.NEEDS_APPROVAL:
            advice.append(f"From {law.discretionary_score} up, the local government may approve it, but need not.")
        if not odor_plan and at_least(score + law.odor_plan_credit, law.passing_score).is_true:
            advice.append("An odor management plan would make up the difference.")
        return " ".join(advice)

    citation = "ATCP 51.14(4)(a)" if passing.is_false and outcome is Status.NEEDS_APPROVAL else ""
    return require(
        passing, fix, otherwise=outcome, citation=citation, remedies=lambda: passing_sets(book, cluster, odor_plan)
    )


def _premises(book: Book, cluster: Cluster | None) -> Iterator[Fact]:
    """What a passing score takes for granted."""
    yield from (training_plan_is_whole(book), response_plan_is_whole(book), inventory_is_whole(book))
    if book.form(OdorPlan).included.is_true:
        yield odor_plan_is_whole(book)
    yield from (is_described(book, each) for each in scored_structures(book, cluster))
    yield from (may_be_left_out(book, each) for each in left_out(book))
    yield from (_commitment(book), _all_neighbors_listed(book), neighbors_are_sound(book))
    yield from (_density_agrees(book, cluster), housing_is_typed(book))
    if cluster:
        yield _clusters_are_sound(book)


def _scopes(book: Book) -> Sequence[Cluster | None]:
    return scopes(book) if is_scored(book).is_true else [None]


@rule("siting.odor-score", "ATCP 51.14(1)", "Odor score", each=_scopes)
def odor_standard(book: Book, cluster: Cluster | None) -> Verdict:
    """A facility that is not exempt must have an odor score of at least {OdorLaw.passing_score}. The local government
    may choose to approve a score as low as {OdorLaw.discretionary_score}.
    """
    if not is_scored(book).is_true:
        return when(is_scored(book), require(YES), "The facility is exempt from the odor standard.")
    included = book.form(OdorPlan).included
    if included.is_blank:
        as_entered = _score_verdict(book, cluster, False)
        verdict = either(~included, as_entered, _score_verdict(book, cluster, True))
    else:
        verdict = as_entered = _score_verdict(book, cluster, included.value)
    fix = "The score cannot be relied on until that is corrected."
    verdict = provided(all_of(*_premises(book, cluster)), verdict, fix)
    return when(is_scored(book), _with_shortfall(verdict, as_entered))


def _with_shortfall(verdict: Verdict, score: Verdict) -> Verdict:
    """A score that falls short says so, with its fixes, also where another entry decides the status."""
    if not score.test.is_false or verdict.remedies:
        return verdict
    return verdict._replace(
        message=lambda: " ".join(score.test.reasons()),
        fix=lambda: f"{spoken(score.fix)} {spoken(verdict.fix)}".strip(),
        remedies=score.remedies,
    )


def _sources(book: Book) -> Sequence[Structure]:
    return scored_structures(book, None)


@rule(
    "siting.odor-source", "ATCP 51.14(1)", "Table A: type and area", each=_if_scored(_sources), rests_on=OdorLaw.method
)
def odor_source(book: Book, structure: Structure) -> Verdict:
    """Each housing, waste storage and lot that is scored must have an area, and a type from Chart 2 that fits it.
    Storage is long-term only if it holds {OdorLaw.table_a[long-term]} of waste or more.
    """

    def remedies() -> list[Remedy]:
        if not structure.kind.is_(Kind.STORAGE).is_true or not (implied := storage_code(book, structure).value):
            return []
        return [Remedy(f"Use {implied.label}", [(book.slot(OdorSource, structure), OdorSource.code, None)])]

    return require(is_described(book, structure), "Give it its area, and the type that fits.", remedies=remedies)


@rule(
    "siting.odor-left-out",
    "ATCP 51.14(1)",
    "Housing left out of Table A",
    each=_if_scored(left_out),
    rests_on=OdorLaw.method,
)
def housing_left_out(book: Book, structure: Structure) -> Verdict:
    """Table A may leave out up to {OdorLaw.table_a[hutches]} calf hutches, and up to
    {OdorLaw.table_a[small-structures]} housing structures that are each under the exempt size in Chart 2.
    """
    remedy = Remedy("Score it in Table A", [(book.slot(OdorSource, structure), OdorSource.left_out, None)])
    return require(may_be_left_out(book, structure), "It must be scored.", remedies=lambda: [remedy])


def _with_practices(book: Book) -> Sequence[Structure]:
    scored = (each for cluster in scopes(book) for each in scored_structures(book, cluster))
    return [each for each in scored if book.slot(OdorSource, each).practices.value]


@rule(
    "siting.odor-practices",
    "ATCP 51.14(5)",
    "Odor control practices",
    each=_if_scored(_with_practices),
    rests_on=OdorLaw.practices,
)
def odor_practices(book: Book, structure: Structure) -> Verdict:
    """A structure earns credit only for practices that Chart 3 lists for its kind and that it can really have, and for
    no more than one from each lettered group.
    """
    practices = book.slot(OdorSource, structure).practices
    faults = practice_faults(book, structure, practices.ticked)
    allowed = holds(not faults, practices, otherwise=" ".join(faults)).said(f"Claimed: {practices.text}.")
    borne_out = holds(
        practices_of(book, structure).value == practices.value,
        practices,
        otherwise="It cannot have all that is claimed.",
    )
    return require(
        allowed & borne_out & answered(code_of(book, structure)),
        "None of its practices counts until this is corrected.",
    )


@rule(
    "siting.innovative-practice",
    "ATCP 51.14(5)(c)",
    "Innovative practice",
    each=_if_scored(lambda book: book.rows(Innovation)),
)
def innovative_practice(book: Book, innovation: Innovation) -> Verdict:
    """A practice that Chart 3 does not list earns credit only once DATCP has approved a multiplier for it."""
    fix = "It earns no credit until DATCP has approved its multiplier and the approval is attached."
    approved = require(is_approved(book, innovation), fix, otherwise=Status.NEEDS_APPROVAL)
    return provided(answered(innovation.name, innovation.structure, innovation.multiplier), approved, "")


def _claims_practices(book: Book) -> bool:
    return bool(_with_practices(book) or book.rows(Innovation))


def _commitment(book: Book) -> Fact:
    return book.form(OdorChoices).agrees if _claims_practices(book) else YES


@rule("siting.odor-commitment", "ATCP 51.14(5)", "Agreement to carry out practices", rests_on=OdorLaw.commitment)
def odor_commitment(book: Book) -> Verdict | None:
    """The operator must agree to carry out each odor control practice for which credit is claimed."""
    if not (is_scored(book).is_true and _claims_practices(book)):
        return None
    return attest(_commitment(book), fix="Claim only the practices that the operator will carry out.")


@derived
def neighbors_are_sound(book: Book) -> Fact:
    """Each neighbor that is left out of the score may be."""
    facts = [answered(*(entry for each in book.rows(Neighbor) for entry in (each.name, each.standing)))]
    for neighbor in book.where(Neighbor, Neighbor.standing, Standing.EXCLUDED):
        agreed = is_granted(book, neighbor.agreed, filing_date(book))
        facts.append(
            holds(agreed.value, agreed, otherwise=f"The exclusion of {book.name(neighbor)} is not yet agreed.")
        )
    for neighbor in book.where(Neighbor, Neighbor.standing, Standing.LATER):
        earlier = book.rows(EarlierApproval)
        approved = any_of(*(each.under_chapter & is_granted(book, each.granted, filing_date(book)) for each in earlier))
        approved &= project_of(book).is_(Project.EXPANDED)
        words = f"{book.name(neighbor)} is left out, but this is no expansion of a facility approved under ATCP 51."
        facts.append(
            holds(approved.value, neighbor.standing, approved, OdorLaw.of(book).reference_points, otherwise=words)
        )
    return all_of(*facts)


@rule("siting.neighbors", "ATCP 51.01(2)", "Affected neighbors are listed")
def neighbors_listed(book: Book) -> Verdict | None:
    """The nearest affected neighbors, which are residences and high-use buildings within {OdorLaw.neighbor_reach}, must
    be listed. One is left out only if the operator owns it, its owner has agreed, or it came after an earlier approval
    under this chapter.
    """
    if not is_scored(book).is_true:
        return None
    neighbors = scored_neighbors(book)
    described = answered(
        *(each.building for each in neighbors),
        *(direction(book, cluster, each) for cluster in scopes(book) for each in neighbors),
    )
    listed = all_of(_all_neighbors_listed(book), neighbors_are_sound(book), described)
    return require(listed, "List each structure's nearest affected neighbor, and leave out only those that may be.")


@derived
def _density_agrees(book: Book, cluster: Cluster | None) -> Fact:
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
        surely, perhaps = sum(bool(each.value) for each in alike), [each for each in alike if each.value is None]
        words = f"{count.label}: {count}, but the distances put {surely} within {radius}."
        facts.append(holds(at_least(count, surely).value, count, radius, otherwise=words))
        if less_than(count, surely + len(perhaps)).is_true:
            facts += perhaps
    return all_of(*facts)


@rule("siting.odor-density", "ATCP 51.14(1)", "Table B: density", each=_if_scored(scopes), rests_on=OdorLaw.density)
def odor_density(book: Book, cluster: Cluster | None) -> Verdict:
    """Table B must count every affected residence and high-use building within {OdorLaw.density[radius]} of any of the
    structures.
    """
    return require(
        _density_agrees(book, cluster), "Count every affected neighbor within that distance of any structure."
    )


@derived
def _clusters_are_sound(book: Book) -> Fact:
    clusters = book.rows(Cluster)
    links = [book.slot(OdorSource, each).cluster for each in standing(book)]
    placed = answered(*links, *(each.name for each in clusters))
    used = holds(
        len({link.value for link in links}) > 1, *links, otherwise="The structures are not in two or more clusters."
    )
    apart = (at_least(gap.gap, OdorLaw.of(book).cluster_gap) for gap in cluster_gaps(book))
    return all_of(used if placed.is_true else placed, *apart)


@rule("siting.clusters", "ATCP 51.14(3)", "Clusters may be scored apart")
def clusters(book: Book) -> Verdict | None:
    """Groups of structures may be scored separately only if every structure is in one, and the groups are at least
    {OdorLaw.cluster_gap} apart.
    """
    if not (is_scored(book).is_true and book.rows(Cluster)):
        return None
    return require(_clusters_are_sound(book), "Merge those clusters, or delete them all and score the facility whole.")


@rule("siting.cluster-edge", "ATCP 51.14(3)", "Clusters exactly at the least gap")
def cluster_edge(book: Book) -> Verdict | None:
    """Headland's own check points out clusters that are exactly {OdorLaw.cluster_gap} apart, where the rule and the
    form may differ.
    """
    exactly = any_of(*(equal(gap.gap, OdorLaw.of(book).cluster_gap) for gap in cluster_gaps(book)))
    return flag(is_scored(book) & exactly, "The rule allows this gap, but the form may ask for more. Confirm it.")
