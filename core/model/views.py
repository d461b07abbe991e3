"""Views: objects that present some records as the rules see them, and work out each thing about them once.

What a view works out is part of the `derived` result that made the view. The book notes what it reads, and forgets
the view with that result, so a view is never out of date.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, Self, TypeVar, TypeVarTuple, overload

from core.model.book import Book
from core.model.memo import Noted

T = TypeVar("T")
V = TypeVar("V", bound="View")
Arguments = TypeVarTuple("Arguments")


class View:
    def __init__(self, book: Book) -> None:
        self.book = book
        self._made_by = book.memo.computing
        self._results: dict[object, Any] = {}


class derived_property(Generic[T]):
    """A property of a view that is worked out when it is first read."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, view: None, owner: type) -> Self: ...
    @overload
    def __get__(self, view: View, owner: type) -> T: ...
    def __get__(self, view: View | None, owner: type) -> Self | T:
        if view is None:
            return self
        value = view.book.memo.recall_in(view._results, self._name, view._made_by, self._compute, (view,))
        if view._results.get(self._name, Noted) is value:
            # With no notes to pass on and nothing supposed, the next read has no need of the memo.
            setattr(view, self._name, view._results.pop(self._name))
        return value


def derived_of_view(function: Callable[[V, *Arguments], T]) -> Callable[[V, *Arguments], T]:
    """Compute once for a view and these arguments."""

    @wraps(function)
    def remembered(view: V, /, *arguments: *Arguments) -> T:
        key = (function, arguments)
        return view.book.memo.recall_in(view._results, key, view._made_by, function, (view, *arguments))

    return remembered
