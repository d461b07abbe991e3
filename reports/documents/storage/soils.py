"""The soils under each storage: what its liner's criteria require, what is provided, and the boring logs."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from core.model.book import Book
from core.model.fields import NumberField
from core.rules.verdicts import Status
from core.rules.weighing import weighed_verdict
from core.values.traced import Traced
from reports.documents.distances import to_nearest_or_none
from reports.documents.entries import entered_table, facts_given
from reports.documents.parts import Box, Cell, Column, Marked, Part, Prose, Tone, Worded, column
from reports.documents.sentences import fact, in_a_series, with_its_unit
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.construction import SEPARATIONS
from worksheets.storage.calc.liner_criteria import CRITERIA, Provided, criteria_of, least_shown, minimums_set
from worksheets.storage.calc.soils import layers_of, placed_thickness
from worksheets.storage.calc.structures import storages
from worksheets.storage.records.construction import Boring, Construction
from worksheets.storage.records.soils import LinerCriteria, SoilLayer, Subgrade
from worksheets.storage.rules.soils import judged

_METHOD = (
    "The criteria are as the engineer read them from the standard. Separations are measured from the floor. Suitable "
    "soil has the required fines and plasticity without a break, from the floor or the underside of its slab. "
    "“More than” runs to the bottom of a boring that found none."
)


class SoilRow(NamedTuple):
    """One line of the table of required against provided."""

    label: str
    required: Cell
    provided: Cell
    governed_by: Cell
    result: Marked


def _figure(provided: Provided) -> Worded:
    from_the_map = to_nearest_or_none(provided.figure)
    return from_the_map if isinstance(from_the_map, Worded) else Worded(provided.words, [provided.figure])


def soil_rows(book: Book, structure: Structure) -> list[SoilRow]:
    """A row for each minimum that its criteria set. There are none while it has no criteria."""
    if (criteria := criteria_of(book, structure)) is None:
        return []
    rows = []
    for each in minimums_set(criteria):
        provided = each.provided(book, structure, criteria)
        verdict = weighed_verdict(book, partial(judged, book, structure, criteria, [each]))
        status = verdict.status if verdict else Status.NEEDS_INPUT
        required = Worded(each.required(criteria), [each.minimum.of(criteria)])
        boring = Worded(provided.source, [provided.boring.name] if provided.boring else [])
        rows.append(SoilRow(each.label, required, _figure(provided), boring, Marked(status.label, status)))
    return rows


def cited(criteria: LinerCriteria) -> Worded:
    source = [criteria.edition, criteria.source]
    return Worded(", ".join(each.text or "[not given]" for each in source), source)


def soils_chapter(book: Book) -> Iterator[Part]:
    held = {each: criteria for each in storages(book) if (criteria := criteria_of(book, each))}
    if held:
        yield Prose("The summary compares each storage with its criteria, and names the boring that governs. ", _METHOD)
    for criteria in dict.fromkeys(held.values()):
        yield _criteria(in_a_series([book.name(each) for each in held if held[each] == criteria]), criteria)
    if borings := book.rows(Boring):
        yield from _logs(book, list(borings))


def _criteria(names: str, criteria: LinerCriteria) -> Prose:
    note: list[Worded | str] = [f"Criteria for {names}: ", cited(criteria), "."]
    if unset := [each for each in CRITERIA if each not in minimums_set(criteria)]:
        words = in_a_series([each.minimum.label.removeprefix("Least ") for each in unset])
        note += [" No minimum is set for ", Worded(words, [each.minimum.of(criteria) for each in unset]), "."]
    return Prose(*note, tone=Tone.NOTE)


def soil_liner_facts(book: Book, structure: Structure) -> list[Box]:
    thickness, soil = placed_thickness(book, structure), book.slot(Subgrade, structure)
    return facts_given(thickness, soil.fines, soil.plasticity) if thickness.value else []


def as_the_borings_show(book: Book, structure: Structure, entry: Traced[Any]) -> Box:
    """Any entry as a fact. A separation that was not typed is given with the boring that governs it."""
    record = book.slot(Construction, structure)
    for separation in SEPARATIONS:
        is_left_to_them = entry.place and entry.place.field is separation and separation.of(record).is_blank
        if is_left_to_them and (shown := least_shown(book, structure, separation)) and shown.boring:
            words = f"{shown.words}, in boring {shown.boring.name.text}"
            return Box(Worded(words, [shown.figure, shown.boring.name]), separation.label)
    return fact(entry)


def separation_facts(book: Book, structure: Structure) -> Iterator[Box]:
    record = book.slot(Construction, structure)
    for entry in (each.of(record) for each in SEPARATIONS):
        shown = as_the_borings_show(book, structure, entry)
        # A typed separation takes its unit into the cell, so that it shares a row with one from the borings.
        yield shown if isinstance(shown.value, Worded) else Box(with_its_unit(entry), entry.label)
    for distance in (structure.private_well, record.karst):
        yield fact(distance) if distance.is_blank else Box(to_nearest_or_none(distance), distance.label)


def _logs(book: Book, borings: list[Boring]) -> Iterator[Part]:
    def found(label: str, depth: NumberField) -> Column[Boring]:
        return Column(
            label, lambda row: Worded("None", [each]) if (each := depth.of(row)).is_blank else each, numeric=True
        )

    named = [column(Boring.structure, "Storage", width=1.4), column(Boring.name, width=0.8)]
    columns = [
        column(Boring.date, "Date", width=1.3),
        column(Boring.along, "Along (ft)", width=0.8),
        column(Boring.across, "Across (ft)", width=0.8),
        column(Boring.ground, "Ground elevation (ft)"),
        column(Boring.floor, "Floor at (ft)", width=0.8),
        column(Boring.depth, "Bottom at (ft)", width=0.9),
        found("Saturation at (ft)", Boring.saturation),
        found("Bedrock at (ft)", Boring.bedrock),
    ]
    yield from entered_table(borings, named, columns, "Soil borings")
    yield Prose("Positions are from the middle of the floor, and depths from the top of each boring.", tone=Tone.NOTE)
    layers = [layer for boring in borings for layer in layers_of(book, boring)]
    widths = zip(SoilLayer.fields.values(), (1.7, 0.7, 0.7, 1.5, 2.2, 0.7, 0.9), strict=True)
    boring, *others = (column(field, width=width) for field, width in widths)
    yield from entered_table(layers, [boring], others, "Soil layers")
    in_brief = [column(Boring.soils, width=3), column(Boring.fines), column(Boring.plasticity)]
    summed_up = [row for row in borings if not (row.soils.is_blank and row.fines.is_blank and row.plasticity.is_blank)]
    yield from entered_table(summed_up, named, in_brief, "Soils in brief, by each boring's most protective layer")
