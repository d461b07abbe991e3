"""The blank sheet on which temperatures and turnings are written down in the yard."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.rules.findings import Finding
from reports.documents.parts import Column, Cover, Part, Prose, Table, Worded
from reports.documents.sentences import facility_name
from worksheets.compost.calc.batches import all_batches, is_running
from worksheets.compost.law import ProcessLaw

_LINES = 19
_WIDTHS = {
    "Batch": 1.6,
    "Date": 1,
    "Time": 1,
    "Probe 1 (°F)": 1,
    "Probe 2 (°F)": 1,
    "Probe 3 (°F)": 1,
    "Turned": 0.8,
    "Initials": 0.8,
}


def yard_sheet(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    law = ProcessLaw.of(book)
    running = [batch for batch in all_batches(book) if is_running(book, batch)]
    names = Worded(", ".join(map(book.name, running)) or "none", [batch.name for batch in running])
    advice = Prose(
        "Running batches: ",
        names,
        ". A day counts if every probe reads ",
        law.hot,
        " or more. Aerate at ",
        law.aeration,
        ".",
    )
    yield Cover("Temperature and turning sheet", facility_name(book), parts=[advice])
    columns: list[Column[int]] = [Column(heading, lambda _: "", width=width) for heading, width in _WIDTHS.items()]
    yield Table(range(_LINES), columns, boxed=True)
