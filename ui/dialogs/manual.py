"""Help › Manual: the README and the pages under docs/, read from disk."""

import html
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QResizeEvent, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QLineEdit, QTextBrowser, QTreeWidget, QTreeWidgetItem, QWidget

from ui import theme
from ui.shell.workspace import Workspace
from ui.widgets.basics import button, label, row, stack

ROOT = theme.RESOURCES.parent
FRONT = "README.md"
_SCHEME = "manual"
_MARGIN = 24
_TOPICS = {
    "site-map": "map",
    "map-layers": "map",
    "storage": "storage",
    "rotations": "planning",
    "season": "planning",
    "nutrient-balance": "planning",
    "annual-checklist": "planning",
    "document": "signing",
    "reports": "signing",
    "rule-tables": "rules",
    "history": "window",
}
"""By a page's key or its first word. Any other page of the window is explained under its program's name."""
_Resource = QTextDocument.ResourceType


class Topic(NamedTuple):
    body: str
    headings: dict[str, str]
    """The words of each, by its anchor. The first is the title."""
    links: list[QUrl]
    pictures: list[QUrl]


def address(name: str) -> QUrl:
    return QUrl(f"{_SCHEME}:/{name}")


def file_at(url: QUrl) -> Path | None:
    """Only what Headland ships can be read."""
    path = (ROOT / url.path().lstrip("/")).resolve()
    shipped = any(path.is_relative_to((ROOT / each).resolve()) for each in (FRONT, "CHANGELOG.md", "docs", "resources"))
    return path if url.scheme() == _SCHEME and not url.host() and shipped and path.is_file() else None


def _anchor(heading: str, taken: dict[str, str]) -> str:
    """As GitHub makes it, so that one link works in both places."""
    plain = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return next(each for each in (plain, *(f"{plain}-{n + 1}" for n in range(len(taken)))) if each not in taken)


def render(text: str, base: QUrl) -> Topic:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens, topic = markdown.parse(text), Topic("", {}, [], [])
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            words = "".join(each.content for each in tokens[index + 1].children or ())
            token.attrSet("id", anchor := _anchor(words, topic.headings))
            topic.headings[anchor] = words
        elif token.type == "table_open":
            # At 100%, rounding the columns can overflow by a pixel.
            token.attrSet("width", "99%")
        elif token.type == "fence":
            token.content = token.content.rstrip()
        for child in token.children or ():
            for attribute, found in (("href", topic.links), ("src", topic.pictures)):
                if attribute in child.attrs:
                    found.append(url := base.resolved(QUrl(str(child.attrs[attribute]))))
                    child.attrSet(attribute, url.toString())
    return topic._replace(body=markdown.renderer.render(tokens, markdown.options, {}))


@cache
def topic_at(name: str) -> Topic:
    path = file_at(address(name))
    if path and path.suffix == ".md":
        return render(path.read_text(encoding="utf-8"), address(name))
    text = path.read_text(encoding="utf-8", errors="replace") if path else f"The manual has no page {name}."
    return Topic(f"<pre>{html.escape(text)}</pre>", {}, [], [])


def contents() -> list[str]:
    """In the order of the README's table, which is where it last links to each."""
    order = {url.path()[1:]: place for place, url in enumerate(topic_at(FRONT).links)}
    names = sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))
    return [FRONT, *sorted(names, key=lambda name: order.get(name, len(topic_at(FRONT).links)))]


def topic_for(workspace: Workspace | None) -> str:
    if workspace is None:
        return FRONT
    key = workspace.key
    programs = [
        each.name
        for each in workspace.programs
        if any(sheet.key == key for sheet in (*each.sheets, *(step for job in each.jobs for step in job.steps)))
    ]
    general = "exchange" if workspace.review else "window"
    return f"docs/{_TOPICS.get(key) or _TOPICS.get(key.partition('-')[0]) or next(iter(programs), general)}.md"


def _style() -> str:
    color = theme.color
    return f"""
        body {{ font-size: 15px; }}
        h1, h2, h3 {{ font-weight: 600; margin-top: 22px; margin-bottom: 6px; }}
        h2, h3 {{ color: {color("accent")}; }}
        p, ul, ol {{ margin-top: 8px; margin-bottom: 8px; }}
        li {{ margin-bottom: 4px; }}
        a {{ color: {color("advice")}; }}
        strong, th {{ font-weight: 600; }}
        code, pre {{ font-family: Consolas, Menlo, "DejaVu Sans Mono", monospace; font-size: 13px; }}
        code, pre, th {{ background-color: {color("tint")}; }}
        pre {{ white-space: pre-wrap; margin-top: 8px; margin-bottom: 8px; }}
        table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
        th, td {{ border: 1px solid {color("line")}; padding: 5px 8px; text-align: left; }}
    """


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Manual page")
        self.setOpenLinks(False)
        # A bar that came and went would change the width that pictures are fitted to.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(_MARGIN)
        self.document().setIndentWidth(24)
        self.document().setDefaultStyleSheet(_style())

    @property
    def name(self) -> str:
        return self.source().path()[1:]

    def go_to(self, url: QUrl) -> None:
        self.setSource(url, _Resource.HtmlResource)

    def loadResource(self, type: int, name: QUrl | str) -> object:
        url = QUrl(name)
        if type == _Resource.ImageResource.value:
            return self._picture(url)
        self._fit_pictures(topic := topic_at(url.path()[1:]))
        return f"<body>{topic.body}</body>"

    def _picture(self, url: QUrl) -> QImage:
        picture, ratio = QImage(str(file_at(url) or "")), self.devicePixelRatioF()
        if picture.isNull():
            return picture
        width = min(picture.width(), max(100, self.viewport().width() - 2 * _MARGIN - 2))
        fitted = picture.scaledToWidth(int(width * ratio), Qt.TransformationMode.SmoothTransformation)
        fitted.setDevicePixelRatio(ratio)
        return fitted

    def _fit_pictures(self, topic: Topic) -> None:
        document = self.document()
        for url in topic.pictures:
            document.addResource(_Resource.ImageResource.value, url, self._picture(url))
            document.markContentsDirty(0, document.characterCount())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_pictures(topic_at(self.name))
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.name and self.document().defaultStyleSheet() != _style():
            position = self.verticalScrollBar().value()
            self.document().setDefaultStyleSheet(_style())
            self.reload()
            self.verticalScrollBar().setValue(position)


class Manual(QDialog):
    """It stays open beside the workbook."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Headland manual")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.reader, self.contents, self.note = Reader(), QTreeWidget(), label(role="muted")
        self.back, self.forward = button("Back", self.reader.backward), button("Forward", self.reader.forward)
        self.search = QLineEdit(placeholderText="Find in the manual (Ctrl+F)")
        self.search.setAccessibleName("Find in the manual")
        self.search.setFixedWidth(240)
        self.contents.setAccessibleName("Contents")
        self.contents.setHeaderHidden(True)
        self.contents.setFixedWidth(240)
        self.contents.setIndentation(14)
        self.contents.setStyleSheet("QTreeView::item { padding: 3px 0; }")
        self._lines: dict[str, QTreeWidgetItem] = {}
        for name in contents():
            (_, title), *sections = topic_at(name).headings.items() or [("", name)]
            line = self._add_line(self.contents.invisibleRootItem(), title, name)
            for anchor, words in sections:
                self._add_line(line, words, f"{name}#{anchor}")

        bar = row(self.back, self.forward, self.note, self.search, margins=(8, 6))
        bar.setStretch(2, 1)
        self.setLayout(stack(bar, row(self.contents, self.reader, spacing=0), spacing=0))
        self.resize(self.screen().availableSize().boundedTo(parent.size()) * 0.86)

        self.contents.currentItemChanged.connect(self._choose)
        self.contents.itemClicked.connect(self._choose)
        self.contents.itemActivated.connect(lambda: self.reader.setFocus())
        self.reader.anchorClicked.connect(self.follow)
        self.reader.historyChanged.connect(self._show_place)
        self.reader.backwardAvailable.connect(self.back.setEnabled)
        self.reader.forwardAvailable.connect(self.forward.setEnabled)
        self.search.returnPressed.connect(self._find)
        for keys, action in (
            (QKeySequence.StandardKey.Back, self.reader.backward),
            (QKeySequence.StandardKey.Forward, self.reader.forward),
            (QKeySequence.StandardKey.Find, self._start_search),
            (QKeySequence("F6"), self._switch_side),
        ):
            QShortcut(keys, self).activated.connect(action)

    def follow(self, url: QUrl) -> None:
        if file_at(url):
            self.reader.go_to(url)
        else:
            self.note.setText(f"That is outside the manual: {url.toString().removeprefix(f'{_SCHEME}:/')}")

    def _add_line(self, parent: QTreeWidgetItem, words: str, place: str) -> QTreeWidgetItem:
        self._lines[place] = line = QTreeWidgetItem(parent, [words])
        line.setToolTip(0, words)
        line.setData(0, Qt.ItemDataRole.UserRole, place)
        return line

    def _choose(self, line: QTreeWidgetItem) -> None:
        if (url := address(line.data(0, Qt.ItemDataRole.UserRole))) != self.reader.source():
            self.follow(url)

    def _show_place(self) -> None:
        self.note.clear()
        if page := self._lines.get(self.reader.name):
            self.contents.blockSignals(True)
            for line in self._lines.values():
                line.setExpanded(line is page)
            self.contents.setCurrentItem(self._lines.get(f"{self.reader.name}#{self.reader.source().fragment()}", page))
            self.contents.blockSignals(False)

    def _switch_side(self) -> None:
        (self.contents if self.reader.hasFocus() else self.reader).setFocus()

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _find(self) -> None:
        """The next place on this page, or else the first on the next page that has the words."""
        self.note.clear()
        if not (words := self.search.text().strip()) or self.reader.find(words):
            return
        names, page = contents(), QTextDocument()
        after = names.index(self.reader.name) + 1 if self.reader.name in names else 0
        for name in names[after:] + names[:after]:
            page.setHtml(re.sub(r"<img[^>]*>", "", topic_at(name).body))
            if not page.find(words).isNull():
                self.follow(address(name))
                self.reader.moveCursor(QTextCursor.MoveOperation.Start)
                self.reader.find(words)
                return
        self.note.setText(f"The manual does not have “{words[:60]}”.")


def show_manual(parent: QWidget, name: str) -> Manual:
    manual = parent.findChild(Manual) or Manual(parent)
    manual.show()
    manual.follow(address(name))
    manual.reader.setFocus()
    manual.raise_()
    manual.activateWindow()
    return manual
