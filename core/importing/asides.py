"""Telling a sheet's totals and remarks from its rows of data."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from core.book import Book
from core.errors import InputError
from core.fields import DateField, LinkField, NumberField, OptionsField, Reading, TextField
from core.importing.matching import Matching, fields_of
from core.numbers import parse_number, rounded, split_unit

_SUMMING = r"(?:sub-?)?totals?|sums?|averages?|avg|means?"
_MENTIONS_A_TOTAL = re.compile(rf"(?i)\b(?:{_SUMMING}|min(?:imum)?|max(?:imum)?|count)\b")
_SAYS_TOTAL = re.compile(rf"(?i).*\b(?:{_SUMMING})\W*|\W*(?:{_SUMMING})(?:\s*[:(-]|\s+(?:for|of)\b).*")
_WORDS_OF_A_TOTAL = {"grand", "sub", "all", "farm", "overall", "weighted", "acres"}
_READS_LIKE_A_REMARK = re.compile(
    r"(?i)\*.*|(?:notes?|prepared|printed|page|source|updated|revised|signed|see)\b.+|.*\d+/\d+/\d+.*|.*[.:!?]"
)
_WORDS_IN_A_REMARK = 5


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
        self._heading_words = {word for text in matching.headings for word in re.findall(r"\w+", text.lower())}
        self._data: list[Sequence[str]] = []
        self._since_total = 0
        self._numbers: defaultdict[int, list[Decimal | None]] = defaultdict(list)

    def classify(self, texts: Sequence[str]) -> str:
        """What this row is instead of data, in a few words; or nothing if it is data."""
        filled = [index for index, text in enumerate(texts) if text]
        if self._is_total(texts, filled):
            self._since_total = len(self._data)
            return "a total or an average"
        if not any(index in self._fields for index in filled) or (
            len(filled) == 1 and self._is_remark(filled[0], texts[filled[0]])
        ):
            return "a remark"
        self._data.append(texts)
        return ""

    def _is_total(self, texts: Sequence[str], filled: list[int]) -> bool:
        if self._naming and not any(texts[index] for index in self._naming) and self._sums_earlier_rows(texts):
            return True
        # A word such as "Average" in a column that is left out is a label only where the row has no name or date.
        is_named = bool(self._naming) and all(texts[index] for index in self._naming)
        for index in (*self._naming, *filled[: not is_named]):
            if _MENTIONS_A_TOTAL.search(label := texts[index]) and not self._is_known_value(index, label):
                words = set(re.findall(r"[^\W\d]+", _MENTIONS_A_TOTAL.sub("", label).lower()))
                if _SAYS_TOTAL.fullmatch(label) or words <= _WORDS_OF_A_TOTAL | self._heading_words:
                    return True
                return not is_named or self._sums_earlier_rows(texts)
        return False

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

    def _sums_earlier_rows(self, texts: Sequence[str]) -> bool:
        """Whether a number in the row is the sum or mean of those above it, from the top or from the last total."""
        for column in self._numeric:
            if not (stated := self._number(texts[column])):
                continue
            above = self._numbers[column]
            above += [self._number(row[column]) for row in self._data[len(above) :]]
            places = max(0, -int(stated.as_tuple().exponent))
            for start in {0, self._since_total}:
                if terms := [each for each in above[start:] if each is not None]:
                    total = sum(terms, Decimal(0))
                    if stated in (rounded(total, places), rounded(total / len(terms), places)):
                        return True
        return False

    def _number(self, text: str) -> Decimal | None:
        try:
            return parse_number(split_unit(text)[0], notation=self._reading.notation)
        except InputError:
            return None
