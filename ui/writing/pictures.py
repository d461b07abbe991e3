"""The pictures that may enter a passage, and the few places from which a paste may read one."""

import base64
import tempfile
from pathlib import Path

from PySide6.QtCore import QUrl

from core import limits
from core.errors import InputError
from core.files.attachments import inspect_attachment
from core.files.disk import read_file
from core.model.excerpts import Excerpt
from core.model.passages import Passage, Picture

_SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpg"}


def _ending(content: bytes) -> str:
    return next((ending for signature, ending in _SIGNATURES.items() if content.startswith(signature)), "")


def checked_picture(name: str, content: bytes) -> Picture:
    if len(content) > limits.ATTACHMENT_BYTES:
        raise InputError(f"{name} is larger than the limit of {limits.ATTACHMENT_BYTES // limits.MEGABYTE} MB.")
    if not _ending(content):
        raise InputError(f"{name} is not a JPEG or PNG picture.")
    return Picture(file=inspect_attachment(name, content))


def picture_excerpt(picture: Picture, content: bytes) -> Excerpt:
    return Excerpt.of(Passage.model_construct(blocks=(picture,)), lambda _: content)


def pasted_picture(address: str) -> tuple[Picture, bytes]:
    """The picture that pasted HTML holds, or that a word processor left in the temporary folder for this paste.

    Anything else that HTML can name is refused unread. The error names what is left out.
    """
    content = _embedded(address) if address[:5].lower() == "data:" else _temporary(QUrl(address.replace("\\", "/")))
    if not (ending := _ending(content)):
        raise InputError("a picture that is not a JPEG or PNG")
    try:
        return checked_picture(f"Pasted picture.{ending}", content), content
    except InputError as error:
        raise InputError("a picture that is damaged or too large") from error


def _embedded(address: str) -> bytes:
    try:
        return base64.b64decode(address.partition(";base64,")[2])
    except ValueError as error:
        raise InputError("a picture that is damaged") from error


def _temporary(url: QUrl) -> bytes:
    elsewhere = InputError("a picture that is only linked to (save it, then choose Insert › Picture)")
    name = url.toLocalFile()
    # Even to ask about a network path would reach out to that computer.
    if not name or url.host() or name.replace("\\", "/").startswith(("//", "/??/")):
        raise elsewhere
    try:
        path = Path(name).resolve()
        if not (path.is_relative_to(Path(tempfile.gettempdir()).resolve()) and path.is_file()):
            raise elsewhere
        return read_file(path, limits.ATTACHMENT_BYTES)
    except (OSError, ValueError, RuntimeError, InputError) as error:
        raise elsewhere from error
