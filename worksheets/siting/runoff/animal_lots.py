"""ATCP 51.20(1) and (2): animal lots."""

from collections.abc import Iterator, Sequence

from core.layout.blocks import Block, Note, Section
from core.model.book import Book, derived
from core.model.fields import FilesField, NumberField, TextField, YesNoField
from core.model.records import Slot
from core.programs.evidence import upheld
from core.rules.verdicts import Verdict, advise, attest, either, flag, provided, require, when, worst
from core.values.logic import Fact, answered, any_of, less_than, on_total
from core.values.quantities import Quantity
from worksheets.site.structures import Kind, Structure, existing, new_or_altered, standing, structure_link
from worksheets.siting.law import RunoffLaw
from worksheets.siting.runoff import evidence
from worksheets.siting.runoff.sheet import WORKSHEET_5, Diversion, is_near_water


class Lot(Slot, table="lots", title="Animal lots"):
    structure = structure_link("Structure", Kind.LOT)
    phosphorus = NumberField(
        "BARNY phosphorus", "lb", help="The yearly average at the end of the treatment area, as the printout shows it."
    )
    barny_run = TextField("Source of the BARNY result", help="Who ran it, with which version, and when.")
    printout = FilesField("BARNY printout", help="Optional.")
    alterations = TextField("Minor alterations that the result assumes", long=True, help="Leave it empty if none.")
    joins = structure_link(
        "Counts as one lot with", Kind.LOT, help="Only if their runoff is treated together or meets."
    )
    to_conduit = YesNoField("Runoff reaches a direct conduit to groundwater", help="Such as a sinkhole or a well.")
    specifications = FilesField("Design specifications")
    meets_635 = YesNoField("The design meets NRCS 635 (January 2002)")
    key = (structure,)


_existing, _new_or_altered = existing(Kind.LOT), new_or_altered(Kind.LOT)


def lots(book: Book) -> Sequence[Structure]:
    return standing(book, Kind.LOT)


@derived
def joined(book: Book, structure: Structure) -> Sequence[Structure]:
    """The lots that ATCP 51.01(3) counts as one with this, itself first."""
    group = [structure]
    for member in group:
        own = book.slot(Lot, member).joins.value
        linked = (lot for lot in lots(book) if own == lot.id or book.slot(Lot, lot).joins.value == member.id)
        group += [lot for lot in linked if lot not in group]
    return group


def lot_is_near_water(book: Book, structure: Structure) -> Fact:
    return any_of(*(is_near_water(book, lot) for lot in joined(book, structure)))


def _joins_new_lot(book: Book, structure: Structure) -> Fact:
    return any_of(*(lot.is_new_or_altered for lot in joined(book, structure)))


@WORKSHEET_5.rule("siting.new-lot", "ATCP 51.20(1)", "New or altered animal lot", each=_new_or_altered)
def new_lot(book: Book, structure: Structure) -> Verdict:
    lot = book.slot(Lot, structure)
    certified = upheld(book, lot.meets_635, evidence.against_lot_design, structure)
    return attest(certified, answered(lot.specifications), fix="Revise the design until it can be certified.")


@WORKSHEET_5.rule("siting.lot-phosphorus", "ATCP 51.20(2)(a)", "Phosphorus runoff from an existing lot", each=_existing)
def lot_phosphorus(book: Book, structure: Structure) -> Verdict:
    law = RunoffLaw.of(book)
    results = [book.slot(Lot, lot).phosphorus for lot in joined(book, structure) if lot in _existing(book)]

    def under(limit: Quantity, subdivision: str) -> Verdict:
        fix = f"Bring it below {limit}, such as by diverting roof water or lengthening the treatment strip."
        low_enough = on_total(results, "BARNY phosphorus of the joined lots", lambda pounds: less_than(pounds, limit))
        return require(low_enough, fix, citation=f"ATCP 51.20(2)(a){subdivision}")

    verdict = either(
        lot_is_near_water(book, structure), under(law.phosphorus_near, "2."), under(law.phosphorus_far, "1.")
    )
    mixed = "It counts as one with a new or altered lot, whose runoff this result may leave out. Give both one status."
    if doubt := flag(_joins_new_lot(book, structure), mixed):
        verdict = worst(verdict, doubt)
    return when(structure.is_existing, provided(answered(book.slot(Lot, structure).barny_run), verdict, ""))


@WORKSHEET_5.rule("siting.joined-lots", "ATCP 51.01(3)", "Lots that count as one", each=_existing)
def joined_lots(book: Book, structure: Structure) -> Verdict | None:
    link = book.slot(Lot, structure).joins
    message = "Their BARNY results are added. If one run covers them all, enter it once and 0 for the others."
    return (
        advise(answered(link) & ~_joins_new_lot(book, structure), message) if len(joined(book, structure)) > 1 else None
    )


@WORKSHEET_5.rule("siting.lot-conduit", "ATCP 51.20(2)(b)", "No lot runoff to groundwater", each=lots)
def lot_conduit(book: Book, structure: Structure) -> Verdict:
    kept_out = upheld(book, ~book.slot(Lot, structure).to_conduit, evidence.to_conduit, structure)
    return require(kept_out, "Divert or contain the runoff.")


def _questions(book: Book, structure: Structure) -> Iterator[Block]:
    lot = book.slot(Lot, structure)
    yield from (structure.lake, structure.stream)
    if structure.is_new_or_altered.value:
        yield from (lot.specifications, lot.meets_635)
    else:
        yield from (lot.phosphorus, lot.barny_run, lot.printout, lot.alterations)
    if len(lots(book)) > 1:
        yield lot.joins
    yield from (lot.to_conduit, book.slot(Diversion, structure).diverted)


def lot_sections(book: Book) -> Iterator[Block]:
    if not lots(book):
        yield Section("Animal lots", [], citation="ATCP 51.20(1), (2)", folded="No animal lot is listed.")
    elif len(lots(book)) > 1:
        yield Note(
            "Lots count as one if they drain to the same treatment area, or if their runoff meets or reaches the same "
            f"water within {RunoffLaw.of(book).lot_convergence} of a treatment area."
        )
    for structure in (*_new_or_altered(book), *_existing(book)):
        title = f"Animal lot: {book.name(structure)} ({structure.stage.text.lower() or 'status not entered'})"
        yield Section(title, list(_questions(book, structure)), citation="ATCP 51.20(1), (2)", key=structure.id)
