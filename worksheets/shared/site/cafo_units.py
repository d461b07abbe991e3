"""NR 243.05: the two animal unit totals that decide whether an operation is a large CAFO."""

from collections import defaultdict
from collections.abc import Callable

from core.model.book import Book, has_rows
from core.values.logic import Fact, at_least
from core.values.quantities import Quantity, constant, greatest, total
from worksheets.shared.law import CafoLaw
from worksheets.shared.site.herd import HerdGroup, Livestock, Unlisted, entered_groups

HeadCount = Callable[[HerdGroup], Quantity]

_ROWS = {
    Livestock.DAIRY_COWS: "cows",
    Livestock.DAIRY_CALVES: "calves",
    # NR 243 counts beef calves as steers from 400 lb, and the herd does not say how many are lighter.
    Livestock.BEEF_CALVES: "steers",
    Livestock.BEEF_CATTLE: "steers",
    Livestock.OVERFLOW_BROILERS: "wet-chickens",
    Livestock.LIQUID_POULTRY: "wet-chickens",
    Livestock.WET_LOT_DUCKS: "wet-ducks",
    Livestock.DRY_LOT_DUCKS: "dry-ducks",
}


def cafo_factor(book: Book, group: HerdGroup, column: str) -> Quantity:
    if group.livestock is Livestock.GOATS:
        return book.form(Unlisted).goats
    return CafoLaw.of(book).unit_factors.number(_ROWS.get(group.livestock, group.livestock), column)


def head_requested(group: HerdGroup) -> Quantity:
    return group.head


def head_kept(group: HerdGroup) -> Quantity:
    """The head kept today, or the head requested where that is blank."""
    return group.head_today.otherwise(group.head)


def _counted(book: Book, count: HeadCount) -> list[HerdGroup]:
    return [group for group in entered_groups(book) if count(group).value != 0]


def _others(book: Book, column: str) -> list[Quantity]:
    """The animal units of the types that the herd of ATCP 51 has no row for."""
    table, heads = CafoLaw.of(book).unit_factors, book.form(Unlisted)
    return [
        each.of(heads) * table.number(each.name, column) for each in (Unlisted.veal, Unlisted.horses) if each.raw(heads)
    ]


def _any_kept(book: Book) -> Fact:
    return has_rows(HerdGroup, [*entered_groups(book), *_others(book, "combined")])


def combined_units(book: Book, count: HeadCount = head_requested) -> Quantity:
    """The total over all animal types, by the combined factors."""
    listed = (count(group) * cafo_factor(book, group, "combined") for group in _counted(book, count))
    units = total([*listed, *_others(book, "combined")])
    return units.given(_any_kept(book)).named("Combined animal units, NR 243", "AU")


def individual_units(book: Book, count: HeadCount = head_requested) -> Quantity:
    """The largest total for any one animal type, by the individual factors."""
    table, types = CafoLaw.unit_factors.shipped, defaultdict(list)
    for group in _counted(book, count):
        row = _ROWS.get(group.livestock, group.livestock)
        together = row in table.rows and table.rows[row].group
        types[together or row].append(count(group) * cafo_factor(book, group, "individual"))
    largest = greatest(constant(0), *map(total, types.values()), *_others(book, "individual"))
    return largest.given(_any_kept(book)).named("Individual animal units, NR 243", "AU")


def is_large_cafo(book: Book, count: HeadCount, percent: int = 100) -> Fact:
    """Whether either total reaches this share of a large CAFO's."""
    threshold = CafoLaw.of(book).large_cafo
    limit = threshold if percent == 100 else threshold * percent / 100
    return at_least(combined_units(book, count), limit) | at_least(individual_units(book, count), limit)
