"""Whether karst is drawn on the site map nearer to unlined storage than worksheet 4 says."""

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, flag
from core.values.logic import at_most, less_than
from core.values.quantities import least
from worksheets.shared.map.distances import FEET_APART
from worksheets.shared.site.structures import Structure, standing
from worksheets.siting.records.waste_storage import StorageSite
from worksheets.siting.terms import is_unlined
from worksheets.storage.calc.map_measures import to_drawn_karst
from worksheets.storage.law import StorageLaw


@rule("map.karst", "ATCP 51.01(39)", "Karst is drawn nearer to unlined storage than is typed", each=standing)
def karst_as_typed(book: Book, structure: Structure) -> Verdict | None:
    """Headland's own check: no karst feature or conduit should be drawn nearer to unlined storage than the distances
    typed on worksheet 4. Within {StorageLaw.susceptible_site[upslope]}, one can make the site susceptible.
    """
    if (drawn := to_drawn_karst(book, structure)) is None or not is_unlined(book, structure).value:
        return None
    ground, reach = book.slot(StorageSite, structure), StorageLaw.of(book).susceptible_site.number("upslope")
    nearer = less_than(drawn + FEET_APART, least(ground.karst_below, ground.karst_above))
    words = f"A karst feature or conduit is drawn {drawn} away. Correct the map, or the distances on worksheet 4."
    return flag(nearer, words, decisive=at_most(drawn, reach))
