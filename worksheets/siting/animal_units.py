"""ATCP 51.04: the one animal unit total that every worksheet uses."""

from core.book import Book, derived, has_rows
from core.quantities import Quantity, total
from worksheets.site.herd import HerdGroup, entered_groups, requested_groups
from worksheets.siting.law import ApprovalLaw


def factor(book: Book, group: HerdGroup) -> Quantity:
    return ApprovalLaw.of(book).animal_unit_factors.number(group.livestock)


def group_units(book: Book, group: HerdGroup) -> Quantity:
    return (group.head * factor(book, group).labelled("Factor")).named(group.livestock.label, "AU")


@derived
def animal_units(book: Book) -> Quantity:
    units = total(group_units(book, group) for group in requested_groups(book))
    return units.given(has_rows(HerdGroup, entered_groups(book))).named("Animal units requested", "AU")


@derived
def animal_units_today(book: Book) -> Quantity:
    kept = [group for group in entered_groups(book) if group.head_today.value != 0]
    counted = [group for group in kept if group.head_today.value is not None or group.head.value != 0]
    units = total(group.head_today * factor(book, group) for group in counted)
    return units.given(has_rows(HerdGroup, entered_groups(book))).named("Animal units today", "AU")
