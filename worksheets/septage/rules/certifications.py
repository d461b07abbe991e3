"""NR 113.11(3)(c)3.g. and 7.: the vehicle operator and the operator-in-charge have signed the log as it now stands.

A certification covers the loads since the one before it, and records their number, their gallons and a fingerprint.
"""

from collections.abc import Iterator, Sequence
from datetime import date

from core.model.book import Book, has_rows, left_blank
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Status, Verdict, complete, require, worst
from core.values.dates import show_date
from core.values.logic import NO, Fact, answered, any_of, less_than
from core.values.quantities import constant
from worksheets.septage.calc.certifications import (
    covered_by,
    date_out_of_order,
    entered_after,
    fingerprint_remedy,
    is_signed,
    last_day_certified,
    signed_logs,
    signed_logs_with_loads,
    was_made_in_the_window,
)
from worksheets.septage.calc.loads import loads_of
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.business import Business, Certification, Vehicle, all_vehicles
from worksheets.septage.records.loads import Load


@rule("septage.certified", "NR 113.11(3)(c)3.g., 7.", "Certification of the log", each=all_vehicles)
def certified(book: Book, vehicle: Vehicle) -> Verdict | None:
    """The vehicle operator and the operator-in-charge must both certify each vehicle's log in writing. Headland asks
    for this once a month has ended, and again if a certified load is changed.
    """
    verdicts = list(_signed_logs_in_doubt(book, vehicle))
    if service_dates := [day for load in loads_of(book, vehicle) if (day := Load.serviced.raw(load))]:
        verdicts.append(_every_load_is_certified(book, vehicle, service_dates))
    return worst(*verdicts) if verdicts else None


def _every_load_is_certified(book: Book, vehicle: Vehicle, service_dates: Sequence[date]) -> Verdict:
    """The rule's interval is not known, so a month's loads are asked for once the month has ended."""
    through = max(map(last_day_certified, signed_logs(book, vehicle)), default=date.min)
    if through >= max(service_dates):
        undated = (load.serviced for load in loads_of(book, vehicle) if Load.serviced.raw(load) is None)
        unknown = (*undated, *left_blank(book, Load, Load.vehicle))
        return require(answered(*unknown).said("Both have signed for every load."))
    certifications = book.where(Certification, Certification.vehicle, vehicle.id)
    if unsigned := [is_signed(book, each) for each in certifications if each.through.or_latest > through]:
        return require(any_of(NO, *unsigned), "Each signs on or after the last day that is certified.")
    this_month = book.as_of.or_latest.replace(day=1)
    if any(through < day < this_month for day in service_dates):
        return require(has_rows(Certification, (), vehicle=vehicle.id))
    return Verdict(Status.ADVICE, message="This month's loads are not yet certified.")


def _signed_logs_in_doubt(book: Book, vehicle: Vehicle) -> Iterator[Verdict]:
    """A verdict on each signed log that has changed since, or that keeps no fingerprint to show a change."""
    for certification, loads in signed_logs_with_loads(book, vehicle):
        unchanged = upheld(book, is_signed(book, certification), _changes_since_signing, vehicle, certification, loads)
        if unchanged.is_false:
            remedies = [_signing_again(book, vehicle, certification)]
            yield require(unchanged, "Undo the change, or have both sign that log again.", remedies=remedies.copy)
        elif certification.fingerprint.is_blank:
            verdict = _without_a_fingerprint(book, vehicle, certification, loads)
            yield verdict.but(remedies=lambda: [fingerprint_remedy(book, [vehicle])])


def _changes_since_signing(
    book: Book, vehicle: Vehicle, certification: Certification, loads: Sequence[Load]
) -> Iterator[Objection]:
    now = covered_by(book, vehicle, certification)
    if not now.agrees_with(certification) and not (
        _may_be_discarded(book, certification) and _has_lost_loads(book, vehicle, certification).is_true
    ):
        words = f"The log has changed since it was signed. It now has {now.loads:,} loads, of {now.gallons:,f} gal."
        yield Objection(
            words, Fact(True, parts=(certification.loads, certification.gallons, certification.fingerprint))
        )
    first_signed = min(certification.by_operator, certification.by_charge, key=lambda day: day.or_latest)
    for load in loads:
        if (Load.disposed.raw(load) or date.min) > first_signed.or_latest:
            late = load.disposed.after(first_signed)
            yield from shown_by(book, load, late, "It was disposed of after the log was signed.")


def _signing_again(book: Book, vehicle: Vehicle, certification: Certification) -> Remedy:
    signers = (Certification.by_operator, Certification.by_charge)
    dates = [(certification, signer, book.as_of.value) for signer in signers]
    words = f"Both signed the log through {certification.through.text} again on {book.as_of.text}"
    return Remedy(words, [*dates, *covered_by(book, vehicle, certification).entries(certification)])


def _without_a_fingerprint(
    book: Book, vehicle: Vehicle, certification: Certification, loads: Sequence[Load]
) -> Verdict:
    """A certification that came in a file, with nothing entered behind it, is taken at its word."""
    through = certification.through.text
    words = f"The certification through {through} does not record its loads, so no change to one would show."
    if later := entered_after(certification, loads):
        words = f"A load was entered behind the certification through {through}: {book.name(later[0])}."
    elif day := date_out_of_order(book, vehicle, loads):
        words = f"{words} The log steps back to {show_date(day)}, so a load may have been added since."
    elif not was_made_in_the_window(certification):
        return Verdict(Status.ADVICE, message=words)
    return Verdict(Status.NEEDS_INPUT, answered(certification.fingerprint), message=words)


@rule("septage.wording", "NR 113.11(3)(c)7.", "The certifications' wording")
def wording(book: Book) -> Verdict:
    """The rule prescribes the words of the operator-in-charge's and the vehicle operator's certifications. Headland
    checks that both are entered, but cannot compare them with the rule.
    """
    business = book.form(Business)
    return complete(business.wording, business.driver_wording)


def loads_lost(book: Book, year: int | None = None) -> Iterator[Objection]:
    """Certifications for more loads than the log holds: those that end in this year, or all that must be kept."""
    for vehicle in all_vehicles(book):
        for certification in signed_logs(book, vehicle):
            if certification.loads.value and (
                last_day_certified(certification).year == year if year else not _may_be_discarded(book, certification)
            ):
                yield from shown_by(book, certification, _has_lost_loads(book, vehicle, certification))


def _has_lost_loads(book: Book, vehicle: Vehicle, certification: Certification) -> Fact:
    in_the_log = constant(covered_by(book, vehicle, certification).loads).named("Loads now in the log")
    return less_than(in_the_log, certification.loads)


def _may_be_discarded(book: Book, certification: Certification) -> bool:
    return book.as_of.after(certification.through.plus(SeptageLaw.of(book).keeping.number("file"))).is_true
