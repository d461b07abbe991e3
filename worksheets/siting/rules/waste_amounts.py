"""TODO What the herd, the log and the plan show of the waste that is made, and of the share that is applied to land."""

from collections.abc import Iterator
from decimal import Decimal

from core.model.book import Book
from core.programs.evidence import Objection, shown_by
from core.values.logic import answered, more_than
from core.values.quantities import Quantity, total
from core.values.traced import Traced
from core.values.units import WHOLE
from worksheets.siting.calc.spreading_records import spreading_records
from worksheets.siting.calc.waste_amounts import in_tons
from worksheets.storage.calc.routing import all_streams
from worksheets.storage.records.balance import PumpOut

DRAWN_FROM_STOCK = Quantity(Decimal("1.25"))
"""No rule sets it. A year's spreading may be this many times its share, since storage can be drawn down."""


def more_is_spread(book: Book, share: Quantity, change: Traced[str]) -> Iterator[Objection]:
    """A stated change of practice sets aside the log, and never the plan."""
    records, with_log = spreading_records(book), not change.is_answer
    if share.value == 0:
        yield from records.applications_to_land(with_log=with_log)
        for pump_out in book.rows(PumpOut):
            yield from shown_by(book, pump_out, pump_out.to_field)
    elif share.value != WHOLE.value and (streams := all_streams(book)):
        made = total(in_tons(each.yearly, each.measure.value).given(each.measure) for each in streams)
        stated = (made * share / WHOLE).named("That share of the yearly waste", "tons", 0)
        for period, tons in records.tons_spread(with_log=with_log).items():
            spread = Quantity(tons).named(period, "tons", 0)
            if more_than(spread, stated * DRAWN_FROM_STOCK).is_true:
                yield Objection(f"{period}: {spread}. {stated.label}: {stated}.", answered(share))
