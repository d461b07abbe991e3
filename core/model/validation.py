"""Pydantic's validators, built once for each annotation."""

from functools import cache
from typing import Any

import pydantic

_TEXTS_REMEMBERED = 4096


@cache
def adapter(annotation: Any) -> pydantic.TypeAdapter[Any]:
    return pydantic.TypeAdapter(annotation)


class _Validated(dict[object, Any]):
    """Looking a value up validates it. A log repeats itself, so equal texts are checked once and share one value."""

    def __init__(self, annotation: Any) -> None:
        self._validate = adapter(annotation).validator.validate_python

    def __missing__(self, given: object) -> Any:
        value = self._validate(given)
        # Numbers are not kept, because 5 and 5.0 are one key but different entries.
        if isinstance(given, str | bool):
            if len(self) >= _TEXTS_REMEMBERED:
                self.clear()
            self[given] = value
        return value

    def __call__(self, given: object) -> Any:
        return self[given] if type(given) is str else self._validate(given)


validator = cache(_Validated)
