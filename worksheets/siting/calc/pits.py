"""Barns and the pits under them. A pit that lies wholly under a barn is no nearer to anything than the barn is."""

from core.model.book import Book
from core.rules.verdicts import Remedy
from worksheets.shared.site.structures import WASTE_KINDS, Kind, Structure, standing
from worksheets.siting.records.odor import OdorSource
from worksheets.siting.records.setbacks import Pit

TYPES_WITH_A_PIT = ("DBSS", "BFSF", "PGSF", "PGPP", "PFSF", "PFPP", "PDLQ", "PLAY")


def barn_over(book: Book, pit: Structure) -> Structure | None:
    barn = book.follow(book.slot(Pit, pit).barn) if pit.kind.value is Kind.UNDER_BARN else None
    return barn if barn and barn.kind.value is Kind.HOUSING else None


def barns_lacking_their_pit(book: Book) -> list[Structure]:
    """The barns whose type in Chart 2 has a pit, where no listed pit can be theirs."""
    over = [barn_over(book, pit) for pit in standing(book, Kind.UNDER_BARN)]
    barns = [each for each in standing(book, Kind.HOUSING) if each not in over and None not in over]
    return [each for each in barns if book.slot(OdorSource, each).code.value in TYPES_WITH_A_PIT]


def barns_that_may_have_a_pit(book: Book) -> list[Structure]:
    """Those that lack theirs or, until any waste storage is listed, every barn."""
    return barns_lacking_their_pit(book) if standing(book, *WASTE_KINDS) else list(standing(book, Kind.HOUSING))


def adding_a_pit(book: Book, barn: Structure) -> Remedy:
    pit, name = Structure.of({}), book.name(barn)
    return Remedy(
        f"Add a pit that lies wholly under {name}",
        [
            (pit, Structure.name, f"{name} pit"),
            (pit, Structure.kind, Kind.UNDER_BARN),
            (Pit.of({Pit.structure.name: pit.id}), Pit.barn, barn.id),
        ],
    )
