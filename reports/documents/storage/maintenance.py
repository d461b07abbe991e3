"""The operation and maintenance plan, which is written to the operator and is meant to be pinned up."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.rules.findings import Finding
from core.rules.law import Provision
from core.values.quantities import Quantity
from core.values.traced import Traced
from reports.documents.common import conclusion
from reports.documents.definition import Report
from reports.documents.parts import (
    NOT_WRITTEN,
    Bullets,
    Cell,
    Column,
    Figure,
    Part,
    Prose,
    Section,
    Table,
    Tone,
    Worded,
    column,
)
from reports.documents.sentences import Span, if_known, in_a_series, stated
from reports.documents.storage.opening import storage_certification, storage_cover
from worksheets.shared.site.structures import Structure, kinds_lacking
from worksheets.siting.program import SITING
from worksheets.storage.calc.cafo import is_cafo
from worksheets.storage.calc.capacity import is_open
from worksheets.storage.calc.drawings import marker_section
from worksheets.storage.calc.levels import levels, series_name
from worksheets.storage.calc.maintenance import (
    Mark,
    Purpose,
    days_to_stop,
    is_liquid,
    is_started,
    marks,
    volume_at_stop,
)
from worksheets.storage.calc.manure import in_unit
from worksheets.storage.calc.sizing import end_of
from worksheets.storage.calc.structures import basin_of, storages, unit_of
from worksheets.storage.law import ContainmentLaw, StorageLaw
from worksheets.storage.pages.maintenance import MAINTENANCE
from worksheets.storage.records.climate import Month
from worksheets.storage.records.elevations import Benchmark
from worksheets.storage.records.maintenance import Contact, MaintenancePlan, Task
from worksheets.storage.records.structures import PumpOut, Storage

_LEVELS = "Marker levels and the reserve"
"""It begins a page, so that the page of whom to call can be pinned up alone."""
_WHAT_TO_DO = {
    Purpose.RIM: "It overflows here.",
    Purpose.MARGIN: "Never let it get this high, even after a storm.",
    Purpose.STOP: "Set the marker here. Pump before it is reached.",
    Purpose.ROOM: "Mark this too. From here it lasts that long, at average inflow.",
    Purpose.SOLIDS: "Leave no more solids than this.",
}


def maintenance_plan(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    plan, structures = book.form(MaintenancePlan), storages(book)
    if reason := _not_started(book):
        yield storage_cover(book, MAINTENANCE.title, [], [Prose(reason, tone=Tone.WARNING)])
        return
    lead = conclusion(findings, "Keep every storage below its “Stop filling” level. Pin this plan up where you pump.")
    yield storage_cover(book, MAINTENANCE.title, structures, [lead])
    contacts = [column(Contact.name, width=2), column(Contact.reason, width=2.6), column(Contact.phone, width=1.2)]
    claim = "its levels are those of the storage as recorded, and its tasks and intervals are suited to it"
    chapters: dict[str, Sequence[Part]] = {
        "Whom to call": [Table(book.rows(Contact), contacts, empty=NOT_WRITTEN)],
        "If it is too full, leaks or spills": [_listed(plan.emergency)],
        "Safety": [_listed(plan.safety)],
        _LEVELS: [*_benchmark(book), *(_levels(book, each) for each in structures)],
        "When to empty": list(_emptying(book)),
        "What to inspect": list(_inspections(book)),
        "Closure": list(_closure(book)),
    }
    for number, (title, parts) in enumerate(chapters.items(), 1):
        yield Section(title, parts, number=f"{number}.", new_page=title == _LEVELS)
    work = "operation and maintenance plan"
    yield storage_certification(book, "storage-maintenance", structures, findings, work=work, claim=claim)


def _not_started(book: Book) -> str:
    return "" if is_started(book) else f"The plan is not started. Start it on the {MAINTENANCE.short} page."


def _listed(text: Traced[str]) -> Part:
    """The engineer's words, as a list if they have several lines."""
    lines = [line.strip() for line in text.text.splitlines() if line.strip()]
    if len(lines) > 1:
        return Bullets([Prose(Worded(line, [text])) for line in lines])
    return Prose(stated(text, NOT_WRITTEN))


def _provision(book: Book, provision: Provision) -> Prose:
    table = provision.shipped
    return Prose(Worded(f"{table.note.removesuffix('.')} (s. {table.citation}).", [provision.stands(book)]))


def _benchmark(book: Book) -> Iterator[Part]:
    mark = book.form(Benchmark)
    if spans := if_known("The benchmark for elevations is at ", mark.elevation, ": ", mark.description):
        yield Prose(*spans, "." * (not mark.description.text.endswith(".")), tone=Tone.NOTE)


def _levels(book: Book, structure: Structure) -> Section:
    def figure(value: Quantity | None) -> Cell:
        return "" if value is None else stated(value, "Not known")

    found, holds = marks(book, structure), stated(volume_at_stop(book, structure), "[capacity]")
    if not is_liquid(book, structure):
        limit = [span for each in found for span in if_known("Stop filling at ", each.height, " above the floor. ")]
        return Section(book.name(structure), [Prose(*limit, "It is full at ", holds, ".")])
    columns: list[Column[Mark]] = [
        Column("Level", lambda mark: mark.name, width=1.6),
        Column("Below the rim (ft)", lambda mark: figure(mark.below_rim), numeric=True, width=0.85),
    ]
    if basin_of(book, structure):
        columns.append(Column("Above the floor (ft)", lambda mark: figure(mark.height), numeric=True, width=0.95))
    if any(each.elevation is not None and not each.elevation.is_blank for each in found):
        columns.append(Column("Elevation (ft)", lambda mark: figure(mark.elevation), numeric=True, width=0.9))
    columns.append(Column("What it means", lambda mark: _WHAT_TO_DO[mark.purpose], width=3.6))
    reserve = in_unit(book, structure, levels(book, structure).operating).named("Reserve", unit_of(book, structure), 0)
    kept_for = "as a margin of safety" if is_open(book, structure).is_false else "for a storm and a margin of safety"
    words = Prose(
        *(
            "At “Stop filling” it holds " + "about " * (basin_of(book, structure) is None),
            holds,
            ". Keep the reserve of ",
            stated(reserve),
            f" above that empty, {kept_for}. ",
        ),
        "Measure straight down from the lowest point of the rim, not along the slope.",
    )
    drawn = [Figure(chart)] if (chart := marker_section(book, structure)) else []
    return Section(book.name(structure), [Table(found, columns), words, *drawn])


def _emptying(book: Book) -> Iterator[Part]:
    def planned(structure: Structure) -> Cell:
        rows = [book.slot(PumpOut, structure, month) for month in Month]
        months = [
            month.label + ("" if row.emptied.is_true else f" ({row.amount.text} {unit_of(book, structure)})")
            for month, row in zip(Month, rows, strict=True)
            if row.emptied.is_true or row.amount.value
        ]
        entries = [each for row in rows for each in (row.emptied, row.amount) if not each.is_blank]
        return Worded(in_a_series(months) or "No months are set", entries)

    def lasts(structure: Structure) -> Cell:
        if (last := end_of(book, structure)) is not structure:
            return Worded(f"Counted with {book.name(last)}", [book.slot(Storage, structure).flows_to])
        if (days := days_to_stop(book, last)).is_blank:
            return stated(days, "Not known")
        together = series_name(book, last)
        return Worded(str(days) if together == book.name(last) else f"{days}, for {together}", [days])

    columns: list[Column[Structure]] = [
        Column("Storage", lambda each: each.name),
        Column("Fills from empty in about", lasts, width=1.3),
        Column("Empty it by the end of", planned, width=2),
    ]
    yield Table(storages(book), columns)
    yield Prose("Go by the marker before the calendar: wet weather or a larger herd fills it sooner.", tone=Tone.STRONG)
    if _is_a_cafo_with_liquid(book):
        yield _provision(book, ContainmentLaw.cafo_drawdown)
    yield _listed(book.form(MaintenancePlan).emptying)


def _is_a_cafo_with_liquid(book: Book) -> bool:
    return is_cafo(book).is_true and any(is_liquid(book, each) for each in storages(book))


def _inspections(book: Book) -> Iterator[Part]:
    columns: list[Column[Task]] = [
        Column(Task.work.label, lambda task: stated(task.work), width=3),
        Column(Task.interval.label, lambda task: stated(task.interval), width=1.4),
    ]
    yield Table(book.rows(Task), columns, empty=NOT_WRITTEN)
    if (cafo := is_cafo(book)).is_true:
        duties = ContainmentLaw.cafo_inspections
        table, stands = duties.shipped, duties.stands(book)
        opening = f"As a CAFO you must also do the following, under s. {table.citation}. Your permit may ask for more."
        yield Prose(Worded(opening, [cafo, stands]))
        yield Bullets([Prose(f"{row.note}: {row.label[:1].lower()}{row.label[1:]}.") for row in table.rows.values()])


def _closure(book: Book) -> Iterator[Part]:
    idle: list[Span] = [ContainmentLaw.of(book).idle_period, f" (s. {ContainmentLaw.idle_period.shipped.citation}). "]
    yield Prose(
        "Close a storage if the operation ceases, or if no manure has been added or removed for ",
        *idle,
        "To keep one that is idle, show DNR that it is sound, is built for longer storage and will be needed.",
    )
    yield _provision(book, StorageLaw.closure_standard)
    if not (more := book.form(MaintenancePlan).closure).is_blank:
        yield _listed(more)


MAINTENANCE_REPORT = Report(
    "storage-maintenance",
    SITING.name,
    MAINTENANCE.title,
    "Wis. Adm. Code ss. ATCP 51.18 and NR 151.05",
    "Tasks and intervals with no citation are the engineer's.",
    (MAINTENANCE,),
    must_pass=True,
    lacks=lambda book: _not_started(book) or kinds_lacking(book),
    document=maintenance_plan,
)
