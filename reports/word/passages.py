"""Prose that the user wrote, in a Word file, marked so that it can be taken back."""

from collections.abc import Iterable, Iterator
from typing import Any

from docx.document import Document as Docx
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import qn
from docx.shared import Pt

from core.files.attachments import digest
from core.files.rasters import visible_pixels
from core.model.passages import DEEPEST_LIST_LEVEL, Grid, Paragraph, Picture, Span
from core.model.writing import Written
from reports.documents.embedded import identity_of
from reports.documents.parts import Authored
from reports.documents.printout import Printout
from reports.pdf.style import WIDTH
from reports.word import marks, styles
from reports.word.body import Body
from reports.word.grids import GridCell, GridRow
from reports.word.markup import Element, element, paragraph, printable, run
from reports.word.outline import Lines, margins, outline
from reports.word.reading import PassageReader
from reports.word.returned_pictures import Pictures
from reports.word.runs import Styles, below

_UNWRITTEN = Paragraph(spans=(Span(text="Not yet written", gap=True),))
_DEEPEST_HEADING = 4
_TALLEST_PICTURE, _POINTS_PER_PIXEL = 360, 0.75
_INDENT_TWIPS = 360
_LISTS = {"bullet": "List Bullet", "numbered": "List Number"}
_NUMBERINGS, _BULLETS = ("decimal", "lowerLetter", "lowerRoman"), "•–•"
_GAP_SHADE, _LIVE_SHADE = "FFF2B3", "E8F0F8"


def write_passage(body: Body, part: Authored, level: int) -> None:
    """The level is the number of headings that it stands under."""
    _PassageWriter(body, part.entry, level).write()


def seal(body: Body, printout: Printout) -> None:
    """Note what the finished file says, as the import will read it, so that only what is edited later will differ."""
    file, manifest, book = body.docx, body.manifest, printout.book
    if not manifest.passages:
        return
    known, found = Styles(file), outline(file, manifest.passages)
    pictures = Pictures(file, manifest.pictures, book, body.read_file)
    generated = Lines(known, found.generated)
    for name, blocks in found.passages.items():
        passage = PassageReader(file, known, manifest, pictures).read(blocks)
        manifest.passages[name].printed = marks.fingerprint(passage, manifest.pictures)
        manifest.passages[name].follows = marks.fingerprint("".join(generated.of_first(found.above[name])[-1:]))
    manifest.workbook, manifest.report = identity_of(book), printout.report.name
    manifest.lines = [marks.fingerprint(line) for line in generated.lines]
    manifest.margins = [marks.fingerprint(line) for line in margins(file, known).lines]
    manifest.attach_to(file)


class _PassageWriter:
    def __init__(self, body: Body, entry: Written, level: int) -> None:
        self._body, self._entry, self._manifest = body, entry, body.manifest
        self._subheading = f"Heading {min(level + 1, _DEEPEST_HEADING)}"
        self._lists: dict[tuple[int, str], int] = {}
        """The numbering of each list that is still open, by its level and style."""

    def write(self) -> None:
        body, entry, sent = self._body, self._entry, self._manifest.passages
        assert entry.place
        if not sent:
            _define_styles(body.docx)
        number = str(len(sent) + 1)
        sent[number] = marks.Sent(place=entry.place.key, stored=marks.fingerprint(entry.value))
        body.paragraph(marks.EDGE_STYLE, *body.bookmarked(marks.START + number, [marks.FILLER]), leads=True)
        for block in entry.passage.blocks or [_UNWRITTEN]:
            if isinstance(block, Paragraph) and block.style in _LISTS:
                self._item(block)
                continue
            self._lists.clear()
            match block:
                case Paragraph(style="subheading"):
                    body.paragraph(self._subheading, *self._runs(block.spans))
                case Paragraph():
                    body.paragraph("Body Text" if block.spans else marks.BLANK_STYLE, *self._runs(block.spans))
                case Grid():
                    self._table(block)
                case Picture():
                    self._picture(block)
        body.paragraph(marks.EDGE_STYLE, *body.bookmarked(marks.END + number, [marks.FILLER]))

    def _item(self, item: Paragraph) -> None:
        """A list ends at an item further out, or at one of the other kind, and the next begins again at 1."""
        own = item.level, item.style
        self._lists = {key: number for key, number in self._lists.items() if key == own or key[0] < item.level}
        if own not in self._lists:
            self._lists[own] = _new_list(self._body.docx, item)
        made: Any = self._body.paragraph(_LISTS[item.style], *self._runs(item.spans))
        numbering = made._p.pPr.get_or_add_numPr()
        numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = item.level, self._lists[own]

    def _table(self, table: Grid) -> None:
        rows = [
            GridRow(
                [GridCell([paragraph("Table Text" if number else "Table Heading", *self._runs(each))]) for each in row]
            )
            for number, row in enumerate(table.rows)
        ]
        self._body.table(rows, styles.TABLE, headed=True)

    def _picture(self, picture: Picture) -> None:
        body, file = self._body, picture.file
        pixels = visible_pixels(file.name, body.read_file(file.sha256))
        room = min(WIDTH, pixels.width * _POINTS_PER_PIXEL), _TALLEST_PICTURE
        drawn = body.picture(pixels, room, picture.caption or "Picture")
        embedded = body.docx.part.related_parts[below(drawn, "blip")[0].get(qn("r:embed"))]
        self._manifest.pictures[digest(embedded.blob)] = file.sha256
        body.paragraph("Picture", drawn, leads=bool(picture.caption))
        if picture.caption:
            body.caption("Figure", picture.caption)

    def _runs(self, spans: Iterable[Span]) -> Iterator[Element]:
        for span in spans:
            words = self._entry.words(span)
            if span.gap:
                self._manifest.gaps.append(marks.fingerprint(words))
            made = run(words, self._live_style(span, words) if span.live else marks.GAP_STYLE * span.gap)
            for tag in ["b"] * span.bold + ["i"] * span.italic:
                made.get_or_add_rPr().append(element(tag))
            yield made

    def _live_style(self, span: Span, words: str) -> str:
        live, known = marks.Live(key=span.live, label=span.text, words=printable(words)), self._manifest.live
        if not (name := next((name for name, each in known.items() if each == live), "")):
            known[name := f"{marks.LIVE_STYLE} {len(known) + 1}"] = live
            style = self._body.docx.styles.add_style(name, WD_STYLE_TYPE.CHARACTER)
            style.base_style, style.hidden = self._body.docx.styles[marks.LIVE_STYLE], True
        return name


def _define_styles(file: Docx) -> None:
    for name, points in ((marks.EDGE_STYLE, 1), (marks.BLANK_STYLE, 4)):
        style = file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.font.size, style.next_paragraph_style = Pt(points), file.styles["Body Text"]
        style.paragraph_format.space_after, style.paragraph_format.line_spacing = Pt(0), 1
    for name, shade in ((marks.GAP_STYLE, _GAP_SHADE), (marks.LIVE_STYLE, _LIVE_SHADE)):
        properties = file.styles.add_style(name, WD_STYLE_TYPE.CHARACTER).element.get_or_add_rPr()
        properties.append(element("shd", val="clear", color="auto", fill=shade))


def _new_list(file: Docx, item: Paragraph) -> int:
    """Word counts on through every list that shares a definition, so each has its own."""
    numbering = file.part.numbering_part.element
    id = max(map(int, numbering.xpath("w:abstractNum/@w:abstractNumId")), default=0) + 1
    levels = (_level(level, numbered=item.style == "numbered") for level in range(DEEPEST_LIST_LEVEL + 1))
    definition = element("abstractNum", element("multiLevelType", val="multilevel"), *levels, abstractNumId=id)
    numbering.insert(len(numbering.xpath("w:abstractNum")), definition)
    return int(numbering.add_num(id).numId)


def _level(level: int, *, numbered: bool) -> Element:
    return element(
        "lvl",
        element("start", val=1),
        element("numFmt", val=_NUMBERINGS[level] if numbered else "bullet"),
        element("lvlText", val=f"%{level + 1}." if numbered else _BULLETS[level]),
        element("pPr", element("ind", left=_INDENT_TWIPS * (level + 1), hanging=_INDENT_TWIPS)),
        ilvl=level,
    )
