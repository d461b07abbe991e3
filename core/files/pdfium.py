"""The one door to PDFium, which must not be entered from two threads at once."""

import logging
import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pypdfium2

from core import limits
from core.errors import InputError

LOCK = threading.RLock()
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_PIECE = 4096
"""Unpacks to 4 MB at most."""

# pypdfium2 advises another build of itself for each form that has an XFA copy of its fields.
logging.getLogger("pypdfium2").setLevel(logging.ERROR)


def reject_pdf_bomb(content: bytes, name: str) -> None:
    """For a PDF from elsewhere. PDFium unpacks a stream whole, and ends the process if memory runs out."""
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
