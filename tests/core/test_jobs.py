"""Jobs narrow what a workbook shows. They change no verdict, and hide nothing that stands against their documents."""

import json
from dataclasses import replace
from datetime import date
from random import Random

import pytest

from core.errors import InputError
from core.layout.blocks import Section, offers
from core.model.book import Book, Change, Settings
from core.model.edits import Edit
from core.programs.catalog import Catalog, all_findings, beside_the_steps, findings_on, jobs_of, sheets_of, steps_of
from core.programs.choosing import jobs_on_offer, showing_every_page, taking_on
from core.programs.jobs import Job
from core.programs.sheets import Sheet
from core.storage.examples import EXAMPLES, example_content
from core.storage.workbook import blank_content
from reports.documents.catalog import report_named, reports_of
from reports.documents.printout import Printout
from reports.documents.registry import REPORTS
from worksheets.catalog import CATALOG, JOINS
from worksheets.compost.pages.batches import BATCHES, TEMPERATURES
from worksheets.compost.records.logs import Batch, Reading
from worksheets.compost.rules.annual import report_years
from worksheets.shared.site.facility import Site
from worksheets.shared.site.herd import HerdGroup
from worksheets.shared.site.people import Applicant

JOBS = CATALOG.jobs


def book_of(content, catalog=CATALOG):
    return Book(catalog, content.records, date(2026, 12, 1))


def change(book, **settings):
    for name, value in settings.items():
        book.apply(Edit(book, "").set(book.form(Settings), getattr(Settings, name), value).changes())


def open_in(findings):
    return {(each.rule.id, each.subject_name, each.status) for each in findings if each.status.is_open}


def with_gaps(book, random):
    """A copy with a fifth of its own entries emptied, other than the names of rows."""

    def thinned(record):
        for field in type(record).fields.values():
            if field not in record.key and random.random() < 0.2:
                record = record.with_value(field, None)
        return record

    return book.draft(records=[each if isinstance(each, Settings) else thinned(each) for each in book])


def out_of_view(book, report):
    """The rules of the report's open findings that the workbook does not show."""
    if report.name == "compost-annual" and not report_years(book):
        return set()
    printed, shown = open_in(report.findings_of(book)), open_in(all_findings(book))
    if report.span:
        # It groups a log's rows by its own dates, so only its rules can be matched.
        return {rule for rule, *_ in printed} - {rule for rule, *_ in shown}
    return {rule for rule, *_ in printed - shown}


@pytest.mark.parametrize("example", [*EXAMPLES, "empty"])
def test_no_job_hides_an_open_finding_of_its_documents(example):
    content = blank_content(CATALOG.programs) if example == "empty" else example_content(CATALOG, example)
    whole = book_of(content)
    programs = whole.form(Settings).programs.value
    hidden = {}
    for book in (whole, with_gaps(whole, Random(example))):
        for job in JOBS.values():
            if (program := CATALOG.program_of(job).name) not in programs:
                continue
            # With a job of each other program too, since a whole program would show what the job hides.
            others = [CATALOG.programs[name].jobs[0].name for name in programs if name != program]
            change(book, jobs=(job.name, *others))
            for report in {each.name: each for each in reversed(reports_of(book))}.values():
                if report.name in job.reports and (lost := out_of_view(book, report)):
                    hidden[job.name, report.name] = lost
    assert not hidden, "\n".join(map(str, hidden.items()))


@pytest.mark.parametrize("job", JOBS.values(), ids=list(JOBS))
def test_a_job_leads_the_reports_with_its_own(job):
    assert set(job.reports) <= set(REPORTS)
    example = {"siting": "dairy", "spreading": "dairy"}.get(program := CATALOG.program_of(job).name, program)
    book = book_of(example_content(CATALOG, example))
    change(book, programs=(program,), jobs=(job.name,))
    assert reports_of(book)[0].name == report_named(book, None).name == job.reports[0]


def test_a_finding_whose_rule_is_on_none_of_the_pages_is_shown_on_the_first_step():
    foreign, step = CATALOG.sheets["tier"], Sheet("only", "Only step")
    job = Job("odd", "Odd", "", (step,), ("application",), also=foreign.findings)
    programs = [replace(each, jobs=(job,)) if each.name == "siting" else each for each in CATALOG.programs.values()]
    book = book_of(blank_content(["siting"], ["odd"]), Catalog(programs, CATALOG.site_name, JOINS))
    assert list(beside_the_steps(book)) == sheets_of(book) == [step]
    assert open_in(findings_on(book, step)) == open_in(foreign.findings(book)) != set()


def test_no_two_pages_share_a_key_and_a_step_replaces_no_rule_of_a_program():
    own = {sheet for program in CATALOG.programs.values() for sheet in program.sheets}
    assert all(CATALOG.sheets[each.key] is each for each in own.union(*(job.steps for job in JOBS.values())))
    assert all(CATALOG.rules[rule.id] is rule for sheet in own for rule in sheet.rules)


def test_a_whole_program_keeps_every_page_and_rule_beside_a_job_of_another():
    book = book_of(blank_content(["siting"]))
    pages, rules = set(sheets_of(book)), {each.rule for each in all_findings(book)}
    assert set(jobs_on_offer(book)).isdisjoint(CATALOG.programs["siting"].jobs)
    with pytest.raises(InputError, match="already has the pages"):
        taking_on(book, JOBS["checklist"])
    book.apply(taking_on(book, JOBS["compost-logs"]).changes())
    assert book.form(Settings).programs.value == ("siting", "compost")
    assert pages < set(sheets_of(book)) and rules < {each.rule for each in all_findings(book)}


def test_showing_every_page_gives_what_the_program_would_have_given():
    book = book_of(blank_content(["siting"], ["checklist"]))
    book.apply(showing_every_page(book).changes())
    assert (jobs_of(book), sheets_of(book)) == ([], list(CATALOG.programs["siting"].sheets))


def test_check_covers_the_jobs_and_says_so(headland, tmp_path, blank_path):
    headland("new", path := tmp_path / "pond.headland", "--job", "storage-certification")
    assert "Covers only: Storage certification." in headland("check", path)[1]
    narrow, whole = (json.loads(headland("check", each, "--json")[1]) for each in (path, blank_path))
    assert (narrow["jobs"], whole["jobs"]) == (["storage-certification"], [])
    assert 0 < narrow["open"] < whole["open"]
    assert "Covers" not in headland("check", blank_path)[1]


def test_a_step_does_not_list_its_rules_a_second_time(headland):
    listed = json.loads(headland("rules", "--json")[1])
    steps = {step for job in JOBS.values() for step in job.steps}
    own = {sheet for program in CATALOG.programs.values() for sheet in program.sheets}
    on_own = {rule.id for sheet in own for rule in sheet.rules}
    assert {each["sheet"] for each in listed if each["id"] in on_own}.isdisjoint(step.key for step in steps - own)
    assert {each["id"] for each in listed} == set(CATALOG.rules)


def doing(job):
    """The job's example with that job alone."""
    example = {"siting": "dairy", "spreading": "dairy"}.get(program := CATALOG.program_of(job).name, program)
    book = book_of(example_content(CATALOG, example))
    change(book, programs=(program,), jobs=(job.name,))
    return book


@pytest.mark.parametrize("job", JOBS.values(), ids=list(JOBS))
def test_a_blank_that_keeps_a_document_a_draft_is_asked_for_on_a_step(job):
    book = doing(job)
    reports = {each.name: each for each in reversed(reports_of(book)) if each.name in job.reports}.values()
    lines = [line for report in reports for line in Printout(book, report).signatures]
    places = {each.place.key: each.place for line in lines for each in line.signer if each.place}
    names = [book.form(Site).name.place, book.form(Applicant).legal_name.place]

    def reasons():
        return {reason for report in reports for reason in Printout(book, report).lacking}

    silent, before = [], reasons()
    for emptied in (*([place] for place in places.values()), names):
        edit = Edit(book, "")
        for place in emptied:
            edit.set(book.get(type(place.record), place.record.id) or place.record, place.field, None)
        book.apply(changes := edit.changes())
        asked = {place.key for step in steps_of(book) for each in findings_on(book, step) for place in each.missing}
        if asked.isdisjoint(place.key for place in emptied) and reasons() - before:
            silent.append(emptied[0].field.label)
        book.apply([Change(each.new, each.old) for each in changes])
    assert lines
    assert silent == []


def test_before_any_batch_the_want_of_one_is_shown_on_batches_and_not_on_temperatures():
    book = doing(JOBS["compost-logs"])
    book.apply(Edit(book, "").remove(*book.rows(Reading), *book.rows(Batch)).changes())
    assert TEMPERATURES not in sheets_of(book)
    assert open_in(TEMPERATURES.findings(book)) <= open_in(findings_on(book, BATCHES))
    assert open_in(TEMPERATURES.findings(book))


@pytest.mark.parametrize("job", ["application", "storage-certification"])
def test_a_row_in_herd_is_under_a_heading_of_that_name(job):
    book = book_of(blank_content(["siting"], [job]))
    sections = (each for step in steps_of(book) for each in step.blocks(book) if isinstance(each, Section))
    assert {each.title for each in sections if offers(each.blocks, (HerdGroup.table, "", ""))} == {"Herd"}
