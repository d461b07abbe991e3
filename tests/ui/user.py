"""A user who works the real window with keys and clicks. Only file choosers and message boxes are replaced."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QFileDialog, QMessageBox, QPushButton

from tests.support import PASSWORD
from ui import theme
from ui.shell import workspace
from ui.shell.window import MainWindow
from ui.widgets import controls, typed_choices
from ui.widgets.table_view import TableView


class User:
    def __init__(self, qtbot, monkeypatch):
        self.qtbot, self.messages, self.paths = qtbot, [], []
        self.answers = []
        monkeypatch.setattr(QMessageBox, "exec", lambda box: self._read(box))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(self.paths.pop(0)))
        for chooser in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, chooser, lambda *_: (str(self.paths.pop(0)), ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(self.paths.pop(0))], ""))
        # On a busy machine the window would put off a check, and a test would find a page that is half drawn.
        for patience in ("_PATIENCE_SECONDS", "_OPENING_SECONDS"):
            monkeypatch.setattr(workspace, patience, 600)
        # Nor is a slow machine a pause between two keys.
        for module in (controls, typed_choices):
            monkeypatch.setattr(module, "SECOND_THOUGHT_SECONDS", 600)
        # The last test's window would otherwise be restyled too.
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        theme.apply_theme("light")
        self.window = MainWindow()
        qtbot.addWidget(self.window)
        self.window.show()
        self.activate()

    def _read(self, box):
        if not self.answers:
            self.messages.append(box.text())
            return
        answer = self.answers.pop(0)
        next(each for each in box.buttons() if each.text().replace("&", "") == answer).click()

    def choose(self, *names):
        """Pick from the menus."""
        menu = self.window.menuBar()
        for name in names:
            action = next(each for each in menu.actions() if each.text().replace("&", "").startswith(name))
            assert action.isEnabled()
            if menu := action.menu():
                menu.aboutToShow.emit()
        action.trigger()
        QApplication.processEvents()

    @property
    def book(self):
        return self.window.session.book

    @property
    def page(self):
        return self.window.open.page

    @property
    def focus(self):
        return QApplication.focusWidget()

    @property
    def findings(self):
        return self.window.open.panel.browser.toPlainText()

    def activate(self):
        """With no window manager, nothing gives the focus back after a dialog."""
        QTest.qWait(1)
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)

    def wait_until(self, condition):
        """The limit is only there to end a test that has failed, so it allows for a very busy machine."""
        self.qtbot.waitUntil(condition, timeout=120_000)

    def take_keyboard_to(self, dialog):
        """A dialog counts as active while its parent is, so only the focus shows that keys will reach it."""

        def has_the_focus():
            dialog.activateWindow()
            return self.focus is not None and dialog.isAncestorOf(self.focus)

        self.wait_until(has_the_focus)

    def open(self, path):
        self.activate()
        self.paths.append(path)
        self.press("Ctrl+O")
        return self

    def visit(self, key):
        sidebar = self.window.open.sidebar
        QApplication.processEvents()
        QTest.mouseClick(
            sidebar.viewport(), Qt.MouseButton.LeftButton, pos=sidebar.visualItemRect(sidebar.lines[key]).center()
        )
        QApplication.processEvents()

    def go(self, value):
        self.activate()
        assert self.window.open.go_to_place([value.place.key]), f"No page offers {value.label}"
        QApplication.processEvents()

    def go_to_table(self, kind):
        """To the blank row of its full grid."""
        self.activate()
        assert self.window.open.go_to_place([(kind.table, "", "")])
        if not isinstance(self.focus, TableView):
            self.press("Ctrl+G")
        QApplication.processEvents()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self.focus or self.window, combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()

    def type(self, text):
        for character in text:
            if character in "\t\n":
                self.press("Tab" if character == "\t" else "Return")
            else:
                assert self.focus
                QTest.keyClicks(self.focus, character)

    def enter(self, value, text):
        """Go to an input, replace what it holds, and leave it."""
        self.go(value)
        self.take_ticks_as_text()
        if isinstance(self.focus, QComboBox):
            self.press("Home")
        elif not isinstance(self.focus, TableView):
            self.press("Ctrl+A")
        self.type(f"{text}\t")

    def take_ticks_as_text(self):
        """A row's form has boxes to tick, where its grid takes their names."""
        if isinstance(self.focus, QCheckBox):
            self.press("Ctrl+G")

    def fill(self, record, **entries):
        for name, text in entries.items():
            self.enter(getattr(record, name), text)

    def tick_all(self, value):
        self.go(value)
        for box in self.focus.parent().findChildren(QCheckBox):
            QTest.keyClick(box, Qt.Key.Key_Space)

    def attach(self, value, path):
        self.go(value)
        self.paths.append(path)
        self.press("Space")

    def click(self, text, within=None):
        buttons = (within or self.window).findChildren(QPushButton)
        target = next(each for each in buttons if each.text() == text and each.isVisible())
        assert target.isEnabled()
        QTest.mouseClick(target, Qt.MouseButton.LeftButton)
        QApplication.processEvents()

    def in_dialog(self, start, steps):
        """Run the steps in the modal dialog that `start` opens."""
        failures, timer = [], QTimer()

        def act():
            dialog = QApplication.activeModalWidget()
            if dialog is None or type(dialog).__name__ == "QProgressDialog":
                return
            timer.stop()
            try:
                steps(dialog)
            except BaseException as error:
                failures.append(error)
            if dialog.isVisible():
                dialog.reject()

        timer.timeout.connect(act)
        timer.start(10)
        start()
        assert not timer.isActive(), f"No dialog opened: {self.messages}"
        if failures:
            raise failures[0]
        self.activate()

    def sign(self, certificate):
        """The report that is shown."""

        def steps(dialog):
            dialog.certificate.setText(str(certificate))
            QTest.keyClicks(dialog.password, PASSWORD)
            self.click("Sign", dialog)

        assert "DRAFT" not in self.page.standing.text(), self.page.details.toPlainText()
        self.in_dialog(lambda: self.click("Sign…"), steps)

    def told(self):
        return self.messages.pop(0)
