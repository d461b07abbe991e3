"""The findings beside the page: what is wrong, what would fix it, and the working."""

from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QFrame, QInputDialog, QSizePolicy, QTextBrowser

from core.edits import Edit
from core.findings import Explanation, Finding, tally
from core.verdicts import Status
from ui import theme
from ui.dialogs import guarded
from ui.session import Session
from ui.widgets.basics import label, stack

_MOST_SHOWN = 60
_REMEDIES_AT_FIRST = 3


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
        self.heading = label(role="strong")
        self.heading.setFixedHeight(22)
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.heading.setWordWrap(False)
        self.browser = QTextBrowser(openLinks=False)
        self.browser.setAccessibleName("Findings")
        self.browser.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.browser.document().setDocumentMargin(0)
        self.browser.anchorClicked.connect(lambda url: guarded(self, lambda: self.follow(url.toString())))
        layout = stack(self.heading, self.browser)
        layout.setContentsMargins(14, 16, 3, 6)
        self.setLayout(layout)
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

    def show_findings(self, findings: Sequence[Finding], *, with_remedies: bool) -> None:
        self.findings = sorted(findings, key=lambda finding: finding.status.rank)
        unsettled = [finding for finding in findings if finding.status.is_open]
        self.heading.setText(tally(unsettled) or "Nothing is open")
        self._with_remedies = with_remedies
        self._render()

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
        if (comparison := finding.comparison) is None:
            return False
        if finding.subject is None:
            return True
        done, place = self.session.workbook.done, comparison.actual.place
        edited = done[-1].changes[0].record.id if done else ""
        return finding.subject.id in edited.split("|") and (place is None or place.key == done[-1].typing)

    def _finding(self, number: int, finding: Finding) -> Iterator[str]:
        status, heading, citation = finding.status, escape(finding.heading), escape(finding.citation)
        icon = f'<img src="status:{status}" width="16" height="16" style="vertical-align: middle">'
        yield f'<p class="first">{icon}&nbsp;&nbsp;<a class="title" href="go:{number}">{heading}</a></p>'
        yield f'<p class="small muted"><span class="{status}">{finding.status_words}</span> · {citation}</p>'
        yield f'<p>{escape(finding.message)} <span class="title">{escape(finding.fix)}</span></p>'
        if explanation := finding.explanation.text.text:
            yield f"<p><i>{escape(explanation[:400])}</i></p>"
        remedies = finding.remedies if self._with_remedies and self.session.editable else ()
        shown = remedies if ("more", finding.key) in self._opened else remedies[:_REMEDIES_AT_FIRST]
        for index, remedy in enumerate(shown):
            apply = f'<a style="font-weight: 600" href="apply:{number}/{index}">Apply</a>'
            yield f'<p class="small">{apply} · {escape(remedy.description)}</p>'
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
