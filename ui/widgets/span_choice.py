"""The first and last day of a report that takes any range of dates."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.errors import InputError
from core.values.dates import parse_date, show_date
from core.values.spans import Span
from ui.widgets.basics import button, label, row, show_text, stack
from ui.widgets.controls import TextLine


class SpanChoice(QWidget):
    """Dates that cannot be used stay as they were typed, with the reason."""

    chosen = Signal(Span)

    def __init__(self) -> None:
        super().__init__()
        self.first, self.last, self.problem = TextLine(None), TextLine(None), label(role="error")
        self._shown: Span | None = None
        for line, name in ((self.first, "First day"), (self.last, "Last day")):
            line.setAccessibleName(name)
            line.returnPressed.connect(self._choose)
        words = label("From", wrap=False), label("to", wrap=False)
        dates = row(words[0], self.first, words[1], self.last, button("Show", self._choose), spacing=6)
        self.setLayout(stack(dates, self.problem, spacing=4))
        self.problem.hide()

    def show_span(self, span: Span | None) -> None:
        """Show a report's days, or hide for a report that has none. Typing survives while the report stays the same."""
        self.setVisible(span is not None)
        if span and span != self._shown:
            self.first.setText(show_date(span.first))
            self.last.setText(show_date(span.last))
            show_text(self.problem, "")
        self._shown = span

    def _choose(self) -> None:
        try:
            if not (self.first.text().strip() and self.last.text().strip()):
                raise InputError("Enter both the first day and the last.")
            span = Span(parse_date(self.first.text()), parse_date(self.last.text()))
        except InputError as error:
            show_text(self.problem, str(error))
        else:
            show_text(self.problem, "")
            self.chosen.emit(span)
