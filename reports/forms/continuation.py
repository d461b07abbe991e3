"""What is left of a document once a form has taken some of its values. It is printed after the form."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Any

from core.values.traced import Traced
from reports.documents import parts
from reports.documents.envelope import OnForm
from reports.documents.parts import Box, Cell, Certification, PageOf, Part, Prose, Row, Ticks, Tone, flattened
from reports.documents.printout import Printout
from reports.documents.wording import Wording
from reports.forms.offers import Where, is_question, leads_filled_down, place_of, signer_details, subject_of

TITLE = "Continuation pages"
_NOTICE = (
    "The form is {pages}. These pages are not part of it, and are in our own words. They hold each entry that has no "
    "box on the form or does not fit in its box, which is then marked with an asterisk."
)


def continued(printout: Printout, form: OnForm) -> Printout:
    """The same filing, with only the parts that follow the form."""
    every_part, rest = list(flattened(printout.parts)), copy(printout)
    carried = {
        (id(every_part[n]), row, position): page for n, row, position, page in form.taken if 0 <= n < len(every_part)
    }
    rest.parts = _Continuation(Wording(printout), carried).of(printout.parts)
    pages = f"pages 1 to {form.pages}" if form.pages > 1 else "page 1"
    rest.report = replace(rest.report, notice=_NOTICE.format(pages=pages))
    return rest


class _Continuation:
    def __init__(self, wording: Wording, carried: Mapping[Where, int]) -> None:
        """`carried` gives the form's page for each cell that is printed there in full."""
        self._wording, self._carried = wording, carried
        self._pages = {where[0]: page for where, page in sorted(carried.items(), key=lambda each: -each[1])}

    def of(self, run: Iterable[Part]) -> list[Part]:
        return [left for part in run for left in self._left(part)]

    def _is_left(self, cell: Cell, where: Where) -> bool:
        if isinstance(cell, Ticks):
            return where not in self._carried and (any(ticked for _, ticked in cell.options) or _is_answered(cell))
        return isinstance(cell, PageOf) or (where not in self._carried and bool(self._wording.text(cell)))

    def _boxes_left(self, part: Part, boxes: Sequence[Box]) -> list[Box]:
        return [box for index, box in enumerate(boxes) if self._is_left(box.value, (id(part), 0, index))]

    def _left(self, part: Part) -> Iterator[Part]:
        match part:
            case parts.Cover():
                yield replace(part, title=f"{TITLE}: {part.title}", own_page=False)
            case parts.Contents():
                return
            case parts.Section():
                yield from self._section(part)
            case parts.Form():
                if rows := list(self._rows(part)):
                    yield parts.Form(rows)
            case parts.Facts():
                if boxes := self._boxes_left(part, part.boxes):
                    yield parts.Facts([box for box in part.boxes if _is_name(box) or any(box is it for it in boxes)])
            case parts.KeyFigures():
                if self._boxes_left(part, [each for each in part.items if isinstance(each, Box)]):
                    yield part
            case parts.Table() if id(part) in self._pages:
                yield from self._table(part)
            case parts.Certification() if (id(part), -1, 0) in self._carried:
                yield from self._signed_on_the_form(part)
            case _:
                yield part

    def _section(self, section: parts.Section) -> Iterator[Part]:
        left = self.of(section.parts)
        if not left and section.anchor:
            # It keeps its heading, since other parts may refer to its page.
            pages = [self._pages[id(each)] for each in flattened(section.parts) if id(each) in self._pages]
            left = [Prose(f"See page {min(pages)}." if pages else "Nothing is entered.", tone=Tone.NOTE)]
        if left:
            yield replace(section, parts=left, new_page=False)

    def _rows(self, form: parts.Form) -> Iterator[Row]:
        """Each item that has anything left keeps its number, its title, its questions and its record's name."""
        items, count = [], 0
        for row in form.rows:
            items.append(count := count + bool(row.number or row.title))
        for _, group in groupby(enumerate(form.rows), lambda each: items[each[0]]):
            indexes, rows = zip(*group, strict=True)
            left = [self._row(form, index, row) for index, row in zip(indexes, rows, strict=True)]
            if not any(row.boxes for row in rows):
                yield from rows
            elif any(left):
                subjects = {each.id for boxes in left if (each := subject_of(box.value for box in boxes))}
                named = (
                    [box for box in row.boxes if _names_one_of(box, subjects) or any(box is each for each in boxes)]
                    for row, boxes in zip(rows, left, strict=True)
                )
                first, *rest = filter(None, named)
                yield Row(*first, number=rows[0].number, title=rows[0].title)
                yield from (Row(*boxes) for boxes in rest)

    def _row(self, form: parts.Form, index: int, row: Row) -> list[Box]:
        if all(map(is_question, row.boxes)):
            return [box for box in row.boxes if box.value != ""]
        left = [
            not is_question(box) and self._is_left(box.value, (id(form), index, n)) for n, box in enumerate(row.boxes)
        ]
        return [box for box, stays in zip(row.boxes, left, strict=True) if stays or (any(left) and is_question(box))]

    def _table(self, table: parts.Table[Any]) -> Iterator[Part]:
        cells = table.cells
        left = {
            (index, position)
            for index, row in enumerate(cells)
            for position, cell in enumerate(row)
            if self._is_left(cell, (id(table), index, position))
            # A fixed row with nothing entered is not worth continuing.
            if position >= table.lead or not isinstance(cell, str)
        }
        positions = sorted({*range(table.lead), *(position for _, position in left)})
        if left:
            words = f"Part of this table is on page {self._pages[id(table)]}. These rows are not there in full."
            yield Prose(words, tone=Tone.NOTE)
            leads = leads_filled_down(cells, table.lead)
            rows = [[*leads[index], *cells[index][table.lead :]] for index in sorted({index for index, _ in left})]
            # A total under only some of its rows would seem to be their sum.
            columns = [replace(table.columns[n], cell=itemgetter(n), footer="") for n in positions]
            yield replace(table, rows=rows, columns=columns)
        totals = [
            Box(column.footer, f"{column.heading}, for the whole table")
            for position, column in enumerate(table.columns)
            if (position >= table.lead or not isinstance(column.footer, str))
            and self._is_left(column.footer, (id(table), len(table.rows), position))
        ]
        if totals:
            yield parts.Facts(totals)

    def _signed_on_the_form(self, part: Certification) -> Iterator[Part]:
        page = self._carried[id(part), -1, 0]
        yield Prose(f"The {part.signed_as.lower()} signs on page {page}, and so also certifies: ", part.statement)
        if boxes := self._boxes_left(part, [Box(each) for each in signer_details(part)]):
            yield parts.Facts(boxes)


def _is_answered(ticks: Ticks) -> bool:
    return any(isinstance(each, Traced) and each.value is not None for each in ticks.values)


def _names_one_of(box: Box, ids: set[str]) -> bool:
    return bool(_is_name(box) and (subject := subject_of([box.value])) and subject.id in ids)


def _is_name(box: Box) -> bool:
    """Whether a box names the record that the boxes around it describe."""
    place = place_of(box.value)
    return bool(place and subject_of([box.value]) and place.field in place.record.key)
