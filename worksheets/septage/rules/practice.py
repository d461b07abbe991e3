"""TODO NR 113.07 and 113.11(1): that a load went on an approved and fit site, treated as the rule requires."""

from operator import attrgetter

from core.model.book import Book, derived, has_rows
from core.rules.approvals import approved
from core.rules.verdicts import Status, Verdict, attest, complete, not_applicable, require, when, worst
from core.values.logic import YES, Fact, all_of, answered, at_most, claimed, less_than, more_than
from worksheets.septage.calc.crop_names import names_sludge
from worksheets.septage.calc.pours import Pour, gallons
from worksheets.septage.calc.practice import first_day, is_tested_until, stabilized
from worksheets.septage.calc.sites import seasons_of
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.loads import Business, LimeReceipt, Pumping, Vectors, Waste
from worksheets.septage.records.sites import Request, SeptageField, Use
from worksheets.septage.rules.lime import lime_lasts
from worksheets.septage.rules.objections import has_county_program, is_farmer, is_pumped_often
from worksheets.septage.rules.pours import POURS
from worksheets.septage.rules.suitability import is_dry, is_separated, soil_suits
from worksheets.shared.land.soil import Method
from worksheets.shared.setbacks import distance_to, farther_than

_WINTRY = attrgetter("wintry")


def _unapproved(pour: Pour) -> Status:
    return Status.NOT_MET if pour.logged else Status.NEEDS_APPROVAL


def is_own_farm(book: Book, site: SeptageField) -> Fact:
    """The farmer's exception, as far as the site decides it."""
    proven = approved(book, book.form(Business).land_proven)
    return is_farmer(book) & claimed(book.slot(Request, site).own_farm) & proven


def _is_excepted(book: Book, pour: Pour) -> Fact:
    own = is_own_farm(book, pour.site) & pour.waste.is_(Waste.SEPTIC)
    return own & pour.follows(book.form(Business).land_proven)


@POURS.rule("septage.notice", "NR 113.11(1), (2)(a)", "Notice before a site is used")
def notice(book: Book, pour: Pour) -> Verdict:
    if (own := _is_excepted(book, pour)).value:
        return require(own.said("A farmer's own septic tank needs no request."), citation="NR 113.11(2)(a)")
    fix = f"Wait {pour.law.notice} after sending the request. If one went in earlier, enter “First request sent”."
    return require(~pour.day.before(first_day(book, pour.site)), fix)


@POURS.rule("septage.site-approved", "NR 113.07(1)(a), NR 113.10", "Approval of the site and method")
def site_approved(book: Book, pour: Pour) -> Verdict:
    approval, site = pour.approval, pour.site
    if _is_excepted(book, pour).value:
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


@POURS.rule("septage.load-acres", "NR 113.09(1), NR 113.11(3)(a)1.", "A load's acres and method")
def acres(book: Book, pour: Pour) -> Verdict:
    row = pour.row
    fits = more_than(pour.acres, 0) & at_most(pour.acres, pour.whole)
    greased = ~(row.waste.is_(Waste.GREASE) & at_most(row.grease_share, 0)).said(
        "Interceptor waste is given no grease."
    )
    return require(all_of(fits, greased, answered(pour.method, pour.wintry)), "Correct the entry.")


@POURS.rule("septage.load-soil", "NR 113.07(3)(b)1. to 3.", "Soil for the method used")
def soil(book: Book, pour: Pour) -> Verdict:
    return soil_suits(book, pour.site, pour.on_surface, pour.crop.name, pour.day)


@POURS.rule(
    "septage.load-site-limits",
    "NR 113.07(3)(b)7., 13.",
    "Sludge, protected species and historic sites",
    rests_on=SeptageLaw.site_limits,
)
def site_limits(book: Book, pour: Pour) -> Verdict:
    seasons = seasons_of(book, pour.site)
    sludge = (names_sludge(seasons[year].other_nutrients) for year in (pour.year - 1, pour.year) if year in seasons)
    return attest(pour.site.unburdened, *(~each for each in sludge if each.value), fix="Use other ground.")


@derived
def _separated(book: Book, site: SeptageField, method: Method, limed: bool | None) -> Verdict:
    return is_separated(SeptageLaw.of(book), site, method, Fact(limed))


@POURS.rule("septage.load-separations", "NR 113.07(3)(b)12., Table 3", "Separations for the method used")
def separations(book: Book, pour: Pour) -> Verdict:
    if pour.method.value is None:
        return complete(pour.method)
    limed = pour.limed
    if (row := pour.logged) and limed.value is not False:
        limed &= stabilized(pour.law, row)
    if limed.value is None:
        return is_separated(pour.law, pour.site, pour.method.value, limed)
    return _separated(book, pour.site, pour.method.value, limed.value)


@POURS.rule("septage.ground-fit", "NR 113.07(3)(b)5.", "Saturated soil, rain and standing water")
def ground_fit(book: Book, pour: Pour) -> Verdict | None:
    return require(row.fit, "Wait for the field to drain.") if (row := pour.logged) else None


@POURS.rule(
    "septage.load-soil-test",
    "NR 113.09(2)",
    "A high use field's soil test",
    lambda pour: pour.site.use.is_(Use.HIGH),
)
def soil_test(book: Book, pour: Pour) -> Verdict:
    """The site holds only its latest test, so a load from before it rests on how long tests have been kept up."""
    site = pour.site
    current = is_tested_until(book, site, pour.day)
    if current.value and pour.day.before(site.tested).value:
        current &= ~pour.day.before(site.tested_since)
    return require(current, f"Test the soil before it is used, and every {pour.law.soil_test_age}.")


def _is_frequent(pour: Pour) -> Fact:
    if (row := pour.logged) and row.pumping.value:
        return is_pumped_often(pour.book, row)
    return pour.row.pumping.is_(Pumping.FREQUENT)


@POURS.rule("septage.winter-waste", "NR 113.07(1)(b), (c)", "What may go on frost or snow", _WINTRY)
def winter_waste(book: Book, pour: Pour) -> Verdict:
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


@POURS.rule("septage.winter-site", "NR 113.07(1)(b)1., (c)", "The field in winter", _WINTRY)
def winter_site(book: Book, pour: Pour) -> Verdict:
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


@POURS.rule("septage.winter-rate", "NR 113.07(1)(b)1.b.", "The winter's total on the same ground", _WINTRY)
def winter_rate(book: Book, pour: Pour) -> Verdict:
    amount, most = gallons(lambda each: YES if each is pour else each.wintry), pour.law.winter.number("gallons")
    winter = pour.total_with(pour.same_winter, amount, "On the same ground this winter")
    return require(winter.within(most, less_than), f"Keep the winter's total under {most}.")


@POURS.rule("septage.snow-lanes", "NR 113.07(3)(c)5.", "Lanes in deep snow", _WINTRY, attrgetter("on_surface"))
def snow_lanes(book: Book, pour: Pour) -> Verdict | None:
    if (row := pour.logged) is None:
        return None
    return require(at_most(row.snow, pour.law.winter.number("snow")) | row.lanes, "Plow lanes across the slope first.")


@POURS.rule("septage.vectors", "NR 113.07(3)(e)", "Reduction of vector attraction")
def vectors(book: Book, pour: Pour) -> Verdict | None:
    if (row := pour.logged) is None:
        return None
    match row.vectors.value:
        case Vectors.INJECTED:
            return require(
                row.method.is_(Method.INJECTED) & ~row.ponded, "Inject it cleanly.", citation="NR 113.07(3)(e)1."
            )
        case Vectors.INCORPORATED:
            hours = pour.law.treatment.number("hours")
            prompt = row.method.is_(Method.INCORPORATED) & at_most(row.hours, hours)
            return require(prompt, f"Incorporate it within {hours}.", citation="NR 113.07(3)(e)2.")
        case Vectors.LIME:
            return require(
                stabilized(pour.law, row), "Add lime, and start the time again.", citation="NR 113.07(3)(e)3."
            )
    return complete(row.vectors)


@POURS.rule(
    "septage.lime-receipts",
    "NR 113.11(3)(c)4.",
    "Lime receipts",
    attrgetter("limed"),
    attrgetter("on_surface"),
)
def lime_receipts(book: Book, pour: Pour) -> Verdict | None:
    if pour.logged is None:
        return None
    earlier = [
        each for each in book.rows(LimeReceipt) if each.pounds.value != 0 and not each.date.after(pour.day).value
    ]
    latest = max(earlier, key=lambda each: str(each.date.value or ""), default=None)
    return require(lime_lasts(book, latest) if latest else has_rows(LimeReceipt, ()))
