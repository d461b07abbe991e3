"""Telling a file's format by its content, and handing it to that format's reader."""

from collections.abc import Container
from pathlib import Path

from core import limits
from core.errors import InputError
from core.files.disk import as_text, read_file
from core.importing.delimited import text_grid
from core.importing.grids import Grid

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ZIPPED_FORMATS = {
    b"application/vnd.oasis.opendocument.spreadsheet": "an OpenDocument spreadsheet (.ods)",
    b"xl/workbook.bin": "an Excel binary workbook (.xlsb)",
    b"Index/Document.iwa": "a Numbers spreadsheet",
}
"""The libraries that read these, or .xls, give no number formats, so 4% would come in as 0.04 and 10 ha as 10."""
_ADVICE = "Open it and save it as a plain .xlsx or CSV."


def read_grids(path: Path, only: Container[str] | None = None) -> list[Grid]:
    """One grid for a text file. For a spreadsheet, one for each sheet, or for each of those that are named."""
    content = read_file(path, limits.IMPORT_BYTES)
    if content.startswith(_COMPOUND_FILE):
        raise InputError(f"{path.name} is an Excel 97–2003 (.xls) or password-protected file. {_ADVICE}")
    if not content.startswith(_ZIP):
        return [text_grid(as_text(content), path.name)]
    for mark, format_name in _ZIPPED_FORMATS.items():
        if mark in content:
            raise InputError(f"{path.name} is {format_name}. {_ADVICE}")
    from core.importing.xlsx import spreadsheet_grids

    return spreadsheet_grids(content, path.name, only)
