"""Worksheet 2 of the application: odor management. Tables A and B are in `odor_tables`."""

from collections.abc import Iterator

from core.model.book import Book
from core.rules.checking import is_met
from core.values.choices import Option
from core.values.logic import NO
from reports.documents.common import applicant_certifies
from reports.documents.parts import (
    Box,
    Cell,
    Column,
    Form,
    KeyFigures,
    Part,
    Prose,
    Row,
    Section,
    Table,
    Ticks,
    Tone,
    Worded,
    column,
)
from reports.documents.siting.answers import statements
from reports.documents.siting.odor_tables import table_a, table_b
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.neighbors import Neighbor, Standing
from worksheets.shared.site.structures import Structure, standing
from worksheets.siting.calc.application import (
    odor_plan_is_complete,
    response_plan_is_complete,
    training_plan_is_complete,
)
from worksheets.siting.calc.approval import project_of
from worksheets.siting.calc.odor_score import (
    cluster_gaps,
    credits,
    distance,
    is_exempt_by_size,
    odor_score,
    scopes,
    scoring,
)
from worksheets.siting.calc.odor_table_a import CHART_3, claimed_practices, code_of, left_out_housing, scored_structures
from worksheets.siting.pages.worksheet2 import WORKSHEET_2, titled
from worksheets.siting.records.application import OdorPlan
from worksheets.siting.records.approval import Project
from worksheets.siting.records.odor import Cluster, ClusterGap, InnovativePractice, OdorChoices, OdorSource, Omission
from worksheets.siting.rules.odor import is_exempt_by_distance, is_scored, odor_exemption
from worksheets.siting.terms import possibly_affected_neighbors

_SCORED = (
    "I certify that the structures, neighbors, distances and odor control practices on this worksheet are complete "
    "and accurate to the best of my knowledge."
)
_EXEMPT = "I certify that, to the best of my knowledge, the facility qualifies for the exemption that is checked above."


def worksheet_2(book: Book) -> Section:
    parts: list[Part] = [_exemptions(book)]
    if is_scored(book).is_false:
        parts += [] if is_exempt_by_size(book).is_true else [_neighbors(book)]
        parts.append(applicant_certifies(book, "worksheet-2", _EXEMPT))
    else:
        parts += [_steps(book, cluster) for cluster in scopes(book)]
        parts += [table(book, cluster) for cluster in scopes(book) for table in (table_a, table_b)]
        parts += [*_clusters(book), *_left_out(book), _neighbors(book), *_practices(book)]
        parts.append(applicant_certifies(book, "worksheet-2", _SCORED))
    return Section("Worksheet 2 · Odor management", parts, citation="ATCP 51.14", anchor="worksheet-2")


def _exemptions(book: Book) -> Form:
    law, by_size, project = OdorLaw.of(book), is_exempt_by_size(book), project_of(book).value
    by_distance, voluntary = NO if by_size.is_true else is_exempt_by_distance(book), book.form(OdorChoices).voluntary
    is_granted = is_met(book, odor_exemption)
    options = [
        (
            f"(a) A new facility of fewer than {law.exempt_new}",
            is_granted and by_size.is_true and project is Project.NEW,
        ),
        (
            f"(b) An expanded facility of fewer than {law.exempt_expanded}",
            is_granted and by_size.is_true and project is Project.EXPANDED,
        ),
        (
            f"(c) Every structure is at least {law.neighbor_reach} from any affected neighbor",
            is_granted and by_distance.is_true,
        ),
        ("None of these applies, so the facility is scored", by_size.is_false and by_distance.is_false),
    ]
    if voluntary.is_true:
        options.append(("The applicant chooses to have the facility scored in any case", True))
    boxes = Ticks(options, [by_size, by_distance, voluntary], stacked=True)
    return Form([Row(boxes, title="Exemptions from the odor standard: ATCP 51.14(2)")])


def _steps(book: Book, cluster: Cluster | None) -> Section:
    law, worked, plan = OdorLaw.of(book), scoring(book, cluster), book.form(OdorPlan).included
    figures = (worked.separation, credits(book, None), worked.odor, odor_score(book, cluster))
    one, two, three, four = (Box(each, f"Box {number}. {each.label}") for number, each in enumerate(figures, 1))
    has_plans = training_plan_is_complete(book) & response_plan_is_complete(book)
    has_odor_plan = plan & odor_plan_is_complete(book)
    earned = [
        (
            f"Box 2: {law.required_plans_credit} for the required training and incident response plans",
            has_plans.is_true,
        ),
        (f"Box 2: {law.odor_plan_credit} more for the optional odor management plan", has_odor_plan.is_true),
    ]
    steps: list[Cell] = [
        "Table A gives the predicted odor, in Box 3.",
        "Table B gives the separation score, in Box 1.",
        Ticks(earned, [plan], stacked=True),
        Worded(
            f"The odor score is Box 4. A score of {law.passing_score.text} or more meets the standard. The local "
            f"government may choose to approve one as low as {law.discretionary_score.text}.",
            [law.passing_score, law.discretionary_score],
        ),
    ]
    rows = [Row(Box(f"Step {number}"), Box(step, width=10)) for number, step in enumerate(steps, 1)]
    return Section(
        titled(book, "Odor score", cluster), [Form(rows), KeyFigures([one, "+", two, "−", three, "=", four])]
    )


def _clusters(book: Book) -> Iterator[Section]:
    if not book.rows(Cluster):
        return
    members: list[Column[Structure]] = [
        column(Structure.name),
        Column("Cluster", lambda row: book.slot(OdorSource, row).cluster),
    ]
    gaps = [column(ClusterGap.cluster), column(ClusterGap.other), column(ClusterGap.gap)]
    parts = [
        Table(standing(book), members, boxed=True),
        Table(list(cluster_gaps(book)), gaps, lead=2, boxed=True, empty="There is only one cluster."),
    ]
    yield Section("Clusters", parts, citation="ATCP 51.14(3)")


def _left_out(book: Book) -> Iterator[Section]:
    def row_of(structure: Structure) -> Row:
        source = book.slot(OdorSource, structure)
        is_hutches = source.left_out.value is Omission.HUTCHES
        size = [source.hutches] if is_hutches else [code_of(book, structure), structure.area]
        return Row(structure.name, source.left_out, *size)

    if housing := left_out_housing(book):
        yield Section("Housing left out of Table A", [Form([row_of(each) for each in housing])])


def _neighbors(book: Book) -> Section:
    def to(neighbor: Neighbor) -> Column[Structure]:
        return Column(f"{book.name(neighbor)} (ft)", lambda row: distance(book, row, neighbor), numeric=True)

    neighbors, listed = book.rows(Neighbor), book.form(OdorChoices).neighbors_listed
    columns = [column(Neighbor.name), column(Neighbor.building), column(Neighbor.standing, "Counted as")]
    if not book.rows(Cluster):
        columns.append(column(Neighbor.direction, width=0.7))
    if any(each.standing.value is Standing.EXCLUDED for each in neighbors):
        columns.append(column(Neighbor.agreed))
    parts: list[Part] = [
        Table(neighbors, columns, boxed=True, empty="No neighbor is listed."),
        Form([Row(statements(book, WORKSHEET_2, listed))]),
    ]
    if standing(book) and (affected := possibly_affected_neighbors(book)):
        measured = "Distances are from corner to corner, and from the top inside edge of waste storage."
        distances = Table(standing(book), [column(Structure.name, "From"), *map(to, affected)], boxed=True)
        parts.append(Section("Distances to affected neighbors", [distances, Prose(measured, tone=Tone.NOTE)]))
    return Section("Neighbors", parts, citation="ATCP 51.01(2)")


def _practices(book: Book) -> Iterator[Section]:
    parts: list[Part] = []
    if claimed := claimed_practices(book, scored_structures(book, None)):
        specifications: list[Column[Option]] = [
            Column("Practice", lambda row: row.label, width=1.3),
            Column("Multiplier", lambda row: OdorLaw.of(book).practices.number(row), numeric=True, width=0.5),
            Column("Specification, in summary", lambda row: CHART_3.rows[row].note, width=3.6),
        ]
        parts.append(Table(claimed, specifications, boxed=True))
    if innovations := book.rows(InnovativePractice):
        name, *details = InnovativePractice.fields.values()
        parts.append(Table(innovations, [column(name, "Innovative practice"), *map(column, details)], boxed=True))
    if parts:
        agrees = book.form(OdorChoices).agrees
        parts.append(Form([Row(statements(book, WORKSHEET_2, agrees))]))
        yield Section("Odor control practices claimed", parts, citation="ATCP 51.14(5)")
