"""Filling an agency's blank: the user sees the proposed values in place, and corrects them box by box."""

import re
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from core.errors import InputError
from core.model.book import Book
from reports.documents.definition import Report
from reports.documents.printout import Printout
from reports.forms.blanks import Blank, read_blank
from reports.forms.filling import MappedForm, check_map, fill_box
from reports.forms.maps import FormMap, Kind, Rect, Spot, boxes_below, read_map, remember_map, remembered_map
from reports.forms.matching import propose
from reports.forms.offers import Offer, RowKey, offers_of, rows_after, rows_of
from ui.background import in_background
from ui.dialogs import messages
from ui.widgets.basics import button, label, row, show_text, size_dialog, stack
from ui.widgets.controls import Combo
from ui.widgets.form_pages import FormPages
from ui.widgets.preview import Preview

_MAPS = "Form map (*.json)"
_HINT = "Click a box to choose its value. Drag on the page to place a new box."
_LARGEST_CHECK_BOX, _VALUE_SHOWN = 18, 60


def choose_form(parent: QWidget, book: Book, report: Report) -> MappedForm:
    """Ask for a blank, and let the user settle its map. Raises `Cancelled` if they back out."""
    path = messages.choose_file(parent, "Choose the blank form", messages.PDFS)

    def prepare() -> tuple[Blank, Printout, dict[str, Offer]]:
        printout = Printout(book, report)
        return read_blank(path), printout, offers_of(printout)

    blank, printout, offers = in_background(parent, "Reading the blank…", prepare)
    try:
        if found := remembered_map(blank.sha256, report.name):
            check_map(MappedForm(blank, found))
    except InputError as error:
        messages.ask(parent, f"The map that was remembered cannot be used. {error}", "Match afresh")
        found = None
    found = found or in_background(parent, "Matching its boxes…", lambda: propose(blank, printout))
    dialog = FormDialog(parent, MappedForm(blank, found), printout, offers)
    accepted, form = dialog.exec(), dialog.form
    dialog.deleteLater()
    if not accepted:
        raise messages.Cancelled
    return form


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, form: MappedForm, printout: Printout, offers: dict[str, Offer]) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Fill {form.blank.name}")
        self.blank, self.printout, self.offers = form.blank, printout, offers
        self._opened, self.boxes = form.map, list(form.map.boxes)
        self.pages = FormPages(form.blank)
        self.pages.picked.connect(self._pick)
        self.pages.placed.connect(self._place)
        self.summary, self.chosen, self.problem = label(role="muted"), label(), label()
        self.search, self.values, self.row = QLineEdit(placeholderText="Find a value"), QListWidget(), Combo()
        for widget, name in ((self.search, "Find a value"), (self.values, "Values"), (self.row, "Row")):
            widget.setAccessibleName(name)
        self.values.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.values.setAlternatingRowColors(True)
        self.search.textEdited.connect(self._list_values)
        self.search.returnPressed.connect(self._take_the_only_value)
        self.values.itemClicked.connect(self._take)
        self.values.itemActivated.connect(self._take)
        self.row.activated.connect(self._take_row)
        self.down = button("Fill down", self._fill_down)
        self.empty, self.remove = button("Leave empty", lambda: self._assign(None)), button("Remove box", self._remove)
        steps = (
            button("Previous box", lambda: self._step(-1), "link"),
            button("Next box", lambda: self._step(1), "link"),
            button("Next empty box", lambda: self._step(1, empty=True), "link"),
        )
        side, rows = QWidget(), row(self.row, self.down)
        rows.setStretch(0, 1)
        lines = (row(*steps, None, spacing=0), self.chosen, self.problem, self.search, self.values, rows)
        side.setLayout(stack(*lines, row(self.empty, self.remove, None), self.summary))
        side.setFixedWidth(420)
        preview = Preview(self.pages)
        preview.load(form.blank.name, form.blank.shown.content)
        actions = row(
            button("Load map…", self._load),
            button("Save map…", self._save),
            button("Match again", self._match_again),
            None,
            button("Cancel", self.reject),
            button("Use this form", self._use, "primary"),
        )
        self.setLayout(stack(row(preview, side, spacing=14), actions, margins=(14, 12)))
        size_dialog(self, 1240, 680)
        self._pick(None)

    @property
    def form(self) -> MappedForm:
        return MappedForm(self.blank, self._opened.model_copy(update={"boxes": list(self.boxes)}))

    @property
    def spot(self) -> Spot | None:
        return None if self.pages.chosen is None else self.boxes[self.pages.chosen]

    def _pick(self, index: int | None) -> None:
        self.pages.chosen = index
        self.search.clear()
        self._list_values()
        self._show()
        if self.spot:
            self.pages.reveal(self.spot)
            self.search.setFocus()

    def _step(self, by: int, *, empty: bool = False) -> None:
        count, start = len(self.boxes), -(by > 0) if self.pages.chosen is None else self.pages.chosen
        onward = ((start + by * n) % count for n in range(1, count + 1))
        self._pick(next((n for n in onward if not (empty and self.boxes[n].value)), self.pages.chosen))

    def _place(self, page: int, rect: Rect) -> None:
        """A new box takes the place of any empty ones under it."""
        kind = Kind.CHECK if max(rect.width, rect.height) <= _LARGEST_CHECK_BOX else Kind.TEXT
        self.boxes = [
            each for each in self.boxes if each.value or each.page != page or not rect.holds(*each.rect.center)
        ]
        self.boxes.append(Spot(page=page, rect=rect, kind=kind))
        self._pick(len(self.boxes) - 1)

    def _list_values(self) -> None:
        """The values that the chosen box can take. A box that is not a field can take any."""
        spot, wanted = self.spot, self.search.text().casefold().split()
        self.values.clear()
        self.values.scrollToTop()
        for offer in self.offers.values() if spot else ():
            assert spot
            is_tick = offer.kind is Kind.CHECK
            if is_tick != (spot.kind is Kind.CHECK) and offer.key != spot.value and (spot.field or not wanted):
                continue
            value = offer.values.get(1 if offer.group else None)
            shown = (
                ""
                if offer.kind is Kind.SIGNATURE or not value
                else "ticked" * bool(value.text)
                if is_tick
                else value.text
            )
            under = " · ".join(filter(None, [" ".join(shown.split())[:_VALUE_SHOWN], *offer.sections[:0:-1]]))
            words = f"{offer.title}\n    {under or 'Cover'}"
            known_by = " ".join([words, *offer.labels, *offer.headings]).casefold()
            if all(re.search(rf"(?<!\w){re.escape(each)}", known_by) for each in wanted):
                self.values.addItem(item := QListWidgetItem(words))
                item.setData(Qt.ItemDataRole.UserRole, offer.key)
                if offer.key == spot.value:
                    self.values.setCurrentItem(item)
        if shown_first := self.values.currentItem() or (None if wanted else self._item_of_the_box_before()):
            self.values.scrollToItem(shown_first, QListWidget.ScrollHint.PositionAtCenter)

    def _item_of_the_box_before(self) -> QListWidgetItem | None:
        """A form follows the report's order, so an empty box's value is listed near that of the last filled one."""
        if not (spot := self.spot):
            return None
        items = {
            item.data(Qt.ItemDataRole.UserRole): item for item in map(self.values.item, range(self.values.count()))
        }
        before = [
            each
            for each in self.boxes
            if each.value in items and (each.page, each.rect.top) < (spot.page, spot.rect.bottom)
        ]
        return items[max(before, key=lambda each: (each.page, each.rect.top)).value] if before else None

    def _take_the_only_value(self) -> None:
        if self.values.count() == 1:
            self._take(self.values.item(0))

    def _show(self) -> None:
        spot, filled = self.spot, [fill_box(each, self.offers) for each in self.boxes]
        self.pages.boxes = list(zip(self.boxes, filled, strict=True))
        self.pages.viewport().update()
        offer = self.offers.get(spot.value or "") if spot else None
        takes = f"Takes: {offer.title if offer else spot.value}" if spot and spot.value else "Left empty."
        self.chosen.setText(f"{spot.description}\n{takes}" if spot else _HINT)
        own = None if self.pages.chosen is None else filled[self.pages.chosen]
        show_text(self.problem, "It does not fit, so it goes on a continuation page." * bool(own and not own.fits))
        self.row.clear()
        for key, words in rows_of(offer, spot.row).items() if offer and spot else ():
            self.row.addItem(words, key)
        self.row.setCurrentIndex(self.row.findData(spot.row) if spot else -1)
        for widget in (self.row, self.down):
            widget.setEnabled(bool(offer and offer.group))
        for each in (self.search, self.values, self.empty, self.remove):
            each.setEnabled(spot is not None)
        unmatched, small = (
            sum(not each.value for each in self.boxes),
            sum(bool(each and not each.fits) for each in filled),
        )
        self.summary.setText(
            f"Boxes with a value: {len(self.boxes) - unmatched}. Left empty: {unmatched}. Too small: {small}. "
            "Whatever has no box goes on continuation pages."
        )

    def _assign(self, offer: Offer | None, row: RowKey = None) -> None:
        if (index := self.pages.chosen) is None:
            return
        if offer and offer.kind is Kind.SIGNATURE:
            self.boxes = [each.holding(None) if each.value == offer.key else each for each in self.boxes]
        spot = self.boxes[index].holding(offer.key if offer else None, row)
        self.boxes[index] = spot.model_copy(update={"kind": offer.kind}) if offer else spot
        self._show()

    def _take(self, item: QListWidgetItem) -> None:
        """A table's box starts at the row of a box beside it, or else at the first row that has no box."""
        offer, spot = self.offers[item.data(Qt.ItemDataRole.UserRole)], self.spot
        assert spot
        others = [each for each in self.boxes if each is not spot and each.value in self.offers]
        beside = (each for each in others if each.page == spot.page and each.rect.is_level_with(spot.rect))
        level = [each.row for each in beside if self.offers[each.value or ""].group == offer.group]
        used = {each.row for each in others if each.value == offer.key}
        unused = next(n for n in range(1, len(used) + 2) if n not in used)
        self._assign(offer, next(iter(level), unused) if offer.group else None)

    def _take_row(self) -> None:
        if self.spot and self.spot.value:
            self._assign(self.offers[self.spot.value], self.row.currentData())

    def _fill_down(self) -> None:
        spot = self.spot
        assert spot and spot.value
        below = boxes_below(spot, self.boxes)
        for index, key in zip(below, rows_after(self.offers[spot.value], spot.row), strict=False):
            self.boxes[index] = self.boxes[index].holding(spot.value, key)
        self._show()

    def _remove(self) -> None:
        self.boxes = [each for each in self.boxes if each is not self.spot]
        self._pick(None)

    def _replace(self, form_map: FormMap) -> None:
        check_map(MappedForm(self.blank, form_map))
        self.boxes = list(form_map.boxes)
        self._pick(None)

    def _load(self) -> None:
        path = messages.choose_file(self, "Load a map of this blank", _MAPS)
        self._replace(read_map(path, self.blank.sha256, self.printout.report.name))

    def _save(self) -> None:
        check_map(self.form)
        name = f"{Path(self.blank.name).stem} {self.printout.report.name} map.json"
        messages.save_as(self, "Save the map", name, _MAPS, self.form.map.as_json())

    def _match_again(self) -> None:
        messages.ask(self, "Every box will be matched afresh, and your corrections dropped.", "Match again")
        self._replace(in_background(self, "Matching its boxes…", lambda: propose(self.blank, self.printout)))

    def _use(self) -> None:
        check_map(self.form)
        remember_map(self.form.map)
        self.accept()

    def reject(self) -> None:
        try:
            if self.boxes != self._opened.boxes:
                messages.ask(self, "Your changes to the boxes will be lost.", "Discard them")
        except messages.Cancelled:
            return
        super().reject()
