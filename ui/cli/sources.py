"""Reading a workbook or its JSON without changing it."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from core import exchange, limits
from core.attachments import FileReader
from core.book import Book
from core.disk import read_file
from core.errors import InputError
from core.workbook import Workbook, adopt_reviews
from worksheets.catalog import CATALOG


class Source(NamedTuple):
    book: Book
    read_file: FileReader
    content: Callable[[], exchange.Content]


def load_json(path: Path) -> exchange.Content:
    return exchange.load(CATALOG, read_file(path, limits.DOCUMENT_BYTES), path.name)


def is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


@contextmanager
def reading(path: Path, as_of: date | None) -> Iterator[Source]:
    if is_pdf(path):
        raise InputError(f"{path.name} is a PDF, not a workbook.")
    if path.suffix.lower() == ".json":
        content = load_json(path)
        book = adopt_reviews(Book(CATALOG, content.records, date.today(), as_of))
        yield Source(book, content.files.__getitem__, lambda: replace(content, records=list(book)))
        return
    with closing(Workbook(path, CATALOG, write=False, as_of=as_of)) as workbook:
        yield Source(workbook.book, workbook.store.file, workbook.content)
