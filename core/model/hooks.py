"""Hooks let a package use what another package offers, without importing it or naming it in a string.

The package that needs something declares a hook. The catalog lists each contribution to it, and the package reads them
with `Book.contributed`.
"""

from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Hook(Generic[T]):
    def filled_by(self, value: T) -> "Contribution":
        return Contribution(self, value)


class Contribution(NamedTuple):
    hook: Hook[Any]
    value: Any
