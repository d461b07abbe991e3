"""TODO"""

from __future__ import annotations

from collections.abc import Iterator

from core.model.book import Book
from core.programs.evidence import Objection, upheld
from core.rules.approvals import approved
from core.rules.verdicts import Status, Verdict, complete, not_applicable, require, when, worst
from core.values.logic import YES, Fact, answered, at_most, less_than
from worksheets.septage.calc.applications import SeptageApplication, rate_if
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.business import OutletKind
from worksheets.septage.records.loads import Load, Pumping, Waste
from worksheets.septage.records.sites import SeptageField
from worksheets.septage.rules.farmers import is_farmers_own_septage
from worksheets.septage.rules.logs import APPLICATIONS, LOADS, on_frozen_or_snow_covered_ground
from worksheets.septage.rules.site_approval import has_county_program
from worksheets.septage.rules.suitability import is_dry
from worksheets.shared.land.soil import Method
from worksheets.shared.setbacks import distance_to, farther_than


@LOADS.rule("septage.outlet-approved", "NR 113.07(1)(a), NR 113.09(6)(ag)", "The outlet's permit or approval")
def outlet_approved(book: Book, row: Load) -> Verdict | None:
    if (outlet := book.follow(row.outlet)) is None:
        return None
    if outlet.kind.value not in (OutletKind.OTHER, OutletKind.LANDFILL):
        return complete(outlet.kind, outlet.permit)
    granted = approved(book, outlet.approved, by=row.disposed)
    if outlet.kind.value is OutletKind.OTHER:
        return require(granted, "Have DNR approve that way of disposal first.")
    doubt = "The rule names a landfill only for grease. Ask DNR, and enter the date of its approval."
    allowed = require(row.waste.is_(Waste.GREASE) | granted, doubt, otherwise=Status.NEEDS_APPROVAL)
    return worst(allowed, complete(outlet.permit))


def is_pumped_often(book: Book, row: Load) -> Fact:
    return upheld(book, row.pumping.is_(Pumping.FREQUENT), _long_since_pumped, row)


def _long_since_pumped(book: Book, row: Load) -> Iterator[Objection]:
    if not row.location.value:
        return
    visits = (each.serviced for each in book.where(Load, Load.location, row.location.value))
    if earlier := [day for day in visits if day.before(row.serviced).value]:
        last, period = max(earlier, key=lambda day: str(day.value)), SeptageLaw.of(book).winter.number("frequent")
        if (late := ~row.serviced.before(last.plus(period))).value:
            yield Objection(f"The log's last servicing there was on {last.text}, at least {period} before.", late)


def _unapproved(pour: SeptageApplication) -> Status:
    return Status.NOT_MET if pour.logged else Status.NEEDS_APPROVAL


@APPLICATIONS.rule("septage.site-approved", "NR 113.07(1)(a), NR 113.10", "Approval of the site and method")
def site_approved(book: Book, pour: SeptageApplication) -> Verdict:
    approval, site = pour.approval, pour.site
    if is_farmers_own_septage(book, pour).value:
        return not_applicable("It is a farmer's own septic tank, on land proven to DNR.")
    by_county = require(
        pour.follows(approval.county_approved), "Get the county's approval too.", otherwise=_unapproved(pour)
    )
    method = pour.method
    allowed = site.methods.has(method.value) if method.value else answered(method)
    renewed = approval.first_approved.before(approval.approved).value
    by_state = pour.follows(approval.first_approved if renewed else approval.approved)
    fix = "A request is not an approval. If this one renewed another, enter “First approved”."
    return worst(
        require(by_state, fix, otherwise=_unapproved(pour)),
        when(has_county_program(book, site), by_county),
        require(allowed, "Use a method that the site is approved for. Late incorporation counts as surface spreading."),
    )


def _is_frequent(pour: SeptageApplication) -> Fact:
    if (row := pour.logged) and row.pumping.value:
        return is_pumped_often(pour.book, row)
    return pour.row.pumping.is_(Pumping.FREQUENT)


@APPLICATIONS.rule(
    "septage.winter-waste", "NR 113.07(1)(b), (c)", "What may go on frost or snow", on_frozen_or_snow_covered_ground
)
def winter_waste(book: Book, pour: SeptageApplication) -> Verdict:
    row = pour.row
    site = require(
        pour.follows(pour.approval.winter), "Have DNR approve the site for winter first.", otherwise=_unapproved(pour)
    )
    if pour.waste.value is Waste.HOLDING:
        return site._replace(test=site.test.resting_on(pour.law.holding_tanks))
    if pour.waste.value in (Waste.SEPTIC, None):
        urgent = answered(pour.waste) & (row.pumping.is_(Pumping.EMERGENCY) | _is_frequent(pour))
        return worst(require(urgent, "Take it to a treatment plant."), site)
    doubt = Verdict(
        Status.NEEDS_APPROVAL,
        pour.waste.is_(pour.waste.value),
        message="The rule allows only tank waste in winter. Ask DNR.",
    )
    return worst(doubt, site)


@APPLICATIONS.rule(
    "septage.winter-site", "NR 113.07(1)(b)1., (c)", "The field in winter", on_frozen_or_snow_covered_ground
)
def winter_site(book: Book, pour: SeptageApplication) -> Verdict:
    limit, site, row = pour.law.winter.number, pour.site, pour.row
    slope = require(at_most(site.slope, limit("slope")), "Use flatter ground.")
    may_be_steeper = pour.waste.is_(Waste.HOLDING) | (pour.waste.is_(Waste.SEPTIC) & _is_frequent(pour))
    if slope.status is Status.NOT_MET and (may_be_steeper & at_most(site.slope, limit("planned-slope"))).value:
        planned = pour.follows(pour.approval.managed) & at_most(site.slope, limit("planned-slope"))
        slope = require(planned, "Have DNR approve a site management plan.", otherwise=Status.NEEDS_APPROVAL)
    listed = row.method.is_(Method.SURFACE).resting_on(pour.law.separations.stands)
    far = farther_than(limit("water")).is_kept_at(distance_to(site, SeptageField.water))
    return worst(
        slope,
        require(far & is_dry(book, site, pour.day), "Use ground farther from water."),
        require(listed, "Table 3 lists only surface spreading for frozen or snow covered ground."),
    )


@APPLICATIONS.rule(
    "septage.winter-rate",
    "NR 113.07(1)(b)1.b.",
    "The winter's total on the same ground",
    on_frozen_or_snow_covered_ground,
)
def winter_rate(book: Book, pour: SeptageApplication) -> Verdict:
    amount, most = rate_if(lambda each: YES if each is pour else each.wintry), pour.law.winter.number("gallons")
    winter = pour.total_with(pour.same_winter, amount, "On the same ground this winter")
    return require(winter.within(most, less_than), f"Keep the winter's total under {most}.")
