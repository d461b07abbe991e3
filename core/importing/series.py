"""Sheets of readings over time, as data loggers and yard sheets give them: a column for each probe or each subject."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.errors import InputError
from core.importing import memory
from core.importing.asides import Asides
from core.importing.day_sheets import with_column_of_dates
from core.importing.grids import Grid, GridCell, cell_at
from core.importing.headings import Heading, fields_called
from core.importing.matching import AnyUnit, Matching, RowLayout, Target, fields_of, match_by_headings, spanned_titles
from core.model.book import Book
from core.model.fields import Field, LinkField, NumberField, Reading, TextField
from core.model.records import Record
from core.values.numbers import Notation
from core.values.spellings import normalize_name

NO_READING = re.compile(
    r"(?i)[-+]?(nan|inf)|n/?a|null|none|err(or)?|[-–—*]+|-888\.880*|-?([679]999)(\.0*)?|-999(\.0*)?"
)
"""What loggers and people write where a probe gave nothing."""
_VALUE = re.compile(r"(?i)value|reading")
_SUMMARY = re.compile(
    r"(?i)(?<![a-z])(average|avg|mean|median|min(imum)?|max(imum)?|hi|high(est)?|lowest|std\w*|range)(?![a-z])"
)
_WEATHER = re.compile(
    r"(?i)^(?!.*(probe|sensor|pile|core)).*(?<![a-z])(low?|overnight)(?![a-z])"
    r"|(?<![a-z])(amb|forecast|wind\s*chill|heat\s*index|feels\s*like)(?![a-z])"
)
"""A "Low" is the night's, but "Probe low" is near the foot of the pile."""
_PLACE = re.compile(r"(?i)\b(probe|sensor|channel|location|position|point|place|spot|where|depth|type)\b")
"""Found in the heading of a column that says where each row's reading was taken."""
_OWN_INTERVAL = re.compile(r"_(Avg|Min)\b")
"""A Campbell logger's mean or lowest value of one probe over one interval, which is that probe's reading."""
_DEPTH_OR_TIME = re.compile(r"(?i)\d+ (ft|feet|foot|in|inch(es)?|cm|m|days?|hours?|hrs?|[ap]\.?m)\b")
_ROWS_SAMPLED = 20
_NUMBERED_PROBE = re.compile(r"(?i)(?:probe|p)?\s*#?([1-9]\d?)", re.ASCII)


def probe_number(name: str) -> int | None:
    """The number of a probe that has no other name, as “2” and “Probe 2” have not."""
    return int(found[1]) if (found := _NUMBERED_PROBE.fullmatch(name)) else None


@dataclass(frozen=True)
class Series:
    """How a table holds readings."""

    values: tuple[NumberField, ...]
    """The reading, in each unit that it may have."""
    probe: TextField
    subject: LinkField[Any]
    """What the readings are of."""
    events: tuple[Field[Any, Any], ...]
    """What may have happened to the subject at the time of a reading."""
    probe_names: re.Pattern[str]
    """Found in the heading of a probe's column that states no unit."""
    other_names: re.Pattern[str]
    """Found in the heading of a column that measures something other than the subject."""
    extras: tuple[Field[Any, Any], ...] = ()
    """What may be noted with a reading. A column that cannot be taken for one is left out, and refuses nothing."""

    def is_something_else(self, name: str) -> bool:
        """Whether a probe's name shows that it gives no reading of the subject, as "Air" and "Average" do."""
        return bool(
            _SUMMARY.search(_OWN_INTERVAL.sub("", name)) or _WEATHER.search(name) or self.other_names.search(name)
        )


@dataclass(kw_only=True)
class SeriesMatching(Matching):
    """Each row of the sheet becomes a row of the table for each probe."""

    series: Series
    subjects: dict[int, str] = field(default_factory=dict)
    """The subject that a column's heading, or else the sheet's name, stands for."""
    is_day_sheet: bool = False
    """It gives the date once, above its grid. Such a sheet grows by the day, and is imported again."""

    def holds_readings(self, column: int) -> bool:
        return any(each in self.series.values for each in fields_of(self.fields[column]))

    @property
    def probe_columns(self) -> set[int]:
        return set(filter(self.holds_readings, range(len(self.fields))))

    @property
    def place_columns(self) -> list[int]:
        """The columns that name each row's probe, or say where it was."""
        pairs = enumerate(zip(self.headings, self.fields, strict=True))
        return [index for index, (text, own) in pairs if own is self.series.probe or (not own and _PLACE.search(text))]

    @property
    def has_values(self) -> bool:
        """A sheet of events alone will do, but not one whose other columns are all unrecognized."""
        has_events = any(target in self.series.events for target in self.fields) and all(self.fields)
        return has_events or bool(self.probe_columns)

    def displaced_by(self, field: Field[Any, Any]) -> Sequence[Field[Any, Any]]:
        return self.series.values if field in self.series.values else (field,)

    def unit_column(self, column: int) -> int | None:
        """A sheet's only column of units speaks for all of its probes."""
        is_shared = len(self.unit_columns) == 1 and self.holds_readings(column)
        return self.unit_columns[0] if is_shared else super().unit_column(column)

    def layouts(self) -> list[RowLayout]:
        matched = [index for index, target in enumerate(self.fields) if target]
        events = [index for index in matched if self.fields[index] in self.series.events]
        shared = [index for index in matched if index not in events and not self.holds_readings(index)]
        layouts = []
        for subject, probes in self._probes().items():
            for position, columns in enumerate(probes):
                given: dict[Field[Any, Any], str] = {self.series.subject: subject} if subject else {}
                if name := self._probe_name(columns[0], probes):
                    given[self.series.probe] = name
                # An event is recorded once, with the subject's first probe.
                own = [index for index in events if not position and self.subjects.get(index, subject) == subject]
                layouts.append(RowLayout((*shared, *columns, *own), given))
        return layouts or super().layouts()

    def _probes(self) -> dict[str, list[list[int]]]:
        """The columns of each probe of each subject. A probe has two columns where it is given in two units."""
        probes: dict[str, list[list[int]]] = defaultdict(list)
        for column in sorted(self.probe_columns):
            own = probes[self.subjects.get(column, "")]
            if twin := next((each for each in own if len(each) == 1 and self._are_twins(each[0], column)), None):
                twin.append(column)
            else:
                own.append([column])
        return probes

    def _are_twins(self, first: int, second: int) -> bool:
        one, other = self.parsed_headings[first], self.parsed_headings[second]
        in_two_units = not set(fields_of(self.fields[first])) & set(fields_of(self.fields[second]))
        return in_two_units and (one.name, one.sensor) == (other.name, other.sensor)

    def _probe_name(self, column: int, probes: list[list[int]]) -> str:
        heading = self.parsed_headings[column]
        name = _without(heading.name, self.subjects.get(column, ""))
        says_only_what_it_holds = _VALUE.fullmatch(name) or any(
            each in self.series.values for each in fields_called(self.kind, Heading.read(name))
        )
        if self.is_day_sheet and (number := probe_number(name)):
            return str(number)
        if len(probes) == 1:
            is_named = self.series.probe in (*self.fields, *self.fixed)
            return "" if is_named else heading.sensor if says_only_what_it_holds else name
        name = heading.sensor or name
        alike = [each for each in probes if self.headings[each[0]] == heading.text]
        return name if name and len(alike) == 1 else f"{name} column {column + 1}".strip()


def match_series(book: Book, kind: type[Record], grid: Grid, series: Series) -> SeriesMatching:
    plain = match_by_headings(kind, grid)
    is_undated = series.subject in plain.fields and kind.dated_by[0] not in plain.fields
    dated = with_column_of_dates(plain, kind.dated_by[0]) if is_undated else None
    matching = _under_best_headings(book, match_by_headings(kind, dated) if dated else plain, series)
    matching.is_day_sheet = dated is not None
    for extra in series.extras:
        columns = [index for index, target in enumerate(matching.fields) if target is extra]
        if len(columns) > 1 or (columns and not _can_be_read(book, matching, columns[0], extra)):
            matching.fields = [None if target is extra else target for target in matching.fields]
    return matching


def _can_be_read(book: Book, matching: Matching, column: int, extra: Field[Any, Any]) -> bool:
    """Whether the column holds what the field does. Moisture may be given as “damp”, and its total may pass 100%."""
    reading = Reading(book, Notation.POINT)
    unreadable = set()
    for text in {str(cell_at(row, column)).strip() for row in matching.body} - {matching.headings[column]}:
        try:
            extra.read(text if matching.grid.american else text.replace(",", "."), reading)
        except InputError:
            unreadable.add(text)
    return not unreadable or unreadable.isdisjoint(texts[column] for texts in _rows_of_data(book, matching, reading))


def _rows_of_data(book: Book, matching: Matching, reading: Reading) -> Iterator[list[str]]:
    asides = Asides(book, matching, reading)
    for number, row in enumerate(matching.body, matching.heading_row + 2):
        texts = [str(cell_at(row, column)).strip() for column in range(len(matching.fields))]
        if not asides.classify(number, texts):
            yield texts


def _under_best_headings(book: Book, plain: Matching, series: Series) -> SeriesMatching:
    kind, grid = plain.kind, plain.grid
    matching = _with_probes(book, plain, series)
    if matching.heading_depth > 1:
        return matching
    above = grid.rows[plain.heading_row - 1] if plain.heading_row > 0 else ()
    titles = spanned_titles(above, grid.rows[plain.heading_row])[: len(plain.fields)]
    spanned = _with_probes(book, Matching(kind, grid, plain.heading_row, plain.fields, titles, heading_depth=2), series)
    if matching.has_values:
        return spanned if _groups_the_probes(above, matching) else matching
    # One heading such as "Temperature (°F)" may span columns that are named only for where they were taken.
    return spanned if spanned.matched > matching.matched else matching


def _groups_the_probes(above: Sequence[GridCell], matching: SeriesMatching) -> bool:
    """Whether the row over the headings says what each probe is in, as "B1" and "B2" or "Air" and "Pile" do."""
    texts = [str(cell_at(above, column)).strip() for column in range(len(matching.fields))]
    tops = {column for column, text in enumerate(texts) if text not in ("", matching.headings[column])}
    return len(tops & matching.probe_columns) > 1 and min(tops) > 0


def _with_probes(book: Book, plain: Matching, series: Series) -> SeriesMatching:
    matching = SeriesMatching(
        plain.kind,
        plain.grid,
        plain.heading_row,
        list(plain.fields),
        plain.titles,
        heading_depth=plain.heading_depth,
        series=series,
    )
    names = [] if series.subject in plain.fields else [book.name(each) for each in series.subject.candidates(book)]
    names.sort(key=len, reverse=True)
    corrected = memory.recall(plain.kind)
    for column, heading in enumerate(matching.parsed_headings):
        if _numbers_the_rows(matching, column):
            matching.fields[column] = None
            continue
        if subject := next((name for name in names if _is_about(heading, name)), ""):
            matching.subjects[column] = subject
        if normalize_name(heading.text) not in corrected and (
            not plain.fields[column] or matching.holds_readings(column)
        ):
            matching.fields[column] = _target(matching, heading, subject)
            if not matching.fields[column] and _lists_subjects(matching, column, names):
                matching.fields[column] = series.subject
    if len(set(matching.subjects.values())) > 1:
        # One column of events beside several subjects does not say which of them it is about.
        for column, target in enumerate(plain.fields):
            if target in series.events and column not in matching.subjects:
                matching.fields[column] = None
    elif not matching.subjects and (
        own := [name for name in names if normalize_name(name) == normalize_name(plain.grid.name)]
    ):
        matching.subjects = dict.fromkeys(range(len(plain.fields)), own[0])
    return matching


def _is_about(heading: Heading, subject: str) -> bool:
    """Whether a heading begins with the subject's name, or has it as its sensor's label. "3 ft" is not batch 3."""
    if subject.isdigit() and _DEPTH_OR_TIME.match(heading.name):
        return False
    return _after(heading.name, subject) is not None or heading.sensor == subject


def _lists_subjects(matching: Matching, column: int, names: Sequence[str]) -> bool:
    """Whether a column with some other heading, such as Windrow, names different subjects from row to row."""
    texts = {str(cell_at(row, column)).strip().casefold() for row in matching.body} - {""}
    known = texts.intersection(name.casefold() for name in names if not name.isdigit())
    return len(texts) > 1 and 2 * len(known) >= len(texts)


def _without(text: str, start: str) -> str:
    return text if (rest := _after(text, start)) is None else rest


def _after(text: str, start: str) -> str | None:
    """The rest of a heading that begins with these whole words, or None if it does not."""
    found = re.fullmatch(rf"(?i){re.escape(start)}(?:[\s_:,·]+(?:-\s+)?(.*))?", text) if start else None
    return (found[1] or "") if found else None if start else text


def _target(matching: SeriesMatching, heading: Heading, subject: str) -> Target | None:
    series, name = matching.series, _without(heading.name, subject)
    if events := [each for each in fields_called(matching.kind, Heading.read(name)) if each in series.events]:
        return events[0]
    if series.is_something_else(name) or series.other_names.search(heading.sensor):
        return None
    if heading.unit:
        return next((each for each in series.values if each.unit == heading.unit), None)
    is_probe = (subject and not name) or series.probe_names.search(name) or _VALUE.fullmatch(name)
    return AnyUnit(series.values) if is_probe else None


def _numbers_the_rows(matching: Matching, column: int) -> bool:
    """Whether it is a first column that counts 1, 2, 3. EasyLog heads that with the logger's name, whatever it is."""
    if column or matching.fields[0] in matching.kind.fields.values():
        return False
    texts = [str(cell_at(row, 0)).strip() for row in matching.body[:_ROWS_SAMPLED] if any(row)]
    return texts == [str(number) for number in range(1, len(texts) + 1)]
