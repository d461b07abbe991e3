"""The operation and maintenance plan is whole. None of these has anything to say until the plan is started."""

from collections.abc import Sequence

from core.model.book import Book, has_rows
from core.model.records import Record
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, complete, provided, require, worst
from core.values.logic import answered, at_least, at_most, holds
from worksheets.shared.site.people import Engineer, engineer_details
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.cafo import is_cafo
from worksheets.storage.calc.capacity import reserve_is_credible
from worksheets.storage.calc.levels import days_of_storage, maximum_operating_level, operating_volume
from worksheets.storage.calc.maintenance import is_started, least_below_rim, needs_stop_level, planned_storages
from worksheets.storage.calc.routing import all_routed, drains_are_known
from worksheets.storage.calc.sizing import end_of
from worksheets.storage.calc.structures import basin_of, designed, storages
from worksheets.storage.records.maintenance import Contact, MaintenancePlan, StopLevel, Task
from worksheets.storage.records.structures import Design
from worksheets.storage.rules.capacity import provided_entries_are_sound


@rule("siting.maintenance-plan", "ATCP 51.18(1)", "The operation and maintenance plan is written")
def plan_is_written(book: Book) -> Verdict | None:
    """Headland's own check is that a plan, once started, says how to empty the storage, what to inspect, how to work
    safely, what to do in an emergency and whom to call, and names its engineer.
    """
    if not is_started(book):
        return None
    plan = book.form(MaintenancePlan)
    lists = (has_rows(Structure, storages(book)), *(has_rows(kind, book.rows(kind)) for kind in (Task, Contact)))
    texts = (plan.emptying, plan.safety, plan.emergency, *([] if plan.closure.is_blank else [plan.closure]))
    return complete(*texts, *lists, is_cafo(book), *engineer_details(book.form(Engineer)))


@rule("siting.maintenance-level", "NR 151.05(2)", "The plan says where to stop filling", each=planned_storages)
def level_is_safe(book: Book, structure: Structure) -> Verdict:
    """The level that the plan gives the operator must leave empty all that the rules reserve. Where a storage has no
    dimensions, Headland can test the engineer's level only as if the sides were walls.

    The plan also gives the days that it takes to fill, so its sources must be known.
    """
    last = end_of(book, structure)
    verdict = complete(operating_volume(book, structure), days_of_storage(book, last))
    if needs_stop_level(book, structure):
        deep = at_least(book.slot(StopLevel, structure).below_rim, least_below_rim(book, structure))
        verdict = worst(require(deep, "Set the stop level farther below the rim."), verdict)
    elif basin_of(book, structure) and not (marker := book.slot(Design, structure).marker).is_blank:
        low = at_most(marker, maximum_operating_level(book, structure))
        verdict = worst(require(low, "Lower the marker."), verdict)
    verdict = provided(drains_are_known(book), verdict, "Correct the areas that drain in first.")
    if designed(book):
        return provided_entries_are_sound(book, last, verdict)
    premise = all_routed(book) & reserve_is_credible(book, structure)
    return provided(premise, verdict, "Correct its sources and its top area first.")


def _once_started(book: Book, kind: type[Record]) -> Sequence[Record]:
    return book.rows(kind) if is_started(book) else []


@rule(
    "siting.maintenance-task", "ATCP 51.18(1)", "A task has its interval", each=lambda book: _once_started(book, Task)
)
def task_is_timed(book: Book, task: Task) -> Verdict:
    """Headland's own check is that each task in the plan says what to do, and how often."""
    return complete(task.work, task.interval)


@rule(
    "siting.maintenance-contact",
    "ATCP 51.18(1)",
    "Someone to call has a phone number",
    each=lambda book: _once_started(book, Contact),
)
def contact_is_reachable(book: Book, contact: Contact) -> Verdict:
    """Headland's own check is that the plan gives a number for each person to call, and says what to call them for."""
    whole = answered(contact.name, contact.reason, contact.phone)
    if not whole.is_true:
        return require(whole)
    dialed = holds(any(map(str.isdecimal, contact.phone.text)), whole, otherwise="The phone has no digits.")
    return require(dialed, "Enter the number.")
