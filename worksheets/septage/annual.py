"""NR 113.11(3)(a) and (b): a calendar year's figures for DNR's forms, and their reconciliation."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from core.layout.blocks import Block, Boxes, Column, Hint, Note, Section, Table, column
from core.model.book import Book, derived, due_first, folded, has_rows
from core.model.fields import DateField, NumberField, TextField, YearField, YesNoField
from core.model.records import Form, Slot
from core.programs.catalog import Deadline
from core.programs.evidence import Objection, shown_by, upheld
from core.programs.sheets import Sheet
from core.rules.verdicts import Status, Verdict, advise, complete, not_applicable, require, worst
from core.values.days import Day
from core.values.logic import Fact, all_of, answered, at_most, equal, more_than
from core.values.quantities import Quantity, constant, greatest, least, total
from core.values.traced import Traced
from worksheets.land.crops import crop_year_of
from worksheets.septage.business import NOT_A_FARMER, identity, in_charge_signs
from worksheets.septage.certifications import loads_lost
from worksheets.septage.law import SeptageLaw
from worksheets.septage.loads import Load, Outlet, OutletKind, Waste
from worksheets.septage.objections import claims_truly
from worksheets.septage.rates import net_nitrogen
from worksheets.septage.sites import Approval, Request, SeptageField, crop_in, seasons_of, site_link
from worksheets.site.reporting import sent_on_time, yearly_date

ANNUAL = Sheet("septage-annual", "Annual reports", "NR 113.11(3)(a), (b)")
FILED = Sheet("septage-filed", "Sending the annual reports", "NR 113.11(3)(a), (b)", short="Reports sent")


class Shown(Form, table="septage-year-shown", title="Year shown"):
    year = YearField("Year", help="Leave it empty for the latest year that has ended.")


class Year(Slot, table="septage-years", title="Annual reports"):
    year = TextField("Year")
    all_logged = YesNoField("Every load of the year is in the log")
    key = (year,)


class Sent(Slot, table="septage-submissions", title="Annual reports sent"):
    after_filing = True

    year = TextField("Year")
    sent = DateField("Keyed into DNR's forms on")
    key = (year,)


class AcresUsed(Slot, table="septage-acres-used", title="Acres used"):
    site = site_link()
    year = TextField("Year")
    acres = NumberField("Acres used")
    key = (site, year)


@derived
def years_logged(book: Book) -> Sequence[int]:
    days = (each.raw(row) for row in book.rows(Load) for each in (Load.serviced, Load.disposed))
    return due_first(book, (day.year for day in days if isinstance(day, date)))


def year_shown(book: Book) -> Traced[int]:
    return book.form(Shown).year.otherwise(Traced(years_logged(book)[0]))


class Books(NamedTuple):
    """A year's gallons. Flush water is logged, but not reported."""

    on_fields: dict[tuple[str, int], dict[tuple[Any, Any], Decimal]]
    """By site and crop year, then by waste and method."""
    to_outlets: dict[tuple[str, Any], Decimal]
    collected: Quantity
    brought_forward: Quantity
    carried_over: Quantity
    incomplete: Sequence[Load]


def needed(row: Load) -> list[Traced[Any]]:
    placed = [row.outlet] if row.outlet.value else [row.site, row.method]
    return [row.serviced, row.waste, row.gallons, row.disposed, *placed]


def concerns(row: Load, year: int) -> bool:
    first, last = row.serviced.value, row.disposed.value
    return row.waste.value is not Waste.FLUSH and (first or last or date.min).year <= year <= (last or date.max).year


@derived
def books_for(book: Book, year: int) -> Books:
    on_fields: defaultdict[tuple[str, int], defaultdict[tuple[Any, Any], Decimal]] = defaultdict(
        lambda: defaultdict(Decimal)
    )
    to_outlets: defaultdict[tuple[str, Any], Decimal] = defaultdict(Decimal)
    collected = brought = carried = Decimal(0)
    incomplete = []
    for row in (row for row in book.rows(Load) if concerns(row, year)):
        first, last, gallons, volume = row.serviced.value, row.disposed.value, row.gallons.value, row.volume.value
        if first is None or last is None or gallons is None or volume is None or not answered(*needed(row)).value:
            incomplete.append(row)
            continue
        collected += gallons * (first.year == year)
        brought += volume * (first.year < year)
        if last.year > year:
            carried += volume
        elif row.outlet.value:
            to_outlets[row.outlet.value, row.waste.value] += volume
        elif site := book.follow(row.site):
            on_fields[site.id, crop_year_of(seasons_of(book, site), last)][row.waste.value, row.method.value] += volume
    whole = answered(*(entry for row in incomplete for entry in needed(row)))
    figures = {"Collected": collected, "On hand on January 1": brought, "On hand on December 31": carried}
    first_figure, second, third = (
        constant(each).given(whole).named(label, "gal", 0) for label, each in figures.items()
    )
    return Books(
        {key: dict(each) for key, each in on_fields.items()}, dict(to_outlets), first_figure, second, third, incomplete
    )


def _books(book: Book) -> Books:
    return books_for(book, year_shown(book).value or 0)


def applied(book: Book) -> Quantity:
    gallons = sum((each for loads in _books(book).on_fields.values() for each in loads.values()), Decimal(0))
    return constant(gallons).given(_books(book).collected).named("Applied to land", "gal", 0)


def hauled_elsewhere(book: Book) -> Quantity:
    gallons = sum(_books(book).to_outlets.values(), Decimal(0))
    return constant(gallons).given(_books(book).collected).named("Taken to other outlets", "gal", 0)


def _spread(book: Book, site: SeptageField) -> dict[int, list[Load]]:
    """The year's reported loads on a site, by crop year."""
    year, by_crop = year_shown(book).value, defaultdict(list)
    for row in book.where(Load, Load.site, site.id):
        if (day := row.disposed.value) and day.year == year and concerns(row, year) and not row.outlet.value:
            by_crop[crop_year_of(seasons_of(book, site), day)].append(row)
    return by_crop


def _covered(site: SeptageField, rows: Iterable[Load]) -> Quantity:
    """The named strips, or the largest load if that is more. Fewer acres report more nitrogen."""
    strips: dict[str, Quantity] = {}
    for row in sorted(rows, key=lambda row: row.acres.value or 0):
        strips[folded(row.strip.text)] = row.acres
    unnamed = strips.pop("", constant(0))
    return least(greatest(total(strips.values()), unnamed), site.acres)


def acres_used(book: Book, site: SeptageField) -> Quantity:
    typed = book.slot(AcresUsed, site, str(year_shown(book).value)).acres
    if typed.value is not None:
        return typed
    return typed.otherwise(_covered(site, (row for rows in _spread(book, site).values() for row in rows)))


@derived
def acres_for(book: Book, site: SeptageField, crop_year: int) -> Quantity:
    """Where the year's loads are for two crops, each has only the ground that its own loads covered."""
    by_crop, acres = _spread(book, site), acres_used(book, site)
    own = acres if by_crop.keys() <= {crop_year} else least(_covered(site, by_crop[crop_year]), acres)
    return own.named(f"Acres for the crop of {crop_year}", "acres")


class Line(NamedTuple):
    site: SeptageField
    crop_year: int
    gallons: dict[tuple[Any, Any], Decimal]


def _lines(book: Book) -> list[Line]:
    by_site = _books(book).on_fields
    return [
        Line(site, year, each)
        for site in book.rows(SeptageField)
        for (id, year), each in sorted(by_site.items())
        if id == site.id
    ]


def _rate(book: Book, line: Line) -> Quantity:
    gallons = constant(sum(line.gallons.values(), Decimal(0)))
    return (gallons / acres_for(book, line.site, line.crop_year)).named("Rate", "gal/acre", 0)


def _nitrogen(book: Book, line: Line) -> Quantity:
    return (_rate(book, line) * SeptageLaw.of(book).nitrogen_per_gallon).named("Nitrogen from septage", "lb/acre", 1)


def is_all_logged(book: Book) -> Fact:
    answer = book.slot(Year, str(year_shown(book).value)).all_logged
    return upheld(book, answer, _signs_of_more_loads)


def _signs_of_more_loads(book: Book) -> Iterator[Objection]:
    year = year_shown(book).value
    yield from loads_lost(book, year)
    for site in book.rows(SeptageField):
        if (acres := book.slot(AcresUsed, site, str(year)).acres).value and not _spread(book, site):
            yield from shown_by(book, site, more_than(acres, 0), f"It has {acres} acres used in {year}, and no load.")


def acres_are_borne_out(book: Book, site: SeptageField) -> Fact:
    return upheld(book, at_most(acres_used(book, site), site.acres), _fewer_acres_logged, site)


def _fewer_acres_logged(book: Book, site: SeptageField) -> Iterator[Objection]:
    """Loads that name no strip may all have been on fresh ground."""
    rows = sorted((row for rows in _spread(book, site).values() for row in rows), key=lambda row: row.acres.value or 0)
    if all(row.acres.value is not None for row in rows):
        most = total({folded(row.strip.text) or row: row.acres for row in rows}.values())
        words = f"Its loads of that year cover at most {most.text} acres."
        yield from shown_by(book, site, more_than(acres_used(book, site), most), words)


@ANNUAL.rule("septage.year-logged", "NR 113.11(3)(a), (b)", "The whole year's log")
def year_logged(book: Book) -> Verdict:
    year = year_shown(book).value or 0
    if not book.rows(Load) and book.form(Shown).year.value is None:
        return require(has_rows(Load, ()))
    if year >= (book.as_of.value or date.min).year:
        return Verdict(Status.NEEDS_INPUT, message=f"{year} has not ended, so these figures are only so far.")
    logged = require(is_all_logged(book) & answered(*identity(book)), "Log the rest first.")
    return worst(logged, require(claims_truly(book), NOT_A_FARMER))


@ANNUAL.rule("septage.reconciled", "NR 113.11(3)(a), (b)", "Gallons collected against gallons disposed of", in_log=True)
def reconciled(book: Book) -> Verdict:
    if not book.rows(Load):
        return not_applicable("Nothing is logged.")
    books = _books(book)
    went = (applied(book) + hauled_elsewhere(book) + books.carried_over).named("Disposed of or on hand", "gal", 0)
    came = (books.collected + books.brought_forward).named("Collected or on hand", "gal", 0)
    return require(equal(went, came), "Find the loads whose gallons disposed of differ from those collected.")


def _sites_used(book: Book) -> Sequence[SeptageField]:
    return list(dict.fromkeys(line.site for line in _lines(book)))


@ANNUAL.rule(
    "septage.land-report",
    "NR 113.11(3)(a)",
    "A field's figures for form 3400-55",
    each=_sites_used,
    rests_on=SeptageLaw.form_boxes,
)
def land_report(book: Book, site: SeptageField) -> Verdict:
    law, lines = SeptageLaw.of(book), [line for line in _lines(book) if line.site is site]
    crops = [crop_in(book, site, line.crop_year) for line in lines]
    within = (
        at_most(_nitrogen(book, line), net_nitrogen(law, site, crop)) for line, crop in zip(lines, crops, strict=True)
    )
    over = advise(
        ~all_of(*within), "On these acres the nitrogen is over the crop's need. Check the acres used, and the log."
    )
    entered = complete(*(entry for crop in crops for entry in (crop.name, crop.need, crop.other_n)))
    some = (more_than(acres_for(book, site, line.crop_year), 0) for line in lines)
    fits = require(all_of(acres_are_borne_out(book, site), *some), "Correct the acres used.")
    return worst(entered, fits, *([over] if over else []))


def _outlets_used(book: Book) -> Sequence[Outlet]:
    return [outlet for outlet in book.rows(Outlet) if any(id == outlet.id for id, _ in _books(book).to_outlets)]


@ANNUAL.rule(
    "septage.outlet-report",
    "NR 113.11(3)(b)",
    "An outlet's figures for form 3400-52",
    each=_outlets_used,
    rests_on=SeptageLaw.form_boxes,
)
def outlet_report(book: Book, outlet: Outlet) -> Verdict:
    return complete(outlet.name, outlet.kind, *([] if outlet.kind.value is OutletKind.OTHER else [outlet.permit]))


def _due(book: Book, row: Sent) -> Day:
    return yearly_date(SeptageLaw.of(book).report_due, "due", int(row.id) + 1).labelled("Due")


def _submissions(book: Book) -> Sequence[Sent]:
    return [book.slot(Sent, str(year)) for year in sorted(years_logged(book))] if book.rows(Load) else []


@FILED.rule("septage.reported", "NR 113.11(3)(a), (b)", "Sending the annual reports on time", each=_submissions)
def reported(book: Book, row: Sent) -> Verdict:
    return sent_on_time(book, int(row.id), row.sent, _due(book, row))


def report_deadlines(book: Book) -> Iterator[Deadline]:
    for row in _submissions(book):
        yield Deadline(f"Forms 3400-55 and 3400-52 for {row.id}", "NR 113.11(3)", "Operator", _due(book, row), row.sent)


@FILED.layout
def filed(book: Book) -> Iterator[Block]:
    columns: list[Column[Sent]] = [
        Column("Year", lambda row: row.id),
        Column("Due", lambda row: _due(book, row)),
        column(Sent.sent),
    ]
    yield Section("Reports sent", [Table("Reports sent", _submissions(book), columns, empty="Nothing is logged yet.")])


def _land(book: Book) -> Iterator[Block]:
    def crop(part: str) -> Callable[[Line], Traced[Any]]:
        return lambda line: getattr(crop_in(book, line.site, line.crop_year), part)

    lines = _lines(book)
    sites: list[Column[SeptageField]] = [
        Column("Field", book.name, width=1.3),
        Column("DNR's site number", lambda site: book.slot(Approval, site).number),
        Column("Landowner", lambda site: book.slot(Request, site).landowner, width=1.8),
        Column("Use", lambda site: site.use, width=0.7),
        Column("Acres used", partial(acres_used, book), numeric=True, width=0.8),
    ]
    typed = (
        site for site in book.rows(SeptageField) if book.slot(AcresUsed, site, str(year_shown(book).value)).acres.value
    )
    yield Table(
        "Fields used", list(dict.fromkeys([*_sites_used(book), *typed])), sites, empty="No septage was applied to land."
    )
    if not lines:
        return
    yield Hint(
        "Acres used are those of the named strips. Where loads name none, type the acres really covered. "
        "A field with loads for two crops needs its strips named."
    )
    loads = [(line, *key, gallons) for line in lines for key, gallons in sorted(line.gallons.items())]
    by_waste: list[Column[Any]] = [
        Column("Field", lambda row: book.name(row[0].site), width=1.3, footer="Total"),
        Column("Crop year", lambda row: str(row[0].crop_year), width=0.7),
        Column("Acres", lambda row: acres_for(book, row[0].site, row[0].crop_year), numeric=True, width=0.7),
        Column("Waste type", lambda row: row[1].label, width=1.4),
        Column("Method", lambda row: row[2].label),
        Column("Gallons", lambda row: constant(row[3]), numeric=True, footer=applied(book)),
    ]
    yield Table("Septage applied", loads, by_waste)
    nitrogen: list[Column[Line]] = [
        Column("Field", lambda line: book.name(line.site), width=1.3),
        Column("Crop year", lambda line: str(line.crop_year), width=0.7),
        Column("Crop", crop("name"), width=1.2),
        Column("N need (lb/acre)", crop("need"), numeric=True),
        Column("Rate (gal/acre)", partial(_rate, book), numeric=True),
        Column("Septage N (lb/acre)", partial(_nitrogen, book), numeric=True),
        Column("Other N (lb/acre)", crop("other_n"), numeric=True),
        Column("Other nutrients", partial(_other_nutrients, book), width=1.3),
    ]
    yield Table("Crops and nitrogen", lines, nitrogen)


def _other_nutrients(book: Book, line: Line) -> Traced[str] | str:
    season = seasons_of(book, line.site).get(line.crop_year)
    return season.other_nutrients if season else ""


@ANNUAL.layout
def layout(book: Book) -> Iterator[Block]:
    books, year = _books(book), year_shown(book)
    yield Section("The year", [year, *identity(book), book.slot(Year, str(year.value)).all_logged])
    yield Section("Land application, for form 3400-55", list(_land(book)), citation="NR 113.11(3)(a)")
    rows = [
        (outlet, waste, gallons)
        for outlet in book.rows(Outlet)
        for (id, waste), gallons in sorted(books.to_outlets.items())
        if id == outlet.id
    ]
    columns: list[Column[Any]] = [
        Column("Receiving facility", lambda row: book.name(row[0]), width=1.8, footer="Total"),
        Column("Kind", lambda row: row[0].kind, width=1.2),
        Column("Permit or license", lambda row: row[0].permit, width=1.2),
        Column("Waste type", lambda row: row[1].label, width=1.3),
        Column("Gallons", lambda row: constant(row[2]), numeric=True, footer=hauled_elsewhere(book)),
    ]
    table = Table("Other disposal", rows, columns, empty="No septage went to another outlet.")
    yield Section("Other disposal, for form 3400-52", [table], citation="NR 113.11(3)(b)")
    yield Section(
        "Gallons in and out",
        [
            Boxes([books.brought_forward, "+", books.collected]),
            Boxes([applied(book), "+", hauled_elsewhere(book), "+", books.carried_over]),
            Note("Septage is reported in the year of its disposal. Tank flush water is left out."),
        ],
    )
    yield in_charge_signs(book, "annual-report", f"The figures for {year.value}, as taken from the daily log.")
