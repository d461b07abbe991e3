"""Worksheet 2's Table B and four boxes, which turn the predicted odors into the odor score."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from core.model.book import Book, derived, has_rows
from core.values.choices import Choice, Option
from core.values.logic import Fact, answered, any_of, at_least, at_most, less_than, more_than, pick
from core.values.quantities import Decided, Quantity, branch, constant, least, looked_up, total
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.animal_units import units_for_thresholds
from worksheets.shared.site.neighbors import Neighbor, Standing
from worksheets.shared.site.structures import Structure, standing
from worksheets.siting.calc.approval import project_of
from worksheets.siting.calc.odor_table_a import predicted_odor, scored_structures
from worksheets.siting.records.application import OdorPlan
from worksheets.siting.records.approval import Project
from worksheets.siting.records.odor import Bearing, Cluster, ClusterGap, Distance, OdorChoices, OdorSource, Surroundings
from worksheets.siting.terms import possibly_affected_neighbors

_MOST_NESTED = 40
"""Neighbors among which a spreadsheet's formula chooses."""


@derived
def is_exempt_by_size(book: Book) -> Fact:
    project, law, units = project_of(book), OdorLaw.of(book), units_for_thresholds(book)
    new, expanded = less_than(units, law.exempt_new), less_than(units, law.exempt_expanded)
    if project.value is None:
        return answered(project) if not (new | expanded).is_false else expanded
    return new if project.value is Project.NEW else expanded


def scopes(book: Book) -> Sequence[Cluster | None]:
    """The groups of structures that are scored: each cluster, or None for the whole facility."""
    return book.rows(Cluster) or [None]


def members_of(book: Book, cluster: Cluster | None) -> list[Structure]:
    """A cluster's structures, scored or not, or with None the whole facility's."""
    return [each for each in standing(book) if not cluster or book.slot(OdorSource, each).cluster.value == cluster.id]


def cluster_gaps(book: Book) -> Iterator[ClusterGap]:
    """The gap between each pair of clusters. An import may have named the two either way round, or both."""
    for first, second in combinations(book.rows(Cluster), 2):
        both = [book.slot(ClusterGap, first, second), book.slot(ClusterGap, second, first)]
        yield from [gap for gap in both if not gap.is_blank] or both[:1]


@derived
def distance(book: Book, structure: Structure, neighbor: Neighbor) -> Quantity:
    return book.slot(Distance, structure, neighbor).feet


def column_h(book: Book, structure: Structure, neighbor: Neighbor) -> Quantity:
    """Column H of Table A: the structure's predicted odor times its distance to the neighbor."""
    return (predicted_odor(book, structure) * distance(book, structure, neighbor)).named("H", places=0)


@derived
def scored_neighbors(book: Book) -> Sequence[Neighbor]:
    def out_of_reach(neighbor: Neighbor) -> bool:
        reach = OdorLaw.of(book).neighbor_reach
        return all(more_than(distance(book, each, neighbor), reach).value for each in standing(book))

    listed = [each for each in possibly_affected_neighbors(book) if each.standing.value is not Standing.LATER]
    return [each for each in listed if not out_of_reach(each)] or listed


def direction(book: Book, cluster: Cluster | None, neighbor: Neighbor) -> Choice[Option]:
    return book.slot(Bearing, cluster, neighbor).direction if cluster else neighbor.direction


def surroundings(book: Book, cluster: Cluster | None) -> Surroundings:
    return cluster or book.form(OdorChoices)


def _density_tests(book: Book, cluster: Cluster | None) -> tuple[Fact, Fact]:
    counts, limit = surroundings(book, cluster), OdorLaw.of(book).density.number
    return at_least(counts.residences, limit("residences")), at_least(counts.high_use, limit("high-use"))


@derived
def is_high_density(book: Book, cluster: Cluster | None) -> Fact:
    return any_of(*_density_tests(book, cluster))


@derived
def bands(book: Book, column: str) -> Sequence[tuple[Quantity, Quantity]]:
    """The start and score of each band of Chart 1. The score is blank past the end of the column."""
    chart = OdorLaw.of(book).separation
    return [(chart.number(row, "from"), chart.number(row, column)) for row in chart.shipped.rows]


def chart_column(book: Book, cluster: Cluster | None) -> str:
    return "high" if is_high_density(book, cluster).is_true else "low"


def separation_score(book: Book, cluster: Cluster | None, adjusted: Quantity) -> Quantity:
    """The score from Chart 1, which is never interpolated. Past the end of a column, its last value stands."""
    found, edges = Quantity(None), list[Quantity]()
    if (feet := adjusted.value) is not None:
        for start, score in bands(book, chart_column(book, cluster)):
            if start.value is not None and start.value <= feet and not score.is_blank:
                found, edges = score, [start]
            elif len(edges) == 1:
                edges.append(score if score.is_blank else start)
    # The band rests on its own start, and on the next band's or on the column's ending there.
    band = Fact(True, parts=tuple(edges))

    def in_full() -> Quantity:
        high, low = (looked_up(adjusted, bands(book, column)) for column in ("high", "low"))
        homes, buildings = _density_tests(book, cluster)
        return branch(homes, high, branch(buildings, high, low)) if answered(homes, buildings).is_true else high

    return Decided.on(found, in_full).given(adjusted, is_high_density(book, cluster), band).named("Separation score")


class Separation(NamedTuple):
    """Table B, worked for one neighbor."""

    neighbor: Neighbor
    moment: Quantity
    weighted: Quantity
    wind: Quantity
    adjusted: Quantity
    score: Quantity


class Scoring(NamedTuple):
    separations: Sequence[Separation]
    governing: Separation | None
    separation: Quantity
    odor: Quantity


@derived
def _distances(book: Book, cluster: Cluster | None, neighbor: Neighbor) -> Sequence[Quantity]:
    return [distance(book, structure, neighbor) for structure in scored_structures(book, cluster)]


def _separation(
    book: Book, cluster: Cluster | None, neighbor: Neighbor, odors: Sequence[Quantity], odor: Quantity
) -> Separation:
    distances = _distances(book, cluster, neighbor)
    moment = total(each * feet for each, feet in zip(odors, distances, strict=True)).named("Sum of column H", places=0)
    toward, name = direction(book, cluster, neighbor), book.name(neighbor)
    wind = OdorLaw.of(book).wind.chosen(toward).given(toward).named("Wind multiplier")
    weighted = (moment / odor).named(f"Weighted distance, {name}", "ft", 1)
    edges = [start for start, _ in bands(book, "low")]
    adjusted = (moment * wind / odor).named(f"Wind-adjusted distance, {name}", "ft", 1, against=edges)
    return Separation(neighbor, moment, weighted, wind, adjusted, separation_score(book, cluster, adjusted))


@derived
def _sources_are_known(book: Book, cluster: Cluster | None) -> Fact:
    placed = [book.slot(OdorSource, each).cluster for each in scored_structures(book, None)] if cluster else []
    return answered(has_rows(Structure, standing(book)), *(each.kind for each in standing(book)), *placed)


def scoring_with(book: Book, cluster: Cluster | None, odors: Sequence[Quantity]) -> Scoring:
    """Boxes 1 and 3 for these predicted odors, one for each scored structure."""
    odor = total(odors).given(_sources_are_known(book, cluster)).named("Predicted odor", places=1)
    neighbors = scored_neighbors(book)
    separations = [_separation(book, cluster, neighbor, odors, odor) for neighbor in neighbors]
    known = answered(
        has_rows(Neighbor, neighbors),
        odor,
        *(part for each in separations for part in (each.neighbor.standing, each.weighted)),
    )
    if not known.is_true:
        lacking = Quantity(None, parts=(known, is_high_density(book, cluster), *(each.wind for each in separations)))
        return Scoring(separations, None, lacking.named("Separation score"), odor)
    # The form takes the neighbor with the lowest weighted distance; a tie goes to the worse score.
    ranked = sorted(separations, key=lambda each: (each.weighted.value, each.score.value or 0))

    def in_full() -> Quantity:
        *nearer, chosen = (each for each in ranked[:_MOST_NESTED] if not each.score.is_blank)
        lowest, score = least(*(each.weighted for each in (*nearer, chosen))), chosen.score
        for each in reversed(nearer):
            score = branch(at_most(each.weighted, lowest), each.score, score)
        return score

    tied = Fact(True, parts=tuple(each.score for each in ranked[1:] if each.weighted.value == ranked[0].weighted.value))
    lowest_score = Decided.on(ranked[0].score, in_full).given(tied)
    return Scoring(separations, ranked[0], lowest_score.named("Separation score"), odor)


@derived
def scoring(book: Book, cluster: Cluster | None) -> Scoring:
    return scoring_with(book, cluster, [predicted_odor(book, each) for each in scored_structures(book, cluster)])


@derived
def credits(book: Book, odor_plan: bool | None) -> Quantity:
    """The credits of Box 2, with the odor plan as supposed or, given None, as answered.

    The two required plans are always counted, since no score passes without them.
    """
    law = OdorLaw.of(book)
    included = book.form(OdorPlan).included if odor_plan is None else Fact(odor_plan)
    return (law.required_plans_credit + pick(included, law.odor_plan_credit, constant(0))).named("Credits")


def score_of(book: Book, separation: Quantity, credit: Quantity, odor: Quantity) -> Quantity:
    law = OdorLaw.of(book)
    score = (separation + credit - odor).given(law.method)
    return score.named("Odor score", places=1, against=(law.passing_score, law.discretionary_score))


@derived
def odor_score(book: Book, cluster: Cluster | None) -> Quantity:
    worked = scoring(book, cluster)
    return score_of(book, worked.separation, credits(book, None), worked.odor)
