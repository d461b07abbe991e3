"""Whether ch. NR 243 sets the storage that the facility needs."""

from core.model.book import Book, derived
from core.values.logic import Fact, any_of, at_least
from worksheets.shared.law import CafoLaw
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.cafo_units import combined_units, individual_units
from worksheets.shared.site.facility import is_permitted


@derived
def is_cafo(book: Book) -> Fact:
    """Whether the facility is a CAFO. A herd of a large CAFO's size counts, whether or not a permit is listed."""
    if (permitted := is_permitted(book)).is_true:
        return permitted
    size, together = CafoLaw.of(book).large_cafo, combined_units(book)
    # The factor for goats may be blank, and worksheet 1's total then stands in.
    totals = (animal_units(book) if together.is_blank else together, individual_units(book))
    large = any_of(*(at_least(each, size) for each in totals))
    return large.said("The herd requested makes it a large CAFO.") if large.is_true else permitted
