"""What an entry shows and offers, alike in a form and in a table."""

from typing import Any

from core.model.book import Book
from core.model.fields import LinkField, NumberField, OptionsField, YesNoField
from core.model.records import Form
from core.values.traced import MEASURED, Traced


def entered_text(book: Book, value: Traced[Any]) -> str:
    """What the user put in, as opposed to a value that stands in for a blank."""
    place = value.place
    assert place and place.field
    return place.record.unreadable.get(place.field.name) or book.text(place.field.typed(place.record))


def stands_in(value: Traced[Any]) -> bool:
    """Whether the entry is empty, and has a value from elsewhere."""
    place = value.place
    return bool(place and place.field and not value.is_blank and place.field.name not in place.record.values)


def _is_same_entry(one: Traced[Any], other: Traced[Any]) -> bool:
    return bool(one.place and other.place and one.place.key == other.place.key)


def stand_in_note(book: Book, value: Traced[Any]) -> str:
    """Where an empty entry's value comes from; nothing for one that was typed."""
    if not stands_in(value):
        return ""
    source = value
    while source.parts and (_is_same_entry(source, value) or not (source.place or source.label)):
        source = source.parts[0]
    if source.label == MEASURED:
        return f"{MEASURED}."
    if not _is_same_entry(source, value) and (place := source.place):
        if place.field is None or isinstance(place.record, Form):
            return f"From “{book.describe(place)}”."
        entry = f"{book.name(place.record)}'s “{place.field.label}”"
        return f"From {entry}." if source.value == value.value else f"Because {entry} is “{source.text}”."
    return f"Filled in: {source.label}." if source.label not in ("", value.label) else "Filled in for you."


def editable_text(book: Book, value: Traced[Any]) -> str:
    """A number loses its separators while it is edited: deleting one digit of 76,000 should not leave 76,00."""
    text, place = entered_text(book, value), value.place
    assert place
    return (
        text.replace(",", "")
        if isinstance(place.field, NumberField) and place.field.name in place.record.values
        else text
    )


def options_for(book: Book, value: Traced[Any]) -> list[tuple[str, object]]:
    """The labels and values to choose from; empty for a field that is typed."""
    place = value.place
    match place and place.field:
        case YesNoField():
            return [("Yes", True), ("No", False)]
        case LinkField() as link:
            assert place
            own = set(place.record.id.split("|")) if link not in place.record.key else set()
            return [(book.name(each), each.id) for each in link.candidates(book) if each.id not in own]
        case OptionsField() as field:
            chosen = value.value if isinstance(value.value, tuple) else (value.value,)
            offered = field.options if (some := getattr(value, "offered", None)) is None else some
            return [(option.label, option) for option in field.options if option in offered or option in chosen]
    return []
