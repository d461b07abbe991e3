"""The main window: its menus, and opening and closing workbooks."""

import gc
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtGui import QAction, QActionGroup, QCloseEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QSizePolicy

from core import exchange, limits
from core.book import Settings
from core.disk import data_folder, read_file, write_file
from core.edits import Edit
from core.errors import InputError, file_errors
from core.examples import EXAMPLES, example_content
from core.programs import programs_of
from core.records import Record
from core.workbook import SUFFIX, Workbook, blank_content, create_workbook
from ui import dialogs, importing, preferences, signing, theme
from ui.background import in_background
from ui.session import Session
from ui.welcome import Welcome
from ui.widgets.basics import label, literal
from ui.widgets.table_view import TableView
from ui.workspace import Workspace
from worksheets.catalog import CATALOG

_WORKBOOKS = f"Headland workbook (*{SUFFIX})"
_ABOUT = (
    "Headland fills in and checks Wisconsin's livestock siting, manure spreading, composting and septage filings.\n\n"
    "It is not legal advice and is not published by the State. Some rule tables are model-recalled: "
    "the Rule tables page shows which, and lets you check them."
)
Keys = QKeySequence.StandardKey


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self._needing_workbook: list[QAction] = []
        self.saved, self._hint = label(wrap=False), label("F8  next thing to do", "muted", wrap=False)
        self.saved.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.statusBar().addWidget(self.saved, 1)
        self.statusBar().addPermanentWidget(self._hint)
        self.statusBar().setContentsMargins(8, 0, 8, 0)
        self.setWindowIcon(theme.app_icon())
        self._build_menus()
        self.setMinimumSize(1100, 600)
        self.resize(1366, 768)
        self.close_workbook()

    @property
    def open(self) -> Workspace:
        assert self.workspace
        return self.workspace

    @property
    def session(self) -> Session:
        return self.open.session

    def new_workbook(self, program: str) -> None:
        self._create("New workbook", "My site", blank_content([program]))

    def open_example(self, name: str) -> None:
        folder = data_folder() / "examples"
        with file_errors("create", folder):
            folder.mkdir(parents=True, exist_ok=True)
        names = (folder / f"{name}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
        create_workbook(path := next(each for each in names if not each.exists()), example_content(CATALOG, name))
        self.open_path(path)

    def choose_and_open(self) -> None:
        self.open_path(
            dialogs.choose_file(self, "Open", f"Workbook, its JSON, or a signed PDF (*{SUFFIX} *.json *.pdf)")
        )

    def open_path(self, path: Path) -> None:
        if path.suffix.lower() == ".pdf":
            signing.verify_file(self, path)
        elif path.suffix.lower() == ".json":
            content = exchange.load(CATALOG, read_file(path, limits.DOCUMENT_BYTES), path.name)
            self._create("Make a workbook from the JSON", path.stem, content)
        elif not (self.workspace and self.session.editable and self.session.workbook.path.resolve() == path.resolve()):
            self._show(Workbook(path, CATALOG))

    def close_workbook(self) -> None:
        self._release()
        self.setCentralWidget(Welcome(self))
        self._show_state()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._release()

    def set_theme(self, name: str) -> None:
        preferences.keep("theme", name)
        theme.apply_theme(name)
        if self.workspace:
            self.workspace.restyle()

    def _create(self, title: str, name: str, content: exchange.Content) -> None:
        path = dialogs.choose_target(self, title, f"{name}{SUFFIX}", _WORKBOOKS)
        create_workbook(path, content)
        self.open_path(path)

    def _show(self, workbook: Workbook) -> None:
        self._release()
        session = Session(workbook, self)
        # Before the workspace connects, so that a change of programs replaces it before it is asked to refresh.
        session.changed.connect(self._show_state)
        self._lay_out(session)
        session.reported.connect(self.saved.setText)
        session.failed.connect(lambda cause: self.saved.setText("Not saved") if cause else None)
        session.typed.connect(lambda: self.undo.setEnabled(bool(workbook.done)))
        preferences.add_recent(workbook.path)
        adopted = f"Took in {workbook.adopted} of your checked rule tables. " if workbook.adopted else ""
        self.saved.setText(f"{adopted}{workbook.path}")
        self._show_state()

    def _lay_out(self, session: Session) -> None:
        if self.workspace:
            self.workspace.retire()
        self.workspace = Workspace(session)
        self.setCentralWidget(self.workspace)
        self.workspace.sidebar.setFocus()

    def _switch_program(self, name: str) -> None:
        """Switching a program off hides its pages and keeps its entries."""
        settings = self.session.book.form(Settings)
        if not (chosen := set(settings.programs.value or ()) ^ {name}):
            raise InputError("A workbook needs at least one program.")
        edit = Edit(self.session.book, f"Switch {name} {'on' if name in chosen else 'off'}")
        self.session.apply(
            edit.set(settings, Settings.programs, tuple(each for each in CATALOG.programs if each in chosen))
        )

    def _programs(self) -> dict[str, Callable[[], object]]:
        on = programs_of(self.session.book)
        return {
            f"{'Hide' if each in on else 'Add'} {each.title.lower()}": partial(self._switch_program, each.name)
            for each in CATALOG.programs.values()
        }

    def _release(self) -> None:
        if workspace := self.workspace:
            workspace.hide()
            workspace.retire()
            self.workspace = None
            self.saved.clear()
            dialogs.guarded(self, workspace.session.close)
            workspace.session.deleteLater()
            gc.unfreeze()

    def _show_state(self) -> None:
        if self.workspace and self.workspace.programs != programs_of(self.session.book):
            self._lay_out(self.session)
        workbook = self.session.workbook if self.workspace else None
        for action in self._needing_workbook:
            action.setEnabled(workbook is not None)
        for action, verb, steps in (
            (self.undo, "&Undo", workbook and workbook.done),
            (self.redo, "&Redo", workbook and workbook.undone),
        ):
            action.setEnabled(bool(steps))
            action.setText(f"{verb} {literal(steps[-1].description[:60])}" if steps else verb)
        self._hint.setVisible(workbook is not None)
        name = workbook and (CATALOG.site_name(workbook.book) or workbook.path.stem)
        self.setWindowTitle(f"{name[:80]} — Headland" if name else "Headland")

    def _save_copy(self) -> None:
        workbook = self.session.workbook
        self._create("Save a copy", f"{workbook.path.stem} copy", in_background(self, "Reading…", workbook.content))

    def _export_json(self) -> None:
        workbook = self.session.workbook
        path = dialogs.choose_target(self, "Export as JSON", f"{workbook.path.stem}.json", "JSON (*.json)")
        write_file(path, in_background(self, "Exporting…", lambda: exchange.dump(workbook.content())))
        self.saved.setText(f"Wrote {path}")

    def _step(self, step: Callable[[Session], None]) -> None:
        """Undo or redo, after closing any cell that is being typed in."""
        if editor := QApplication.focusWidget():
            for view in self.open.page.findChildren(TableView):
                if view.isAncestorOf(editor):
                    view.setFocus()
        step(self.session)

    def _add(
        self, menu: QMenu, text: str, command: Callable[[], object], keys: Keys | str = "", *, always: bool = False
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(QKeySequence.keyBindings(keys) if isinstance(keys, Keys) else [QKeySequence(keys)])
        action.triggered.connect(lambda: dialogs.guarded(self, command))
        if not always:
            self._needing_workbook.append(action)
        return action

    def _submenu(self, menu: QMenu, text: str, entries: Callable[[], dict[str, Callable[[], object]]]) -> QAction:
        submenu = menu.addMenu(text)

        def fill() -> None:
            submenu.clear()
            for name, command in entries().items():
                self._add(submenu, literal(name), command, always=True)

        submenu.aboutToShow.connect(fill)
        return submenu.menuAction()

    def _tables(self, command: Callable[[type[Record]], None]) -> dict[str, Callable[[], object]]:
        kinds = (kind for program in programs_of(self.session.book) for kind in program.tables)
        return {kind.title: partial(command, kind) for kind in kinds if kind.table in CATALOG.importable}

    def _build_menus(self) -> None:
        file = self.menuBar().addMenu("&File")
        for index, program in enumerate(CATALOG.programs.values()):
            command = partial(self.new_workbook, program.name)
            self._add(file, f"&New {program.title.lower()} workbook…", command, "" if index else Keys.New, always=True)
        self._add(file, "&Open…", self.choose_and_open, Keys.Open, always=True)
        self._submenu(
            file, "Open &recent", lambda: {str(p): partial(self.open_path, p) for p in preferences.recent_files()}
        )
        self._submenu(file, "Open an &example", lambda: {name: partial(self.open_example, name) for name in EXAMPLES})
        file.addSeparator()
        self._add(file, "&Save", lambda: self.saved.setText("Every entry is saved as you type."), Keys.Save)
        self._add(file, "Save a &copy…", self._save_copy, Keys.SaveAs)
        self._needing_workbook += [
            self._submenu(file, "Pro&grams in this workbook", self._programs),
            self._submenu(
                file, "&Import a table", lambda: self._tables(partial(importing.import_table, self, self.session))
            ),
            self._submenu(file, "Save a &template", lambda: self._tables(partial(importing.save_table_template, self))),
        ]
        self._add(file, "Export as &JSON…", self._export_json)
        self._add(file, "&Preview, sign or save a PDF", lambda: self.open.go_to("reports"), Keys.Print)
        self._add(file, "&Verify a signed PDF…", partial(signing.verify_file, self), always=True)
        file.addSeparator()
        self._add(file, "C&lose the workbook", self.close_workbook, Keys.Close)
        self._add(file, "&Quit", self.close, Keys.Quit, always=True)

        edit = self.menuBar().addMenu("&Edit")
        self.undo = self._add(edit, "&Undo", partial(self._step, Session.undo), Keys.Undo)
        self.redo = self._add(edit, "&Redo", partial(self._step, Session.redo), Keys.Redo)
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

        view = self.menuBar().addMenu("&View")
        self._add(view, "&Next thing to do", lambda: self.open.next_problem(), "F8")
        self._add(view, "&Previous thing to do", lambda: self.open.next_problem(-1), "Shift+F8")
        self._add(view, "Next p&age", lambda: self.open.step_page(1), "Ctrl+PgDown")
        self._add(view, "Previous pa&ge", lambda: self.open.step_page(-1), "Ctrl+PgUp")
        self._add(view, "Go to the &findings", lambda: self.open.panel.browser.setFocus(), "F6")
        view.addSeparator()
        themes = QActionGroup(self)
        for name in theme.THEMES:
            action = themes.addAction(
                self._add(view, f"&{name.capitalize()} theme", partial(self.set_theme, name), always=True)
            )
            action.setCheckable(True)
            action.setChecked(name == preferences.recall("theme", "system"))

        self._add(
            self.menuBar().addMenu("&Help"),
            "&About Headland",
            lambda: dialogs.tell(self, _ABOUT, warning=False),
            always=True,
        )


def _on_focused(method: str) -> None:
    if command := getattr(QApplication.focusWidget(), method, None):
        command()
