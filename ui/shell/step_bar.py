"""The line under a job's step: where it stands in the job, and the way on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.model.book import Book
from ui.pages.overview import progress_of
from ui.shell.contents import Part
from ui.widgets.basics import button, label, literal, row


class StepBar(QWidget):
    def __init__(self, step: Callable[[int], None]) -> None:
        super().__init__()
        self.position, self.progress = label(wrap=False), label(role="muted")
        self.back, self.next = button("Back", partial(step, -1)), button("Next", partial(step, 1), "primary")
        layout = row(self.position, self.progress, self.back, self.next, spacing=10, margins=(18, 6))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.hide()

    def show_step(self, part: Part | None, key: str) -> None:
        self.setVisible(part is not None)
        if part:
            index = [line.key for line in part.lines].index(key)
            self.position.setText(f"Step {index + 1} of {len(part.lines)}")
            self.back.setVisible(index > 0)
            following = part.lines[index + 1 :]
            self.next.setVisible(bool(following))
            self.next.setText(f"Next: {literal(following[0].text)}" if following else "Next")

    def show_progress(self, book: Book, part: Part | None) -> None:
        self.progress.setText(f"{part.job.title}: {progress_of(book, part.job)}" if part and part.job else "")
