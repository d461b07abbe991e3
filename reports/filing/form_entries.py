"""Where the boxes of a filled form disagree with the filing's embedded data.

The form's own words are only pixels, so each box is found by the place that the filing states for it.
"""

import re
from collections.abc import Sequence

from core.files.pdfium import open_pdf
from core.values.traced import Place
from reports.documents.embedded import Embedded
from reports.documents.envelope import EntryOnForm
from reports.documents.wording import Wording
from reports.filing.agreement import Disagreement
from reports.filing.page_text import Cell, Row, visible_lines
from reports.pdf.style import printable

_PAGE_NUMBER = re.compile(r"Page (\d+) of")


def read_form(
    filing: Embedded, pdf: bytes, name: str, pages: Sequence[Sequence[Row]]
) -> tuple[list[Disagreement], Sequence[Sequence[Row]]]:
    """The disagreements on any form's pages, and all the pages with the form's emptied."""
    if filing.form is None:
        return [], pages
    first = _pages_in_front(pages)
    own = range(first, min(first + filing.form.pages, len(pages)))
    with open_pdf(pdf, name) as document:
        loaded = {index - first + 1: document[index] for index in own}
        lines = {at: (page.get_height(), visible_lines(page, page.get_textpage())) for at, page in loaded.items()}
    wording = Wording(filing.printout)
    found = (_compare(filing, wording, each, *lines[each.page]) for each in filing.form.entries if each.page in lines)
    return list(filter(None, found)), [[] if index in own else rows for index, rows in enumerate(pages)]


def _pages_in_front(pages: Sequence[Sequence[Row]]) -> int:
    """How many pages were added before the first, such as a county's cover sheet."""
    footers = ((index, cell.text) for index, rows in enumerate(pages, 1) if rows for cell in rows[-1])
    shifts = [index - int(found[1]) for index, text in footers if (found := _PAGE_NUMBER.search(text))]
    return max(max(shifts, key=shifts.count, default=0), 0)


def _compare(
    filing: Embedded, wording: Wording, box: EntryOnForm, height: float, lines: Sequence[Cell]
) -> Disagreement | None:
    book, (table, id, name), (left, top, right, bottom) = filing.book, box.entry, box.rect
    record = book.get(book.catalog.tables[table], id) if table in book.catalog.tables else None
    if record is None or name not in record.fields:
        return None
    inside = (
        each.text
        for each in lines
        if left < (each.left + each.right) / 2 < right and top < height - each.first_baseline - each.size / 3 < bottom
    )
    printed, value = " ".join(inside), record.fields[name].of(record)
    if _bare(printed) in (_bare(printable(wording.text(value, unit=unit))) for unit in (True, False)):
        return None
    return Disagreement(book.describe(Place(record, record.fields[name])), box.page, printed or "nothing", value.text)


def _bare(text: str) -> str:
    """Text without what wrapping, or a box with a cell for each digit, takes from it. A minus sign stays."""
    return re.sub(r"(?<=.)[-\x02\ufffe]|[()]", "", "".join(text.split()))
