"""TODO The ledger of compost that is sold, given away or used."""

from collections.abc import Sequence

from core.model.book import Book, has_happened
from core.rules.declaring import rule
from core.rules.logs import Log
from core.rules.verdicts import Status, Verdict, complete, flag, provided, require
from core.values.logic import all_of, answered
from worksheets.compost.calc.laboratory import samples_of
from worksheets.compost.calc.ledger import batch_covers, ledger_entries, site_covers
from worksheets.compost.records.logs import Batch, Outgoing
from worksheets.compost.rules.class_a import is_class_a

_UNTESTED = "It left as class A before the batch was first sampled. Confirm with DNR that the later test covers it."
_OVERDRAWN = "Correct the ledger, or what the batch produced."


def _batches(book: Book) -> Sequence[str | None]:
    return [*(batch.id for batch in book.rows(Batch)), None]


LEDGER_ENTRIES = Log.of_rows(_batches, ledger_entries)


@LEDGER_ENTRIES.rule("compost.ledger-entry", "NR 502.12(15)(b)4.", "A ledger entry's date, use and quantity")
def ledger_entry(book: Book, row: Outgoing) -> Verdict:
    entered = complete(row.date, row.use, row.class_a, row.yards if row.yards.value is not None else row.tons)
    return provided(has_happened(book, row.date), entered, "Correct the date.")


@LEDGER_ENTRIES.rule("compost.class-a-claim", "NR 502.12(16)", "Compost sent out as class A")
def class_a_claim(book: Book, row: Outgoing) -> Verdict | None:
    if not row.class_a.value:
        return None
    if (batch := book.follow(row.batch)) is None:
        return require(answered(row.batch))
    verdict = is_class_a(book, batch).under("")
    if (enough := batch_covers(book, batch)).value is False:
        verdict = provided(enough, verdict, _OVERDRAWN)
    untested = all_of(*(row.date.before(each.date) for each in samples_of(book, batch)))
    if verdict.status is Status.MET and (doubt := flag(untested, _UNTESTED)):
        verdict = doubt
    return provided(~row.date.before(batch.finished), verdict, "It left before the batch was finished.")


def _drawn_on(book: Book) -> Sequence[Batch]:
    return [batch for batch in book.rows(Batch) if ledger_entries(book, batch.id)]


@rule(
    "compost.batch-balance",
    "NR 502.12(15)(b)3., 4.",
    "No more leaves a batch than it made",
    each=_drawn_on,
    in_log=True,
)
def batch_balance(book: Book, batch: Batch) -> Verdict:
    return require(batch_covers(book, batch), _OVERDRAWN)


@rule("compost.ledger-balance", "NR 502.12(15)(b)3., 4.", "No more leaves the site than it made", in_log=True)
def ledger_balance(book: Book) -> Verdict | None:
    """Entries that name their batch are tested against it, so this is only for a ledger with some that do not."""
    if not ledger_entries(book, None):
        return None
    verdict = require(site_covers(book), "Correct the ledger, or enter the batches that it came from.")
    words = "These entries are compared with the finished batches." if verdict.status is Status.NEEDS_INPUT else ""
    return verdict.saying(words)
