"""The ground under unlined storage, of which worksheet 4 and the certification record need the same facts."""

from core.model.book import Book
from core.model.stand_ins import by_default, same_fact
from core.values.quantities import Quantity, least
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.waste_storage import StorageSite
from worksheets.siting.terms import is_unlined
from worksheets.storage.calc.construction import SEPARATIONS, borings_at
from worksheets.storage.records.construction import Construction


def _if_unlined(book: Book, row: StorageSite | Construction) -> Structure | None:
    structure = book.follow(row.structure)
    return structure if structure and is_unlined(book, structure).is_true else None


def _nearest_karst(book: Book, record: Construction) -> Quantity | None:
    if (structure := _if_unlined(book, record)) is None:
        return None
    ground = book.slot(StorageSite, structure)
    return least(ground.karst_below, ground.karst_above)


def _least_separation(book: Book, ground: StorageSite) -> Quantity | None:
    structure = _if_unlined(book, ground)
    return least(*(each.of(book.slot(Construction, structure)) for each in SEPARATIONS)) if structure else None


def _least_fines(book: Book, ground: StorageSite) -> Quantity | None:
    borings = borings_at(book, structure) if (structure := _if_unlined(book, ground)) else []
    return least(*(boring.fines for boring in borings)) if borings else None


GROUND_STAND_INS = (
    same_fact(Construction.karst, _nearest_karst, "worksheet 4"),
    # A typed depth or share of fines is weighed against any lower figure in `rules.groundwater`.
    by_default(StorageSite.soil_depth, _least_separation),
    by_default(StorageSite.layer_fines, _least_fines),
)
