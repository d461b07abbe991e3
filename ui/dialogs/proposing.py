"""“Propose a plan”: the proposal is worked out on a copy, shown as a list of changes, and made as one edit."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QHeaderView, QTabWidget, QWidget

from core.errors import InputError
from core.model.book import Book
from core.model.edits import Edit
from ui import background
from ui.dialogs.comparing import listing
from ui.session import Session
from ui.widgets.basics import button, label, row, size_dialog, stack
from worksheets.spreading.calc.season import season_year
from worksheets.spreading.planning.listing import Line, lines_of, summary_of, why_not_ready
from worksheets.spreading.planning.proposal import Proposal, propose

_KEPT = "Rows that you entered or pinned stay as they are. One Undo takes the proposal back."


class ProposalDialog(QDialog):
    def __init__(self, parent: QWidget, book: Book, proposal: Proposal, year: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Proposed plan for {year}")
        self.tabs, lines, unplaced = QTabWidget(), lines_of(book, proposal), proposal.unplaced
        limits = [(left.name, limit.name, limit.why) for left in unplaced for limit in left.limits]
        self._add("Changes", [name.capitalize() for name in Line._fields], lines)
        self._add("Not placed", ["Source", "How much, and why"], [(each.name, each.why) for each in unplaced])
        self._add("Limits", ["Source", "Field", "What keeps it from taking more"], limits, names=2)
        self._add("Fields left out", ["Field", "What it lacks"], [(each.name, each.why) for each in proposal.left_out])
        self.tabs.setCurrentIndex(0 if lines else 3 if proposal.left_out else 1 if unplaced else 0)
        self.summary = label(summary_of(proposal, year))
        buttons = (
            [button("Cancel", self.reject), button("Make these changes", self.accept, "primary")]
            if lines
            else [button("Close", self.reject)]
        )
        foot = row(label(_KEPT * bool(lines), "muted", wrap=False), None, *buttons)
        self.setLayout(stack(self.summary, self.tabs, foot, margins=(14, 14)))
        size_dialog(self, 1040, 600)

    def _add(self, title: str, headings: Sequence[str], rows: Sequence[Sequence[str]], names: int = 1) -> None:
        """The first columns, which are names, take only the room that they need."""
        table = listing(title, headings, rows)
        for across in range(names):
            table.horizontalHeader().setSectionResizeMode(across, QHeaderView.ResizeMode.ResizeToContents)
        self.tabs.addTab(table, f"{title} ({len(rows):,})")


def propose_a_plan(parent: QWidget, session: Session) -> None:
    session.end_typing()
    session.require_saved()
    if lacking := why_not_ready(session.book):
        raise InputError(lacking)
    edits, year, copy = session.edits, season_year(session.book), session.book.copy()
    doing = f"Proposing a plan for {year}…"
    proposal = background.with_progress(parent, doing, lambda progress: propose(copy, year, progress))
    dialog = ProposalDialog(parent, copy, proposal, year)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return
    if session.edits != edits or session.book.as_of.value != copy.as_of.value:
        raise InputError("The workbook has changed since this plan was proposed, so it was not made. Propose again.")
    session.apply(Edit(session.book, proposal.edit.description).make(proposal.edit.changes()))
