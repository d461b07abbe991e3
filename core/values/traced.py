"""A value that knows where it came from. Blanks, working and provisional marks are all read from this trace."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

if TYPE_CHECKING:
    from core.model.fields import Field
    from core.model.records import Record


T = TypeVar("T")

Words: TypeAlias = str | Callable[[], str]
"""Text, or a function that builds it only if someone asks."""
PlaceKey: TypeAlias = tuple[str, str, str]
MEASURED = "Measured on the map"
"""The label of a value that the map gives for an empty entry."""


def spoken(words: Words) -> str:
    return words if isinstance(words, str) else words()


class Place(Struct, eq=False):
    """Where the user enters a value. With no field, it is a table that needs a row."""

    record: Record
    field: Field[Any, Any] | None = None

    @property
    def key(self) -> PlaceKey:
        return (self.record.table, self.record.id, self.field.name) if self.field else (self.record.table, "", "")


class Source(NamedTuple):
    """The cell of a rule table that a legal value came from."""

    table: str
    title: str
    citation: str
    unverified: bool
    """It is model-recalled, and nobody has compared it with the published rule."""
    cell: str = ""
    """Its key. A provision has none, nor has a table's wording as a whole."""
    checked: bool = False
    """It is model-recalled, and a user has compared it."""


class Traced(Struct, Generic[T], eq=False):
    """A value, or None where an input is blank, with the values that decided it.

    A long log makes a million of these, and msgspec builds one in less than half the time that Python does.
    They are shared, so none is changed once it is handed on.
    """

    value: T | None
    label: str = ""
    parts: tuple[Traced[Any], ...] = ()
    origin: Place | Source | None = None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.value!r}, {self.label!r})"

    def __bool__(self) -> bool:
        raise TypeError(
            "A traced value may be blank: combine it with core.values.logic, or ask `is_blank` or `is_true`."
        )

    @property
    def place(self) -> Place | None:
        return self.origin if isinstance(self.origin, Place) else None

    @property
    def is_blank(self) -> bool:
        """Whether it is empty, or cannot be worked out because an input is."""
        return self.value is None

    @property
    def is_answer(self) -> bool:
        """Whether it is filled in. Text that only holds the place of an answer is not."""
        return self.value is not None

    @property
    def shortfall(self) -> str:
        """Why it is no answer although it is filled in; otherwise empty."""
        return ""

    @property
    def text(self) -> str:
        """The value as it is shown; empty when blank."""
        if self.value is None:
            return ""
        if (place := self.place) and place.field:
            return place.field.format(self.value)
        return str(getattr(self.value, "label", self.value))

    @property
    def remark(self) -> str:
        """Shown after an entry for which a measured value stands in."""
        return " (map)" if self.parts and self.place and self.parts[0].label == MEASURED else ""

    def labelled(self, label: str) -> Self:
        """The same value under the words that one page uses for it."""
        return replace(self, label=label)

    def otherwise(self, derived: Self) -> Self:
        """This input if it was typed; else a value worked out elsewhere, which can still be typed over here."""
        return replace(self, value=derived.value, parts=(derived,)) if self.value is None else self


V = TypeVar("V", bound=Traced[Any])
Kinds = tuple[type[Traced[Any]], ...]


def filled(values: Iterable[V]) -> list[V]:
    """Those that are not blank."""
    return [each for each in values if each.value is not None]


def first_filled(*values: V) -> V:
    """The first of some alternatives that is not blank. If all are, it is the last, which is then asked for."""
    return next((each for each in values if each.value is not None), values[-1])


def walk(roots: Iterable[Traced[Any]], *, blank_only: bool = False, ends_at: Kinds = ()) -> Iterator[Traced[Any]]:
    """Each value behind the roots, once, in reading order. Nothing is given from behind a kind that it `ends_at`."""
    seen: set[Traced[Any]] = set()
    pending = list(roots)[::-1]
    while pending:
        node = pending.pop()
        if not (blank_only and node.value is not None) and node not in seen:
            seen.add(node)
            yield node
            if not isinstance(node, ends_at):
                pending += node.parts[::-1]


def _entries_among(nodes: Iterable[Traced[Any]]) -> list[Place]:
    return list({place.key: place for node in nodes if isinstance(place := node.origin, Place)}.values())


def places(roots: Iterable[Traced[Any]], *, ends_at: Kinds = ()) -> list[Place]:
    """Each entry behind the roots, once, in reading order."""
    return _entries_among(walk(roots, ends_at=ends_at))


def blank_places(roots: Iterable[Traced[Any]]) -> list[Place]:
    """Each empty entry for want of which the roots are blank, once, in reading order."""
    return _entries_among(walk(roots, blank_only=True))


def recalled(roots: Iterable[Traced[Any]]) -> list[Source]:
    """The model-recalled cells that these values rest on, checked or not, the nearest first."""
    found: dict[Source, None] = {}
    seen: set[Traced[Any]] = set()
    pending = list(roots)
    for node in pending:
        if parts := node.parts:
            if node not in seen:
                seen.add(node)
                pending += parts
        elif type(origin := node.origin) is Source and (origin.unverified or origin.checked):
            found[origin] = None
    return list(found)


def unverified(roots: Iterable[Traced[Any]]) -> list[Source]:
    """The unchecked cells that these values rest on, the nearest first."""
    return [source for source in recalled(roots) if source.unverified]


def joined(some: frozenset[T], more: frozenset[T]) -> frozenset[T]:
    """The union, which is one of the two wherever it can be, so that many values share one set."""
    return some if more <= some else some | more if some else more


class RecalledCells:
    """Finds the model-recalled cells behind each of many values, looking only once at the parts that they share."""

    def __init__(self) -> None:
        self._found: dict[Traced[Any], frozenset[Source]] = {}

    def behind(self, value: Traced[Any]) -> frozenset[Source]:
        if (found := self._found.get(value)) is None:
            found = _NO_CELLS
            for part in value.parts or (value,):
                if part.parts:
                    if more := self.behind(part):
                        found = joined(found, more)
                elif type(origin := part.origin) is Source and (origin.unverified or origin.checked):
                    found = found | {origin}
            self._found[value] = found
        return found


class BlankEntries:
    """Finds `blank_places` for each of many values, in no order, looking only once at the parts that they share."""

    def __init__(self) -> None:
        self._found: dict[Traced[Any], frozenset[Place]] = {}

    def behind(self, values: Iterable[Traced[Any]]) -> frozenset[Place]:
        found = _NO_PLACES
        for value in values:
            if value.value is None:
                if (more := self._found.get(value)) is None:
                    more = self.behind(value.parts) if value.parts else _NO_PLACES
                    more = self._found[value] = more | {value.origin} if isinstance(value.origin, Place) else more
                found = found | more if found else more
        return found


_NO_CELLS, _NO_PLACES = frozenset[Source](), frozenset[Place]()
