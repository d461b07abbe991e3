"""Turning matched sheets into one edit, or into the reasons that they cannot be imported."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.errors import quoted
from core.importing.cells import MARK
from core.importing.date_order import OpenOrder, settle_order
from core.importing.entries import is_needed
from core.importing.grids import cell_at
from core.importing.headings import contradicts, fields_called, importable_fields
from core.importing.known_readings import SheetRow, disagreement, paired
from core.importing.matching import AnyUnit, Matching, fields_of
from core.importing.replacing import carried_over
from core.importing.rows import Refusal, SheetReader
from core.importing.series import Series, SeriesMatching
from core.importing.unit_notes import unitless_columns
from core.model.book import Book
from core.model.edits import Edit, warning_before_removing
from core.model.fields import DateField, LinkField
from core.model.records import Record
from core.model.removals import losses
from core.values.dates import DateOrder, has_an_order, split_time


@dataclass
class Plan:
    """The edit may be applied only if there are no refusals."""

    edit: Edit
    refusals: list[Refusal] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    added: int = 0
    updated: int = 0
    removed: int = 0
    open_order: OpenOrder | None = None
    """The ways to read the dates, where the data leaves that to the user. It stays once they have answered."""

    @property
    def summary(self) -> str:
        return f"{self.added:,} added, {self.updated:,} updated, {self.removed:,} removed"


def plan_import(book: Book, *sheets: Matching, replace: bool = False, order: DateOrder | None = None) -> Plan:
    """Plan the import of one or more sheets into their table. `order` is the user's word on the order of the dates."""
    kind = sheets[0].kind
    plan = Plan(Edit(book, f"Import {kind.title} from {', '.join(each.grid.name for each in sheets)}"))

    def refuse(sheet: Matching, *refusals: Refusal) -> None:
        plan.refusals += [each._replace(sheet=sheet.grid.name) if len(sheets) > 1 else each for each in refusals]

    for sheet in sheets:
        refuse(sheet, *heading_refusals(sheet), *_unit_refusals(sheet), *_subject_refusals(sheet, sheets))
    if isinstance(shown := _date_order(sheets), OpenOrder):
        plan.open_order = shown
        if order is None:
            sheet = next(each for each in sheets if _date_columns(each))
            refuse(sheet, _at_heading(sheet, _date_columns(sheet)[0], f"{shown}", is_asked=True))
    else:
        order = order or shown
    if plan.refusals:
        return plan
    readers = [SheetReader(book, sheet, order) for sheet in sheets]
    rows: list[Mapping[str, Any]] = []
    origins: list[tuple[Matching, int]] = []
    first_seen: dict[Hashable, tuple[Matching, int]] = {}
    for reader in readers:
        sheet, earlier = reader.matching, len(rows)
        for number, values in reader.rows():
            rows.append(values)
            origins.append((sheet, number))
            if kind.key and (first := first_seen.setdefault(_key(kind, values), (sheet, number))) != (sheet, number):
                refuse(sheet, _repeated_key(sheet, number, *first))
        refuse(sheet, *reader.refusals)
        notes = reader.notes()
        if len(sheets) > 1:
            notes = iter(
                [f"Sheet {quoted(sheet.grid.name)}: {each}" for each in (f"{len(rows) - earlier:,} read.", *notes)]
            )
        plan.notes += notes
    if not (rows or plan.refusals):
        refuse(sheets[0], _at_heading(sheets[0], 0, " ".join(["no rows of values follow the headings.", *plan.notes])))
    if plan.refusals:
        return plan
    day_sheets = [each for each in sheets if isinstance(each, SeriesMatching) and each.is_day_sheet]
    if day_sheets and not replace:
        read = [SheetRow(*origin, _filled(values)) for origin, values in zip(origins, rows, strict=True)]
        _add_new_readings(plan, day_sheets[0].series, read, several=len(sheets) > 1)
    else:
        (_replace if replace else _merge)(plan, readers, rows)
    return plan


def _add_new_readings(plan: Plan, series: Series, rows: Sequence[SheetRow], *, several: bool) -> None:
    """A reading that is already there is not added again, but takes whatever more the sheet now says of it."""
    repeated, kept = 0, 0
    for row, old in paired(plan.edit.book, series, rows):
        if old is None:
            plan.edit.put(row.sheet.kind.of(row.values))
            plan.added += 1
            continue
        if refusal := disagreement(series, row, old):
            plan.refusals.append(refusal._replace(sheet=row.sheet.grid.name) if several else refusal)
        given = {name: value for name, value in row.values.items() if name != series.probe.name}
        for name in (news := given.keys() - old.values.keys()):
            plan.edit.set(old, old.fields[name], given[name])
        plan.updated += bool(news)
        repeated += not news
        kept += any(old.values.get(name, value) != value for name, value in given.items())
    if repeated:
        plan.notes.append(f"Readings that are already there, and are not added again: {repeated:,}.")
    if kept:
        what = ", ".join(each.label.lower() for each in series.extras)
        plan.notes.append(f"Warning: readings whose details ({what}) differ, and stay as in the workbook: {kept:,}.")


def _merge(plan: Plan, readers: Sequence[SheetReader], rows: Sequence[Mapping[str, Any]]) -> None:
    """Update the rows whose keys are known, leaving what the data has no column for, and add the rest."""
    book, kind = plan.edit.book, readers[0].matching.kind
    known = {_key(kind, record.values): record for record in book.rows(kind)} if kind.key else {}
    added = []
    for values in rows:
        if known and (old := known.get(_key(kind, values))):
            kept = old.only(kind.fields.keys() - values.keys())
            plan.edit.put(kind(old.id, {**kept.values, **_filled(values)}, kept.unreadable))
        else:
            added.append(kind.of(_filled(values)))
    plan.edit.put(*added)
    plan.added, plan.updated = len(added), len(rows) - len(added)
    if not kind.key and (repeats := _repeats(book.rows(kind), added)):
        plan.notes.append(f"Warning: {repeats:,} of these rows repeat ones already there. They are added all the same.")


def _replace(plan: Plan, readers: Sequence[SheetReader], rows: Sequence[Mapping[str, Any]]) -> None:
    """Put the rows in the place of the table's. Data for certain batches replaces the rows of those batches alone."""
    book, kind = plan.edit.book, readers[0].matching.kind
    given = [reader.given_values(layout) for reader in readers for layout in reader.matching.layouts()]
    scopes = [{name: id for name, id in each.items() if isinstance(kind.fields[name], LinkField)} for each in given]
    keys = {_key(kind, values) for values in rows} if kind.key else set()
    stale = {
        record.id: record
        for record in book.rows(kind)
        if any(scope.items() <= record.values.items() for scope in scopes) or _key(kind, record.values) in keys
    }
    carried = {kind.fields[name] for values in rows for name in values}
    records = carried_over(stale.values(), [kind.of(_filled(values)) for values in rows], carried)
    plan.updated = sum(stale.pop(record.id, None) is not None for record in records)
    plan.added, plan.removed = len(records) - plan.updated, len(stale)
    plan.edit.put(*records).remove(*stale.values())
    warning = warning_before_removing(book, stale.values())
    lost = [f"Warning: {each}." for each in losses(plan.edit, besides=kind)]
    plan.notes[:0] = [*lost, *([f"Warning: {warning}"] if warning else [])]


def _filled(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _repeats(there: Sequence[Record], added: Sequence[Record]) -> int:
    contents = {frozenset(record.values.items()) for record in there}
    return sum(frozenset(record.values.items()) in contents for record in added) if contents else 0


def _key(kind: type[Record], values: Mapping[str, Any]) -> Hashable:
    return tuple(str(values.get(part.name)).casefold() for part in kind.key)


def _repeated_key(sheet: Matching, number: int, first_sheet: Matching, first_number: int) -> Refusal:
    column = next((index for index, target in enumerate(sheet.fields) if target in sheet.kind.key), 0)
    where = "" if first_sheet is sheet else f" of the sheet {quoted(first_sheet.grid.name)}"
    cause = f"it repeats row {first_number}{where}. Combine the two, or tell them apart."
    return Refusal(number, column, sheet.headings[column], cause)


def _date_columns(sheet: Matching) -> list[int]:
    return [index for index, target in enumerate(sheet.fields) if isinstance(target, DateField)]


def _date_order(sheets: Sequence[Matching]) -> DateOrder | OpenOrder | None:
    """The order that a heading states, or else what the dates themselves show."""
    columns = [(sheet, index) for sheet in sheets for index in _date_columns(sheet)]
    stated = {sheet.parsed_headings[index].date_order for sheet, index in columns} - {None}
    if len(stated) == 1:
        return stated.pop()
    days = dict.fromkeys(
        split_time(str(cell_at(row, index)))[0].strip() for sheet, index in columns for row in sheet.body
    )
    texts = list(filter(has_an_order, days))
    american = all(sheet.grid.american for sheet in sheets) and not any("." in text for text in texts)
    return settle_order(texts, american=american, frequent=isinstance(sheets[0], SeriesMatching))


def _at_heading(sheet: Matching, column: int, cause: str, heading: str = "", *, is_asked: bool = False) -> Refusal:
    row = max(1, sheet.heading_row + 2 - sheet.heading_depth)
    return Refusal(row, column, heading or sheet.headings[column], cause, is_asked=is_asked)


def heading_refusals(sheet: Matching) -> Iterator[Refusal]:
    """Why the columns, as they are matched, cannot make rows of the table."""
    kind, headings = sheet.kind, sheet.headings
    unmatched = ", ".join(each.heading for each in importable_fields(kind) if not sheet.has(each))
    if not sheet.matched:
        yield _at_heading(sheet, 0, f"no heading is recognized. The headings are: {unmatched}.")
        return
    for each in kind.required:
        if not sheet.supplies(each):
            yield _at_heading(sheet, 0, " ".join(["say which column holds it.", *sheet.notes]), each.heading)
    absent = [each for each in kind.fields.values() if is_needed(kind, each) and not sheet.supplies(each)]
    if kind.dated_by and not any(map(sheet.supplies, kind.dated_by)):
        absent.append(kind.dated_by[0])
    for each in absent[:1]:
        cause = "this column is needed and is not there. Add it, or give one value for all rows."
        yield _at_heading(sheet, 0, cause, each.heading, is_asked=isinstance(each, LinkField) and is_needed(kind, each))
    if not absent and not sheet.has_values:
        column = next(
            (index for index, text in enumerate(headings) if text not in ("", MARK) and not sheet.fields[index]), 0
        )
        yield _at_heading(sheet, column, f"no column of values is recognized. The headings are: {unmatched}.")
    for column, heading in enumerate(sheet.parsed_headings):
        if len(alike := fields_called(kind, heading)) > 1 and not any(map(sheet.has, alike)):
            yield _at_heading(sheet, column, f"it could be {' or '.join(each.heading for each in alike)}. Say which.")
    layouts = sheet.layouts()
    named_by_headings = {each for layout in layouts for each in layout.given if is_needed(kind, each)}
    for layout in layouts:
        for each in named_by_headings - layout.given.keys():
            column = next(column for column in layout.columns if column in sheet.probe_columns)
            cause = f"other columns are named for their {each.label.lower()}, and this one names none. Add it first."
            yield _at_heading(sheet, column, cause)
        held = Counter(each for column in layout.columns for each in fields_of(sheet.fields[column]))
        for each, count in held.items():
            if count > 1:
                column = next(column for column in layout.columns if each in fields_of(sheet.fields[column]))
                yield _at_heading(sheet, column, f"{count} columns hold “{each.label}”. Keep one.")
                return


def _subject_refusals(sheet: Matching, sheets: Sequence[Matching]) -> Iterator[Refusal]:
    """Among sheets that are named for their batches, one with another name is not the batch set for all rows."""
    if not isinstance(sheet, SeriesMatching) or sheet.has(subject := sheet.series.subject):
        return
    if subject in sheet.fixed and any(isinstance(each, SeriesMatching) and each.subjects for each in sheets):
        cause = f"other sheets name their {subject.label.lower()}, and this one names none. Import it by itself."
        yield _at_heading(sheet, 0, cause, subject.heading)


def _unit_refusals(sheet: Matching) -> Iterator[Refusal]:
    for column, (heading, target) in enumerate(zip(sheet.parsed_headings, sheet.fields, strict=True)):
        if target and all(contradicts(sheet.kind, heading, each) for each in fields_of(target)):
            yield _at_heading(sheet, column, f"the heading says {heading.unit}, so it cannot be {target.heading}.")
    for column in () if sheet.unit else unitless_columns(sheet)[:1]:
        target = sheet.fields[column]
        assert isinstance(target, AnyUnit)
        either = " or ".join(each.heading for each in target.fields)
        yield _at_heading(sheet, column, f"it states no unit, and could be {either}. Say which.", is_asked=True)
