"""What the plan says of the locational criteria, and of the performance, operating and design standards."""

from collections.abc import Iterator

from core.model.book import Book
from reports.documents.distances import completeness_of_the_map, to_nearest_or_none
from reports.documents.entries import facts_given
from reports.documents.parts import Column, Facts, Part, Prose, Section, Table, column
from reports.documents.sentences import either, fact, statements
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.tier import is_larger_tier
from worksheets.compost.records.location import Separation, Setting, separations
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules.location import setback_distance
from worksheets.compost.rules.questions import design_questions, operating_questions, performance_questions
from worksheets.compost.terms import Duty


def locational_criteria(book: Book) -> Iterator[Part]:
    if owes(book, Duty.LOCATION).is_false:
        return
    setting, large, rows = book.form(Setting), not is_larger_tier(book).is_false, separations(book)

    yield Prose(
        "Distances are from the nearest part of the site. ",
        either(
            setting.in_floodplain, "Part of the site is in a floodplain. ", "No part of the site is in a floodplain. "
        ),
        either(
            setting.screened,
            "The site is screened from view of highways and parks.",
            "The site is not screened from view of highways and parks.",
        ),
    )
    columns: list[Column[Separation]] = [
        Column("From", lambda row: row.feature.text, width=2.6),
        Column("Must exceed (ft)", lambda row: setback_distance(book, row, large=large), numeric=True),
        Column("Distance (ft)", lambda row: to_nearest_or_none(row.distance), numeric=True, width=1.3),
    ]
    if any(row.waived.value or row.waiver.value for row in rows):
        columns += [column(Separation.waived), column(Separation.waiver, width=1.3)]
    yield Table(rows, columns, caption="Distances from the site")
    yield from completeness_of_the_map(book)


def standards(book: Book) -> Iterator[Part]:
    practice = book.form(Practice)
    building = [fact(practice.disturbed), *facts_given(practice.storm_permitted, practice.storm_permit)]
    for title, citation, questions, more in (
        ("Performance standards", "NR 502.04(1)(a)", performance_questions(book), []),
        ("Operating standards", "NR 502.12(10)", operating_questions(book), []),
        ("Design standards", "NR 502.12(11)", design_questions(book), [Facts(building)]),
    ):
        if questions:
            yield Section(title, [*statements("The applicant", questions), *more], citation=citation)
