"""Reading the HTML that Word, LibreOffice and browsers put on the clipboard, and naming what a passage cannot hold."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from bs4 import BeautifulSoup, Comment, ParserRejectedMarkup, Tag
from bs4.element import NavigableString, PreformattedString

from core import limits
from core.errors import InputError
from core.model.excerpts import Excerpt, require_few_columns
from core.model.passages import (
    DEEPEST_LIST_LEVEL,
    Grid,
    Paragraph,
    ParagraphStyle,
    Passage,
    PassageBlock,
    Picture,
    Span,
    Spans,
    joined,
)
from ui.writing.conversion import as_cell
from ui.writing.html_styles import Lettering, Styles
from ui.writing.pictures import pasted_picture

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | set(
    "p div li ul ol dl dt dd tr td th pre blockquote caption figure figcaption section article header footer hr".split()  # noqa: SIM905
)
_UNSEEN = {"head", "style", "script", "title", "xml", "template", "noscript"}
_EMBEDDED = {"svg", "object", "embed", "iframe", "video", "audio", "canvas", "math", "input", "select"}
_CONDITION = re.compile(r"<!\[(?:if [^\]]{0,80}|endif)\]>")
"""Word's marks around what only other programs are to show, which is just what a paste wants."""
_NUMBER = re.compile(r"\(?\w+(?:\.\w+)*[.)]|\d[\d.]*")
_MOST_MARKUP = 20 * limits.MEGABYTE


class _Place(NamedTuple):
    """What the enclosing elements make of the text inside them."""

    lettering: Lettering = Lettering()
    style: ParagraphStyle = "body"
    level: int = 0
    lists: tuple[ParagraphStyle, ...] = ()
    is_caption: bool = False


def read_html(html: str) -> tuple[Excerpt, list[str]]:
    """The passage, and the name of each kind of thing that it lacks."""
    if len(html) > limits.ATTACHMENT_BYTES or len(re.sub(r";base64,[\w+/=\s]*", "", html)) > _MOST_MARKUP:
        raise InputError("There is too much on the clipboard. Copy a few pages at a time.")
    try:
        soup = BeautifulSoup(_CONDITION.sub("", html), "html.parser")
        reader = _Reader(Styles(soup), {}, Counter())
        blocks = reader.blocks_in(soup, _Place())
    except RecursionError as error:
        raise InputError("The clipboard's text is nested too deeply. Paste it as plain text.") from error
    except (ParserRejectedMarkup, ValueError) as error:
        raise InputError("The clipboard's formatting cannot be read. Paste it as plain text.") from error
    excerpt = Excerpt.of(Passage.model_construct(blocks=tuple(blocks)), reader.files.__getitem__)
    counted = (
        f"{name} × {times}" if times > 1 and name.startswith("a ") else name for name, times in reader.lost.items()
    )
    return excerpt, list(counted)


class _Reader:
    def __init__(self, styles: Styles, files: dict[str, bytes], lost: Counter[str]) -> None:
        self.styles, self.files, self.lost = styles, files, lost
        self._blocks: list[PassageBlock] = []
        self._spans: list[Span] = []
        self._numbers: dict[int, int] = {}
        """The number that the latest item at each level of a list will be given."""

    def blocks_in(self, tag: Tag, place: _Place) -> list[PassageBlock]:
        self._read_children(tag, place)
        # Words copied from within a sentence run on into the text where they are pasted.
        self._end_paragraph(place, keep_space=isinstance(tag, BeautifulSoup))
        return self._blocks

    def _read_children(self, tag: Tag, place: _Place) -> None:
        for node in tag.children:
            if isinstance(node, Tag):
                self._read(node, place)
            elif isinstance(node, Comment):
                self._notice_drawing(node)
            elif isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
                self._add_text(str(node), place.lettering)

    def _read(self, tag: Tag, outer: _Place) -> None:
        if tag.name in _UNSEEN:
            return
        if left_out := "an embedded object" if tag.name in _EMBEDDED else self.styles.why_left_out(tag):
            self.lost[left_out] += 1
            return
        if self.styles.is_list_marker(tag):
            if outer.style == "subheading":
                self._add_text(f"{tag.get_text().strip()} ", outer.lettering)
            return
        self.lost.update(self.styles.unkept_looks(tag))
        place = outer._replace(lettering=self.styles.lettering(tag, outer.lettering))
        if tag.name == "br":
            self._spans.append(Span(text="\n"))
        elif tag.name in ("img", "v:imagedata"):
            self._add_picture(str(tag.get("src", "")), outer)
        elif tag.name == "table":
            self._end_paragraph(outer)
            self._add_table(tag, _Place(place.lettering))
        elif tag.name in _BLOCKS:
            self._end_paragraph(outer)
            place = self._shaped(tag, place)
            self._read_children(tag, place)
            self._end_paragraph(place)
        else:
            self._read_children(tag, place)

    def _shaped(self, tag: Tag, place: _Place) -> _Place:
        classes = set(tag.get_attribute_list("class"))
        if tag.name in _HEADINGS or classes & {"MsoTitle", "MsoSubtitle"}:
            return place._replace(style="subheading", level=0, lettering=place.lettering._replace(bold=False))
        if tag.name == "figcaption" or "MsoCaption" in classes:
            return place._replace(is_caption=True)
        if tag.name in ("ul", "ol"):
            if tag.name == "ol" and (tag.get("type", "1"), tag.get("start", "1")) != ("1", "1"):
                self.lost["a list's own lettering or numbering"] = 1
            return place._replace(lists=(*place.lists, "bullet" if tag.name == "ul" else "numbered"))
        if tag.name == "li":
            return self._item(place, place.lists[-1] if place.lists else "bullet", len(place.lists) - 1)
        if tag.name == "p" and (marker := next(filter(self.styles.is_list_marker, tag.find_all("span")), None)):
            return self._word_item(place, marker.get_text().strip(), self.styles.list_level(tag))
        return place

    def _word_item(self, place: _Place, marker: str, level: int) -> _Place:
        """Word writes a list as paragraphs, each with its bullet or number spelled out."""
        item = self._item(place, "numbered" if _NUMBER.fullmatch(marker) else "bullet", level)
        if item.style == "numbered" and marker.strip("().") != str(self._numbers.get(item.level, 0) + 1):
            self.lost["a list's own lettering or numbering"] = 1
        return item

    def _item(self, place: _Place, style: ParagraphStyle, level: int) -> _Place:
        if level > DEEPEST_LIST_LEVEL:
            self.lost[f"list levels past {DEEPEST_LIST_LEVEL + 1}"] = 1
        return place._replace(style=style, level=max(0, min(level, DEEPEST_LIST_LEVEL)))

    def _add_text(self, text: str, lettering: Lettering) -> None:
        if not lettering.keeps_spaces:
            text = re.sub(r"[ \t\r\n\f]+", " ", text)
            if not self._spans or self._spans[-1].text.endswith((" ", "\n")):
                text = text.lstrip(" ")
        text, lost = lettering.spelled("\n".join(re.split(r"\r\n|[\r\n\u2028\u2029]", text)))
        self.lost.update(lost)
        if text:
            self._spans.append(Span(text=text, bold=lettering.bold, italic=lettering.italic))

    def _end_paragraph(self, place: _Place, *, keep_space: bool = False) -> None:
        spans, self._spans = self._spans, []
        while spans and not spans[-1].text.strip():
            spans.pop()
        if not spans:
            return
        if not keep_space:
            spans[-1] = spans[-1].model_copy(update={"text": spans[-1].text.rstrip()})
        last = self._blocks[-1] if self._blocks else None
        if place.is_caption and isinstance(last, Picture) and not last.caption:
            self._blocks[-1] = last.model_copy(update={"caption": " ".join("".join(s.text for s in spans).split())})
            return
        self._blocks.append(Paragraph(style=place.style, level=place.level, spans=joined(spans)))
        number = self._numbers.get(place.level, 0) + 1
        self._numbers = {level: each for level, each in self._numbers.items() if level < place.level}
        if place.style == "numbered":
            self._numbers[place.level] = number

    def _add_picture(self, address: str, place: _Place) -> None:
        try:
            picture, content = pasted_picture(address)
        except InputError as error:
            self.lost[str(error)] += 1
            return
        self._end_paragraph(place)
        self.files[picture.file.sha256] = content
        self._blocks.append(picture)

    def _notice_drawing(self, comment: Comment) -> None:
        """Word describes a drawing in a comment, and as a rule follows that with a picture of it."""
        if "<v:textbox" in comment:
            self.lost["a text box's words"] += 1
        elif re.search(r"<v:(shape|group|rect|line|oval)\b", comment):
            shapes = re.findall(r'\bid="([^"]+)"', comment)
            pictures = comment.find_all_next("img", limit=5)
            if not any(shape in str(each.get("v:shapes")) for each in pictures for shape in shapes):
                self.lost["a drawing"] += 1

    def _add_table(self, table: Tag, place: _Place) -> None:
        """A merged cell's text goes into the first of the cells that it covered. Pictures go below the table."""
        cells: dict[tuple[int, int], Spans] = {}
        pictures: list[Picture] = []
        rows = [each for each in table.find_all("tr") if each.find_parent("table") is table]
        by_row = [[each for each in row.find_all(["td", "th"]) if each.find_parent("tr") is row] for row in rows]
        # HTML lets a cell go unclosed, and the next then seems to be inside it until it is taken out.
        for cell in (cell for row in by_row for cell in row):
            cell.extract()
        for down, row in enumerate(by_row):
            across = 0
            for cell in row:
                while (down, across) in cells:
                    across += 1
                wide, high = _extent(cell, "colspan"), min(_extent(cell, "rowspan"), len(rows) - down)
                require_few_columns(across + wide)
                if wide * high > 1:
                    self.lost["the merging of cells (their text is kept)"] = 1
                cells |= {(down + y, across + x): () for y in range(high) for x in range(wide)}
                cells[down, across] = self._cell(cell, place, pictures)
        # This is whatever else the table holds, such as its caption.
        self.blocks_in(table, place)
        if cells:
            width, filled = 1 + max(across for _, across in cells), sorted({down for down, _ in cells})
            grid = tuple(tuple(cells.get((down, across), ()) for across in range(width)) for down in filled)
            self._blocks += [Grid.model_construct(rows=grid), *pictures]
            self._numbers = {}

    def _cell(self, cell: Tag, place: _Place, pictures: list[Picture]) -> Spans:
        lines: list[Paragraph] = []
        place = place._replace(lettering=self.styles.lettering(cell, place.lettering))
        for block in _Reader(self.styles, self.files, self.lost).blocks_in(cell, place):
            if isinstance(block, Picture):
                self.lost["the place of pictures in a table (they are below it)"] = 1
                pictures.append(block)
            elif isinstance(block, Grid):
                self.lost["the lines of a table within a table"] = 1
                for row in block.rows:
                    lines.append(Paragraph(spans=tuple([s for each in row for s in (Span(text=" | "), *each)][1:])))
            else:
                if block.style == "numbered":
                    self.lost["the numbers of a list in a table"] = 1
                lines.append(block)
        return as_cell(lines)


def _extent(cell: Tag, name: str) -> int:
    stated = str(cell.get(name, ""))
    return max(1, int(stated)) if re.fullmatch("[0-9]{1,6}", stated) else 1
