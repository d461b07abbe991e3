"""Answering from a list by typing, alike in a form and in a table."""

import re
import time
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from core.model.fields import ChoicesField, Field, OptionsField, YesNoField
from core.values.choices import Option
from core.values.spellings import begun_by, normalize_name, only
from core.values.traced import Traced
from ui.session import Session
from ui.widgets.controls import SECOND_THOUGHT_SECONDS, is_character
from ui.widgets.entries import options_for

_LONGEST_CODE = 2
Labels = Mapping[object, str]


class TypedChoice:
    """The letters typed so far in one entry. Text that names no choice, or several, is kept as invalid text."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._text, self._typed_at, self._entry = "", 0.0, -1
        self._labels: Labels = {}
        self._before: Any = None

    def take(self, value: Traced[Any], event: QKeyEvent) -> bool:
        """Act on a key. Returns False if the key is no part of a typed answer."""
        assert value.place and value.place.field
        if self._entry != self.session.entry_number or self.session.entering != value.place.key:
            self._text = ""
        key = event.text()
        if event.key() == Qt.Key.Key_Escape:
            self.session.cancel_typing(value.place)
        elif event.key() == Qt.Key.Key_Backspace and self._text:
            self._answer(value, self._text[:-1])
        elif is_character(event) and (self._text or key != " "):
            if self._text and not self._is_second_thought(value.place.field, key):
                self._answer(value, self._text + key)
            else:
                self.begin(value, key)
        else:
            return False
        return True

    def begin(self, value: Traced[Any], text: str) -> None:
        """Start a new entry with this text."""
        assert value.place and value.place.field
        self.session.begin_entry(value.place)
        self._entry, self._before = self.session.entry_number, value.place.field.raw(value.place.record)
        self._labels = {option: label for label, option in options_for(self.session.book, value)}
        self._answer(value, text)

    def _is_second_thought(self, field: Field[Any, Any], key: str) -> bool:
        """Whether the key cannot continue a finished answer, and is meant to replace it."""
        longer = self._text + key
        if isinstance(field, YesNoField) and longer.casefold() in ("yn", "ny"):
            return True
        paused = time.monotonic() - self._typed_at > SECOND_THOUGHT_SECONDS
        goes_on = begun_by(longer, self._labels) or self._meaning(field, longer) is not None
        if not paused or goes_on or isinstance(field, ChoicesField):
            return False
        return self._meaning(field, self._text) is not None and bool(begun_by(key, self._labels))

    def _answer(self, value: Traced[Any], text: str) -> None:
        assert value.place and value.place.field
        self._text, self._typed_at = text, time.monotonic()
        meaning = self._meaning(value.place.field, text) if text else None
        unreadable = text.strip() if meaning is None else ""
        self.session.set(value.place, None if meaning == () else meaning, typing=True, unreadable=unreadable)

    def _meaning(self, field: Field[Any, Any], text: str) -> object:
        if isinstance(field, ChoicesField):
            return _ticks(field, text, self._labels, self._before or ())
        return _choice(field, text, self._labels)


def _choice(field: Field[Any, Any], text: str, labels: Labels) -> object:
    named = field.spellings.find(text.strip()) if isinstance(field, OptionsField | YesNoField) else None
    if named is not None:
        return named if named in labels else None
    return only(begun_by(text, labels))


def _ticks(field: ChoicesField[Any], text: str, labels: Labels, before: tuple[Option, ...]) -> object:
    """Codes such as “F5” or “PW” toggle their ticks. Names, as in “Surface; Injected”, replace all the ticks."""
    codes = {
        code: option
        for option, label in labels.items()
        if len(code := normalize_name(label.split()[0])) <= _LONGEST_CODE and code == normalize_name(str(option))
    }
    typed_codes = re.findall(r"[^\W\d]\d*|\d", normalize_name(text))
    if typed_codes and all(code in codes for code in typed_codes):
        ticked = set(before) ^ {codes[code] for code in typed_codes}
    else:
        ticked = {
            _choice(field, part, labels)
            for name in text.split(";")
            for part in ([name] if _choice(field, name, labels) else re.split("[,+]", name))
            if part.strip()
        }
        if not ticked or None in ticked:
            return None
    return tuple(option for option in field.options if option in ticked)
