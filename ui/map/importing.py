"""The dialog that shows what a GIS file would do to the map, and lets the user correct it first."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QDialog, QFormLayout, QPlainTextEdit, QWidget

from core.gis.features import Collection
from core.gis.ground import system_of, systems
from ui.background import in_background, wait_for_drive
from ui.dialogs import messages
from ui.session import Session
from ui.widgets.basics import button, label, row, scrolling, size_dialog, stack
from ui.widgets.controls import Combo
from worksheets.shared.map.importing import Choices, Plan, lacks_system, parts_to_assign, plan_import
from worksheets.shared.map.records import Layer

_LAYERS: dict[str, Layer | None] = {**{each.label: each for each in Layer}, "Leave out": None}
_ROADS = "A road must be its right-of-way, not its center line."
_TALLEST_CHOICES = 240


class MapImportDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, name: str, collections: Sequence[Collection]) -> None:
        super().__init__(parent)
        self.session, self.name, self.collections = session, name, collections
        self.plan: Plan | None = None
        self.setWindowTitle(f"Import: {name}")
        self._form = QFormLayout()
        first = self._planned(Choices())

        found = f"Automatic: {', '.join(first.named_from)}" if first.named_from else "Automatic"
        self.names = self._choice(
            "Names from", {found: None, **{each: each for each in first.attributes}, "No names": ""}
        )
        stated = ", ".join(dict.fromkeys(each.system.name for each in collections if each.system))
        own = "Choose one" if lacks_system(collections) else f"As the file says: {stated}"
        self.system = self._choice("Coordinate system", {own: None, **systems()})
        self.layers: dict[str, Combo] = {}
        for part in parts_to_assign(collections):
            self.layers[part] = self._choice(f"Layer for “{part if len(part) <= 50 else '…' + part[-50:]}”", _LAYERS)
            self.layers[part].setCurrentIndex(list(_LAYERS.values()).index(first.layers[part]))

        choices = scrolling(self._form)
        choices.setFixedHeight(min(self._form.sizeHint().height() + 4, _TALLEST_CHOICES))
        self.outcome = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.outcome.setAccessibleName("Outcome")
        self.confirm = button("Import", self._import, "primary")
        self.confirm.setDefault(True)
        buttons = row(label(_ROADS, "muted", wrap=False), None, button("Cancel", self.reject), self.confirm)
        self.setLayout(stack(choices, self.outcome, buttons, margins=(14, 14)))
        size_dialog(self, 820, 560)
        self._show(first)

    def _choice(self, caption: str, options: Mapping[str, object]) -> Combo:
        choice = Combo()
        choice.setAccessibleName(caption)
        for text, value in options.items():
            choice.addItem(text, value)
        choice.activated.connect(lambda: messages.guarded(self, self._replan))
        self._form.addRow(label(caption, wrap=False), choice)
        return choice

    def _planned(self, choices: Choices) -> Plan:
        book, name, collections = self.session.book.copy(), self.name, self.collections
        waiting = self if self.isVisible() else self.parentWidget() or self
        return in_background(waiting, "Placing the shapes…", lambda: plan_import(book, name, collections, choices))

    def _replan(self) -> None:
        self.plan = None
        self.confirm.setEnabled(False)
        code = self.system.currentData()
        choices = Choices(
            part_layers={part: _LAYERS[each.currentText()] for part, each in self.layers.items()},
            name_from=self.names.currentData(),
            system=system_of(code) if code else None,
        )
        self._show(self._planned(choices))

    def _show(self, plan: Plan) -> None:
        self.plan = plan
        heading = f"Nothing can be imported. {plan.refusal}" if plan.refusal else f"Shapes: {plan.summary}."
        self.outcome.setPlainText("\n".join([heading, *plan.lines]))
        self.confirm.setEnabled(not plan.refusal)

    def _import(self) -> None:
        assert self.plan
        wait_for_drive(self, "Making a backup…", self.session.workbook.back_up)
        self.session.apply(self.plan.edit)
        self.accept()
