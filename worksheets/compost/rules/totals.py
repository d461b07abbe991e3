"""The records that count against the totals of a year's report under NR 502.12(15)(b)3. and 4.

A printed report holds totals in place of the logs, so it stores these objections in words when it is made.
"""

from collections.abc import Iterator

from core.model.book import Book, Extent, has_happened
from core.programs.evidence import Objection, failures, shown_by
from core.rules.amounts import Amount, covered
from core.rules.citing import Citation, Cited
from core.rules.verdicts import Status
from core.values.logic import YES
from core.values.traced import spoken
from core.values.units import POUNDS_PER_TON
from worksheets.compost.calc.materials import density, feedstocks
from worksheets.compost.calc.production import finished_in, loads_in, produced, received, sent_in, years_with_records
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.materials import Origin
from worksheets.compost.rules.quantities import batch_balance, ledger_balance
from worksheets.compost.rules.tier import receipt_size

_RECEIVED, _SENT = "received in", "sent out in"
_MOST_GAIN_FROM_WATER = 2
"""Water may leave compost so many times as heavy as its dry raw materials. No rule sets it."""


def _stored_objections(book: Book, subject: str, year: int) -> Iterator[Objection]:
    return (Objection(row.message.text, YES) for row in book.where(Cited, Cited.bears_on, f"{subject} {year}"))


def _more_produced_than_supplied(book: Book, year: int) -> Iterator[Objection]:
    """A farm's or a household's own material may come with no receipt. A site in its first year began with none."""
    taken, opened = feedstocks(book), book.form(Approval).opened.value
    if not taken or any(not each.origin.is_(Origin.OFF_SITE).is_true for each in taken):
        return
    raw = [each.tons for each in received(book, year)]
    if opened is None or opened.year < year or min(years_with_records(book), default=year) < year:
        raw += [each.on_site * density(book, each) / POUNDS_PER_TON for each in taken]
    made = Amount(produced(book, year).tons.named("Produced", "tons", 0))
    supplied = "Twice what was received or could have been on site"
    enough = covered(book, [made], [Amount(each * _MOST_GAIN_FROM_WATER) for each in raw], "Produced", supplied)
    if enough.is_false:
        yield Objection(" ".join(enough.reasons()), ~enough)


def against_received(book: Book, year: int) -> Iterator[Objection]:
    """The objections to the tons received and produced: loads too large for the site, dates in the future, and more
    produced than came in.
    """
    if book.extent is not Extent.WHOLE:
        yield from _stored_objections(book, _RECEIVED, year)
        return
    for load in (load for each in feedstocks(book) for load in loads_in(book, each, year)):
        if (size := receipt_size.check(book, load)) and size.status is Status.NOT_MET:
            yield from shown_by(book, load, ~size.test)
        yield from shown_by(book, load, ~has_happened(book, load.date))
    for batch in finished_in(book, year):
        yield from shown_by(book, batch, ~has_happened(book, batch.finished))
    yield from _more_produced_than_supplied(book, year)


def against_sent(book: Book, year: int) -> Iterator[Objection]:
    """The objections to the tons sent out: more than was produced, and dates in the future."""
    if book.extent is not Extent.WHOLE:
        yield from _stored_objections(book, _SENT, year)
        return
    rows = sent_in(book, year)
    for batch in dict.fromkeys(book.follow(row.batch) for row in rows):
        yield from failures(book, batch_balance.id if batch else ledger_balance.id, about=batch)
    for row in rows:
        yield from shown_by(book, row, ~has_happened(book, row.date))


def objections_in_words(book: Book, year: int) -> Iterator[Cited]:
    """The rows from which a year's report takes those objections."""
    for subject, find in ((_RECEIVED, against_received), (_SENT, against_sent)):
        for rank, each in enumerate(find(book, year) if book.extent is Extent.WHOLE else ()):
            yield Cited.storing(f"{subject} {year}", rank, Citation(Status.NOT_MET, spoken(each.words)))
