"""What each box of a blank is for, as far as the words printed around it tell.

A phrase labels only the box that it is nearest to, so the caption under one line is never taken for the label over the
next. Boxes that stand one under another with no words between them are a column, and share the heading of the first.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from reports.forms.blanks import Blank, BlankPage, Found
from reports.forms.maps import Kind, Rect
from reports.forms.printed import ITEM_NUMBER, Phrase
from reports.forms.words import is_unit

_LEFT, _RIGHT, _ABOVE, _BELOW = "left", "right", "above", "below"
_HAS_WORDS = re.compile(r"[^\W\d]{2}")
_NUMBERED = re.compile(r"\d+\. .{25}")
"""An item's heading, which is longer than that of a numbered column."""
_SIGNATURE = re.compile(r"(?i)\bsignature\b|\bsigned\b(?! on)|\bsign here\b")
_ABOUT_A_SIGNATURE = re.compile(r"(?i)^\W*(date|print|title|name)|signature date|date signed")
_EXAMPLE = re.compile(r"(?i)\W*(example\b|e\.g\.)")
_SIGNING_BLOCK = 60
"""A box beside a signature, or this many points under one, may be for the signer's name or title."""


class Labelled(NamedTuple):
    found: Found
    labels: list[str]
    """The phrases that belong to this box alone, the nearest first."""
    column: str
    """The heading of its column, if it is in one."""
    line: str
    """The words at the left of its line, such as a row's name or a question."""
    heading: str
    """The numbered item or the heading that it comes under."""
    section: str
    """The last heading in bold or large type."""
    title: str
    """The largest words on its page, or on the last page that had a title."""
    signing: str
    """The label of a signature beside it."""


def labelled_boxes(blank: Blank) -> list[Labelled]:
    boxes, title = list[Labelled](), ""
    for page in blank.pages:
        reader = _PageReader(page)
        title = reader.title or title
        boxes += reader.labelled(title)
    return boxes


def _paragraphs(page: BlankPage) -> list[Phrase]:
    """The page's phrases, with each item number joined to its words and each wrapped line to the one before."""
    boxes = [each.spot.rect for each in page.boxes]
    phrases = sorted(page.printed.phrases, key=lambda each: each.rect.left)
    for number in [each for each in phrases if ITEM_NUMBER.fullmatch(each.text)]:
        after = (each for each in phrases if each.rect.is_level_with(number.rect) and each.rect.left > number.rect.left)
        words = next(after, None)
        if words and words.rect.left - number.rect.right < 24 and _HAS_WORDS.search(words.text):
            whole = number.rect.joined(words.rect)
            if not any(whole.holds(*box.center) for box in boxes):
                phrases[phrases.index(words)] = words._replace(text=f"{number.text} {words.text}", rect=whole)
                phrases.remove(number)
    joined: list[Phrase] = []
    for line in sorted(phrases, key=lambda each: each.rect.top):
        before = next((each for each in reversed(joined) if _is_wrapped(each, line)), None)
        if before:
            whole = before.rect.joined(line.rect)
            joined[joined.index(before)] = before._replace(text=f"{before.text} {line.text}", rect=whole)
        else:
            joined.append(line)
    return joined


def _is_wrapped(before: Phrase, line: Phrase) -> bool:
    return (
        -line.size / 2 < line.rect.top - before.rect.bottom < line.size * 0.4
        and before.rect.shared_width(line.rect) > min(line.rect.width, before.rect.width) / 2
        and (line.text[0].islower() or line.text[0] == "(")
        and not ITEM_NUMBER.match(line.text)
    )


class _PageReader:
    def __init__(self, page: BlankPage) -> None:
        self.boxes, self.cells, self.phrases = page.boxes, page.printed.cells, _paragraphs(page)
        self.rects = [each.spot.rect for each in page.boxes]
        self.units = [each for each in (*self.phrases, *page.printed.percent_signs) if is_unit(each.text)]
        self.examples = list(self._example_rows())
        self.phrases = [each for each in self.phrases if not any(map(each.rect.is_level_with, self.examples))]
        has_fields = any(each.spot.field for each in self.boxes)
        self.to_fill = [each.spot.rect for each in self.boxes if each.spot.field or not has_fields]
        self.usual_size = median([each.size for each in self.phrases] or [0])
        largest = max((each.size for each in self.phrases), default=0)
        titles = [
            each
            for each in self.phrases
            if each.size > max(self.usual_size * 1.15, largest * 0.9) or re.match(r"(?i)worksheet \d", each.text)
        ]
        self.title = " ".join(each.text for each in titles[:3])
        self.owned: defaultdict[int, list[tuple[str, Phrase]]] = defaultdict(list)
        claims = (min(self._claims(phrase), default=None) for phrase in self.phrases if phrase not in titles)
        for _, index, side, phrase in sorted(filter(None, claims)):
            if not self._own(index, side):
                self.owned[index].append((side, phrase))
        self.labels = [self._labels(index) for index in range(len(self.boxes))]
        self.labelling = {phrase for own in self.labels for phrase in own}

    def _example_rows(self) -> Iterator[Rect]:
        """A cell of each row that the form has filled in as an example. Its words label nothing."""
        for cell in {self._cell_of(each.rect) for each in self.phrases if _EXAMPLE.match(each.text)}:
            if cell and not any(map(cell.is_level_with, self.rects)):
                yield cell

    def _labels(self, index: int) -> list[Phrase]:
        """A box's own phrases, without a heading that merely stands over a box which has a plain label."""
        own = self.owned[index]
        plain = [phrase for _, phrase in own if not (phrase.bold or ITEM_NUMBER.match(phrase.text))]
        return [phrase for side, phrase in own if side != _ABOVE or phrase in plain or not plain]

    def _cell_of(self, rect: Rect) -> Rect | None:
        holding = (cell for cell in self.cells if cell.holds(*rect.center) and cell.width > rect.width - 4)
        return min(holding, key=lambda cell: cell.width * cell.height, default=None)

    def _is_clear(self, between: Rect, *ends: Rect) -> bool:
        """Whether no other box or words stand in a rectangle."""
        others = (*self.rects, *(each.rect for each in self.phrases if _HAS_WORDS.search(each.text)))
        return not any(
            each not in ends and each.shared_width(between) > 1 and each.is_level_with(between) for each in others
        )

    def _claims(self, phrase: Phrase) -> Iterator[tuple[float, int, str, Phrase]]:
        """Each box that the phrase may label, with how far-fetched that is."""
        if not _HAS_WORDS.search(phrase.text):
            return
        words, cell = phrase.rect, self._cell_of(phrase.rect)
        for index, box in enumerate(self.rects):
            is_check = self.boxes[index].spot.kind is Kind.CHECK
            bonus = 20 if cell and cell.holds(*box.center) and cell.height < box.height + 30 else 0
            overlaps = box.shared_width(words) > min(box.width, words.width) / 2
            if box.holds(*words.center) and not is_check:
                yield -bonus, index, _ABOVE, phrase
            elif box.is_level_with(words) and not overlaps:
                gap, top, bottom = -box.shared_width(words), max(box.top, words.top), min(box.bottom, words.bottom)
                start = min(box.right, words.right)
                if not self._is_clear(Rect(start, top, start + gap, bottom), box, words):
                    continue
                if words.left < box.left:
                    yield (
                        (gap / 2 + 3 if is_check and gap < 20 else min(gap / 8, 7) + 6 * is_check) - bonus,
                        index,
                        _LEFT,
                        phrase,
                    )
                elif is_check and gap < 20:
                    yield gap / 4 - 3 - bonus, index, _RIGHT, phrase
            elif overlaps and (not is_check or words.width < 70):
                gap, offset = -box.shared_height(words), min(abs(words.left - box.left) / 100, 1)
                skipped = sum(each.height for each in self.examples if words.top < each.top < box.top)
                gap -= skipped
                is_over = cell and -2 < box.top - skipped - cell.bottom < 6 and cell.width < box.width + 40
                if words.top < box.top and (gap < 18 or is_over):
                    yield min(max(gap, 0), 17 + gap / 100) + offset + 2 + 4 * is_check - bonus, index, _ABOVE, phrase
                elif gap < 8 and not (is_check or phrase.bold or ITEM_NUMBER.match(phrase.text)):
                    yield max(gap, 0) + offset + 4 + 20 * phrase.text.endswith(":") - bonus, index, _BELOW, phrase

    def _own(self, index: int, *sides: str) -> list[Phrase]:
        return [phrase for side, phrase in self.owned[index] if side in sides]

    def _box_above(self, index: int) -> int | None:
        box = self.rects[index]
        if self._own(index, _ABOVE, _BELOW, _RIGHT):
            return None
        aligned = (
            n
            for n in reversed(range(index))
            for other in [self.rects[n]]
            if other.is_aligned_with(box)
            if -3 < box.top - other.bottom < max(2.2 * box.height, 30)
        )
        return next(aligned, None)

    def _heading_over(self, index: int) -> str:
        """The words over a box, with any further lines of a column's heading."""
        box, lines = self.rects[index], [each for each in self._own(index, _ABOVE) if not _NUMBERED.match(each.text)]
        while lines and len(lines) < 5:
            last = lines[0].rect
            further = (
                each
                for each in self.phrases
                if each not in lines and -3 < last.top - each.rect.bottom < each.size * 0.5
                if box.left - 12 < each.rect.left and each.rect.right < box.right + 12
                if self._cell_of(each.rect) == self._cell_of(last) and each.bold == lines[0].bold
                if abs(each.size - lines[0].size) < 0.6 and not re.match(r"\d+\.", each.text)
            )
            if not (line := next(further, None)):
                break
            lines.insert(0, line)
        return " ".join(each.text for each in lines)

    def _line(self, index: int) -> str:
        box = self.rects[index]
        first = min(each.left for each in (box, *self.to_fill) if each.is_level_with(box))
        before = (each for each in self.phrases if each.rect.is_level_with(box) and each.rect.right < first + 3)
        in_order = sorted(before, key=lambda each: each.rect.left)
        return " ".join(each.text for each in in_order if _HAS_WORDS.search(each.text))

    def _unit(self, box: Rect) -> str:
        after = (each for each in self.units if each.rect.is_level_with(box) and -2 < each.rect.left - box.right < 12)
        return next((each.text for each in after), "")

    def _is_prominent(self, phrase: Phrase) -> bool:
        return phrase not in self.labelling and (phrase.bold or phrase.size > self.usual_size * 1.15)

    def _headings(self, index: int, columns: Sequence[str]) -> tuple[str, str]:
        """The last numbered item or heading before a box, and the last heading."""
        box = self.rects[index]
        before = [
            each
            for each in self.phrases
            if _HAS_WORDS.search(each.text) and each.rect.left < box.right and each.rect.top < box.bottom - 3
            if not any(each.text in column for column in columns)
        ]
        before.sort(key=lambda each: (round(each.rect.top / 4), each.rect.left))
        margin = min((each.rect.left for each in before), default=0) + 40
        headings = [
            each
            for each in before
            if self._is_prominent(each)
            or ITEM_NUMBER.match(each.text)
            or (each not in self.labelling and each.rect.left < margin and len(each.text.split()) < 9)
        ]
        sections = list(filter(self._is_prominent, headings))
        return headings[-1].text if headings else "", sections[-1].text if sections else ""

    def labelled(self, title: str) -> Iterator[Labelled]:
        count = range(len(self.boxes))
        above, tops = [self._box_above(index) for index in count], list[int]()
        for index, over in enumerate(above):
            tops.append(index if over is None else tops[over])
        columns = [self._heading_over(top) if tops.count(top) > 1 else "" for top in tops]
        labels = [[phrase.text for phrase in own] for own in self.labels]
        signatures = {index: words for index in count if (words := self._signature(index, labels[index]))}
        for index, found in enumerate(self.boxes):
            box, own = self.rects[index], labels[index]
            near = {n: max(-box.shared_height(self.rects[n]), 0) for n in signatures if self.rects[n].top < box.bottom}
            nearest = min(near, key=near.__getitem__, default=None)
            signing = signatures[nearest] if nearest is not None and near[nearest] < _SIGNING_BLOCK else ""
            line = self._line(index)
            shown = (
                " · ".join(filter(None, [line, columns[index]])) if columns[index] else next(iter(own), found.tooltip)
            )
            kind = Kind.SIGNATURE if index in signatures else found.spot.kind
            if box not in self.to_fill and kind is not Kind.SIGNATURE:
                continue
            spot = found.spot.model_copy(update={"label": shown[:200], "kind": kind, "unit": self._unit(box)})
            level = [columns[n] for n in count if columns[n] and self.rects[n].is_level_with(box)]
            level = level if len(level) > 1 else []
            heading, section = self._headings(tops[index] if columns[index] else index, level)
            yield Labelled(found._replace(spot=spot), own, columns[index], line, heading, section, title, signing)

    def _signature(self, index: int, labels: Sequence[str]) -> str:
        """The words that make a box a signature's, or nothing for any other box."""
        found = self.boxes[index]
        words = next(filter(None, [*labels, found.tooltip, found.spot.field.replace("_", " ")]), "")
        if found.spot.kind is Kind.SIGNATURE:
            return f"{words} {found.tooltip} signature"
        is_signature = _SIGNATURE.search(words) and not _ABOUT_A_SIGNATURE.search(words) and len(words.split()) < 12
        return words if is_signature and found.spot.kind is Kind.TEXT else ""
