"""Sites, and NR 113.11(1)'s request for each."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from core.layout.blocks import Block, Column, Hint, Section, Table, column
from core.layout.columns import columns_for
from core.model.book import Book, has_happened
from core.model.fields import Field, Fields
from core.programs.catalog import Deadline
from core.programs.sheets import Sheet
from core.rules.approvals import approved
from core.rules.verdicts import Status, Verdict, attest, complete, flag, not_applicable, require, unless, when, worst
from core.values.days import Day
from core.values.logic import NO, Fact, all_of, answered, at_most, claimed, holds, more_than
from core.values.quantities import Quantity
from core.values.traced import Traced
from worksheets.land.soil import Method
from worksheets.septage.business import identity, in_charge_signs
from worksheets.septage.law import SeptageLaw
from worksheets.septage.loads import Business
from worksheets.septage.objections import has_county_program, is_unburdened
from worksheets.septage.pours import all_sites
from worksheets.septage.practice import first_day, is_own_farm, is_tested_until, soil_test_expires
from worksheets.septage.rates import RAISED_ON, most_approvable, yearly_limit
from worksheets.septage.sites import (
    Approval,
    Request,
    Season,
    SeptageField,
    Use,
    crop_of,
    kind_of,
    part_in,
    part_of,
    seasons_of,
)
from worksheets.septage.suitability import is_separated, soil_suits
from worksheets.site.names import named_once

SITES = Sheet("septage-sites", "Sites", "NR 113.07(3), NR 113.09")
REQUESTS = Sheet("septage-requests", "Site requests", "NR 113.11(1)")
APPROVALS = Sheet("septage-approvals", "Approvals and crops", "NR 113.10, NR 113.11(1)")
S = SeptageField


@SITES.rule("septage.site", "NR 113.09(1), NR 113.11(3)(a)2.", "A site's acres, use and crop", each=all_sites)
def site_described(book: Book, site: S) -> Verdict:
    once = named_once(book, site, site.name, "sites")
    limit = yearly_limit(SeptageLaw.of(book), site, crop_of(book, site))
    known = answered(site.name, site.use, site.texture, site.crop, limit).said(lambda: f"It may take {limit} a year.")
    return require(all_of(known, once, more_than(site.acres, 0).said(lambda: "")), "Correct the site's entries.")


def _asked(site: S, method: Method) -> Fact:
    return site.methods.has(method)


@SITES.rule("septage.site-soil", "NR 113.07(3)(b)1. to 3., NR 113.09(1)(b)", "A site's soil", each=all_sites)
def site_soil(book: Book, site: S) -> Verdict:
    return soil_suits(book, site, _asked(site, Method.SURFACE), site.crop)


@SITES.rule(
    "septage.site-limits",
    "NR 113.07(3)(b)7., 13.",
    "A site's sludge, protected species and historic sites",
    each=all_sites,
    rests_on=SeptageLaw.site_limits,
)
def site_limits(book: Book, site: S) -> Verdict:
    return attest(is_unburdened(book, site), fix="Use other ground.")


@SITES.rule("septage.site-separations", "NR 113.07(3)(b)12., Table 3", "Separations for each method", each=all_sites)
def site_separations(book: Book, site: S) -> Verdict:
    """The shorter distances for limed septage are allowed here. Each load is then held to its own."""
    by_method = (is_separated(SeptageLaw.of(book), site, method, ~NO) for method in site.methods.ticked)
    return worst(*by_method, complete(site.methods))


@SITES.rule(
    "septage.high-use", "NR 113.08(2), NR 113.09(2)", "A high use field's borings and soil test", each=all_sites
)
def high_use(book: Book, site: S) -> Verdict:
    request, age = book.slot(Request, site), SeptageLaw.of(book).soil_test_age
    current = is_tested_until(book, site, book.as_of)
    return when(
        site.use.is_(Use.HIGH),
        worst(
            require(current, f"Test the soil every {age}."),
            require(~claimed(site.tested_since.after(site.tested)), "Correct the dates."),
            complete(request.borings, request.soil_test),
        ),
    )


def _items(request: Request) -> list[Traced[Any]]:
    names: Fields = [
        Request.map,
        Request.soil_map,
        Request.evaluation,
        Request.ownership,
        Request.acceptance,
        Request.accepted,
        Request.form,
    ]
    return [each.of(request) for each in (Request.landowner, Request.location, *names)]


@REQUESTS.rule("septage.request", "NR 113.11(1)(a) to (cr)", "The items of a request", each=all_sites)
def request_complete(book: Book, site: S) -> Verdict:
    request = book.slot(Request, site)
    whole = worst(complete(*_items(request)), require(has_happened(book, request.accepted), "Correct the date."))
    return unless(is_own_farm(book, site), whole, "A farmer's own septic tank, on that farm, needs no request.")


def _may_be_raised(book: Book, site: S, rate: Quantity) -> Verdict:
    gentle = at_most(site.slope, SeptageLaw.of(book).weekly.number("slope"))
    return require(at_most(rate, most_approvable(book, site)) & gentle, "DNR cannot approve that rate on this ground.")


@REQUESTS.rule("septage.rate-request", "NR 113.09(5)(a)1. to 3.", "A request for a higher weekly rate", each=all_sites)
def rate_request(book: Book, site: S) -> Verdict | None:
    request = book.slot(Request, site)
    if request.higher_rate.value is None:
        return None
    verdict = _may_be_raised(book, site, request.higher_rate)
    if verdict.status is Status.NEEDS_INPUT and site.slope.value is not None:
        doubt = "The rule gives no higher rate for this texture. DNR decides which soil predominates."
        verdict = flag(~site.texture.is_(*RAISED_ON), doubt) or verdict
    return worst(verdict, complete(request.support))


@APPROVALS.rule("septage.approval", "NR 113.11(1), NR 113.10", "A site's approval", each=all_sites)
def site_approval(book: Book, site: S) -> Verdict:
    if is_own_farm(book, site).value:
        return not_applicable("It is a farmer's own land, proven to DNR.")
    approval, wait = book.slot(Approval, site), "Do not use it until it is approved."

    def granted(day: Day) -> Verdict:
        given = approved(book, day)
        return (
            require(given, "Correct the date.") if day.value else require(given, wait, otherwise=Status.NEEDS_APPROVAL)
        )

    further = (approval.winter, approval.managed, approval.earlier_rate_approved)
    in_order = [
        (approval.first_sent, approval.first_approved),
        (approval.first_sent, approval.sent),
        (approval.first_approved, approval.approved),
        (approval.earlier_rate_approved, approval.rate_approved),
    ]
    return worst(
        *([] if approval.sent.value else [complete(approval.sent)]),
        granted(approval.approved),
        when(has_county_program(book, site), granted(approval.county_approved)),
        *(granted(day) for day in further if day.value),
        *(require(~late, "Correct the dates.") for first, then in in_order if (late := first.after(then)).value),
        require(
            has_happened(book, approval.sent) & ~claimed(approval.approved.before(approval.sent)), "Correct the dates."
        ),
        require(
            ~book.slot(Request, site).accepted.after(approval.sent),
            "The landowner's acceptance is part of the request. Enter the day on which all of it had been sent.",
        ),
        complete(*[approval.number] * bool(approval.approved.value)),
    )


@APPROVALS.rule(
    "septage.rate-approval", "NR 113.09(5)(a)3. to 5.", "Written approval of a higher weekly rate", each=all_sites
)
def rate_approval(book: Book, site: S) -> Verdict | None:
    if not more_than(site.weekly, SeptageLaw.of(book).weekly.number("standard")).value:
        return None
    approval = book.slot(Approval, site)
    granted = approval.rate_approved
    dated = require(approved(book, granted), "Correct the date.") if granted.value else complete(granted)
    return worst(_may_be_raised(book, site, site.weekly), dated, complete(approval.rate_letter))


@APPROVALS.rule("septage.season", "NR 113.11(3)(a)2., 3m.", "A year's crop", each=lambda book: book.rows(Season))
def season(book: Book, row: Season) -> Verdict:
    site = book.follow(row.site)
    if site is None or row.year.value is None:
        return complete(row.site, row.year)
    once = holds(
        seasons_of(book, site)[row.year.value] is row, row.year, otherwise="That site and year are listed twice."
    )
    dated = holds(
        row.harvested.value is None or row.harvested.value.year == row.year.value,
        row.harvested,
        otherwise="The harvest is not in that year.",
    )
    past = has_happened(book, row.harvested) if row.harvested.value else answered()
    return require(
        once & dated & past & answered(*((kind_of(row), row.other_n) if row.crop.value else ())), "Correct the row."
    )


def site_deadlines(book: Book) -> Iterator[Deadline]:
    for site in all_sites(book):
        if site.use.value is Use.HIGH and site.tested.value:
            due = soil_test_expires(book, site)
            yield Deadline(f"Soil test runs out: {book.name(site)}", "NR 113.11(3)(a)4.", "Operator", due)


def _details(book: Book, title: str, columns: Sequence[Column[S]]) -> Table[S]:
    return Table(
        title,
        all_sites(book),
        [Column("Field", book.name, width=1.4), *columns],
        wide=True,
        empty="No site is listed yet.",
    )


@SITES.layout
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


@REQUESTS.layout
def requests_layout(book: Book) -> Iterator[Block]:
    yield Section("Asked for by", identity(book))
    if not all_sites(book):
        yield Hint("List a site first. Each then has its checklist here.")
    for site in all_sites(book):
        request = book.slot(Request, site)
        lines: list[Block] = [request.own_farm] if book.form(Business).farmer.value else []
        lines += [] if is_own_farm(book, site).value else [*_items(request), request.other]
        lines += [request.borings, request.soil_test] if site.use.value is not Use.LOW else []
        lines += [request.higher_rate, *([request.support] if request.higher_rate.value else [])]
        yield Section(book.name(site), lines, citation="NR 113.11(1)", key=site.id)
    yield in_charge_signs(book, "site-request", "This request and its attachments.")


@APPROVALS.layout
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
