"""The engineer's job of certifying waste storage."""

from collections.abc import Iterator

from core.layout.blocks import Block, Column, Hint, Section, Table, column
from core.model.book import Book
from core.programs.jobs import Job
from core.programs.sheets import Sheet
from core.rules.declaring import rule
from core.rules.findings import Finding
from core.rules.verdicts import Verdict, require
from worksheets.joins.map_layers import LAYERS_FOR_STORAGE
from worksheets.shared.site.animal_units import animal_units, group_units
from worksheets.shared.site.facility import Regime, Site, site_is_named
from worksheets.shared.site.herd import HerdGroup, every_group
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.related import against_the_same_structures
from worksheets.shared.site.structures import Structure
from worksheets.siting.pages.application import about_their_status, waived_sheet
from worksheets.siting.pages.worksheet4 import WORKSHEET_4, certifications, certified, described
from worksheets.siting.rules.animal_units import animal_units_counted
from worksheets.siting.rules.application import minor_alteration
from worksheets.siting.rules.waste_and_nutrients import waste_covers_herd, waste_source
from worksheets.siting.rules.waste_storage import existing_storage, storage_engineer, storages_listed
from worksheets.storage.calc.as_built import surveyed
from worksheets.storage.calc.routing import is_worked_out
from worksheets.storage.calc.structures import designed, shape_of, storages
from worksheets.storage.pages.as_built import SURVEYS
from worksheets.storage.pages.calculations import engineer_section
from worksheets.storage.pages.certification import RECORD
from worksheets.storage.pages.days import DAYS
from worksheets.storage.pages.inflows import INFLOWS, adding_groups, stream_totals, typed_sources
from worksheets.storage.pages.inspections import INSPECTIONS
from worksheets.storage.pages.maintenance import MAINTENANCE
from worksheets.storage.pages.quantities import QUANTITIES, has_work_to_build
from worksheets.storage.pages.soils import SOILS
from worksheets.storage.pages.structures import STRUCTURES
from worksheets.storage.program import STORAGE_DESIGN
from worksheets.storage.records.sources import WasteEstimate, WasteSource
from worksheets.storage.records.structures import Design, Shape
from worksheets.storage.rules.capacity import design_engineer
from worksheets.storage.rules.inspections import capacity_is_known, existing_storages, is_written_up


@rule("siting.storage-site-named", "ATCP 51.18", "The facility is named")
def facility_is_named(book: Book) -> Verdict:
    """Headland's own check is that a certification names the facility, or the business that runs it."""
    return require(site_is_named(book))


def _site(book: Book) -> Iterator[Block]:
    site = book.form(Site)
    yield Section("Site", [book.form(Applicant).legal_name, site.name, site.street, site.municipality, site.county])
    yield engineer_section(book)


def _storage(book: Book, structure: Structure) -> Iterator[Block]:
    design = book.slot(Design, structure)
    yield design.shape
    if shape_of(book, structure) not in (None, Shape.PIT):
        yield design.roofed
    yield from described(book, structure)


def _storages(book: Book) -> Iterator[Block]:
    columns = [column(Structure.name, width=1.4), column(Structure.kind), column(Structure.stage)]
    hint = Hint(
        "List every pond, tank, pit, digester and stacking pad at the facility, and any that will be closed. "
        "For a pond, tank or pad, the kind is “Waste storage”."
    )
    yield Section("Storages", [hint, Table("Structures", book.rows(Structure), columns, kind=Structure)])
    yield from about_their_status(book)
    for structure in storages(book):
        yield Section(book.name(structure), list(_storage(book, structure)), key=f"{structure.id}-described")


def _are_listed(book: Book) -> bool:
    entries = (entry for each in book.rows(Structure) for entry in (each.name, each.kind, each.stage))
    return bool(storages(book)) and not any(entry.is_blank for entry in entries)


def _herd(book: Book) -> Iterator[Block]:
    columns: list[Column[HerdGroup]] = [
        Column("Animal type", lambda group: group.livestock.label, width=3, footer="Total"),
        column(HerdGroup.head),
        *([column(HerdGroup.head_today)] if designed(book) else []),
        Column(
            "Animal units",
            lambda group: group_units(book, group) if group.head.value else "",
            numeric=True,
            footer=animal_units(book),
        ),
    ]
    hint = Hint("Enter the most head that the facility will keep. Leave a type empty if none is kept.")
    permitted = [book.form(Regime).permitted] if designed(book) else []
    yield Section(HerdGroup.title, [*permitted, hint, Table("Herd", every_group(book), columns, kind=HerdGroup)])


def _sources(book: Book) -> Iterator[Block]:
    if is_worked_out(book):
        yield from INFLOWS.blocks(book)
        return
    hint = Hint("List each source once, for the whole herd, with the rain that falls into open storage.")
    herd = [book.form(WasteEstimate).herd_size] if book.rows(WasteSource) else []
    yield Section("Yearly volumes", [hint, typed_sources(book), *herd, *stream_totals(book)])
    if not book.rows(WasteSource):
        yield from adding_groups(book, "Work out the manure from the herd")


def _certification(book: Book) -> Iterator[Block]:
    return waived_sheet(book, WORKSHEET_4) if WORKSHEET_4.is_waived(book) else certifications(book, certified)


def _has_existing_storage(book: Book) -> bool:
    return bool(existing_storages(book)) and not WORKSHEET_4.is_waived(book)


def _found_elsewhere(book: Book) -> Iterator[Finding]:
    """What other pages hold against the storages of worksheet 4, and against those that are designed here."""
    yield from against_the_same_structures(book, (WORKSHEET_4, LAYERS_FOR_STORAGE))
    yield from against_the_same_structures(book, (MAINTENANCE,))
    yield from against_the_same_structures(book, STORAGE_DESIGN) if designed(book) or surveyed(book) else ()


_STEPS_OF_EVERY_STORAGE = (
    Sheet(
        "storage-site",
        "Site and engineer",
        "ATCP 51.18(5)(c)",
        layout=_site,
        rules=[facility_is_named, storage_engineer, design_engineer],
    ),
    Sheet(
        "storage-list",
        "Storages",
        "ATCP 51.18",
        layout=_storages,
        rules=[storages_listed, minor_alteration],
        is_filled=_are_listed,
    ),
    Sheet("storage-herd", "Herd", "ATCP 51.04", layout=_herd, rules=[animal_units_counted]),
    Sheet(
        "storage-sources",
        INFLOWS.title,
        INFLOWS.citation,
        short=INFLOWS.short,
        layout=_sources,
        rules=[waste_covers_herd, waste_source, *INFLOWS.rules],
    ),
)
_DESIGN_STEPS = (STRUCTURES, DAYS, SOILS, RECORD)
INSPECTION_STEP = Sheet(
    "storage-condition",
    INSPECTIONS.title,
    INSPECTIONS.citation,
    layout=INSPECTIONS.blocks,
    rules=[*INSPECTIONS.rules, is_written_up],
)
AS_INSPECTED = Sheet(
    "storage-as-inspected",
    "Existing storage",
    WORKSHEET_4.citation,
    waiver=WORKSHEET_4.waiver,
    rules=[existing_storage, capacity_is_known, storage_engineer],
)
"""What the inspection report answers to beside its own step. Other steps show these rules."""
_CERTIFICATION = Sheet(
    "storage-statements",
    "Certification",
    WORKSHEET_4.citation,
    layout=_certification,
    waiver=WORKSHEET_4.waiver,
    rules=[*(each for each in WORKSHEET_4.rules if each not in (storages_listed, storage_engineer)), capacity_is_known],
)

STORAGE_JOB = Job(
    "storage-certification",
    "Storage certification",
    "Worksheet 4, and the engineer's sealed reports",
    (*_STEPS_OF_EVERY_STORAGE, *_DESIGN_STEPS, QUANTITIES, INSPECTION_STEP, _CERTIFICATION, MAINTENANCE, SURVEYS),
    (
        "worksheet-4",
        "storage-design",
        "storage-inspection",
        "storage-inspection-blank",
        "storage-maintenance",
        "storage-as-built",
    ),
    only_if=dict.fromkeys(_DESIGN_STEPS, lambda book: bool(designed(book)))
    | {QUANTITIES: has_work_to_build, INSPECTION_STEP: _has_existing_storage},
    answers_to=(WORKSHEET_4, LAYERS_FOR_STORAGE, SOILS, RECORD, INSPECTIONS, SURVEYS),
    also=_found_elsewhere,
    figures=("animal_units",),
)
