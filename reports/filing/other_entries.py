"""Where the entries that a filing lists in its closing paragraphs disagree with its data.

Each is found by its own label. So an entry that is added to the data, or dropped from it, hides no change to another.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from core.model.book import Book
from core.model.records import Form, Record
from reports.documents.basis import OTHER_ENTRIES
from reports.filing.agreement import Disagreement, agrees
from reports.filing.page_text import Row, page_count_in
from reports.filing.statements import COMPARED, statement_of
from reports.pdf.style import printable


def _on_one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _paragraphs(
    pages: Sequence[Sequence[Row]], kinds: Mapping[str, type[Record]]
) -> list[tuple[type[Record], int, str]]:
    """Each table's paragraph without its title, with the page on which it begins. It may run on to the next."""
    found: list[tuple[type[Record], int, str]] = []
    has_begun = False
    for number, rows in enumerate(pages, 1):
        for text in (_on_one_line(row[0].text) for row in rows if len(row) == 1 and not page_count_in(row)):
            title, _, rest = text.partition(". ")
            if has_begun and (kind := kinds.get(title.removesuffix("."))):
                found.append((kind, number, rest))
            elif found:
                found[-1] = (*found[-1][:2], f"{found[-1][2]} {text}")
            has_begun |= text == OTHER_ENTRIES
    return found


def _listed_for(book: Book, kind: type[Record], paragraph: str) -> Iterator[tuple[Record, str]]:
    """What the paragraph lists for each row that has a name of its own."""
    if issubclass(kind, Form):
        yield book.form(kind), paragraph.removesuffix(".")
        return
    names = {row: ", ".join(filter(None, (book.text(each.typed(row)) for each in kind.key))) for row in book.rows(kind)}
    counts = Counter(names.values())
    for row, name in names.items():
        _, is_named, rest = f". {paragraph} ".partition(f". {_on_one_line(name)} (")
        if is_named and name and counts[name] == 1:
            yield row, rest.partition("). ")[0]


def other_entry_disagreements(book: Book, pages: Sequence[Sequence[Row]]) -> Iterator[Disagreement]:
    kinds = {_on_one_line(kind.title): kind for kind in book.catalog.tables.values()}
    for kind, page, paragraph in _paragraphs(pages, kinds):
        fields = [each for each in kind.fields.values() if isinstance(each, COMPARED)]
        for row, listed in _listed_for(book, kind, paragraph):
            for field in fields:
                if found := re.search(rf"(?:^|; ){re.escape(_on_one_line(field.label))}: ([^;]*)", listed):
                    stated = statement_of(book, entry := field.typed(row), book.text(entry), field.label)
                    if entry.is_blank or agrees(stated, found[1]) is False:
                        yield Disagreement(stated.entry, page, found[1], stated.text or "nothing")
