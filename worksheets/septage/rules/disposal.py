"""NR 113.07(1): where septage may be disposed of, and the limits on frozen or snow covered ground."""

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


def _without_approval(application: SeptageApplication) -> Status:
    """A logged load that lacked an approval has broken the rule. The next load can still wait for one."""
    return Status.NOT_MET if application.logged else Status.NEEDS_APPROVAL


@LOADS.rule("septage.outlet-approved", "NR 113.07(1)(a), NR 113.09(6)(ag)", "The outlet's permit or approval")
def outlet_approved(book: Book, load: Load) -> Verdict | None:
    """Septage that is not land applied must go to a permitted treatment plant, or to another outlet that DNR approved
    beforehand. Grease interceptor waste may also go to a licensed landfill.
    """
    if (outlet := book.follow(load.outlet)) is None:
        return None
    if not outlet.kind.is_(OutletKind.OTHER, OutletKind.LANDFILL).is_true:
        return complete(outlet.kind, outlet.permit)
    granted = approved(book, outlet.approved, by=load.disposed)
    if outlet.kind.is_(OutletKind.OTHER).is_true:
        return require(granted, "Have DNR approve that way of disposal first.")
    fix = "The rule names a landfill only for grease. Ask DNR, and enter the date of its approval."
    allowed = require(load.waste.is_(Waste.GREASE) | granted, fix, otherwise=Status.NEEDS_APPROVAL)
    return worst(allowed, complete(outlet.permit))


@APPLICATIONS.rule("septage.site-approved", "NR 113.07(1)(a), NR 113.10", "Approval of the site and method")
def site_approved(book: Book, application: SeptageApplication) -> Verdict:
    """Septage may be applied only to a site that DNR, and any county with a program of its own, has already approved,
    and only by a method approved for that site.
    """
    if is_farmers_own_septage(book, application).is_true:
        return not_applicable("It is a farmer's own septic tank, on land proven to DNR.")
    approval, site, method = application.approval, application.site, application.method
    unapproved = _without_approval(application)
    was_renewed = approval.first_approved.before(approval.approved).is_true
    by_dnr = application.follows(approval.first_approved if was_renewed else approval.approved)
    by_county = application.follows(approval.county_approved)
    method_approved = site.methods.has(method.value) if method.value else answered(method)
    return worst(
        require(
            by_dnr,
            "A request is not an approval. If this one renewed another, enter “First approved”.",
            otherwise=unapproved,
        ),
        when(
            has_county_program(book, site), require(by_county, "Get the county's approval too.", otherwise=unapproved)
        ),
        require(
            method_approved,
            "Use a method that the site is approved for. Late incorporation counts as surface spreading.",
        ),
    )


def _is_pumped_frequently(book: Book, application: SeptageApplication) -> Fact:
    """Whether frequent pumping is the reason given, and the log's earlier visits to that location bear it out."""
    frequent = application.load.pumping.is_(Pumping.FREQUENT)
    if (load := application.logged) and not load.pumping.is_blank:
        return upheld(book, frequent, _long_since_pumped, load)
    return frequent


def _long_since_pumped(book: Book, load: Load) -> Iterator[Objection]:
    """The objection may be printed in a public filing, so it does not name the customer or the service location."""
    if load.location.is_blank:
        return
    visits = (each.serviced for each in book.where(Load, Load.location, load.location.text))
    if earlier := [day for day in visits if day.before(load.serviced).is_true]:
        last, period = max(earlier, key=lambda day: day.or_earliest), SeptageLaw.of(book).winter.number("frequent")
        if (late := ~load.serviced.before(last.plus(period))).is_true:
            yield Objection(f"The log's last servicing there was on {last.text}, at least {period} before.", late)


@APPLICATIONS.rule(
    "septage.winter-waste", "NR 113.07(1)(b), (c)", "What may go on frost or snow", on_frozen_or_snow_covered_ground
)
def winter_waste(book: Book, application: SeptageApplication) -> Verdict:
    """Frozen or snow covered ground may take only holding tank waste, or waste from a septic tank that is pumped in an
    emergency or more often than every {SeptageLaw.winter[frequent]}. DNR must first have approved the site for winter.
    """
    waste = application.waste
    approved_for_winter = require(
        application.follows(application.approval.winter),
        "Have DNR approve the site for winter first.",
        otherwise=_without_approval(application),
    )
    if waste.is_(Waste.HOLDING).is_true:
        return approved_for_winter.but(test=approved_for_winter.test.resting_on(application.law.holding_tanks))
    if waste.value is None or waste.value is Waste.SEPTIC:
        not_routine = application.load.pumping.is_(Pumping.EMERGENCY) | _is_pumped_frequently(book, application)
        return worst(require(answered(waste) & not_routine, "Take it to a treatment plant."), approved_for_winter)
    doubt = "The rule allows only tank waste in winter. Ask DNR."
    return worst(Verdict(Status.NEEDS_APPROVAL, waste.is_(waste.value), message=doubt), approved_for_winter)


@APPLICATIONS.rule(
    "septage.winter-site", "NR 113.07(1)(b)1., (c)", "The field in winter", on_frozen_or_snow_covered_ground
)
def winter_site(book: Book, application: SeptageApplication) -> Verdict:
    """On frozen or snow covered ground, septage may only be spread on the surface, more than {SeptageLaw.winter[water]}
    from water or wetland, off floodplains and ground that ponds, and on a slope of at most {SeptageLaw.winter[slope]}.
    An approved site management plan allows a slope of up to {SeptageLaw.winter[planned-slope]} for holding tanks and
    frequently pumped septic tanks.
    """
    limit, site, waste = application.law.winter.number, application.site, application.waste
    slope = require(at_most(site.slope, limit("slope")), "Use flatter ground.")
    may_have_a_plan = waste.is_(Waste.HOLDING) | (waste.is_(Waste.SEPTIC) & _is_pumped_frequently(book, application))
    if slope.status is Status.NOT_MET:
        within_planned_slope = at_most(site.slope, limit("planned-slope"))
        if (may_have_a_plan & within_planned_slope).is_true:
            planned = application.follows(application.approval.managed) & within_planned_slope
            slope = require(planned, "Have DNR approve a site management plan.", otherwise=Status.NEEDS_APPROVAL)
    far_from_water = farther_than(limit("water")).is_shown_to_be_kept(distance_to(site, SeptageField.water))
    surface_spread = application.load.method.is_(Method.SURFACE).resting_on(application.law.separations.stands)
    return worst(
        slope,
        require(far_from_water & is_dry(book, site, application.day), "Use ground farther from water."),
        require(surface_spread, "Table 3 lists only surface spreading for frozen or snow covered ground."),
    )


@APPLICATIONS.rule(
    "septage.winter-rate",
    "NR 113.07(1)(b)1.b.",
    "The winter's total on the same ground",
    on_frozen_or_snow_covered_ground,
)
def winter_rate(book: Book, application: SeptageApplication) -> Verdict:
    """Frozen or snow covered ground must receive less than {SeptageLaw.winter[gallons]}. The rule names no period, so
    Headland adds up the whole winter.
    """
    limit = application.law.winter.number("gallons")
    rate_in_winter = rate_if(lambda each: YES if each is application else each.frozen_or_snow_covered)
    this_winter = application.total_with(application.same_winter, rate_in_winter, "On the same ground this winter")
    return require(this_winter.within(limit, less_than), f"Keep the winter's total under {limit}.")
