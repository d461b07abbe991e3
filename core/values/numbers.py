"""Numbers as people type them and as Headland shows them."""

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from enum import Enum
from functools import cache

from core.errors import InputError, quoted
from core.limits import NUMBER_DIGITS
from core.values.unit_names import is_unit


class Notation(Enum):
    """How a source writes decimals. A file that is not American and shows no decimals leaves it unknown."""

    POINT = "point"
    COMMA = "comma"
    UNKNOWN = "unknown"


def _pattern(group: str, mark: str) -> re.Pattern[str]:
    return re.compile(rf"[+-]?(?=.*\d)(?:[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|\d*)(?:[{mark}]\d*)?", re.ASCII)


_POINT = _pattern(",", ".")
_COMMA = _pattern(".", ",")
_EXPONENT = re.compile(r"-?\d([.,]\d+)?[Ee][+-]\d\d", re.ASCII)
"""As a spreadsheet writes it."""
_WITH_UNIT = re.compile(r"\$?\s*([-+\d.,' ]*[\d.,])\s*(.*)", re.DOTALL | re.ASCII)
_TYPOGRAPHY = str.maketrans("\u00a0\u202f\u2009−’", "   -'")
_WIDE = Context(prec=200, rounding=ROUND_HALF_UP)


def split_unit(text: str) -> tuple[str, str]:
    """The digits of a number, and what is written after them. Both are empty if the text is no number."""
    match = _WITH_UNIT.fullmatch(text.translate(_TYPOGRAPHY).strip())
    return (match[1], match[2]) if match else ("", "")


def _readings(digits: str) -> dict[Notation, Decimal]:
    found = {}
    if _POINT.fullmatch(digits):
        found[Notation.POINT] = Decimal(re.sub("[, ']", "", digits))
    if _COMMA.fullmatch(digits):
        found[Notation.COMMA] = Decimal(re.sub("[. ']", "", digits).replace(",", "."))
    return found


def notation_shown_by(texts: Iterable[str]) -> Notation:
    """The notation that these numbers prove, if all that can be read only one way agree."""
    proven = {next(iter(found)) for text in texts if len(found := _readings(split_unit(text)[0])) == 1}
    return proven.pop() if len(proven) == 1 else Notation.UNKNOWN


def parse_number(text: str, unit: str = "", notation: Notation = Notation.POINT) -> Decimal:
    if len(text) > 4 * NUMBER_DIGITS or sum(map(str.isdigit, text)) > NUMBER_DIGITS:
        raise InputError(f"{quoted(text)} is too long for a number.")
    if _EXPONENT.fullmatch(text.strip()):
        return Decimal(plain(Decimal(text.replace(",", "."))))
    digits, written_unit = split_unit(text)
    found = _readings(digits)
    if not found or (written_unit and not is_unit(written_unit, unit)):
        raise InputError(f"{quoted(text)} is not a number{f' in {unit}' if unit and found else ''}.")
    if notation is Notation.UNKNOWN:
        if len(set(found.values())) > 1:
            either = " or ".join(plain(value) for value in found.values())
            raise InputError(f"{quoted(text)} could mean {either}. Write it without a thousands separator.")
        return next(iter(found.values())) + 0
    if notation not in found:
        raise InputError(f"{quoted(text)} is not clear. Write decimals with a {notation.value}.")
    # Adding zero turns "-0" into 0.
    return found[notation] + 0


def rounded(value: Decimal, places: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    return value.quantize(_last_place(places), rounding, _WIDE)


@cache
def _last_place(places: int) -> Decimal:
    return Decimal(1).scaleb(-places)


def plain(value: Decimal) -> str:
    """The exact value with no exponent, separators or trailing zeros."""
    return f"{value.normalize(_WIDE):f}"


def show_number(value: Decimal, places: int | None = None, against: Iterable[Decimal] = ()) -> str:
    """Round for display, adding places until the figure stands on its true side of each limit."""
    if places is None:
        return f"{value.normalize(_WIDE):,f}"
    limits = list(against)
    while any(rounded(value, places).compare(limit) != value.compare(limit) for limit in limits):
        places += 1
    return f"{rounded(value, places):,f}"


def with_unit(text: str, unit: str) -> str:
    if not text or not unit:
        return text
    if unit == "$":
        return f"${text}"
    if text == "1" and unit in ("days", "months", "years", "tons", "acres"):
        unit = unit[:-1]
    return f"{text}{unit}" if unit == "%" else f"{text} {unit}"
