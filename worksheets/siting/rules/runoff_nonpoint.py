"""TODO ATCP 51.20(4) to (7): the nonpoint pollution standards."""

from collections.abc import Sequence

from core.model.book import Book
from core.programs.evidence import upheld
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, attest, provided, require, unless, when
from core.values.logic import YES, all_of
from worksheets.shared.site.structures import WASTE_KINDS, Kind, Structure, standing
from worksheets.siting.calc.runoff_animal_lots import lot_is_near_water
from worksheets.siting.calc.runoff_feed_storage import is_paved
from worksheets.siting.calc.runoff_nonpoint import is_unconfined_pile
from worksheets.siting.calc.runoff_sheet import is_near_water
from worksheets.siting.records.runoff_nonpoint import Nonpoint, Pile
from worksheets.siting.records.runoff_sheet import Diversion
from worksheets.siting.rules.runoff_evidence import clean_water_enters, livestock_reach_water, overflows, unlisted_piles
from worksheets.siting.rules.worksheet4 import capacity_is_adequate
from worksheets.storage.calc.vessels import last_in_line


def _exposed(book: Book) -> Sequence[Structure | Pile]:
    return [*standing(book, Kind.LOT, Kind.FEED, *WASTE_KINDS), *book.rows(Pile)]


@rule("siting.clean-water", "ATCP 51.20(4)", "Clean water diversion", each=_exposed)
def clean_water(book: Book, site: Structure | Pile) -> Verdict:
    """Runoff must be diverted from each lot, waste storage, paved feed storage and manure pile within
    {RunoffLaw.lake_distance} of a navigable lake or {RunoffLaw.stream_distance} of a navigable stream.
    """
    diverted = site.diverted if isinstance(site, Pile) else book.slot(Diversion, site).diverted
    applies, near = YES, is_near_water(book, site)
    if isinstance(site, Structure) and site.kind.is_(Kind.FEED).is_true:
        applies = is_paved(book, site)
    elif isinstance(site, Structure) and site.kind.is_(Kind.LOT).is_true:
        near = lot_is_near_water(book, site)
    recommended = advise(
        applies & ~near & ~diverted, "Diversion is good practice, and on one reading required, away from water too."
    )
    if isinstance(site, Structure) and near.is_true:
        diverted = upheld(book, diverted, clean_water_enters, site)
    return recommended or when(applies & near, attest(diverted, fix="Add diversions, curbs, gutters or drains."))


@rule("siting.no-overflow", "ATCP 51.20(5)", "Waste storage does not overflow")
def no_overflow(book: Book) -> Verdict:
    """Waste storage must be designed, built and kept so that it does not overflow."""
    stated = upheld(book, book.form(Nonpoint).no_overflow, overflows)
    promised = attest(stated, fix="Add capacity, or change how it is emptied.")
    capacities = (capacity_is_adequate(book, structure) for structure in last_in_line(book))
    adequate = all_of(*(verdict.test for verdict in capacities if verdict.status is not Status.MET))
    return provided(adequate, promised, "The capacity on worksheet 4 does not bear this out.")


@rule("siting.piles-listed", "ATCP 51.20(6)", "Manure piles are listed")
def piles_listed(book: Book) -> Verdict:
    """Headland's own check asks that every manure pile outside storage be listed, so that each can be tested."""
    stated = upheld(book, book.form(Nonpoint).piles_listed, unlisted_piles)
    return attest(stated, fix="List every pile, so that each can be checked.")


@rule("siting.unconfined-pile", "ATCP 51.20(6)", "No unconfined pile near water", each=lambda book: book.rows(Pile))
def unconfined_pile(book: Book, pile: Pile) -> Verdict:
    """No unconfined manure pile of at least {RunoffLaw.pile_volume} and {RunoffLaw.pile_depth} deep may lie within
    {RunoffLaw.lake_distance} of a navigable lake or {RunoffLaw.stream_distance} of a navigable stream.
    """
    away = require(~is_near_water(book, pile), "Move the pile farther from the water, or confine it.")
    return unless(~is_unconfined_pile(book, pile), away, "It is confined, or too small to count as a pile.")


@rule("siting.stream-access", "ATCP 51.20(7)", "Livestock access to surface water")
def stream_access(book: Book) -> Verdict:
    """Livestock must be kept from surface water wherever they would strip its banks of vegetation. Proper crossings are
    allowed.
    """
    stated = upheld(book, book.form(Nonpoint).banks_protected, livestock_reach_water)
    return attest(stated, fix="Fence the banks, or limit access to proper crossings.")
