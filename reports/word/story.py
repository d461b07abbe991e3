"""Writing a document's parts into the body of a Word file."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import assert_never

from core.files.rasters import logo_pixels
from reports.documents import parts
from reports.documents.assembly import Printable
from reports.documents.parts import Part, Tone
from reports.pdf.chart_pixels import BLEED, chart_pixels
from reports.pdf.flowables import SEAL
from reports.pdf.letterhead import LOGO_HEIGHT, LOGO_WIDTH
from reports.pdf.pictures import TALLEST_PHOTO, printed_pixels, printed_size
from reports.pdf.style import WIDTH
from reports.word import styles
from reports.word.body import Body
from reports.word.grids import GridCell, GridRow
from reports.word.markup import bookmark_name, element, page_of, paragraph, run
from reports.word.passages import write_passage
from reports.word.tables import TableWriter

NOT_FOR_SIGNING = "Unsigned copy. Do not sign here: the PDF is what is signed."
_TONES = {Tone.BODY: "Body Text", Tone.NOTE: "Note", Tone.STRONG: "Strong Text", Tone.WARNING: "Warning"}
_DEEPEST_HEADING = 4


def _before_a_figure(run: Sequence[Part]) -> Sequence[Part]:
    """The lines between a heading and its figure, which have to stay with both."""
    lines = list(takewhile(lambda part: isinstance(part, parts.Prose | parts.Enclosure), run))
    return lines if len(lines) < len(run) and isinstance(run[len(lines)], parts.Figure) else ()


class Story:
    def __init__(self, body: Body, document: Printable) -> None:
        self._body, self._document, self._wording = body, document, document.wording
        self._tables = TableWriter(body, document.wording)

    def write(self, run: Iterable[Part], level: int = 0) -> None:
        """The level is the number of headings that the parts stand under."""
        for part in run:
            self._part(part, level)

    def _part(self, part: Part, level: int) -> None:
        match part:
            case parts.Cover():
                self._cover(part)
            case parts.Letter():
                self._letter(part)
            case parts.Contents():
                self._contents()
            case parts.Section():
                self._section(part, level)
            case parts.Prose():
                self._body.paragraph(_TONES[part.tone], self._wording.paragraph(part))
            case parts.Authored():
                write_passage(self._body, part, level)
            case parts.Bullets():
                for item in part.items:
                    self._body.paragraph("List Bullet", self._wording.paragraph(item))
            case parts.Form():
                self._tables.form(part)
            case parts.Facts():
                self._tables.facts(part.boxes)
            case parts.KeyFigures():
                self._tables.key_figures(part.items)
            case parts.Table():
                self._tables.table(part)
            case parts.Figure():
                self._figure(part)
            case parts.Photo():
                self._photo(part)
            case parts.Calculation():
                self._tables.calculation(part)
            case parts.Certification():
                self._certification(part)
            case parts.Enclosure():
                self._body.paragraph("Body Text", self._wording.enclosure(part))
            case _:
                assert_never(part)

    def _cover(self, cover: parts.Cover) -> None:
        body, name = self._body, self._wording.site(cover)
        if cover.own_page:
            body.new_page()
        self._letterhead(cover.letterhead)
        if cover.own_page:
            body.paragraph("Cover Line", cover.title)
            body.paragraph("Cover Title", name)
        else:
            body.paragraph("Subtitle", name)
            body.paragraph("Title", cover.title)
        self._tables.facts(cover.facts)
        self._tables.key_figures(cover.figures)
        self.write(cover.parts, 1)
        if cover.own_page:
            body.new_page()

    def _letter(self, letter: parts.Letter) -> None:
        body = self._body
        body.new_page()
        self._letterhead(letter.letterhead)
        body.paragraph("Letter Address", self._wording.text(letter.day))
        body.paragraph("Letter Address", self._wording.addressee(letter))
        body.paragraph("Strong Text", f"Re: {letter.subject}")
        self.write(letter.parts, 1)
        body.new_page()

    def _letterhead(self, head: parts.Letterhead | None) -> None:
        if head is None:
            return
        words = [paragraph("Firm", head.firm), paragraph("Table Note", head.address)]
        cells = [GridCell(words, WIDTH - LOGO_WIDTH, centered=True)]
        if (logo := head.picture) and (pixels := logo_pixels(logo.name, self._body.read_file(logo.sha256))):
            for each in words:
                each.pPr.append(element("jc", val="right"))
            picture = self._body.picture(pixels, (LOGO_WIDTH, LOGO_HEIGHT), "Logo")
            cells.insert(0, GridCell([paragraph("Table Text", picture)], LOGO_WIDTH + 16, centered=True))
        self._body.table([GridRow(cells)], styles.TABLE)

    def _contents(self) -> None:
        self._body.paragraph("TOC Heading", "Contents")
        for section, level in parts.anchored(self._document.parts):
            line = run(f"{section.heading}\t"), *page_of(section.anchor)
            self._body.paragraph(f"toc {level + 1}", element("hyperlink", *line, anchor=bookmark_name(section.anchor)))

    def _section(self, section: parts.Section, level: int) -> None:
        if section.new_page:
            self._body.new_page()
        citation = section.citation and run(f"\t{section.citation}", "Citation")
        style = f"Heading {min(level + 1, _DEEPEST_HEADING)}"
        self._body.paragraph(style, section.heading, citation, anchor=section.anchor)
        opening = _before_a_figure(section.parts)
        for part in opening:
            self._part(part, level + 1)
            self._body.hold_to_next()
        self.write(section.parts[len(opening) :], level + 1)

    def _figure(self, figure: parts.Figure) -> None:
        body, chart = self._body, figure.chart
        # A map states its scale, so it keeps its exact size.
        size = WIDTH + 2 * BLEED, chart.height + 2 * BLEED
        picture = body.picture(chart_pixels(chart, body.read_file), size, figure.caption or "Chart")
        body.paragraph("Picture", picture, anchor=figure.anchor, leads=bool(figure.caption))
        if figure.caption:
            body.caption("Figure", figure.caption)

    def _photo(self, photo: parts.Photo) -> None:
        body = self._body
        for each in photo.pictures:
            caption = self._wording.text(photo.caption) or each.name
            pixels = printed_pixels(each.name, body.read_file(each.sha256))
            body.paragraph(
                "Picture", body.picture(pixels, printed_size(*pixels.size, TALLEST_PHOTO), caption), leads=True
            )
            body.caption("Figure", caption)
        if others := self._wording.not_pictured(photo):
            body.paragraph("Body Text", others)

    def _certification(self, certification: parts.Certification) -> None:
        name, details = self._wording.signer(certification)
        words = [
            paragraph("Form Title", f"{certification.signed_as}'s certification"),
            paragraph("Statement", self._wording.text(certification.statement)),
            paragraph("Signature Space", NOT_FOR_SIGNING),
            paragraph("Form Title", name),
            paragraph("Table Text", details),
        ]
        cells = [GridCell(words, WIDTH - SEAL)]
        if certification.checked_by is not None:
            cells.append(
                GridCell([paragraph("Key Label", "The engineer's seal goes on the PDF.")], SEAL, centered=True)
            )
        self._body.hold_to_next()
        self._body.table([GridRow(cells)], styles.FRAME)
