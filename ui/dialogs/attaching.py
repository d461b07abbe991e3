"""Adding, viewing and removing the files in an attachment field."""

from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from core import limits
from core.errors import InputError
from core.files.attachments import Attachment, UnprintableError, inspect_attachment, name_to_save
from core.files.disk import read_file
from core.model.edits import Edit
from core.values.traced import Place
from ui.background import in_background
from ui.dialogs import messages
from ui.session import Session
from ui.widgets.basics import button, label, row, size_dialog, stack
from ui.widgets.preview import Preview

_ORIGINAL_WARNING = (
    "A filing shows a picture of each page, in which a digital signature cannot be checked. If you enclose the signed "
    "original too, all of it goes: hidden layers, covered text, comments, metadata and any files inside it."
)
_PAGES_ONLY, _ENCLOSE = "File the pages only", "Enclose the original too"


def attached(place: Place) -> tuple[Attachment, ...]:
    assert place.field
    return place.field.of(place.record).value or ()


def attach(parent: QWidget, session: Session, place: Place) -> None:
    assert place.field
    paths = messages.choose_files(parent, f"Attach: {place.field.label}", messages.ATTACHMENTS)

    def read() -> dict[Attachment, bytes]:
        contents = ((path.name, read_file(path, limits.ATTACHMENT_BYTES)) for path in paths)
        return {inspect_attachment(name, content): content for name, content in contents}

    added = in_background(parent, "Reading the files…", read)
    edit, files = Edit(session.book, f"Attach {', '.join(each.name for each in added)}"), list(attached(place))
    for attachment, content in added.items():
        edit.keep_file(content)
        if not any((each.name, each.sha256) == (attachment.name, attachment.sha256) for each in files):
            files.append(_offer_original(parent, attachment, content))
    session.apply(edit.set(place.record, place.field, tuple(files)))


def _is_signed(parent: QWidget, attachment: Attachment, content: bytes) -> bool:
    from core.files.attached_pdf import is_signed

    return attachment.kind == "pdf" and in_background(
        parent, "Reading the file…", lambda: is_signed(attachment.name, content)
    )


def _offer_original(parent: QWidget, attachment: Attachment, content: bytes) -> Attachment:
    if not _is_signed(parent, attachment, content):
        return attachment
    answer = messages.ask(parent, f"{attachment.name} is digitally signed. {_ORIGINAL_WARNING}", _PAGES_ONLY, _ENCLOSE)
    return attachment.model_copy(update={"enclose_original": answer == _ENCLOSE})


def _original_choice(session: Session, place: Place, attachment: Attachment) -> QCheckBox:
    def choose(enclose: bool) -> None:
        changed = attachment.model_copy(update={"enclose_original": enclose})
        session.set(place, tuple(changed if each.sha256 == attachment.sha256 else each for each in attached(place)))

    box = QCheckBox(_ENCLOSE)
    box.setChecked(attachment.enclose_original)
    box.setEnabled(session.editable)
    box.toggled.connect(lambda enclose: messages.guarded(box, lambda: choose(enclose)))
    return box


def _load(preview: Preview, parent: QWidget, attachment: Attachment, content: bytes) -> None:
    """Show the file as a report draws it, or say why a report cannot."""
    from core.files.attached_pdf import viewable

    if attachment.kind == "image":
        preview.load(attachment.name, content, picture=True)
        return
    try:
        shown = in_background(parent, "Reading the file…", lambda: viewable(attachment.name, content))
        preview.load(attachment.name, shown.content)
    except UnprintableError as error:
        preview.load(str(error), b"")


def detach(session: Session, place: Place, attachment: Attachment) -> None:
    session.set(place, tuple(each for each in attached(place) if each != attachment) or None)


def view(parent: QWidget, session: Session, place: Place, attachment: Attachment) -> None:
    if attachment.sha256 not in session.workbook.store.digests():
        raise InputError(f"{attachment.name} is not in this data. A filing's attachments are among its PDF's pages.")
    content = session.workbook.store.file(attachment.sha256)
    dialog, preview = QDialog(parent), Preview()

    def save() -> None:
        name = name_to_save(attachment, content)
        messages.save_as(dialog, "Save a copy", name, messages.ATTACHMENTS, content)

    dialog.setWindowTitle(attachment.name)
    parts: list[QWidget] = [preview]
    if attachment.enclose_original or _is_signed(parent, attachment, content):
        parts += [label(_ORIGINAL_WARNING), _original_choice(session, place, attachment)]
    dialog.setLayout(
        stack(*parts, row(None, button("Save a copy…", save), button("Close", dialog.accept)), margins=(12, 12))
    )
    size_dialog(dialog, 820, 660)
    _load(preview, parent, attachment, content)
    dialog.exec()
    dialog.deleteLater()
