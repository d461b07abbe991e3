"""One row that stands for many, so that a rule can be tried on all of them at once.

Where the rows agree, it reads as any of them would. Where their numbers, dates or texts differ, it gives a `Varied`,
which does each operation for every row. Any other difference raises `Differ` at the moment that a rule turns on it. So
a rule that runs to its end has taken the very path that it would take for each row alone.
"""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import repeat
from typing import Any, NoReturn, TypeVar, cast

from core.fields import ChoiceField, Field
from core.logic import Fact
from core.memo import kept
from core.records import Record
from core.traced import Place, Traced
from core.values import Choice, Option

T = TypeVar("T")
R = TypeVar("R", bound=Record)
V = TypeVar("V", bound=Traced[Any])

_VALUE, _VALUES, _FOLLOWED = map(operator.attrgetter, ("value", "values", "memo"))
_GET: Any = dict.get
_VARIABLE = (Decimal, date, str)
"""Rules tell choices apart with `is`, which no stand-in can intercept."""


class Differ(BaseException):
    """The rows must be parted: by these keys, one for each row, or else one by one.

    It is no error, and passes through whatever catches a rule's errors.
    """

    def __init__(self, keys: Sequence[Hashable] = ()) -> None:
        self.keys = keys

    def parts(self, rows: Sequence[R]) -> tuple[tuple[R, ...], ...]:
        parts = defaultdict(list)
        for row, key in zip(rows, self.keys, strict=False):
            parts[key].append(row)
        return tuple(map(tuple, parts.values()) if len(parts) > 1 else zip(rows))


def agreed(values: list[T]) -> T:
    """The value that all the rows have."""
    if values.count(values[0]) < len(values):
        raise Differ(values)
    return values[0]


def varied(values: list[T]) -> T:
    """A value for each row, as one value."""
    if all(map(operator.is_, values, repeat(values[0]))):
        return values[0]
    if type(None) in (kinds := set(map(type, values))):
        raise Differ([value is None for value in values])
    if kinds.pop() not in _VARIABLE:
        return agreed(values)
    stand_in: Any = Varied(values)
    value: T = stand_in
    return value


def _for_each(operation: Callable[[Any, Any], Any], gather: Callable[[list[Any]], Any]) -> Callable[[Varied, Any], Any]:
    def method(self: Varied, other: Any) -> Any:
        return gather(list(map(operation, self.values, other.values if type(other) is Varied else repeat(other))))

    return method


def _reflected(operation: Callable[[Any, Any], Any]) -> Callable[[Varied, Any], Any]:
    return lambda self, other: Varied(list(map(operation, repeat(other), self.values)))


def _part(name: str) -> property:
    def of(self: Varied) -> Any:
        parts = list(map(operator.attrgetter(name), self.values))
        return parts[0] if parts.count(parts[0]) == len(parts) else Varied(parts)

    return property(of)


class Varied:
    """It compares and computes. Anything else raises, and the rule is then tried on fewer rows."""

    __slots__ = ("values",)

    def __init__(self, values: list[Any]) -> None:
        self.values = values

    __lt__, __le__, __gt__, __ge__ = (
        _for_each(o, agreed) for o in (operator.lt, operator.le, operator.gt, operator.ge)
    )
    __eq__, __ne__ = (_for_each(o, agreed) for o in (operator.eq, operator.ne))

    def __bool__(self) -> bool:
        return agreed(list(map(bool, self.values)))

    year, month, day, days = map(_part, ("year", "month", "day", "days"))

    def _differ(self, *_: object) -> NoReturn:
        raise Differ(self.values)

    __hash__ = __format__ = __str__ = __int__ = __index__ = __abs__ = __neg__ = _differ


for _operation in (operator.add, operator.sub, operator.mul, operator.truediv):
    setattr(Varied, f"__{_operation.__name__}__", _for_each(_operation, Varied))
    setattr(Varied, f"__r{_operation.__name__}__", _reflected(_operation))


def merged(entries: list[V]) -> V:
    """A traced value for each row, as one that rests on them all. Blanks stay apart, since each asks for its own."""
    if len(distinct := tuple(dict.fromkeys(entries))) == 1:
        return entries[0]
    if any(each is None or each.value is None for each in distinct):
        raise Differ(entries)
    one = entries[0].labelled("")
    one.value, one.parts, one.origin = varied(list(map(_VALUE, entries))), distinct, None
    return one


class _Chosen(Choice[Any]):
    """Choices that differ. Their rows stay together for as long as they are only asked about with `is_`."""

    __slots__ = ("_each",)

    def __init__(self, each: list[Option]) -> None:
        self._each, self.label, self.parts, self.origin = each, "", (), None

    @property
    def value(self) -> NoReturn:  # type: ignore[override]
        raise Differ(self._each)

    def is_(self, *options: Option) -> Fact:
        return Fact(agreed(list(map(options.__contains__, self._each))))


class _Entries(Mapping[str, Any]):
    def __init__(self, rows: Sequence[Record], among: _Entries | None) -> None:
        self._rows = list(map(_VALUES, rows))
        self._all: list[Mapping[str, Any]] = self._rows if among is None else among._all
        self._alike: dict[str, Traced[Any] | None] = {} if among is None else among._alike
        """The entries in which all the rows agree, and None for those found to differ."""

    def get(self, name: str, default: Any = None) -> Any:
        return varied(list(map(_GET, self._rows, repeat(name))))

    def traced(self, field: Field[Any, Any], place: Place) -> Traced[Any]:
        if (name := field.name) not in self._alike:
            first = self._all[0].get(name)
            alike = all(map(operator.is_, map(_GET, self._all, repeat(name)), repeat(first)))
            self._alike[name] = field.trace(first, place) if alike else None
        if (entry := self._alike[name]) is None:
            each = list(map(_GET, self._rows, repeat(name)))
            if type(field) is ChoiceField and None not in each and each.count(each[0]) < len(each):
                return _Chosen(each)
            return cast("Traced[Any]", field.trace(varied(each), place))
        return entry

    def _differ(self, *_: object) -> NoReturn:
        raise Differ

    __getitem__ = __iter__ = __len__ = _differ


@cache
def _stand_in(kind: type[Record]) -> type[Record]:
    """The kind of row that reads each entry from many, and keeps it."""

    def entry(field: Field[Any, Any]) -> kept[Traced[Any]]:
        place = Place(kind("", {}), field)
        return kept(lambda row: row.values.traced(field, place))

    entries = {name: entry(field) for name, field in kind.fields.items()}
    return type(kind.__name__, (kind,), entries, table=kind.table, title=kind.title)


def as_one(rows: Sequence[R], among: R | None = None) -> R:
    """For rows of one log. The book hears of nothing that is read this way.

    So a row whose entries it follows, for their unreadable text or for a filing to embed, is read by itself.
    `among` stands for these rows and more. What is the same in them all is looked up only once.
    """
    if len(rows) == 1:
        return rows[0]
    if among is None and any(map(_FOLLOWED, rows)):
        raise Differ
    row: Any = _stand_in(type(rows[0]))("", _Entries(rows, among.values if among else None))  # type: ignore[arg-type]
    stand_in: R = row
    return stand_in


def by_row(rows: tuple[R, ...], work: Callable[[tuple[R, ...]], T]) -> dict[R, T]:
    """Each row's result of some work, which is done on as many rows at a time as it can be."""
    if not rows:
        return {}
    try:
        result = work(rows)
    except Differ as differ:
        parts = differ.parts(rows)
    else:
        return dict(zip(rows, result.values if isinstance(result, Varied) else repeat(result), strict=False))
    results: dict[R, T] = {}
    for part in parts:
        results |= by_row(part, work)
    return results
