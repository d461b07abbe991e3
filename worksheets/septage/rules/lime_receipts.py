"""Whether the lime on the receipts could have treated the loads that were limed."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from operator import attrgetter

from core.model.book import Book, derived, has_rows
from core.programs.evidence import Objection, upheld
from core.rules.amounts import Amount, covered
from core.rules.verdicts import Verdict, require
from core.values.logic import Fact, answered, asking_for
from core.values.quantities import Quantity
from worksheets.septage.calc.applications import SeptageApplication
from worksheets.septage.records.loads import LimeReceipt, Load
from worksheets.septage.rules.logs import APPLICATIONS

LEAST_DOSE = Quantity(Decimal("0.002"), unit="lb/gal")
"""A little less quicklime than brings pure water to pH 12. No rule sets it, and septage takes several times more."""


@derived
def lime_lasts(book: Book, receipt: LimeReceipt) -> Fact:
    """Whether the receipt is on file, and the lime bought so far could have lasted until the next one."""
    return upheld(book, answered(receipt.date, receipt.copy), _too_little_lime, receipt)


def _too_little_lime(book: Book, receipt: LimeReceipt) -> Iterator[Objection]:
    """A shortfall asks for the missing receipts, and fails nothing."""
    later = {
        each: day for each in book.rows(LimeReceipt) if (day := each.date.value) and each.date.after(receipt.date).value
    }
    until = min(later.values(), default=date.max)
    bought = [Amount(each.pounds) for each in book.rows(LimeReceipt) if each not in later]
    used = [
        Amount((gallons * LEAST_DOSE).named("Lime", "lb", 0))
        for row in book.rows(Load)
        if Load.first_ph.raw(row) is not None and (Load.disposed.raw(row) or date.max) < until
        for gallons in [row.gallons if row.unloaded.value is None else row.unloaded]
    ]
    enough = covered(book, used, bought, "The least lime that those loads took", "Lime bought")
    if enough.value is False:
        yield Objection(" ".join([*enough.reasons(), "Enter the other receipts."]), asking_for(receipt.pounds))


@APPLICATIONS.rule(
    "septage.lime-receipts",
    "NR 113.11(3)(c)4.",
    "Lime receipts",
    attrgetter("limed"),
    attrgetter("on_surface"),
)
def lime_receipts(book: Book, pour: SeptageApplication) -> Verdict | None:
    if pour.logged is None:
        return None
    earlier = [
        each for each in book.rows(LimeReceipt) if each.pounds.value != 0 and not each.date.after(pour.day).value
    ]
    latest = max(earlier, key=lambda each: str(each.date.value or ""), default=None)
    return require(lime_lasts(book, latest) if latest else has_rows(LimeReceipt, ()))
