"""Items 9 to 11 of the application form: the maps, and where the structures stand."""

from collections.abc import Iterator, Sequence
from typing import Any

from core.model.book import Book
from core.model.fields import NumberField
from core.rules.declaring import Rule
from core.rules.findings import Finding
from core.values.choices import Choices, Option
from core.values.logic import Fact
from core.values.quantities import Quantity
from core.values.traced import Traced
from reports.documents.common import EXCEPTIONS_AND_BASIS
from reports.documents.distances import completeness_of_the_map, to_nearest_or_none
from reports.documents.parts import (
    Box,
    Cell,
    Column,
    Figure,
    Form,
    PageOf,
    Part,
    Prose,
    Row,
    Section,
    Table,
    Ticks,
    Tone,
    Worded,
    column,
    ticks,
)
from reports.documents.siting.answers import statements
from worksheets.shared.map.plan import Plan
from worksheets.shared.site.structures import Stage, Structure, standing
from worksheets.siting.calc.printed_maps import siting_maps
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.pages.application import INVENTORY
from worksheets.siting.pages.setbacks import SETBACKS
from worksheets.siting.records.application import Inventory, Maps
from worksheets.siting.records.approval import Ordinance
from worksheets.siting.records.setbacks import WaterCertification
from worksheets.siting.rules import setbacks as rules
from worksheets.siting.rules.application import inventory_is_complete
from worksheets.siting.rules.setback_exceptions import exception_entries

_LOCAL_SETBACKS = (rules.property_line_setback, rules.road_setback)
_STORAGE_SETBACKS = (rules.storage_line_setback, rules.storage_road_setback, rules.storage_at_setback)
_WATER_SETBACKS = (rules.private_well, rules.municipal_well, rules.water_setbacks)


def maps(book: Book) -> Section:
    entered, drawn = book.form(Maps), siting_maps(book)
    rows = [
        *_map_rows("9", entered.area_map, entered.area_map_shows, "area-map" if drawn.area else ""),
        *_map_rows("10", entered.site_map, entered.site_map_shows, "site-map" if drawn.site else ""),
    ]
    parts: list[Part] = [Form(rows), *_figures(drawn.area, "area-map"), *_figures(drawn.site, "site-map")]
    return Section("Area map and site map", parts, citation="Items 9 and 10", anchor="maps")


def _map_rows(number: str, attached: Traced[Any], shows: Choices[Option], figure: str) -> Iterator[Row]:
    """A map's item. `figure` is the anchor of the map that is printed from the drawing, if there is one."""
    where = Box(PageOf(figure, "See page"), "Drawn to scale") if figure else Box(attached, "Attached map")
    yield Row(Box(ticks(shows, stacked=True), width=3.8), where, number=number, title=attached.label)
    if figure and attached.value:
        yield Row(Box(attached, "Attached map"))


def _figures(plans: Sequence[Plan], anchor: str) -> Iterator[Figure]:
    for index, plan in enumerate(plans):
        caption = f"{plan.name}. Item 11 gives each structure's kind and status."
        yield Figure(plan, caption, anchor="" if index else anchor)


def setbacks(book: Book, findings: Sequence[Finding]) -> Section:
    parts: list[Part] = [
        Form([*_required_distances(book)]),
        _structures(book, findings),
        *completeness_of_the_map(book),
        Form([*_exceptions(book), Row(Box(_certified(book, findings), "The applicant certifies that"))]),
    ]
    if _is_any_open(findings, *_LOCAL_SETBACKS, *_STORAGE_SETBACKS, *_WATER_SETBACKS):
        parts.append(Prose(f"Not every setback is shown to be met. See “{EXCEPTIONS_AND_BASIS}”.", tone=Tone.WARNING))
    follows_a_map = bool(siting_maps(book).site)
    return Section("Structures and setbacks", parts, citation="Item 11", anchor="setbacks", new_page=follows_a_map)


def _required_distances(book: Book) -> Iterator[Row]:
    def none_if_zero(setback: Quantity) -> Cell:
        return Worded("None", [setback]) if setback.is_zero else setback

    ordinance = book.form(Ordinance)
    for_storage = ordinance.storage_setback
    is_unset = for_storage.is_blank and Ordinance.storage_setback.name not in ordinance.unreadable
    yield Row(
        Box(none_if_zero(ordinance.line_setback), ordinance.line_setback.label, width=1.1),
        Box(none_if_zero(ordinance.road_setback), ordinance.road_setback.label, width=0.85),
        Box(
            Worded("None stated", [for_storage]) if is_unset else none_if_zero(for_storage),
            for_storage.label,
            width=1.1,
        ),
        Box(ApplicationLaw.of(book).storage_setback, "State setback for waste storage", width=1.1),
        number="11",
        title="Location of the livestock structures",
    )
    if ordinance.stricter.is_true:
        yield Row(
            Box(ordinance.stricter_standards, "Stricter local standards under ATCP 51.10(3)", width=3),
            Box(ticks(ordinance.meets_stricter), ordinance.meets_stricter.label),
        )


def _structures(book: Book, findings: Sequence[Finding]) -> Table[Structure]:
    checked = {each.key for each in findings}

    def to_boundary(field: NumberField) -> Column[Structure]:
        def cell(row: Structure) -> Cell:
            return "not required" if row.stage.value is Stage.CLOSING else to_nearest_or_none(field.of(row))

        return Column(field.heading, cell, numeric=True)

    def to_well(field: NumberField, rule: Rule, width: float) -> Column[Structure]:
        def cell(row: Structure) -> Cell:
            if row.is_new_or_altered.is_false:
                return "not required"
            # ATCP 51.12(5) binds every new or altered structure, but the rules hold figures for only some kinds.
            is_known = (rule.id, row.id) in checked or not field.of(row).is_blank
            return to_nearest_or_none(field.of(row)) if is_known else "not checked"

        return Column(field.heading, cell, numeric=True, width=width)

    columns = [
        column(Structure.name, width=1.5),
        column(Structure.kind, width=1.25),
        column(Structure.stage, width=1.1),
        to_boundary(Structure.property_line),
        to_boundary(Structure.road),
        to_well(Structure.private_well, rules.private_well, 1),
        to_well(Structure.municipal_well, rules.municipal_well, 1.5),
    ]
    return Table(book.rows(Structure), columns, boxed=True, empty="No structure is listed.")


def _exceptions(book: Book) -> Iterator[Row]:
    """What is claimed for each structure that stands inside a setback."""
    for structure in standing(book):
        entries = [each for each in exception_entries(book, structure) if not each.is_blank]
        boxes = [Box(ticks(each) if isinstance(each, Fact) else each, each.label) for each in entries]
        for start in range(0, len(boxes), 3):
            title = "" if start else f"Exception to a setback: {book.name(structure)}"
            yield Row(*boxes[start : start + 3], title=title)


def _is_any_open(findings: Sequence[Finding], *among: Rule) -> bool:
    return any(each.status.is_open for each in findings if each.rule in among)


def _certified(book: Book, findings: Sequence[Finding]) -> Ticks:
    """The boxes for distances are ticked only where every structure is shown to keep them or to be excepted."""

    def are_kept(among: Sequence[Rule]) -> bool:
        return inventory_is_complete(book).is_true and not _is_any_open(findings, *among)

    water = book.form(WaterCertification)
    all_listed = book.form(Inventory).all_listed.labelled("Every livestock structure is listed and on the maps")
    listed = statements(book, INVENTORY, all_listed)
    answered = statements(book, SETBACKS, water.shoreland, water.floodplain, water.wells)
    distances = [
        ("The structures comply with local property line and road setbacks: ATCP 51.12(1)", are_kept(_LOCAL_SETBACKS)),
        ("The waste storage structures comply with ATCP 51.12(2)", are_kept(_STORAGE_SETBACKS)),
    ]
    return Ticks([*listed.options, *distances, *answered.options], [*listed.values, *answered.values], stacked=True)
