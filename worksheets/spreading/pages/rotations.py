"""The rotation grid, named rotations, and rolling the plan on to next year."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from core.layout.blocks import Action, Block, Cell, Column, Hint, Note, Section, Table
from core.layout.columns import columns_for
from core.model.book import Book
from core.model.fields import Field
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.rules.verdicts import Remedy
from core.values.choices import Choice
from core.values.traced import Traced
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.rotations import (
    PLANNED,
    Entry,
    crop_entry,
    following,
    rolling_on,
    years_needed,
    years_of,
)
from worksheets.spreading.calc.season import Season, season_year
from worksheets.spreading.records.rotations import FieldRotation, GridView, Rotation, RotationYear, Shown
from worksheets.spreading.rules import rotations

_YEARS_AHEAD, _MOST_YEARS_BACK = 5, 12
_MOST_NAMED = 8
_WIDTHS = {"crop": 1.5, "goal": 0.75, "tillage": 1.35}
_NO_FIELDS = "No field is listed yet. List them on Fields."


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return "; ".join(names[:_MOST_NAMED]) + (f"; and {more:,} more" if more > 0 else "")


def _cell(book: Book, year: int, entry: Field[Any, Any], field: CropField) -> Cell:
    return crop_entry(book, field, year, entry)


def _years_lacking(book: Book) -> list[int]:
    cells = ((field, year) for field in book.rows(CropField) for year in years_needed(book, field))
    return sorted({year for field, year in cells if crop_entry(book, field, year, CropYear.crop).is_blank})


def _grid(book: Book) -> Iterator[Block]:
    view, planned, fields = book.form(GridView), season_year(book), book.rows(CropField)
    needed = {planned, planned + _YEARS_AHEAD}.union(*(years_needed(book, field) for field in fields))
    first, shown = view.first.otherwise(Traced(min(needed))), view.shown.otherwise(Choice(Shown.ALL))
    start = min(max(first.value or planned, planned - _MOST_YEARS_BACK), max(needed))
    columns = [
        Column(
            f"{year} {entry.name}",
            partial(_cell, book, year, entry),
            numeric=entry is CropYear.goal,
            width=_WIDTHS[entry.name],
            help=entry.help,
        )
        for year in range(start, max(needed) + 1)
        for entry in PLANNED
        if shown.value in (Shown.ALL, entry.name)
    ]
    naming = Column[CropField]("Field", book.name, width=1.4)
    yield from (shown, first)
    in_view = range(start, max(needed) + 1) if shown.value in (Shown.ALL, CropYear.crop.name) else ()
    hidden = [str(year) for year in _years_lacking(book) if year not in in_view]
    if hidden and (whole := [(view, entry, None) for entry in (GridView.shown, GridView.first) if entry.raw(view)]):
        yield Action(Remedy(f"Show the crops that are missing for {_some(hidden)}", whole))
    yield Table("Rotation grid", fields, [naming, *columns], wide=True, grid=True, empty=_NO_FIELDS)


def _roll_on(book: Book) -> Iterator[Block]:
    year = season_year(book) + 1
    rolled = {field: rolling_on(book, field, year) for field in book.rows(CropField)}
    entries: list[Entry] = [entry for each in rolled.values() for entry in each or ()]
    yield book.form(Season).year
    yield Hint(
        "Empty years take each field's named rotation, or else repeat its last round. Only the crop, yield goal and "
        "tillage are filled in."
    )
    if unknown := [book.name(field) for field, each in rolled.items() if each is None]:
        yield Note(f"No rotation gives a crop for {year} on: {_some(unknown)}.")
    yield Action(Remedy(f"Roll the plan on to {year}", [*entries, (book.form(Season), Season.year, year)]))


def _crops_in(book: Book, rotation: Rotation) -> str:
    return " › ".join(row.crop.text for row in years_of(book, rotation)) or "List a crop for each year, from year 1."


def _named(book: Book) -> Iterator[Block]:
    columns = [*columns_for([Rotation.name]), Column[Rotation]("Crops", partial(_crops_in, book), width=4)]
    yield Table(Rotation.title, book.rows(Rotation), columns, kind=Rotation)
    if any(book.rows(kind) for kind in (Rotation, RotationYear)):
        years = columns_for(RotationYear.fields.values())
        yield Table(RotationYear.title, book.rows(RotationYear), years, kind=RotationYear, lead=2)


def _outcome(book: Book, choice: FieldRotation) -> str:
    if (field := book.follow(choice.field)) is None or choice.rotation.is_blank:
        return ""
    changes = following(book, field)
    if changes.obstacle:
        return f"Not yet: {changes.obstacle}"
    return "; ".join(["Has empty years"] * bool(changes.additions) + [*changes.differences]) or "Nothing to change"


def _applying(book: Book) -> Iterator[Block]:
    fields = book.rows(CropField)
    columns = [
        Column[FieldRotation]("Field", book.name, width=1.4),
        *columns_for([FieldRotation.rotation, FieldRotation.since, FieldRotation.number]),
        Column[FieldRotation]("Against the grid", partial(_outcome, book), width=3),
    ]
    choices = [book.slot(FieldRotation, field) for field in fields]
    yield Hint("Choose for one field, and fill down with Ctrl+D for the others.")
    yield Table(FieldRotation.title, choices, columns, kind=FieldRotation, empty=_NO_FIELDS, sparse=True)
    if added := [entries for field in fields if (entries := following(book, field).additions)]:
        words = f"Fill in the empty years of {_counted(len(added), 'field')}"
        yield Action(Remedy(words, [entry for each in added for entry in each]))


def _replacing(book: Book) -> Iterator[Block]:
    changes = {field: each for field in book.rows(CropField) if (each := following(book, field)).replacements}
    if changes:
        yield Note(
            f"The grid differs on: {_some([book.name(field) for field in changes])}. The table above says how. "
            "Replacing a crop also replaces its goal and tillage, and clears its P Index, dates and typed figures. "
            "The field's soil loss and average P Index are cleared too. A harvested crop is never replaced."
        )
        words = f"Replace what differs on {_counted(len(changes), 'field')}"
        yield Action(Remedy(words, [entry for each in changes.values() for entry in each.replacements]))


def layout(book: Book) -> Iterator[Block]:
    yield Section("Crops by field and year", list(_grid(book)), printed=False)
    if book.rows(CropField):
        yield Section("Next year", list(_roll_on(book)), printed=False)
    yield Section(Rotation.title, list(_named(book)))
    if book.rows(Rotation):
        yield Section(FieldRotation.title, list(_applying(book)))
        if replacing := list(_replacing(book)):
            yield Section("Crops that differ from the rotation", replacing, printed=False)


ROTATIONS = Sheet("rotations", "Rotations", layout=layout, rules=rules_in(rotations))
