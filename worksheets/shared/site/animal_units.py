"""ATCP 51.04: the one animal unit total that every worksheet uses."""

from core.model.book import Book, derived, has_rows
from core.model.conflicts import reconciled
from core.values.logic import less_than, more_than
from core.values.quantities import Quantity, least, total
from worksheets.shared.law import ApprovalLaw
from worksheets.shared.site.herd import HerdGroup, entered_groups, requested_groups


def factor(book: Book, group: HerdGroup) -> Quantity:
    return ApprovalLaw.of(book).animal_unit_factors.number(group.livestock)


def group_units(book: Book, group: HerdGroup) -> Quantity:
    return (group.head * factor(book, group).labelled("Factor")).named(group.livestock.label, "AU")


@derived
def animal_units(book: Book) -> Quantity:
    """The animal units for which approval is requested."""
    units = total(group_units(book, group) for group in requested_groups(book))
    return units.given(has_rows(HerdGroup, entered_groups(book))).named("Animal units requested", "AU")


@derived
def units_for_thresholds(book: Book) -> Quantity:
    """The animal units requested, in conflict with a herd that is already larger."""
    requested, groups = animal_units(book), entered_groups(book)
    today = total(each.head_today * factor(book, each) for each in groups if each.head_today.value is not None)
    if not more_than(today, requested).value:
        return requested

    def head(group: HerdGroup) -> Quantity:
        fewer = less_than(group.head, group.head_today).value
        return reconciled(book, group.head, group.head_today, "the head kept today") if fewer else group.head

    return least(total(head(each) * factor(book, each) for each in groups), today).named(requested.label, "AU")


@derived
def animal_units_today(book: Book) -> Quantity:
    """The animal units kept today. A type that is neither requested nor counted today is left out."""
    kept = [group for group in entered_groups(book) if group.head_today.value != 0]
    counted = [group for group in kept if group.head_today.value is not None or group.head.value != 0]
    units = total(group.head_today * factor(book, group) for group in counted)
    return units.given(has_rows(HerdGroup, entered_groups(book))).named("Animal units today", "AU")
