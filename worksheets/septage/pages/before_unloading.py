"""The page on which a driver asks where the next load may go, how thinly, and on what conditions."""

from collections.abc import Iterator
from functools import partial

from core.layout.blocks import Action, Block, Column, Hint, Note, Rated, Section, Table
from core.layout.charts import Bars
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.verdicts import Remedy, Status
from core.values.quantities import Quantity
from core.values.traced import filled
from worksheets.septage.calc.next_load import gallons_left_on
from worksheets.septage.records.loads import NextLoad, Waste
from worksheets.septage.records.sites import SeptageField, all_sites
from worksheets.septage.rules.next_load import Fit, fit_on
from worksheets.shared.land.soil import Method


def _answer(fit: Fit) -> Rated:
    if fit.status is Status.MET:
        return Rated(fit.status, "Go, if limed" if fit.needs_lime else "Go, if suitable")
    return Rated(fit.status, "Not known" if fit.status is Status.NEEDS_INPUT else "No")


def layout(book: Book) -> Iterator[Block]:
    load, now, sites = book.form(NextLoad), book.as_of, all_sites(book)
    fresh = Remedy(
        f"Start afresh for {now.text}", [(load, NextLoad.disposed, now.value), (load, NextLoad.wintry, None)]
    )
    lines: list[Block] = [] if load.disposed.value == now.value else [Action(fresh)]
    lines += [load.disposed, load.waste, load.gallons.measured_in("gal"), load.grease_share, load.method]
    lines += [load.hours, load.pathogens] if load.method.value is Method.INCORPORATED else []
    lines += [load.wintry, *([load.pumping] if load.wintry.value and load.waste.value is Waste.SEPTIC else [])]
    yield Section("This load", [*lines, load.strip, load.width])
    fit = partial(fit_on, book)
    columns: list[Column[SeptageField]] = [
        Column("Field", book.name, width=1.3),
        Column("Answer", lambda site: _answer(fit(site)), width=1.4),
        Column("Maximum rate (gal/acre)", lambda site: fit(site).rate, numeric=True),
        Column("Minimum acres", lambda site: fit(site).acres, numeric=True, width=0.8),
        Column("Drive at least (ft)", lambda site: fit(site).length, numeric=True),
        Column("Limited by", lambda site: fit(site).words, width=3.6),
    ]
    hint = Hint("With no strip named, these hold anywhere on the field. A strip that has had less may take more.")
    conditions = " ".join(dict.fromkeys(each for site in sites for each in fit(site).conditions))
    proviso = [Note(f"Go only if all of this holds. {conditions}")] if conditions else []
    table = Table("Where it fits", sites, columns, empty="No site is listed yet.")
    yield Section("Where it fits", [*proviso, table, hint])
    left = [(book.name(site), gallons_left_on(book, site)) for site in sites]
    yield from _gallons_left("this week", [(name, gallons.week) for name, gallons in left])
    yield from _gallons_left("this year", [(name, gallons.year) for name, gallons in left])


def _gallons_left(period: str, bars: list[tuple[str, Quantity]]) -> Iterator[Block]:
    if filled(gallons for _, gallons in bars):
        yield Section(f"Gallons left {period}, on the whole field", [Bars(f"Gallons left {period}", bars)])


BEFORE_UNLOADING = Sheet("septage-before", "Before unloading", "NR 113.09", layout=layout)
