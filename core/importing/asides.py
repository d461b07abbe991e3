"""Telling a sheet's totals, remarks and section headings from its rows of data."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

from core.errors import InputError
from core.importing.grids import cell_at
from core.importing.matching import Matching, fields_of
from core.model.book import Book
from core.model.fields import DateField, LinkField, NumberField, OptionsField, Reading, TextField
from core.values.numbers import parse_number, rounded, split_unit

_SUMMING = r"(?:sub-?)?totals?|sums?|averages?|avg|means?"
_MENTIONS_A_TOTAL = re.compile(rf"(?i)\b(?:{_SUMMING}|min(?:imum)?|max(?:imum)?|count)\b")
_SAYS_TOTAL = re.compile(
    rf"(?i).*\b(?:{_SUMMING})\W*|[^\w@=]*(?:{_SUMMING})(?:\s*[:(-]|\s+(?:for|of)\b).*|(?:grand |sub-?)?totals?\b.*"
)
_WORDS_OF_A_TOTAL = {"grand", "sub", "all", "farm", "overall", "weighted", "acres", "daily", "weekly", "monthly"}
_NO_NAME = re.compile(r"(?i)|all( \w+)?")
_READS_LIKE_A_REMARK = re.compile(
    r"(?i)\W+|\*.*|(?:notes?|prepared|printed|page|source|updated|revised|signed|see)\b.+|.*\d+/\d+/\d+.*|.*[.:!?]"
)
_WORDS_IN_A_REMARK = 5
_NAMES_A_GROUP = re.compile(
    r"(?i).*\b(farms?|fields|land|ground|township|county|owned|rented|leased|existing|proposed)\W*"
    r"|(farm|tract|section|town of)\b.+"
)
_LIKE_A_CODE = re.compile(r".*\d.*|\w{1,2}")
_SECTION_HEADING = "a section heading"
NAME_OR_HEADING = "a name, or a heading over the rows below it"
"""A row that cannot be told either way, and so is refused."""


class Asides:
    """Looks at one sheet's rows in order, keeping the running sums by which a total with no label is known."""

    def __init__(self, book: Book, matching: Matching, reading: Reading) -> None:
        self._book, self._matching, self._reading = book, matching, reading
        matched = {index: fields_of(target)[0] for index, target in enumerate(matching.fields) if target}
        self._fields = matched
        self._numeric = [index for index, field in matched.items() if isinstance(field, NumberField)]
        self._naming = [
            index
            for index, field in matched.items()
            if field in matching.kind.key or isinstance(field, DateField | LinkField)
        ]
        self._dates = [index for index, field in matched.items() if field in matching.kind.dated_by]
        self._heading_words = {word for text in matching.headings for word in re.findall(r"\w+", text.lower())}
        self._data: list[Sequence[str]] = []
        self._since_total = 0
        self._numbers: defaultdict[int, list[Decimal | None]] = defaultdict(list)

    def classify(self, number: int, texts: Sequence[str]) -> str:
        """What this row is instead of data, in a few words; or nothing if it is data."""
        filled = [index for index, text in enumerate(texts) if text]
        if self._is_total(texts, filled):
            self._since_total = len(self._data)
            return "a total or an average"
        if not any(index in self._fields for index in filled) or (
            len(filled) == 1 and self._is_remark(filled[0], texts[filled[0]])
        ):
            return "a remark"
        if len(filled) == 1 and number in self._sections:
            return self._sections[number]
        self._data.append(texts)
        return ""

    @cached_property
    def _sections(self) -> dict[int, str]:
        """By row number, the new names that stand alone above fuller rows, and what each is taken for.

        They head sections if they name a group, as "Home farm" does, or if the table begins with one of several.
        A code such as B1 is a name, and so is any other in a table whose rows mostly have nothing more.
        """
        matching = self._matching
        keys = (index for index, field in self._fields.items() if field in matching.kind.key)
        if (column := next((each for each in keys if isinstance(self._fields[each], TextField)), None)) is None:
            return {}
        rows = enumerate(matching.body, matching.heading_row + 2)
        names = {number: text for number, row in rows if (text := str(cell_at(row, column)).strip())}
        names = {number: text for number, text in names.items() if not _SAYS_TOTAL.fullmatch(text)}
        fuller = [
            number for number in names if sum(bool(str(cell).strip()) for cell in matching.grid.rows[number - 1]) > 1
        ]
        alone = {
            number: names[number]
            for number in sorted(names.keys() - fuller)
            if not (self._is_known_value(column, names[number]) or self._is_remark(column, names[number]))
        }
        above = {number: text for number, text in alone.items() if fuller and number < fuller[-1]}
        groups = [number for number, text in above.items() if _NAMES_A_GROUP.fullmatch(text)]
        others = [number for number, text in above.items() if not _LIKE_A_CODE.fullmatch(text)]
        others = others if len(alone) <= len(fuller) else []
        is_in_sections = len({*groups, *others}) > 1 and min(*groups, *others) < fuller[0]
        sections = dict.fromkeys(others, _SECTION_HEADING if is_in_sections else NAME_OR_HEADING)
        return sections | dict.fromkeys(groups, _SECTION_HEADING)

    def _is_total(self, texts: Sequence[str], filled: list[int]) -> bool:
        numbers = [index for index in self._numeric if texts[index]]
        is_nameless = bool(self._naming) and all(_NO_NAME.fullmatch(texts[index]) for index in self._naming)
        # With no label, only a sum will do. A reading that equals the mean of those above it is commonplace.
        if is_nameless and any(self._sums_up(index, texts[index], least=2) for index in numbers):
            return True
        labels = (index for index in filled if _MENTIONS_A_TOTAL.search(texts[index]))
        return any(self._labels_a_total(index, texts, numbers) for index in labels)

    def _labels_a_total(self, column: int, texts: Sequence[str], numbers: Sequence[int]) -> bool:
        """Whether this cell, which has a word such as Total or Max, makes a total of its row."""
        if self._is_known_value(column, label := texts[column]):
            return False
        is_dated = any(texts[index] for index in self._dates)
        is_named = is_dated or (bool(self._naming) and all(texts[index] for index in self._naming))
        if column in self._naming or not (is_named or any(texts[:column])):
            says_so = not is_named or bool(_SAYS_TOTAL.fullmatch(label)) or self._is_only_a_label(label)
            return says_so or any(self._sums_up(each, texts[each], least=2, or_mean=True) for each in numbers)
        # Elsewhere in a row, "Average" or "Total" may be somebody's note, so every number has to bear it out.
        agree = (self._sums_up(each, texts[each], or_mean=not is_dated) for each in numbers)
        return bool(numbers) and self._is_only_a_label(label) and all(agree)

    def _is_only_a_label(self, text: str) -> bool:
        """Whether the text has no words but those that label a total, as "Daily total" and "Total acres" have."""
        words = set(re.findall(r"[^\W\d]+", _MENTIONS_A_TOTAL.sub("", text).lower()))
        return words <= _WORDS_OF_A_TOTAL | self._heading_words

    def _is_remark(self, column: int, text: str) -> bool:
        """Whether the only cell in a row is a remark, and not a row that has only its name so far."""
        field = self._fields[column]
        if len(self._fields) == 1 or self._is_known_value(column, text):
            return False
        if field in self._matching.kind.key and isinstance(field, TextField):
            return bool(_READS_LIKE_A_REMARK.fullmatch(text)) or len(text.split()) >= _WORDS_IN_A_REMARK
        return any(map(str.isalpha, text))

    def _is_known_value(self, column: int, text: str) -> bool:
        """Whether the text is a date, a choice, or the name of a row that the workbook has."""
        field = self._fields.get(column)
        if field in self._matching.kind.key and isinstance(field, TextField):
            return bool(self._book.called(self._matching.kind, text))
        try:
            return isinstance(field, DateField | LinkField | OptionsField) and bool(field.read(text, self._reading))
        except InputError:
            return False

    def _sums_up(self, column: int, text: str, *, least: int = 1, or_mean: bool = False) -> bool:
        """Whether the number is the sum of `least` or more above it, counted from the top or from the last total."""
        if not (stated := self._number(text)):
            return False
        above = self._numbers[column]
        above += [self._number(row[column]) for row in self._data[len(above) :]]
        places = max(0, -int(stated.as_tuple().exponent))
        for start in {0, self._since_total}:
            if len(terms := [each for each in above[start:] if each is not None]) >= least:
                total = sum(terms, Decimal(0))
                if stated == rounded(total, places) or (or_mean and stated == rounded(total / len(terms), places)):
                    return True
        return False

    def _number(self, text: str) -> Decimal | None:
        try:
            return parse_number(split_unit(text)[0], notation=self._reading.notation)
        except InputError:
            return None
