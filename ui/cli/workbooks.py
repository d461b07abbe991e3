"""The commands new, import, template and export."""

from argparse import Namespace
from contextlib import closing

from core import exchange
from core.disk import write_file
from core.errors import InputError
from core.examples import example_content
from core.importing.grids import read_grids
from core.importing.matching import match_grids
from core.importing.planning import plan_import
from core.importing.templates import save_template
from core.workbook import Workbook, blank_content, create_workbook
from reports.catalog import report_named
from ui.cli.output import CLEAN, say
from ui.cli.sources import load_json, reading
from worksheets.catalog import CATALOG


def new(arguments: Namespace) -> int:
    if arguments.example:
        content = example_content(CATALOG, arguments.example)
    else:
        content = load_json(arguments.source) if arguments.source else blank_content(arguments.program)
    create_workbook(arguments.file, content)
    say(f"Made {arguments.file}.")
    return CLEAN


def import_rows(arguments: Namespace) -> int:
    kind, name = CATALOG.importable[arguments.table], arguments.data.name
    with closing(Workbook(arguments.file, CATALOG)) as workbook:
        workbook.require_writable()
        best, *others = match_grids(kind, read_grids(arguments.data))
        if best.matched and others and others[0].matched == best.matched:
            sheets = f"“{best.grid.name}” and “{others[0].grid.name}”"
            raise InputError(f"The sheets {sheets} of {name} both fit. Keep one, or choose it in the window.")
        for choice in arguments.column:
            best.assign(*choice.rpartition("=")[::2])
        for setting in arguments.set:
            best.fix(*setting.partition("=")[::2])
        plan = plan_import(workbook.book, best, replace=arguments.replace)
        if plan.refusals:
            shown = " ".join(map(str, plan.refusals[:3]))
            more = f" And {len(plan.refusals) - 3} more." if len(plan.refusals) > 3 else ""
            raise InputError(f"Nothing was imported from {name}. {shown}{more}")
        workbook.back_up()
        workbook.apply(plan.edit)
    for line in (f"{kind.title}: {plan.summary}.", *plan.notes):
        say(line)
    return CLEAN


def template(arguments: Namespace) -> int:
    if arguments.out.suffix.lower() not in (".csv", ".xlsx") or arguments.out.exists():
        raise InputError(f"A template needs a new name that ends in .csv or .xlsx, unlike {arguments.out}.")
    save_template(CATALOG.importable[arguments.table], arguments.out)
    say(f"Wrote {arguments.out}.")
    return CLEAN


def export(arguments: Namespace) -> int:
    out, ending = arguments.out, arguments.out.suffix.lower()
    if ending not in (".pdf", ".json"):
        raise InputError(f"Cannot export to {out.name}: the name must end in .pdf or .json.")
    if ending == ".json" and arguments.report:
        raise InputError("--report is for a PDF. The JSON always holds the whole workbook.")
    with reading(arguments.file, arguments.as_of) as source:
        if ending == ".json":
            write_file(out, exchange.dump(source.content()))
            say(f"Wrote {out}.")
            return CLEAN
        from reports.filings import fresh_pdf, save_pdf
        from reports.printout import Printout

        printout = Printout(source.book, report_named(source.book, arguments.report, arguments.subject))
        save_pdf(out, fresh_pdf(source.book, printout.report, source.read_file))
    draft = f" as a DRAFT, which cannot be signed. {printout.lacking[0]}" if printout.lacking else "."
    say(f"Wrote {out}{draft}")
    return CLEAN
