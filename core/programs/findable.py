"""What can be found in a workbook, read from its pages' own layouts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from core.files import faults
from core.layout.blocks import Block, Boxes, Column, Command, Outline, Section, Table, flattened
from core.model.book import Book
from core.model.fields import DateField, Field, LinkField
from core.model.memo import OutOfTime
from core.model.records import Record
from core.programs.catalog import jobs_of, programs_of
from core.programs.jobs import Job
from core.programs.searching import Hit, Kind
from core.programs.sheets import Sheet
from core.values.traced import Place, PlaceKey, Traced

_SLICE_SECONDS = 0.025
_LONGEST_CELL = 200


class _Page(NamedTuple):
    sheet: Sheet
    why: str
    """Why it is out of view, if it is."""
    job: Job | None = None


def _out_of_view(book: Book, shown: Sequence[Sheet]) -> list[_Page]:
    taken, programs = jobs_of(book), programs_of(book)
    others = (job for program in programs for job in program.jobs if job not in taken)
    pages = [
        *(
            _Page(step, f"The job “{job.title}” brings it up once an earlier answer calls for it.")
            for job in taken
            for step in job.steps
        ),
        *(_Page(step, f"The job “{job.title}” has it.", job) for job in others for step in job.steps),
        *(
            _Page(sheet, f"No job asks for it. It comes with every page of {program.title.lower()}.")
            for program in programs
            if not set(taken).isdisjoint(program.jobs)
            for sheet in program.sheets
        ),
    ]
    first: dict[Sheet, _Page] = {}
    for page in pages:
        first.setdefault(page.sheet, page)
    whole = {sheet for program in programs if set(taken).isdisjoint(program.jobs) for sheet in program.sheets}
    return [page for page in first.values() if taken and page.sheet not in (*shown, *whole)]


def findable(book: Book, shown: Sequence[Sheet]) -> Iterator[Hit | None]:
    """Each thing once, on a page in view if one has it. None is a pause in long work, at which a caller may rest."""
    pages = [*(_Page(sheet, "") for sheet in shown), *_out_of_view(book, shown)]
    seen: set[object] = set()
    for read in (_page_and_rules, _contents):
        for sheet, why, job in pages:
            for hit in read(book, sheet):
                if hit is None:
                    yield None
                elif (identity := _identity(hit)) not in seen:
                    seen.add(identity)
                    yield replace(hit, out_of_view=why, job=job) if why else hit


def _identity(hit: Hit) -> object:
    if hit.place and hit.kind in (Kind.ROW, Kind.LOGGED):
        return hit.place[:2]
    return hit.kind, hit.title, hit.target or hit.place


def _page_and_rules(book: Book, sheet: Sheet) -> Iterator[Hit | None]:
    yield Hit(Kind.PAGE, sheet.title, page=sheet.key, citation=sheet.citation, aliases=[sheet.short])
    for rule in sheet.rules:
        yield Hit(Kind.RULE, rule.title, sheet.short, page=sheet.key, target=rule, citation=rule.citation)


def _contents(book: Book, sheet: Sheet) -> Iterator[Hit | None]:
    """A page that cannot be laid out keeps no other from being searched."""
    try:
        while (blocks := _laid_out(book, sheet)) is None:
            yield None
        yield from _in_blocks(book, sheet.key, blocks, sheet.short)
    except Exception as error:
        faults.explained(error, "in searching a page")


def _laid_out(book: Book, sheet: Sheet) -> list[Block] | None:
    """None while a long log that the page reads is still being checked."""
    try:
        with book.memo.within(_SLICE_SECONDS):
            return sheet.blocks(book)
    except OutOfTime:
        return None


def _in_blocks(book: Book, page: str, blocks: Iterable[Block], where: str) -> Iterator[Hit]:
    for block in blocks:
        match block:
            case Traced(place=Place(field=Field() as field) as place):
                aliases = [field.label, *field.also]
                yield Hit(Kind.ENTRY, block.label, where, page=page, place=place.key, aliases=aliases, about=field.help)
            case Traced() if block.label:
                yield Hit(Kind.RESULT, block.label, where, page=page)
            case Command():
                yield Hit(Kind.COMMAND, block.label.removesuffix("…"), where, page=page)
            case Boxes():
                yield from _in_blocks(book, page, (each for each in block.items if isinstance(each, Traced)), where)
            case Outline():
                yield from _in_blocks(book, page, (topic.section for topic in block.topics), where)
            case Section():
                first = next(filter(None, map(_way_into, flattened([block]))), None)
                tables = [each.kind.title for each in block.blocks if isinstance(each, Table) and each.kind]
                yield Hit(
                    Kind.SECTION, block.title, where, page=page, place=first, citation=block.citation, aliases=tables
                )
                if not block.folded:
                    yield from _in_blocks(book, page, block.blocks, f"{where} › {block.title}")
            case Table():
                yield from _columns(page, block, where)
                yield from _rows(book, page, block, where)


def _place_of(cell: object) -> Place | None:
    return cell.place if isinstance(cell, Traced) else None


def _first_entry(table: Table[Any], row: object) -> Place | None:
    return next(filter(None, (_place_of(column.cell(row)) for column in table.columns)), None)


def _way_into(block: Block) -> PlaceKey | None:
    """The first place at which something is entered."""
    if isinstance(block, Table) and not block.rows:
        return (block.kind.table, "", "") if block.kind else None
    place = _first_entry(block, block.rows[0]) if isinstance(block, Table) else _place_of(block)
    return place.key if place else None


def _shows(row: Any, column: Column[Any]) -> bool:
    return column.applies is None or column.field is None or column.field.name in row.values or column.applies(row)


def _columns(page: str, table: Table[Any], where: str) -> Iterator[Hit]:
    """Each leads to its cell in the first row that shows it. A column that no row shows is left out."""
    for column in table.columns:
        row = next((row for row in table.rows if _shows(row, column)), None)
        if table.rows and row is None:
            continue
        place = None if row is None else _place_of(column.cell(row))
        if field := place.field if place else column.field:
            key, aliases = place.key if place else _way_into(table), [field.label, *field.also]
            about = column.help or field.help
            yield Hit(Kind.ENTRY, column.heading, where, page=page, place=key, aliases=aliases, about=about)
        elif column.heading:
            yield Hit(Kind.RESULT, column.heading, where, page=page)


def _rows(book: Book, page: str, table: Table[Any], where: str) -> Iterator[Hit]:
    """A row is found by its name and by what is entered in its columns. Private entries are never read."""
    fields = [column.field for column in table.columns if column.field and not column.field.private]
    is_log = table.kind is not None and not table.kind.key
    linked: dict[tuple[Field[Any, Any], object], str] = {}

    def text(row: Record, field: Field[Any, Any]) -> str:
        if (value := field.raw(row)) is None:
            return ""
        if not isinstance(field, LinkField):
            return field.format(value)[:_LONGEST_CELL]
        if (field, value) not in linked:
            linked[field, value] = book.text(field.of(row))
        return linked[field, value]

    for row in reversed(table.rows) if is_log else table.rows:
        if not (place := _first_entry(table, row)):
            continue
        record = row if isinstance(row, Record) else place.record
        entered = " · ".join(filter(None, (text(record, field) for field in fields)))
        if is_log and entered:
            days = (field.raw(record) for field in fields if isinstance(field, DateField))
            in_figures = " ".join(f"{day.month}/{day.day}/{day.year}" for day in days if day)
            yield Hit(Kind.LOGGED, entered, where, page=page, place=place.key, about=in_figures)
        else:
            yield Hit(Kind.ROW, book.name(record), where, page=page, place=place.key, about=entered)
