"""Whether a PDF is as its signers left it. Nothing is fetched, so revocation is not checked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from core.disk import read_file
from core.errors import InputError
from core.limits import MEGABYTE
from core.values import Option
from reports import pades


class State(Option):
    TRUSTED = "trusted", "unaltered, signer trusted"
    UNKNOWN = "unaltered", "unaltered, signer unknown"
    UNSIGNED = "unsigned", "not signed"
    ALTERED = "altered", "ALTERED after signing"


class Line(NamedTuple):
    name: str
    state: State
    signer: str = ""
    signed_at: datetime | None = None
    fingerprint: str = ""

    def __str__(self) -> str:
        when = f", {self.signed_at.astimezone():%Y-%m-%d %H:%M}" if self.signed_at else ""
        return f"{self.name}: {self.state.label}{f' ({self.signer}{when})' if self.signer else ''}"


@dataclass(frozen=True)
class Verification:
    lines: Sequence[Line]

    @property
    def state(self) -> State:
        """The worst of the lines."""
        states = {line.state for line in self.lines} or {State.UNSIGNED}
        return next(state for state in reversed(State) if state in states)

    @property
    def signers(self) -> list[str]:
        return list(dict.fromkeys(line.signer for line in self.lines if line.signer))

    @property
    def summary(self) -> str:
        unsigned = sum(line.state is State.UNSIGNED for line in self.lines)
        match self.state:
            case State.ALTERED:
                return "ALTERED: the PDF was changed after it was signed."
            case State.UNSIGNED if not self.signers:
                return "Not signed."
            case State.UNSIGNED:
                return f"Unaltered, but not fully signed: {len(self.lines) - unsigned} of {len(self.lines)} lines."
            case State.UNKNOWN:
                return "Unaltered, signer unknown: every line is signed, but the certificates do not prove by whom."
        return "Unaltered, and every line is signed with a trusted certificate."


def read_certificates(paths: Iterable[Path]) -> list[Any]:
    certificates = []
    for path in paths:
        try:
            found = list(pades.load_certs_from_pemder_data(read_file(path, MEGABYTE)))
            certificates += [each for each in found if each.subject.human_friendly]
        except (ValueError, TypeError, KeyError) as error:
            raise InputError(f"{path.name} is not a certificate in PEM or DER form.") from error
    return certificates


def verify(pdf: bytes, name: str, trusted: Sequence[Any] = ()) -> Verification:
    try:
        reader = pades.PdfFileReader(BytesIO(pdf))
        if reader.encrypted:
            raise InputError(f"{name} is password-protected.")
        names = [field for field, _, _ in pades.fields.enumerate_sig_fields(reader)]
        signed = {each.field_name: _check(each, trusted) for each in reader.embedded_regular_signatures}
    except InputError:
        raise
    except Exception as error:  # A changed byte can break the parser in any way at all.
        if b"/ByteRange" in pdf:
            return Verification([Line("document", State.ALTERED)])
        raise InputError(f"{name} is damaged, or is not a PDF.") from error
    lines = [signed.get(field, Line(field, State.UNSIGNED)) for field in names]
    # Bytes after the last revision escape the comparison of revisions.
    stray = signed and not pdf.rstrip().endswith(b"%%EOF")
    return Verification([*lines, Line("document", State.ALTERED)] if stray else lines)


def _check(signature: Any, trusted: Sequence[Any]) -> Line:
    context = pades.ValidationContext(trust_roots=list(trusted), allow_fetching=False)
    status = pades.validation.validate_pdf_signature(signature, context)
    only_signed_since = (
        status.modification_level is not None and status.modification_level <= pades.ModificationLevel.FORM_FILLING
    )
    if not (status.intact and status.valid and status.docmdp_ok and only_signed_since):
        state = State.ALTERED
    else:
        state = State.TRUSTED if status.trusted else State.UNKNOWN
    certificate = status.signing_cert
    signer = str(certificate.subject.native.get("common_name") or certificate.subject.human_friendly)
    return Line(signature.field_name, state, signer, status.signer_reported_dt, certificate.sha256.hex())
