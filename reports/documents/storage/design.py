"""The storage design: its summary and seal first, and then the chapters that a checking engineer follows."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.rules.findings import Finding
from reports.documents.common import conclusion
from reports.documents.parts import Contents, Part, Prose, Section, Tone
from reports.documents.sentences import fact
from reports.documents.storage.construction import construction
from reports.documents.storage.days import days_and_balance
from reports.documents.storage.dimensions import dimensions, drawings
from reports.documents.storage.inflows import inflows
from reports.documents.storage.levels import capacities
from reports.documents.storage.opening import storage_certification, storage_cover
from reports.documents.storage.quantities import quantities_chapter
from reports.documents.storage.soils import soils_chapter
from reports.documents.storage.summary import required_and_provided, scope
from worksheets.shared.site.animal_units import animal_units
from worksheets.storage.calc.structures import designed, storages

TITLE = "Waste storage design"
_MET = "The design meets each requirement that it was checked against."
_CLAIM = (
    "each has the capacity, levels and days of storage that table 1 gives, and the drawings, calculations and records "
    "in the chapters that follow are correct"
)


def storage_design(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    herd = [fact(animal_units(book), "Herd designed for")]
    if not designed(book):
        nothing = Prose("No storage has dimensions yet, so there is no design to certify.", tone=Tone.WARNING)
        yield storage_cover(book, TITLE, [], [nothing], facts=herd)
        return
    yield storage_cover(book, TITLE, storages(book), [], facts=herd)
    # Storage that already stands may be another engineer's design.
    work = "design and evaluation" if any(each.is_existing.is_true for each in storages(book)) else "design"
    seal = storage_certification(book, "storage-design", storages(book), findings, work=work, claim=_CLAIM)
    front: dict[str, list[Part]] = {
        "Scope and standards": list(scope(book)),
        "Summary and certification": [*required_and_provided(book, findings), conclusion(findings, _MET), seal],
    }
    behind = {
        "Dimensions and elevations": list(dimensions(book)),
        "What goes into storage": list(inflows(book)),
        "Capacity and operating level": list(capacities(book)),
        "Days of storage and monthly balance": list(days_and_balance(book)),
        "Soils and liners": [*soils_chapter(book), *construction(book)],
        "Earthwork and quantities": list(quantities_chapter(book)),
        "Drawings": list(drawings(book)),
    }
    filled = ((title, parts) for title, parts in (front | behind).items() if parts)
    for number, (title, parts) in enumerate(filled, 1):
        yield Section(title, parts, number=f"{number}.", anchor=f"chapter-{number}")
        if number == len(front):
            yield Contents()
