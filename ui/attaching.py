"""Adding, viewing and removing the files in an attachment field."""

from PySide6.QtWidgets import QDialog, QWidget

from core import limits
from core.attachments import Attachment, inspect_attachment, name_to_save
from core.disk import read_file
from core.edits import Edit
from core.errors import InputError
from core.traced import Place
from ui import dialogs
from ui.background import in_background
from ui.session import Session
from ui.widgets.basics import button, row, stack
from ui.widgets.preview import Preview


def attached(place: Place) -> tuple[Attachment, ...]:
    assert place.field
    return place.field.of(place.record).value or ()


def attach(parent: QWidget, session: Session, place: Place) -> None:
    assert place.field
    paths = dialogs.choose_files(parent, f"Attach: {place.field.label}", dialogs.ATTACHMENTS)

    def read() -> dict[Attachment, bytes]:
        contents = ((path.name, read_file(path, limits.ATTACHMENT_BYTES)) for path in paths)
        return {inspect_attachment(name, content): content for name, content in contents}

    added = in_background(parent, "Reading the files…", read)
    edit = Edit(session.book, f"Attach {', '.join(each.name for each in added)}")
    for content in added.values():
        edit.keep_file(content)
    session.apply(edit.set(place.record, place.field, tuple(dict.fromkeys([*attached(place), *added]))))


def detach(session: Session, place: Place, attachment: Attachment) -> None:
    session.set(place, tuple(each for each in attached(place) if each != attachment) or None)


def view(parent: QWidget, session: Session, attachment: Attachment) -> None:
    if attachment.sha256 not in session.workbook.store.digests():
        raise InputError(f"{attachment.name} is not in this data. A filing's attachments are among its PDF's pages.")
    content = session.workbook.store.file(attachment.sha256)
    dialog, preview = QDialog(parent), Preview()

    def save() -> None:
        name = name_to_save(attachment, content)
        dialogs.save_as(dialog, "Save a copy", name, dialogs.ATTACHMENTS, content)

    dialog.setWindowTitle(attachment.name)
    dialog.setLayout(
        stack(preview, row(None, button("Save a copy…", save), button("Close", dialog.accept)), margins=(12, 12))
    )
    dialog.resize(820, 660)
    preview.load(attachment.name, content, picture=attachment.kind == "image")
    dialog.exec()
    dialog.deleteLater()
