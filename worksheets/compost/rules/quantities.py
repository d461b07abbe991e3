"""NR 502.12(15)(b)3. and 4.: the receipts and the ledger, from which the annual report takes its tons."""

from collections.abc import Sequence

from core.model.book import Book, has_happened
from core.rules.declaring import rule
from core.rules.logs import Log
from core.rules.verdicts import Status, Verdict, complete, provided, require
from worksheets.compost.calc.ledger import batch_covers, ledger_entries, site_covers
from worksheets.compost.calc.receipts import days_of_receipts, loads_on
from worksheets.compost.records.logs import Batch, Outgoing, Receipt

CORRECT_THE_LEDGER = "Correct the ledger, or what the batch produced."


def _batch_ids_and_none(book: Book) -> Sequence[str | None]:
    return [*(batch.id for batch in book.rows(Batch)), None]


LOADS = Log.of_rows(days_of_receipts, loads_on)
LEDGER_ENTRIES = Log.of_rows(_batch_ids_and_none, ledger_entries)


@LOADS.rule("compost.receipt", "NR 502.12(15)(b)3.", "A receipt's date, material and quantity")
def receipt(book: Book, load: Receipt) -> Verdict:
    """The annual report gives the tons received of each type of material, so Headland asks of each load its date, its
    material, and its weight or volume.
    """
    feedstock = book.follow(load.material)
    typed = [feedstock.type] if feedstock else []
    entered = complete(load.date, load.material, *typed, load.tons if load.yards.is_blank else load.yards)
    return provided(has_happened(book, load.date), entered, "Correct the date.")


@LEDGER_ENTRIES.rule("compost.ledger-entry", "NR 502.12(15)(b)4.", "A ledger entry's date, use and quantity")
def ledger_entry(book: Book, row: Outgoing) -> Verdict:
    """The annual report gives the compost that was sold, given away or used, so Headland asks of each entry its date,
    its use, its weight or volume, and whether it was class A.
    """
    entered = complete(row.date, row.use, row.class_a, row.tons if row.yards.is_blank else row.yards)
    return provided(has_happened(book, row.date), entered, "Correct the date.")


def _batches_in_the_ledger(book: Book) -> Sequence[Batch]:
    return [batch for batch in book.rows(Batch) if ledger_entries(book, batch.id)]


@rule(
    "compost.batch-balance",
    "NR 502.12(15)(b)3., 4.",
    "Compost sent out is within what the batch produced",
    each=_batches_in_the_ledger,
    in_log=True,
)
def batch_balance(book: Book, batch: Batch) -> Verdict:
    """This is Headland's own check. No more may leave a batch than it made, allowing for rain and loose loading."""
    return require(batch_covers(book, batch), CORRECT_THE_LEDGER)


@rule(
    "compost.ledger-balance", "NR 502.12(15)(b)3., 4.", "Compost sent out is within what the site produced", in_log=True
)
def ledger_balance(book: Book) -> Verdict | None:
    """This is Headland's own check. No more may leave the site than its batches and its opening stock held.

    Entries that name their batch are tested against it, so this is only for a ledger with some that do not.
    """
    if not ledger_entries(book, None):
        return None
    verdict = require(site_covers(book), "Correct the ledger, or enter the batches that it came from.")
    words = "These entries are compared with the finished batches." if verdict.status is Status.NEEDS_INPUT else ""
    return verdict.saying(words)
