"""A whole report as a PDF: cover, contents, sheets, review sheet and attachments."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageBreak, PageTemplate, Spacer

from core.files.attachments import FileReader
from core.files.irreplaceable import PDF_CREATOR
from core.layout.blocks import Signature
from core.model.conflicts import Settlement
from core.model.history import Difference
from core.programs.catalog import catalog_of
from core.rules.findings import tally
from core.rules.verdicts import Status
from core.values.numbers import with_unit
from reports.documents import embedded
from reports.documents.catalog import line_title
from reports.documents.printout import Printout
from reports.pdf import enclosures, style
from reports.pdf.flowables import (
    Bookmark,
    ContentsLine,
    chapter_heading,
    define_page_number,
    section_heading,
    text_listing,
)
from reports.pdf.images import draw_raster
from reports.pdf.review import review_sheet
from reports.pdf.sheets import SheetPrinter, anchors, boxes
from reports.pdf.signature_fields import SignableCanvas, with_signature_fields
from reports.pdf.style import paragraph

_FOOTER_SIZE, _SITES_SHARE = 8, 0.4
_LAST_PAGE = "last-page"


class Amendment(NamedTuple):
    approved_revision: int
    changes: Sequence[Difference]


def render(printout: Printout, revision: int, read_file: FileReader, amendment: Amendment | None = None) -> bytes:
    return _Document(printout, revision, read_file, amendment).render()


def _body_frame() -> Frame:
    return Frame(style.MARGIN, style.MARGIN, style.WIDTH, style.PAGE[1] - 2 * style.MARGIN, 0, 0, 0, 0)


class _Document:
    def __init__(self, printout: Printout, revision: int, read_file: FileReader, amendment: Amendment | None) -> None:
        self.amendment = amendment
        self.printout, self.revision, self.read_file = printout, revision, read_file
        self.book, self.report = printout.book, printout.report
        self.printer = SheetPrinter(printout, revision, read_file)
        self.site = catalog_of(self.book).site_name(self.book)
        self.edition = "DRAFT" if printout.lacking else f"Revision {revision}"
        self.enclosures = [
            enclosures.enclose(number, purpose, attachment, read_file)
            for number, (purpose, attachment) in enumerate(printout.attachments, 1)
        ]
        self.attachment_marks = [Bookmark(f"attachment-{each.number}", each.title) for each in self.enclosures]

    def render(self) -> bytes:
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
        # The canvas stays open after the last flowable, for the attachments' pages.
        template._doSave = False  # type: ignore[attr-defined]
        template.build(list(self._story()), canvasmaker=SignableCanvas)
        canvas = template.canv
        assert isinstance(canvas, SignableCanvas)
        self._enclose(canvas)
        define_page_number(canvas, _LAST_PAGE, canvas.getPageNumber() - 1, _FOOTER_SIZE, right=False)
        canvas.save()
        files = {embedded.FILE_NAME: embedded.embed(self.printout, self.revision)} | {
            each.original_name: self.read_file(each.attachment.sha256)
            for each in self.enclosures
            if each.attachment.enclose_original
        }
        return enclosures.with_embedded_files(with_signature_fields(output.getvalue(), canvas.signature_fields), files)

    def _story(self) -> Iterator[Flowable]:
        marks = [Bookmark(sheet.key, sheet.title) for sheet, _ in self.printout.pages]
        review, amended = Bookmark("review", "Review sheet"), Bookmark("amendment", "What this amendment changes")
        if self.report.is_packet:
            yield from self._cover()
            yield from (PageBreak(), chapter_heading("Contents"), Spacer(0, 8))
            parts = (
                each
                for mark, (_, blocks) in zip(marks, self.printout.pages, strict=True)
                for each in (mark, *anchors(blocks))
            )
            yield from map(
                ContentsLine, (*([amended] if self.amendment else []), *parts, review, *self.attachment_marks)
            )
        if self.amendment:
            yield from (PageBreak(), amended, chapter_heading(amended.title))
            yield paragraph(
                f"Compared with revision {self.amendment.approved_revision}, which was approved.", style.NOTE
            )
            yield from text_listing(
                ["Where", "Entry", "As approved", "Now"], self.amendment.changes, [1.2, 1.2, 1.5, 1.5]
            )
        fresh_page = True
        for mark, (sheet, blocks) in zip(marks, self.printout.pages, strict=True):
            heading = [mark, chapter_heading(sheet.title, sheet.citation)]
            if self.report.is_packet:
                yield PageBreak() if fresh_page else Spacer(0, 26)
            else:
                authority = self.report.authority.removesuffix(".")
                about = f"{self.site or 'Unnamed site'} · {authority}. {self.report.notice}".strip()
                heading += [paragraph(about, style.NOTE), *self._unverified_notice()]
                heading += [*self._kept_notice(), *self._open_notice(), *self._draft_notice()]
                heading += self._unshown_notice()
            yield from self.printer.sheet(heading, blocks)
            fresh_page = any(isinstance(block, Signature) for block in blocks)
        if self.report.reviewed:
            yield from (PageBreak(), review, chapter_heading("Review sheet"))
        yield from review_sheet(self.printout, self.printer)
        yield paragraph(f"Made with Headland from workbook {embedded.identity_of(self.book)}.", style.NOTE)

    def _cover(self) -> Iterator[Flowable]:
        yield Spacer(0, 70)
        yield paragraph(self.printout.heading, style.COVER_LINE)
        yield paragraph(self.site[:200] or "Unnamed site", style.COVER_TITLE)
        yield chapter_heading("")
        yield paragraph(f"{self.report.authority} · {self.edition} · As of {self.book.as_of.text}", style.NOTE)
        yield Spacer(0, 16)
        yield from boxes(
            [(each.label, with_unit(each.text, each.unit)) for each in self.report.figures_of(self.book).values()]
        )
        yield from section_heading("Requirements")
        counted = tally(self.printout.findings)
        yield paragraph(
            f"{counted}. The review sheet lists each one." if counted else self.report.lacks(self.book), style.NOTE
        )
        yield from self._kept_notice()
        yield from self._draft_notice()
        yield from self._unshown_notice()
        yield from section_heading("Signatures")
        yield from text_listing(["Role", "Name", "Lines"], self._signers(), [1, 2, 3])
        yield from section_heading("About this document")
        yield paragraph(self.report.notice, style.NOTE)
        yield from self._unverified_notice()

    def _unverified_notice(self) -> Iterator[Flowable]:
        if self.report.reviewed and (count := len(self.printout.unverified)):
            yield paragraph(
                f"It relies on rule tables that have not been checked against the published rule ({count} in all). "
                "The review sheet lists them, and marks each status that one of them decided.",
                style.NOTE,
            )

    def _open_notice(self) -> Iterator[Flowable]:
        """A report with no cover would otherwise be signed pages before anything shows a failure."""
        unsettled = [each for each in self.printout.findings if each.status.is_open]
        if unsettled and self.report.reviewed and not self.printout.lacking:
            words = f"Still open: {tally(unsettled)}. The review sheet lists each one."
            yield paragraph(words, style.variant(style.STRONG, status=Status.NOT_MET))

    def _kept_notice(self) -> Iterator[Flowable]:
        if count := len(self.printout.settled):
            yield paragraph(
                f"It uses entries that another source in the workbook disagrees with ({count} in all). Each is "
                f"marked “(kept)”, and listed with both values and the reason under “{Settlement.title}”.",
                style.NOTE,
            )

    def _signers(self) -> Sequence[tuple[str, str, str]]:
        lines: dict[tuple[str, str], list[str]] = {}
        for signature in self.printout.signatures:
            signer = (signature.signed_as, signature.signer[0].text)
            lines.setdefault(signer, []).append(line_title(signature.line))
        return [(*signer, ", ".join(places)) for signer, places in lines.items()]

    def _draft_notice(self) -> Iterator[Flowable]:
        if count := len(self.printout.lacking):
            words = f"DRAFT. {self.report.draft_cause.capitalize()} ({count} in all), so this cannot be signed."
            yield paragraph(words, style.variant(style.STRONG, status=Status.NOT_MET))

    def _unshown_notice(self) -> Iterator[Flowable]:
        for each in self.enclosures:
            if each.problem:
                words = f"Attachment {each.number} is not shown. {each.problem}"
                yield paragraph(words, style.variant(style.STRONG, status=Status.NOT_MET))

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
        canvas.doForm(_LAST_PAGE)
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
