"""What Find anything searches, and in what order it answers."""

from datetime import date

import pytest

from core.layout.blocks import Table, column, offers
from core.model.book import Book
from core.programs.catalog import sheets_of
from core.programs.findable import findable
from core.programs.searching import Hit, Kind, search
from core.programs.sheets import Sheet
from core.storage import examples
from core.storage.workbook import blank_content
from tests.support import dairy_content, example_content
from worksheets.catalog import CATALOG
from worksheets.shared.site.structures import Structure
from worksheets.siting.records.waste_and_nutrients import Answer, Question
from worksheets.spreading.records.applications import Application

CITED = [
    Hit(Kind.RULE, "A rule", citation=citation)
    for citation in ("ATCP 51.18(5)(a)", "ATCP 51.18(5)", "ATCP 51.18(2)", "ATCP 51.18", "ATCP 51.12(5)", "NR 151.18")
]


def titles(hits, text):
    return [hit.title for hit in search(hits, text)]


def hits_in(book, sheets=None):
    return list(filter(None, findable(book, sheets or sheets_of(book))))


@pytest.mark.parametrize("typed", ["51.18(5)", "atcp 51.18 (5)", "s. ATCP51.18(5", "Wis. Admin. Code § ATCP 51.18(5)"])
def test_a_citation_finds_itself_then_its_parts_then_what_holds_it(typed):
    assert [hit.citation for hit in search(CITED, typed)] == ["ATCP 51.18(5)", "ATCP 51.18(5)(a)", "ATCP 51.18"]


def test_a_name_comes_before_a_word_in_it_and_that_before_help():
    hits = [
        Hit(Kind.ENTRY, "Liner", about="Below the depth of frost"),
        Hit(Kind.LOGGED, "Depth gauge · 5/3/2026"),
        Hit(Kind.ENTRY, "Total depth"),
        Hit(Kind.ENTRY, "Depth to bedrock"),
        Hit(Kind.ENTRY, "Depth"),
        Hit(Kind.ENTRY, "Width"),
    ]
    assert titles(hits, "DEPTH") == ["Depth", "Depth to bedrock", "Total depth", "Depth gauge · 5/3/2026", "Liner"]
    assert titles(hits, "bed dep") == ["Depth to bedrock"]
    assert titles(hits, "5/3") == ["Depth gauge · 5/3/2026"]
    assert titles(hits, "epth") == titles(hits, "(*[") == []


def test_an_old_label_finds_the_entry():
    assert titles([Hit(Kind.ENTRY, "Status", aliases=["Standing"])], "standing") == ["Status"]


def test_every_row_is_found_by_its_name():
    book = Book(CATALOG, dairy_content().records, date(2026, 6, 1))
    hits, structures = hits_in(book), book.rows(Structure)
    assert structures
    for structure in structures:
        rows = [hit.place[:2] for hit in search(hits, book.name(structure)) if hit.kind is Kind.ROW]
        assert (Structure.table, structure.id) in rows


def test_a_log_row_is_found_by_its_field_and_its_date_either_way():
    book = Book(CATALOG, example_content().records, date(2026, 6, 1))
    hits, row = hits_in(book), book.rows(Application)[0]
    day, field = row.date.value, book.text(row.field)
    for typed in (f"{day.month}/{day.day}/{day.year}", f"{day:%b} {day.day} {day.year}"):
        assert row.id in [hit.place[1] for hit in search(hits, f"{field} {typed}") if hit.place]


def test_a_private_value_is_not_searched_though_its_label_is():
    answer = Answer.new(question=next(iter(Question)), note="Zebra")
    book = Book(CATALOG, [*blank_content(["siting"]).records, answer], date(2026, 6, 1))
    table = Table("Answers", book.rows(Answer), [column(Answer.reply), column(Answer.note)], kind=Answer)
    hits = hits_in(book, [*sheets_of(book), Sheet("answers", "Answers", layout=lambda book: [table])])
    assert titles(hits, "zebra") == []
    assert Answer.note.label in titles(hits, Answer.note.label)


def test_a_column_leads_to_a_row_that_is_asked_for_it():
    book = Book(CATALOG, dairy_content().records, date(2026, 6, 1))
    rows = [Answer.new(question=question) for question in Question]
    columns = [
        column(Answer.reply, "Zebra", applies=lambda row: row is rows[2]),
        column(Answer.note, "Zebu", applies=lambda row: False),
    ]
    hits = hits_in(book, [Sheet("answers", "Answers", layout=lambda book: [Table("Answers", rows, columns)])])
    assert [hit.place for hit in search(hits, "zeb")] == [(Answer.table, rows[2].id, "reply")]


def test_what_a_job_does_not_show_names_the_job_that_does():
    book = Book(CATALOG, blank_content(["siting"], ["storage-certification"]).records, date(2026, 6, 1))
    best = search(hits_in(book), "odor")[0]
    assert best.job is CATALOG.jobs["application"]
    assert best.job.title in best.out_of_view


@pytest.mark.parametrize("example", ["dairy", "compost", "septage"])
def test_each_result_leads_to_a_place_that_its_page_offers(example):
    book = Book(CATALOG, examples.example_content(CATALOG, example).records, date(2026, 6, 1))
    layouts = {sheet.key: sheet.blocks(book) for sheet in sheets_of(book)}
    one_of_each = {(hit.page, hit.place[0], hit.place[2]): hit for hit in hits_in(book) if hit.place}
    assert len(one_of_each) > 50
    assert [hit.title for hit in one_of_each.values() if not offers(layouts[hit.page], hit.place)] == []


def test_a_pages_own_command_leads_to_that_page():
    book = Book(CATALOG, dairy_content().records, date(2026, 12, 1))
    first, *_ = search(hits_in(book, [CATALOG.sheets["season"]]), "propose a plan")
    assert (first.title, first.page) == ("Propose a plan", "season")
