"""Taking the user to an entry or to something found, or saying why it is out of view."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QAction

from core.programs.catalog import catalog_of
from core.programs.findable import unseen_page_with
from core.programs.searching import Hit
from core.programs.sheets import Sheet
from core.rules.declaring import Rule
from core.values.traced import Place
from reports.documents.definition import Report
from ui.dialogs import messages
from ui.pages.page import BlockPage
from ui.pages.reports import ReportsPage
from ui.pages.rule_tables import RuleTablesPage

if TYPE_CHECKING:
    from ui.shell.workspace import Workspace


def sheets_in_view(workspace: Workspace) -> list[Sheet]:
    sheets = catalog_of(workspace.session.book).sheets
    return [sheets[key] for key in workspace.sidebar.lines if key in sheets]


def lead_to_entry(workspace: Workspace, place: Place) -> None:
    if workspace.go_to_place([place.key], workspace.key):
        return
    book = workspace.session.book
    unseen = unseen_page_with(book, sheets_in_view(workspace), place.key)
    why = f"It is on “{unseen.sheet.title}”. {unseen.why}" if unseen else "No page asks for it just now."
    workspace.session.reported.emit(f"{book.describe(place)}: {why}")


def lead_to_hit(workspace: Workspace, hit: Hit) -> None:
    if isinstance(hit.target, QAction):
        hit.target.trigger()
    elif hit.out_of_view:
        messages.tell(workspace, f"“{hit.title}” is not among this workbook's steps. {hit.out_of_view}", warning=False)
    else:
        workspace.go_to(hit.page)
        _enter_page(workspace, hit)


def _enter_page(workspace: Workspace, hit: Hit) -> None:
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
