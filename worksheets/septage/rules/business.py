"""TODO The business, its vehicles and outlets, and the certification of its logs."""

from collections.abc import Iterator

from core.model.book import Book, folded
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, attest, complete, require, when, worst
from core.values.logic import YES, Fact, answered, holds, on_record
from worksheets.septage.calc.business import identity, operator_in_charge
from worksheets.septage.calc.loads import loads_of
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.business import Business, Vehicle, all_vehicles
from worksheets.septage.records.loads import Waste
from worksheets.septage.records.sites import Approval, Request, SeptageField
from worksheets.septage.rules.certifications import loads_lost
from worksheets.septage.rules.daily_log import DAILY_LOG_RULES
from worksheets.septage.rules.farmers import NOT_A_FARMER, is_farmer, is_no_false_farmer_claim, sites_spread_on
from worksheets.shared.site.names import named_once


def applies_to_land(book: Book) -> Fact:
    return holds(bool(book.rows(SeptageField)), otherwise="These records name no land application site.")


@rule("septage.business", "NR 113.11(3)", "The business and its operator-in-charge")
def business_named(book: Book) -> Verdict:
    named = answered(*identity(book), book.form(Business).farmer, *operator_in_charge(book))
    return require(is_no_false_farmer_claim(book) & named, NOT_A_FARMER)


@rule("septage.farmer", "NR 113.11(2)", "A farmer's exception")
def farmer(book: Book) -> Verdict:
    own = book.form(Business)
    if not own.farmer.value:
        return when(own.farmer, complete())
    proven = approved(book, own.land_proven)
    unproven = require(proven, "Show DNR that there is enough land.", otherwise=Status.NEEDS_APPROVAL)
    exception = worst(
        attest(is_no_false_farmer_claim(book), fix=NOT_A_FARMER),
        require(proven, "Correct the date.") if own.land_proven.value else unproven,
        attest(follows_the_law(book), fix="Report each servicing, and keep to the rest of the chapter."),
    )
    return when(own.farmer, exception)


@rule("septage.procedures", "NR 113.11(3)(c)3.h., i.", "Procedures for pathogens and vectors")
def procedures(book: Book) -> Verdict:
    own = book.form(Business)
    written = (own.pathogen_sop, own.vector_sop)
    denied = [each for each in written if folded(each.text).strip(" .") in ("none", "nothing", "no")]
    verdict = require(holds(False, *denied, otherwise="“None” is no procedure."), "Describe it.") if denied else None
    return when(applies_to_land(book), verdict or complete(*written))


@rule("septage.records-kept", "NR 113.11(3)(c)2., 5., 6.", "Carrying and keeping records")
def records_kept(book: Book) -> Verdict:
    own, period = book.form(Business), SeptageLaw.of(book).keeping.number
    fix = f"Keep each log in its vehicle for {period('vehicle')}, and on file for {period('file')}."
    return attest(carries_its_papers(book), upheld(book, own.kept, loads_lost), fix=fix)


@rule("septage.vehicle", "NR 113.11(3)(c)1.", "A vehicle and its operator", each=all_vehicles)
def vehicle_named(book: Book, vehicle: Vehicle) -> Verdict:
    once = named_once(book, vehicle, vehicle.name, "vehicles")
    used_as_listed = serves_only_restrooms(book, vehicle) if vehicle.restrooms.value else YES
    return worst(
        require(answered(vehicle.name, vehicle.operator) & once, "Give each its own name."),
        attest(used_as_listed, fix="Correct the log, or answer no."),
    )


def follows_the_law(book: Book) -> Fact:
    return upheld(book, book.form(Business).reports_servicing, _violations_logged)


def _violations_logged(book: Book) -> Iterator[Objection]:
    yield from failures(book, *(rule.id for rule in DAILY_LOG_RULES))


def carries_its_papers(book: Book) -> Fact:
    return upheld(book, book.form(Business).in_vehicle, _sites_without_papers)


def _sites_without_papers(book: Book) -> Iterator[Objection]:
    for site in sites_spread_on(book):
        if not (is_farmer(book) & book.slot(Request, site).own_farm).value:
            lacking = ~on_record(book.slot(Approval, site).approved)
            yield from shown_by(book, site, lacking, "Septage went on it, and it has no approval to carry.")


def serves_only_restrooms(book: Book, vehicle: Vehicle) -> Fact:
    return upheld(book, vehicle.restrooms, _other_waste_hauled, vehicle)


def _other_waste_hauled(book: Book, vehicle: Vehicle) -> Iterator[Objection]:
    for row in loads_of(book, vehicle):
        yield from shown_by(book, row, ~row.waste.is_(Waste.RESTROOM, Waste.FLUSH))
