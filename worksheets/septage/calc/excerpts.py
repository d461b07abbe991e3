"""The records that each report embeds: those of one site, of one vehicle's month, or of one year."""

from collections.abc import Container, Iterator
from datetime import date
from decimal import Decimal

from core.model.book import Book
from core.model.records import Record
from core.values.logic import more_than
from worksheets.septage.calc.annual import (
    acres_for,
    acres_used,
    bears_on_year,
    entries_reported,
    is_complete,
    years_logged,
)
from worksheets.septage.calc.crop_names import names_sludge, nitrogen_named
from worksheets.septage.calc.crops import crop_in, seasons_of
from worksheets.septage.calc.loads import loads_of, loads_with_no_destination, may_count, remembered
from worksheets.septage.records.annual import AcresUsed, YearShown
from worksheets.septage.records.business import Vehicle
from worksheets.septage.records.loads import DISPOSAL, Load, NextLoad
from worksheets.septage.records.sites import Approval, Request, Season, SeptageField
from worksheets.shared.annual_reports import Totals, apart_from_totals, is_total, total_id, year_subjects
from worksheets.shared.land.crops import crop_year_of

_IN_TOTALS = [
    each.name
    for each in (*DISPOSAL, Load.waste, Load.gallons, Load.grease, Load.unloaded, Load.wintry, Load.snow, Load.ponded)
]
_BACKGROUND = "other"


def site_subjects(book: Book) -> dict[str, str]:
    return {site.id: book.name(site) for site in reversed(book.rows(SeptageField))}


def site_records(book: Book, subject: str) -> Iterator[Record]:
    """The records of one site's request. Of the log, it keeps only that a load ponded there."""
    yield from _of_the_site(book, subject)
    for row in book.where(Load, Load.ponded, True):
        if row.site.value == subject:
            yield row.only([Load.site.name, Load.ponded.name])


def _of_the_site(book: Book, subject: str) -> Iterator[Record]:
    for record in book:
        site = record.id if isinstance(record, SeptageField) else record.values.get("site", subject)
        if site == subject and not isinstance(record, Load | NextLoad):
            yield record


def waiting_subjects(book: Book) -> dict[str, str]:
    """The subjects of the waiting periods: all sites together, then each by itself, to hand to its farmer."""
    return {"": ""} | site_subjects(book)


def waiting_records(book: Book, subject: str) -> Iterator[Record]:
    if not subject:
        yield from book
        return
    yield from _of_the_site(book, subject)
    yield from (*book.where(Load, Load.site, subject), *loads_with_no_destination(book))


def log_subjects(book: Book) -> dict[str, str]:
    """Each vehicle's months, the latest first."""
    months = {
        (f"{day:%Y-%m}", vehicle.id): book.name(vehicle)
        for vehicle in book.rows(Vehicle)
        for row in loads_of(book, vehicle)
        if (day := row.serviced.value)
    }
    return {f"{month} {id}": f"{name} {month}" for (month, id), name in sorted(months.items(), reverse=True)}


def _until(book: Book, site: SeptageField, day: date) -> SeptageField:
    """Tillage follows the site's last load, so it says nothing once later loads are left out."""
    later = any(row.disposed.or_latest > day for row in book.where(Load, Load.site, site.id))
    return site.with_value(SeptageField.worked_in, None) if later else site


def _trimmed(book: Book, record: Record) -> Record:
    """A log prints a site's acceptance and other nutrients only where they count against its loads."""
    if isinstance(record, Request) and (site := book.follow(record.site)):
        if not record.accepted.after(book.slot(Approval, site).sent).is_true:
            return record.with_value(Request.accepted, None)
    elif isinstance(record, Season) and (site := book.follow(record.site)) and record.year.value:
        note, stated = record.other_nutrients, crop_in(book, site, record.year.value).other_n
        if not (names_sludge(note) | more_than(nitrogen_named(note), stated)).is_true:
            return record.with_value(Season.other_nutrients, None)
    return record


def log_records(book: Book, subject: str) -> Iterator[Record]:
    """The records of one vehicle's month. Other loads stay only where they count in its totals, and without their
    customers.
    """
    month, _, id = subject.partition(" ")
    vehicle = book.get(Vehicle, id)
    mine = loads_of(book, vehicle) if vehicle else []
    own = [row for row in mine if row.serviced.is_blank or f"{row.serviced.value:%Y-%m}" == month]
    days, sites = (
        [row.disposed.or_latest for row in own] or [date.min],
        {row.site.value for row in own} - {None},
    )
    for record in book:
        site = record.id if isinstance(record, SeptageField) else record.values.get("site")
        if not isinstance(record, Load | NextLoad | Vehicle) and (site is None or site in sites):
            yield _until(book, record, max(days)) if isinstance(record, SeptageField) else _trimmed(book, record)
    yield from [vehicle] if vehicle else []
    for row in own:
        for entry in (Load.customer, Load.description):
            row = row.with_value(entry, remembered(book, row, entry).value, row.unreadable.get(entry.name, ""))
        yield row
    others = [
        *(row for site in sites for row in book.where(Load, Load.site, site)),
        *(loads_with_no_destination(book) if sites else ()),
    ]
    taken = {row.id for row in (*own, *others)}
    for row in others:
        if row not in own and may_count(row, min(days), max(days)):
            counted = row.only(_IN_TOTALS)
            taken.add(id := _free_id(row, taken))
            yield Load(id, counted.values, counted.unreadable)


def _free_id(row: Load, taken: Container[str]) -> str:
    """An id for a load that is kept only in part, which no other row has."""
    id = f"{_BACKGROUND}-{row.id}"
    while id in taken:
        id = f"{_BACKGROUND}-{id}"
    return id


def annual_subjects(book: Book) -> dict[str, str]:
    return year_subjects(book, years_logged(book))


def is_total_of_loads(record: Record) -> bool:
    """Whether a row of `annual_records` stands in for many loads."""
    return isinstance(record, Load) and is_total(record)


def annual_records(book: Book, subject: str) -> Iterator[Record]:
    """The workbook as one year's reports need it, with the acres used fixed and totals in place of the log."""
    year = int(subject)
    shown = book.copy(records=[*(each for each in book if not isinstance(each, YearShown)), YearShown.new(year=year)])
    yield from (record for record in shown if not isinstance(record, Load | NextLoad | AcresUsed))
    for site in shown.rows(SeptageField):
        yield AcresUsed.new(site=site.id, year=subject, acres=acres_used(shown, site).value)
    yield from _summed_loads(shown, year)


def _summed_loads(book: Book, year: int) -> Iterator[Load]:
    """The year's totals, which name no customer. An incomplete load is kept by itself, to be asked about."""
    totals = Totals()
    for row in (row for row in book.rows(Load) if bears_on_year(row, year)):
        places = (entry.place for entry in (*entries_reported(row), row.unloaded))
        kept = row.only([place.field.name for place in places if place and place.field])
        gallons, volume = row.gallons.value, row.volume.value
        if kept.unreadable or gallons is None or volume is None or not is_complete(row):
            yield apart_from_totals(book, kept)
            continue
        serviced, disposed, site = row.serviced.or_earliest, row.disposed.or_latest, book.follow(row.site)
        crop_year = crop_year_of(seasons_of(book, site), disposed) if site else 0
        alike = {name: value for name, value in kept.values.items() if not isinstance(value, date | Decimal)}
        entries = {**alike, "serviced": date(serviced.year, 1, 1), "disposed": disposed}
        if site and disposed.year == year and (acres := acres_for(book, site, crop_year).value) is not None:
            entries["acres"] = acres
        group = (serviced.year, disposed.year, crop_year, *alike.items())
        totals.add(group, entries, {"gallons": gallons, "unloaded": volume})
    yield from (Load(total_id(f"{number:03}"), values) for number, values in enumerate(totals.by_group.values()))
