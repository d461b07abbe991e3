"""The headline figures, each as a formula that says “Out of date” once it can no longer be trusted.

A formula follows only the numbers in it. The figure also rests on everything else that was read to work it out, and on
each comparison that chose a path on the way. It is current while none of the former has changed and all of the latter
come out as they did.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from decimal import Decimal

from core.model.book import Book, derived
from core.model.records import Record
from core.programs.catalog import all_figures
from core.values.logic import Comparison, comparisons_made
from core.values.numbers import plain
from core.values.quantities import Quantity
from core.values.traced import PlaceKey, places, walk
from reports.spreadsheet.changes import Changes
from reports.spreadsheet.formulas import Formulas
from reports.spreadsheet.page import Formula

OUT_OF_DATE = "Out of date"


@derived
def _figure(book: Book, key: str) -> Quantity:
    return all_figures(book, {key})[key]


def headline_formula(book: Book, key: str, formulas: Formulas, changes: Changes) -> Formula:
    """It works the figure out afresh, so give it a copy of the book."""
    sources = book.watched()
    with comparisons_made() as comparisons:
        figure = _figure(book, key)
    followed = formulas.inputs_followed(figure)
    guards = list(_guards(comparisons, followed, formulas))
    read = _entries_read(book, sources)
    counts = [cell for table, names in read.items() for cell in changes.counts(table, names)]
    own = [term for place in sorted(followed) for term in _own_change(book, place, formulas)]
    compared = {node.origin for node in walk(each for each in comparisons if not formulas.decides(each))}
    law = [f"-({cell}<>{plain(value)})" for cell, value in sorted(formulas.law_followed(figure, compared).items())]
    doubts = changes.total([*counts, *own, changes.to_law, *law, *guards])
    live = formulas.of(figure)
    now = live.expression if isinstance(live, Formula) else plain(live) if isinstance(live, Decimal) else '""'
    expression = f'IF(AND({changes.any},{doubts}>0),"{OUT_OF_DATE}",{now})'
    return Formula(expression, "" if figure.value is None else figure.value, figure.places)


def _entries_read(book: Book, sources: Iterable[Hashable]) -> dict[str, set[str] | None]:
    """By table, the entries among what the book's results have read. None is all of them, as a log is read."""
    read: defaultdict[str, set[str]] = defaultdict(set)
    for first, *rest in (source for source in sources if isinstance(source, tuple) and source):
        if isinstance(first, Record):
            read[first.table].update(rest)
        elif first in book.catalog.tables:
            read[first].update(rest[:1])
    kinds = {table: book.catalog.tables[table] for table in read}
    return {
        table: names | {field.name for field in kinds[table].key} if book.follows_fields(kinds[table]("", {})) else None
        for table, names in read.items()
    }


def _own_change(book: Book, place: PlaceKey, formulas: Formulas) -> list[str]:
    """Takes a followed cell back out of its column's count, for as long as it holds a number."""
    table, id, name = place
    row, cell = book.get(book.catalog.tables[table], id), formulas.input_cell(place)
    exported = row.values.get(name) if row else None
    if row is None and book.catalog.tables[table].key:
        return []
    differs = f"{cell}<>{plain(exported)}" if isinstance(exported, Decimal) else "TRUE"
    return [f"-AND(ISNUMBER({cell}),{differs})"]


def _guards(comparisons: Sequence[Comparison], followed: set[PlaceKey], formulas: Formulas) -> Iterator[str]:
    """For each comparison that a followed number could turn, a count of 1 if it has turned.

    Where no formula can tell, that number is taken out of `followed`.
    """
    seen = set()
    for comparison in comparisons:
        at_stake = followed.intersection(place.key for place in places([comparison]))
        if comparison.value is not None and at_stake and not formulas.decides(comparison):
            followed -= at_stake - formulas.inputs_followed(comparison)
            if at_stake & followed and (guard := formulas.has_turned(comparison)) not in seen:
                seen.add(guard)
                yield guard
