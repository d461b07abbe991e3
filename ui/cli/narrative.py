"""The command `import FILE narrative EDITED.docx`."""

from argparse import Namespace
from contextlib import closing

from core.errors import InputError
from core.storage.workbook import Workbook
from reports.filing.results import Results, compare
from ui.cli.output import CLEAN, say
from worksheets.catalog import CATALOG

_ARGUMENTS = ("run", "file", "table", "data", "dry_run", "replace")


def import_narrative(arguments: Namespace) -> int:
    from reports.word.returning import read_returned

    if flag := next((flag for flag, value in vars(arguments).items() if value and flag not in _ARGUMENTS), None):
        raise InputError(f"--{flag.replace('_', '-')} is not for a Word file.")
    with closing(Workbook(arguments.file, CATALOG, write=not arguments.dry_run)) as workbook:
        taken = read_returned(workbook.book, workbook.store.file, arguments.data, replace=arguments.replace)
        findings = compare(Results(workbook.book), Results(taken.after)).findings if taken.changes else []
        if taken.changes and not arguments.dry_run:
            workbook.require_writable()
            workbook.back_up()
            workbook.apply(taken.edit)
    advice = ["To take Word's text where both have changed, add --replace."] * bool(taken.conflicts)
    if taken.changes and not arguments.dry_run:
        outcome = "Imported."
    else:
        outcome = "Nothing was changed." if taken.changes or taken.notes else "Nothing differs."
    for line in (*taken.changes, *findings, *taken.notes, *advice, outcome):
        say(str(line))
    return CLEAN
