"""The main window: opening and closing workbooks, filings and trials."""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSizePolicy

from core import limits
from core.errors import InputError, NotSaved, quoted
from core.files.disk import data_folder, file_name, make_folder, read_file
from core.files.file_use import held_open
from core.model.book import Extent, Settings
from core.model.edits import Edit
from core.programs.catalog import jobs_of, programs_of
from core.programs.choosing import jobs_on_offer, showing_every_page, taking_on
from core.programs.jobs import Job
from core.storage import exchange
from core.storage.backups import backup_time, backups_of
from core.storage.examples import example_content
from core.storage.rescue import rescued
from core.storage.trials import Trial
from core.storage.workbook import SUFFIX, Workbook, blank_content, create_workbook
from reports.filing.practice import my_practice
from reports.filing.rechecking import Recheck, recheck
from reports.filing.results import Results, is_pdf, load_json
from reports.filing.sending import content_to_send, current_records
from ui import preferences, theme
from ui.background import in_background
from ui.dialogs import exchanging, messages, next_client, signing
from ui.dialogs.clients import ClientsPage, read_clients
from ui.dialogs.practice import edit_practice
from ui.reaching import reach_data_folder, reach_file
from ui.scaling import SMALLEST_WINDOW
from ui.session import Session
from ui.shell.menus import Menus
from ui.shell.welcome import Welcome
from ui.shell.what_if import TrialBar
from ui.shell.workspace import Workspace
from ui.widgets import prompts
from ui.widgets.basics import label
from ui.widgets.table_view import TableView
from worksheets.catalog import CATALOG
from worksheets.siting.calc.expansion import expansion_of

_LOST_NAMED = 10
_MESSAGE_MILLISECONDS = 8_000
_WORKBOOKS = f"Headland workbook (*{SUFFIX})"
_CARRY_ON = "Open that copy"


def _copies_of(example: str) -> Iterator[Path]:
    folder = data_folder() / "examples"
    return (folder / f"{example}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace: Workspace | None = None
        self.trial: Trial | None = None
        self._beneath: Session | None = None
        """The workbook itself, while changes are tried in a copy."""
        self._scratch = ExitStack()
        self._copied: tuple[object, ...] = ()
        """The entries that the last copy holds, so that leaving them needs no warning."""
        self.saved, self._hint = label(wrap=False), label("F8  next thing to do", "muted", wrap=False)
        self.saved.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.statusBar().addWidget(self.saved, 1)
        self.statusBar().addPermanentWidget(self._hint)
        self.statusBar().setContentsMargins(8, 0, 8, 0)
        self.setWindowIcon(theme.app_icon())
        self.menus = Menus(self)
        self.setMinimumSize(SMALLEST_WINDOW)
        self.resize(1366, 768)
        self.close_workbook()

    @property
    def open(self) -> Workspace:
        assert self.workspace
        return self.workspace

    @property
    def session(self) -> Session:
        return self.open.session

    @property
    def whole(self) -> Workbook:
        """For what needs more than a filing holds."""
        if self.open.review:
            raise InputError("A filing holds only part of its workbook. Ask the applicant for the workbook itself.")
        return self.session.workbook

    def new_workbook(self, program: str) -> None:
        self._create("New workbook", "My site", self._headed(blank_content([program])))

    def new_job(self, job: Job) -> None:
        content = blank_content([CATALOG.program_of(job).name], [job.name])
        self._create(job.title, "My site", self._headed(content))

    def choose_new(self) -> None:
        starts: dict[str, Callable[[], None]] = {job.title: partial(self.new_job, job) for job in CATALOG.jobs.values()}
        for program in CATALOG.programs.values():
            starts[f"Every page of {program.title.lower()}"] = partial(self.new_workbook, program.name)
        prompts.one_of(self, "What do you want to hand in or keep?", starts)()

    def choose_example(self, name: str) -> None:
        """A fresh copy, unasked, would look as if the changes to the last one were lost."""
        reach_data_folder(self)
        earlier = list(takewhile(os.path.exists, _copies_of(name)))
        question = f"You have opened “{name}” before. That copy has any changes that you made."
        if earlier and messages.ask(self, question, _CARRY_ON, "Start a fresh one") == _CARRY_ON:
            self.open_path(earlier[-1])
        else:
            self.open_example(name)

    def open_example(self, name: str) -> None:
        path = next(each for each in _copies_of(name) if not os.path.lexists(each))
        make_folder(path.parent)
        create_workbook(path, example_content(CATALOG, name))
        self.open_path(path)

    def choose_and_open(self) -> None:
        self.open_path(
            messages.choose_file(self, "Open", f"Workbook, its JSON, or a signed PDF (*{SUFFIX} *.json *.pdf)")
        )

    def open_path(self, path: Path) -> None:
        reach_file(self, path)
        reach_data_folder(self)
        if is_pdf(path):
            self._review(path)
        elif path.suffix.lower() == ".json":
            self._create("Make a workbook from the JSON", path.stem, load_json(path))
        else:
            self._settle()
            if not (
                self.workspace and self.session.editable and self.session.workbook.path.resolve() == path.resolve()
            ):
                self._show(path)

    def close_workbook(self) -> None:
        self._settle()
        self._release()
        self.setCentralWidget(welcome := Welcome(self))
        welcome.setFocus()
        self._show_state()

    def show_clients(self) -> None:
        folder = messages.choose_folder(self, "The folder that holds your workbooks")
        self._settle()
        clients = read_clients(self, folder)
        self._release()
        self.setCentralWidget(page := ClientsPage(folder, clients, self.open_path, self.show_clients))
        page.table.setFocus()
        self._show_state()

    def compare(self) -> None:
        current = None
        if space := self.workspace:
            filing = space.review and space.review.filing
            name = space.review.name if space.review else "What if" if self.trial else self.session.workbook.path.name
            current = name, Results(filing.book, filing.report) if filing else Results(self.session.book.copy())
        exchanging.compare_files(self, current)

    def new_client_like_this(self) -> None:
        self.session.end_typing()
        content = next_client.ask_what_to_keep(self, self.whole)
        self._create(next_client.TITLE, "New client", self._headed(content))

    def start_expansion(self) -> None:
        workbook = self.whole
        content = content_to_send(workbook.book.copy(records=expansion_of(workbook.book)), workbook.store.file)
        self._create("Start an expansion", f"{workbook.path.stem} expansion", self._headed(content))

    def restore_backup(self) -> None:
        """To a new file, so that nothing is replaced."""
        path = self.whole.path
        reach_data_folder(self)
        copies = {backup_time(each): each for each in backups_of(path)}
        if not copies:
            raise InputError(f"{path.name} has no backup yet. One is made when a changed workbook is closed.")
        with closing(
            Workbook(prompts.one_of(self, "Restore the backup made at:", copies), CATALOG, write=False)
        ) as backup:
            content = backup.content()
        self._create("Restore the backup as a new workbook", f"{path.stem} restored", content)

    def start_trial(self) -> None:
        if self.trial:
            raise InputError("Changes are already being tried. Keep or discard them first.")
        self.session.end_typing()
        self.session.require_saved()
        reach_data_folder(self)
        self.trial, self._beneath = Trial(self.whole), self.session
        self._lay_out(self._follow(self.trial.copy))
        self._show_state()

    def finish_trial(self, keep: bool) -> None:
        assert self.trial and self._beneath
        tried, session = self.session, self._beneath
        if keep:
            tried.require_saved()
            session.apply(self.trial.edit())
        trial, self.trial, self._beneath = self.trial, None, None
        session.practice = tried.practice
        self._lay_out(session)
        trial.copy.changed_since_backup = False
        tried.close()
        tried.deleteLater()
        trial.end()
        self._show_state()

    def closeEvent(self, event: QCloseEvent) -> None:
        def close() -> None:
            self._settle()
            self._release()
            event.accept()

        event.ignore()
        messages.guarded(self, close)

    def set_theme(self, name: str) -> None:
        preferences.keep("theme", name)
        theme.apply_theme(name)
        if self.workspace:
            self.workspace.restyle()

    def edit_practice(self) -> None:
        edit_practice(self, self.session if self.workspace else None)

    def _headed(self, content: exchange.Content) -> exchange.Content:
        """The content of a new workbook, under the user's letterhead."""
        reach_data_folder(self)
        if (practice := my_practice()).problem:
            messages.tell(self, f"{practice.problem} The new workbook will not have your letterhead.")
        return practice.heading(content)

    def _create(self, title: str, name: str, content: exchange.Content) -> None:
        path = messages.choose_target(self, title, f"{name}{SUFFIX}", _WORKBOOKS, new=True)
        create_workbook(path, content)
        self.open_path(path)

    def _settle(self) -> None:
        """Before a workbook is left: nothing that is only in the window goes without a question."""
        self._offer_copy()
        if self.trial:
            question = "Keep the changes that you are trying?"
            self.session.held.clear()
            tried = self.trial.edit().changes()
            self.finish_trial(bool(tried) and messages.ask(self, question, "Keep", "Discard") == "Keep")
            self._offer_copy()

    def _offer_copy(self) -> None:
        if not self.workspace or self._copied == self._entries():
            return
        session = self.session
        try:
            if session.held:
                session.retry()
            if session.held or session.edits:
                session.workbook.store.require_unchanged()
        except NotSaved as error:
            cause = f"{error} What you entered may be only in this window."
        else:
            cause = "What you entered last is not saved." * bool(session.held)
        if cause and messages.ask(self, cause, "Save a copy…", "Close without saving") == "Save a copy…":
            self._write_copy()

    def _entries(self) -> tuple[object, ...]:
        return self.session, self.session.edits, *self.session.held.values()

    def _write_copy(self) -> Path:
        workbook = self.whole
        book, is_rescue = self.session.with_held(), self.session.is_at_risk()
        title = "Save a rescue copy, with the history" if is_rescue else "Save a copy"
        path = messages.choose_target(self, title, f"{workbook.path.stem} copy{SUFFIX}", _WORKBOOKS, new=True)
        records = book.records() if is_rescue else in_background(self, "Reading…", lambda: current_records(book))
        content, lost = in_background(self, "Reading…", lambda: rescued(workbook, records))
        if not is_rescue:
            content = exchange.Content.of(content.records, content.files.__getitem__)
        if lost:
            names = ", ".join(quoted(each.name) for each in lost[:_LOST_NAMED]) + ", and more" * (
                len(lost) > _LOST_NAMED
            )
            question = f"These attached files and filings can no longer be read from {workbook.path.name}: {names}."
            messages.ask(self, question, "Save the rest")
        create_workbook(path, content)
        self._copied = self._entries()
        return path

    def _review(self, path: Path) -> None:
        from core.files.pdfium import try_drawing

        pdf = read_file(path, limits.DOCUMENT_BYTES)
        try:
            review = in_background(self, "Checking the filing…", lambda: recheck(path.name, pdf))
        except InputError:
            # With no data that can be read, its signatures may still be.
            signing.show_verification(self, path.name, pdf)
            return
        in_background(self, "Drawing its pages…", lambda: try_drawing(pdf, path.name))
        self._settle()
        self._release()
        self._scratch.enter_context(held_open(path))
        folder = Path(self._scratch.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        copy = folder / file_name(path.stem, SUFFIX)
        create_workbook(copy, exchange.Content(review.book.records()))
        workbook = Workbook(copy, review.catalog, write=False, extent=Extent.FILING)
        workbook.read_only = "It is a filing."
        self._lay_out(self._follow(workbook), review)
        self.saved.setText(f"Reviewing {path}. Nothing in it can be changed.")
        self._show_state()

    def _show(self, path: Path) -> None:
        workbook = Workbook(path, CATALOG)
        self._release()
        self._lay_out(self._follow(workbook))
        preferences.add_recent(workbook.path)
        adopted = f"Took in {workbook.adopted} of your checked figures. " if workbook.adopted else ""
        self.saved.setText(f"{adopted}{workbook.path}")
        self._show_state()

    def _follow(self, workbook: Workbook) -> Session:
        session = Session(workbook, self)
        session.offer(my_practice())
        # Before the workspace connects, so that a change of programs replaces it before it is asked to refresh.
        session.changed.connect(self._show_state)
        session.reported.connect(self.saved.setText)
        session.failed.connect(lambda cause: self.saved.setText("Not saved") if cause else None)
        session.typed.connect(lambda: self.menus.undo.setEnabled(bool(workbook.done)))
        return session

    def _lay_out(self, session: Session, review: Recheck | None = None) -> None:
        page = self.workspace.sidebar.key if self.workspace else "overview"
        if self.workspace:
            self.workspace.hide()
            self.workspace.retire()
        self.workspace = Workspace(session, review, TrialBar(self.trial, self.finish_trial) if self.trial else None)
        self.workspace.copy_wanted.connect(lambda: messages.guarded(self, self.save_copy))
        self.setCentralWidget(self.workspace)
        if page in self.workspace.sidebar.lines:
            self.workspace.go_to(page)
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

    def programs(self) -> dict[str, Callable[[], object]]:
        on = programs_of(self.session.book)
        return {
            f"{'Hide' if each in on else 'Add'} {each.title.lower()}": partial(self._switch_program, each.name)
            for each in CATALOG.programs.values()
        }

    def jobs(self) -> dict[str, Callable[[], object]]:
        book = self.session.book
        commands: dict[str, Callable[[], object]] = {
            job.title: partial(self._take_on, job) for job in jobs_on_offer(book)
        }
        if jobs_of(book):
            commands["Show every page"] = lambda: self.session.apply(showing_every_page(book))
        return commands

    def _take_on(self, job: Job) -> None:
        self.session.apply(taking_on(self.session.book, job))
        self.open.go_to(job.steps_in(self.session.book)[0].key)

    def _release(self) -> None:
        if workspace := self.workspace:
            workspace.hide()
            workspace.retire()
            self.workspace, self._copied = None, ()
            self.saved.clear()
            messages.guarded(self, workspace.session.close)
            workspace.session.deleteLater()
            self._scratch.close()
            gc.unfreeze()

    def _show_state(self) -> None:
        space = self.workspace
        if space and (space.programs, space.jobs) != (programs_of(self.session.book), jobs_of(self.session.book)):
            self._lay_out(self.session)
        workbook = self.session.workbook if self.workspace else None
        self.menus.follow(workbook)
        self._hint.setVisible(workbook is not None)
        name = workbook and (CATALOG.site_name(workbook.book) or workbook.path.stem)
        self.setWindowTitle(f"{name[:80]} — Headland" if name else "Headland")

    def save_copy(self) -> None:
        """The work goes on in the copy only if it cannot go on here, so later entries stay out of a copy to send."""
        cannot_go_on = self.session.is_at_risk() or bool(self.whole.read_only)
        path = self._write_copy()
        if cannot_go_on:
            self.open_path(path)
        else:
            self.statusBar().showMessage(f"Saved a copy as {path.name}.", _MESSAGE_MILLISECONDS)

    def step(self, step: Callable[[Session], None]) -> None:
        """Undo or redo, after closing any cell that is being typed in."""
        if editor := QApplication.focusWidget():
            for view in self.open.page.findChildren(TableView):
                if view.isAncestorOf(editor):
                    view.setFocus()
        step(self.session)
