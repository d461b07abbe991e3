"""The page that is drawn on, and the one that says how complete the drawing is."""

from collections.abc import Iterator, Sequence
from typing import Any

from core.layout.blocks import Block, Hint, Note, Section
from core.model.book import Book, derived
from core.model.conflicts import settlement_of
from core.model.fields import Field
from core.model.records import Record
from core.model.schema import SECOND_SOURCES, SecondSource
from core.programs.sheets import Sheet
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Status, Verdict, flag, require
from core.values.logic import answered, asking_for, at_most, holds, less_than
from core.values.quantities import Quantity, least
from core.values.traced import Traced
from worksheets.shared.map.measures import (
    FEET_APART,
    MEASURES,
    SOURCES,
    Span,
    differs_from_map,
    layers_relied_on,
    to_drawn_karst,
    unlisted,
)
from worksheets.shared.map.ownership import standing_on_the_map
from worksheets.shared.map.records import TRACING_ERROR, Layer, Shape, Survey, has_map, name_of
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.structures import Structure, standing
from worksheets.siting.calc.groundwater import is_unlined
from worksheets.siting.records.groundwater import Ground
from worksheets.storage.calc.capacity import area_of
from worksheets.storage.calc.drawn_size import drawn_area, is_designed, is_too_large, is_too_small, top_area
from worksheets.storage.law import StorageLaw

SITE_MAP = Sheet("site-map", "Site map", part="Map")
CONTRIBUTIONS = tuple(map(SECOND_SOURCES.filled_by, (*SOURCES, SecondSource(Neighbor.standing, standing_on_the_map))))


@rule("map.layers", "ATCP 51.12(6); NR 502.12(8)", "Completeness of the layers measured to")
def layers_are_whole(book: Book) -> Verdict | None:
    if not has_map(book):
        return None
    # Reading each shape puts it in a filing's data, so that moving one puts that filing out of date.
    for shape in book.rows(Shape):
        _ = shape.layer, shape.outline, name_of(book, shape)
    if strays := [*unlisted(book, Layer.STRUCTURE), *unlisted(book, Layer.NEIGHBOR)]:
        words = f"{book.name(strays[0])} is drawn, but stands for no row, so no rule measures it."
        return require(holds(False, strays[0].layer, otherwise=words), "Name it on the site map, or erase it.")
    survey = book.form(Survey)
    if not (relied_on := layers_relied_on(book)):
        return None
    if lacking := [each.label for each in relied_on if each.value not in survey.whole.ticked]:
        message = f"A nearer one may not be drawn. Not yet confirmed: {'; '.join(lacking)}."
        return Verdict(Status.NEEDS_INPUT, answered(survey.reach) & asking_for(survey.whole), message=message)
    return require(answered(survey.reach, survey.whole))


def _is_worth_a_word(entry: Traced[Any], measured: Traced[Any]) -> bool:
    """A slight difference is no news. Any rule that turns on one says so itself."""
    if not isinstance(measured, Quantity) or measured.value is None or entry.value is None:
        return True
    least_apart = FEET_APART if measured.unit == "ft" else 0
    return bool(abs(entry.value - measured.value) > max(measured.value * TRACING_ERROR, least_apart))


@derived
def _disagreements(book: Book, record: Record) -> list[tuple[Field[Any, Any], Traced[Any]]]:
    typed = (field for field in record.fields.values() if field in MEASURES and field.raw(record) is not None)
    measured = ((field, field.typed(record), MEASURES[field](book, record)) for field in typed)
    return [
        (field, found)
        for field, entry, found in measured
        if found is not None
        and not settlement_of(book, entry, found).reason.is_answer
        and (isinstance(found, Span) or differs_from_map(book, entry, found))
        and _is_worth_a_word(entry, found)
    ]


def _measurable(book: Book) -> Sequence[Record]:
    kinds = (kind for kind in book.catalog.tables.values() if MEASURES.keys() & set(kind.fields.values()))
    return [row for kind in kinds for row in book.rows(kind)] if has_map(book) else []


@rule("map.agrees", "ATCP 51.12(6); NR 502.12(8)", "A typed value differs from the map", each=_measurable)
def typed_values_agree(book: Book, record: Record) -> Verdict | None:
    # Reading an entry notes any reason for keeping it, which the filing then prints in place of this advice.
    for field in (each for each in record.fields.values() if each in MEASURES and each.raw(record) is not None):
        field.of(record)
    if not (found := _disagreements(book, record)):
        return None
    words = (
        f"{entry.heading}: {entry.typed(record).text} is typed, and the map gives {each.text}." for entry, each in found
    )
    return Verdict(
        Status.ADVICE,
        answered(*(entry.typed(record) for entry, _ in found)),
        message=" ".join([*words, "Any rule that turns on the difference is open until you settle it."]),
        remedies=lambda: [Remedy("Use the map's values", [(record, entry, None) for entry, _ in found])],
    )


@rule("map.drawn-size", "ATCP 51.12(2)", "Storage is not drawn as it is designed", each=standing)
def drawn_to_size(book: Book, structure: Structure) -> Verdict | None:
    if (drawn := drawn_area(book, structure)) is None or not is_designed(book, structure):
        return None
    designed, top = area_of(book, structure), top_area(book, structure)
    words = f"It is drawn as {drawn}, but is designed as {top} at the top, so its odor may be understated."
    if larger := flag(is_too_large(book, structure, drawn), words):
        return larger
    words = f"It is drawn as {drawn}, but its surface when full is {designed}, so its distances may be overstated."
    return flag(is_too_small(book, structure, drawn), words)


@rule("map.karst", "ATCP 51.01(39)", "Karst is drawn nearer to unlined storage than is typed", each=standing)
def karst_as_typed(book: Book, structure: Structure) -> Verdict | None:
    if (drawn := to_drawn_karst(book, structure)) is None or not is_unlined(book, structure).value:
        return None
    ground, reach = book.slot(Ground, structure), StorageLaw.of(book).susceptible_site.number("upslope")
    nearer = less_than(drawn + FEET_APART, least(ground.karst_below, ground.karst_above))
    words = f"A karst feature or conduit is drawn {drawn} away. Correct the map, or the distances on worksheet 4."
    return flag(nearer, words, decisive=at_most(drawn, reach))


def layout(book: Book) -> Iterator[Block]:
    survey, drawn = book.form(Survey), has_map(book)
    yield Hint("An empty layer proves nothing until it is ticked here. Then its features count as being this far away.")
    note = Note(
        "A value marked “(map)” is measured on the site map, in ground feet, from edge to edge. "
        "One that equals the distance below means that nothing is nearer."
    )
    yield Section("Layers", [note, survey.reach, survey.whole], printed=drawn)
    hint = Hint(
        "The origin is the cross on the map. The first GIS file or world file sets it, if nothing is drawn yet."
    )
    yield Section("Place on the earth", [hint, survey.latitude, survey.longitude], printed=False)


LAYERS = Sheet(
    "map-layers",
    "What the map shows",
    short="Map layers",
    part="Map",
    layout=layout,
    rules=[layers_are_whole, typed_values_agree, drawn_to_size, karst_as_typed],
)
