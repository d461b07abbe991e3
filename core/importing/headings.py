"""What a column's heading says: a name, and often a unit, a time zone or an instrument's serial number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from core.model.fields import ChoiceField, DateField, Field, FilesField, NumberField, TimeField
from core.model.records import Record
from core.values.dates import DateOrder
from core.values.spellings import normalize_name
from core.values.unit_names import is_unit, names_a_unit, standard_unit

_SERIAL_NUMBERS = re.compile(r"(?i)\s*\([^()]*\b(?:S/N|LBL)\b[^()]*\)")
_SENSOR_LABEL = re.compile(r"(?i)\bLBL:\s*([^,)]+)")
_SENSOR_NUMBER = re.compile(r"(?i).*\bS/N:?\s*([\w-]+)")
_DEGREES = re.compile(
    r"(?i)[\s,(\[]*(?:(?:[°º˚*\ufffd]|(?<![a-z])deg(?:rees?)?\.?)\s*([FC])\b|(℉|℃)|\b(fahrenheit|celsius)\b)[)\]]*"
)
_BRACKETED = re.compile(r"(.+?)[\s,]*[(\[](?:[^()\[\]]*,|in\s)?\s*(.+?)[)\]]+\W*")
_ENDS_IN_A_DEPTH = re.compile(r"""(?i).*(?<![\d,])\d\d?\s*(?:ft|feet|foot|in|inch(?:es)?|cm|m|["'])\W*""")
"""In "Temp at 3 ft", the feet say where the value was taken, and are not its unit."""
_LAST_WORD = re.compile(r"(.+?)(?:,\s*|[\s_]+(?:in\s+)?)([^\s_,]+)")
_UNMISTAKABLE = re.compile(r"(?i)%|.*/.*|\w{2,}|m")
_DEGREES_BY_LETTER = re.compile(r"(?i)(.*temp\w*?)[\s_,]+([FC])")
_LETTERED = re.compile(r".+[\s_(][AB]\)?")
_LETTERED_LIKE_A_UNIT = re.compile(r"(?i)(?!.*deg).+[\s_(][CF]\)?")
_ZONE_OR_PATTERN = re.compile(r"(?i)[\s,(\[-]*\b(?:GMT|UTC|[ECMP][SD]T)\b.*|\s*[(\[].*")
_DATE_PATTERN = re.compile(r"(?i)\b([mdy])\1*[/.-]([mdy])\2*[/.-]([mdy])\3*\b")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


def narrowed(text: str) -> str:
    """The text with ordinary brackets, signs and letters for the full-width ones of an East Asian keyboard."""
    return text.translate(_FULL_WIDTH)


@dataclass(frozen=True)
class Heading:
    text: str
    name: str
    """The text without its unit and serial numbers."""
    unit: str = ""
    """In its standard spelling."""

    @classmethod
    def read(cls, text: str) -> "Heading":
        plain = _SERIAL_NUMBERS.sub("", narrowed(text)).strip()
        if degrees := [standard_unit("".join(each)) for each in _DEGREES.findall(plain)]:
            return cls(text, " ".join(_DEGREES.sub(" ", plain).split()), "/".join(dict.fromkeys(degrees)))
        if found := _DEGREES_BY_LETTER.fullmatch(plain):
            return cls(text, found[1], standard_unit(found[2]))
        if _ENDS_IN_A_DEPTH.fullmatch(plain):
            return cls(text, plain)
        if (found := _BRACKETED.fullmatch(plain)) and names_a_unit(found[2]):
            return cls(text, found[1], standard_unit(found[2]))
        if (found := _LAST_WORD.fullmatch(plain)) and _UNMISTAKABLE.fullmatch(found[2]) and names_a_unit(found[2]):
            return cls(text, found[1], standard_unit(found[2]))
        return cls(text, plain)

    @property
    def sensor(self) -> str:
        """The label that a logger gives this column's sensor, or else the sensor's serial number."""
        found = _SENSOR_LABEL.search(text := narrowed(self.text)) or _SENSOR_NUMBER.match(text)
        return found[1].strip() if found else ""

    @property
    def date_order(self) -> DateOrder | None:
        """The order that a heading such as "Date (dd/mm/yyyy)" states."""
        found = _DATE_PATTERN.search(self.text)
        return next((order for order in DateOrder if found and order == "".join(found.groups()).lower()), None)


def read_headings(texts: Sequence[str]) -> list[Heading]:
    """Read a row of headings. Beside "Temp A" and "Temp B", "Temp C" is a third probe and not a unit."""
    headings = [Heading.read(text) for text in texts]
    if not any(_LETTERED.fullmatch(text) for text in texts):
        return headings
    return [
        replace(each, name=each.text, unit="") if _LETTERED_LIKE_A_UNIT.fullmatch(each.text) else each
        for each in headings
    ]


def importable_fields(kind: type[Record]) -> list[Field[Any, Any]]:
    return [field for field in kind.fields.values() if not isinstance(field, FilesField)]


def unit_of(field: Field[Any, Any]) -> str:
    """The field's unit, which for "Acres" or "Hours to incorporation" is the first word of its label."""
    first_word = field.label.split()[0]
    implied = isinstance(field, NumberField) and len(first_word) > 2 and names_a_unit(first_word)
    return standard_unit(field.unit or (first_word if implied else ""))


def unit_choice(kind: type[Record]) -> ChoiceField[Any] | None:
    """The field in which a row says what its amounts are measured in, if the table has one."""
    choices = (each for each in kind.fields.values() if isinstance(each, ChoiceField))
    return next((each for each in choices if each.label.lower().endswith("unit")), None)


def same_but_for_unit(kind: type[Record], field: Field[Any, Any]) -> tuple[Field[Any, Any], ...]:
    """The field, and those that hold the same thing in other units."""
    return tuple(each for each in kind.fields.values() if each is field or (each.unit and each.label == field.label))


def contradicts(kind: type[Record], heading: Heading, field: Field[Any, Any]) -> bool:
    """Whether the heading states a unit that this field's values cannot be in."""
    if not heading.unit or not isinstance(field, NumberField) or is_own_name(heading, field):
        return False
    return heading.unit != unit_of(field) if unit_of(field) else unit_choice(kind) is None


def fields_called(kind: type[Record], heading: Heading) -> list[Field[Any, Any]]:
    """The fields that a heading names. There are several where it leaves out the unit that tells them apart."""
    fields = importable_fields(kind)
    return [each for each in fields if is_own_name(heading, each)] or [
        each for each in fields if _is_name_with_more(kind, heading, each)
    ]


@cache
def _names(field: Field[Any, Any]) -> frozenset[str]:
    return frozenset(map(normalize_name, (field.label, field.name, *field.also)))


def is_own_name(heading: Heading, field: Field[Any, Any]) -> bool:
    """Whether the whole heading is one of the field's names, with or without the field's own unit."""
    names, text = _names(field), normalize_name(heading.text)
    if heading.unit and normalize_name(heading.name) == text:
        # Its unit is a sign such as %, which `normalize_name` drops.
        return text in names and (is_unit(heading.unit, field.unit) or heading.text in (field.label, *field.also))
    if _LETTERED_LIKE_A_UNIT.fullmatch(heading.text) and not heading.unit:
        return text in names
    return text in names or text in {name + normalize_name(field.unit) for name in names}


def _is_name_with_more(kind: type[Record], heading: Heading, field: Field[Any, Any]) -> bool:
    """Whether the heading is the field's name with a unit that suits it, a time zone or a date pattern."""
    if isinstance(field, DateField | TimeField):
        return normalize_name(_ZONE_OR_PATTERN.sub("", heading.text)) in _names(field)
    with_unit = normalize_name(heading.name + heading.unit)
    is_named = normalize_name(heading.name) in _names(field) or with_unit in _names(field)
    return isinstance(field, NumberField) and is_named and not contradicts(kind, heading, field)
