"""The choice to enclose a signed original."""

from PySide6.QtWidgets import QCheckBox, QLabel

from tests.support import RELEASED
from ui.dialogs import attaching
from worksheets.siting.records.application import Maps

SIGNED = RELEASED / "format-1" / "compost.pdf"


def test_a_signed_original_is_enclosed_only_when_the_user_says_so(user, dairy_path):
    def area_map():
        return user.book.form(Maps).area_map

    def tick(dialog):
        assert any("all of it goes" in each.text() for each in dialog.findChildren(QLabel))
        dialog.findChild(QCheckBox).click()

    user.open(dairy_path).answers.append("File the pages only")
    user.attach(area_map(), SIGNED)
    assert area_map().text == "Area map.pdf; compost.pdf"
    user.in_dialog(
        lambda: attaching.view(user.window, user.window.open.session, area_map().place, area_map().value[1]), tick
    )
    assert area_map().text == "Area map.pdf; compost.pdf (original enclosed)"
    user.attach(area_map(), SIGNED)
    assert [each.enclose_original for each in area_map().value] == [False, True]
