"""TODO The list of livestock structures on which the setbacks and worksheets 2 to 5 all draw."""

from collections.abc import Iterator, Sequence

from core.model.book import Book, derived, has_rows
from core.model.conflicts import reconciled
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Verdict, require
from core.values.choices import Choice
from core.values.logic import NO, Fact, all_of, answered, at_most, claimed, holds, more_than
from core.values.traced import filled
from worksheets.shared.law import ApprovalLaw, OdorLaw
from worksheets.shared.map.records import Layer, shapes_on
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.structures import WASTE_KINDS, Kind, Stage, Structure, standing
from worksheets.siting.records.inventory import Inventory
from worksheets.siting.records.odor_records import SCORED_KINDS, OdorSource
from worksheets.siting.records.runoff_animal_lots import Lot
from worksheets.siting.records.runoff_feed_storage import Feed
from worksheets.storage.calc.vessels import is_as_enclosed_as_its_kind, storages
from worksheets.storage.records.vessels import Storage
from worksheets.storage.records.water import Leachate


def _left_out(book: Book) -> Iterator[Objection]:
    for shape in shapes_on(book, Layer.STRUCTURE):
        unlisted = Fact(book.follow(shape.structure) is None, parts=(shape.structure,))
        yield from shown_by(book, shape, unlisted, "It is drawn, and is not listed.")
    for row in () if standing(book, Kind.FEED) else book.rows(Leachate):
        yield from shown_by(book, row, more_than(row.tons, 0), "Feed is stored, and no feed storage is listed.")


def _is_of_no_other_kind(book: Book, structure: Structure) -> Fact:
    """A “Parlor or other” escapes most rules, so it is in conflict with details that were entered for another kind."""
    code = book.slot(OdorSource, structure).code.value
    implied = [kind for kind in SCORED_KINDS if code and OdorLaw.generation.shipped.tagged(code, kind)]
    for kind, table in ((Kind.LOT, Lot), (Kind.FEED, Feed), (Kind.STORAGE, Storage)):
        implied += [kind for row in book.rows(table) if row.id == structure.id and not row.is_blank]
    kind_of = reconciled(book, structure.kind, Choice(next(iter(implied), None)), "its entries on worksheets 2 to 5")
    return holds(
        kind_of.is_(Kind.OTHER).is_true, kind_of, otherwise=f"{book.name(structure)} is listed as the wrong kind."
    )


def _houses_the_herd(book: Book) -> Fact:
    described = all(each.kind.value for each in book.rows(Structure)) and book.rows(Structure)
    has_no_housing = (
        described and more_than(animal_units(book), 0).is_true and not standing(book, Kind.HOUSING, Kind.LOT)
    )
    return holds(not has_no_housing, otherwise="No housing or lot is listed for the herd.")


def is_not_yet_built(book: Book, structure: Structure) -> Fact:
    stands = structure.stage.value not in (None, Stage.NEW)
    return claimed(structure.built.after(book.as_of)) if stands else NO


@derived
def inventory_is_whole(book: Book) -> Fact:
    """A test of every structure proves nothing until they are all listed and sorted into kinds."""
    structures = book.rows(Structure)
    described = answered(*(entry for each in structures for entry in (each.name, each.kind, each.stage)))
    enclosed = (is_as_enclosed_as_its_kind(book, each) for each in storages(book))
    others = (_is_of_no_other_kind(book, each) for each in standing(book, Kind.OTHER))
    listed = upheld(book, book.form(Inventory).all_listed, _left_out)
    return all_of(has_rows(Structure, structures), described, *enclosed, *others, listed)


@rule("siting.structures", "ATCP 51.30(1)", "Every structure is listed once")
def structures_listed(book: Book) -> Verdict:
    """The application must list every livestock structure once, with its name, its kind and whether it is existing, new
    or altered. The list must include housing or a lot for the herd.
    """
    names = filled(each.name for each in book.rows(Structure))
    repeated = [name for name in names if len(book.called(Structure, name.text)) > 1]
    distinct = holds(not repeated, *repeated, otherwise=lambda: f"Two structures are named {repeated[0].text}.")
    unbuilt = (
        is_not_yet_built(book, each).said(f"{book.name(each)} does not stand yet: it is built {each.built.text}.")
        for each in book.rows(Structure)
    )
    sound = all_of(
        inventory_is_whole(book), distinct, _houses_the_herd(book), *(~each for each in unbuilt if each.value)
    )
    return require(sound, "List each structure once, under its own name, kind and status.")


def minor_alterations(book: Book) -> Sequence[Structure]:
    """With those that are listed as existing, and yet grow or gain a liner."""
    return [
        each
        for each in standing(book)
        if each.stage.is_(Stage.MINOR).is_true
        or (each.is_existing.is_true and (each.growth.value or each.new_liner.is_true))
    ]


@rule("siting.minor-alteration", "ATCP 51.01(40)", "An alteration is only minor", each=minor_alterations)
def minor_alteration(book: Book, structure: Structure) -> Verdict:
    """An alteration is minor only if waste storage gains no capacity and no new liner, and any other structure grows by
    no more than {ApprovalLaw.material_growth}.
    """
    law = ApprovalLaw.of(book)
    if structure.kind.is_(*WASTE_KINDS).is_true:
        minor = (at_most(structure.growth, 0) & ~structure.new_liner).resting_on(law.storage_alteration)
    else:
        minor = answered(structure.kind) & at_most(structure.growth, law.material_growth)
    remedy = Remedy("Mark it as substantially altered", [(structure, Structure.stage, Stage.ALTERED)])
    return require(minor, "That is a substantial alteration.", remedies=lambda: [remedy])
