"""NR 151.08: the manure management prohibitions, which bind every farm that keeps livestock."""

from collections.abc import Iterator

from core.model.book import Book
from core.model.records import Record
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, attest, when
from core.values.logic import Fact, all_of, claimed
from worksheets.spreading.calc.farm import keeps_livestock
from worksheets.spreading.calc.siting_application import siting_application
from worksheets.spreading.calc.winter import is_in_water_area
from worksheets.spreading.records.farm import Prohibitions
from worksheets.spreading.records.winter import Stack
from worksheets.spreading.rules.land import fits_its_storage
from worksheets.storage.rules.capacity import stays_below


def _prohibition(book: Book, answer: Fact, fix: str) -> Verdict:
    return when(keeps_livestock(book), attest(answer, fix=fix), "The farm keeps no livestock.")


def _signs_of_overflow(book: Book) -> Iterator[Objection]:
    yield from siting_application(book).overflow_admitted()
    yield from failures(book, fits_its_storage, stays_below)


@rule("spreading.no-overflow", "NR 151.08(2)", "No overflow of manure storage")
def no_overflow(book: Book) -> Verdict:
    """A livestock farm must not let manure storage overflow."""
    answer = upheld(book, book.form(Prohibitions).no_overflow, _signs_of_overflow)
    return _prohibition(book, answer, "Add storage, or empty it sooner.")


def _piles_near_water(book: Book) -> list[tuple[Record, Fact]]:
    """Each pile and standing stack, and whether it lies unconfined in a water quality management area."""
    piles = siting_application(book).piles_near_water()
    stacks = (each for each in book.rows(Stack) if not claimed(~each.removed.after(book.as_of)).is_true)
    return [*piles, *((stack, is_in_water_area(book, stack)) for stack in stacks)]


def _against_no_piles(book: Book) -> Iterator[Objection]:
    for record, near in _piles_near_water(book):
        yield from shown_by(book, record, near, "It lies in one.")


@rule("spreading.no-piles", "NR 151.08(3)", "No unconfined pile near water")
def no_piles(book: Book) -> Verdict:
    """A livestock farm must have no unconfined manure pile in a water quality management area."""
    answer = upheld(book, book.form(Prohibitions).no_piles, _against_no_piles)
    undecided = (near for _, near in _piles_near_water(book) if near.is_blank)
    return _prohibition(book, all_of(answer, *undecided), "Move the pile, or confine it.")


def _signs_of_runoff(book: Book) -> Iterator[Objection]:
    return siting_application(book).lot_runoff()


@rule("spreading.no-direct-runoff", "NR 151.08(4)", "No direct runoff from a feedlot or stored manure")
def no_direct_runoff(book: Book) -> Verdict:
    """A livestock farm must have no direct runoff from a feedlot or stored manure into waters of the state."""
    answer = upheld(book, book.form(Prohibitions).no_runoff, _signs_of_runoff)
    return _prohibition(book, answer, "Divert, collect or treat the runoff.")


def _signs_of_bare_banks(book: Book) -> Iterator[Objection]:
    return siting_application(book).bare_banks_admitted()


@rule("spreading.livestock-access", "NR 151.08(5)", "Livestock access to water")
def livestock_access(book: Book) -> Verdict:
    """Livestock must not have such free access to waters of the state that they strip the banks of sod. Proper
    crossings are allowed.
    """
    answer = upheld(book, book.form(Prohibitions).banks, _signs_of_bare_banks)
    return _prohibition(book, answer, "Fence the banks, or limit access to proper crossings.")
