"""The one door to PDFium, which must not be entered from two threads at once."""

import hashlib
import logging
import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

import pypdfium2
from cachetools import LRUCache, cached

from core import limits
from core.errors import InputError
from core.files.confinement import confined

LOCK = threading.RLock()
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_PIECE = 4096
"""Unpacks to 4 MB at most."""
_TRIAL_PIXELS = 600

# pypdfium2 advises another build of itself for each form that has an XFA copy of its fields.
logging.getLogger("pypdfium2").setLevel(logging.ERROR)


def reject_pdf_bomb(content: bytes, name: str) -> None:
    """Refuse the plainest kind of PDF that is made to exhaust memory, before any memory is spent on it."""
    position = 0
    while found := _STREAM.search(content, position):
        position, size, stream = found.end(), 0, zlib.decompressobj()
        with suppress(zlib.error):
            while not stream.eof and (piece := content[position : position + _PIECE]):
                if (size := size + len(stream.decompress(piece))) > limits.PDF_STREAM_BYTES:
                    most = limits.PDF_STREAM_BYTES // limits.MEGABYTE
                    raise InputError(f"Unpacked, a part of {name} is larger than the limit of {most} MB.")
                position += len(piece) - len(stream.unused_data)


@contextmanager
def open_pdf(content: bytes, name: str = "The PDF") -> Iterator[pypdfium2.PdfDocument]:
    with LOCK:
        try:
            pdf = pypdfium2.PdfDocument(content)
            try:
                # Without this, signature stamps and form values are not drawn.
                pdf.init_forms()
                yield pdf
            finally:
                pdf.close()
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise InputError(f"{name} is password-protected. Save a copy without the password.") from error
            raise InputError(f"{name} is damaged, or is not a PDF.") from error


def embedded_file(content: bytes, name: str, wanted: str) -> bytes | None:
    """The file of that name that a PDF from elsewhere carries."""
    reject_pdf_bomb(content, name)
    return confined(name, _embedded_file, content, name, wanted)


def _embedded_file(content: bytes, name: str, wanted: str) -> bytes | None:
    with open_pdf(content, name) as pdf:
        attachments = (pdf.get_attachment(index) for index in range(pdf.count_attachments()))
        return next((bytes(each.get_data()) for each in attachments if each.get_name() == wanted), None)


@cached(LRUCache(1000), key=lambda content, name: hashlib.sha256(content).digest(), lock=threading.Lock())
def try_drawing(content: bytes, name: str) -> None:
    """Draw a PDF from elsewhere once in confinement. Call it before opening one outside, as the window must."""
    reject_pdf_bomb(content, name)
    confined(name, _draw_small, content, name)


def _draw_small(content: bytes, name: str) -> None:
    with open_pdf(content, name) as pdf:
        # Damage is for the caller to meet, and to put into its own words.
        for index in range(len(pdf)):
            with suppress(pypdfium2.PdfiumError, ValueError), closing(pdf[index]) as page:
                page.get_textpage().close()
                page.render(_TRIAL_PIXELS / max(1, *page.get_size())).close()
