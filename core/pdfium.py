"""The one door to PDFium, which must not be entered from two threads at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2

from core.errors import InputError

LOCK = threading.RLock()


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
