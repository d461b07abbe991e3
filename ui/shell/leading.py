"""Taking the user to an entry or to something found, or saying why it is out of view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QAction

from core.errors import InputError
from core.programs.catalog import program_sheets_of
from core.programs.choosing import taking_on
from core.programs.searching import Hit
from core.rules.declaring import Rule
from core.values.traced import Place
from reports.documents.definition import Report
from ui.dialogs import messages
from ui.pages.page import BlockPage
from ui.pages.reports import ReportsPage
from ui.pages.rule_tables import RuleTablesPage

if TYPE_CHECKING:
    from ui.shell.window import MainWindow
    from ui.shell.workspace import Workspace


def lead_to_entry(workspace: Workspace, place: Place) -> None:
    if not workspace.go_to_place([place.key], workspace.key):
        workspace.session.reported.emit(f"{workspace.session.book.describe(place)}: no page asks for it just now.")


def lead_to_hit(window: MainWindow, hit: Hit) -> None:
    """A page that the jobs leave out is visited. One that is made for another job comes only with that job."""
    if isinstance(hit.target, QAction):
        hit.target.trigger()
        return
    session, why = window.session, f"“{hit.title}” is not among this workbook's steps. {hit.out_of_view}"
    if not hit.out_of_view or any(sheet.key == hit.page for sheet in program_sheets_of(session.book)):
        _enter_page(window.open, hit)
    elif not (hit.place and window.open.go_to_place([hit.place])):
        if not (hit.job and session.editable):
            raise InputError(why)
        messages.ask(window, why, "Take on that job")
        session.apply(taking_on(session.book, hit.job))
        if hit.page in window.open.sidebar.lines:
            _enter_page(window.open, hit)
        return
    if hit.out_of_view:
        session.reported.emit(why)


def _enter_page(workspace: Workspace, hit: Hit) -> None:
    workspace.go_to(hit.page)
    page = workspace.page
    if isinstance(page, BlockPage) and hit.place and page.focus_on(hit.place):
        return
    if isinstance(page, ReportsPage) and isinstance(hit.target, Report):
        page.show_report(hit.target)
    if isinstance(page, RuleTablesPage) and isinstance(hit.target, str):
        page.select([hit.target])
    page.focus_first()
    if isinstance(hit.target, Rule):
        found = (finding for finding in page.findings() or () if finding.rule is hit.target)
        if finding := min(found, key=lambda each: each.status.rank, default=None):
            workspace.panel.bring_to_top(finding)
            if isinstance(page, BlockPage):
                any(page.focus_on(place.key) for place in finding.places)
