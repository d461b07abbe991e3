"""The crop years that a field needs, and the entries that fill them from its rotation."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from core.model.book import Book, derived
from core.model.edits import Edit, TidiedPlace
from core.model.fields import Field
from core.model.records import Record
from core.values.days import Day
from core.values.traced import Traced
from worksheets.shared.land.crops import CropYear, crops_of
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.field_conditions import conditions_of
from worksheets.spreading.calc.phosphorus import accounting_period
from worksheets.spreading.calc.season import Season
from worksheets.spreading.records.rotations import FieldRotation, Rotation, RotationYear

Entry: TypeAlias = tuple[Record, Field[Any, Any], object]
PLANNED: Sequence[Field[Any, Any]] = (CropYear.crop, CropYear.goal, CropYear.tillage)
"""All that a rotation says of a year."""
_OF_THE_OLD_CROP: Sequence[Field[Any, Any]] = (
    *(CropYear.p_index, CropYear.need, CropYear.removal, CropYear.ratio),
    *(CropYear.phosphate_need, CropYear.potash_need, CropYear.lime_need),
    *(CropYear.straw, CropYear.planted, CropYear.harvested),
)
_OF_THE_OLD_ROTATION = (CropField.soil_loss, CropField.p_index, CropField.cafo_p_index)
_MIDSUMMER = 7


class Changes(NamedTuple):
    """What following a named rotation would do to one field."""

    additions: Sequence[Entry] = ()
    """These go only where nothing is entered."""
    replacements: Sequence[Entry] = ()
    differences: Sequence[str] = ()
    """The replacements, in words."""
    obstacle: str = ""


def crop_row(book: Book, field: CropField, year: int) -> CropYear:
    """That year's row, or a blank one whose id stays the same until something is entered in it."""
    if row := crops_of(book, field).get(year):
        return row
    id = f"{field.id}-{year}"
    while book.get(CropYear, id):
        # That row has since been given to another field or year.
        id += "+"
    return CropYear(id, {"field": field.id, "year": year})


def crop_entry(book: Book, field: CropField, year: int, entry: Field[Any, Any]) -> Traced[Any]:
    """A cell of the grid. The year's row comes with its first entry, and goes with its last."""
    row = crop_row(book, field, year)
    cell: Traced[Any] = entry.trace(entry.raw(row), TidiedPlace(row, entry, tidy=partial(_remove_if_empty, row)))
    return cell


def _remove_if_empty(row: CropYear, edit: Edit) -> None:
    latest = edit.latest(row)
    if not latest.unreadable and latest.values.keys() <= {each.name for each in CropYear.key}:
        edit.remove(row)


def is_farmed(field: CropField, year: int) -> bool:
    return not field.is_held(Day(date(year, _MIDSUMMER, 1))).is_false


@derived
def years_needed(book: Book, field: CropField) -> Sequence[int]:
    """The P Index's accounting period, and the rounds of the rotation that are under way and being planned."""
    conditions, years = conditions_of(book, field), set[int]()
    if not field.is_held(book.as_of).is_false:
        years |= {*accounting_period(conditions), *conditions.rotation(conditions.this_year).years}
    if (planned := Season.year.raw(book.form(Season))) and is_farmed(field, planned):
        years |= {*conditions.rotation(planned).years}
    return sorted(years)


@derived
def years_of(book: Book, rotation: Rotation) -> Sequence[RotationYear]:
    """In order. There are none unless they count up from 1, and each has a crop."""
    rows = sorted(book.where(RotationYear, RotationYear.rotation, rotation.id), key=lambda row: row.number.value or 0)
    is_whole = all(row.number.value == at and row.crop.value and not row.unreadable for at, row in enumerate(rows, 1))
    return rows if is_whole else []


def _obstacle(book: Book, choice: FieldRotation, rotation: Rotation) -> str:
    if not (length := len(years_of(book, rotation))):
        return "its rotation needs a crop for each year, counted from 1"
    if choice.since.value is None or choice.number.value is None:
        return "it needs the crop year, and the year of the rotation to start at"
    return "its rotation has fewer years than that" if choice.number.value > length else ""


def _latest_goal(book: Book, field: CropField, crop: object) -> Decimal | None:
    rows = (row for _, row in sorted(crops_of(book, field).items(), reverse=True) if row.crop.value == crop)
    return next((row.goal.value for row in rows if row.goal.value is not None), None)


def _model_for(book: Book, field: CropField, year: int) -> RotationYear | CropYear | None:
    """The year of the field's named rotation that falls then. With none, the field's own crop of a round before."""
    choice = book.slot(FieldRotation, field)
    if (rotation := book.follow(choice.rotation)) and year >= (since := choice.since.value or year):
        if _obstacle(book, choice, rotation):
            return None
        years = years_of(book, rotation)
        return years[(year - since + int(choice.number.value or 1) - 1) % len(years)]
    length = int(field.rotation_years.value or 0)
    before = crops_of(book, field).get(year - length) if length else None
    return before if before and before.crop.value else None


def _values(book: Book, field: CropField, model: RotationYear | CropYear) -> list[object]:
    """One for each of `PLANNED`."""
    goal = _latest_goal(book, field, model.crop.value) if model.goal.value is None else model.goal.value
    return [model.crop.value, goal, model.tillage.value]


def _additions(book: Book, field: CropField, row: CropYear, model: RotationYear | CropYear) -> Iterator[Entry]:
    """A year that has another crop takes nothing, and neither does one that is harvested."""
    if "crop" not in row.unreadable and row.crop.value in (None, model.crop.value) and row.harvest.is_blank:
        for entry, value in zip(PLANNED, _values(book, field, model), strict=True):
            if value is not None and entry.raw(row) is None and entry.name not in row.unreadable:
                yield row, entry, value


def _replacements(book: Book, field: CropField, row: CropYear, model: RotationYear | CropYear) -> Iterator[Entry]:
    """Another crop gives way with all that was entered for it, since a P Index holds only for its own crop."""
    if row.crop.value not in (None, model.crop.value) and not _is_harvested(book, row):
        yield from ((row, entry, value) for entry, value in zip(PLANNED, _values(book, field, model), strict=True))
        yield from ((row, entry, None) for entry in _OF_THE_OLD_CROP)


def _is_harvested(book: Book, row: CropYear) -> bool:
    today = book.as_of.or_latest
    return not row.harvest.is_blank or row.harvested.or_latest <= today or (row.year.value or 0) < today.year


@derived
def following(book: Book, field: CropField) -> Changes:
    """One whole round of the field's named rotation, and any later year that the field needs."""
    choice = book.slot(FieldRotation, field)
    if (rotation := book.follow(choice.rotation)) is None:
        return Changes()
    if (obstacle := _obstacle(book, choice, rotation)) or (since := choice.since.value) is None:
        return Changes(obstacle=obstacle)
    length = len(years_of(book, rotation))
    additions: list[Entry] = []
    replacements: list[Entry] = []
    differences = []
    for year in sorted({*range(since, since + length), *years_needed(book, field)}):
        if year >= since and (model := _model_for(book, field, year)):
            additions += _additions(book, field, row := crop_row(book, field, year), model)
            if replacing := list(_replacements(book, field, row, model)):
                replacements += replacing
                differences.append(f"{year}: {row.crop.text} becomes {model.crop.text}")
    if field.rotation_start.is_blank:
        additions.append((field, CropField.rotation_start, since))
    if field.rotation_years.is_blank:
        additions.append((field, CropField.rotation_years, Decimal(length)))
    elif field.rotation_years.value != length:
        replacements.append((field, CropField.rotation_years, Decimal(length)))
        differences.append(f"Rotation length: {field.rotation_years.value} becomes {length}")
    if replacements:
        replacements += [(field, entry, None) for entry in _OF_THE_OLD_ROTATION]
    return Changes(additions, replacements, differences)


@derived
def rolling_on(book: Book, field: CropField, year: int) -> Sequence[Entry] | None:
    """What fills this year and the rest of its round. None if nothing says what this year's crop is."""
    if not is_farmed(field, year):
        return []
    if crop_row(book, field, year).crop.is_blank and not _model_for(book, field, year):
        return None
    coming = range(year, conditions_of(book, field).rotation(year).years.stop)
    models = ((crop_row(book, field, each), _model_for(book, field, each)) for each in coming)
    return [entry for row, model in models if model for entry in _additions(book, field, row, model)]
