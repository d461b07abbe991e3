"""TODO"""

from core.model.book import Book, derived, has_happened
from core.values.days import Day
from core.values.logic import claimed
from core.values.quantities import constant
from worksheets.septage.calc.lime import is_lime_stabilized
from worksheets.septage.calc.loads import loads_with_no_destination
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Load, Pathogens, Unloading
from worksheets.septage.records.sites import SeptageField, all_sites
from worksheets.shared.land.soil import Method

WAITING_PERIODS = ("any-crop", "touching", "roots", "grazing", "turf", "high-access", "low-access")


@derived
def longest_waits(book: Book, site: SeptageField) -> dict[str, tuple[Load, Day]]:
    """For each wait that applies, the load that ends it last."""
    longest = {}
    for wait in WAITING_PERIODS:
        ends = [
            (row, day) for row in loads_on(book, site) if (day := first_day_allowed(book, site, row, wait)) is not None
        ]
        if ends:
            longest[wait] = max(ends, key=lambda end: end[1].or_latest)
    return longest


def deciding_loads(book: Book) -> list[Load]:
    """These alone give the same days as the whole log, so a report that prints them can be worked again."""
    rows = [*loads_with_no_destination(book)]
    for site in all_sites(book):
        rows += [*last_loads(book, site), *(row for row, _ in longest_waits(book, site).values())]
    return list(dict.fromkeys(rows))


def loads_on(book: Book, site: SeptageField) -> list[Load]:
    return list(book.where(Load, Load.site, site.id))


def last_loads(book: Book, site: SeptageField) -> list[Load]:
    """Those of the last day, and any that has no date."""
    last = max((row.disposed.or_earliest for row in loads_on(book, site)), default=None)
    return [row for row in loads_on(book, site) if row.disposed.value in (last, None)]


@derived
def _aired(book: Book, site: SeptageField) -> list[Load]:
    """The tillage that is entered follows the last day's loads. Earlier ones may have been tilled in at once."""
    if not claimed(has_happened(book, site.worked_in)).value:
        return []
    rows, period = last_loads(book, site), SeptageLaw.of(book).waits.number("aired")
    lay = (row.method.is_(Method.SURFACE) & ~site.worked_in.before(row.disposed.plus(period)) for row in rows)
    return rows if all(each.value for each in lay) else []


def first_day_allowed(book: Book, site: SeptageField, row: Unloading, wait: str) -> Day | None:
    """The day after the period ends, unless lime lifts it."""
    law = SeptageLaw.of(book)
    may_lift = law.waits.shipped.tagged(wait, "unlimed") and row.pathogens.value is Pathogens.LIME
    if may_lift and isinstance(row, Load) and is_lime_stabilized(law, row).value:
        return None
    period = "aired-roots" if wait == "roots" and row in _aired(book, site) else wait
    return row.disposed.plus(law.waits.number(period)).plus(constant(1, "days"), law.waits.shipped.rows[period].label)
