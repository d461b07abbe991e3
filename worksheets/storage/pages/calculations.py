"""Calculation sheets that a second engineer can check by hand. They are the trace of the figures."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Column, Hint, Note, Section, Table
from core.model.book import Book
from core.programs.sheets import Sheet
from core.values.quantities import Quantity
from core.values.working import Step, in_order
from worksheets.shared.site.people import Engineer, engineer_details
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.balance import monthly_inflow
from worksheets.storage.calc.capacity import area_of, duration, rating
from worksheets.storage.calc.climate import precipitation
from worksheets.storage.calc.levels import (
    additive_volume,
    days_of_storage,
    maximum_operating_level,
    operating_volume,
    series_name,
)
from worksheets.storage.calc.routing import own_streams
from worksheets.storage.calc.sizing import days_with_herd, largest_herd, largest_herd_today
from worksheets.storage.calc.structures import basin_of, designed, last_in_line, storages
from worksheets.storage.pages.notices import as_built_notes
from worksheets.storage.records.climate import Month
from worksheets.storage.rules.capacity import design_engineer

_COLUMNS: list[Column[Step]] = [
    Column("Figure", lambda step: step.label, width=1.5),
    Column("Formula, then its inputs", lambda step: "\n= ".join(step.sides[:-1]), width=3.5),
    Column("Result", lambda step: step.result, numeric=True, width=1.05),
    Column("Source", lambda step: step.source, width=1.5),
]


def _levels(book: Book, structure: Structure) -> list[Quantity]:
    rated = rating(book, structure)
    figures = [rated.capacity, rated.usable, additive_volume(book, structure), operating_volume(book, structure)]
    if basin := basin_of(book, structure):
        highest = maximum_operating_level(book, structure)
        figures += [highest, basin.volume(highest, "that level, as a check"), area_of(book, structure)]
    return figures


def _herds(book: Book) -> Iterator[Quantity]:
    """A search finds each, so it is shown by the days that it leaves, and that one more animal unit would."""
    for last in last_in_line(book):
        if (largest := largest_herd(book, last)) is not None:
            for herd, words in ((largest, "with that herd"), (largest + 1, "with 1 AU more")):
                yield days_with_herd(book, last, herd).labelled(f"Days of storage {words}, {series_name(book, last)}")
    if (today := largest_herd_today(book)) is not None:
        yield today


def _subjects(book: Book) -> Iterator[tuple[str, Sequence[Quantity]]]:
    for each in storages(book):
        yield f"What enters {book.name(each)} in a year", [stream.yearly for stream in own_streams(book, each)]
        yield f"Volumes and levels of {book.name(each)}", _levels(book, each)
    yield (
        "Days of storage",
        [
            *(duration(book, each) for each in storages(book)),
            *(days_of_storage(book, last) for last in last_in_line(book)),
        ],
    )
    yield "The largest herd", list(_herds(book))
    for each in (each for each in storages(book) if own_streams(book, each)):
        yield f"What enters {book.name(each)} each month", [monthly_inflow(book, each, month) for month in Month]


def engineer_section(book: Book) -> Section:
    engineer = book.form(Engineer)
    return Section("Engineer", [*engineer_details(engineer), engineer.checked_by], printed=False)


def layout(book: Book) -> Iterator[Block]:
    yield from as_built_notes(book)
    if not designed(book):
        yield Hint("This page fills in once a storage has a shape on the Dimensions page.")
        return
    yield Note(
        "Each line uses only entries and the lines before it. Figures are rounded for printing and carried unrounded, "
        "so a check by hand may differ in the last digit. AWMFH is the Agricultural Waste Management Field Handbook."
    )
    subjects = [(title, figures) for title, figures in _subjects(book) if figures]
    groups = in_order([figures for _, figures in subjects], shown=[precipitation(book, month) for month in Month])
    for number, ((title, _), steps) in enumerate(zip(subjects, groups, strict=True), 1):
        table = Table(title, steps, _COLUMNS, empty="Its volumes are typed.")
        yield Section(f"Sheet {number}. {title}", [table], key=str(number))
    yield engineer_section(book)


CALCULATIONS = Sheet(
    "storage-calculations",
    "Calculation sheets",
    "ATCP 51.18(5)",
    part="Storage design",
    layout=layout,
    rules=[design_engineer],
)
