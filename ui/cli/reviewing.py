"""The commands diff and review."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from core import limits
from core.errors import InputError, quoted
from core.files.disk import read_file, write_file
from core.importing.headings import Heading, fields_called
from core.model.fields import Reading
from core.values.dates import parse_date
from reports.filing.practice import Practice
from reports.filing.results import Results, compare
from ui.cli.checking import finding_as_json
from ui.cli.output import CLEAN, OPEN, say, say_json
from ui.cli.signatures import explanations, explanations_as_json, save_signed_version
from ui.cli.workbooks import practice_or_warning


def diff_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--as-of", type=parse_date, metavar="DATE")


def diff(arguments: Namespace) -> int:
    comparison = compare(Results.of(arguments.old, arguments.as_of), Results.of(arguments.new, arguments.as_of))
    if arguments.json:
        say_json({title.lower(): [each._asdict() for each in part] for title, part in comparison.parts.items()})
    elif not comparison.differs:
        say("Nothing differs.")
    for title, part in {} if arguments.json else comparison.parts.items():
        for line in (f"{title}:", *(f"  {each}" for each in part)) if part else ():
            say(line)
    return OPEN if comparison.differs else CLEAN


def review_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("pdf", type=Path)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--trust", action="append", default=[], type=Path, metavar="CERT")
    parser.add_argument("--save-signed", type=Path, metavar="OUT.pdf", help="save an altered PDF as it was signed")
    parser.add_argument("--letter", type=Path, metavar="OUT.pdf", help="write the letter on completeness")
    parser.add_argument("--notice", type=Path, metavar="OUT.pdf", help="write the notice to neighbors")
    parser.add_argument("--set", action="append", default=[], metavar="ENTRY=VALUE", help="fill a blank in those")


def review(arguments: Namespace) -> int:
    from reports.filing import letters, verifying
    from reports.filing.rechecking import PAGES_DISAGREE, recheck

    path = arguments.pdf
    found = recheck(path.name, read_file(path, limits.DOCUMENT_BYTES), verifying.read_certificates(arguments.trust))
    entries = {}
    for heading, _, text in (each.partition("=") for each in arguments.set):
        if len(fields := fields_called(letters.Reviewer, Heading.read(heading))) != 1:
            names = ", ".join(each.label for each in letters.Reviewer.fields.values())
            raise InputError(f"{quoted(heading)} is not one of the letters' entries: {names}.")
        entries[fields[0].name] = fields[0].read(text, Reading(found.book))
    practice = practice_or_warning() if arguments.letter or arguments.notice else Practice()
    for out, write in ((arguments.letter, letters.completeness_letter), (arguments.notice, letters.neighbor_notice)):
        if out:
            write_file(out, write(found, letters.Reviewer.new(**entries), practice))
    save_signed_version(found.verification, arguments)
    objections = [*found.disagreements, *found.wrong_signers]
    unsettled, state = [each for each in found.findings if each.status.is_open], found.verification.state
    if arguments.json:
        say_json(
            {
                "file": str(path),
                "status": state.value,
                "signers": found.verification.signers,
                **explanations_as_json(found.verification),
                "wrong_signers": [each._asdict() for each in found.wrong_signers],
                "disagreements": [each._asdict() for each in found.disagreements],
                "changed_values": [each._asdict() for each in found.changed_values],
                "changed_findings": [each._asdict() for each in found.changed_findings],
                "map_differences": found.map_differences,
                "missing": letters.what_is_missing(found),
                "findings": [finding_as_json(each) for each in unsettled],
            }
        )
    else:
        say(f"{path}: {found.verification.summary}")
        changed = (f"The applicant changed {each}" for each in found.changed_values)
        open_lines = [*objections, *unsettled]
        if not (open_lines or found.has_objections):
            open_lines = ["Nothing is open under your rule tables."]
        if found.disagreements:
            open_lines = [PAGES_DISAGREE, *open_lines]
        for line in (
            *found.verification.lines,
            *explanations(found.verification),
            *changed,
            *found.map_differences,
            *open_lines,
        ):
            say(f"  {line}")
    return OPEN if unsettled or found.has_objections else CLEAN
