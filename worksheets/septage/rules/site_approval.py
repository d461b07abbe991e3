"""TODO"""

import re
from collections.abc import Iterator
from typing import Any

from core.model.book import Book, derived, folded, has_happened
from core.model.fields import Fields
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, complete, not_applicable, require, unless, when, worst
from core.values.days import Day
from core.values.logic import Fact, claimed, on_record
from core.values.traced import Traced
from worksheets.septage.calc.applications import SeptageApplication
from worksheets.septage.calc.site_dates import first_day_of_use
from worksheets.septage.records.sites import Approval, Request, SeptageField, all_sites
from worksheets.septage.rules.farmers import is_farmers_own_septage, is_own_farm
from worksheets.septage.rules.logs import APPLICATIONS

_COUNTY = re.compile(r"(\w+) county")


@derived
def has_county_program(book: Book, site: SeptageField) -> Fact:
    answer = book.slot(Approval, site).county_program
    if answer.value is not False:
        return answer
    return ~upheld(book, ~answer, _signs_of_a_county_program, site)


def _county(book: Book, site: SeptageField) -> str:
    found = _COUNTY.search(folded(book.slot(Request, site).location.text))
    return found[1] if found else ""


def _signs_of_a_county_program(book: Book, site: SeptageField) -> Iterator[Objection]:
    yield from shown_by(book, site, on_record(book.slot(Approval, site).county_approved))
    for other in book.rows(SeptageField):
        if (answer := book.slot(Approval, other).county_program).value and _county(book, other):
            alike = answer & Fact(_county(book, other) == _county(book, site))
            yield from shown_by(book, other, alike, "It is in the same county, and is under a county program.")


@APPLICATIONS.rule("septage.notice", "NR 113.11(1), (2)(a)", "Notice before a site is used")
def notice(book: Book, pour: SeptageApplication) -> Verdict:
    if (own := is_farmers_own_septage(book, pour)).value:
        return require(own.said("A farmer's own septic tank needs no request."), citation="NR 113.11(2)(a)")
    fix = f"Wait {pour.law.notice} after sending the request. If one went in earlier, enter “First request sent”."
    return require(~pour.day.before(first_day_of_use(book, pour.site)), fix)


def required_items(request: Request) -> list[Traced[Any]]:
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
def request_complete(book: Book, site: SeptageField) -> Verdict:
    request = book.slot(Request, site)
    whole = worst(
        complete(*required_items(request)), require(has_happened(book, request.accepted), "Correct the date.")
    )
    return unless(is_own_farm(book, site), whole, "A farmer's own septic tank, on that farm, needs no request.")


@rule("septage.approval", "NR 113.11(1), NR 113.10", "A site's approval", each=all_sites)
def site_approval(book: Book, site: SeptageField) -> Verdict:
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
