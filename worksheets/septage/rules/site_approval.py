"""NR 113.10 and 113.11(1): the request for a site, the notice before it is used, and its approval."""

import re
from collections.abc import Iterator
from typing import Any

from core.model.book import Book, derived, folded, has_happened
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, complete, not_applicable, require, unless, when, worst
from core.values.days import Day
from core.values.logic import Fact, claimed, on_record
from core.values.traced import Traced, filled
from worksheets.septage.calc.applications import SeptageApplication
from worksheets.septage.calc.site_dates import first_day_of_use
from worksheets.septage.records.sites import Approval, Request, SeptageField, all_sites
from worksheets.septage.rules.farmers import is_farmers_own_septage, is_own_farm
from worksheets.septage.rules.logs import APPLICATIONS

_COUNTY = re.compile(r"(\w+) county")


@derived
def has_county_program(book: Book, site: SeptageField) -> Fact:
    """Whether the county regulates land disposal itself. A “no” is held against the approvals on record."""
    answer = book.slot(Approval, site).county_program
    return ~upheld(book, ~answer, _signs_of_a_county_program, site) if answer.is_false else answer


def _county_of(book: Book, site: SeptageField) -> str:
    found = _COUNTY.search(folded(book.slot(Request, site).location.text))
    return found[1] if found else ""


def _signs_of_a_county_program(book: Book, site: SeptageField) -> Iterator[Objection]:
    yield from shown_by(book, site, on_record(book.slot(Approval, site).county_approved))
    for other in all_sites(book):
        if (answer := book.slot(Approval, other).county_program).is_true and _county_of(book, other):
            same_county = answer & Fact(_county_of(book, other) == _county_of(book, site))
            yield from shown_by(book, other, same_county, "It is in the same county, and is under a county program.")


@APPLICATIONS.rule("septage.notice", "NR 113.11(1), (2)(a)", "Notice before a site is used")
def notice(book: Book, application: SeptageApplication) -> Verdict:
    """A complete site request must go to DNR at least {SeptageLaw.notice} before the site is used. A farmer who has
    proven enough land needs none for the farm's own septic tank.
    """
    if (excepted := is_farmers_own_septage(book, application)).is_true:
        return require(excepted.said("A farmer's own septic tank needs no request."), citation="NR 113.11(2)(a)")
    period = application.law.notice
    return require(
        ~application.day.before(first_day_of_use(book, application.site)),
        lambda: f"Wait {period} after sending the request. If one went in earlier, enter “First request sent”.",
    )


@rule("septage.approval", "NR 113.11(1), NR 113.10", "A site's approval", each=all_sites)
def site_approval(book: Book, site: SeptageField) -> Verdict:
    """A site must be approved by DNR, and by any county with a program of its own, on a request that included the
    landowner's acceptance. Headland also checks that the dates are past and in order.
    """
    if is_own_farm(book, site).is_true:
        return not_applicable("It is a farmer's own land, proven to DNR.")
    approval, request = book.slot(Approval, site), book.slot(Request, site)

    def granted(day: Day) -> Verdict:
        if day.is_blank:
            return require(approved(book, day), "Do not use it until it is approved.", otherwise=Status.NEEDS_APPROVAL)
        return require(approved(book, day), "Correct the date.")

    further_approvals = filled([approval.winter, approval.managed, approval.earlier_rate_approved])
    out_of_order = (
        approval.first_sent.after(approval.first_approved),
        approval.first_sent.after(approval.sent),
        approval.first_approved.after(approval.approved),
        approval.earlier_rate_approved.after(approval.rate_approved),
    )
    sent_before_approval = has_happened(book, approval.sent) & ~claimed(approval.approved.before(approval.sent))
    return worst(
        *([complete(approval.sent)] if approval.sent.is_blank else []),
        granted(approval.approved),
        when(has_county_program(book, site), granted(approval.county_approved)),
        *map(granted, further_approvals),
        *(require(~each, "Correct the dates.") for each in out_of_order if each.is_true),
        require(sent_before_approval, "Correct the dates."),
        require(
            ~request.accepted.after(approval.sent),
            "The landowner's acceptance is part of the request. Enter the day on which all of it had been sent.",
        ),
        complete() if approval.approved.is_blank else complete(approval.number),
    )


@rule("septage.request", "NR 113.11(1)(a) to (cr)", "The items of a request", each=all_sites)
def request_complete(book: Book, site: SeptageField) -> Verdict:
    """A site request must name the landowner and the location, and include a map of the field, a soil map or soil
    data, the site evaluation, proof of ownership, the landowner's signed acceptance and DNR's request form.
    """
    request = book.slot(Request, site)
    signed = require(has_happened(book, request.accepted), "Correct the date.")
    return unless(
        is_own_farm(book, site),
        worst(complete(*required_items(request)), signed),
        "A farmer's own septic tank, on that farm, needs no request.",
    )


def required_items(request: Request) -> list[Traced[Any]]:
    return [
        request.landowner,
        request.location,
        request.map,
        request.soil_map,
        request.evaluation,
        request.ownership,
        request.acceptance,
        request.accepted,
        request.form,
    ]
