"""ATCP 51.14: the odor standard, on worksheet 2."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from core.model.book import Book, derived
from core.model.records import Record
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Status, Verdict, attest, either, exemption, flag, provided, require, when
from core.values.logic import YES, Fact, all_of, answered, any_of, at_least, equal, holds, less_than, more_than
from core.values.quantities import Quantity, constant
from core.values.traced import spoken
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.structures import Kind, Structure, standing
from worksheets.siting.calc.odor_conflicts import practices_of
from worksheets.siting.calc.odor_remedies import passing_sets
from worksheets.siting.calc.odor_score import (
    bands,
    chart_column,
    cluster_gaps,
    credits,
    direction,
    distance,
    is_exempt_by_size,
    odor_score,
    scopes,
    score_of,
    scored_neighbors,
    scoring,
    scoring_with,
    separation_score,
    surroundings,
)
from worksheets.siting.calc.odor_table_a import (
    code_of,
    is_approved_by_datcp,
    left_out_housing,
    practice_faults,
    predicted_odor,
    scored_structures,
    storage_code,
    unrounded_odor,
)
from worksheets.siting.records.application import OdorPlan
from worksheets.siting.records.approval import Project, Proposal
from worksheets.siting.records.odor import Cluster, InnovativePractice, OdorChoices, OdorSource, Surroundings
from worksheets.siting.rules.application import inventory_is_complete
from worksheets.siting.rules.odor_premises import (
    agrees_to_practices,
    all_neighbors_listed,
    claims_practices,
    clusters_may_be_scored_apart,
    density_agrees,
    is_described,
    may_be_left_out,
    neighbors_may_be_left_out,
    premises_of_the_score,
    structures_with_practices,
)
from worksheets.siting.terms import possibly_affected_neighbors

Subject = TypeVar("Subject", bound=Record | None)


def _distances(book: Book) -> list[Quantity]:
    return [distance(book, each, neighbor) for neighbor in possibly_affected_neighbors(book) for each in standing(book)]


def _counted_nearby(book: Book) -> Fact:
    """Whether Table B counts any affected neighbor nearby, even one that is not listed."""
    fields = (Surroundings.residences, Surroundings.high_use)
    return any_of(*(more_than(each.typed(surroundings(book, scope)), 0) for scope in scopes(book) for each in fields))


@derived
def is_exempt_by_distance(book: Book) -> Fact:
    reach = OdorLaw.of(book).neighbor_reach
    beyond = all_of(*(at_least(feet, reach) for feet in _distances(book)))
    if beyond.is_false:
        return beyond.said(false=f"A structure is less than {reach} from a neighbor.")
    whole = all_of(beyond, inventory_is_complete(book), all_neighbors_listed(book), neighbors_may_be_left_out(book))
    if not whole.is_false and (counted := _counted_nearby(book)).is_true:
        return ~counted
    return whole.said(f"No structure is less than {reach} from an affected neighbor.")


def is_exempt(book: Book) -> Fact:
    """Whether any exemption applies. One for size needs nothing about the neighbors, so a filing leaves them out."""
    by_size = is_exempt_by_size(book)
    return by_size if by_size.is_true else by_size | is_exempt_by_distance(book)


@derived
def is_scored(book: Book) -> Fact:
    """Whether the facility needs an odor score, or is scored by choice."""
    voluntary = book.form(OdorChoices).voluntary
    return voluntary if voluntary.is_true else ~is_exempt(book)


def outcome_of(book: Book, score: Quantity) -> Status:
    """The status that a score earns under ATCP 51.14(1) and (4)(a)."""
    law = OdorLaw.of(book)
    if at_least(score, law.passing_score).is_true:
        return Status.MET
    return Status.NEEDS_APPROVAL if at_least(score, law.discretionary_score).is_true else Status.NOT_MET


def _score_verdict(book: Book, cluster: Cluster | None, odor_plan: bool) -> Verdict:
    law, worked = OdorLaw.of(book), scoring(book, cluster)
    if worked.odor.is_zero:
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


def _scopes(book: Book) -> Sequence[Cluster | None]:
    return scopes(book) if is_scored(book).is_true else [None]


def _with_shortfall(verdict: Verdict, score: Verdict) -> Verdict:
    """A score that falls short says so, with its fixes, also where another entry decides the status."""
    if not score.test.is_false or verdict.remedies:
        return verdict
    return verdict.but(
        message=lambda: " ".join(score.test.reasons()),
        fix=lambda: f"{spoken(score.fix)} {spoken(verdict.fix)}".strip(),
        remedies=score.remedies,
    )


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
        verdict = as_entered = _score_verdict(book, cluster, included.is_true)
    fix = "The score cannot be relied on until that is corrected."
    verdict = provided(all_of(*premises_of_the_score(book, cluster)), verdict, fix)
    return when(is_scored(book), _with_shortfall(verdict, as_entered))


def _if_scored(subjects: Callable[[Book], Sequence[Subject]]) -> Callable[[Book], Sequence[Subject]]:
    return lambda book: subjects(book) if is_scored(book).is_true else []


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
    each=_if_scored(left_out_housing),
    rests_on=OdorLaw.method,
)
def housing_left_out(book: Book, structure: Structure) -> Verdict:
    """Table A may leave out up to {OdorLaw.table_a[hutches]} calf hutches, and up to
    {OdorLaw.table_a[small-structures]} housing structures that are each under the exempt size in Chart 2.
    """
    remedy = Remedy("Score it in Table A", [(book.slot(OdorSource, structure), OdorSource.left_out, None)])
    return require(may_be_left_out(book, structure), "It must be scored.", remedies=lambda: [remedy])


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
    listed = all_of(all_neighbors_listed(book), neighbors_may_be_left_out(book), described)
    return require(listed, "List each structure's nearest affected neighbor, and leave out only those that may be.")


@rule("siting.odor-density", "ATCP 51.14(1)", "Table B: density", each=_if_scored(scopes), rests_on=OdorLaw.density)
def odor_density(book: Book, cluster: Cluster | None) -> Verdict:
    """Table B must count every affected residence and high-use building within {OdorLaw.density[radius]} of any of the
    structures.
    """
    return require(
        density_agrees(book, cluster), "Count every affected neighbor within that distance of any structure."
    )


def _worked_scopes(book: Book) -> Sequence[Cluster | None]:
    return [each for each in scopes(book) if is_scored(book).is_true and not odor_score(book, each).is_blank]


@rule("siting.odor-off-chart", "ATCP 51.14(1)", "A distance past the end of Chart 1", each=_worked_scopes)
def off_chart(book: Book, cluster: Cluster | None) -> Verdict | None:
    """Headland's own check points out a wind-adjusted distance past the end of Chart 1, for which the chart gives no
    score.
    """
    if (governing := scoring(book, cluster).governing) is None:
        return None  # The other reading of a conflict can leave no score.
    end = next((start for start, score in bands(book, chart_column(book, cluster)) if score.is_blank), constant(0))
    short = less_than(odor_score(book, cluster), OdorLaw.of(book).passing_score)
    message = "Chart 1 has no score this far out, so its last one is used. Point this out to the local government."
    return flag(at_least(governing.adjusted, end), message, decisive=short) if end.value else None


@rule("siting.odor-other-neighbor", "ATCP 51.14(1)", "Another neighbor gives a lower score", each=_worked_scopes)
def other_neighbor(book: Book, cluster: Cluster | None) -> Verdict | None:
    """Headland's own check points out a neighbor against whom the facility would score lower than against the one that
    the form calls for.
    """
    worked, score = scoring(book, cluster), odor_score(book, cluster)
    if score.is_blank:
        return None
    lowest = min(
        (each for each in worked.separations if each.score.value is not None), key=lambda each: each.score.value or 0
    )
    other = score_of(book, lowest.score, credits(book, None), worked.odor).labelled(
        f"Score against {book.name(lowest.neighbor)}"
    )
    message = (
        "The form uses the neighbor with the lowest weighted distance, but the wind multiplier makes another worse."
    )
    return flag(less_than(other, score), message, decisive=Fact(outcome_of(book, other) is not outcome_of(book, score)))


@rule("siting.odor-rounding", "ATCP 51.14(1)", "Rounding would change the result", each=_worked_scopes)
def odor_rounding(book: Book, cluster: Cluster | None) -> Verdict | None:
    """Headland's own check points out a separation score or an outcome that would change if worksheet 2 were rounded
    another way.
    """
    worked, score = scoring(book, cluster), odor_score(book, cluster)
    structures = scored_structures(book, cluster)
    unrounded = scoring_with(book, cluster, [unrounded_odor(book, each) for each in structures])
    whole = scoring_with(book, cluster, [predicted_odor(book, each).round(0) for each in structures])
    readings = [(unrounded.separation, unrounded.odor), (worked.separation, worked.odor.round(0))]
    if whole.governing:
        readings.append((separation_score(book, cluster, whole.governing.adjusted.round(0)), whole.odor))
    others = [score_of(book, separation, credits(book, None), odor) for separation, odor in readings]
    turns = any(not other.is_blank and outcome_of(book, other) is not outcome_of(book, score) for other in others)
    moves = any(separation.value not in (None, worked.separation.value) for separation, _ in readings)
    scores = " or ".join(dict.fromkeys(other.text for other in others if other.text not in ("", score.text)))
    message = f"No rounding rule is known. With unrounded areas or with whole numbers, the score would be {scores}."
    return flag(holds(turns or moves, score, *others, otherwise=""), message, decisive=Fact(turns))


@rule("siting.odor-exemption", "ATCP 51.14(2)", "Exemption from the odor standard")
def odor_exemption(book: Book) -> Verdict:
    """The odor standard does not apply to a new facility under {OdorLaw.exempt_new}, an expanded one under
    {OdorLaw.exempt_expanded}, or one with every structure at least {OdorLaw.neighbor_reach} from all affected
    neighbors.
    """
    verdict = exemption(is_exempt(book), "The facility is exempt.", "The odor standard applies.")
    if verdict.status is not Status.MET:
        return verdict
    if not is_exempt_by_size(book).is_true:
        return verdict.under("ATCP 51.14(2)(c)")
    if book.form(Proposal).project.is_(Project.NEW).is_true:
        return verdict.under("ATCP 51.14(2)(a)")
    return verdict.under("ATCP 51.14(2)(b)")


@rule("siting.odor-exemption-edge", "ATCP 51.14(2)(c)", "A neighbor exactly at the exempt distance")
def exemption_edge(book: Book) -> Verdict | None:
    """Headland's own check points out an exemption for distance that rests on a neighbor exactly
    {OdorLaw.neighbor_reach} away.
    """
    if is_exempt_by_size(book).is_true or not is_exempt_by_distance(book).is_true:
        return None
    exactly = any_of(*(equal(feet, OdorLaw.of(book).neighbor_reach) for feet in _distances(book)))
    message = "The exemption's words include this distance, but so do the words that define an affected neighbor."
    return flag(exactly, message, decisive=~is_exempt_by_size(book))


@rule("siting.clusters", "ATCP 51.14(3)", "Clusters may be scored apart")
def clusters(book: Book) -> Verdict | None:
    """Groups of structures may be scored separately only if every structure is in one, and the groups are at least
    {OdorLaw.cluster_gap} apart.
    """
    if not (is_scored(book).is_true and book.rows(Cluster)):
        return None
    return require(
        clusters_may_be_scored_apart(book), "Merge those clusters, or delete them all and score the facility whole."
    )


@rule("siting.cluster-edge", "ATCP 51.14(3)", "Clusters exactly at the least gap")
def cluster_edge(book: Book) -> Verdict | None:
    """Headland's own check points out clusters that are exactly {OdorLaw.cluster_gap} apart, where the rule and the
    form may differ.
    """
    exactly = any_of(*(equal(gap.gap, OdorLaw.of(book).cluster_gap) for gap in cluster_gaps(book)))
    return flag(is_scored(book) & exactly, "The rule allows this gap, but the form may ask for more. Confirm it.")


@rule(
    "siting.odor-practices",
    "ATCP 51.14(5)",
    "Odor control practices",
    each=_if_scored(structures_with_practices),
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


@rule("siting.odor-commitment", "ATCP 51.14(5)", "Agreement to carry out practices", rests_on=OdorLaw.commitment)
def odor_commitment(book: Book) -> Verdict | None:
    """The operator must agree to carry out each odor control practice for which credit is claimed."""
    if not (is_scored(book).is_true and claims_practices(book)):
        return None
    return attest(agrees_to_practices(book), fix="Claim only the practices that the operator will carry out.")


@rule(
    "siting.innovative-practice",
    "ATCP 51.14(5)(c)",
    "Innovative practice",
    each=_if_scored(lambda book: book.rows(InnovativePractice)),
)
def innovative_practice(book: Book, innovation: InnovativePractice) -> Verdict:
    """A practice that Chart 3 does not list earns credit only once DATCP has approved a multiplier for it."""
    fix = "It earns no credit until DATCP has approved its multiplier and the approval is attached."
    approved = require(is_approved_by_datcp(book, innovation), fix, otherwise=Status.NEEDS_APPROVAL)
    return provided(answered(innovation.name, innovation.structure, innovation.multiplier), approved, "")
