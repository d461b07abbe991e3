"""Field declarations. Editors, table columns, import headers, printed labels and the JSON Schema come from these."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from datetime import date, time
from decimal import Decimal
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Annotated, Any, Generic, NamedTuple, Self, TypeAlias, TypeVar, cast, overload

import pydantic

from core import limits
from core.errors import InputError, quoted
from core.files.attachments import Attachment
from core.model.validation import adapter, validator
from core.values import dates
from core.values.choices import Choice, Choices, E, Option
from core.values.days import Day
from core.values.logic import Fact
from core.values.numbers import Notation, parse_number
from core.values.quantities import Quantity
from core.values.shorthand import Shorthand
from core.values.spellings import Spellings
from core.values.texts import Text
from core.values.traced import Place, Traced

if TYPE_CHECKING:
    from core.model.book import Book
    from core.model.records import Record


T = TypeVar("T")
V = TypeVar("V", bound=Traced[Any])
R = TypeVar("R", bound="Record")

_COMPLAINTS = {
    "greater_than_equal": "is too low: the least allowed is {ge}",
    "less_than_equal": "is too high: the most allowed is {le}",
    "multiple_of": "is not a whole number",
    "string_too_long": "is longer than the limit of {max_length:,} characters",
}
_CHOICES_NAMED = 12
UNKNOWN = "is unknown to this version of Headland"
TEXT = Annotated[
    str, pydantic.StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.TEXT_CHARACTERS)
]
_Date = Annotated[date, pydantic.Field(ge=dates.EARLIEST, le=dates.LATEST)]
_Year = Annotated[int, pydantic.Field(ge=dates.EARLIEST.year, le=dates.LATEST.year)]
_Files = Annotated[tuple[Attachment, ...], pydantic.Field(min_length=1)]


class Reading(NamedTuple):
    """What a field needs in order to understand typed text."""

    book: Book
    notation: Notation = Notation.POINT
    order: dates.DateOrder | None = None
    """The order of a file's dates, as they prove it or as the user has said."""
    shorthand: Shorthand | None = None
    """Given only for text that is being typed, which may leave out a year or a colon."""


class Unreadable(NamedTuple):
    """The note on a result that read an entry whose text is no valid value."""

    record: Record
    name: str


def complaint(error: pydantic.ValidationError, *within: str) -> str:
    """The first thing wrong with some JSON, and where."""
    first = error.errors()[0]
    where = quoted(".".join(map(str, (*within, *first["loc"]))))
    return f"{where} {UNKNOWN}" if first["type"] == "extra_forbidden" else f"{where}: {first['msg']}"


def no_long_zero(number: Decimal) -> Decimal:
    """A count of digits lets 0e-999999999 pass, which takes a gigabyte to write out."""
    if number.adjusted() < -limits.EXPONENT:
        raise ValueError(f"it is longer than the limit of {limits.NUMBER_DIGITS} digits")
    return number


@cache
def _number(least: int, most: int, whole: bool) -> Any:
    bounds = pydantic.Field(ge=least, le=most, multiple_of=1 if whole else None, max_digits=limits.NUMBER_DIGITS)
    as_text = pydantic.PlainSerializer(lambda value: f"{value:f}", str, "json")
    return Annotated[Decimal, bounds, pydantic.AfterValidator(no_long_zero), as_text]


class Field(Generic[T, V]):
    """On the class it is the declaration; on a record it is the traced value."""

    name: str
    unit = ""
    may_hold_files = False
    reads_the_book = False
    """Whether an entry holds more than its own value, as prose does with its live figures."""
    also: tuple[str, ...] = ()
    """Other headings that an import recognizes."""

    def __init__(self, label: str, annotation: Any, help: str = "", private: bool = False) -> None:
        self.label = label
        self.help = help
        self.private = private
        """Private values stay in the workbook: no report prints or embeds them."""
        self._annotation = annotation

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, record: Record, owner: type) -> V: ...
    @overload
    def __get__(self, record: object, owner: type) -> Self: ...
    def __get__(self, record: Any, owner: type) -> Self | V:
        """On a record it is the entry, which is traced once however often it is read."""
        if record is None:
            return self
        if (book := record.book) is not None:
            if record.unreadable:
                return self.of(record)
            if not book.memo.is_frozen or self.reads_the_book or self in book.catalog.second_sources:
                remembered: V = book.memo.recall((record, self.name), self.of, record)
                return remembered
        # No later read of it need be noted, so those can find it on the record itself.
        setattr(record, self.name, entry := self.of(record))
        return entry

    def known_as(self, *headings: str) -> Self:
        self.also = headings
        return self

    def of(self, record: Record) -> V:
        """The record's entry, reconciled with any second source for it."""
        entry = self.trace(record.values.get(self.name), Place(record, self))
        if (book := record.book) is not None:
            book.memo.read((record, self.name))
            if self.name in record.unreadable:
                book.memo.note(Unreadable(record, self.name))
            elif self in book.catalog.second_sources:
                for source in book.catalog.second_sources[self]:
                    entry = cast(V, source.reconcile(book, entry))
        return entry

    def typed(self, record: Record) -> V:
        """The record's entry as the user made it."""
        return self.trace(self.raw(record), Place(record, self))

    def raw(self, record: Record) -> T | None:
        """The value with no trace, for scanning a long log."""
        if (book := record.book) is not None:
            book.memo.read((record, self.name))
            if record.unreadable and self.name in record.unreadable:
                book.memo.note(Unreadable(record, self.name))
        return record.values.get(self.name)

    @property
    def heading(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label

    @property
    def annotation(self) -> Any:
        return Annotated[self._annotation, pydantic.Field(title=self.heading, description=self.help or None)]

    @cached_property
    def valid(self) -> Callable[[object], T]:
        """Gives the value, from itself or from its JSON, or raises pydantic's ValidationError."""
        return validator(self._annotation)

    @cached_property
    def as_json(self) -> Callable[[T], object]:
        return partial(adapter(self._annotation).serializer.to_python, mode="json")

    def read(self, text: str, reading: Reading) -> T | None:
        """The value that the text stands for, or an InputError that says why there is none."""
        if not text.strip():
            return None
        try:
            return self.valid(self._parse(text.strip(), reading))
        except pydantic.ValidationError as invalid:
            error = invalid.errors()[0]
            words = _COMPLAINTS.get(error["type"], "cannot be used here").format(**error.get("ctx", {}))
            raise InputError(f"{quoted(text)} {words}.") from invalid

    def format(self, value: T) -> str:
        return str(value)

    def attachments_in(self, value: T) -> Iterable[Attachment]:
        """The files that a value names, which the workbook must keep."""
        return ()

    def without_files(self, value: T, lost: Container[str]) -> T | None:
        """What is left of a value when the files with these digests are gone."""
        return value

    def _parse(self, text: str, reading: Reading) -> object:
        raise InputError(f"{self.label} cannot be typed or imported.")

    def trace(self, value: T | None, place: Place) -> V:
        raise NotImplementedError


Fields: TypeAlias = list[Field[Any, Any]]


class PlainField(Field[T, Traced[T]]):
    """A value with no arithmetic or logic of its own."""

    def trace(self, value: T | None, place: Place) -> Traced[T]:
        return Traced(value, self.label, (), place)


class TextField(PlainField[str]):
    def __init__(
        self,
        label: str,
        *,
        long: bool = False,
        help: str = "",
        private: bool = False,
        suggests: bool = False,
    ) -> None:
        super().__init__(label, TEXT, help, private)
        self.long = long
        self.suggests = suggests
        """Typing in a table offers what its other rows hold."""

    def _parse(self, text: str, reading: Reading) -> str:
        return "\n".join(text.splitlines()) if self.long else " ".join(text.split())

    def trace(self, value: str | None, place: Place) -> Text:
        return Text(value, self.label, (), place)


class NumberField(Field[Decimal, Quantity]):
    def __init__(
        self, label: str, unit: str = "", *, least: int = 0, most: int = 10**12, whole: bool = False, help: str = ""
    ) -> None:
        super().__init__(label, _number(least, most, whole), help)
        self.unit = unit

    def format(self, value: Decimal) -> str:
        return f"{value:,f}"

    def _parse(self, text: str, reading: Reading) -> Decimal:
        return parse_number(text, self.unit, reading.notation)

    def trace(self, value: Decimal | None, place: Place) -> Quantity:
        return Quantity(value, self.label, (), place, self.unit)


class DateField(Field[date, Day]):
    def __init__(self, label: str, *, help: str = "") -> None:
        super().__init__(label, _Date, help)

    def format(self, value: date) -> str:
        return dates.show_date(value)

    def _parse(self, text: str, reading: Reading) -> date:
        text = reading.shorthand.full_date(text) if reading.shorthand else text
        return dates.parse_date(text, reading.notation, reading.order)

    def trace(self, value: date | None, place: Place) -> Day:
        return Day(value, self.label, (), place)


class YearField(PlainField[int]):
    def __init__(self, label: str, *, help: str = "") -> None:
        super().__init__(label, _Year, help)

    def _parse(self, text: str, reading: Reading) -> int:
        if not re.fullmatch(r"\d{4}", text, re.ASCII):
            raise InputError(f"{quoted(text)} is not a year. Write it like 2026.")
        return int(text)


class YearlyDayField(PlainField[date]):
    """A month and day that come round every year. It is stored as that day of a year that is not a leap year."""

    YEAR = 2001

    def __init__(self, label: str, *, help: str = "") -> None:
        within = pydantic.Field(ge=date(self.YEAR, 1, 1), le=date(self.YEAR, 12, 31))
        super().__init__(label, Annotated[date, within], help)

    def format(self, value: date) -> str:
        return dates.show_date(value).removesuffix(f", {self.YEAR}")

    def _parse(self, text: str, reading: Reading) -> date:
        for full in (text, f"{text}/{self.YEAR}", f"{text}, {self.YEAR}"):
            with suppress(InputError, ValueError):
                return dates.parse_date(full, reading.notation, reading.order).replace(year=self.YEAR)
        raise InputError(f"{quoted(text)} is not a day that every year has. Write it like Apr 15.")


class TimeField(PlainField[time]):
    def __init__(self, label: str, *, on: DateField, help: str = "") -> None:
        super().__init__(label, time, help)
        self.on = on
        """The date that it is a time of. An imported date column may carry both."""

    def format(self, value: time) -> str:
        return dates.show_time(value)

    def _parse(self, text: str, reading: Reading) -> time:
        return dates.parse_time(reading.shorthand.full_time(text) if reading.shorthand else text)


class YesNoField(Field[bool, Fact]):
    spellings = Spellings({True: "Yes", False: "No"})

    def __init__(self, label: str, *, help: str = "") -> None:
        super().__init__(label, bool, help)

    def format(self, value: bool) -> str:
        return "Yes" if value else "No"

    def _parse(self, text: str, reading: Reading) -> bool:
        if (answer := self.spellings.find(text)) is None:
            raise InputError(f"{quoted(text)} is not yes or no.")
        return answer

    def trace(self, value: bool | None, place: Place) -> Fact:
        return Fact(value, self.label, (), place)


class OptionsField(Field[T, V]):
    """A field answered from a fixed list, by an option's label, its key or a usual abbreviation."""

    def __init__(self, label: str, options: Iterable[Option], annotation: Any, help: str) -> None:
        super().__init__(label, annotation, help)
        self.options = tuple(options)

    @cached_property
    def spellings(self) -> Spellings[Option]:
        names = [(name, option) for option in self.options for name in self._names(option)]
        return Spellings({option: option.label for option in self.options}, names)

    def _names(self, option: Any) -> tuple[str, ...]:
        return (option,)

    def _option(self, text: str) -> Option:
        if (option := self.spellings.find(text)) is None:
            alike = [each.label for each in self.options if text.strip().casefold() in each.label.casefold()]
            if 0 < len(alike) < len(self.options):
                raise InputError(f"{quoted(text)} is not one of the choices. The nearest: {_some_of(alike)}.")
            choices = _some_of([option.label for option in self.options])
            raise InputError(f"{quoted(text)} is not one of the choices: {choices}.")
        return option


def _some_of(labels: Sequence[str]) -> str:
    if len(labels) <= _CHOICES_NAMED:
        return "; ".join(labels)
    named = labels[: _CHOICES_NAMED // 2]
    return f"{'; '.join(named)}; and {len(labels) - len(named)} more"


class ChoiceField(OptionsField[E, Choice[E]]):
    def __init__(self, label: str, options: type[E], *, by_key: bool = False, help: str = "") -> None:
        super().__init__(label, options, options, help)
        self._by_key = by_key

    def _names(self, option: E) -> tuple[str, ...]:
        return option, self.format(option)

    def format(self, value: E) -> str:
        return f"{self.label} {value.value}" if self._by_key else value.label

    def _parse(self, text: str, reading: Reading) -> Option:
        return self._option(text)

    def trace(self, value: E | None, place: Place) -> Choice[E]:
        return Choice(value, self.label, (), place)


class ChoicesField(OptionsField[tuple[E, ...], Choices[E]]):
    """Any number of ticks from a list."""

    def __init__(self, label: str, options: type[E], *, help: str = "") -> None:
        in_order = pydantic.AfterValidator(lambda ticked: tuple(option for option in options if option in ticked))
        ticks = Annotated[tuple[options, ...], pydantic.Field(min_length=1), in_order]  # type: ignore[valid-type]
        super().__init__(label, options, ticks, help)

    def format(self, value: tuple[E, ...]) -> str:
        return "; ".join(option.label for option in value)

    def _parse(self, text: str, reading: Reading) -> list[Option]:
        names = [name for name in text.split(";") if name.strip()]
        return [
            self._option(part)
            for name in names
            for part in ([name] if self.spellings.find(name) else re.split("[,+]", name))
        ]

    def trace(self, value: tuple[E, ...] | None, place: Place) -> Choices[E]:
        return Choices(value, self.label, (), place)


class Link(Traced[str], Generic[R]):
    """The id of a row in another table; `Book.follow` gives the row."""


class LinkField(Field[str, Link[R]]):
    """Typed as the other row's name and stored as its id, so renaming that row breaks nothing."""

    def __init__(
        self, label: str, to: type[R], *, only: Callable[[R], bool] | None = None, owner: bool = False, help: str = ""
    ) -> None:
        super().__init__(label, str, help)
        self.to = to
        self.owner = owner
        """Whether deleting the other row deletes this one. That is always so for a link in the key."""
        self._only = only

    def candidates(self, book: Book) -> list[R]:
        return [row for row in book.rows(self.to) if self._only is None or self._only(row)]

    def _parse(self, text: str, reading: Reading) -> str:
        found = reading.book.called(self.to, text)
        if not found:
            raise InputError(f"{self.to.title} has no row named {quoted(text)}. Add it there first.")
        if len(found) > 1:
            raise InputError(f"{self.to.title} has {len(found)} rows named {quoted(text)}. Give each its own name.")
        if self._only and not self._only(found[0]):
            raise InputError(f"{quoted(text)} is not the right kind for “{self.label}”.")
        return found[0].id

    def trace(self, value: str | None, place: Place) -> Link[R]:
        return Link(value, self.label, (), place)


class FilesField(PlainField[tuple[Attachment, ...]]):
    may_hold_files = True

    def __init__(self, label: str, *, help: str = "", private: bool = False) -> None:
        super().__init__(label, _Files, help, private)

    def format(self, value: tuple[Attachment, ...]) -> str:
        return "; ".join(attachment.label for attachment in value)

    def attachments_in(self, value: tuple[Attachment, ...]) -> Iterable[Attachment]:
        return value

    def without_files(self, value: tuple[Attachment, ...], lost: Container[str]) -> tuple[Attachment, ...] | None:
        return tuple(each for each in value if each.sha256 not in lost) or None
