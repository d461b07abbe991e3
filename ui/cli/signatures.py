"""The commands identity, sign and verify."""

from __future__ import annotations

import getpass
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from core import limits
from core.errors import InputError
from core.files.disk import read_file, write_file
from reports.signatures.names import ROLES
from ui.cli.output import CLEAN, OPEN, say, say_json

if TYPE_CHECKING:
    from reports.filing.verifying import Verification


def _password(*, twice: bool = False) -> str:
    if (password := os.environ.get("HEADLAND_PASSWORD")) is not None:
        return password
    if not sys.stdin.isatty():
        raise InputError("There is no terminal to ask for the password. Set HEADLAND_PASSWORD.")
    try:
        password = getpass.getpass("Certificate password: ")
        if twice and getpass.getpass("Once more: ") != password:
            raise InputError("The two passwords differ.")
    except EOFError as error:
        raise InputError("No password was given.") from error
    return password


def identity_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT.p12")
    parser.add_argument("--name", required=True)


def identity(arguments: Namespace) -> int:
    from reports.signatures.identity import make_identity

    public = make_identity(arguments.out, arguments.name, _password(twice=True))
    say(f"Made {arguments.out}. Keep it private. It shows tampering, but being self-made it does not prove identity.")
    say(f"Others can be given {public} for `headland verify --trust`.")
    return CLEAN


def sign_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("pdf", type=Path)
    parser.add_argument("--role", required=True, help=f"one of: {', '.join(ROLES)}")
    parser.add_argument("--certificate", required=True, type=Path, metavar="P12")
    parser.add_argument("--line", help="sign this one line, not all of the role's")


def sign(arguments: Namespace) -> int:
    from reports.documents.embedded import read_embedded
    from reports.filing import signing
    from worksheets.catalog import CATALOG

    path = arguments.pdf
    pdf = read_file(path, limits.DOCUMENT_BYTES)
    filing = read_embedded(CATALOG, pdf, path.name)
    lines = signing.lines_to_sign(pdf, path.name, filing, arguments.role, arguments.line)
    if unsettled := [finding for finding in filing.report.findings_of(filing.book) if finding.status.is_open]:
        say("These findings are open in what you are signing:")
        for finding in unsettled:
            say(f"  {finding}")
    signer = signing.load_signer(arguments.certificate, _password())
    for name in filing.other_names(lines, signer.subject_name):
        say(f"Warning: the certificate is {signer.subject_name}'s, but the name printed under the line is {name}.")
    write_file(path, signing.sign(pdf, lines, signer))
    say(f"Signed {path} as {signer.subject_name}: {', '.join(lines)}.")
    return CLEAN


def explanations(result: Verification) -> list[str]:
    offer = "The version that was signed is still in this file. Save it with --save-signed OUT.pdf."
    return [*result.changes, *([offer] if result.signed_version else []), *result.notes]


def explanations_as_json(result: Verification) -> dict[str, object]:
    return {"changes": result.changes, "notes": result.notes, "has_signed_version": bool(result.signed_version)}


def save_signed_version(result: Verification, arguments: Namespace) -> None:
    if arguments.save_signed and result.signed_version:
        write_file(arguments.save_signed, result.signed_version)
    elif arguments.save_signed:
        raise InputError(f"{arguments.pdf.name} holds no earlier signed version to save. {result.summary}")


def verify_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("pdf", type=Path)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--trust", action="append", default=[], type=Path, metavar="CERT")
    parser.add_argument("--save-signed", type=Path, metavar="OUT.pdf", help="save an altered PDF as it was signed")


def verify(arguments: Namespace) -> int:
    from reports.filing import verifying

    path = arguments.pdf
    result = verifying.verify(
        read_file(path, limits.DOCUMENT_BYTES), path.name, verifying.read_certificates(arguments.trust)
    )
    save_signed_version(result, arguments)
    if arguments.json:
        lines = [
            {
                "line": line.name,
                "status": line.state.value,
                "signer": line.signer,
                "signed_at": line.signed_at and line.signed_at.isoformat(),
                "certificate_sha256": line.fingerprint,
            }
            for line in result.lines
        ]
        say_json(
            {"file": str(path), "status": result.state.value, "message": result.summary, "lines": lines}
            | explanations_as_json(result)
        )
    else:
        say(f"{path}: {result.summary}")
        for line in (*result.lines, *explanations(result)):
            say(f"  {line}")
    return CLEAN if result.is_sound else OPEN
