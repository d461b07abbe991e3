"""Checks each of a PDF's signatures with pyHanko. It runs in confinement, since the PDF may come from anyone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from io import BytesIO
from typing import Any, NamedTuple

from core.errors import InputError, quoted
from core.files.pdfium import reject_pdf_bomb
from core.values.dates import show_date
from reports.documents.envelope import embedded_lines
from reports.filing.appearance import visible_changes
from reports.filing.verifying import PADDING, Line, State, Verification, signed_ends, without_padding
from reports.signatures import pades

_WHOLE = "document"
"""Stands for a line's name where an alteration belongs to no one signature."""
_REWRITTEN = "Bytes that were signed have changed. Saving the whole file again from a PDF editor does this."
_UNSEEN = "Something that the pages do not show was changed or added."


def check_signatures(pdf: bytes, name: str, trusted: Sequence[Any], now: datetime) -> Verification:
    reject_pdf_bomb(pdf, name)
    pdf = without_padding(pdf)
    try:
        found = _verify(pdf, name, trusted, now)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # A changed byte can break the parser in any way at all.
        if b"/ByteRange" not in pdf:
            raise InputError(f"{name} is damaged, or is not a PDF.") from error
        found = Verification([Line(_WHOLE, State.ALTERED)], ["The file is damaged, or was cut short."])
    if (found.state is State.ALTERED or not found.signers) and (version := _signed_version(pdf, name, now)):
        if found.state is not State.ALTERED:
            found = Verification([*found.lines, Line(_WHOLE, State.ALTERED)], ["Its signatures were removed."])
        return replace(found, signed_version=version)
    return found


def _signed_version(pdf: bytes, name: str, now: datetime) -> bytes | None:
    """The latest earlier version of the file that is signed and unaltered."""
    for end in sorted(set(signed_ends(pdf)) - {len(pdf)}, reverse=True):
        with suppress(Exception):  # What cannot be parsed is no signed version.
            if (then := _verify(pdf[:end], name, (), now)).signers and then.state is not State.ALTERED:
                return pdf[:end]
    return None


def _verify(pdf: bytes, name: str, trusted: Sequence[Any], now: datetime) -> Verification:
    reader = pades.PdfFileReader(BytesIO(pdf))
    if reader.encrypted:
        raise InputError(f"{name} is password-protected.")
    fields = _signature_fields(reader)
    checks = [_check(each, pdf, fields, trusted, now) for each in reader.embedded_regular_signatures]
    signed = {check.line.name: check.line for check in checks}
    timestamps = {
        each.field_name: pades.validation.validate_pdf_timestamp(each, _context(trusted), skip_diff=True)
        for each in reader.embedded_timestamp_signatures
    }
    issued = _own_lines(reader, pdf, name) if fields else []
    named = dict.fromkeys([*(field for field in fields if field in signed or field in issued), *issued])
    lines = [signed.get(field, Line(field, State.UNSIGNED)) for field in named]
    notes = [note for check in checks for note in check.notes]
    notes += [
        f"A document timestamp dates the file {show_date(each.timestamp.astimezone())}. It is not a signature."
        for each in timestamps.values()
        if each.intact and each.valid
    ]
    notes += [
        f"An empty signature field, {quoted(field)}, was added. It is not one of the document's own lines."
        for field in fields
        if field not in {*signed, *issued, *timestamps}
    ]
    # Bytes after the last revision escape the comparison of revisions.
    stray = signed and not pdf.rstrip(PADDING).endswith(b"%%EOF")
    if stray or not all(each.intact and each.valid for each in timestamps.values()):
        lines.append(Line(_WHOLE, State.ALTERED))
    changes = list(dict.fromkeys(change for check in checks for change in check.changes))
    if not changes and any(line.state is State.ALTERED for line in lines):
        changes = [_UNSEEN if all(check.length for check in checks) else _REWRITTEN]
    return Verification(lines, changes, list(dict.fromkeys(notes)))


def _own_lines(reader: Any, pdf: bytes, name: str) -> list[str]:
    """The lines that the document was issued with, even if an editor has since added or removed a field."""
    revisions = map(reader.get_historical_resolver, range(reader.xrefs.total_revisions))
    first: list[str] = next(filter(None, map(_signature_fields, revisions)), [])
    if not (stated := embedded_lines(pdf, name)):
        return first
    return [*stated, *(field for field in first if Line(field, State.UNSIGNED).role)]


def _signature_fields(revision: Any) -> list[str]:
    """They are plain strings, since pyHanko's own would load it in the first process."""
    return [str(field) for field, _, _ in pades.fields.enumerate_sig_fields(revision)]


def _context(trusted: Sequence[Any], moment: datetime | None = None) -> Any:
    return pades.ValidationContext(trust_roots=list(trusted), allow_fetching=False, moment=moment)


class _Check(NamedTuple):
    line: Line
    changes: Sequence[str]
    notes: Sequence[str]
    length: int
    """How many bytes of the file were signed, or 0 if those bytes have changed."""


def _check(signature: Any, pdf: bytes, fields: Sequence[str], trusted: Sequence[Any], now: datetime) -> _Check:
    certificate, signed_at = signature.signer_cert, signature.self_reported_timestamp
    signer = str(certificate.subject.native.get("common_name") or certificate.subject.human_friendly)
    expiry, notes = certificate.not_valid_after, []
    expired = expiry < now
    valid_now = not expired and certificate.not_valid_before <= now
    valid_then = signed_at is not None and certificate.not_valid_before <= signed_at <= expiry
    if expired:
        when = "It was valid" if valid_then else "Nothing shows that it was valid"
        notes.append(
            f"{signer}'s certificate expired on {show_date(expiry)}. {when} at the time of signing, "
            "going by the signer's own clock. Expiry does not alter a document."
        )
    context = _context(trusted, signed_at if expired and valid_then else None)
    status = pades.validation.validate_pdf_signature(signature, context)
    length = int(signature.byte_range[2] + signature.byte_range[3]) if status.intact and status.valid else 0
    only_signed_since = (
        status.docmdp_ok
        and status.modification_level is not None
        and status.modification_level <= pades.ModificationLevel.FORM_FILLING
    )
    changes = []
    if 0 < length < len(pdf):
        later = (
            each for each in signature.reader.embedded_signatures if each.signed_revision > signature.signed_revision
        )
        names = {each.field_name for each in later}
        changes = visible_changes(pdf[:length], pdf, names, every_page=not only_signed_since)
        filled = signature.diff_result.changed_form_fields - set(fields) if only_signed_since else ()
        changes += [f"The form field {quoted(field)} was changed." for field in sorted(filled)]
        if signature.docmdp_level is not None and not (changes or only_signed_since):
            changes = [f"{signer} certified the document, which forbids what was added afterward."]
    if changes or not (length and only_signed_since):
        state = State.ALTERED
    else:
        state = State.TRUSTED if status.trusted and (valid_then or valid_now) else State.UNKNOWN
    line = Line(str(signature.field_name), state, signer, status.signer_reported_dt, certificate.sha256.hex())
    return _Check(line, changes, notes, length)
