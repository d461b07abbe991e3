"""NR 113.11(2) and (3): the farmer's exception, the business and its vehicles, and the records that it keeps.

An objection may be printed in a public filing, so none that reaches one names a customer or a service location.
"""

from collections.abc import Iterator

from core.model.book import Book, folded
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, attest, complete, require, when, worst
from core.values.logic import YES, answered, holds, on_record
from worksheets.septage.calc.business import identity, operator_in_charge
from worksheets.septage.calc.loads import loads_of
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.business import Business, Vehicle, all_vehicles
from worksheets.septage.records.loads import Waste
from worksheets.septage.records.sites import Approval, Request, all_sites
from worksheets.septage.rules.certifications import loads_lost
from worksheets.septage.rules.daily_log import DAILY_LOG_RULES
from worksheets.septage.rules.farmers import NOT_A_FARMER, is_farmer, is_no_false_farmer_claim, sites_spread_on
from worksheets.shared.site.names import named_once


@rule("septage.farmer", "NR 113.11(2)", "A farmer's exception")
def farmer(book: Book) -> Verdict:
    """A farmer may spread the farm's own septic tank on that farm with no site request, after proving to DNR that there
    is enough land. The farmer must report each servicing, and keep to the rest of the septage law.
    """
    business = book.form(Business)
    if not business.farmer.is_true:
        return when(business.farmer, complete())
    proven = approved(book, business.land_proven)
    enough_land = (
        require(proven, "Show DNR that there is enough land.", otherwise=Status.NEEDS_APPROVAL)
        if business.land_proven.is_blank
        else require(proven, "Correct the date.")
    )
    follows_the_law = upheld(book, business.reports_servicing, _violations_logged)
    return when(
        business.farmer,
        worst(
            attest(is_farmer(book), fix=NOT_A_FARMER),
            enough_land,
            attest(follows_the_law, fix="Report each servicing, and keep to the rest of the chapter."),
        ),
    )


def _violations_logged(book: Book) -> Iterator[Objection]:
    return failures(book, *DAILY_LOG_RULES)


@rule("septage.business", "NR 113.11(3)", "The business and its operator-in-charge")
def business_named(book: Book) -> Verdict:
    """The records must name the business and its license, and its operator-in-charge with a certification number. A
    farmer who services only the farm's own septic tank gives a registration number in place of both numbers.
    """
    named = answered(*identity(book), book.form(Business).farmer, *operator_in_charge(book))
    return require(is_no_false_farmer_claim(book) & named, NOT_A_FARMER)


@rule("septage.vehicle", "NR 113.11(3)(c)1.", "A vehicle and its operator", each=all_vehicles)
def vehicle_named(book: Book, vehicle: Vehicle) -> Verdict:
    """Each vehicle's operator must keep a log for that vehicle. Headland checks that each vehicle has an operator and a
    name of its own, and that one listed for portable restrooms only has hauled no other septage.
    """
    named = answered(vehicle.name, vehicle.operator) & named_once(book, vehicle, vehicle.name, "vehicles")
    used_as_listed = upheld(book, vehicle.restrooms, _other_waste_hauled, vehicle) if vehicle.restrooms.is_true else YES
    return worst(
        require(named, "Give each its own name."), attest(used_as_listed, fix="Correct the log, or answer no.")
    )


def _other_waste_hauled(book: Book, vehicle: Vehicle) -> Iterator[Objection]:
    for load in loads_of(book, vehicle):
        yield from shown_by(book, load, ~load.waste.is_(Waste.RESTROOM, Waste.FLUSH))


@rule("septage.records-kept", "NR 113.11(3)(c)2., 5., 6.", "Carrying and keeping records")
def records_kept(book: Book) -> Verdict:
    """A vehicle must carry its log for {SeptageLaw.keeping[vehicle]} after a servicing, unless it serves only portable
    restrooms, and the papers for any site that it spreads. Servicing records and yearly rates must be kept for
    {SeptageLaw.keeping[file]}, open to DNR.
    """
    business, period = book.form(Business), SeptageLaw.of(book).keeping.number
    return attest(
        upheld(book, business.in_vehicle, _sites_without_papers),
        upheld(book, business.kept, loads_lost),
        fix=f"Keep each log in its vehicle for {period('vehicle')}, and on file for {period('file')}.",
    )


def _sites_without_papers(book: Book) -> Iterator[Objection]:
    for site in sites_spread_on(book):
        if not (is_farmer(book) & book.slot(Request, site).own_farm).is_true:
            unapproved = ~on_record(book.slot(Approval, site).approved)
            yield from shown_by(book, site, unapproved, "Septage went on it, and it has no approval to carry.")


@rule("septage.procedures", "NR 113.11(3)(c)3.h., i.", "Procedures for pathogens and vectors")
def procedures(book: Book) -> Verdict:
    """A business that applies septage to land must describe how it reduces pathogens, and how it reduces the
    attraction of vectors.
    """
    business = book.form(Business)
    applies_to_land = holds(bool(all_sites(book)), otherwise="These records name no land application site.")
    written = (business.pathogen_sop, business.vector_sop)
    if denials := [each for each in written if folded(each.text).strip(" .") in ("none", "nothing", "no")]:
        return when(
            applies_to_land, require(holds(False, *denials, otherwise="“None” is no procedure."), "Describe it.")
        )
    return when(applies_to_land, complete(*written))
