"""The content of a workbook for a new client who is like an earlier one."""

from collections.abc import Collection
from typing import Any

from core.files.attachments import FileReader
from core.model.book import Book, Settings
from core.model.fields import Field
from core.storage.exchange import Content
from core.storage.workbook import blank_content
from worksheets.joins.next_client import carried


def content_like(book: Book, read_file: FileReader, *, same_place: bool, texts: Collection[Field[Any, Any]]) -> Content:
    settings = book.form(Settings)
    blank = blank_content(settings.programs.value or (), settings.jobs.value or ())
    return Content.of([*blank.records, *carried(book, same_place=same_place, texts=texts)], read_file)
