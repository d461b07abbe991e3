"""The commands new, import, template, export and erase-history."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from datetime import date
from operator import methodcaller
from pathlib import Path

from core.errors import InputError
from core.files.disk import check_target, write_file
from core.importing.planning import Plan
from core.importing.questions import questions
from core.importing.request import ImportRequest
from core.importing.sources import read_grids
from core.importing.templates import save_template
from core.importing.whole import read_return
from core.layout.blocks import Daily, flattened
from core.model.book import Book
from core.model.history import WHAT_ERASING_KEEPS, WHAT_ERASING_REMOVES
from core.storage import exchange
from core.storage.examples import EXAMPLES, example_content
from core.storage.workbook import Workbook, blank_content, create_workbook
from core.values.dates import DateOrder, parse_date
from reports.documents.catalog import report_named
from reports.documents.registry import REPORTS
from reports.documents.review_sheet import REVIEW_SHEET
from reports.filing.next_client import content_like
from reports.filing.practice import Practice, my_practice
from reports.filing.results import Results, Source, compare, load_json, reading
from reports.filing.sending import content_to_send, leftovers
from ui.cli.forms import mapped_form, report_filling
from ui.cli.output import CLEAN, complain, say
from ui.cli.table_names import WHOLE
from worksheets.catalog import CATALOG
from worksheets.joins.next_client import PLANS
from worksheets.siting.calc.expansion import expansion_of


def practice_or_warning() -> Practice:
    """The user's practice. One that cannot be read is reported, and the command goes on without a letterhead."""
    if (practice := my_practice()).problem:
        complain(InputError(f"{practice.problem} Your letterhead is left out."))
    return practice


def new_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    start = parser.add_mutually_exclusive_group(required=True)
    start.add_argument("--program", action="extend", nargs="+", choices=list(CATALOG.programs))
    start.add_argument("--job", action="extend", nargs="+", choices=list(CATALOG.jobs), help="what you will hand in")
    start.add_argument("--example", choices=list(EXAMPLES))
    start.add_argument("--from", dest="source", type=Path, metavar="JSON", help="load a workbook's JSON export")
    start.add_argument("--expand", type=Path, metavar="FILE", help="start from an application that was approved")
    start.add_argument("--like", type=Path, metavar="FILE", help="start a new client with that one's jobs and practice")
    parser.add_argument(
        "--same-place", action="store_true", help="with --like: keep the local ordinance and the county"
    )
    parser.add_argument(
        "--texts",
        action="extend",
        nargs="+",
        default=[],
        choices=list(PLANS),
        help="with --like: keep these plans' texts",
    )


def new(arguments: Namespace) -> int:
    if (arguments.same_place or arguments.texts) and not arguments.like:
        raise InputError("--same-place and --texts go with --like.")
    if arguments.example:
        content = example_content(CATALOG, arguments.example)
    elif arguments.expand:
        with reading(arguments.expand) as source:
            content = content_to_send(source.book.copy(records=expansion_of(source.book)), source.read_file)
        content = practice_or_warning().heading(content)
    elif arguments.like:
        texts = [field for name in arguments.texts for field in PLANS[name].fields]
        with closing(Workbook(arguments.like, CATALOG, write=False)) as other:
            content = content_like(other.book, other.store.file, same_place=arguments.same_place, texts=texts)
        content = practice_or_warning().heading(content)
    elif arguments.source:
        content = load_json(arguments.source)
    elif arguments.job:
        programs = [CATALOG.program_of(CATALOG.jobs[name]).name for name in arguments.job]
        content = practice_or_warning().heading(blank_content(programs, arguments.job))
    else:
        content = practice_or_warning().heading(blank_content(arguments.program))
    create_workbook(arguments.file, content)
    say(f"Made {arguments.file}.")
    return CLEAN


def _refuse(name: str, refusals: Sequence[object], advice: str = "") -> None:
    if refusals:
        more = f" And {len(refusals) - 3} more." if len(refusals) > 3 else ""
        raise InputError(f"Nothing was imported from {name}. {' '.join(map(str, refusals[:3]))}{more}{advice}")


def _import_whole(arguments: Namespace) -> int:
    if arguments.replace or arguments.set or arguments.column or arguments.sheet or arguments.dates:
        raise InputError("--replace, --set, --column, --sheet and --dates are for one table.")
    with closing(Workbook(arguments.file, CATALOG, write=not arguments.dry_run)) as workbook:
        taken = read_return(workbook.book, arguments.data)
        _refuse(arguments.data.name, taken.refusals)
        changes = compare(Results(workbook.book), Results(taken.after))
        if not arguments.dry_run and changes.differs:
            workbook.require_writable()
            workbook.back_up()
            workbook.apply(taken.edit)
    outcome = (
        "Nothing differs." if not changes.differs else "Nothing was changed." if arguments.dry_run else "Imported."
    )
    for line in (*changes.inputs, *changes.figures, *changes.findings, *taken.notes, outcome):
        say(str(line))
    return CLEAN


def _options_for(request: ImportRequest, plan: Plan) -> str:
    """How the questions that the window would ask are answered on the command line."""
    options = [each.flag for each in questions(request, plan) if each.flag]
    sheets = " To import only some sheets, name each with --sheet." if len(request.taken()) > 1 else ""
    return (f" Answer with {' and '.join(options)}." if options else "") + sheets


def import_rows(arguments: Namespace) -> int:
    if arguments.table == WHOLE:
        return _import_whole(arguments)
    kind, name = CATALOG.importable[arguments.table], arguments.data.name
    with closing(Workbook(arguments.file, CATALOG, write=not arguments.dry_run)) as workbook:
        if not arguments.dry_run:
            workbook.require_writable()
        request = ImportRequest(workbook.book, kind, read_grids(arguments.data))
        request.replace, request.order = arguments.replace, arguments.dates and DateOrder(arguments.dates)
        if arguments.sheet:
            request.take_only(arguments.sheet)
        choices = [(column, heading) for column, _, heading in (each.rpartition("=") for each in arguments.column)]
        request.on_each_sheet(methodcaller("assign", choices))
        for setting in arguments.set:
            request.on_each_sheet(methodcaller("fix", *setting.partition("=")[::2]))
        plan = request.plan()
        _refuse(name, plan.refusals, _options_for(request, plan))
        if not arguments.dry_run:
            workbook.back_up()
            workbook.apply(plan.edit)
    for line in (f"{kind.title}: {plan.summary}.", *plan.notes, *["Nothing was changed."] * arguments.dry_run):
        say(line)
    return CLEAN


def template_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("table", choices=[*CATALOG.importable, WHOLE], metavar="table", help="one of: %(choices)s")
    parser.add_argument("out", type=Path)
    parser.add_argument("--program", action="extend", nargs="+", choices=list(CATALOG.programs), help="for `all`")


def template(arguments: Namespace) -> int:
    if arguments.out.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"A template needs a new name that ends in .csv or .xlsx, unlike {arguments.out}.")
    check_target(arguments.out, new=True)
    if arguments.table != WHOLE:
        save_template(CATALOG.importable[arguments.table], arguments.out)
    elif arguments.out.suffix.lower() == ".xlsx":
        from reports.spreadsheet.export import blank_spreadsheet

        blank = blank_content(arguments.program or list(CATALOG.programs))
        write_file(arguments.out, blank_spreadsheet(Book(CATALOG, blank.records, date.today())))
    else:
        raise InputError("A template of every table needs a name that ends in .xlsx.")
    say(f"Wrote {arguments.out}.")
    return CLEAN


def _sheet_to_fill(book: Book, name: str) -> bytes:
    from reports.spreadsheet.day_sheet import day_sheet

    report = report_named(book, name, None)
    blocks = flattened(block for sheet in report.entered_on for block in sheet.blocks(book))
    if (daily := next((block for block in blocks if isinstance(block, Daily)), None)) is None:
        raise InputError("--report is for a PDF or a Word file. Only a sheet to fill in is also a spreadsheet.")
    return day_sheet(daily, book.as_of.or_latest)


def _exported(source: Source, ending: str, table: str, *, history: bool) -> bytes:
    if ending == ".json":
        return exchange.dump(source.content() if history else content_to_send(source.book, source.read_file))
    from reports.spreadsheet.export import spreadsheet
    from reports.spreadsheet.inputs import table_csv

    return spreadsheet(source.book) if ending == ".xlsx" else table_csv(source.book, CATALOG.importable[table])


def export_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--report", metavar="NAME", help=f"one of: {', '.join([*REPORTS, REVIEW_SHEET])}")
    parser.add_argument(
        "--for",
        dest="subject",
        metavar="NAME",
        help="the year, batch or FIRST..LAST range of dates, for a report that has one",
    )
    parser.add_argument("--table", choices=list(CATALOG.importable), metavar="NAME", help="the table, for a CSV file")
    parser.add_argument("--history", action="store_true", help="for JSON: add every edit, with what was removed")
    parser.add_argument("--as-of", type=parse_date, metavar="DATE")
    parser.add_argument("--form", type=Path, metavar="BLANK.pdf", help="fill an agency's own blank with the report")
    parser.add_argument(
        "--map", type=Path, metavar="MAP.json", help="which value goes where; by default, the last used"
    )


def export(arguments: Namespace) -> int:
    out, ending = arguments.out, arguments.out.suffix.lower()
    is_report = ending in (".pdf", ".docx")
    if not is_report and ending not in (".json", ".xlsx", ".csv"):
        raise InputError(f"Cannot export to {out.name}: the name must end in .pdf, .docx, .xlsx, .csv or .json.")
    if ending in (".json", ".csv") and arguments.report:
        raise InputError("--report is for a PDF or a Word file. Other exports hold the whole workbook.")
    if arguments.map and not arguments.form:
        raise InputError("--map says how to fill a blank. Name the blank with --form.")
    if ending != ".pdf" and arguments.form:
        raise InputError("--form is for a name that ends in .pdf.")
    if ending != ".json" and arguments.history:
        raise InputError("--history is for a name that ends in .json. No other export holds the history.")
    if (ending == ".csv") != bool(arguments.table):
        raise InputError("A CSV file holds one table: give both a name that ends in .csv, and --table.")
    check_target(out)
    with reading(arguments.file, arguments.as_of) as source:
        if not is_report:
            write_file(
                out,
                _sheet_to_fill(source.book, arguments.report)
                if arguments.report
                else _exported(source, ending, arguments.table, history=arguments.history),
            )
            say(f"Wrote {out}.")
            return CLEAN
        from reports.documents.printout import Printout
        from reports.filing.filings import fresh_pdf, word_copy

        printout = Printout(source.book, report_named(source.book, arguments.report, arguments.subject))
        form = mapped_form(arguments.form, arguments.map, printout.report) if arguments.form else None
        write_file(
            out,
            fresh_pdf(printout, source.read_file, form) if ending == ".pdf" else word_copy(printout, source.read_file),
        )
    draft = f" as a DRAFT, which cannot be signed. {printout.lacking[0]}" if printout.lacking else "."
    say(f"Wrote {out}{draft}")
    if form:
        report_filling(form, printout)
    return CLEAN


def erase_history_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("--yes", action="store_true", help="confirm it; the backups keep the history")


def erase_history(arguments: Namespace) -> int:
    if not arguments.yes:
        raise InputError(f"Nothing was erased. Add --yes to confirm. {WHAT_ERASING_REMOVES} {WHAT_ERASING_KEEPS}")
    with closing(Workbook(arguments.file, CATALOG)) as workbook:
        backup = workbook.erase_history(leftovers(workbook.book))
    say(f"Erased the history of {arguments.file}. The backups in {backup.parent} still hold it.")
    return CLEAN
