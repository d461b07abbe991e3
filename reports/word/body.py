"""The end of a Word file as it is being written: where paragraphs, tables, captions and pictures are added."""

from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from itertools import count

from docx.document import Document as Docx
from docx.shared import Pt
from docx.text.paragraph import Paragraph
from PIL import Image

from core.files.attachments import FileReader
from core.files.rasters import picture_file
from reports.word import markup
from reports.word.grids import GridRow, grid
from reports.word.marks import Manifest
from reports.word.markup import Element, element


class Body:
    def __init__(self, docx: Docx, read_file: FileReader) -> None:
        self.docx, self.read_file = docx, read_file
        self._end = docx.element.body.sectPr
        self._captions = Counter[str]()
        self._bookmark_ids, self.manifest = count(1), Manifest()
        self._is_empty, self._wants_new_page = True, False

    def new_page(self) -> None:
        """What is added next begins a page. Asking twice, or at either end of the file, leaves no blank one."""
        self._wants_new_page = not self._is_empty

    def paragraph(self, style: str, *content: Element | str, anchor: str = "", leads: bool = False) -> Paragraph:
        """One that `leads` stays on the page of what follows. An anchor lets a page number refer to it."""
        made = markup.paragraph(style, *(self.bookmarked(markup.bookmark_name(anchor), content) if anchor else content))
        if leads:
            made.pPr.keepNext_val = True
        if self._wants_new_page:
            made.pPr.pageBreakBefore_val = True
        self._is_empty = self._wants_new_page = False
        self._end.addprevious(made)
        return Paragraph(made, self.docx)

    def table(self, rows: Sequence[GridRow], style: str, *, headed: bool = False) -> None:
        """A small empty paragraph follows it, or Word would join it to the next table."""
        if not rows:
            return
        if self._wants_new_page:
            self.paragraph("After Table", leads=True)
        self._end.addprevious(grid(rows, style, headed=headed))
        self.paragraph("After Table")

    def caption(self, kind: str, words: str) -> Paragraph:
        """Number a "Figure" or a "Table". A table's caption stands above it."""
        self._captions[kind] += 1
        number = markup.field(f"SEQ {kind} \\* ARABIC", str(self._captions[kind]))
        return self.paragraph("Caption", f"{kind} ", *number, f". {words}", leads=kind == "Table")

    def picture(self, pixels: Image.Image, room: tuple[float, float], description: str) -> Element:
        """A run that holds these pixels, as large as fits a width and a height in points."""
        scale = min(room[0] / pixels.width, room[1] / pixels.height)
        size = Pt(pixels.width * scale), Pt(pixels.height * scale)
        inline: Element = self.docx.part.new_pic_inline(BytesIO(picture_file(pixels)), *size)
        inline.attrib.update({f"dist{side}": "0" for side in "TBLR"})
        inline.docPr.set("descr", markup.printable(description))
        return element("r", element("drawing", inline))

    def hold_to_next(self) -> None:
        """Keep the last paragraph, or the last row of a table, on the page of what is added next."""
        if (last := self._end.getprevious()) is None:
            return
        for each in last.xpath("self::w:p | self::w:p[not(w:r)]/preceding-sibling::*[1]/w:tr[last()]//w:p"):
            each.get_or_add_pPr().keepNext_val = True

    def bookmarked(self, name: str, content: Sequence[Element | str]) -> list[Element | str]:
        id = next(self._bookmark_ids)
        start = element("bookmarkStart", id=id, name=name)
        return [start, *content, element("bookmarkEnd", id=id)]
