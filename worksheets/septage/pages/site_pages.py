"""TODO Sites, and NR 113.11(1)'s request for each."""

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
from worksheets.septage.calc.pours import all_sites
from worksheets.septage.calc.practice import first_day
from worksheets.septage.calc.rates import yearly_limit
from worksheets.septage.calc.sites import crop_of, kind_of, part_in, part_of
from worksheets.septage.law import SeptageLaw
from worksheets.septage.pages.business import in_charge_signs
from worksheets.septage.records.loads import Business
from worksheets.septage.records.sites import Approval, Request, Season, Use
from worksheets.septage.rules import site_pages
from worksheets.septage.rules.practice import is_own_farm
from worksheets.septage.rules.site_pages import S, items


def _details(book: Book, title: str, columns: Sequence[Column[S]]) -> Table[S]:
    return Table(
        title,
        all_sites(book),
        [Column("Field", book.name, width=1.4), *columns],
        wide=True,
        empty="No site is listed yet.",
    )


def sites_layout(book: Book) -> Iterator[Block]:
    law = SeptageLaw.of(book)
    basics: Fields = [S.name, S.acres, S.use, S.methods, S.slope, S.texture]
    hint = Hint(
        "List each field that you spread on, if any. A low use field has a fixed yearly cap (Table 4). "
        "A high use field may take its crop's nitrogen need, and needs soil tests."
    )
    yield Section("Sites", [hint, Table("Septage sites", all_sites(book), columns_for(basics), kind=S, wide=True)])
    crop = columns_for([S.crop, S.kind, S.need, S.other_n, S.part], {S.kind: kind_of, S.part: part_of})
    limit = Column[S](
        "Yearly limit (gal/acre)", lambda site: yearly_limit(law, site, crop_of(book, site)), numeric=True
    )
    hint = Hint("This crop counts for every year that has no row of its own under “Approvals and crops”.")
    yield Section("Usual crop", [hint, _details(book, "Usual crop", [*crop, limit])], citation="NR 113.09(2) to (4)")
    soil: Fields = [
        S.bedrock,
        S.water_table,
        S.permeability,
        S.water_held,
        S.surface_permeability,
        S.farmland,
        S.dry,
        S.unburdened,
    ]
    yield Section("Soil", [_details(book, "Soil", columns_for(soil))], citation="NR 113.07(3)(b)")
    tested = any(site.use.value is not Use.LOW or site.tested.value for site in all_sites(book))
    tests = _details(book, "Soil tests", columns_for([S.tested, S.tested_since]))
    yield Section("Soil tests, for high use fields", [tests], citation="NR 113.09(2)", printed=tested)
    near: Fields = [S.clear, S.community_well, S.well, S.home, S.willing, S.school, S.water, S.dry_run, S.line]
    hint = Hint(
        "Measure from the edge of the approved acres. Enter what is near, and one distance that all else is beyond."
    )
    yield Section("Distances", [hint, _details(book, "Distances", columns_for(near))], citation="NR 113.07(3)(b)12.")


def requests_layout(book: Book) -> Iterator[Block]:
    yield Section("Asked for by", identity(book))
    if not all_sites(book):
        yield Hint("List a site first. Each then has its checklist here.")
    for site in all_sites(book):
        request = book.slot(Request, site)
        lines: list[Block] = [request.own_farm] if book.form(Business).farmer.value else []
        lines += [] if is_own_farm(book, site).value else [*items(request), request.other]
        lines += [request.borings, request.soil_test] if site.use.value is not Use.LOW else []
        lines += [request.higher_rate, *([request.support] if request.higher_rate.value else [])]
        yield Section(book.name(site), lines, citation="NR 113.11(1)", key=site.id)
    yield in_charge_signs(book, "site-request", "This request and its attachments.")


def approvals_layout(book: Book) -> Iterator[Block]:
    def of(*fields: Field[Any, Any]) -> list[Column[S]]:
        return [Column(each.heading, partial(_of_approval, book, each), width=1.25, help=each.help) for each in fields]

    A, notice = Approval, SeptageLaw.of(book).notice
    first = Column[S]("Notice period ends", partial(first_day, book), width=1.25)
    columns = [*of(A.sent), first, *of(A.approved, A.number, A.county_program, A.county_approved)]
    hint = Hint(f"A site may be used once it is approved, and no sooner than {notice} after the request was sent.")
    yield Section("Approvals", [hint, _details(book, "Approvals", columns)], citation="NR 113.11(1)")
    further = [column(S.weekly), *of(A.rate_approved, A.rate_letter, A.texture, A.winter, A.managed)]
    yield Section("Higher rates and winter", [_details(book, "Further approvals", further)], citation="NR 113.09(5)(a)")
    hint = Hint("When an approval is renewed or a rate is changed, keep the earlier one here for the loads before it.")
    earlier = of(A.first_sent, A.first_approved, A.earlier_rate, A.earlier_rate_approved)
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
    seasons = Table("Crops by year", book.rows(Season), crops, kind=Season, wide=True, lead=2)
    yield Section(
        "Crops by year", [Hint("Add a row for a year that differs from the usual crop, or to date a harvest."), seasons]
    )


def _harvested_part(book: Book, row: Season) -> Traced[Any]:
    return part_in(site, row) if (site := book.follow(row.site)) else part_of(row)


def _of_approval(book: Book, field: Field[Any, Any], site: S) -> Traced[Any]:
    value: Traced[Any] = field.of(book.slot(Approval, site))
    return value


SITES = Sheet(
    "septage-sites",
    "Sites",
    "NR 113.07(3), NR 113.09",
    layout=sites_layout,
    rules=[
        site_pages.site_described,
        site_pages.site_soil,
        site_pages.site_limits,
        site_pages.site_separations,
        site_pages.high_use,
    ],
)


REQUESTS = Sheet(
    "septage-requests",
    "Site requests",
    "NR 113.11(1)",
    layout=requests_layout,
    rules=[site_pages.request_complete, site_pages.rate_request],
)


APPROVALS = Sheet(
    "septage-approvals",
    "Approvals and crops",
    "NR 113.10, NR 113.11(1)",
    layout=approvals_layout,
    rules=[site_pages.site_approval, site_pages.rate_approval, site_pages.season],
)
