"""An open workbook: the list of pages, the page, and its findings."""

import gc
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import wait
from contextlib import contextmanager
from functools import partial
from itertools import chain

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.errors import InputError
from core.files import faults
from core.layout.blocks import grid_cell_for, offered
from core.model.filings import Filing
from core.model.memo import OutOfTime
from core.programs.catalog import (
    all_findings,
    beside_the_steps,
    catalog_of,
    findings_on,
    jobs_of,
    program_sheets_of,
    programs_of,
    sheets_of,
)
from core.programs.evidence import quoted_in
from core.programs.sheets import Sheet
from core.rules.findings import Finding
from core.rules.verdicts import Status
from core.values.traced import Place, PlaceKey
from reports.documents.catalog import document_of, report_of
from reports.filing.rechecking import Recheck
from ui.pages.history import HistoryPage
from ui.pages.overview import BROKEN, OverviewPage, standing_of
from ui.pages.page import BlockPage, BrokenPage, Page
from ui.pages.reports import ReportsPage
from ui.pages.rule_tables import RuleTablesPage
from ui.pages.sheet import SheetPage
from ui.session import Session
from ui.shell.contents import Line, Part, contents, document_key
from ui.shell.findings_panel import FindingsPanel
from ui.shell.leading import lead_to_entry
from ui.shell.marks import marks_of
from ui.shell.sidebar import Sidebar
from ui.shell.step_bar import StepBar
from ui.shell.tab_order import step_focus
from ui.shell.what_if import TrialBar
from ui.widgets.basics import Banner, button, row, stack
from ui.widgets.table_model import Marks
from worksheets.shared.map.pages import SITE_MAP

_OWN_PAGES: dict[str, tuple[str, Callable[[Session], Page]]] = {
    "reports": ("Reports and signing", ReportsPage),
    "rule-tables": ("Rule tables", RuleTablesPage),
    "history": ("History", HistoryPage),
}
_IDLE_MS = 1200
_SLICE_SECONDS, _PATIENCE_SECONDS, _OPENING_SECONDS = 0.025, 0.12, 0.5


class Workspace(QWidget):
    copy_wanted = Signal()

    def __init__(self, session: Session, review: Recheck | None = None, bar: TrialBar | None = None) -> None:
        """A filing under review has pages of its own. Changes that are only being tried cannot be signed."""
        super().__init__()
        self.session, self.review, self.bar = session, review, bar
        self.programs = programs_of(session.book)
        self.jobs = jobs_of(session.book)
        self._documents = {document_key(job): job for job in self.jobs}
        self._beside: Sequence[Sheet] = ()
        self.pages: dict[str, Page] = {}
        self.broken: dict[str, str] = {}
        """Why each page that met an error when it was last shown cannot be shown."""
        self.sidebar, self.stack, self.panel = Sidebar(), QStackedWidget(), FindingsPanel(session)
        self._rescues = (
            button("Try again", session.retry, "link"),
            button("Save a copy…", self.copy_wanted.emit, "link"),
        )
        self.banner, self.fault = Banner(*self._rescues), Banner()
        self.panel.setFixedWidth(310)
        self.step_bar = StepBar(self._take_step)
        self.middle = stack(*filter(None, [bar]), self.banner, self.fault, self.stack, self.step_bar, spacing=0)
        self.middle.setStretchFactor(self.stack, 1)
        self.setLayout(row(self.sidebar, self.middle, self.panel, spacing=0))
        self._last_problem: tuple[Sequence[object], int, Page | None] = ((), 0, None)
        """The keys of the findings that were open, the one gone to, and its page."""
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle.timeout.connect(self._try_marking_filings)
        self._resume = QTimer(self, singleShot=True, interval=0)
        self._resume.timeout.connect(self._carry_on)
        self.checking = Banner()
        # Below the page, so that what is under the pointer stays put when it appears.
        self.middle.addWidget(self.checking)

        self._list_pages("overview")
        self.sidebar.chosen.connect(self._open)
        self.sidebar.went_in.connect(lambda: self.page.focus_first())
        self.panel.chosen.connect(self._follow)
        self.panel.entry_chosen.connect(partial(lead_to_entry, self))
        session.changed.connect(self.refresh)
        session.typed.connect(self._resume.stop)
        session.typed.connect(self.show_findings)
        session.failed.connect(self._show_failure)
        session.led_to.connect(self._focus_on)
        self._show_failure("")
        self.go_to("overview")

    @property
    def page(self) -> Page:
        page = self.stack.currentWidget()
        assert isinstance(page, Page)
        return page

    @property
    def key(self) -> str:
        return next(key for key, page in self.pages.items() if page is self.page)

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab goes from a page's last entry straight to Next, and only then to what stands around the page."""
        notices = [self.page.banner] if isinstance(self.page, SheetPage) else []
        way_on = [self.step_bar.next, self.step_bar.back]
        parts = [self.sidebar, self.stack, *way_on, *notices, *filter(None, [self.bar]), self.banner, self.panel]
        return step_focus(self.window(), parts, onward=next) or super().focusNextPrevChild(next)

    def _list_pages(self, in_view: str) -> None:
        book = self.session.book
        first = [Line("overview", "Review"), Line("pdf", "The PDF")] if self.review else [Line("overview", "Overview")]
        own = ["rule-tables"] if self.review else ["rule-tables", "history"] if self.bar else list(_OWN_PAGES)
        sheets = contents(book, self._beside, catalog_of(book).sheets.get(in_view), signing="reports" in own)
        last = [Line(key, _OWN_PAGES[key][0]) for key in own]
        self.sidebar.show_parts([Part("", first), *sheets, Part("Workbook", last)])
        self.step_bar.show_step(self.sidebar.steps, self.sidebar.key)

    def _take_step(self, by: int) -> None:
        """The last answer may have brought up the next step."""
        self.session.end_typing()
        self.session.settle()
        self.step_page(by)
        self.page.focus_first()

    def _reachable(self) -> list[Sheet]:
        """The pages in view, and then those that a job leaves out, to which a finding or a link may still lead."""
        return list(dict.fromkeys([*sheets_of(self.session.book), *program_sheets_of(self.session.book)]))

    def go_to(self, key: str) -> None:
        if key not in self.sidebar.lines and any(sheet.key == key for sheet in self._reachable()):
            self._list_pages(key)
        if key not in self.sidebar.lines:
            raise InputError(
                "That needs the workbook itself. A filing's own pages are under “The PDF”."
                if self.review
                else "That needs the workbook itself. First keep or discard the changes that you are trying."
            )
        self.sidebar.setCurrentItem(self.sidebar.lines[key])

    def go_to_report(self) -> None:
        """To the one that prints this page, if one does, or else to the first job's document."""
        page, steps, book = self.page, self.sidebar.steps, self.session.book
        if isinstance(page, ReportsPage):
            return
        edited = done[-1].changes[0].new if (done := self.session.workbook.done) else None
        report = report_of(book, page.sheet, edited) if isinstance(page, SheetPage) else None
        job = steps.job if steps else None if report else next(iter(self.jobs), None)
        self.go_to(document_key(job) if job else "reports")
        if report and isinstance(self.page, ReportsPage):
            self.page.choose(report)

    def go_to_findings(self) -> None:
        self.page.show_panel(True)
        self.panel.browser.setFocus()

    def step_page(self, by: int) -> None:
        keys = list(self.sidebar.lines)
        self.go_to(keys[(keys.index(self.sidebar.key) + by) % len(keys)])
        self.sidebar.setFocus()

    def go_to_place(self, keys: Sequence[PlaceKey], first: str = "") -> bool:
        """Go to the first of these places that some page offers, trying one page before the others."""
        book = self.session.book
        sheets = sorted(self._reachable(), key=lambda sheet: sheet.key != first)
        for sheet in sheets:
            key = None
            with self._blaming(sheet.key):
                on_the_page = set(offered(sheet.blocks(book), keys))
                key = next((key for key in keys if key in on_the_page), None)
            if key:
                self.go_to(sheet.key)
                return isinstance(self.page, BlockPage) and self.page.focus_on(key)
        return False

    def _key_of(self, place: Place) -> PlaceKey:
        """A missing row is entered in a grid, where one has a cell for it."""
        for sheet in () if place.field else self._reachable():
            with self._blaming(sheet.key):
                if key := grid_cell_for(sheet.blocks(self.session.book), place.record):
                    return key
        return place.key

    def go_to_finding(self, finding: Finding, start: int = 0) -> None:
        book = self.session.book
        having = [sheet for sheet in self._reachable() if finding.rule in sheet.rules]
        showing = (sheet for sheet in having if any(each.key == finding.key for each in findings_on(book, sheet)))
        home = next((sheet.key for sheet in chain(showing, having)), "overview")
        # Of all that a failure rests on, what its mildest remedy would change is the likeliest to need changing.
        remedied = finding.remedies[0].places if not finding.missing and finding.remedies else []
        keys = [self._key_of(place) for place in (*remedied, *finding.places)]
        if not ((start and self.go_to_place([keys[start]], home)) or self.go_to_place(keys, home)):
            self.go_to(home)

    def _follow(self, finding: Finding, start: int) -> None:
        """A failure that quotes another finding leads to that one, on its own page."""
        self.go_to_finding((not start and quoted_in(finding)) or finding, start)

    def next_problem(self, by: int = 1) -> None:
        findings = [finding for finding in all_findings(self.session.book) if finding.status.is_open]
        if not findings:
            self.session.reported.emit("No rule has an open finding.")
            return
        before, position, page = self._last_problem
        keys = [finding.key for finding in findings]
        if page is not self.page:
            here = {finding.key for finding in self.page.findings() or ()}
            position = next((index for index, each in enumerate(keys) if each in here), 0)
        else:
            # One entry can settle several findings, so the way on is from the nearest that is still open.
            places: dict[object, int] = {key: index for index, key in enumerate(keys)}
            passed = before[position::-1] if by > 0 else before[position:]
            position = next((places[key] + by for key in passed if key in places), min(0, by))
        finding = findings[position % len(findings)]
        self.go_to_finding(finding)
        self._last_problem = (keys, position % len(findings), self.page)
        self.session.reported.emit(f"{finding.status.label}: {finding.heading}")

    @contextmanager
    def _blaming(self, key: str) -> Iterator[None]:
        """An error is one page's. That page is withheld, since what it still shows is out of date."""
        try:
            yield
        except Exception as error:
            self._blame(key, error)
            self._show_fault()

    def _blame(self, key: str, error: Exception) -> None:
        self.broken[key] = f"This page cannot be shown. {faults.explained(error, 'here')}"
        self.sidebar.show_status(key, *BROKEN)

    def _show_fault(self) -> None:
        self.fault.say(self.broken.get(self.key, ""))
        self.page.setVisible(self.key not in self.broken)

    def _refresh_page(self, marks: Marks) -> None:
        if not isinstance(self.page, BrokenPage):
            if self.broken.pop(self.key, None) and self.key not in catalog_of(self.session.book).sheets:
                self.sidebar.show_status(self.key, None)
            with self._blaming(self.key):
                self.page.refresh(marks)
        self._show_fault()

    def _in_time(self, work: Callable[[], object]) -> bool:
        """A long log is checked a slice at a time, so that the window goes on taking entries."""
        patience = _PATIENCE_SECONDS if self.isVisible() else _OPENING_SECONDS
        try:
            with self.session.book.memo.within(patience if self.checking.isHidden() else _SLICE_SECONDS):
                work()
        except OutOfTime:
            self.checking.say(
                "Checking the records again. Until that is done, a status on this page may be out of date."
            )
            self._resume.start()
            return False
        return True

    def _carry_on(self) -> None:
        if self._in_time(partial(all_findings, self.session.book)):
            self.refresh()

    def refresh(self, *, fresh_page: bool = False) -> None:
        try:
            self._refresh(fresh_page)
        except Exception as error:
            # It was met in checking the whole workbook, so no page's tick is known to hold.
            for key in self.sidebar.lines:
                self.sidebar.show_status(key, None)
            self.step_bar.progress.clear()
            self._blame(self.key, error)
            self._show_fault()
            self.panel.withhold(BROKEN[2])

    def _refresh(self, fresh_page: bool) -> None:
        if not self._in_time(partial(all_findings, self.session.book)):
            self._list_pages(self.sidebar.key)
            self.step_bar.progress.clear()
            for sheet in self.sheets_in_view():
                self.sidebar.show_status(sheet.key, None)
            self._in_time(partial(self._refresh_page, {}))
            self.show_findings()
            return
        if not self.checking.isHidden():
            self.checking.say("")
            # What a long check leaves behind lasts, and every full collection would stop to scan it all.
            gc.freeze()
        self._refresh_page(marks_of(all_findings(self.session.book)))
        self.show_findings(with_remedies=True)
        self._beside = list(beside_the_steps(self.session.book))
        self._list_pages(self.sidebar.key)
        self.step_bar.show_progress(self.session.book, self.sidebar.steps)
        for sheet in self.sheets_in_view():
            self.sidebar.show_status(sheet.key, *standing_of(self.session.book, sheet, self.broken))
        if fresh_page:
            self.panel.browser.verticalScrollBar().setValue(0)
        if self.bar:
            self.bar.refresh()
        if "reports" in self.sidebar.lines:
            self._idle.start()

    def sheets_in_view(self) -> list[Sheet]:
        sheets = catalog_of(self.session.book).sheets
        return [sheets[key] for key in self.sidebar.lines if key in sheets]

    def show_findings(self, *, with_remedies: bool = False) -> None:
        """All that a keystroke waits for. The layout, other sheets and the search for remedies wait for a pause."""
        with self._blaming(self.key):
            if self._in_time(self.page.findings):
                listed = self.page.findings()
                is_followed = self.panel.followed is not None and isinstance(self.page, SheetPage)
                self.panel.setVisible((listed is not None or is_followed) and self.page.shows_panel)
                self.panel.show_findings(listed or (), with_remedies=with_remedies)
            else:
                self.panel.withhold("Checking…")
        if self.key in self.broken:
            self.panel.withhold(BROKEN[2])

    def retire(self) -> None:
        """Stop following the session, which goes on in another workspace."""
        self._idle.stop()
        self._resume.stop()
        self.session.changed.disconnect(self.refresh)
        self.session.typed.disconnect(self._resume.stop)
        self.session.typed.disconnect(self.show_findings)

    def restyle(self) -> None:
        self.panel.restyle()
        self.refresh(fresh_page=True)

    def _open(self, line: str) -> None:
        job = self._documents.get(line)
        key = "reports" if job else line
        self._last_problem = ((), 0, None)
        if key not in self.pages:
            try:
                self.pages[key] = self._make(key)
            except Exception as error:
                self.pages[key] = BrokenPage(self.session)
                self._blame(key, error)
            self.stack.addWidget(self.pages[key])
        if self.stack.isAncestorOf(self.focusWidget() or self):
            # Qt would hand the focus to whichever of the new page's buttons was made first.
            self.sidebar.setFocus()
        self.stack.setCurrentWidget(self.pages[key])
        self.refresh(fresh_page=True)
        if job and isinstance(self.page, ReportsPage):
            with self._blaming(key):
                if report := document_of(self.session.book, job):
                    self.page.choose(report)

    def _make(self, key: str) -> Page:
        if self.review and key in ("overview", "pdf"):
            from ui.pages.review import PdfPage, ReviewPage

            return (PdfPage if key == "pdf" else ReviewPage)(self.session, self.review)
        if key == "overview":
            return OverviewPage(self.session, self.go_to, self.next_problem, self.go_to_report, self.broken)
        if key == SITE_MAP.key:
            from ui.map.page import MapPage

            return MapPage(self.session, self.go_to)
        if key in _OWN_PAGES:
            return _OWN_PAGES[key][1](self.session)
        sheet = catalog_of(self.session.book).sheets[key]
        if sheet.is_outline:
            from ui.writing.page import WritingPage

            return WritingPage(self.session, sheet, self._check_tables)
        return SheetPage(self.session, sheet, self._check_tables)

    def _focus_on(self, keys: Sequence[PlaceKey]) -> None:
        if isinstance(self.page, BlockPage):
            any(map(self.page.focus_on, keys))

    def _check_tables(self, ids: Sequence[str]) -> None:
        self.go_to("rule-tables")
        if isinstance(self.page, RuleTablesPage):
            self.page.select(ids)

    def _show_failure(self, cause: str) -> None:
        read_only = self.session.workbook.read_only
        words = f"Read-only. {read_only} File › Save a copy makes one that you can change."
        self.banner.say("" if self.review else words if read_only else cause)
        for each in self._rescues:
            each.setVisible(bool(self.session.held))

    def _try_marking_filings(self) -> None:
        with self._blaming("reports"):
            self._mark_filings()

    def _mark_filings(self) -> None:
        book = self.session.book
        latest = {
            (filing.report.value, filing.subject.value): filing
            for filing in sorted(book.rows(Filing), key=lambda f: f.revision.value or 0)
        }
        if not wait([comparison := self.session.changes_since_filings()], _PATIENCE_SECONDS).done:
            self.sidebar.show_status("reports", None, 0, "Comparing the filings with the workbook")
            self._idle.start()
            return
        changes = comparison.result()
        if stale := sum(bool(changes[filing.id]) for filing in latest.values()):
            self.sidebar.show_status("reports", Status.NOT_MET, stale, "A filing is out of date")
        elif any(filing.awaiting.value for filing in latest.values()):
            self.sidebar.show_status("reports", Status.NEEDS_INPUT, 0, "Signatures are still needed")
        else:
            self.sidebar.show_status(
                "reports", Status.MET if latest else None, 0, "Signed, and up to date" * bool(latest)
            )
