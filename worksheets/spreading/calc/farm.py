"""What kind of farm it is: permitted, sited, keeping livestock, or on Silurian bedrock."""

from collections.abc import Iterator

from core.model.book import Book, derived, has_happened
from core.model.conflicts import reconciled
from core.programs.evidence import Objection, shown_by, upheld
from core.values.logic import YES, Fact, any_of, holds, more_than
from worksheets.shared.land.fields import CropField
from worksheets.shared.site.cafo_units import head_kept, is_large_cafo
from worksheets.shared.site.facility import Permit, Regime, is_permitted
from worksheets.shared.site.herd import Unlisted, entered_groups
from worksheets.shared.site.structures import Kind, standing
from worksheets.spreading.calc.siting_application import siting_application
from worksheets.spreading.records.farm import Plan


@derived
def holds_permit(book: Book) -> Fact:
    """Whether the farm holds a WPDES permit. So much turns on it that its absence is asked for, and not assumed."""
    permitted = is_permitted(book)
    return permitted if permitted.is_true else book.form(Regime).permitted


@derived
def is_cafo(book: Book) -> Fact:
    """Whether NR 243 binds the farm. A “no” is weighed against a herd that is large enough to need the permit."""
    permitted = holds_permit(book)
    if permitted.is_false and (large := is_large_cafo(book, head_kept)).is_true:
        return reconciled(book, permitted, large, "the size of today's herd")
    return permitted


@derived
def holds_siting(book: Book) -> bool:
    return siting_application(book).is_held()


def is_sited(book: Book) -> Fact:
    """Whether ATCP 51 binds the farm. A “no” is weighed against a siting application in the workbook."""
    applying = YES if holds_siting(book) else None
    return reconciled(book, book.form(Plan).sited, applying, "the siting application in this workbook")


def keeps_livestock(book: Book) -> Fact:
    """Whether the farm keeps livestock, as it does if any head are entered."""
    others = book.form(Unlisted)
    heads = (each for group in entered_groups(book) for each in (group.head, group.head_today))
    return YES if any(each.value for each in (*heads, others.veal, others.horses)) else ~keeps_no_livestock(book)


def keeps_no_livestock(book: Book) -> Fact:
    """Whether the farm is answered to keep no livestock, and no record says otherwise."""
    stated = ~book.form(Plan).livestock
    return upheld(book, stated, _signs_of_livestock) if stated.is_true else stated


def permit_as_stated(book: Book) -> Fact:
    """Whether the answer on the permit, if there is one, agrees with the permits listed."""
    stated = book.form(Regime).permitted
    if stated.is_blank:
        return YES
    if stated.is_true:
        return upheld(book, stated, _permits_not_held)
    return upheld(book, ~stated, permits_held)


def has_bedrock(book: Book) -> Fact:
    """Whether any field is on Silurian bedrock. A field that is not answered for is asked about on its own page."""
    silurian = bool(book.where(CropField, CropField.silurian, True))
    return holds(silurian, otherwise="No field is on Silurian bedrock.")


def permits_held(book: Book) -> Iterator[Objection]:
    for permit in book.rows(Permit):
        yield from shown_by(book, permit, permit.in_force)


def _permits_not_held(book: Book) -> Iterator[Objection]:
    """An objection for each permit listed, if none of them can be in force."""
    lapsed = {permit: ~(permit.in_force & has_happened(book, permit.issued)) for permit in book.rows(Permit)}
    if all(fact.is_true for fact in lapsed.values()):
        for permit, fact in lapsed.items():
            yield from shown_by(book, permit, fact)


def _signs_of_livestock(book: Book) -> Iterator[Objection]:
    for group in entered_groups(book):
        yield from shown_by(book, group, more_than(group.head, 0) | more_than(group.head_today, 0))
    others = book.form(Unlisted)
    yield from shown_by(book, others, any_of(more_than(others.veal, 0), more_than(others.horses, 0)))
    yield from permits_held(book)
    for structure in standing(book, Kind.HOUSING, Kind.LOT) if holds_siting(book) else ():
        yield from shown_by(book, structure, structure.kind.is_(Kind.HOUSING, Kind.LOT))
