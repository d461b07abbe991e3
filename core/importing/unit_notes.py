"""Units that a sheet states outside its table: in its title, its name, or a note such as "All weights in pounds"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.errors import quoted
from core.importing.grids import cell_at
from core.importing.headings import unit_choice, unit_of
from core.importing.matching import BARE_NUMBER, AnyUnit, Matching, fields_of
from core.importing.series import SeriesMatching
from core.model.fields import NumberField
from core.values.unit_names import is_unit, measure_of, standard_unit

_WORD = re.compile(r"[°º*]?[^\W\d_]+[²³23]?|[%°/℉℃]")
_MOST_WORDS_IN_A_UNIT = 4
_ALSO_A_WORD = re.compile(r"(?i)acres?|ac|ha|miles?|mi|pound|foot|meter|yards|in|m|days?|hours?|years?|degrees|%|sf|cf")
"""These count only where they are introduced as a unit, which they are not in "Green Acres" or "Miles Road"."""
_INTRODUCES_A_UNIT = re.compile(r"(?i)(\b(in|are|units?)\b\W*|[(\[:=]\s*)$")
_TOO_SHORT_TO_TELL = re.compile(r"(?i)[a-ln-z]|of|oc|°")
"""The C in "Temperatures in C" may be a windrow."""
_MULTIPLE = re.compile(r"(?i)(\b(thousands?|hundreds?|millions?)|(\bin\s+|[(×]\s*|\bx\s*)1,?000'?s?)(\s+of)?\s*$")
_AFTER_A_NUMBER = re.compile(r"\d(?<!20[1-9]\d)(\s*|-)$")
"""A year is not such a number."""
_AMOUNTS = ("weight", "volume", "weight/area", "volume/area")
"""What a row's own choice of unit may measure."""


class UnitNote(NamedTuple):
    unit: str
    measure: str
    about: str
    """The words that lead up to the unit."""
    source: str
    """Where it is said, and in what words."""
    is_above: bool
    """A note among the rows may speak for only some of them, so it can forbid a unit and never supplies one."""


def unit_notes(sheet: Matching) -> dict[int, list[UnitNote]]:
    """The notes that bear on each column of numbers. One that names some columns outranks one that names none."""
    named: dict[int, list[UnitNote]] = {}
    general: dict[int, list[UnitNote]] = {}
    for note in _notes(sheet):
        alike = [column for column in range(len(sheet.fields)) if _could_be_in(sheet, column, note.measure)]
        about = [column for column in alike if _stems(note.about) & _stems(_names(sheet, column))]
        # A heading's own unit stands, unless the note is about that column and can be true of no other.
        is_belied = not any(note.unit in _units(sheet, column) for column in about)
        for column in about or alike:
            if not _states_its_unit(sheet, column) or (about and is_belied):
                (named if about else general).setdefault(column, []).append(note)
    return general | named


def noted_unit(notes: list[UnitNote]) -> str:
    """The unit that a column's notes supply, if they agree on one and it is said above the headings."""
    agree = len({each.unit for each in notes}) == 1
    return notes[0].unit if agree and any(each.is_above for each in notes) else ""


def unitless_columns(sheet: Matching) -> list[int]:
    """The columns with a number whose unit is not in its heading, a note, a column of units or the cell."""
    notes = unit_notes(sheet)
    return [
        index
        for index, target in enumerate(sheet.fields)
        if isinstance(target, AnyUnit) and not sheet.parsed_headings[index].unit and sheet.unit_column(index) is None
        if not noted_unit(notes.get(index, []))
        if any(BARE_NUMBER.fullmatch(str(cell_at(row, index))) for row in sheet.body)
    ]


def _notes(sheet: Matching) -> Iterator[UnitNote]:
    texts = [(f"row {number}", text, number <= sheet.heading_row) for number, text in sheet.loose_text.items()]
    if not sheet.grid.delimiter:
        texts.append(("the sheet's name", sheet.grid.name, True))
    for where, text, is_above in texts:
        for about, unit, measure in _units_in(text):
            if not (isinstance(sheet, SeriesMatching) and sheet.series.other_names.search(about)):
                yield UnitNote(unit, measure, about, f"{where} says {quoted(text)}", is_above)


def _units_in(text: str) -> Iterator[tuple[str, str, str]]:
    """Each unit that the text states, with the words before it and what it measures. "Keep above 55 °C" states none."""
    words, done = list(_WORD.finditer(text)), 0
    for index, first in enumerate(words):
        spans = (text[first.start() : last.end()] for last in reversed(words[index : index + _MOST_WORDS_IN_A_UNIT]))
        spelling = next(filter(measure_of, spans), "") if first.start() >= done else ""
        if not spelling or _TOO_SHORT_TO_TELL.fullmatch(spelling):
            continue
        before = text[done : first.start()]
        is_multiple = bool(_MULTIPLE.search(before))
        is_the_word_in = spelling.lower() == "in" and text[first.end() :].lstrip()[:1].isalnum()
        is_plain_word = _ALSO_A_WORD.fullmatch(spelling) and not (is_multiple or _INTRODUCES_A_UNIT.search(before))
        if is_the_word_in or is_plain_word:
            continue
        done = first.start() + len(spelling)
        if is_multiple or not _AFTER_A_NUMBER.search(before):
            yield before, "multiples of " * is_multiple + standard_unit(spelling), measure_of(spelling)


def _units(sheet: Matching, column: int) -> list[str]:
    return [unit_of(each) for each in fields_of(sheet.fields[column]) if isinstance(each, NumberField)]


def _could_be_in(sheet: Matching, column: int, measure: str) -> bool:
    units = _units(sheet, column)
    if units == [""]:
        choice = unit_choice(sheet.kind)
        return choice is not None and choice not in sheet.fields and measure in _AMOUNTS
    # Soil tests are reported in pounds per acre as well as in parts per million.
    return measure in map(measure_of, units) or (units == ["ppm"] and measure == "weight/area")


def _states_its_unit(sheet: Matching, column: int) -> bool:
    heading = sheet.parsed_headings[column]
    return bool(heading.unit) or any(
        is_unit(w, unit) for w in heading.name.split()[:1] for unit in _units(sheet, column)
    )


def _names(sheet: Matching, column: int) -> str:
    return f"{sheet.parsed_headings[column].name} {fields_of(sheet.fields[column])[0].label}"


def _stems(text: str) -> set[str]:
    """The first four letters of each longer word, by which "Temps" names "Temperature"."""
    return set(re.findall(r"\b[a-z]{4}", text.lower()))
