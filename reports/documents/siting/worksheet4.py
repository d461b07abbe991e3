"""Worksheet 4 as it is handed in: the engineer's certification of each waste storage facility."""

from collections.abc import Callable, Iterator
from typing import Any

from core.model.book import Book
from core.model.fields import Field
from core.rules.checking import rule_findings
from core.rules.verdicts import Status
from core.values.quantities import Quantity, total
from reports.documents.common import engineer_certifies
from reports.documents.entries import entered_columns
from reports.documents.parts import (
    Box,
    Cell,
    Column,
    Form,
    Part,
    Prose,
    Row,
    Section,
    Table,
    Ticks,
    Tone,
    Worded,
    is_entered,
)
from reports.documents.siting.answers import distance, entries_in_words, statements
from reports.documents.siting.permit_box import waivable_worksheet
from reports.documents.storage.notices import as_built_notes
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.people import Engineer
from worksheets.shared.site.structures import Structure
from worksheets.siting.pages.worksheet4 import WORKSHEET_4
from worksheets.siting.records.waste_storage import StorageSite, Transfers
from worksheets.siting.rules.waste_storage import (
    STORAGE_OPTIONS,
    closing_storages,
    existing_storage,
    new_or_altered_storages,
    storage_permit_exemption,
)
from worksheets.siting.terms import is_unlined
from worksheets.storage.calc.as_built import AS_BUILT, has_survey
from worksheets.storage.calc.capacity import Rating, capacity_needed, is_open, rating, usable_capacity
from worksheets.storage.calc.inspections import inspections_of
from worksheets.storage.calc.structures import basin_of, designed, last_in_line, measure_of, storages, unit_of
from worksheets.storage.law import StorageLaw
from worksheets.storage.records.as_built import AsBuilt
from worksheets.storage.records.construction import Basis, Certification
from worksheets.storage.records.structures import Design, Measure, Storage
from worksheets.storage.rules.inspections import evidence_for, existing_storages

_DIMENSIONS: tuple[Field[Any, Any], ...] = (
    *(Design.shape, Design.measured_at, Design.length, Design.width, Design.diameter, Design.depth),
    *(Design.slope, Design.other_side, Design.end, Design.other_end),
    *(Design.solids, Design.ramps, Design.sumps, Design.roofed),
)
_MEASUREMENTS: tuple[Field[Any, Any], ...] = (AsBuilt.measured_at, *AS_BUILT.values(), AsBuilt.floor, AsBuilt.rim)
_ENGINEER_CERTIFIES = (
    "I certify each statement that is ticked in items 2 to 4 for the waste storage facility named beside it, and "
    "that the capacities are as stated, to the best of my professional knowledge. This certification covers "
    "worksheet 4 only, and not how the operator will run the storage."
)


def worksheet_4(book: Book) -> Section:
    return waivable_worksheet(
        book, 4, "Waste storage facilities", "ATCP 51.18", storage_permit_exemption, _items, box_number="1"
    )


def _items(book: Book) -> Iterator[Part]:
    yield Form(
        [
            Row(number="2", title="New or substantially altered facilities (ATCP 51.18(3))"),
            *(list(_new_or_altered(book)) or [Row("None listed.")]),
            Row(number="3", title="Existing facilities that are retained (ATCP 51.18(2))"),
            *_options(book),
            *(list(_existing(book)) or [Row("None listed.")]),
            Row(number="4", title="Facilities to be abandoned (ATCP 51.18(4))"),
            *(list(_abandoned(book)) or [Row("None listed.")]),
            Row(number="5", title="Combined usable capacity, without the reserve (ATCP 51.18(5))"),
            Row(*(list(_combined_capacity(book)) or [Box("No waste storage is listed.")])),
        ]
    )
    if storages(book):
        yield _capacities(book)
        yield from _reserve(book)
    if designed(book):
        yield _dimensions(book)
    yield engineer_certifies(book.form(Engineer), "worksheet-4", _ENGINEER_CERTIFIES)


def _facility(structure: Structure, *more: Box) -> Row:
    return Row(Box(structure.name, "Facility", width=1.4), structure.stage, structure.material, *more)


def _unlined_site(book: Book, structure: Structure) -> Iterator[Row]:
    """What shows whether the ground under unlined storage is susceptible to contamination, under ATCP 51.18(1)."""
    if is_unlined(book, structure).is_true:
        site = book.slot(StorageSite, structure)
        distances = (structure.private_well, structure.municipal_well, site.karst_below, site.karst_above)
        yield Row(*(Box(distance(each), each.label) for each in distances))
        yield Row(site.channel, site.soil_depth, site.layer_thickness, site.layer_fines)


def _new_or_altered(book: Book) -> Iterator[Row]:
    for structure in new_or_altered_storages(book):
        design = book.slot(Certification, structure)
        yield _facility(structure, Box(design.specifications, width=2.2))
        yield Row(statements(book, WORKSHEET_4, design.meets_313, design.meets_634))
        yield from _unlined_site(book, structure)
    if new_or_altered_storages(book):
        transfers = book.form(Transfers).description
        yield Row(Box(transfers if transfers.value else "None listed.", transfers.label))


def _options(book: Book) -> Iterator[Row]:
    law = StorageLaw.of(book)
    options = {
        Basis.A: f"Concrete, steel or both, built within the last {law.concrete_age} to the NRCS standards of the time",
        Basis.B: f"Built within the last {law.any_age} to the NRCS standards of the time",
        Basis.C: "Built to the NRCS standards of the time, and in good condition and repair",
        Basis.D: "In good condition and repair, with soils and groundwater separation that meet NRCS 313, table 1",
        Basis.E: "In good condition and repair, wholly above ground, on soils that meet NRCS 313, table 5",
    }
    met = {each.subject for each in rule_findings(book, existing_storage) if each.status is Status.MET}
    shown_to_fit = [each for each in existing_storages(book) if each in met]
    for option, words in options.items():
        chosen = [each for each in shown_to_fit if book.slot(Certification, each).option.value is option]
        box = Ticks([(f"({option}) {words}", bool(chosen))], stacked=True)
        names = Worded(", ".join(each.name.text for each in chosen), [each.name for each in chosen])
        yield Row(Box(box, width=4.6), names)


def _existing(book: Book) -> Iterator[Row]:
    for structure in existing_storages(book):
        certification = book.slot(Certification, structure)
        option = certification.option.value
        asked = STORAGE_OPTIONS[option].statements if option else [Certification.sound]
        letter = Worded(f"({option})" if option else "", [certification.option])
        yield _facility(structure, Box(structure.built, width=1.1), Box(letter, "Option certified", width=1.1))
        yield Row(statements(book, WORKSHEET_4, *(each.of(certification) for each in asked)))
        yield from _evidence(book, structure, option)
        yield from _unlined_site(book, structure)


def _evidence(book: Book, structure: Structure, option: Basis | None) -> Iterator[Row]:
    needed = evidence_for(book, structure, option)
    if records := [each for each in needed if each.label != Structure.built.label and is_entered(each)]:
        yield Row(*records)
    for each in inspections_of(book, structure):
        yield Row(Box(Worded(each.date.text, [each.date, each.structure]), "Inspected on"), each.by, each.condition)


def _abandoned(book: Book) -> Iterator[Row]:
    for structure in closing_storages(book):
        closure = book.slot(Certification, structure)
        yield Row(Box(structure.name, "Facility", width=1.4), structure.stage, Box(closure.closure_plan, width=3.2))
        yield Row(statements(book, WORKSHEET_4, closure.meets_360))


def _combined_capacity(book: Book) -> Iterator[Box]:
    for measure in Measure if storages(book) else ():
        measured = [usable_capacity(book, each) for each in storages(book) if unit_of(book, each) == measure]
        combined = total(measured).named(f"Combined usable capacity in {measure.label.lower()}", measure, 0)
        is_known = all(unit_of(book, each) for each in storages(book))
        yield Box((combined if measured else "None") if is_known else "", combined.label)


def _capacities(book: Book) -> Table[Structure]:
    def of_open(volume: Callable[[Rating], Quantity]) -> Callable[[Structure], Cell]:
        return lambda row: "Not open" if is_open(book, row).is_false else volume(rating(book, row))

    def needed(row: Structure) -> Cell:
        storage = book.slot(Storage, row)
        if row not in last_in_line(book):
            return Worded(f"Empties into {book.text(storage.flows_to)}", [storage.flows_to])
        need, days = capacity_needed(book, row), storage.days_needed
        return need if need.is_blank else Worded(f"{need.text} for {days}", [need, days])

    foot = f"{StorageLaw.of(book).reserve_depth} over the top (ft³)"
    columns: list[Column[Structure]] = [
        Column("Facility", lambda row: row.name, width=1.3),
        Column("Unit", lambda row: measure_of(book, row), width=0.7),
        Column("Total capacity", lambda row: rating(book, row).capacity, numeric=True),
        Column(foot, of_open(lambda rated: rated.one_foot), numeric=True),
        Column("Design storm (ft³)", of_open(lambda rated: rated.storm), numeric=True),
        Column("Reserve", lambda row: rating(book, row).reserve, numeric=True),
        Column("Usable capacity", lambda row: usable_capacity(book, row), numeric=True),
        Column("Needed", needed, numeric=True, width=1.9),
    ]
    return Table(storages(book), columns, caption="Capacity and reserve of each facility", boxed=True)


def governing_dimensions(book: Book, row: Structure) -> Worded:
    """The dimensions as built or, with no survey, as designed.

    They are entries alone, since only such a phrase can be compared with a filing's data.
    """
    design = book.slot(Design, row)
    if not has_survey(book, row):
        return entries_in_words(book, design, _DIMENSIONS)
    said = [
        entries_in_words(book, design, (Design.shape, Design.solids, Design.roofed)),
        entries_in_words(book, book.slot(AsBuilt, row), _MEASUREMENTS),
    ]
    return Worded(" ".join(each.words for each in said), [value for each in said for value in each.values])


def built_depth(book: Book, row: Structure) -> Cell:
    basin = basin_of(book, row)
    return basin.depth if basin and has_survey(book, row) else ""


def _dimensions(book: Book) -> Table[Structure]:
    columns: list[Column[Structure]] = [
        Column("Facility", lambda row: row.name),
        Column("Dimensions", lambda row: governing_dimensions(book, row), width=5),
        *entered_columns(
            designed(book), [Column("Depth as built (ft)", lambda row: built_depth(book, row), numeric=True)]
        ),
    ]
    return Table(designed(book), columns, caption="What the capacities are worked out from")


def _reserve(book: Book) -> Iterator[Part]:
    yield from as_built_notes(book)
    if not (open_storages := [each for each in storages(book) if is_open(book, each).is_true]):
        return
    yield Prose("The reserve is the greater of the two volumes in ft³, in the facility's own unit.", tone=Tone.NOTE)
    promises = (book.slot(Certification, each).keeps_reserve.labelled(each.name.text) for each in open_storages)
    kept = statements(book, WORKSHEET_4, *promises)
    kept = kept._replace(stacked=sum(len(words) for words, _ in kept.options) > 60)
    storm = book.form(Storm)
    yield Form([Row(storm.depth, Box(storm.source, width=2)), Row(Box(kept, Certification.keeps_reserve.label))])
