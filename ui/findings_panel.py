"""The findings beside the page: what is wrong, what would fix it, and the working."""

from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtCore import Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QFrame, QInputDialog, QTextBrowser

from core.edits import Edit
from core.findings import Explanation, Finding, tally
from core.verdicts import Status
from ui import theme
from ui.dialogs import guarded
from ui.session import Session
from ui.widgets.basics import label, stack

_MOST_SHOWN = 60
_REMEDIES_AT_FIRST = 3
_PAUSE_MS = 200


class FindingsPanel(QFrame):
    chosen = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.findings: list[Finding] = []
        self._opened: set[tuple[str, object]] = set()
        self._html = ""
        self._with_remedies = True
        self.setProperty("role", "panel")
        self.heading = label(role="heading")
        self.browser = QTextBrowser(openLinks=False)
        self.browser.setAccessibleName("Findings")
        self.browser.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.browser.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.browser.document().setDocumentMargin(0)
        self.browser.anchorClicked.connect(lambda url: guarded(self, lambda: self.follow(url.toString())))
        layout = stack(self.heading, self.browser)
        layout.setContentsMargins(14, 16, 3, 6)
        self.setLayout(layout)
        # Searching for remedies can take longer than a keystroke may, so it waits for a pause.
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._add_remedies)
        self.restyle()

    def restyle(self) -> None:
        document = self.browser.document()
        for status in Status:
            document.addResource(
                QTextDocument.ResourceType.ImageResource.value, QUrl(f"status:{status}"), theme.status_icon(status)
            )
        colors = "".join(f".{name} {{ color: {theme.color(name)}; }}" for name in (*Status, "muted"))
        document.setDefaultStyleSheet(
            f"p {{ margin: 2px 0 0 21px; }} a {{ color: {theme.color('accent')}; text-decoration: none; }}"
            f".first {{ margin: 14px 0 0 21px; text-indent: -21px; }}"
            f".title {{ color: {theme.color('text')}; font-weight: 600; }}"
            f".small {{ font-size: 13px; }} {colors}"
        )
        self._html = ""

    def show_findings(self, findings: Sequence[Finding], *, fresh_page: bool = False) -> None:
        self.findings = sorted(findings, key=lambda finding: finding.status.rank)
        unsettled = [finding for finding in findings if finding.status.is_open]
        self.heading.setText(tally(unsettled) or "Nothing is open")
        self._with_remedies = fresh_page
        if not fresh_page and any(finding.verdict.remedies for finding in unsettled):
            self._pause.start()
        self._render()
        if fresh_page:
            self.browser.verticalScrollBar().setValue(0)

    def follow(self, link: str) -> None:
        action, _, rest = link.partition(":")
        if action == "status":
            self._opened ^= {(action, Status(rest))}
            self._render()
            return
        number, _, remedy = rest.partition("/")
        finding = self.findings[int(number)]
        if action == "go":
            self.chosen.emit(finding)
        elif action == "apply":
            self.session.remedy(finding.remedies[int(remedy)])
        elif action == "explain":
            self._explain(finding)
        else:
            self._opened ^= {(action, finding.key)}
            self._render()

    def _add_remedies(self) -> None:
        self._with_remedies = True
        self._render()

    def _explain(self, finding: Finding) -> None:
        dialog = QInputDialog(self)
        dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
        dialog.setWindowTitle(finding.rule.title)
        dialog.setLabelText("Your explanation is printed beside the finding. It does not change the status.")
        dialog.setTextValue(finding.explanation.text.text)
        if dialog.exec():
            edit = Edit(self.session.book, f"Explain {finding.heading}")
            self.session.apply(edit.enter(finding.explanation, Explanation.text, dialog.textValue()))

    def _render(self) -> None:
        if (html := "".join(self._parts())) != self._html:
            bar = self.browser.verticalScrollBar()
            position, self._html = bar.value(), html
            self.browser.setHtml(html)
            bar.setValue(position)

    def _parts(self) -> Iterator[str]:
        settled = (Status.MET, Status.NOT_APPLICABLE)
        for status in Status:
            group = [(number, finding) for number, finding in enumerate(self.findings) if finding.status is status]
            if group and status in settled:
                # Numbers that pass are worth watching while they are typed; the rest stays folded.
                opened = ("status", status) in self._opened
                arrow = "▾" if opened else "▸"
                yield f'<p class="first"><a href="status:{status}">{arrow} {len(group)} {status.label.lower()}</a></p>'
                if not opened:
                    group = [each for each in group if status is Status.MET and self._is_watched(each[1])][:4]
            for number, finding in group[:_MOST_SHOWN]:
                yield from self._finding(number, finding)
            if len(group) > _MOST_SHOWN:
                yield f'<p class="first muted">And {len(group) - _MOST_SHOWN:,} more like these.</p>'

    def _is_watched(self, finding: Finding) -> bool:
        """Whether it is about the entry that was changed last, or is the sheet's own result."""
        if finding.comparison is None:
            return False
        done = self.session.workbook.done
        edited = {part for change in done[-1].changes[:1] for part in change.record.id.split("|")} if done else set()
        return finding.subject is None or finding.subject.id in edited

    def _finding(self, number: int, finding: Finding) -> Iterator[str]:
        status, heading, citation = finding.status, escape(finding.heading), escape(finding.citation)
        icon = f'<img src="status:{status}" width="16" height="16" style="vertical-align: middle">'
        yield f'<p class="first">{icon}&nbsp;&nbsp;<a class="title" href="go:{number}">{heading}</a></p>'
        yield f'<p class="small muted"><span class="{status}">{finding.status_words}</span> · {citation}</p>'
        yield f"<p>{escape(finding.message)} <b>{escape(finding.fix)}</b></p>"
        if explanation := finding.explanation.text.text:
            yield f"<p><i>{escape(explanation[:400])}</i></p>"
        remedies = finding.remedies if self._with_remedies and self.session.editable else ()
        shown = remedies if ("more", finding.key) in self._opened else remedies[:_REMEDIES_AT_FIRST]
        for index, remedy in enumerate(shown):
            apply = f'<a href="apply:{number}/{index}"><b>Apply</b></a>'
            yield f'<p class="small">• {escape(remedy.description)} {apply}</p>'
        links = (
            [f'<a href="more:{number}">{len(remedies) - len(shown)} more ways</a>']
            if len(shown) < len(remedies)
            else []
        )
        opened = ("working", finding.key) in self._opened
        if status is not Status.NEEDS_INPUT or not finding.missing:
            if finding.has_working:
                links.append(f'<a href="working:{number}">{"Hide working" if opened else "Working"}</a>')
            if self.session.editable:
                links.append(f'<a href="explain:{number}">Explain</a>')
        if links:
            yield f'<p class="small">{" · ".join(links)}</p>'
        if opened:
            yield from (
                f'<p class="small muted" style="margin-top: 5px">{escape(str(step))}</p>' for step in finding.working
            )
