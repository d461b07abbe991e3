"""The storage design: its cover and summary, what goes in, each storage, the days that it lasts, and the seal."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.rules.findings import Finding
from reports.documents.common import conclusion, engineer_certifies
from reports.documents.parts import Box, Cell, Column, Contents, Cover, Part, Prose, Section, Table, Tone, Worded
from reports.documents.sentences import facility_name, fact, owner_and_location, stated
from reports.documents.storage.construction import construction
from reports.documents.storage.days import days_and_balance
from reports.documents.storage.inflows import inflows
from reports.documents.storage.levels import volumes_and_levels
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.people import Engineer
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.levels import days_of_storage, maximum_operating_level, operating_volume
from worksheets.storage.calc.sizing import days_required, end_of
from worksheets.storage.calc.structures import basin_of, designed, storages
from worksheets.storage.records.structures import Design

TITLE = "Waste storage design"
_MET = "The design meets each requirement on volumes, levels and days of storage that it was checked against."


def storage_design(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    engineer, herd = book.form(Engineer), fact(animal_units(book), "Herd designed for")
    facts = [*owner_and_location(book), herd, fact(engineer.firm, "Engineer")]
    if not designed(book):
        nothing = Prose("No storage has dimensions yet, so there is no design to certify.", tone=Tone.WARNING)
        yield Cover(TITLE, facility_name(book), facts, parts=[nothing])
        return
    names = [each.name for each in storages(book)]
    listed = "; ".join(map(book.name, storages(book)))
    facts.append(Box(Worded(listed, names), "Structures"))
    yield Cover(TITLE, facility_name(book), facts, parts=[conclusion(findings, _MET)], own_page=True)
    yield Contents()
    statement = (
        "I certify that this design was prepared by me or under my direction, and that its volumes, levels, days of "
        "storage and construction record are correct to the best of my knowledge. I certify nothing else by it."
    )
    covered = Prose("This certification covers the sections above, for these structures: ", Worded(listed, names), ".")
    chapters: dict[str, Sequence[Part]] = {
        "Scope and summary": list(_summary(book)),
        "What goes into storage": list(inflows(book)),
        "Volumes and levels": [volumes_and_levels(book, each) for each in storages(book)],
        "Days of storage": list(days_and_balance(book)),
        "Liners, soils and inspections": list(construction(book)),
        "Certification": [covered, engineer_certifies(engineer, "storage-design", statement)],
    }
    for number, (title, parts) in enumerate(chapters.items(), 1):
        yield Section(title, parts, number=f"{number}.", anchor=f"chapter-{number}")


def _summary(book: Book) -> Iterator[Part]:
    def level(structure: Structure) -> Cell:
        if not basin_of(book, structure):
            return "No dimensions"
        highest, marker = maximum_operating_level(book, structure), book.slot(Design, structure).marker
        if highest.is_blank or marker.is_blank:
            return stated(highest, "Not known")
        return Worded(f"{highest.text}\nmarked at {marker.text}", [highest, marker])

    def capacity(structure: Structure) -> Cell:
        volume = operating_volume(book, structure)
        return Worded("Not known" if volume.is_blank else str(volume), [volume])

    def provided(structure: Structure) -> Cell:
        last = end_of(book, structure)
        return stated(days_of_storage(book, last), "Not known") if last is structure else f"With {book.name(last)}"

    def required(structure: Structure) -> Cell:
        return stated(days_required(book, structure), "Not given") if end_of(book, structure) is structure else ""

    yield Prose(
        "This report works out the waste that a herd of ",
        stated(animal_units(book), "[animal units]"),
        " sends to storage, the level to which each storage may be filled, and how long it lasts. It follows "
        "s. ATCP 51.18(5), s. NR 151.05(2) and, for a CAFO, s. NR 243.17. Whether a liner and its soils meet NRCS 313 "
        "is certified on worksheet 4, and not here.",
    )
    columns: list[Column[Structure]] = [
        Column("Storage", lambda row: row.name, width=1.6),
        Column("Status", lambda row: row.stage),
        Column("Maximum operating level (ft)", level, numeric=True, width=1.2),
        Column("Operating volume", capacity, numeric=True, width=1.3),
        Column("Days required", required, numeric=True, width=0.9),
        Column("Days provided", provided, numeric=True, width=0.9),
    ]
    yield Table(storages(book), columns, caption="Storage required and provided")
    yield Prose(
        "The operating volume is the design capacity: what lies between the solids and the operating level, or a lower "
        "marker. Levels are heights above the floor. "
        "Figures are rounded for printing and carried unrounded, so a check by hand may "
        "differ in the last digit. AWMFH is the Agricultural Waste Management Field Handbook.",
        tone=Tone.NOTE,
    )
