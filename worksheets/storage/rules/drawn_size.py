"""Whether waste storage is drawn on the site map at the size of its design."""

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, flag
from worksheets.shared.site.structures import Structure, standing
from worksheets.storage.calc.capacity import area_of
from worksheets.storage.calc.drawn_size import drawn_area, is_designed, is_too_large, is_too_small, top_area


@rule("map.drawn-size", "ATCP 51.12(2)", "Storage is not drawn as it is designed", each=standing)
def drawn_to_size(book: Book, structure: Structure) -> Verdict | None:
    """Headland's own check: storage that has a design should be drawn at that size,
    since its distances are measured from the outline.
    """
    if (drawn := drawn_area(book, structure)) is None or not is_designed(book, structure):
        return None
    designed, top = area_of(book, structure), top_area(book, structure)
    words = f"It is drawn as {drawn}, but is designed as {top} at the top, so its odor may be understated."
    if larger := flag(is_too_large(book, structure, drawn), words):
        return larger
    words = f"It is drawn as {drawn}, but its surface when full is {designed}, so its distances may be overstated."
    return flag(is_too_small(book, structure, drawn), words)
