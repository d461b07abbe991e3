"""TODO ATCP 51.20(1) and (2): animal lots."""

from core.model.book import Book
from core.programs.evidence import upheld
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, advise, attest, either, flag, provided, require, when, worst
from core.values.logic import Fact, answered, any_of, less_than, on_total
from core.values.quantities import Quantity
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.runoff_animal_lots import (
    existing_rename,
    joined,
    lot_is_near_water,
    lots,
    new_or_altered_rename,
)
from worksheets.siting.law import RunoffLaw
from worksheets.siting.records.runoff_animal_lots import Lot
from worksheets.siting.rules.runoff_evidence import against_lot_design, to_conduit


def _joins_new_lot(book: Book, structure: Structure) -> Fact:
    return any_of(*(lot.is_new_or_altered for lot in joined(book, structure)))


@rule("siting.new-lot", "ATCP 51.20(1)", "New or altered animal lot", each=new_or_altered_rename)
def new_lot(book: Book, structure: Structure) -> Verdict:
    """A new or substantially altered animal lot must be designed to NRCS 635 (January 2002), with the specifications
    attached.
    """
    lot = book.slot(Lot, structure)
    certified = upheld(book, lot.meets_635, against_lot_design, structure)
    return attest(certified, answered(lot.specifications), fix="Revise the design until it can be certified.")


@rule("siting.lot-phosphorus", "ATCP 51.20(2)(a)", "Phosphorus runoff from an existing lot", each=existing_rename)
def lot_phosphorus(book: Book, structure: Structure) -> Verdict:
    """By the BARNY model, an existing lot must lose less than {RunoffLaw.phosphorus_far} of phosphorus a year. Within
    {RunoffLaw.lake_distance} of a navigable lake or {RunoffLaw.stream_distance} of a navigable stream, it must lose
    less than {RunoffLaw.phosphorus_near}.
    """
    law = RunoffLaw.of(book)
    results = [book.slot(Lot, lot).phosphorus for lot in joined(book, structure) if lot in existing_rename(book)]

    def below(limit: Quantity) -> Verdict:
        low_enough = on_total(results, "BARNY phosphorus of the joined lots", lambda pounds: less_than(pounds, limit))
        fix = f"Bring it below {limit}, such as by diverting roof water or lengthening the treatment strip."
        return require(low_enough, fix)

    away_from_water = below(law.phosphorus_far).under("ATCP 51.20(2)(a)1.")
    near_water = below(law.phosphorus_near).under("ATCP 51.20(2)(a)2.")
    verdict = either(lot_is_near_water(book, structure), near_water, away_from_water)
    mixed = "It counts as one with a new or altered lot, whose runoff this result may leave out. Give both one status."
    if flagged := flag(_joins_new_lot(book, structure), mixed):
        verdict = worst(verdict, flagged)
    return when(structure.is_existing, provided(answered(book.slot(Lot, structure).barny_run), verdict, ""))


@rule("siting.joined-lots", "ATCP 51.01(3)", "Lots that count as one", each=existing_rename)
def joined_lots(book: Book, structure: Structure) -> Verdict | None:
    """Lots count as one if they drain to the same treatment area, or if their runoff meets within
    {RunoffLaw.lot_convergence} of one.
    """
    if len(joined(book, structure)) == 1:
        return None
    message = "Their BARNY results are added. If one run covers them all, enter it once and 0 for the others."
    return advise(answered(book.slot(Lot, structure).joins) & ~_joins_new_lot(book, structure), message)


@rule("siting.lot-conduit", "ATCP 51.20(2)(b)", "No lot runoff to groundwater", each=lots)
def lot_conduit(book: Book, structure: Structure) -> Verdict:
    """Runoff from an animal lot must not reach a direct conduit to groundwater, such as a sinkhole or a well."""
    kept_out = upheld(book, ~book.slot(Lot, structure).to_conduit, to_conduit, structure)
    return require(kept_out, "Divert or contain the runoff.")
