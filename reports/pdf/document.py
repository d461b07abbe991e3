"""A whole report as a PDF: its parts, its attachments, and the data that it embeds."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate

from core.files.attachments import FileReader
from core.files.irreplaceable import PDF_CREATOR
from reports.documents import embedded
from reports.documents.assembly import Amendment, Document
from reports.documents.envelope import FILE_NAME, OnForm
from reports.documents.printout import Printout
from reports.pdf import enclosures, style
from reports.pdf.flowables import (
    Bookmark,
    define_page_number,
    draw_page_number,
)
from reports.pdf.images import draw_raster
from reports.pdf.signature_fields import SignableCanvas, SignatureField, with_signature_fields
from reports.pdf.story import Story
from reports.pdf.text import paragraph

_FOOTER_SIZE, _SITES_SHARE = 8, 0.4
_LAST_PAGE = "last-page"


class FormPages(NamedTuple):
    """An agency's form, which comes before the document's own pages."""

    pages: Sequence[tuple[enclosures.Page, Callable[[SignableCanvas], None]]]
    """Each page of the blank, and what fills it in."""
    described: OnForm


def render(
    printout: Printout,
    revision: int,
    read_file: FileReader,
    amendment: Amendment | None = None,
    form: FormPages | None = None,
) -> bytes:
    return _Pdf(printout, revision, read_file, amendment, form).render()


def _body_frame() -> Frame:
    return Frame(style.MARGIN, style.MARGIN, style.WIDTH, style.PAGE[1] - 2 * style.MARGIN, 0, 0, 0, 0)


class _Pdf:
    def __init__(
        self,
        printout: Printout,
        revision: int,
        read_file: FileReader,
        amendment: Amendment | None,
        form: FormPages | None,
    ) -> None:
        self.form = form
        self.printout, self.revision, self.read_file = printout, revision, read_file
        self.enclosures = [
            enclosures.enclose(number, purpose, attachment, read_file)
            for number, (purpose, attachment) in enumerate(printout.attachments, 1)
        ]
        unshown = [f"Attachment {each.number} is not shown. {each.problem}" for each in self.enclosures if each.problem]
        self.document = Document(printout, revision, amendment, unshown)
        self.site, self.edition = self.document.site, self.document.edition
        self.attachment_marks = [Bookmark(f"attachment-{each.number}", each.title) for each in self.enclosures]

    def render(self) -> bytes:
        pages = with_signature_fields(*self._draw())
        data = embedded.embed(self.printout, self.revision, self.form.described if self.form else None)
        originals = {
            each.original_name: self.read_file(each.attachment.sha256)
            for each in self.enclosures
            if each.attachment.enclose_original
        }
        return enclosures.with_embedded_files(pages, {FILE_NAME: data} | originals)

    def _draw(self) -> tuple[bytes, Sequence[SignatureField]]:
        frame = _body_frame()
        site = style.fitted(self.site, style.REGULAR, _FOOTER_SIZE, style.WIDTH * _SITES_SHARE)
        caption = " · ".join(filter(None, [site, self.printout.heading, self.edition]))
        template = BaseDocTemplate(
            output := BytesIO(),
            pagesize=style.PAGE,
            pageTemplates=[
                PageTemplate("page", [frame], onPageEnd=lambda canvas, _: self._stamp(canvas, caption, style.PAGE, 32))
            ],
            title=caption,
            author=self.site,
            creator=PDF_CREATOR,
            initialFontName=style.REGULAR,
            lang="en-US",
        )
        template.beforeDocument = lambda: self._draw_form(template.canv)  # type: ignore[method-assign]
        # The canvas stays open after the last flowable, for the attachments' pages.
        template._doSave = False  # type: ignore[attr-defined]
        template.build(
            Story(self.document, self.read_file, self.attachment_marks).flowables(), canvasmaker=SignableCanvas
        )
        canvas = template.canv
        assert isinstance(canvas, SignableCanvas)
        self._enclose(canvas)
        define_page_number(canvas, _LAST_PAGE, canvas.getPageNumber() - 1, _FOOTER_SIZE)
        canvas.save()
        return output.getvalue(), canvas.signature_fields

    def _draw_form(self, canvas: Canvas) -> None:
        assert isinstance(canvas, SignableCanvas)
        pages = self.form.pages if self.form else ()
        caption = f"{self.edition} · Further rows and entries begin on page {len(pages) + 1}"
        for page, fill_in in pages:
            canvas.setPageSize(page.size)
            draw_raster(canvas, page.raster, page.box)
            fill_in(canvas)
            self._stamp(canvas, caption, page.size, page.footer)
            canvas.showPage()
        canvas.setPageSize(style.PAGE)

    def _enclose(self, canvas: Canvas) -> None:
        for mark, enclosure in zip(self.attachment_marks, self.enclosures, strict=True):
            caption = f"{enclosure.title} · {self.edition}"
            mark.drawOn(canvas, 0, 0)
            if note := enclosure.cover_note:
                canvas.setPageSize(style.PAGE)
                _body_frame().addFromList(
                    [paragraph(enclosure.title, style.STRONG), paragraph(note, style.NOTE)], canvas
                )
                self._stamp(canvas, caption, style.PAGE, 32)
                canvas.showPage()
            for page in enclosure.pages:
                canvas.setPageSize(page.size)
                draw_raster(canvas, page.raster, page.box)
                self._stamp(canvas, caption, page.size, page.footer)
                canvas.showPage()

    def _stamp(self, canvas: Canvas, caption: str, page: tuple[float, float], baseline: float | None) -> None:
        if baseline is not None:
            self._footer(canvas, caption, page[0], baseline)
        self._watermark(canvas, *page)

    def _footer(self, canvas: Canvas, caption: str, width: float, baseline: float) -> None:
        canvas.saveState()
        canvas.setFont(style.REGULAR, _FOOTER_SIZE)
        canvas.setFillColor(style.MUTED)
        canvas.drawString(
            style.MARGIN, baseline, style.fitted(caption, style.REGULAR, _FOOTER_SIZE, width - 2 * style.MARGIN - 80)
        )
        canvas.translate(width - style.MARGIN - 10, baseline)
        canvas.drawRightString(0, 0, f"Page {canvas.getPageNumber()} of ")
        draw_page_number(canvas, _LAST_PAGE, right=False)
        canvas.restoreState()

    def _watermark(self, canvas: Canvas, width: float, height: float) -> None:
        if self.printout.lacking:
            canvas.saveState()
            canvas.translate(width / 2, height / 2)
            canvas.rotate(40)
            canvas.setFont(style.BOLD, 130)
            canvas.setFillColor(style.ALERT, alpha=0.1)
            canvas.drawCentredString(0, -40, "DRAFT")
            canvas.restoreState()
