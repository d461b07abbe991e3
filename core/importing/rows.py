"""Reading one matched sheet into rows of values, with an account of each row that is refused or passed over."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from core.errors import InputError, quoted
from core.importing.asides import NAME_OR_HEADING, Asides
from core.importing.cells import MARK
from core.importing.delimited import swallows_rows
from core.importing.entries import CellReader
from core.importing.grids import GridCell, cell_at
from core.importing.matching import Matching, RowLayout
from core.importing.series import NO_READING, SeriesMatching
from core.model.book import Book
from core.model.fields import Field, Reading
from core.values.dates import DateOrder

MOST_REFUSALS = 200
_MOST_NAMED = 12


class Refusal(NamedTuple):
    row: int
    """As the spreadsheet numbers it."""
    column: int
    heading: str
    cause: str
    sheet: str = ""
    """Named only where several sheets come in."""
    is_asked: bool = False
    """Whether the answer to one of the import's questions settles it."""

    def __str__(self) -> str:
        row = f"Sheet {quoted(self.sheet)}, row" if self.sheet else "Row"
        return f"{row} {self.row}, column {quoted(self.heading) if self.heading else self.column + 1}: {self.cause}"


class SheetReader:
    def __init__(self, book: Book, matching: Matching, order: DateOrder | None) -> None:
        self.matching, self.refusals = matching, list[Refusal]()
        self._kind, self._headings = matching.kind, matching.headings
        self._book, self._cells = book, CellReader(book, matching, order)
        self._asides = Asides(book, matching, self._cells.reading)
        self._passed_over: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        self._hidden: list[int] = []
        self._only_named: list[int] = []
        self._missing_readings: list[int] = []
        self._matched = [index for index, target in enumerate(matching.fields) if target]
        self._unit_columns = {index: matching.unit_column(index) for index in self._matched}
        self._series = matching.series if isinstance(matching, SeriesMatching) else None
        self._probes = matching.probe_columns
        self._places = matching.place_columns if isinstance(matching, SeriesMatching) else []

    def given_values(self, layout: RowLayout) -> dict[str, Any]:
        """The values that every row of this layout has. What the sheet says outranks what was set for all rows."""
        fixed = {field: text for field, text in self.matching.fixed.items() if field not in self.matching.fields}
        return {field.name: field.read(text, Reading(self._book)) for field, text in (fixed | layout.given).items()}

    def rows(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each row of the table, with the number of the sheet's row that it came from."""
        layouts = [(layout.columns, self.given_values(layout)) for layout in self.matching.layouts()]
        for number, row in enumerate(self.matching.body, self.matching.heading_row + 2):
            if len(self.refusals) >= MOST_REFUSALS:
                return
            texts = [str(cell).strip() for cell in row] + [""] * (len(self._headings) - len(row))
            if not any(texts) or self._is_broken(number, row, texts):
                continue
            if all(texts[index] == self._headings[index] for index in self._matched):
                self._passed_over["the headings again"].append((number, ""))
            elif (aside := self._asides.classify(number, texts)) == NAME_OR_HEADING:
                name = next(filter(None, texts))
                cause = f"{quoted(name)} could be {aside}. Fill another of its cells, or delete the row."
                self._refuse(number, texts.index(name), cause)
            elif aside:
                self._refuse_another_subject(number, texts, [given for _, given in layouts])
                self._passed_over[aside].append((number, next(filter(None, texts))))
            else:
                yield from self._data_rows(number, row, texts, layouts)

    def _refuse_another_subject(self, number: int, texts: Sequence[str], given: Sequence[Mapping[str, Any]]) -> None:
        """Refuse a line such as "Batch B2" among readings that would all be given to B1."""
        if self._series is None or (subject := self._series.subject) in self.matching.fields:
            return
        words = " ".join(texts).casefold().split()
        for record in subject.candidates(self._book):
            is_named = (name := self._book.name(record)).casefold() in (" ".join(words), " ".join(words[1:]))
            if is_named and all(each.get(subject.name) != record.id for each in given):
                cause = f"the rows of {quoted(name)} seem to begin here. Add a column headed “{subject.label}”."
                self._refuse(number, 0, cause)

    def _data_rows(
        self,
        number: int,
        row: Sequence[GridCell],
        texts: Sequence[str],
        layouts: Sequence[tuple[Sequence[int], Mapping[str, Any]]],
    ) -> Iterator[tuple[int, dict[str, Any]]]:
        if elsewhere := self._other_probe(texts):
            # The row's temperature is left out, but it may also record a turning.
            layouts = [([each for each in columns if each not in self._probes], given) for columns, given in layouts]
            self._passed_over["the air, a summary or the like"].append((number, elsewhere))
        refused = len(self.refusals)
        rows = [self._values(number, row, texts, columns, given) for columns, given in layouts]
        self.refusals[refused:] = dict.fromkeys(self.refusals[refused:])
        if len(self.refusals) > refused:
            return
        if not (rows := list(filter(self._has_a_reading, rows))):
            if not elsewhere:
                self._passed_over["an event, or no reading"].append((number, ""))
            return
        if (dates := self._kind.dated_by) and not any(rows[0].get(each.name) for each in dates):
            column = next((self.matching.fields.index(each) for each in dates if each in self.matching.fields), 0)
            self._refuse(number, column, "it is empty, and each row needs a date.")
            return
        if number - 1 in self.matching.grid.hidden_rows:
            self._hidden.append(number)
        if len(self._matched) > 1 and sum(map(bool, texts)) == 1:
            self._only_named.append(number)
        if self._probes and any(NO_READING.fullmatch(texts[index]) for index in self._probes):
            self._missing_readings.append(number)
        for values in rows:
            yield number, values

    def _other_probe(self, texts: Sequence[str]) -> str:
        """The row's name for its probe, if that shows it to be no reading of the subject."""
        for column in self._places:
            if self._series and self._series.is_something_else(texts[column]):
                return texts[column]
        return ""

    def _has_a_reading(self, values: Mapping[str, Any]) -> bool:
        series = self._series
        return series is None or (
            any(values.get(each.name) is not None for each in series.values)
            or any(values.get(each.name) for each in series.events)
        )

    def _is_broken(self, number: int, row: Sequence[GridCell], texts: Sequence[str]) -> bool:
        """Refuse a row whose cells are not where its writer meant them to be."""
        delimiter, width = self.matching.grid.delimiter, len(self._headings)
        for column, cell in enumerate(row if delimiter and delimiter in "".join(texts) else ()):
            if swallows_rows(str(cell), delimiter, width):
                cause = "a quotation mark here is not closed, and takes in what follows. Write out what it stands for."
                self._refuse(number, column, cause)
                return True
        if len(row) > width and any(texts[max(index for index, text in enumerate(self._headings) if text) + 1 :]):
            cause = "the row has more cells than there are headings. Put quotes around a value that holds a comma."
            self._refuse(number, width, cause)
            return True
        return False

    def _refuse(self, number: int, column: int, cause: str) -> None:
        self.refusals.append(Refusal(number, column, str(cell_at(self._headings, column)), cause))

    def _values(
        self,
        number: int,
        row: Sequence[GridCell],
        texts: Sequence[str],
        columns: Sequence[int],
        given: Mapping[str, Any],
    ) -> dict[str, Any]:
        values = dict(given)
        for column in columns:
            unit = "" if (at := self._unit_columns[column]) is None else texts[at]
            try:
                for field, value in self._cells.entries(column, cell_at(row, column), unit):
                    self._enter(values, field, value)
            except InputError as error:
                self._refuse(number, column, str(error))
        if (at := self._cells.misplaced_rate_unit(texts)) is not None:
            cause = f"{quoted(texts[at])} is the unit of a rate, and the row has no rate. Put the figure under “Rate”."
            self._refuse(number, at, cause)
        return values

    def _enter(self, values: dict[str, Any], field: Field[Any, Any], value: Any) -> None:
        """Two columns can bear on one field, as a unit in a heading and a column of units do."""
        if (other := values.get(field.name)) is None:
            values[field.name] = value
        elif self._series and field is self._series.probe:
            values[field.name] = f"{value} {other}" if value else other
        elif value not in (None, other):
            both = f"{quoted(field.format(other))} and {quoted(field.format(value))}"
            raise InputError(f"the row gives both {both} as its “{field.label}”.")

    def notes(self) -> Iterator[str]:
        """What became of everything on the sheet besides its plain rows. Call it once the rows have been read."""
        matching, grid = self.matching, self.matching.grid
        if preamble := [number for number in matching.loose_text if number <= matching.heading_row]:
            yield f"Passed over, above the headings: {_named_rows(preamble)}."
        for note in sorted(self._cells.notes_followed):
            yield f"Numbers with no unit of their own are read in {note.unit}, since {note.source}."
        for what, rows in self._passed_over.items():
            numbers, labels = zip(*rows, strict=True)
            yield f"Passed over as {what}: {_named_rows(numbers, labels)}."
        if self._missing_readings:
            yield f"A probe is marked as having no reading in {_named_rows(self._missing_readings)}."
        if self._hidden:
            yield f"Warning: hidden in the spreadsheet, and imported: {_named_rows(self._hidden)}."
        if self._only_named:
            yield f"Imported with only one cell filled: {_named_rows(self._only_named)}."
        used = {*self._matched, *self._unit_columns.values()}
        filled = {index for row in matching.body for index, cell in enumerate(row) if index not in used and cell != ""}
        left_out = [
            i for i, text in enumerate(self._headings) if i not in used and text != MARK and (text or i in filled)
        ]
        for words, columns in (
            ("Warning: hidden columns that are imported", sorted(grid.hidden_columns.intersection(self._matched))),
            (
                "Merged cells give their whole value to each row in",
                sorted(grid.filled_down.intersection(self._matched)),
            ),
            ("Columns left out", left_out),
        ):
            if columns:
                names = (
                    quoted(text) if (text := self._headings[index]) else f"column {index + 1}" for index in columns
                )
                yield f"{words}: {', '.join(names)}."
        yield from matching.notes


def _named_rows(numbers: Sequence[int], labels: Sequence[str] = ()) -> str:
    named = [
        f"row {number} ({quoted(labels[index])})" if labels and labels[index] else f"row {number}"
        for index, number in enumerate(numbers[:_MOST_NAMED])
    ]
    return ", ".join(named) + (f", and {len(numbers) - _MOST_NAMED:,} more" if len(numbers) > _MOST_NAMED else "")
