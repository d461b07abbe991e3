"""The light and dark themes, and the icons that show a status by shape as well as by color."""

from functools import cache
from importlib import resources
from pathlib import Path
from string import Template

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPen, QPixmap
from PySide6.QtWidgets import QApplication

from core.rules.verdicts import Status

RESOURCES = Path(str(resources.files("resources")))
THEMES = ("system", "light", "dark")

# fmt: off
_COLORS = {
    "window": ("#f5f6f3", "#181c1a"), "sidebar": ("#ebeee9", "#131614"), "card": ("#ffffff", "#212623"),
    "field": ("#ffffff", "#161a18"), "tint": ("#edf2ee", "#2a322d"), "computed": ("#f6f8f5", "#252b28"),
    "line": ("#dde2dc", "#343c37"), "edge": ("#b3bdb5", "#68756d"), "text": ("#1b2420", "#e5eae6"),
    "muted": ("#59665f", "#a3afa8"), "faint": ("#8d9891", "#85918a"), "accent": ("#1f5c45", "#82cfad"),
    "button": ("#24684f", "#2f7d5f"), "focus": ("#1a73c9", "#6db3f5"), "selected": ("#d7e8de", "#305544"),
    "notice": ("#faf3df", "#38321e"), "wanted": ("#dcb45a", "#a08338"), "failing": ("#fcebe9", "#482724"),
    "not_met": ("#b3261e", "#f5948c"), "needs_input": ("#8a5a00", "#e3ba62"), "needs_approval": ("#6b3fa0", "#c6a4f2"),
    "water": ("#cfe4f5", "#24405a"),
    "advice": ("#1c5a96", "#8cbff0"), "met": ("#22754f", "#74cc9f"), "not_applicable": ("#76827b", "#8d9891"),
}
# fmt: on
_GLYPHS = {
    Status.NOT_MET: "×",
    Status.NEEDS_INPUT: "",
    Status.NEEDS_APPROVAL: "?",
    Status.ADVICE: "i",
    Status.MET: "✓",
    Status.NOT_APPLICABLE: "–",
}
_dark = False


def color(name: str) -> str:
    return _COLORS[name][_dark]


def qcolor(name: str) -> QColor:
    return _qcolor(color(name))


@cache
def _qcolor(code: str) -> QColor:
    return QColor(code)


def app_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icons" / "headland.svg"))


@cache
def _load_fonts() -> None:
    for font in (RESOURCES / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFont(str(font))


def apply_theme(name: str) -> None:
    global _dark
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    _dark = name == "dark" or (name == "system" and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    _load_fonts()
    font = QFont("Source Sans Pro")
    font.setPixelSize(14)
    role = QPalette.ColorRole
    palette = QPalette(qcolor("card"), qcolor("window"))
    for shade, roles in {
        "text": (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText),
        "card": (role.Base, role.ToolTipBase),
        "selected": (role.Highlight,),
        "accent": (role.Link, role.Accent),
        "faint": (role.PlaceholderText,),
    }.items():
        for each in roles:
            palette.setColor(each, qcolor(shade))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, qcolor("faint"))
    template = Template((RESOURCES / "window.qss").read_text(encoding="utf-8"))
    sheet = template.safe_substitute({key: color(key) for key in _COLORS}, icons=(RESOURCES / "icons").as_posix())
    if sheet != app.styleSheet():
        # The style is set once and the font last: a new style brings back the system's fonts for menus and lists.
        if not app.styleSheet():
            app.setStyle("Fusion")
        app.setPalette(palette)
        app.setStyleSheet(sheet)
        app.setFont(font)


def status_icon(status: Status | None) -> QPixmap:
    return _status_icon(status, _dark)


@cache
def _status_icon(status: Status | None, dark: bool) -> QPixmap:
    """What is still to do is an empty ring, as in a to-do list."""
    pixmap = QPixmap(48, 48)
    pixmap.setDevicePixelRatio(3)
    pixmap.fill(Qt.GlobalColor.transparent)
    if status is None:
        return pixmap
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(qcolor(status), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush if status is Status.NEEDS_INPUT else qcolor(status))
        painter.drawEllipse(QRectF(1.5, 1.5, 13, 13))
        font = QFont("Source Sans Pro", weight=QFont.Weight.DemiBold)
        font.setPixelSize({Status.NOT_MET: 15, Status.MET: 10}.get(status, 12))
        painter.setFont(font)
        painter.setPen(qcolor("card"))
        painter.drawText(QRectF(0, 0, 16, 16), Qt.AlignmentFlag.AlignCenter, _GLYPHS[status])
    return pixmap
