"""NR 243.05: whether the herd makes the farm a large CAFO, which needs a WPDES permit."""

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, advise, not_applicable, require, when
from core.values.logic import Fact, any_of, claimed, holds
from worksheets.shared.site.cafo_units import head_kept, head_requested, is_large_cafo
from worksheets.shared.site.facility import Permit, Regime
from worksheets.spreading.calc.farm import holds_permit, keeps_livestock, permit_as_stated

_NEARLY = 99
"""A herd this many percent of the threshold is pointed out. DNR counts 55,000 turkeys, or 990 AU, as a large CAFO."""


def _permit_in_force(book: Book) -> Fact:
    if book.form(Regime).permitted.is_true:
        return permit_as_stated(book)
    if (listed := holds_permit(book)).is_true:
        return any_of(*(each.in_force & ~claimed(each.issued.after(book.as_of)) for each in book.rows(Permit)))
    return listed


@rule("spreading.cafo-size", "NR 243.05", "A large CAFO holds a permit")
def large_cafo_is_permitted(book: Book) -> Verdict:
    """A farm needs a WPDES permit once it keeps {CafoLaw.large_cafo} or more, counted either for all its animals
    combined or for any one type.
    """
    large, permitted = is_large_cafo(book, head_kept), _permit_in_force(book)
    size = " ".join(large.reasons())
    if large.is_false and not permitted.is_true:
        growing = advise(
            is_large_cafo(book, head_requested), "The herd requested is a large CAFO. Apply for a permit a year ahead."
        )
        close = advise(
            is_large_cafo(book, head_kept, _NEARLY), "The herd is close to a large CAFO. Ask DNR how it counts it."
        )
        return growing or close or not_applicable(size, large)
    is_lawful = None if large.is_blank else (permitted | ~large).value
    held = holds(is_lawful, large, permitted, otherwise=f"{size} It holds no permit.")
    return when(keeps_livestock(book), require(held.said(size), "Apply for a WPDES permit."))
