"""Reports and signing: preview a report, save it, sign it, and see the filings that the workbook keeps."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QCheckBox, QListWidget, QPlainTextEdit, QWidget

from core import limits
from core.errors import InputError, NotSaved
from core.files import faults
from core.files.attachments import FileReader
from core.files.disk import read_file
from core.model.book import Book
from core.model.filings import Filing, Signing
from core.model.history import Difference
from core.programs.catalog import catalog_of
from core.rules.figures import Figure
from core.rules.findings import tally
from core.rules.verdicts import Status
from reports.documents.catalog import reports_of
from reports.documents.definition import Report
from reports.documents.embedded import Embedded, read_embedded
from reports.documents.parts import Authored, flattened
from reports.documents.printout import Printout
from reports.filing import filings
from ui import theme
from ui.background import Latest, in_background, wait_for
from ui.dialogs import messages, narrative, signing
from ui.dialogs.figures import FiguresDialog, unchecked_words
from ui.pages.page import Page
from ui.session import Session
from ui.widgets.basics import Banner, button, frame, label, row, stack
from ui.widgets.controls import Combo
from ui.widgets.practice import LetterheadOffer
from ui.widgets.preview import Preview
from ui.widgets.span_choice import SpanChoice
from ui.widgets.table_model import Marks

if TYPE_CHECKING:
    from reports.forms.filling import MappedForm

_FIRST_LINE, _KEPT_LINE, _KEPT_IN_VIEW = 32, 76, 3
_SITE_IN_A_NAME = 50


def _signatures(filing: Filing) -> str:
    if not filing.signed_by.value:
        return f"{filing.signing.text}."
    return f"Signed by {filing.signed_by.text.removesuffix('.')}." + (
        f" Still to sign: {filing.awaiting.text}." if filing.awaiting.value else ""
    )


def _version_words(filing: Filing, *, stale: bool = False) -> str:
    return f"Revision {filing.revision.text}{' · OUT OF DATE' * stale} · {filing.kept.text}\n{_signatures(filing)}"


class _Current(NamedTuple):
    """The report as the workbook stands, with everything about it that is slow to find."""

    printout: Printout
    lacking: list[str]
    unverified: list[Figure]
    signed: Filing | None
    unsettled: list[str]
    tally: str

    @classmethod
    def of(cls, book: Book, report: Report, read_file: FileReader) -> _Current:
        printout, signed = Printout(book, report), filings.signed_so_far(book, report, read_file)
        unsettled = [finding for finding in printout.findings if finding.status.is_open]
        listed = [f"• {finding}" for finding in unsettled]
        return cls(printout, printout.lacking, printout.unverified, signed, listed, tally(unsettled))


class ReportsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.reports: list[Report] = []
        self.changes: dict[str, list[Difference]] = {}
        self.kept: list[Filing] = []
        self.forms: dict[str, MappedForm] = {}
        """The agency's blank, if any, on which each report is printed."""
        self._previewed: object = None
        self._checked = Latest[_Current]()
        self._later = QTimer(self, singleShot=True, interval=0)
        self.choice, self.standing, self.preview = Combo(), label(), Preview()
        self.choice.setAccessibleName("Report")
        self.choice.activated.connect(lambda: self.refresh({}))
        self.dates = SpanChoice()
        self.dates.chosen.connect(lambda span: self._list(self.report.about(span.key)))
        self.versions = QListWidget()
        self.versions.setWordWrap(True)
        self.versions.setIconSize(QSize(16, 16))
        self.versions.setSpacing(2)
        self.versions.setAccessibleName("Versions")
        self.versions.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.versions.currentRowChanged.connect(lambda: self._later.start())
        self.details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName("Details")
        self.sign, self.save = button("Sign…", self._sign, "primary"), button("Save PDF…", self._save)
        self.verify = button("Verify", lambda: signing.show_verification(self, self._name(), self._content()))
        self.word = button("Save for Word…", self._save_word, "link")
        self.scan = button("Add its ink scan…", self._add_scan, "link")
        self.returned = button("Add a PDF signed elsewhere…", self._add_returned, "link")
        self.word_back = button("Import Word edits…", partial(narrative.import_narrative, self, session), "link")
        self.again = button("Start the signatures again", self._start_again, "link")
        self.check = button("Check…", self._check_figures, "link")
        self.unchecked = Banner(self.check)
        self.fill = button("Fill the State's blank…", self._choose_form, "link")
        self.own_pages = button("Use Headland's own pages", lambda: self._use_form(None), "link")
        self.earlier = QCheckBox("List earlier copies too")
        self.earlier.clicked.connect(lambda: self.refresh({}))
        self.letterhead = LetterheadOffer(session)
        card = stack(
            self.choice,
            self.dates,
            self.versions,
            self.earlier,
            self.standing,
            self.details,
            self.unchecked,
            row(self.sign, self.save, self.verify),
            row(self.returned, self.scan, None, spacing=0),
            row(self.fill, self.own_pages, None, spacing=0),
            row(self.word, self.word_back, None, spacing=0),
            row(self.again, None),
            self.letterhead,
            margins=(14, 14),
        )
        side = QWidget()
        side.setLayout(stack(label("Reports and signing", "title"), frame("card", card)))
        side.setFixedWidth(390)
        self.setLayout(row(side, self.preview, spacing=16, margins=(18, 14)))
        self.preview.take_page_keys(self)
        self._later.timeout.connect(self._show_if_seen)

    @property
    def report(self) -> Report:
        return self.reports[self.choice.currentIndex()]

    @property
    def filing(self) -> Filing | None:
        """The kept copy that is chosen; None for the report as it stands."""
        return self.kept[self.versions.currentRow() - 1] if self.versions.currentRow() > 0 else None

    def choose(self, report: Report) -> None:
        """A year or batch that was chosen for the same kind of report stays chosen."""
        if report.name != self.report.name:
            self.choice.setCurrentIndex(self.reports.index(report))
            self.refresh({})

    def show_report(self, report: Report) -> None:
        """For its own year or batch."""
        self._list(report)

    def refresh(self, marks: Marks) -> None:
        self._list(self.report if self.reports else None)

    def _list(self, chosen: Report | None) -> None:
        """List the reports, and the versions of the one that is chosen."""
        book = self.session.book
        self.reports = reports_of(book, also=chosen)
        self.letterhead.refresh()
        self.choice.clear()
        self.choice.addItems([report.heading(book) for report in self.reports])
        self.choice.setCurrentIndex(self.reports.index(chosen) if chosen in self.reports else 0)
        self.dates.show_span(self.report.span)
        copies = filings.filings_of(book, self.report)
        latest = {each.id if each.signing.value is Signing.INK else each.revision.value: each for each in copies}
        self.earlier.setVisible(len(latest) < len(copies))
        self.kept = [each for each in reversed(copies) if self.earlier.isChecked() or each in latest.values()]
        self.versions.clear()
        self.versions.addItem("The workbook as it stands")
        self.versions.addItems([_version_words(filing) for filing in self.kept])
        self.versions.setMaximumHeight(_FIRST_LINE + _KEPT_LINE * min(len(self.kept), _KEPT_IN_VIEW))
        self.versions.setCurrentRow(0)

    def _show_if_seen(self) -> None:
        try:
            if self.isVisible():
                messages.guarded(self, self._show_version)
        except Exception as error:
            self._show_only(faults.explained(error, "in this report"))

    def _show_only(self, words: str) -> None:
        self.sign.setEnabled(False)
        self.standing.setText(words)
        self.details.clear()
        self.unchecked.say("")
        self.preview.load("", b"")
        self._previewed = None

    def _mark_versions(self) -> None:
        for index, filing in enumerate(self.kept, 1):
            stale = bool(self.changes[filing.id])
            status = Status.NOT_MET if stale else Status.NEEDS_INPUT if filing.awaiting.value else Status.MET
            self.versions.item(index).setText(_version_words(filing, stale=stale))
            self.versions.item(index).setIcon(QIcon(theme.status_icon(status)))

    def _state(self) -> object:
        return self.report, self.session.edits, self.session.book.as_of.value

    def _current(self) -> _Current:
        book, read = self.session.book, self.session.workbook.store.file
        checking = self._checked.of(self._state(), lambda: partial(_Current.of, book.copy(), self.report, read))
        return wait_for(self, "Checking the report…", checking)

    def _show_version(self) -> None:
        try:
            self.changes = wait_for(self, "Comparing the filings…", self.session.changes_since_filings())
            self._mark_versions()
            current = self._current()
        except messages.Cancelled:
            self._show_only("This was canceled. Choose the report again to see it.")
            return
        filing, printout, signed = self.filing, current.printout, current.signed
        if filing:
            self._describe_kept(filing)
        else:
            self._describe_current(current)
        self.unchecked.say("" if filing else unchecked_words(len(current.unverified)))
        self.check.setEnabled(self.session.editable)
        finished = signed is not None and not signed.awaiting.value
        self.sign.setEnabled(
            self.session.editable
            and filing in (None, signed)
            and bool(printout.signatures)
            and not (current.lacking or finished)
        )
        self.again.setVisible(self.session.editable and signed is not None)
        for of_signing in (self.sign, self.verify, self.returned, self.scan, self.fill):
            of_signing.setVisible(bool(printout.signatures))
        self.own_pages.setVisible(self.report.name in self.forms)
        self.word.setEnabled(filing is None)
        has_prose = any(isinstance(part, Authored) for part in flattened(printout.parts))
        self.word_back.setVisible(has_prose and self.session.editable)
        self.scan.setEnabled(self.session.editable and filing is not None)
        self.verify.setEnabled(filing is None or filing.signing.value is not Signing.INK)
        picture = filing is not None and filings.file_of(filing).kind == "image"
        self._content(picture=picture)

    def _describe_kept(self, filing: Filing) -> None:
        changes = self.changes[filing.id]
        self.standing.setText(
            "Out of date. These have changed since:" if changes else "Up to date, and kept unchanged."
        )
        self.details.setPlainText("\n".join(f"• {change}" for change in changes))

    def _describe_current(self, current: _Current) -> None:
        printout, signed, unsettled = current.printout, current.signed, current.unsettled
        if not (printout.signatures or printout.report.reviewed):
            self.standing.setText("This is not signed. Save the PDF to print it.")
            self.details.setPlainText("\n".join(unsettled))
            return
        if current.lacking:
            self.standing.setText("DRAFT. It can be signed once these are settled:")
            self.details.setPlainText("\n\n".join(f"• {reason}" for reason in current.lacking))
            return
        ready = (
            f"It can be signed, and will list what is still open: {current.tally}."
            if unsettled
            else "Ready to sign. Nothing is open."
        )
        self.standing.setText(_signatures(signed) if signed else ready)
        ways = "To sign in ink, save the PDF and print it. To sign digitally, each signer chooses Sign in turn."
        if signed:
            ways = (
                "The next signer can choose Sign here. Or save the PDF to send it on."
                if signed.awaiting.value
                else "Every line is signed. Save the PDF to file it."
            )
        self.details.setPlainText("\n".join([*unsettled, *([""] if unsettled else []), ways]))

    def _content(self, *, picture: bool = False) -> bytes:
        """The chosen version, made and previewed if it is not already."""
        filing, read, form = self.filing, self.session.workbook.store.file, self.forms.get(self.report.name)
        wanted = filing.id if filing else self._state()
        if wanted != self._previewed:
            self._previewed = None
            self.preview.load("", b"")
            kept = filing or self._current().signed
            make = partial(_kept_pdf, kept, read) if kept else self._printing(form)
            content = in_background(self, "Preparing the report…", make)
            self.preview.load(self._name(), content, picture=picture)
            self._previewed = wanted
        return self.preview.pages.content

    def _printing(self, form: MappedForm | None) -> Callable[[], bytes]:
        return partial(filings.fresh_pdf, self._current().printout, self.session.workbook.store.file, form)

    def _name(self) -> str:
        book = self.session.book
        if filing := self.filing:
            return filings.file_of(filing).name
        site = (catalog_of(book).site_name(book) or self.session.workbook.path.stem)[:_SITE_IN_A_NAME]
        return f"{' '.join(filter(None, [site, self.report.name, self.report.subject_name(book)]))}.pdf"

    def _keep(self, name: str, pdf: bytes, *, may_cancel: bool = False) -> None:
        """Cancelling would lose a signature just made, or leave a saved PDF that the workbook does not know of."""
        book = self.session.book.copy()
        edit = in_background(
            self, "Checking the PDF…", lambda: filings.keep_pdf(book, name, pdf), may_cancel=may_cancel
        )
        self.session.apply(edit, undoable=False)

    def _save(self) -> None:
        self.session.require_saved()
        content, issuing = self._content(), self.filing is None and not self._current().lacking
        path = messages.save_as(
            self, "Save the report", self._name(), messages.ATTACHMENTS if self.filing else messages.PDFS, content
        )
        if issuing and self.session.editable:
            self._keep(path.name, content)
        self.session.reported.emit(f"Wrote {path}")

    def _save_word(self) -> None:
        self.session.require_saved()
        book, report, read = self.session.book.copy(), self.report, self.session.workbook.store.file
        content = in_background(self, "Preparing the report…", lambda: filings.word_copy(Printout(book, report), read))
        name = f"{self._name().removesuffix('.pdf')}.docx"
        path = messages.save_as(self, "Save an unsigned copy for Word", name, messages.WORD_FILES, content)
        self.session.reported.emit(f"Wrote {path}")

    def _check_figures(self) -> None:
        """A correction can change a finding or bring other figures into play, so the report is shown again."""
        self.session.require_saved()
        if (current := self._current()).unverified:
            dialog = FiguresDialog(self, self.session, current.unverified, signed=current.signed is not None)
            if dialog.exec():
                self.refresh({})
            dialog.deleteLater()

    def _sign(self) -> None:
        from reports.filing.verifying import State, verify

        self.session.require_saved()
        pdf, name = self._content(), self._name()
        lines = in_background(self, "Checking the signatures…", lambda: verify(pdf, name)).lines
        unsigned = [line.name for line in lines if line.state is State.UNSIGNED]
        catalog = catalog_of(self.session.book)

        def read() -> tuple[Embedded, Printout]:
            return (issued := read_embedded(catalog, pdf, name)), issued.printout

        issued, _ = in_background(self, "Reading the report…", read)
        dialog = signing.SignDialog(self, pdf, issued, unsigned, len(self._current().unverified))
        result = dialog.exec()
        dialog.deleteLater()
        if result == dialog.CHECK_FIRST:
            self._check_figures()
        try:
            if dialog.signed:
                self._keep(name, dialog.signed)
        except NotSaved as error:
            messages.ask(self, f"{error} Save the signed PDF as a file, and add it here later.", "Save PDF…")
            self._rescue_signed(name, dialog.signed)

    def _rescue_signed(self, name: str, pdf: bytes) -> None:
        """Save a signed PDF that exists nowhere else. A refused place is asked for again, or the signature is lost."""
        while True:
            try:
                messages.save_as(self, "Save the signed PDF", name, messages.PDFS, pdf)
            except InputError as error:
                messages.ask(self, str(error), "Save PDF…")
            else:
                return

    def _choose_form(self) -> None:
        from ui.dialogs.forms import choose_form

        self._use_form(choose_form(self, self.session.book.copy(), self.report))

    def _use_form(self, form: MappedForm | None) -> None:
        """A signed copy is shown in place of a fresh print, so a change of form starts the signatures again."""
        if self._current().signed:
            self._issue_unsigned(form)
        self.forms = {name: each for name, each in (self.forms | {self.report.name: form}).items() if each}
        self._previewed = None
        self.refresh({})

    def _start_again(self) -> None:
        self._issue_unsigned(self.forms.get(self.report.name))

    def _issue_unsigned(self, form: MappedForm | None) -> None:
        messages.ask(self, "Everyone will have to sign again. The signed copies stay in the workbook.", "Start again")
        self._keep(self._name(), in_background(self, "Preparing the report…", self._printing(form)))

    def _add_returned(self) -> None:
        path = messages.choose_file(self, "Add a PDF that was signed elsewhere", messages.PDFS)
        self._keep(path.name, read_file(path, limits.DOCUMENT_BYTES), may_cancel=True)

    def _add_scan(self) -> None:
        book, filing = self.session.book, self.filing
        assert filing
        path = messages.choose_file(self, f"Add the ink scan of revision {filing.revision.text}", messages.ATTACHMENTS)
        printed = filings.issued_data(book, filing, self.session.workbook.store.file)
        self.session.apply(
            filings.keep_scan(book, printed, path.name, read_file(path, limits.DOCUMENT_BYTES)), undoable=False
        )


def _kept_pdf(filing: Filing, read: FileReader) -> bytes:
    """The workbook may have come from someone else, with anything in a filing's place."""
    from core.files.pdfium import try_drawing

    file = filings.file_of(filing)
    content = read(file.sha256)
    if file.kind == "pdf":
        try_drawing(content, file.name)
    return content
