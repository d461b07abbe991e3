"""TODO Sites, and NR 113.11(1)'s request for each."""

from typing import Any

from core.model.book import Book, has_happened
from core.model.fields import Fields
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, attest, complete, flag, not_applicable, require, unless, when, worst
from core.values.days import Day
from core.values.logic import NO, Fact, all_of, answered, at_most, claimed, holds, more_than
from core.values.quantities import Quantity
from core.values.traced import Traced
from worksheets.septage.calc.pours import all_sites
from worksheets.septage.calc.practice import is_tested_until
from worksheets.septage.calc.rates import RAISED_ON, most_approvable, yearly_limit
from worksheets.septage.calc.sites import crop_of, kind_of, seasons_of
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.sites import Approval, Request, Season, SeptageField, Use
from worksheets.septage.rules.objections import has_county_program, is_unburdened
from worksheets.septage.rules.practice import is_own_farm
from worksheets.septage.rules.suitability import is_separated, soil_suits
from worksheets.shared.land.soil import Method
from worksheets.shared.site.names import named_once

S = SeptageField


@rule("septage.site", "NR 113.09(1), NR 113.11(3)(a)2.", "A site's acres, use and crop", each=all_sites)
def site_described(book: Book, site: S) -> Verdict:
    once = named_once(book, site, site.name, "sites")
    limit = yearly_limit(SeptageLaw.of(book), site, crop_of(book, site))
    known = answered(site.name, site.use, site.texture, site.crop, limit).said(lambda: f"It may take {limit} a year.")
    return require(all_of(known, once, more_than(site.acres, 0).said(lambda: "")), "Correct the site's entries.")


def _asked(site: S, method: Method) -> Fact:
    return site.methods.has(method)


@rule("septage.site-soil", "NR 113.07(3)(b)1. to 3., NR 113.09(1)(b)", "A site's soil", each=all_sites)
def site_soil(book: Book, site: S) -> Verdict:
    return soil_suits(book, site, _asked(site, Method.SURFACE), site.crop)


@rule(
    "septage.site-limits",
    "NR 113.07(3)(b)7., 13.",
    "A site's sludge, protected species and historic sites",
    each=all_sites,
    rests_on=SeptageLaw.site_limits,
)
def site_limits(book: Book, site: S) -> Verdict:
    return attest(is_unburdened(book, site), fix="Use other ground.")


@rule("septage.site-separations", "NR 113.07(3)(b)12., Table 3", "Separations for each method", each=all_sites)
def site_separations(book: Book, site: S) -> Verdict:
    """The shorter distances for limed septage are allowed here. Each load is then held to its own."""
    by_method = (is_separated(SeptageLaw.of(book), site, method, ~NO) for method in site.methods.ticked)
    return worst(*by_method, complete(site.methods))


@rule("septage.high-use", "NR 113.08(2), NR 113.09(2)", "A high use field's borings and soil test", each=all_sites)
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


def items(request: Request) -> list[Traced[Any]]:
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


@rule("septage.request", "NR 113.11(1)(a) to (cr)", "The items of a request", each=all_sites)
def request_complete(book: Book, site: S) -> Verdict:
    request = book.slot(Request, site)
    whole = worst(complete(*items(request)), require(has_happened(book, request.accepted), "Correct the date."))
    return unless(is_own_farm(book, site), whole, "A farmer's own septic tank, on that farm, needs no request.")


def _may_be_raised(book: Book, site: S, rate: Quantity) -> Verdict:
    gentle = at_most(site.slope, SeptageLaw.of(book).weekly.number("slope"))
    return require(at_most(rate, most_approvable(book, site)) & gentle, "DNR cannot approve that rate on this ground.")


@rule("septage.rate-request", "NR 113.09(5)(a)1. to 3.", "A request for a higher weekly rate", each=all_sites)
def rate_request(book: Book, site: S) -> Verdict | None:
    request = book.slot(Request, site)
    if request.higher_rate.value is None:
        return None
    verdict = _may_be_raised(book, site, request.higher_rate)
    if verdict.status is Status.NEEDS_INPUT and site.slope.value is not None:
        doubt = "The rule gives no higher rate for this texture. DNR decides which soil predominates."
        verdict = flag(~site.texture.is_(*RAISED_ON), doubt) or verdict
    return worst(verdict, complete(request.support))


@rule("septage.approval", "NR 113.11(1), NR 113.10", "A site's approval", each=all_sites)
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


@rule("septage.rate-approval", "NR 113.09(5)(a)3. to 5.", "Written approval of a higher weekly rate", each=all_sites)
def rate_approval(book: Book, site: S) -> Verdict | None:
    if not more_than(site.weekly, SeptageLaw.of(book).weekly.number("standard")).value:
        return None
    approval = book.slot(Approval, site)
    granted = approval.rate_approved
    dated = require(approved(book, granted), "Correct the date.") if granted.value else complete(granted)
    return worst(_may_be_raised(book, site, site.weekly), dated, complete(approval.rate_letter))


@rule("septage.season", "NR 113.11(3)(a)2., 3m.", "A year's crop", each=lambda book: book.rows(Season))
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
