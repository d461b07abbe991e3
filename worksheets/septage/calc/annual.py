"""A calendar year's gallons, acres and nitrogen for DNR's forms 3400-55 and 3400-52, and when those are due."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from core.model.book import Book, derived, folded
from core.programs.catalog import Deadline
from core.values.days import Day
from core.values.logic import answered
from core.values.quantities import Quantity, constant, greatest, least, total
from core.values.traced import Traced
from worksheets.septage.calc.crops import seasons_of
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.annual import AcresUsed, Submission, YearShown
from worksheets.septage.records.business import Outlet
from worksheets.septage.records.loads import Load, Waste
from worksheets.septage.records.sites import SeptageField
from worksheets.shared.annual_reports import deadline_for, due_date, due_first, years_in
from worksheets.shared.land.crops import crop_year_of
from worksheets.shared.land.soil import Method


@derived
def years_logged(book: Book) -> Sequence[int]:
    """The years in which a load was collected or disposed of, with the one that is due first."""
    return due_first(book, years_in(book, Load, Load.serviced, Load.disposed))


def year_shown(book: Book) -> Traced[int]:
    return book.form(YearShown).year.otherwise(Traced(years_logged(book)[0]))


class AnnualGallons(NamedTuple):
    """A year's gallons. Flush water is logged, but not reported."""

    on_fields: dict[tuple[str, int], dict[tuple[Any, Any], Decimal]]
    """By site and crop year, then by waste and method."""
    to_outlets: dict[tuple[str, Any], Decimal]
    """By outlet and waste."""
    collected: Quantity
    brought_forward: Quantity
    carried_over: Quantity


def entries_reported(row: Load) -> list[Traced[Any]]:
    """The entries of a load that the annual figures are worked from."""
    placed = [row.outlet] if row.outlet.value else [row.site, row.method]
    return [row.serviced, row.waste, row.gallons, row.disposed, *placed]


def is_complete(row: Load) -> bool:
    return answered(*entries_reported(row)).is_true


def bears_on_year(row: Load, year: int) -> bool:
    """Whether a load may have been collected, on hand or disposed of in this year. Flush water is not reported."""
    since = row.serviced.value or row.disposed.or_earliest
    return row.waste.value is not Waste.FLUSH and since.year <= year <= row.disposed.or_latest.year


@derived
def annual_gallons(book: Book, year: int) -> AnnualGallons:
    on_fields: defaultdict[tuple[str, int], defaultdict[tuple[Any, Any], Decimal]] = defaultdict(
        lambda: defaultdict(Decimal)
    )
    to_outlets: defaultdict[tuple[str, Any], Decimal] = defaultdict(Decimal)
    collected = brought_forward = carried_over = Decimal(0)
    incomplete = []
    for row in (row for row in book.rows(Load) if bears_on_year(row, year)):
        gallons, volume = row.gallons.value, row.volume.value
        if gallons is None or volume is None or not is_complete(row):
            incomplete.append(row)
            continue
        serviced, disposed = row.serviced.or_earliest, row.disposed.or_latest
        collected += gallons * (serviced.year == year)
        brought_forward += volume * (serviced.year < year)
        if disposed.year > year:
            carried_over += volume
        elif row.outlet.value:
            to_outlets[row.outlet.value, row.waste.value] += volume
        elif site := book.follow(row.site):
            crop_year = crop_year_of(seasons_of(book, site), disposed)
            on_fields[site.id, crop_year][row.waste.value, row.method.value] += volume
    all_entered = answered(*(entry for row in incomplete for entry in entries_reported(row)))

    def figure(gallons: Decimal, label: str) -> Quantity:
        return constant(gallons).given(all_entered).named(label, "gal", 0)

    return AnnualGallons(
        {key: dict(each) for key, each in on_fields.items()},
        dict(to_outlets),
        figure(collected, "Collected"),
        figure(brought_forward, "On hand on January 1"),
        figure(carried_over, "On hand on December 31"),
    )


def gallons_shown(book: Book) -> AnnualGallons:
    return annual_gallons(book, year_shown(book).value or 0)


def applied(book: Book) -> Quantity:
    gallons = sum((each for loads in gallons_shown(book).on_fields.values() for each in loads.values()), Decimal(0))
    return constant(gallons).given(gallons_shown(book).collected).named("Applied to land", "gal", 0)


def hauled_elsewhere(book: Book) -> Quantity:
    gallons = sum(gallons_shown(book).to_outlets.values(), Decimal(0))
    return constant(gallons).given(gallons_shown(book).collected).named("Taken to other outlets", "gal", 0)


def loads_by_crop_year(book: Book, site: SeptageField) -> dict[int, list[Load]]:
    """The year's reported loads on a site, by crop year."""
    year, by_crop = year_shown(book).value, defaultdict(list)
    for row in book.where(Load, Load.site, site.id):
        if (day := row.disposed.value) and day.year == year and bears_on_year(row, year) and not row.outlet.value:
            by_crop[crop_year_of(seasons_of(book, site), day)].append(row)
    return by_crop


def _acres_covered(site: SeptageField, rows: Iterable[Load]) -> Quantity:
    """The named strips, or the largest load if that is more. Fewer acres report more nitrogen."""
    strips: dict[str, Quantity] = {}
    for row in sorted(rows, key=lambda row: row.acres.value or 0):
        strips[folded(row.strip.text)] = row.acres
    unnamed = strips.pop("", constant(0))
    return least(greatest(total(strips.values()), unnamed), site.acres)


def acres_used(book: Book, site: SeptageField) -> Quantity:
    """The acres used on a site in the year shown: those typed or, with none, those that its loads covered."""
    typed = book.slot(AcresUsed, site, str(year_shown(book).value)).acres
    if not typed.is_blank:
        return typed
    return typed.otherwise(
        _acres_covered(site, (row for rows in loads_by_crop_year(book, site).values() for row in rows))
    )


@derived
def acres_for(book: Book, site: SeptageField, crop_year: int) -> Quantity:
    """Where the year's loads are for two crops, each has only the ground that its own loads covered."""
    by_crop, acres = loads_by_crop_year(book, site), acres_used(book, site)
    own = acres if by_crop.keys() <= {crop_year} else least(_acres_covered(site, by_crop[crop_year]), acres)
    return own.named(f"Acres for the crop of {crop_year}", "acres")


class FieldCrop(NamedTuple):
    """The septage that went on one site, in the year shown, for the crop of one year."""

    site: SeptageField
    crop_year: int
    gallons: dict[tuple[Any, Any], Decimal]
    """By waste and method."""


def field_crops(book: Book) -> list[FieldCrop]:
    by_site = gallons_shown(book).on_fields
    return [
        FieldCrop(site, year, each)
        for site in book.rows(SeptageField)
        for (id, year), each in sorted(by_site.items())
        if id == site.id
    ]


def gallons_per_acre(book: Book, crop: FieldCrop) -> Quantity:
    gallons = constant(sum(crop.gallons.values(), Decimal(0)))
    return (gallons / acres_for(book, crop.site, crop.crop_year)).named("Rate", "gal/acre", 0)


def septage_nitrogen(book: Book, crop: FieldCrop) -> Quantity:
    pounds = gallons_per_acre(book, crop) * SeptageLaw.of(book).nitrogen_per_gallon
    return pounds.named("Nitrogen from septage", "lb/acre", 1)


def sites_used(book: Book) -> Sequence[SeptageField]:
    return list(dict.fromkeys(crop.site for crop in field_crops(book)))


def sites_reported(book: Book) -> Sequence[SeptageField]:
    """The sites that took septage in the year shown, and any other for which acres used are typed."""
    year = str(year_shown(book).value)
    typed = (site for site in book.rows(SeptageField) if book.slot(AcresUsed, site, year).acres.value)
    return list(dict.fromkeys([*sites_used(book), *typed]))


def other_nutrients(book: Book, crop: FieldCrop) -> Traced[str] | str:
    season = seasons_of(book, crop.site).get(crop.crop_year)
    return season.other_nutrients if season else ""


class Applied(NamedTuple):
    """The gallons of one waste that went on a site by one method, for one crop."""

    crop: FieldCrop
    waste: Waste
    method: Method
    gallons: Decimal


def gallons_applied(book: Book) -> list[Applied]:
    return [
        Applied(crop, waste, method, gallons)
        for crop in field_crops(book)
        for (waste, method), gallons in sorted(crop.gallons.items())
    ]


class Hauled(NamedTuple):
    """The gallons of one waste that went to an outlet."""

    outlet: Outlet
    waste: Waste
    gallons: Decimal


def gallons_hauled(book: Book) -> list[Hauled]:
    return [
        Hauled(outlet, waste, gallons)
        for outlet in book.rows(Outlet)
        for (id, waste), gallons in sorted(gallons_shown(book).to_outlets.items())
        if id == outlet.id
    ]


def outlets_used(book: Book) -> Sequence[Outlet]:
    return [outlet for outlet in book.rows(Outlet) if any(id == outlet.id for id, _ in gallons_shown(book).to_outlets)]


def submissions(book: Book) -> Sequence[Submission]:
    """The row of each year that has a load, the earliest first."""
    return [book.slot(Submission, str(year)) for year in sorted(years_logged(book))] if book.rows(Load) else []


def due(book: Book, report: Submission) -> Day:
    return due_date(report, SeptageLaw.of(book).report_due, "due").labelled("Due")


def report_deadlines(book: Book) -> Iterator[Deadline]:
    for report in submissions(book):
        yield deadline_for(report, due(book, report), "Forms 3400-55 and 3400-52", "NR 113.11(3)")
