"""What counts against a year's totals.

A year's report holds totals in place of the logs, so it is handed these objections in words when it is cut out.
"""

from collections.abc import Iterator

from core.book import Book, Extent, has_happened
from core.citing import Citation, Cited
from core.evidence import Objection, failures, shown_by
from core.logic import YES
from core.traced import spoken
from core.verdicts import Status
from worksheets.compost.materials import feedstocks
from worksheets.compost.production import finished_in, loads_in, sent_in
from worksheets.compost.receipts import receipt_size

_RECEIVED, _SENT = "received in", "sent out in"


def _handed(book: Book, subject: str, year: int) -> Iterator[Objection]:
    return (Objection(row.message.text, YES) for row in book.where(Cited, Cited.bears_on, f"{subject} {year}"))


def against_received(book: Book, year: int) -> Iterator[Objection]:
    """Loads that the site could not have held, and loads or batches that are dated in the future."""
    if book.extent is not Extent.WHOLE:
        yield from _handed(book, _RECEIVED, year)
        return
    for load in (load for each in feedstocks(book) for load in loads_in(book, each, year)):
        if (size := receipt_size(book, load)) and size.status is Status.NOT_MET:
            yield from shown_by(book, load, ~size.test)
        yield from shown_by(book, load, ~has_happened(book, load.date))
    for batch in finished_in(book, year):
        yield from shown_by(book, batch, ~has_happened(book, batch.finished))


def against_sent(book: Book, year: int) -> Iterator[Objection]:
    """More than was made, and entries that are dated in the future."""
    if book.extent is not Extent.WHOLE:
        yield from _handed(book, _SENT, year)
        return
    rows = sent_in(book, year)
    for batch in dict.fromkeys(book.follow(row.batch) for row in rows):
        yield from failures(book, "compost.batch-balance" if batch else "compost.ledger-balance", about=batch)
    for row in rows:
        yield from shown_by(book, row, ~has_happened(book, row.date))


def objections_in_words(book: Book, year: int) -> Iterator[Cited]:
    """The rows from which a year's report takes those objections."""
    for subject, find in ((_RECEIVED, against_received), (_SENT, against_sent)):
        for rank, each in enumerate(find(book, year) if book.extent is Extent.WHOLE else ()):
            yield Cited.storing(f"{subject} {year}", rank, Citation(Status.NOT_MET, spoken(each.words)))
