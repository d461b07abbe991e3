"""Opening a Word file that comes from outside. Nothing that it links to is ever fetched."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from xml.parsers import expat

import docx
from docx.document import Document

from core import limits
from core.errors import InputError
from core.files.archives import pieces, reject_zip_bomb

_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"


@contextmanager
def opened(name: str, content: bytes) -> Iterator[Document]:
    """Give the file to read. Damage that shows only while it is read is refused in the same words."""
    if content.startswith(_OLD_OR_LOCKED):
        raise InputError(f"{name} is an old .doc file, or has a password. Save it as a .docx with no password.")
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            reject_zip_bomb(archive, limits.IMPORT_BYTES, name)
            if (
                sum(each.file_size for each in archive.infolist() if _is_xml(archive, each, name))
                > limits.WORD_TEXT_BYTES
            ):
                most = limits.WORD_TEXT_BYTES // limits.MEGABYTE
                raise InputError(f"Unpacked, the text of {name} is larger than the limit of {most} MB.")
        yield docx.Document(BytesIO(content))
    except InputError:
        raise
    except Exception as error:  # python-docx passes on whatever its zip and XML readers raise.
        raise InputError(f"{name} is damaged, or is not a Word (.docx) file.") from error


class _Begun(Exception):
    """The first element was reached, and no entity can be declared after it."""


def _is_xml(archive: zipfile.ZipFile, part: zipfile.ZipInfo, name: str) -> bool:
    """Tell by a part's content, since it may have any name. One with a document type is refused."""

    def refuse(*_: object) -> None:
        raise InputError(f"{name} declares XML entities or a document type, which no Word file does.")

    def stop(*_: object) -> None:
        raise _Begun

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler, parser.StartElementHandler = refuse, stop
    with suppress(expat.ExpatError):
        try:
            for piece in pieces(archive, part):
                parser.Parse(piece)
        except _Begun:
            return True
    return part.filename.lower().endswith((".xml", ".rels"))
