"""How long storage lasts: at the year's average inflow, and month by month against the planned pump-outs."""

from collections.abc import Iterator
from typing import Any

from core.model.book import Book
from core.values.numbers import show_number
from core.values.traced import Traced
from reports.documents.equations import Equations
from reports.documents.parts import (
    Cell,
    Column,
    Facts,
    Figure,
    Part,
    Prose,
    Section,
    Table,
    Tone,
    Worded,
)
from reports.documents.sentences import fact, if_known, in_a_series, stated, statements
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.balance import balance, is_planned
from worksheets.storage.calc.levels import days_of_storage, loads, operating_volume, series_name
from worksheets.storage.calc.routing import own_streams
from worksheets.storage.calc.sizing import end_of, largest_herd, largest_herd_today, volume_required
from worksheets.storage.calc.structures import last_in_line, storages, unit_of
from worksheets.storage.calc.volume_charts import BalanceChart
from worksheets.storage.records.climate import Month
from worksheets.storage.records.structures import PumpOut, Reduction, Storage

_SYMBOLS = {
    "Entering * yearly": "Qy",
    "Operating volume": "C",
    "Storage that the operator needs": "Tn",
    "CAFO's minimum*": "Tc",
    "Days required": "Tr",
    "Capacity required": "Cr",
    "Days of storage*": "T",
}
_SOURCES = {"Cr": "ATCP 51.18(5)(a)", "T": "Whole days"}
_STORAGES_IN_A_TABLE = 3


def days_and_balance(book: Book) -> Iterator[Part]:
    yield Prose(
        "Days are counted from empty to the operating level, at the year's average inflow. The largest herd keeps "
        "the same mix of animals, and the same share of it in each storage."
    )
    equations = Equations(_SYMBOLS, sources=_SOURCES)
    for last in last_in_line(book):
        yield from _days(book, last, equations)
    if (today := largest_herd_today(book)) is not None and not today.is_blank:
        yield Prose("If all liquid waste went to the storage that stands today, the largest herd would be ", today, ".")
    if not (plan := book.form(Reduction)).is_blank:
        dates = Facts([fact(each) for each in (plan.notice, plan.approved, plan.restored)])
        stated_by_operator = statements("The operator", [plan.had_full, plan.for_expansion])
        yield Section(Reduction.title, [*stated_by_operator, dates], citation="NR 243.17(4)(a)")
    yield Section("Monthly balance", list(_balances(book)))


def _days(book: Book, last: Structure, equations: Equations) -> Iterator[Part]:
    held, needed = loads(book, last), book.slot(Storage, last).days_needed
    equations.turn_to(book.name(last))
    equations.take_as_given(*(stream.yearly for each in held for stream in own_streams(book, each)))
    equations.take_as_given(*(each.room for each in held.values()))
    results = [*(each.inflow for each in held.values()), volume_required(book, last), days_of_storage(book, last)]
    yield from equations.calculation(results, series_name(book, last))
    yield Prose(
        *("The operator needs ", stated(needed, "[days]"), " of storage. "),
        *if_known("The largest herd that leaves the days required is ", largest_herd(book, last), "."),
    )


def _pump_out(plan: PumpOut, unit: str, *, passes_on: bool) -> Worded:
    """A month's planned pump-out, in words."""
    what = "Emptied" if plan.emptied.is_true else f"Pump {plan.amount.text} {unit}" if plan.amount.value else ""
    if not what:
        return Worded("", [])
    times = f", {plan.times.text} times" if (plan.times.value or 1) > 1 else ""
    entries: list[Traced[Any]] = [
        plan.emptied,
        plan.times,
        *([] if plan.emptied.is_true else [plan.amount]),
        *[plan.to_field] * passes_on,
    ]
    return Worded(what + times + ", to the field" * (passes_on and plan.to_field.is_true), entries)


def _balances(book: Book) -> Iterator[Part]:
    planned = [each for each in storages(book) if is_planned(book, end_of(book, each))]
    if unplanned := [book.name(each) for each in storages(book) if each not in planned]:
        yield Prose(f"No pump-out is planned for {in_a_series(unplanned)}, so no monthly balance is given.")
    if not planned:
        return
    yield Prose(
        "Each source's yearly volume is shared out by days, or by precipitation for rain and runoff. Pump-outs come "
        "at the month's end, and the year repeats. A storage that empties into another stays full and flows on unless "
        "it is pumped out.",
        tone=Tone.NOTE,
    )
    for start in range(0, len(planned), _STORAGES_IN_A_TABLE):
        some = planned[start : start + _STORAGES_IN_A_TABLE]
        columns = [column for each in some for column in _balance_columns(book, each)]
        named = in_a_series([f"{book.name(each)} ({unit_of(book, each) or 'no unit'})" for each in some])
        months = Column[Month]("Month", lambda month: month.label[:3], width=0.65)
        yield Table(list(Month), [months, *columns], caption=f"Monthly balance of {named}")
    for structure in planned:
        name, passes_on = book.name(structure), end_of(book, structure) is not structure
        if periods := balance(book, structure).periods:
            chart = BalanceChart(f"Balance of {name}", list(periods), operating_volume(book, structure), passes_on)
            yield Figure(chart, f"{name} through a year of normal weather")


def _balance_columns(book: Book, structure: Structure) -> list[Column[Month]]:
    passes_on = end_of(book, structure) is not structure
    periods = {each.month: each for each in balance(book, structure).periods}

    def inflow(month: Month) -> Cell:
        return show_number(periods[month].inflow, 0) if periods else ""

    def pumped(month: Month) -> Cell:
        plan = _pump_out(book.slot(PumpOut, structure, month), unit_of(book, structure), passes_on=passes_on)
        taken = show_number(periods[month].pumped, 0) if periods else ""
        return plan._replace(words=f"{taken}\n{plan.words}".strip())

    def stored(month: Month) -> Cell:
        if not periods:
            return ""
        end, over = show_number(periods[month].end, 0), show_number(periods[month].over, 0)
        return end if over == "0" else f"{end}\n{over} {'flows on' if passes_on else 'over the level'}"

    return [
        Column(f"{book.name(structure)}\ninflow", inflow, numeric=True),
        Column("Pumped out", pumped, numeric=True),
        Column("Stored at month's end", stored, numeric=True),
    ]
