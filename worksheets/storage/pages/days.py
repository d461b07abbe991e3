"""The page of how long storage lasts: on average, and month by month against the planned pump-outs."""

from collections.abc import Iterator

from core.layout.blocks import Block, Cell, Column, Hint, Note, Section, Table, column
from core.model.book import Book
from core.model.records import inputs
from core.programs.sheets import Sheet
from core.values.logic import (
    less_than,
)
from core.values.numbers import rounded
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc import sizing
from worksheets.storage.calc.balance import balance
from worksheets.storage.calc.cafo import is_cafo
from worksheets.storage.calc.levels import days_of_storage, operating_volume, series_name
from worksheets.storage.calc.routing import yearly_volume
from worksheets.storage.calc.structures import designed, last_in_line, storages, unit_of
from worksheets.storage.calc.volume_charts import BalanceChart
from worksheets.storage.law import ContainmentLaw
from worksheets.storage.pages.notices import as_built_notes
from worksheets.storage.records.climate import Month
from worksheets.storage.records.structures import PumpOut, Reduction
from worksheets.storage.rules.cafo import (
    cafo_solid_storage,
    cafo_storage,
    cafo_unchecked,
    liquid_storage_and_hauling,
    typed_shortfall,
)
from worksheets.storage.rules.capacity import days_needed, pump_outs_are_possible, stays_below


def _months(book: Book, structure: Structure) -> Iterator[Block]:
    year, room = balance(book, structure), operating_volume(book, structure)
    is_last = structure in last_in_line(book)
    periods = {period.month: period for period in year.periods}

    def figure(heading: str, name: str) -> Column[PumpOut]:
        def cell(row: PumpOut) -> Cell:
            period = periods.get(Month(row.month.value or ""))
            return f"{rounded(getattr(period, name), 0):,}" if period and getattr(period, name) else "0" * bool(period)

        return Column(heading, cell, numeric=True, width=1.15)

    if year.periods:
        yield BalanceChart(f"Balance of {book.name(structure)}", year.periods, room, passes_on=not is_last)
    columns: list[Column[PumpOut]] = [
        Column("Month", lambda row: Month(row.month.value or "").label[:3], width=0.75),
        column(PumpOut.emptied, width=1.15),
        column(PumpOut.amount, width=1.15),
        column(PumpOut.times, width=1.1),
        *([] if is_last else [column(PumpOut.to_field, width=0.85)]),
        figure("Inflow", "inflow"),
        figure("Pumped out", "pumped"),
        figure("Over the operating level" if is_last else "To the next storage", "over"),
        figure("Stored at month's end", "end"),
    ]
    yield Table("Balance", [book.slot(PumpOut, structure, month) for month in Month], columns, kind=PumpOut)
    if not is_last:
        yield Note(
            "It stays full and flows on unless it is pumped out. The days of storage assume that it starts empty."
        )


def _reduction(book: Book) -> Iterator[Block]:
    plan, full = book.form(Reduction), ContainmentLaw.of(book).cafo_storage.number("liquid")
    ends = (last for last in liquid_storage_and_hauling(book) if isinstance(last, Structure))
    short = is_cafo(book).is_true and any(
        less_than(days_of_storage(book, last), full).value if designed(book) else typed_shortfall(book, last)
        for last in ends
    )
    if short or not plan.is_blank:
        yield Section(Reduction.title, inputs(plan), citation="NR 243.17(4)(a)", printed=not plan.is_blank)


def layout(book: Book) -> Iterator[Block]:
    yield from as_built_notes(book)
    if not designed(book):
        yield Hint("This page fills in once a storage has a shape on the Dimensions page.")
        yield from _reduction(book)
        return

    def herd(last: Structure) -> Cell:
        if (largest := sizing.largest_herd(book, last)) is None:
            return "" if yearly_volume(book, last).is_blank else "No manure"
        return largest

    columns: list[Column[Structure]] = [
        Column("Storage", lambda last: series_name(book, last), width=2),
        Column("Unit", lambda last: unit_of(book, last), width=0.5),
        Column("Yearly volume", lambda last: yearly_volume(book, last), numeric=True),
        Column("Days of storage", lambda last: days_of_storage(book, last), numeric=True),
        Column("Days required", lambda last: sizing.days_required(book, last).text, numeric=True),
        Column("Largest herd (AU)", herd, numeric=True),
    ]
    today = sizing.largest_herd_today(book)
    summary: list[Block] = [
        Table("Days of storage", last_in_line(book), columns),
        Note(
            "Days are to the operating level, at the year's average inflow. The largest herd keeps the same mix of "
            "animals, and the same share of it in each storage. "
            "Worksheet 3 counts to ATCP 51's higher level, so it shows more days."
        ),
        Note(
            "Each balance below is a year of normal weather, once the plan repeats. What comes in is each source's "
            "yearly volume, shared out by days, or by precipitation for rain and runoff. "
            "Pump-outs come at the month's end."
        ),
    ]
    if today is not None:
        summary[2:2] = [today, Note("That is if all the herd's liquid waste went to the storage that stands today.")]
    yield Section("Days of storage", summary)
    yield from _reduction(book)
    for structure in storages(book):
        unit = unit_of(book, structure)
        title = f"{book.name(structure)}: month by month{f', in {unit}' if unit else ''}"
        yield Section(title, list(_months(book, structure)), key=structure.id)


DAYS = Sheet(
    "storage-days",
    "Days of storage and monthly balance",
    "ATCP 51.18(5), NR 243.17",
    short="Days and balance",
    part="Storage design",
    layout=layout,
    rules=[days_needed, cafo_storage, cafo_unchecked, cafo_solid_storage, stays_below, pump_outs_are_possible],
)
