"""The page on which the engineer writes the operator's plan."""

from collections.abc import Iterator

from core.layout.blocks import Action, Block, Column, Hint, Section, Table, column
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.rules.verdicts import Remedy
from worksheets.shared.site.facility import Regime
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.cafo import is_cafo
from worksheets.storage.calc.maintenance import Mark, is_started, marks, needs_stop_level
from worksheets.storage.calc.structures import storages
from worksheets.storage.records.maintenance import Contact, MaintenancePlan, StopLevel, Task
from worksheets.storage.rules import maintenance

_USUAL_TASKS = (
    "Read each marker, and write down the level",
    "Walk the banks and walls. Look for seeps, slumps, cracks and burrows",
    "Look over the liner for scour, tears and cracks",
    "Mow the banks, and cut out brush and trees",
    "Check pumps, pipes and valves for leaks",
    "Check fences, gates, covers and warning signs",
)


def _levels(book: Book, structure: Structure) -> Iterator[Block]:
    if needs_stop_level(book, structure):
        yield book.slot(StopLevel, structure).below_rim
    elif found := marks(book, structure):
        columns: list[Column[Mark]] = [
            Column("Level", lambda mark: mark.name, width=2),
            Column("Below the rim (ft)", lambda mark: mark.below_rim, numeric=True),
            Column("Above the floor (ft)", lambda mark: "" if mark.height is None else mark.height, numeric=True),
            Column("Elevation (ft)", lambda mark: "" if mark.elevation is None else mark.elevation, numeric=True),
        ]
        yield Table(f"Levels in {book.name(structure)}", found, columns)


def _tasks(book: Book) -> Iterator[Block]:
    if is_cafo(book).is_true:
        yield Hint("The plan also prints the inspections that NR 243.19 sets for a CAFO.")
    yield Table(Task.title, book.rows(Task), [column(Task.work, width=3), column(Task.interval, width=1.5)], kind=Task)
    if not book.rows(Task):
        yield Action(Remedy("List the usual tasks", [(Task.of({}), Task.work, each) for each in _USUAL_TASKS]))


def layout(book: Book) -> Iterator[Block]:
    plan, permitted = book.form(MaintenancePlan), book.form(Regime).permitted
    yield Hint("This plan is optional. It gives the operator the levels, tasks and phone numbers to pin up.")
    yield plan.started
    if not is_started(book):
        return
    if not is_cafo(book).is_true or not permitted.is_blank:
        yield permitted
    yield Section("Emptying", [plan.emptying])
    yield Section(Task.title, list(_tasks(book)))
    yield Section("Safety and emergencies", [plan.safety, plan.emergency])
    columns = [column(Contact.name, width=2), column(Contact.reason, width=2), column(Contact.phone)]
    hint = Hint("Think of emergency services, DNR's spill line, the county, the hauler and yourself.")
    yield Section(Contact.title, [hint, Table(Contact.title, book.rows(Contact), columns, kind=Contact)])
    yield Section("Closure", [plan.closure])
    for structure in storages(book):
        if blocks := list(_levels(book, structure)):
            yield Section(f"Levels in {book.name(structure)}", blocks, key=f"{structure.id}-levels")


MAINTENANCE = Sheet(
    "storage-maintenance",
    "Operation and maintenance plan",
    "ATCP 51.18(1), NR 151.05",
    short="Maintenance plan",
    part="Storage design",
    layout=layout,
    rules=rules_in(maintenance),
)
