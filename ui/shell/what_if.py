"""The bar above a workbook in which changes are only being tried."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from core.files import faults
from core.programs.catalog import all_figures, all_findings
from core.programs.comparing import figure_differences
from core.rules.findings import tally
from core.storage.trials import Trial
from reports.filing.results import Results, compare
from ui.background import in_background
from ui.dialogs import messages
from ui.dialogs.comparing import ComparisonDialog
from ui.widgets.basics import button, label, row, stack


class TrialBar(QFrame):
    def __init__(self, trial: Trial, finish: Callable[[bool], None]) -> None:
        super().__init__()
        self.trial, self.finish, self.figures = trial, finish, label()
        self.setProperty("role", "banner")
        keep = button("Keep", lambda: finish(True), "primary")
        keep.setEnabled(not trial.original.read_only)
        words = stack(
            label("What if: these changes are not in the workbook until you keep them.", "strong"),
            self.figures,
            spacing=0,
        )
        layout = row(words, button("Compare…", self.compare), button("Discard", self._discard), keep, margins=(10, 6))
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        books = (self.trial.original.book, self.trial.copy.book)
        before, now = (
            tally(each for each in all_findings(book) if each.status.is_open) or "nothing open" for book in books
        )
        try:
            moved = [
                f"{each.what}: {each.old or 'blank'} → {each.new or 'blank'}"
                for each in figure_differences(*map(all_figures, books))
            ]
        except Exception as error:
            moved = [faults.explained(error, "in the figures")]
        self.figures.setText(" · ".join([f"Findings: {before} → {now}", *moved]))

    def _discard(self) -> None:
        if self.trial.edit().changes():
            messages.ask(self, "Discard the changes that you tried?", "Discard")
        self.finish(False)

    def compare(self) -> None:
        old, new = (Results(workbook.book.copy()) for workbook in (self.trial.original, self.trial.copy))
        changes = in_background(self, "Comparing…", lambda: compare(old, new))
        ComparisonDialog(self, changes, ("The workbook", "What if")).asked()
