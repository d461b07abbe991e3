from collections import Counter
from datetime import date
from decimal import Decimal

import pytest

from core.model.book import Book, Change, derived
from core.model.fields import DateField, LinkField, NumberField, TextField
from core.model.records import Record
from core.model.schema import Schema


class Field(Record, table="fields", title="Fields"):
    name = TextField("Field")
    acres = NumberField("Acres")
    key = (name,)


class Load(Record, table="loads", title="Loads"):
    field = TextField("Field")
    gallons = NumberField("Gallons")
    day = DateField("Day")


def book_of(*records):
    return Book(Schema((), [Field, Load], ()), records, date(2026, 1, 1))


def change(book, record, field, value):
    book.apply([Change(record, record.with_value(field, value))])


def test_an_edit_recomputes_only_what_read_that_field():
    book, runs = book_of(Field.new(name="North", acres=10)), Counter()

    @derived
    def acres(book):
        runs["acres"] += 1
        return sum(each.acres.value for each in book.rows(Field))

    assert acres(book) == 10
    (north,) = book.rows(Field)
    change(book, north, Field.name, "South")
    assert (acres(book), runs["acres"]) == (10, 1)
    change(book, north, Field.acres, 12)
    book.apply([Change(None, Field.new(name="West", acres=1))])
    assert (acres(book), runs["acres"]) == (13, 2)


def test_an_edit_to_a_log_recomputes_only_its_groups():
    book, runs = book_of(*(Load.new(field=name, gallons=100) for name in "AABC")), Counter()

    @derived
    def spread(book, name):
        runs[name] += 1
        return sum(load.gallons.value for load in book.where(Load, Load.field, name))

    assert [spread(book, name) for name in "ABC"] == [200, 100, 100]
    change(book, book.rows(Load)[0], Load.gallons, 150)
    assert [spread(book, name) for name in "ABC"] == [250, 100, 100]
    change(book, book.rows(Load)[0], Load.field, "B")
    assert [spread(book, name) for name in "ABC"] == [100, 250, 100]
    assert runs == {"A": 3, "B": 2, "C": 1}


def test_a_copy_does_not_follow_later_edits():
    book = book_of(Field.new(name="North", acres=10))
    copy = book.copy()
    change(book, book.rows(Field)[0], Field.acres, 12)
    assert copy.rows(Field)[0].acres.value == 10


def test_a_reader_of_only_one_entry_is_left_alone_by_edits_to_the_rest():
    book, runs = book_of(Load.new(field="A", gallons=100), Load.new(field="B", gallons=7)), Counter()

    @derived
    def gallons(book):
        runs["gallons"] += 1
        return sum(each.gallons.value for each in book.where(Load, Load.field, "A", only=Load.gallons))

    first, second = book.rows(Load)
    assert gallons(book) == 100
    change(book, first, Load.day, date(2026, 1, 1))
    change(book, second, Load.gallons, 8)
    assert (gallons(book), runs["gallons"]) == (100, 1)
    change(book, first, Load.gallons, 150)
    assert gallons(book) == 150
    change(book, second, Load.field, "A")
    assert gallons(book) == 158
    book.apply([Change(first, None)])
    assert gallons(book) == 8


def test_the_days_of_a_log_change_only_as_one_comes_or_goes():
    may, june = date(2026, 5, 1), date(2026, 6, 1)
    book, days = book_of(Load.new(day=june), Load.new(day=june)), derived(lambda book: book.days(Load, Load.day))
    (first, second), before = book.rows(Load), days(book)
    change(book, first, Load.gallons, 150)
    assert days(book) is before and before == [june, None]
    change(book, second, Load.day, may)
    assert days(book) == [may, june, None]
    book.apply([Change(first, None)])
    assert days(book) == [may, None]


@pytest.mark.parametrize("row", [Field.new(name="North", acres=10), Load.new(field="North", gallons=10)])
def test_an_entry_that_was_read_follows_every_edit(row):
    book = book_of(row)
    (live,), field = book.rows(type(row)), list(row.fields.values())[1]
    first, other = next(iter(row.fields.values())), list(row.fields)[1]

    def read():
        return getattr(live, other).value

    assert read() == 10
    change(book, live, field, 12)
    assert read() == 12
    # Text that cannot be read, in any entry, has even a log's row followed entry by entry.
    book.apply([Change(live, live.with_value(first, None, unreadable="?"))])
    assert read() == 12
    book.apply([Change(live, live.with_value(first, "South").with_value(field, 14))])
    assert read() == 14
    book.apply([Change(live, live.with_value(first, None, unreadable="?"))])
    assert read() == 14
    book.apply([Change(kept := live.fixed(), None)])
    assert read() is None
    book.apply([Change(None, kept)])
    assert read() == 14


def test_a_copy_refuses_edits_and_a_draft_takes_them():
    book = book_of(Field.new(name="North", acres=10))
    copy, draft = book.copy(), book.draft()
    with pytest.raises(TypeError, match="frozen"):
        change(copy, copy.rows(Field)[0], Field.acres, 12)
    change(draft, draft.rows(Field)[0], Field.acres, 12)
    assert [each.rows(Field)[0].acres.value for each in (book, copy, draft)] == [10, 10, 12]


def test_a_watched_book_notes_an_entry_that_was_read_before():
    book = book_of(Field.new(name="North", acres=10)).copy()
    (north,) = book.rows(Field)
    assert (north.acres.value, book.name(north)) == (10, "North")
    sources = book.watched()
    assert (north.acres.value, book.name(north)) == (10, "North")
    assert {(north, "acres"), (north, "name")} <= sources


def test_a_name_follows_the_row_and_the_row_that_it_links_to():
    class Sample(Record, table="samples", title="Samples"):
        field = LinkField("Field", Field)
        depth = NumberField("Depth")

    north = Field.new(name="North")
    book = Book(Schema((), [Field, Sample], ()), [north, Sample.new(field=north.id, depth=6)], date(2026, 1, 1))
    (sample,) = book.rows(Sample)
    assert book.name(sample) == "North · 6"
    change(book, book.rows(Field)[0], Field.name, "South")
    assert book.name(sample) == "South · 6"
    change(book, sample, Sample.depth, Decimal(8))
    assert book.name(sample) == "South · 8"
