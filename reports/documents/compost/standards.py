"""What the plan says of the locational criteria, and of the performance, operating and design standards."""

from collections.abc import Iterator

from core.model.book import Book
from reports.documents.distances import completeness_of_the_map, to_nearest_or_none
from reports.documents.parts import Column, Enclosure, Part, Prose, Section, Table, Tone, Worded, column
from reports.documents.sentences import either, if_known, stated, statements
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.map_measures import LAYERS_OF_FEATURE
from worksheets.compost.calc.tier import is_larger_tier
from worksheets.compost.records.location import Separation, Setting, separations
from worksheets.compost.records.standards import Practice
from worksheets.compost.rules.location import setback_distance
from worksheets.compost.rules.questions import design_questions, operating_questions, performance_questions
from worksheets.compost.terms import Duty
from worksheets.shared.map.distances import reach_in_words
from worksheets.shared.map.records import Survey, has_map, reach_of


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
    yield from _reach_of_the_map(book)


def _reach_of_the_map(book: Book) -> Iterator[Prose]:
    """One sentence where the map is complete for all that the table names, and otherwise what it is complete for."""
    survey, layers = book.form(Survey), (layer for each in LAYERS_OF_FEATURE.values() for layer in each)
    if has_map(book) and reach_of(book, *layers) is not None:
        words = f"The site map shows every such feature, other than groundwater, within {reach_in_words(survey.reach)}."
        yield Prose(Worded(words, [survey.reach, survey.whole]), tone=Tone.NOTE)
    else:
        yield from completeness_of_the_map(book)


def standards(book: Book) -> Iterator[Part]:
    practice = book.form(Practice)
    building = Prose(
        *("Construction disturbs ", stated(practice.disturbed, "[acres]"), " of land. "),
        *if_known("The construction site storm water permit is dated ", practice.storm_permitted, "."),
    )
    design: list[Part] = [building]
    design += [] if practice.storm_permit.is_blank else [Enclosure(practice.storm_permit.label, practice.storm_permit)]
    for anchor, citation, questions, more in (
        ("performance", "NR 502.04(1)(a)", performance_questions(book), []),
        ("operating", "NR 502.12(10)", operating_questions(book), []),
        ("design", "NR 502.12(11)", design_questions(book), design),
    ):
        if questions:
            parts: list[Part] = [*statements("The applicant", questions), *more]
            yield Section(f"{anchor.capitalize()} standards", parts, citation=citation, anchor=anchor)
