"""Files kept in a workbook. Records name them; their bytes are stored once, by digest."""

import hashlib
import warnings
from collections.abc import Callable
from io import BytesIO
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

import pydantic

from core import limits
from core.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image as Picture


FileReader: TypeAlias = Callable[[str], bytes]
"""Gives the bytes that have a digest."""


class UnprintableError(InputError):
    """The file is sound, but a report cannot show what a viewer shows. The message says what to attach instead."""


class Attachment(pydantic.BaseModel, frozen=True, extra="forbid", defer_build=True):
    name: str
    kind: Literal["pdf", "image", "json"]
    sha256: Annotated[str, pydantic.StringConstraints(pattern="^[0-9a-f]{64}$")]
    enclose_original: bool = pydantic.Field(default=False, exclude_if=lambda chosen: not chosen)
    """Whether the user chose to embed the whole file in filings, so that its digital signature can be checked."""

    @property
    def label(self) -> str:
        return f"{self.name} (original enclosed)" if self.enclose_original else self.name


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def is_picture(content: bytes) -> bool:
    """Whether the bytes begin as a JPEG or PNG file does."""
    return content.startswith((b"\xff\xd8\xff", b"\x89PNG"))


def inspect_attachment(name: str, content: bytes) -> Attachment:
    """Accept only what a packet can print, so that a bad file is refused now and not on the day of filing."""
    if b"%PDF-" in content[:1024] and not is_picture(content):
        from core.files.attached_pdf import viewable

        viewable(name, content)
        return Attachment(name=name, kind="pdf", sha256=digest(content))
    open_picture(name, content, whole=True).close()
    return Attachment(name=name, kind="image", sha256=digest(content))


def name_to_save(attachment: Attachment, content: bytes) -> str:
    """The content decides the ending, since the name may be someone else's and end in .exe."""
    stem, _, ending = attachment.name.rpartition(".")
    fitting = (
        ("png",) if content.startswith(b"\x89PNG") else ("jpg", "jpeg") if attachment.kind == "image" else ("pdf",)
    )
    return f"{stem}.{ending}" if ending.lower() in fitting else f"{attachment.name}.{fitting[0]}"


def open_picture(name: str, content: bytes, *, whole: bool = False) -> "Picture":
    """The one door to a picture's bytes. A workbook from elsewhere may hold anything under a picture's name.

    Pillow would hand PostScript to Ghostscript to run, and Qt would follow an SVG's links to local files.
    """
    from PIL import Image, UnidentifiedImageError

    too_large = InputError(f"{name} has more than the limit of {limits.IMAGE_PIXELS:,} pixels.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(content), formats=["JPEG", "PNG"])
        if image.width * image.height > limits.IMAGE_PIXELS:
            raise too_large
        if whole:
            image.load()
    except UnidentifiedImageError as error:
        raise InputError(f"{name} is not a PDF, JPEG or PNG file, or is damaged.") from error
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{name} is damaged: the picture cannot be read to its end.") from error
    return image
