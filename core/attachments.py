"""Files kept in a workbook. Records name them; their bytes are stored once, by digest."""

import hashlib
from collections.abc import Callable
from io import BytesIO
from typing import Annotated, Literal, TypeAlias

import pydantic

from core import limits
from core.errors import InputError

FileReader: TypeAlias = Callable[[str], bytes]
"""Gives the bytes that have a digest."""


class Attachment(pydantic.BaseModel, frozen=True, extra="forbid", defer_build=True):
    name: str
    kind: Literal["pdf", "image", "json"]
    sha256: Annotated[str, pydantic.StringConstraints(pattern="^[0-9a-f]{64}$")]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def inspect_attachment(name: str, content: bytes) -> Attachment:
    """Accept only what a packet can print, so that a bad file is refused now and not on the day of filing."""
    if b"%PDF-" in content[:1024]:
        _check_pdf(name, content)
        return Attachment(name=name, kind="pdf", sha256=digest(content))
    _check_image(name, content)
    return Attachment(name=name, kind="image", sha256=digest(content))


def _check_pdf(name: str, content: bytes) -> None:
    from core.pdfium import open_pdf

    with open_pdf(content, name) as pdf:
        for page in pdf:
            page.close()


def _check_image(name: str, content: bytes) -> None:
    from PIL import Image, UnidentifiedImageError

    too_large = InputError(f"{name} has more than the limit of {limits.IMAGE_PIXELS:,} pixels.")
    try:
        with Image.open(BytesIO(content), formats=["JPEG", "PNG"]) as image:
            if image.width * image.height > limits.IMAGE_PIXELS:
                raise too_large
            image.load()
    except UnidentifiedImageError as error:
        raise InputError(f"{name} is not a PDF, JPEG or PNG file, or is damaged.") from error
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{name} is damaged: the picture cannot be read to its end.") from error
