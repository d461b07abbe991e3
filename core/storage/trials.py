"""Changes tried in a copy of a workbook, to be kept or discarded as one."""

from contextlib import suppress
from datetime import datetime

from core.files.disk import data_folder, make_folder
from core.model.edits import Edit
from core.programs.catalog import catalog_of
from core.programs.comparing import changes_between
from core.storage.exchange import Content
from core.storage.workbook import SUFFIX, Workbook, create_workbook


class Trial:
    """The copy is a workbook in the data folder, saved as it is typed in, so that a crash loses none of it."""

    def __init__(self, original: Workbook) -> None:
        self.original, folder = original, data_folder() / "trials"
        make_folder(folder)
        path = folder / f"{original.path.stem[:60]} {datetime.now():%Y-%m-%d %H.%M.%S.%f}{SUFFIX}"
        create_workbook(path, Content.of(original.book.records(), original.store.file))
        self.copy = Workbook(path, catalog_of(original.book))
        self.copy.stays_whole = True

    def edit(self) -> Edit:
        """What would make the original like the copy."""
        changes = changes_between(self.original.book, self.copy.book)
        edit = Edit(self.original.book, "Keep the changes that were tried").make(changes)
        for attachment in (each for _, new in changes if new for each in new.attachments()):
            edit.keep_file(self.copy.store.file(attachment.sha256))
        return edit

    def end(self) -> None:
        self.copy.close()
        with suppress(OSError):
            self.copy.path.unlink()
