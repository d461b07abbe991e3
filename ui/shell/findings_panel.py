"""The findings beside the page: what is wrong, what would fix it, and the working."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from operator import attrgetter

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QTextBrowser

from core.files import faults
from core.model.book import Book
from core.model.edits import Edit
from core.model.explanations import Explanation
from core.programs.catalog import all_findings
from core.rules.findings import Finding, tally
from core.rules.verdicts import Status
from core.values.traced import Place
from ui import theme
from ui.dialogs.messages import guarded, passage
from ui.dialogs.settling import keep_entry
from ui.session import Session
from ui.widgets.basics import label, stack

_MOST_SHOWN = 25
_SHOWN_WHILE_TYPING = 10
"""More than fit without scrolling. The rest follow at the pause."""
_MISSING_SHOWN = 4
_REMEDIES_AT_FIRST = 3
_ENTRIES_AT_ONCE = 20


class _Browser(QTextBrowser):
    def loadResource(self, type: int, name: QUrl | str) -> object:
        """Only status icons are ever loaded."""
        return theme.status_icon(Status(QUrl(name).path()))


class FindingsPanel(QFrame):
    chosen = Signal(object, int)
    """A finding to go to, and which of its places to try first."""
    entry_chosen = Signal(object)
    """The place of one of the entries that a finding rests on."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.findings: list[Finding] = []
        self.followed: Finding | None = None
        """The finding whose entries are listed. It stays on top, and goes from page to page while it is open."""
        self._first_entry = 0
        self._opened: set[tuple[str, object]] = set()
        self._html = ""
        self._with_remedies = True
        self.setProperty("role", "panel")
        self.heading = label(role="strong")
        self.heading.setFixedHeight(22)
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.heading.setWordWrap(False)
        self.browser = _Browser(openLinks=False)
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
        document.clear()
        colors = "".join(f".{name} {{ color: {theme.color(name)}; }}" for name in (*Status, "muted"))
        document.setDefaultStyleSheet(
            f"p {{ margin: 2px 0 0 21px; }} a {{ color: {theme.color('accent')}; text-decoration: none; }}"
            f".first {{ margin: 14px 0 0 21px; text-indent: -21px; }}"
            f".title {{ color: {theme.color('text')}; font-weight: 600; }}"
            f".item {{ margin: 1px 0 0 31px; text-indent: -10px; }} .small {{ font-size: 13px; }} {colors}"
        )
        self._html = ""

    def show_findings(self, findings: Sequence[Finding], *, with_remedies: bool) -> None:
        self.findings = sorted(findings, key=attrgetter("status.rank"))
        self._with_remedies = with_remedies
        if followed := self.followed:
            # A keystroke waits for no other page's findings, so one from elsewhere is renewed at the pause.
            known = all_findings(self.session.book) if with_remedies else [*findings, followed]
            renewed = next((each for each in known if each.key == followed.key), None)
            self.followed = renewed if renewed and (renewed.status.is_open or renewed in findings) else None
        self._render()

    def withhold(self, why: str) -> None:
        self.followed = None
        self.show_findings((), with_remedies=False)
        self.heading.setText(why)

    def follow(self, link: str) -> None:
        action, _, rest = link.partition(":")
        if action == "status":
            self._opened ^= {(action, Status(rest))}
            self._render()
            return
        number, _, item = rest.partition("/")
        finding = self._numbered[int(number)]
        if action == "go":
            self.chosen.emit(finding, int(item or 0))
        elif action == "entry":
            self.entry_chosen.emit(finding.places[int(item)])
        elif action == "entries":
            self.bring_to_top(finding if item else None, int(item or 0))
        elif action == "apply":
            self.session.remedy(finding.remedies[int(item)])
        elif action == "keep" and finding.verdict.turning:
            keep_entry(self, self.session, finding.verdict.turning.conflicts[int(item)])
        elif action in ("explain", "gap"):
            self._explain(finding, gap=action == "gap")
        else:
            self._opened ^= {(action, finding.key)}
            self._render()

    @property
    def _numbered(self) -> list[Finding]:
        """What the numbers in links refer to."""
        return [*self.findings, self.followed] if self.followed else self.findings

    def bring_to_top(self, finding: Finding | None, first: int = 0) -> None:
        """List it before the others, with its entries from this one on."""
        self.followed, self._first_entry = finding, first
        self._render()
        self.browser.verticalScrollBar().setValue(0)

    def _explain(self, finding: Finding, *, gap: bool) -> None:
        effect = (
            "Say why it was not recorded. The gap still does not pass, but a report can then be signed."
            if gap
            else "Your note is printed beside this finding, and does not change its status."
        )
        note, description = finding.explanation, f"Add a note to {finding.heading}"
        text = passage(self, finding.rule.title, [f"{finding.heading}: {finding.message}", effect], note.text.text)

        def make(book: Book) -> Edit:
            edit = Edit(book, description).set(note, Explanation.not_recorded, (gap and bool(text.strip())) or None)
            return edit.enter(note, Explanation.text, text)

        self.session.attempt(finding.key, make)

    def _render(self) -> None:
        before, html = faults.count(), "".join(self._parts())
        unsettled = tally(finding for finding in self.findings if finding.status.is_open)
        self.heading.setText(
            unsettled or ("A finding cannot be shown" if faults.count() > before else "Nothing is open")
        )
        if html != self._html:
            bar = self.browser.verticalScrollBar()
            position, self._html = bar.value(), html
            self.browser.setHtml(html)
            bar.setValue(position)

    def _parts(self) -> Iterator[str]:
        settled = (Status.MET, Status.NOT_APPLICABLE)
        most = _MOST_SHOWN if self._with_remedies or self.browser.verticalScrollBar().value() else _SHOWN_WHILE_TYPING
        start = 0
        if followed := self.followed:
            yield self._shown(len(self.findings), followed)
        for status, alike in groupby(self.findings, attrgetter("status")):
            group = list(enumerate(alike, start))
            start += len(group)
            if status in settled:
                # Numbers that pass are worth watching while they are typed; the rest stays folded.
                opened = ("status", status) in self._opened
                arrow = "▾" if opened else "▸"
                yield f'<p class="first"><a href="status:{status}">{arrow} {len(group)} {status.label.lower()}</a></p>'
                if not opened:
                    group = [each for each in group if status is Status.MET and self._is_watched(each[1])][:4]
            if len(group) > _MOST_SHOWN:
                edited = self._edited
                group.sort(key=lambda each: each[1].key[1] not in edited)
            for number, finding in group[:most]:
                if not (followed and followed.key == finding.key):
                    yield self._shown(number, finding)
            if len(group) > most:
                yield f'<p class="first muted">And {len(group) - most:,} more like these.</p>'

    def _shown(self, number: int, finding: Finding) -> str:
        try:
            return "".join(self._finding(number, finding))
        except Exception as error:
            title, cause = escape(finding.rule.title), escape(faults.explained(error, "in this finding"))
            return f'<p class="first title">{title}</p><p class="{Status.NOT_MET}">{cause}</p>'

    @property
    def _edited(self) -> list[str]:
        """The id of the row that was changed last, or of the rows that it is keyed on."""
        done = self.session.workbook.done
        return done[-1].changes[0].record.id.split("|") if done else []

    def _is_watched(self, finding: Finding) -> bool:
        """Whether it is about the entry that was changed last, or is the sheet's own result."""
        if (comparison := finding.comparison) is None:
            return False
        if finding.subject is None:
            return True
        done, place = self.session.workbook.done, comparison.actual.place
        return finding.subject.id in self._edited and (place is None or place.key == done[-1].typing)

    def _finding(self, number: int, finding: Finding) -> Iterator[str]:
        status, heading, citation = finding.status, escape(finding.heading), escape(finding.citation)
        icon = f'<img src="status:{status}" width="16" height="16" style="vertical-align: middle">'
        yield f'<p class="first">{icon}&nbsp;&nbsp;<a class="title" href="go:{number}">{heading}</a></p>'
        yield f'<p class="small muted"><span class="{status}">{finding.status_words}</span> · {citation}</p>'
        if not finding.missing:
            yield f'<p>{escape(finding.message)} <span class="title">{escape(finding.fix)}</span></p>'
        elif finding.cause:
            yield f"<p>{escape(finding.cause)}</p>"
        yield from self._entries(number, finding) if finding is self.followed else self._missing(number, finding)
        if requirement := finding.requirement:
            yield f'<p class="small muted">{escape(requirement)}</p>'
        if explanation := finding.explanation.text.text:
            yield f"<p><i>{escape(explanation[:400])}</i></p>"
        remedies = finding.remedies if self._with_remedies and self.session.editable else ()
        shown = remedies if ("more", finding.key) in self._opened else remedies[:_REMEDIES_AT_FIRST]
        for index, remedy in enumerate(shown):
            apply = f'<a style="font-weight: 600" href="apply:{number}/{index}">Apply</a>'
            yield f'<p class="small">{apply} · {escape(remedy.description)}</p>'
        conflicts = finding.verdict.turning.conflicts if finding.verdict.turning and self.session.editable else ()
        for index, conflict in enumerate(conflicts[:_REMEDIES_AT_FIRST]):
            keep = f'<a style="font-weight: 600" href="keep:{number}/{index}">Keep…</a>'
            words = f"{finding.book.describe(conflict.place)}: keep {conflict.used_text}, with a reason"
            yield f'<p class="small">{keep} · {escape(words)}</p>'
        links = (
            [f'<a href="more:{number}">{len(remedies) - len(shown)} more ways</a>']
            if len(shown) < len(remedies)
            else []
        )
        opened = ("working", finding.key) in self._opened
        if not finding.missing:
            if status.is_open:
                links.append(f'<a href="go:{number}">Go to it</a>')
                if finding is not self.followed:
                    links.append(f'<a href="entries:{number}/0">Entries</a>')
            if finding.has_working:
                links.append(f'<a href="working:{number}">{"Hide working" if opened else "Working"}</a>')
            if self.session.editable:
                links.append(f'<a href="explain:{number}">{"Edit the" if explanation else "Add a"} note</a>')
        if finding.rule.in_log and status is Status.NEEDS_INPUT and not finding.is_adverse and self.session.editable:
            links.append(
                f'<a href="gap:{number}">{"Edit the reason" if finding.not_recorded else "Mark as not recorded"}</a>'
            )
        if links:
            yield f'<p class="small">{" · ".join(links)}</p>'
        for step in finding.working if opened else ():
            steps = "".join(f"<br>= {escape(side)}" for side in step.sides if side != step.result)
            source = f"<br>{escape(step.source)}" if step.source else ""
            result = f'<span class="title">{escape(step.label)}: {escape(step.result)}</span>'
            yield f'<p class="small muted" style="margin-top: 7px">{result}{steps}{source}</p>'

    def _missing(self, number: int, finding: Finding) -> Iterator[str]:
        for index, place in enumerate(finding.missing[:_MISSING_SHOWN]):
            yield _item(f"go:{number}/{index}", finding, place)
        if (more := len(finding.missing) - _MISSING_SHOWN) > 0:
            yield f'<p class="item"><a href="entries:{number}/0">and {more:,} more</a></p>'

    def _entries(self, number: int, finding: Finding) -> Iterator[str]:
        count = len(finding.places)
        first = self._first_entry if self._first_entry < count else 0
        end = min(count, first + _ENTRIES_AT_ONCE)
        links = [f"Entries {first + 1:,} to {end:,} of {count:,}" if count else "It rests on no entry"]
        if first:
            links.append(f'<a href="entries:{number}/{first - _ENTRIES_AT_ONCE}">Back</a>')
        if end < count:
            links.append(f'<a href="entries:{number}/{end}">More</a>')
        yield f'<p class="small muted">{" · ".join(links)} · <a href="entries:{number}">Hide</a></p>'
        for index in range(first, end):
            yield _item(f"entry:{number}/{index}", finding, finding.places[index])


def _item(link: str, finding: Finding, place: Place) -> str:
    words = finding.needs(place) if finding.missing else finding.book.describe(place)
    words = escape(words if words[1:2].isupper() else words[0].upper() + words[1:])
    return f'<p class="item">›&nbsp; <a href="{link}">{words}</a></p>'
