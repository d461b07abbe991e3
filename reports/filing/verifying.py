"""Whether a PDF is as its signers left it. Nothing is fetched, so revocation is not checked."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import InputError
from core.files.confinement import confined
from core.files.disk import read_file
from core.limits import MEGABYTE
from core.values.choices import Option
from reports.signatures.names import ROLES

PADDING = b"\0\t\n\f\r\x1a "
_BYTE_RANGE = re.compile(rb"/ByteRange\s*\[\s*0\s+\d+\s+(\d{1,12})\s+(\d{1,12})")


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

    @property
    def role(self) -> str:
        """The role that the line's name ends with. A field that someone else added has none."""
        return next((role for role in ROLES if self.name.endswith(f"-{role}")), "")

    def __str__(self) -> str:
        when = f", {self.signed_at.astimezone():%Y-%m-%d %H:%M}" if self.signed_at else ""
        return f"{self.name}: {self.state.label}{f' ({self.signer}{when})' if self.signer else ''}"


@dataclass(frozen=True)
class Verification:
    lines: Sequence[Line]
    changes: Sequence[str] = ()
    """What is known to have been altered, and on which page."""
    notes: Sequence[str] = ()
    """What a reader may wonder about, but is no alteration."""
    signed_version: bytes | None = None
    """For an altered PDF, the latest version in it that is signed and unaltered."""

    @property
    def state(self) -> State:
        """The worst of the lines."""
        states = {line.state for line in self.lines} or {State.UNSIGNED}
        return next(state for state in reversed(State) if state in states)

    @property
    def is_sound(self) -> bool:
        """Whether every line is signed and nothing has changed since."""
        return self.state in (State.TRUSTED, State.UNKNOWN)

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
        from reports.signatures import pades

        try:
            found = list(pades.load_certs_from_pemder_data(read_file(path, MEGABYTE)))
            certificates += [each for each in found if each.subject.human_friendly]
        except (ValueError, TypeError, KeyError) as error:
            raise InputError(f"{path.name} is not a certificate in PEM or DER form.") from error
    return certificates


def verify(pdf: bytes, name: str, trusted: Sequence[Any] = ()) -> Verification:
    return confined(name, _verify, pdf, name, trusted, datetime.now(UTC))


def _verify(pdf: bytes, name: str, trusted: Sequence[Any], now: datetime) -> Verification:
    # Only the second process waits for pyHanko to load.
    from reports.filing.signature_checks import check_signatures

    return check_signatures(pdf, name, trusted, now)


def signed_ends(pdf: bytes) -> list[int]:
    """The length that the file had at each signature, found without parsing it."""
    return [end for start, length in _BYTE_RANGE.findall(pdf) if (end := int(start) + int(length)) <= len(pdf)]


def without_padding(pdf: bytes) -> bytes:
    """The file without the blank bytes that mail and records systems append, unless a signature covers them."""
    return pdf[: max([len(pdf.rstrip(PADDING)), *signed_ends(pdf)])]
