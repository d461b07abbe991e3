"""How long storage lasts: at the year's average inflow, and month by month against the planned pump-outs."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from core.model.book import Book
from core.values.numbers import show_number
from core.values.traced import Traced
from reports.documents.calculations import step
from reports.documents.parts import (
    Calculation,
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
from reports.documents.sentences import fact, if_known, stated, statements
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.balance import MonthBalance, balance, is_planned
from worksheets.storage.calc.capacity import duration
from worksheets.storage.calc.drawings import BalanceChart
from worksheets.storage.calc.levels import days_of_storage, loads, operating_volume, series_name
from worksheets.storage.calc.sizing import days_required, end_of, largest_herd, largest_herd_today
from worksheets.storage.calc.structures import last_in_line, storages, unit_of
from worksheets.storage.records.climate import Month
from worksheets.storage.records.structures import PumpOut, Reduction, Storage


def days_and_balance(book: Book) -> Iterator[Part]:
    yield Prose(
        "Days are counted from empty to the operating level, at the year's average inflow. The largest herd keeps "
        "the same mix of animals, and the same share of it in each storage."
    )
    for last in last_in_line(book):
        yield from _days(book, last)
    if (today := largest_herd_today(book)) is not None and not today.is_blank:
        yield Prose("If all liquid waste went to the storage that stands today, the largest herd would be ", today, ".")
    if not (plan := book.form(Reduction)).is_blank:
        dates = Facts([fact(each) for each in (plan.notice, plan.approved, plan.restored)])
        stated_by_operator = statements("The operator", [plan.had_full, plan.for_expansion])
        yield Section(Reduction.title, [*stated_by_operator, dates], citation="NR 243.17(4)(a)")
    for structure in storages(book):
        title = f"Monthly balance of {book.name(structure)}"
        yield Section(title, list(_balance(book, structure)), anchor=f"balance-{structure.id}")


def _days(book: Book, last: Structure) -> Iterator[Part]:
    steps = [step(each.inflow, "Sum of its own sources") for each in loads(book, last).values()]
    days = step(days_of_storage(book, last), "Operating volume × days in a year ÷ yearly inflow, rounded down")
    yield Calculation([*steps, days._replace(label="Days of storage", source="")], series_name(book, last))
    needed, required = book.slot(Storage, last).days_needed, days_required(book, last)
    yield Prose(
        *("The operator needs ", stated(needed, "[days]"), " of storage. "),
        Worded(f"A CAFO must have {required.text} days. ", [required]) if required.value != needed.value else "",
        *if_known("The largest herd that leaves the days required is ", largest_herd(book, last), ". "),
        *if_known("Worksheet 3 counts by ATCP 51 alone, and shows ", duration(book, last), "."),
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


def _balance(book: Book, structure: Structure) -> Iterator[Part]:
    name, unit, last = book.name(structure), unit_of(book, structure), end_of(book, structure)
    passes_on, periods = last is not structure, {each.month: each for each in balance(book, structure).periods}
    if not is_planned(book, last):
        yield Prose("No pump-out is planned, so no monthly balance is given.")
        return

    def volume(heading: str, of: Callable[[MonthBalance], Decimal]) -> Column[Month]:
        return Column(heading, lambda month: show_number(of(periods[month]), 0) if periods else "", numeric=True)

    def planned(month: Month) -> Cell:
        return _pump_out(book.slot(PumpOut, structure, month), unit, passes_on=passes_on)

    if periods:
        chart = BalanceChart(f"Balance of {name}", list(periods.values()), operating_volume(book, structure), passes_on)
        yield Figure(chart, f"{name} through a year of normal weather")
    columns = [
        Column[Month]("Month", lambda month: month.label, width=0.9),
        Column("Planned pump-out", planned, width=1.9),
        volume("Inflow", lambda each: each.inflow),
        volume("Pumped out", lambda each: each.pumped),
        volume("To the next storage" if passes_on else "Over the operating level", lambda each: each.over),
        volume("Stored at month's end", lambda each: each.end),
    ]
    yield Table(list(Month), columns, caption=f"Monthly balance of {name}{f', in {unit}' if unit else ''}")
    yield Prose(
        "Each source's yearly volume is shared out by days, or by precipitation for rain and runoff. Pump-outs come "
        "at the month's end, and the year repeats."
        + " It stays full and flows on unless it is pumped out."
        * passes_on,
        tone=Tone.NOTE,
    )
