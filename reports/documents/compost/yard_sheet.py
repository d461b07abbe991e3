"""The sheet on which a day's temperatures and turnings are written down in the yard. It is laid out as the grid is."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.rules.findings import Finding
from reports.documents.parts import Cell, Column, Cover, Part, Prose, Table
from reports.documents.sentences import facility_name
from worksheets.compost.calc.batches import all_batches
from worksheets.compost.calc.day_lines import was_running
from worksheets.compost.law import ProcessLaw
from worksheets.compost.pages.day_grid import SHEET_TITLE, grid_columns

_LEAST_LINES, _SPARE_LINES = 14, 2


def yard_sheet(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    law, today = ProcessLaw.of(book), book.as_of.or_latest
    advice = Prose(
        "Use one sheet for each day. A day counts if every probe reads ",
        law.hot,
        " or more. Aerate at ",
        law.aeration,
        ". A static pile or vessel needs the time. Moisture, oxygen and a note are optional.",
    )
    yield Cover(SHEET_TITLE, facility_name(book), parts=[advice])
    yield Prose("Date: ______________________")
    names: list[Cell] = [batch.name for batch in all_batches(book) if was_running(book, batch, today)]
    names += [""] * max(_SPARE_LINES, _LEAST_LINES - len(names))
    first, *rest = grid_columns(book, today)
    blank: list[Column[Cell]] = [Column(each.heading, lambda _: "", width=each.width) for each in rest]
    yield Table(names, [Column(first.heading, lambda name: name, width=first.width), *blank], boxed=True)
