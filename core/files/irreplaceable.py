"""Recognizes, by content alone, the files that Headland must never replace."""

import hashlib
import re
from pathlib import Path

from core import limits
from core.errors import InputError

_SQLITE = b"SQLite format 3\0"
_SQLITE_JOURNAL = bytes.fromhex("d9d505f920a163d7")
_JOURNAL_ENDING = re.compile(r"(?i)-(journal|wal|shm)$")
_PDF = re.compile(rb"%PDF-\d")
_PDF_HEADER_REACH = 1024
"""Viewers accept a PDF whose header begins anywhere in this many bytes."""
_TEXT_KEY = re.compile(
    rb"-{4,5} ?BEGIN [A-Z0-9 ]*(KEY|CERTIFICATE|PKCS|CMS)[A-Z0-9 ]*-{4,5}\s|\APuTTY-User-Key-File|\AMII[\w+/]{61}"
)
"""A PEM block anywhere in a file, a PuTTY key, or DER in bare Base64."""
_BINARY_KEY = re.compile(
    rb"\x30(\x80|\x81.|\x82..|\x83...)[\x02\x06\x30]|\x30[\x00-\x7f]\x02\x01|\xfe\xed\xfe\xed", re.S
)
"""The ASN.1 sequence that opens every DER key, certificate and PKCS #12 file, or the mark of a Java key store."""

_JSON_WORKBOOK = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"format":\s*"headland-workbook"')

_WRITER_MARK = re.compile(rb"%PDF-\d\.\d\s+%((?P<pdfium>\xa1\xb3\xc5\xd7)|\x93\x8c\x8b\x9e)")
"""The second line of a PDF as PDFium or ReportLab writes it. A program that rewrites the file puts its own there."""
_CHANGING_ID = re.compile(rb"/ID\[<\w+><(\w{32})>\]>>\s+startxref\s+\d+\s+%%EOF\s*\Z")
"""The end of a PDF as PDFium writes it, with the identifier that stands for this version of the file."""
_FIRST_RELEASE_DATA = re.compile(rb'\{\s*"format": "headland-filing",\s*"version": 1,')
_UNMARKED_LETTERS = ("Review for completeness", "Notice to adjacent property owners")
"""The titles of the letters that the first release wrote without naming Headland as their creator."""

_ZIP, _WORD_PART = b"PK\3\4", b"word/document"
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
_COMPOUND_WORD_PARTS = tuple(name.encode("utf-16-le") for name in ("WordDocument", "EncryptedPackage"))
"""The streams of an older Word file, and of any Office file that has a password."""
_WORD_CHECKSUM_BYTES = 64

PDF_CREATOR = "Headland"
"""A PDF that has no checksum must name this as its creator, or it cannot be exported over."""


def with_checksum(report: bytes) -> bytes:
    """Make a digest of a report its identifier, since a browser saves its changes with the same PDFium as Headland."""
    if not (found := _CHANGING_ID.search(report, max(0, len(report) - _PDF_HEADER_REACH))):
        return report
    start, end = found.span(1)
    return report[:start] + hashlib.sha256(report[:start]).hexdigest()[: end - start].upper().encode() + report[end:]


def with_word_checksum(package: bytes) -> bytes:
    """Make a digest of a Word file its ZIP comment. A program that saves the file again drops it, or outdates it."""
    content = package[:-2]  # A ZIP file ends with the length of its comment.
    return content + _WORD_CHECKSUM_BYTES.to_bytes(2, "little") + hashlib.sha256(content).hexdigest().encode()


def irreplaceable_kind(path: Path) -> str | None:
    """Say what a regular file is, such as "signed" or "a key or certificate", if it must not be replaced."""
    head = _head(path, limits.MEGABYTE)
    if head.startswith(_SQLITE):
        return "a workbook or another database"
    if head.startswith(_SQLITE_JOURNAL):
        return "a workbook's journal"
    if head.startswith((_ZIP, _COMPOUND_FILE)) and _is_someones_word_file(_head(path, limits.DOCUMENT_BYTES)):
        return "a document that another program made or has changed"
    if _has_pdf_header(head):
        return _irreplaceable_pdf(_head(path, limits.DOCUMENT_BYTES))
    # Without its zero bytes, PEM that PowerShell saved as UTF-16 reads like any other.
    if _BINARY_KEY.match(head) or _TEXT_KEY.search(head.replace(b"\0", b"")):
        return "a key or certificate"
    return None


def is_journal_of_a_workbook(path: Path) -> bool:
    """Whether SQLite would take a file here for a workbook's journal, whatever it held."""
    database = path.parent / _JOURNAL_ENDING.sub("", path.name)
    return database != path and database.is_file() and _head(database, len(_SQLITE)) == _SQLITE


def loses_json_workbook(path: Path, content: bytes) -> bool:
    """Whether the file is a workbook as JSON, and the content is something other than a later export of that kind."""
    return bool(_JSON_WORKBOOK.match(_head(path, limits.MEGABYTE)) and not _JSON_WORKBOOK.match(content))


def only_adds_to_pdf(path: Path, content: bytes) -> bool:
    """Whether the file is a PDF that `content` begins with, as after signing, so that replacing it loses nothing."""
    return _has_pdf_header(old := _head(path, len(content) + 1)) and content.startswith(old)


def _head(path: Path, size: int) -> bytes:
    with path.open("rb") as stream:
        return stream.read(min(size, path.stat().st_size))


def _has_pdf_header(content: bytes) -> bool:
    return bool(_PDF.search(content, 0, _PDF_HEADER_REACH))


def _is_someones_word_file(content: bytes) -> bool:
    if content.startswith(_COMPOUND_FILE):
        return any(name in content for name in _COMPOUND_WORD_PARTS)
    return _WORD_PART in content and with_word_checksum(content[:-_WORD_CHECKSUM_BYTES]) != content


def _irreplaceable_pdf(pdf: bytes) -> str | None:
    try:
        if (mark := _WRITER_MARK.match(pdf)) and _is_as_headland_wrote_it(pdf, is_report=bool(mark["pdfium"])):
            return None
    except InputError:
        return "a PDF that is damaged or password-protected"
    return "signed" if b"/ByteRange" in pdf else "a PDF that another program made or has changed"


def _is_as_headland_wrote_it(pdf: bytes, *, is_report: bool) -> bool:
    """Whether Headland made the PDF, and nobody has since signed it, commented on it or saved it again.

    A report is known by its checksum. Letters, and the reports of the first release, have none.
    """
    from core.files.confinement import confined

    if is_report and _CHANGING_ID.search(pdf[-_PDF_HEADER_REACH:]) and with_checksum(pdf) == pdf:
        return True
    return confined("the PDF", _has_only_own_content, pdf, is_report)


def _has_only_own_content(pdf: bytes, is_report: bool) -> bool:
    from pypdfium2 import raw

    from core.files.pdfium import open_pdf

    def is_own_annotation(page: object, index: int) -> bool:
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind, is_filled = raw.FPDFAnnot_GetSubtype(annotation), raw.FPDFAnnot_HasKey(annotation, b"V")
        raw.FPDFPage_CloseAnnot(annotation)
        return kind in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_WIDGET) and not is_filled

    with open_pdf(pdf) as document:
        embedded = (document.get_attachment(index).get_data() for index in range(document.count_attachments()))
        if is_report and not any(_FIRST_RELEASE_DATA.match(bytes(each)) for each in embedded):
            return False
        about = document.get_metadata_dict()
        is_unmarked_letter = about["Title"] in _UNMARKED_LETTERS and about["Creator"] == "(unspecified)"
        return bool(
            (about["Creator"] == PDF_CREATOR or is_unmarked_letter)
            and raw.FPDF_GetTrailerEnds(document, None, 0) == 1
            and all(
                is_own_annotation(page, index) for page in document for index in range(raw.FPDFPage_GetAnnotCount(page))
            )
        )
