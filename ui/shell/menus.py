"""The window's menus."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from core.model.records import Record
from core.programs.catalog import programs_of
from core.storage.examples import EXAMPLES
from core.storage.workbook import Workbook
from reports.filing.calendar import dues_of
from reports.filing.results import Results
from ui import preferences, theme
from ui.dialogs import exchanging, importing, messages, narrative, signing
from ui.session import Session
from ui.shell.finder import FIND_ANYTHING, Finder
from ui.widgets.basics import literal
from worksheets.catalog import CATALOG

if TYPE_CHECKING:
    from ui.shell.window import MainWindow


Keys = QKeySequence.StandardKey
Commands = dict[str, Callable[[], object]]
_ABOUT = (
    "Headland fills in and checks Wisconsin's livestock siting, manure spreading, composting and septage filings.\n\n"
    "It is not legal advice and is not published by the State. Some rule tables are model-recalled: "
    "the Rule tables page shows which, and lets you check them."
)


class Menus:
    def __init__(self, window: MainWindow) -> None:
        self.window, bar = window, window.menuBar()
        self._needing_workbook: list[QAction] = []
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._view(bar.addMenu("&View"))
        self._tools(bar.addMenu("&Tools"))
        self._help(bar.addMenu("&Help"))

    def follow(self, workbook: Workbook | None) -> None:
        for action in self._needing_workbook:
            action.setEnabled(workbook is not None)
        for action, verb, steps in (
            (self.undo, "&Undo", workbook and workbook.done),
            (self.redo, "&Redo", workbook and workbook.undone),
        ):
            action.setEnabled(bool(steps))
            action.setText(f"{verb} {literal(steps[-1].description[:60])}" if steps else verb)

    def _add(
        self, menu: QMenu, text: str, command: Callable[[], object], keys: Keys | str = "", *, always: bool = False
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(QKeySequence.keyBindings(keys) if isinstance(keys, Keys) else [QKeySequence(keys)])
        action.triggered.connect(lambda: messages.guarded(self.window, command))
        if not always:
            self._needing_workbook.append(action)
        return action

    def _submenu(self, menu: QMenu, text: str, entries: Callable[[], Commands], *, always: bool = False) -> None:
        submenu = menu.addMenu(text)

        def fill() -> None:
            submenu.clear()
            for name, command in entries().items():
                self._add(submenu, literal(name), command, always=True)

        submenu.aboutToShow.connect(fill)
        if not always:
            self._needing_workbook.append(submenu.menuAction())

    def _on_session(self, command: Callable[[QWidget, Session], object]) -> Callable[[], object]:
        return lambda: command(self.window, self.window.session)

    def _tables(self, command: Callable[[QWidget, Session, type[Record]], None]) -> Commands:
        session = self.window.session
        kinds = (kind for program in programs_of(session.book) for kind in program.tables)
        return {
            kind.title: partial(command, self.window, session, kind)
            for kind in kinds
            if kind.table in CATALOG.importable
        }

    def _file(self, file: QMenu) -> None:
        window = self.window
        self._add(file, "&New…", window.choose_new, Keys.New, always=True)
        self._add(file, "New client like t&his one…", window.new_client_like_this)
        self._add(file, "&Open…", window.choose_and_open, Keys.Open, always=True)
        self._submenu(
            file,
            "Open &recent",
            lambda: {str(path): partial(window.open_path, path) for path in preferences.recent_files()},
            always=True,
        )
        examples: Commands = {name: partial(window.choose_example, name) for name in EXAMPLES}
        self._submenu(file, "Open an &example", lambda: examples, always=True)
        file.addSeparator()
        self._add(file, "&Save", lambda: window.saved.setText("Every entry is saved as you type."), Keys.Save)
        self._add(file, "Save a &copy…", window.save_copy, Keys.SaveAs)
        self._add(file, "Restore a bac&kup…", window.restore_backup)
        self._submenu(file, "T&ake on another job", window.jobs)
        self._submenu(file, "Pro&grams in this workbook", window.programs)
        file.addSeparator()
        self._submenu(file, "&Import a table", partial(self._tables, importing.import_table))
        self._add(file, "Import a &whole spreadsheet…", self._on_session(exchanging.import_spreadsheet))
        self._add(file, "Import a plan e&dited in Word…", self._on_session(narrative.import_narrative))
        self._submenu(
            file,
            "Save a &template",
            lambda: {
                "Every table, for a client to fill in": self._on_session(
                    partial(exchanging.export_spreadsheet, blank=True)
                ),
                **self._tables(lambda parent, _, kind: importing.save_table_template(parent, kind)),
            },
        )
        self._add(file, "Export to E&xcel…", self._on_session(exchanging.export_spreadsheet))
        self._submenu(file, "Export a ta&ble as CSV", partial(self._tables, exchanging.export_table))
        self._add(file, "Export as &JSON…", lambda: exchanging.export_json(window, window.session, window.whole))
        self._add(
            file,
            "Export as JSON with the &history…",
            lambda: exchanging.export_json(window, window.session, window.whole, history=True),
        )
        file.addSeparator()
        self._add(file, "&Preview, sign or save a PDF", lambda: window.open.go_to_report(), Keys.Print)
        self._add(file, "&Verify a signed PDF…", partial(signing.verify_file, window), always=True)
        file.addSeparator()
        self._add(file, "C&lose the workbook", window.close_workbook, Keys.Close)
        self._add(file, "&Quit", window.close, Keys.Quit, always=True)

    def _edit(self, edit: QMenu) -> None:
        self.undo = self._add(edit, "&Undo", partial(self.window.step, Session.undo), Keys.Undo)
        self.redo = self._add(edit, "&Redo", partial(self.window.step, Session.redo), Keys.Redo)
        edit.addSeparator()
        for text, method, keys in (
            ("Cu&t", "cut", Keys.Cut),
            ("&Copy", "copy", Keys.Copy),
            ("&Paste", "paste", Keys.Paste),
            ("&Fill down", "fill_down", "Ctrl+D"),
            ("&Delete rows", "delete_rows", "Ctrl+-"),
            ("F&ilter rows", "start_filter", Keys.Find),
        ):
            self._add(edit, text, partial(_on_focused, method), keys)

    def _view(self, view: QMenu) -> None:
        window = self.window
        self._add(view, FIND_ANYTHING, lambda: Finder(window).open(), "Ctrl+K")
        self._add(view, "&Next thing to do", lambda: window.open.next_problem(), "F8")
        self._add(view, "&Previous thing to do", lambda: window.open.next_problem(-1), "Shift+F8")
        self._add(view, "Next p&age", lambda: window.open.step_page(1), "Ctrl+PgDown")
        self._add(view, "Previous pa&ge", lambda: window.open.step_page(-1), "Ctrl+PgUp")
        self._add(view, "Go to the &findings", lambda: window.open.go_to_findings(), "F6")
        view.addSeparator()
        themes = QActionGroup(window)
        for name in theme.THEMES:
            action = self._add(view, f"&{name.capitalize()} theme", partial(window.set_theme, name), always=True)
            themes.addAction(action).setCheckable(True)
            action.setChecked(name == preferences.recall("theme", "system"))

    def _tools(self, tools: QMenu) -> None:
        window = self.window
        self._add(tools, "&What if…", window.start_trial, "Ctrl+T")
        self._add(tools, "&Compare…", window.compare, always=True)
        self._add(tools, "Start an &expansion…", window.start_expansion)
        tools.addSeparator()
        self._add(tools, "&My practice…", window.edit_practice, always=True)
        self._add(tools, "&All my clients…", window.show_clients, always=True)
        self._add(tools, "Export &due dates…", self._on_session(_export_due_dates))

    def _help(self, help: QMenu) -> None:
        def manual() -> None:
            from ui.dialogs.manual import show_manual, topic_for

            show_manual(self.window, topic_for(self.window.workspace))

        self._add(help, "&Manual", manual, "F1", always=True)
        self._add(help, "&About Headland", partial(messages.tell, self.window, _ABOUT, warning=False), always=True)


def _export_due_dates(parent: QWidget, session: Session) -> None:
    exchanging.export_due_dates(parent, dues_of(Results(session.book), session.workbook.path.stem))


def _on_focused(method: str) -> None:
    """Give the command to the widget that has the focus, or to the nearest around it that takes it."""
    widget = QApplication.focusWidget()
    while widget is not None and not hasattr(widget, method):
        widget = widget.parentWidget()
    if widget is not None:
        getattr(widget, method)()
