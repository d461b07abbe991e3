"""Asking for the few entries that a map's tool needs."""

from collections.abc import Mapping, Sequence
from itertools import chain, repeat

from PySide6.QtWidgets import QLineEdit, QWidget

from core.errors import InputError
from core.model.book import Book
from core.model.fields import NumberField, Reading
from ui.widgets.prompts import form


def read_numbers(book: Book, lines: Mapping[NumberField, QLineEdit]) -> list[float]:
    """Only an angle may be left empty, for zero."""
    values = {entry: entry.read(line.text(), Reading(book)) for entry, line in lines.items()}
    for entry, value in values.items():
        if not value and entry.unit != "°":
            raise InputError(f"{entry.label} must be more than 0.")
    return [float(each or 0) for each in values.values()]


def numbers(
    parent: QWidget, book: Book, title: str, entries: Sequence[NumberField], proposed: Sequence[str] = ()
) -> list[float]:
    """Ask for each entry. The first ones start with the `proposed` texts."""
    lines = {entry: QLineEdit(text) for entry, text in zip(entries, chain(proposed, repeat("")), strict=False)}
    return form(
        parent, title, {entry.heading: line for entry, line in lines.items()}, lambda: read_numbers(book, lines)
    )
