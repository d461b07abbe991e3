"""Planning the import of a GIS file. The window and the command line both show this plan and apply its edit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pyproj
import shapely

from core.errors import InputError, quoted
from core.gis import naming
from core.gis.features import Collection, Feature
from core.gis.outlines import together
from core.model.book import Book, folded
from core.model.edits import Edit
from core.model.removals import losses
from worksheets.shared.map.import_layers import layers_for, named_for_another_layer
from worksheets.shared.map.import_placing import Candidate, acres_text, place
from worksheets.shared.map.import_rows import SAME_PLACE_FEET, Piece, RowMatcher, listed, same_place
from worksheets.shared.map.records import LINKS, Layer, Shape, ground_of, name_of, shapes_on

_LAYERS = {each.value: each for each in Layer}
_UNCHANGED_FEET = 0.05
"""A row that has moved any farther takes its new outline, since a setback may turn on inches."""


@dataclass(frozen=True)
class Choices:
    """What the user has said about a file. Whatever is None is found from the file itself."""

    layer: Layer | None = None
    part_layers: Mapping[str, Layer | None] = field(default_factory=dict)
    """The layers of single shapefiles or folders, by name. None leaves that part out."""
    name_from: str | None = None
    """The attribute that names the shapes. Empty text takes no names from the file."""
    system: pyproj.CRS | None = None
    """The system of the parts that name none, or of every part if they all name one."""


class Outcome(NamedTuple):
    """What the import does for one row of the workbook, or for one shape that has no row."""

    name: str
    layer: Layer
    acres: str
    former_acres: str = ""

    def __str__(self) -> str:
        size = f", {self.acres} acres" if self.acres else ""
        former = f" (was {self.former_acres})" if self.former_acres not in ("", self.acres) else ""
        return f"{self.name or 'Unnamed'}{size}{former} [{self.layer.label}]"


@dataclass
class Plan:
    """The edit may be applied only if there is no refusal."""

    edit: Edit
    layers: dict[str, Layer | None] = field(default_factory=dict)
    """The layer of each part whose shapes do not name their own, or None if the part is left out."""
    named_from: list[str] = field(default_factory=list)
    attributes: list[str] = field(default_factory=list)
    """Every attribute that could name the shapes."""
    added: list[Outcome] = field(default_factory=list)
    updated: list[Outcome] = field(default_factory=list)
    unchanged: list[Outcome] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refusal: str = ""

    @property
    def summary(self) -> str:
        counts = f"{len(self.added):,} added, {len(self.updated):,} updated, {len(self.unchanged):,} unchanged"
        return f"{counts}, {len(self.left_out):,} left out"

    @property
    def lines(self) -> list[str]:
        """The whole account of the file, with what needs attention first."""
        outcomes = {"Added": self.added, "Updated": self.updated, "Unchanged": self.unchanged}
        return [
            *(f"Left out: {each}" for each in self.left_out),
            *self.notes,
            *(f"{verb}: {each}" for verb, group in outcomes.items() for each in group),
        ]


def parts_to_assign(collections: Sequence[Collection]) -> list[str]:
    """The names of the shapefiles and folders whose shapes do not all name their layer."""
    parts = (each.name for each in collections if any(one.get("layer") not in _LAYERS for one in each.features))
    return list(dict.fromkeys(parts))


def lacks_system(collections: Sequence[Collection]) -> bool:
    return any(each.features and each.system is None for each in collections)


def plan_import(book: Book, name: str, collections: Sequence[Collection], choices: Choices) -> Plan:
    """Plan the import of the file called `name`. A shape that cannot be used is left out, and the rest comes in."""
    plan = Plan(Edit(book, f"Import {name}"))
    plan.layers = layers_for(parts_to_assign(collections), choices.layer) | dict(choices.part_layers)
    for part, layer in plan.layers.items():
        if layer and named_for_another_layer(part, layer):
            plan.notes.append(
                f"{quoted(part, 80)} goes on the layer “{layer.label}”, though its name suggests another."
            )
    plan.attributes = naming.naming_choices([feature for each in collections for feature in each.features])
    try:
        candidates = list(_candidates(plan, collections, choices))
        pieces = place(plan.edit, candidates, plan.left_out, plan.notes)
    except InputError as error:
        plan.refusal = str(error)
        return plan
    if not pieces:
        plan.refusal = "No shape in it can be used."
    for layer in Layer:
        if on_layer := [each for each in pieces if each.layer is layer]:
            if layer in LINKS:
                _plan_rows(plan, layer, on_layer, name.rpartition(".")[0])
            else:
                _plan_shapes(plan, layer, on_layer)
    plan.notes[:0] = (f"To make way for the file's shapes, {each}." for each in losses(plan.edit))
    return plan


def _candidates(plan: Plan, collections: Sequence[Collection], choices: Choices) -> Iterator[Candidate]:
    """The features that have a layer, each with its name and coordinate system."""
    if choices.name_from and not any(_has(each.features, choices.name_from) for each in collections):
        offered = f"Its attributes are {listed(plan.attributes, 40)}." if plan.attributes else "It has none."
        raise InputError(f"It has no attribute {quoted(choices.name_from)}. {offered}")
    overriding = None if lacks_system(collections) else choices.system
    for part, stated, features, unread in collections:
        plan.left_out += unread
        layers = [_LAYERS.get(each.get("layer"), plan.layers.get(part)) for each in features]
        if unplaced := layers.count(None):
            shapes = f"{unplaced:,} shape{'s' * (unplaced > 1)}"
            plan.left_out.append(f"{quoted(part, 80)}, with {shapes}, is given no layer. Choose one to bring it in.")
        if not any(layers):
            continue
        if (system := overriding or stated or choices.system) is None:
            raise InputError(f"{quoted(part, 80)} does not name a coordinate system that can be read. Choose one.")
        if stated and system != stated:
            plan.notes.append(f"{quoted(part, 80)} says that it is in {stated.name}, but is read in {system.name}.")
        attribute = choices.name_from
        if attribute is None or (attribute and not _has(features, attribute)):
            attribute = naming.naming_attribute(features)
        if attribute and attribute not in plan.named_from:
            plan.named_from.append(attribute)
        for number, (feature, layer) in enumerate(zip(features, layers, strict=True), 1):
            if layer:
                name = naming.name_from(feature, attribute) if attribute else ""
                yield Candidate(feature, part, number, layer, name, system)


def _has(features: Sequence[Feature], attribute: str) -> bool:
    return any(naming.name_from(each, attribute) for each in features)


def _joined(plan: Plan, pieces: Sequence[Piece]) -> list[Piece]:
    """Join the parts of each row in one of Headland's own files, which holds a feature for each part."""
    joined: dict[object, Piece] = {}
    for piece in pieces:
        first = joined.setdefault(folded(piece.name) if piece.is_headlands and piece.name else piece, piece)
        if first is not piece:
            first.outlines += piece.outlines
            if (note := f"The shapes named {quoted(first.name)} are parts of one row.") not in plan.notes:
                plan.notes.append(note)
    return list(joined.values())


def _without_repeats(plan: Plan, fields: Sequence[Piece]) -> Iterator[Piece]:
    """Leave out a field that the file holds twice, as a zip of both KML and a shapefile does."""
    tree = shapely.STRtree([each.ground for each in fields])
    for index, piece in enumerate(fields):
        earlier = (fields[other] for other in sorted(tree.query(piece.ground)) if other < index)
        if twin := next((each for each in earlier if same_place(each.ground, piece.ground)), None):
            own, other = (quoted(each.name) if each.name else "a field with no name" for each in (piece, twin))
            plan.left_out.append(f"In {quoted(piece.part, 80)}, {own} repeats the outline of {other}.")
        else:
            yield piece


def _plan_rows(plan: Plan, layer: Layer, pieces: Sequence[Piece], stem: str) -> None:
    """Plan a layer whose shapes stand for rows. A row's new shapes replace its old ones."""
    book, link = plan.edit.book, LINKS[layer]
    pieces = _joined(plan, pieces)
    if layer is Layer.FIELD:
        pieces = list(_without_repeats(plan, pieces))
    plan.notes += RowMatcher(book, layer, pieces).match(stem)
    by_row = defaultdict[object, list[Piece]](list)
    for piece in pieces:
        by_row[piece.row.id if piece.row else piece].append(piece)
    for group in by_row.values():
        first, ground = group[0], together(each.ground for each in group)
        if (row := first.row) is None:
            plan.edit.put(row := link.to.new(name=first.name))
            plan.added.append(Outcome(first.name, layer, acres_text(ground)))
        else:
            former = ground_of(shapes := book.where(Shape, link, row.id))
            outcome = Outcome(book.name(row), layer, acres_text(ground), acres_text(former) if former else "")
            if former and same_place(former, ground, _UNCHANGED_FEET):
                plan.unchanged.append(outcome)
                continue
            plan.edit.remove(*shapes)
            plan.updated.append(outcome)
        outlines = (outline for each in group for outline in each.outlines)
        plan.edit.put(*(Shape.new(layer=layer, outline=each, **{link.name: row.id}) for each in outlines))


def _plan_shapes(plan: Plan, layer: Layer, pieces: Sequence[Piece]) -> None:
    """Plan a layer with no rows. Only Headland's own files replace by name: another file's “Well” is another well."""
    book = plan.edit.book
    shapes = shapes_on(book, layer)
    tree = shapely.STRtree([outline.geometry for each in shapes if (outline := each.outline.value)])
    by_name = defaultdict[str, list[Shape]](list)
    for shape in shapes:
        by_name[folded(name_of(book, shape))].append(shape)
    kept, replaced = set[str](), list[Shape]()
    for piece in pieces:
        repeated = [
            shapes[index]
            for each in piece.outlines
            for index in tree.query(each.geometry, "dwithin", SAME_PLACE_FEET)
            if same_place(each.geometry, tree.geometries[index])
        ]
        namesakes = by_name[folded(piece.name)] if piece.name and piece.is_headlands else []
        replaced += repeated + namesakes
        outcome = Outcome(piece.name, layer, acres_text(piece.ground))
        same = [each for each in repeated if piece.name in ("", each.name.text)]
        if len(same) >= len(piece.outlines):
            kept.update(each.id for each in same)
            plan.unchanged.append(outcome)
        else:
            plan.edit.put(*(Shape.new(layer=layer, outline=each, name=piece.name or None) for each in piece.outlines))
            (plan.updated if repeated or namesakes else plan.added).append(outcome)
    plan.edit.remove(*(each for each in replaced if each.id not in kept))
