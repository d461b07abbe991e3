"""The page of worksheet 4: waste storage facilities."""

from collections.abc import Callable, Iterable, Iterator

from core.layout.blocks import Block, Column, Hint, Note, Section, Table
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.values.quantities import Quantity, total
from worksheets.shared.site.facility import Storm
from worksheets.shared.site.structures import Structure
from worksheets.siting.pages.application import waived_sheet
from worksheets.siting.records.waste_storage import StorageSite, Transfers
from worksheets.siting.rules import waste_storage
from worksheets.siting.rules.waste_storage import (
    STORAGE_OPTIONS,
    closing_storages,
    new_or_altered_storages,
    storage_permit_exemption,
)
from worksheets.siting.terms import is_unlined
from worksheets.storage.calc.capacity import Rating, capacity_needed, is_open, rating, usable_capacity
from worksheets.storage.calc.manure import density_of
from worksheets.storage.calc.routing import is_worked_out
from worksheets.storage.calc.structures import last_in_line, measure_of, shape_of, storages, unit_of
from worksheets.storage.law import StorageLaw
from worksheets.storage.pages.calculations import engineer_section
from worksheets.storage.pages.notices import as_built_notes
from worksheets.storage.records.construction import Basis, Certification
from worksheets.storage.records.structures import Design, Measure, Storage
from worksheets.storage.rules.inspections import evidence_for, existing_storages


def _surroundings(book: Book, structure: Structure) -> Iterator[Block]:
    if is_unlined(book, structure).is_true:
        ground = book.slot(StorageSite, structure)
        yield from (structure.private_well, structure.municipal_well)
        yield from (ground.karst_below, ground.karst_above, ground.channel)


def _soil(book: Book, structure: Structure) -> Iterator[Block]:
    if is_unlined(book, structure).is_true:
        ground = book.slot(StorageSite, structure)
        yield from (ground.soil_depth, ground.layer_thickness, ground.layer_fines)


def certified(book: Book, structure: Structure) -> Iterator[Block]:
    """What the engineer certifies of a storage."""
    certification, law = book.slot(Certification, structure), StorageLaw.of(book)
    if structure.is_new_or_altered.is_true:
        yield from (certification.specifications, certification.meets_313, certification.meets_634)
    else:
        yield certification.option
        option = certification.option.value
        if option in (None, Basis.A, Basis.B):
            yield Note(
                f"Option (a) is for storage built within {law.concrete_age} of filing; (b), within {law.any_age}."
            )
        yield from evidence_for(book, structure, option) if option else [structure.built]
        asked = STORAGE_OPTIONS[option].statements if option else [Certification.sound]
        yield from (each.of(certification) for each in asked)
    yield from _soil(book, structure)
    if is_open(book, structure).is_true:
        yield certification.keeps_reserve


def described(book: Book, structure: Structure) -> Iterator[Block]:
    """What a storage is made of, how much it holds and must hold, and what is near it."""
    yield structure.material
    yield from _sized(book, structure)
    yield from _surroundings(book, structure)


def _sized(book: Book, structure: Structure) -> Iterator[Block]:
    storage = book.slot(Storage, structure)
    if shape_of(book, structure):
        yield Note(
            f"Its capacity follows from its dimensions. Shape: {book.slot(Design, structure).shape.text.lower()}."
        )
    else:
        yield from (storage.measure, storage.capacity.measured_in(unit_of(book, structure)), storage.is_open)
        if is_open(book, structure).is_true:
            yield from (storage.top_area, storage.storm_runoff)
        wet = is_open(book, structure).value or is_worked_out(book)
        if wet and measure_of(book, structure).value is Measure.TONS:
            yield density_of(book, structure)
    yield from as_built_notes(book, structure)
    if len(storages(book)) > 1 or storage.flows_to.is_answer:
        yield storage.flows_to
    if structure in last_in_line(book):
        yield storage.days_needed


def _capacity(book: Book) -> Iterator[Block]:
    def reserve_column(heading: str, volume: Callable[[Rating], Quantity]) -> Column[Structure]:
        return Column(
            heading, lambda row: volume(rating(book, row)) if is_open(book, row).is_true else "", numeric=True
        )

    if any(is_open(book, each).value for each in storages(book)):
        yield from (book.form(Storm).depth, book.form(Storm).source)
    columns: list[Column[Structure]] = [
        Column("Storage", book.name, width=1.4),
        Column("Unit", lambda row: unit_of(book, row), width=0.5),
        Column("Total capacity", lambda row: rating(book, row).capacity.text, numeric=True),
        reserve_column(f"{StorageLaw.of(book).reserve_depth} × top area (ft³)", lambda rated: rated.one_foot),
        reserve_column("Storm (ft³)", lambda rated: rated.storm),
        Column("Reserve", lambda row: rating(book, row).reserve, numeric=True),
        Column("Usable capacity", lambda row: usable_capacity(book, row), numeric=True),
        Column("Needed", lambda row: capacity_needed(book, row) if row in last_in_line(book) else "", numeric=True),
    ]
    yield Table("Capacity", storages(book), columns, empty="The facility has no waste storage.")
    yield Note("The reserve is the greater of the two volumes in ft³, converted to the storage's unit.")
    for measure in Measure:
        if measured := [each for each in storages(book) if unit_of(book, each) == measure]:
            combined = total(usable_capacity(book, each) for each in measured)
            yield combined.named(f"Combined usable capacity in {measure.label.lower()}", measure, 0)


def certifications(book: Book, *parts: Callable[[Book, Structure], Iterable[Block]]) -> Iterator[Block]:
    """A section with these parts for each storage, then closures and the capacity of them all."""
    for group, citation in (
        (new_or_altered_storages(book), "ATCP 51.18(3)"),
        (existing_storages(book), "ATCP 51.18(2)"),
    ):
        for structure in group:
            title = f"{structure.stage.text or 'Storage'}: {book.name(structure)}"
            blocks = [block for part in parts for block in part(book, structure)]
            yield Section(title, blocks, citation=citation, key=structure.id)
    if new_or_altered_storages(book):
        yield Section("Transfer systems", [book.form(Transfers).description], citation="ATCP 51.18(3)")
    for structure in closing_storages(book):
        closure = book.slot(Certification, structure)
        title = f"To be closed: {book.name(structure)}"
        yield Section(title, [closure.closure_plan, closure.meets_360], citation="ATCP 51.18(4)", key=structure.id)
    yield Section("Capacity and reserve", list(_capacity(book)), citation="ATCP 51.18(5)")


def layout(book: Book) -> Iterator[Block]:
    if WORKSHEET_4.is_waived(book):
        yield from waived_sheet(book, WORKSHEET_4)
        return
    yield Hint("Each waste storage on the Structures page has a section here. The engineer's answers start empty.")
    yield from certifications(book, described, certified)
    yield engineer_section(book)


WORKSHEET_4 = Sheet(
    "worksheet-4",
    "Worksheet 4 · Waste storage facilities",
    "ATCP 51.18",
    short="4  Storage",
    waiver=storage_permit_exemption,
    layout=layout,
    rules=rules_in(waste_storage),
)
