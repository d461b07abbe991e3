"""The pages for land application sites: their description, their requests, and their approvals and crops."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from core.layout.blocks import Block, Column, Hint, Section, Table, column
from core.layout.columns import columns_for
from core.model.book import Book
from core.model.fields import Field, Fields
from core.programs.sheets import Sheet
from core.values.traced import Traced
from worksheets.septage.calc.business import identity
from worksheets.septage.calc.crops import harvested_part, harvested_part_in, kind_of, usual_crop
from worksheets.septage.calc.rates import yearly_limit
from worksheets.septage.calc.site_dates import first_day_of_use
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.business import Business
from worksheets.septage.records.sites import Approval, Request, Season, SeptageField, Use, all_sites
from worksheets.septage.rules import rates
from worksheets.septage.rules.crops import season_recorded
from worksheets.septage.rules.farmers import is_own_farm
from worksheets.septage.rules.land_application import site_limits, site_separations, site_soil
from worksheets.septage.rules.site_approval import request_complete, required_items, site_approval


def _details(book: Book, title: str, columns: Sequence[Column[SeptageField]]) -> Table[SeptageField]:
    return Table(
        title,
        all_sites(book),
        [Column("Field", book.name, width=1.4), *columns],
        wide=True,
        empty="No site is listed yet.",
    )


def sites_layout(book: Book) -> Iterator[Block]:
    law = SeptageLaw.of(book)
    basics: Fields = [
        SeptageField.name,
        SeptageField.acres,
        SeptageField.use,
        SeptageField.methods,
        SeptageField.slope,
        SeptageField.texture,
    ]
    hint = Hint(
        "List each field that you spread on, if any. A low use field has a fixed yearly cap (Table 4). "
        "A high use field may take its crop's nitrogen need, and needs soil tests."
    )
    yield Section(
        SeptageField.title,
        [hint, Table("Septage sites", all_sites(book), columns_for(basics), kind=SeptageField, wide=True)],
    )
    crop = columns_for(
        [SeptageField.crop, SeptageField.kind, SeptageField.need, SeptageField.other_n, SeptageField.part],
        {SeptageField.kind: kind_of, SeptageField.part: harvested_part},
    )
    limit = Column[SeptageField](
        "Yearly limit (gal/acre)", lambda site: yearly_limit(law, site, usual_crop(book, site)), numeric=True
    )
    hint = Hint("This crop counts for every year that has no row of its own under “Approvals and crops”.")
    yield Section("Usual crop", [hint, _details(book, "Usual crop", [*crop, limit])], citation="NR 113.09(2) to (4)")
    soil: Fields = [
        SeptageField.bedrock,
        SeptageField.water_table,
        SeptageField.permeability,
        SeptageField.water_held,
        SeptageField.surface_permeability,
        SeptageField.farmland,
        SeptageField.dry,
        SeptageField.unburdened,
    ]
    yield Section("Soil", [_details(book, "Soil", columns_for(soil))], citation="NR 113.07(3)(b)")
    tested = any(site.use.value is not Use.LOW or site.tested.value for site in all_sites(book))
    tests = _details(book, "Soil tests", columns_for([SeptageField.tested, SeptageField.tested_since]))
    yield Section("Soil tests, for high use fields", [tests], citation="NR 113.09(2)", printed=tested)
    near: Fields = [
        SeptageField.clear,
        SeptageField.community_well,
        SeptageField.well,
        SeptageField.home,
        SeptageField.willing,
        SeptageField.school,
        SeptageField.water,
        SeptageField.dry_run,
        SeptageField.line,
    ]
    hint = Hint(
        "Measure from the edge of the approved acres. Enter what is near, and one distance for everything else."
    )
    yield Section("Distances", [hint, _details(book, "Distances", columns_for(near))], citation="NR 113.07(3)(b)12.")


def requests_layout(book: Book) -> Iterator[Block]:
    yield Section("Applicant", identity(book))
    if not all_sites(book):
        yield Hint("List a site first. Each then has its checklist here.")
    for site in all_sites(book):
        request = book.slot(Request, site)
        lines: list[Block] = [request.own_farm] if book.form(Business).farmer.is_true else []
        lines += [] if is_own_farm(book, site).is_true else [*required_items(request), request.other]
        lines += [request.borings, request.soil_test] if site.use.value is not Use.LOW else []
        lines += [request.higher_rate, *([request.support] if request.higher_rate.value else [])]
        yield Section(book.name(site), lines, citation="NR 113.11(1)", key=site.id)


def approvals_layout(book: Book) -> Iterator[Block]:
    def of(*fields: Field[Any, Any]) -> list[Column[SeptageField]]:
        return [Column(each.heading, partial(_of_approval, book, each), width=1.25, help=each.help) for each in fields]

    notice = SeptageLaw.of(book).notice
    first = Column[SeptageField]("Notice period ends", partial(first_day_of_use, book), width=1.25)
    columns = [
        *of(Approval.sent),
        first,
        *of(Approval.approved, Approval.number, Approval.county_program, Approval.county_approved),
    ]
    hint = Hint(f"A site may be used once it is approved, and no sooner than {notice} after the request was sent.")
    yield Section("Approvals", [hint, _details(book, "Approvals", columns)], citation="NR 113.11(1)")
    further = [
        column(SeptageField.weekly),
        *of(Approval.rate_approved, Approval.rate_letter, Approval.texture, Approval.winter, Approval.managed),
    ]
    yield Section("Higher rates and winter", [_details(book, "Further approvals", further)], citation="NR 113.09(5)(a)")
    hint = Hint("When an approval is renewed or a rate is changed, keep the earlier one here for the loads before it.")
    earlier = of(Approval.first_sent, Approval.first_approved, Approval.earlier_rate, Approval.earlier_rate_approved)
    yield Section("Earlier approvals", [hint, _details(book, "Earlier approvals", earlier)])
    fields: Fields = [
        Season.site,
        Season.year,
        Season.crop,
        Season.kind,
        Season.need,
        Season.other_n,
        Season.harvested,
        Season.part,
        Season.other_nutrients,
    ]
    crops = columns_for(fields, {Season.kind: kind_of, Season.part: partial(_harvested_part, book)})
    seasons = Table(Season.title, book.rows(Season), crops, kind=Season, wide=True, lead=2)
    yield Section(
        Season.title, [Hint("Add a row for a year that differs from the usual crop, or to date a harvest."), seasons]
    )


def _harvested_part(book: Book, row: Season) -> Traced[Any]:
    return harvested_part_in(site, row) if (site := book.follow(row.site)) else harvested_part(row)


def _of_approval(book: Book, field: Field[Any, Any], site: SeptageField) -> Traced[Any]:
    value: Traced[Any] = field.of(book.slot(Approval, site))
    return value


SITES = Sheet(
    "septage-sites",
    "Sites",
    "NR 113.07(3), NR 113.09",
    layout=sites_layout,
    rules=[
        rates.site_described,
        site_soil,
        site_limits,
        site_separations,
        rates.high_use,
    ],
)


REQUESTS = Sheet(
    "septage-requests",
    "Site requests",
    "NR 113.11(1)",
    layout=requests_layout,
    rules=[request_complete, rates.rate_request],
)


APPROVALS = Sheet(
    "septage-approvals",
    "Approvals and crops",
    "NR 113.10, NR 113.11(1)",
    layout=approvals_layout,
    rules=[site_approval, rates.rate_approval, season_recorded],
)
