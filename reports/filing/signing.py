"""Digital signatures (PAdES): one visible field for each line, signed in turn without disturbing earlier ones."""

import tempfile
from collections.abc import Sequence
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import Any

from reportlab.pdfgen.canvas import Canvas

from core.errors import InputError, quoted
from core.files.disk import read_file, write_file
from core.limits import MEGABYTE
from core.values.dates import show_date
from reports.documents.embedded import Embedded
from reports.filing.verifying import State, verify, without_padding
from reports.pdf import style
from reports.pdf.signature_fields import SIGNATURE_BOX
from reports.signatures import pades


def load_signer(path: Path, password: str) -> Any:
    content = read_file(path, MEGABYTE)
    try:
        signer = pades.signers.SimpleSigner.load_pkcs12_data(
            content, other_certs=[], passphrase=password.encode() or None
        )
    except (ValueError, TypeError, AttributeError, NotImplementedError) as error:
        wrong_password = "password" in str(error.__cause__).lower()
        cause = (
            f"The password for {path.name} is wrong."
            if wrong_password
            else f"{path.name} is not a .p12 signing certificate."
        )
        raise InputError(cause) from error
    certificate = signer.signing_cert
    if not certificate.not_valid_before <= datetime.now(UTC) <= certificate.not_valid_after:
        period = f"{show_date(certificate.not_valid_before)} to {show_date(certificate.not_valid_after)}"
        raise InputError(f"The certificate in {path.name} is valid only from {period}.")
    return signer


def lines_to_sign(pdf: bytes, name: str, filing: Embedded, role: str, only: str | None = None) -> list[str]:
    if filing.draft:
        raise InputError(f"{name} is a draft, because {filing.report.draft_cause}. Complete it and export it again.")
    verification = verify(pdf, name)
    if verification.state is State.ALTERED:
        raise InputError(f"{name} was altered after an earlier signature, so it cannot be signed.")
    own = [line for line, its_role in filing.lines.items() if its_role == role]
    if not own:
        raise InputError(
            f"{name} has no line for {quoted(role)}. Its roles: {', '.join(dict.fromkeys(filing.lines.values()))}."
        )
    if only and only not in own:
        raise InputError(f"{name} has no line {quoted(only)} for the {role}. Its lines: {', '.join(own)}.")
    empty = {line.name for line in verification.lines if line.state is State.UNSIGNED}
    if not (lines := [line for line in own if line in empty and only in (None, line)]):
        raise InputError(f"{name} has nothing left for the {role} to sign{' on that line' if only else ''}.")
    return lines


def sign(pdf: bytes, lines: Sequence[str], signer: Any) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        pdf = _closed(pdf)
        empty = pades.fields.enumerate_sig_fields(pades.PdfFileReader(BytesIO(pdf)), False)
        present = {name: _size_of(field.get_object()) for name, _, field in empty}
        for number, line in enumerate(lines):
            if line not in present:
                raise InputError(f"The PDF has no empty field for the line {quoted(line)}. Export it again.")
            stamp = Path(folder, f"stamp-{number}.pdf")
            write_file(stamp, _draw_stamp(signer.subject_name, present[line]), new=True)
            look = pades.StaticStampStyle.from_pdf_file(
                str(stamp), border_width=0, background_layout=pades.EDGE_TO_EDGE
            )
            metadata = pades.signers.PdfSignatureMetadata(
                field_name=line, md_algorithm="sha256", subfilter=pades.fields.SigSeedSubFilter.PADES
            )
            writer = pades.IncrementalPdfFileWriter(BytesIO(pdf))
            signed = pades.signers.PdfSigner(metadata, signer, stamp_style=look).sign_pdf(
                writer, existing_fields_only=True
            )
            pdf = signed.getvalue()
    return pdf


def _closed(pdf: bytes) -> bytes:
    """The PDF with its last lines repeated after any padding, where pyHanko looks for them. No byte is dropped."""
    bare = without_padding(pdf)
    return pdf if len(pdf) - len(bare) <= len(b"\r\n") else b"%s\n%s\n" % (pdf, bare[bare.rindex(b"startxref") :])


def _size_of(field: Any) -> tuple[float, float]:
    corners = field.get("/Rect")
    left, bottom, right, top = map(float, corners.get_object()) if corners else (0, 0, *SIGNATURE_BOX)
    return max(abs(right - left), 1), max(abs(top - bottom), 1)


def _draw_small_stamp(name: str, size: tuple[float, float]) -> bytes:
    """One line, for the low box of an agency's form."""
    canvas, words = (
        Canvas(output := BytesIO(), size),
        style.printable(f"Digitally signed by {name}, {show_date(datetime.now())}"),
    )
    points = min(10, size[1] * 0.75, size[0] * 0.97 / canvas.stringWidth(words, style.BOLD, 1))
    canvas.setFillColor(style.ACCENT)
    canvas.setFont(style.BOLD, points)
    canvas.drawString(size[0] * 0.01, points * 0.3, words)
    canvas.save()
    return output.getvalue()


def _draw_stamp(name: str, size: tuple[float, float]) -> bytes:
    """pyHanko's own stamp garbles names outside Latin-1."""
    if size[0] < SIGNATURE_BOX[0] * 0.75 or size[1] < SIGNATURE_BOX[1] * 0.75:
        return _draw_small_stamp(name, size)
    width = SIGNATURE_BOX[0]
    canvas = Canvas(output := BytesIO(), SIGNATURE_BOX)
    now = datetime.now().astimezone()
    canvas.setFillColor(style.ACCENT)
    for left, small, large, room in (
        (2, "Digitally signed by", name, width - 104),
        (width - 88, f"{now:%H:%M %z}", show_date(now), 88),
    ):
        canvas.setFont(style.REGULAR, 8)
        canvas.drawString(left, 22, small)
        canvas.setFont(style.BOLD, 13)
        canvas.drawString(left, 6, style.fitted(large, style.BOLD, 13, room))
    canvas.save()
    return output.getvalue()
