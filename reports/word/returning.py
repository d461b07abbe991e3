"""Taking prose back from an edited Word file, as one edit, with an account of everything that is not taken."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

from docx.document import Document

from core import limits
from core.errors import InputError, quoted
from core.files.attachments import FileReader
from core.files.disk import read_file as read_from_disk
from core.model.book import Book
from core.model.edits import Edit
from core.model.excerpts import checked_entry
from core.model.history import Difference
from core.model.passages import Passage, as_passage
from core.model.records import Form
from core.model.writing import PassageField, Prose, Written
from reports.documents.embedded import identity_of
from reports.word.changes import passage_differences
from reports.word.marks import Manifest, Sent, fingerprint
from reports.word.markup import Element
from reports.word.opening import opened
from reports.word.outline import Lines, asides, margins, outline
from reports.word.reading import PassageReader
from reports.word.returned_pictures import Pictures
from reports.word.runs import MOST_QUOTED, Styles, tracked_changes


class Returned:
    """What importing a file would do."""

    def __init__(self, book: Book, name: str) -> None:
        self.edit = Edit(book, f"Import the text of {name}")
        self.changes: list[Difference] = []
        self.notes: list[str] = []
        self.conflicts: list[str] = []
        """The labels of entries that were changed both in the workbook and in the file."""

    @property
    def after(self) -> Book:
        (book := self.edit.book.draft()).apply(self.edit.changes())
        return book


def read_returned(book: Book, read_file: FileReader, path: Path, *, replace: bool = False) -> Returned:
    """With `replace`, the file's passage is taken even where the workbook's has changed too."""
    with opened(path.name, read_from_disk(path, limits.IMPORT_BYTES)) as file:
        if (manifest := Manifest.of(file)) is None:
            raise InputError(
                f"{path.name} is not a plan that Headland exported, or its marks were removed. "
                "Export the plan to Word, and edit that file."
            )
        if manifest.workbook != identity_of(book):
            raise InputError(f"{path.name} was exported from another workbook.")
        return _Import(book, read_file, file, manifest, Returned(book, path.name), replace).run()


class _Import:
    def __init__(
        self, book: Book, read_file: FileReader, file: Document, manifest: Manifest, returned: Returned, replace: bool
    ) -> None:
        self._book, self._read_file, self._file, self._manifest = book, read_file, file, manifest
        self._returned, self._replace, self._notes = returned, replace, returned.notes
        self._styles, self._pictures = Styles(file), Pictures(file, manifest.pictures, book, read_file)
        self._taken: set[tuple[str, str, str]] = set()

    def run(self) -> Returned:
        found = outline(self._file, self._manifest.passages)
        generated, around = Lines(self._styles, found.generated), margins(self._file, self._styles)
        for name, sent in self._manifest.passages.items():
            if (entry := self._entry(sent)) is None:
                self._notes.append(
                    f"Not taken: a passage for which this workbook has no entry, {quoted(sent.place[2])}."
                )
            elif name in found.passages:
                self._passage(entry, sent, found.passages[name])
                if self._was_moved(sent, generated.of_first(found.above[name]), generated.lines):
                    self._notes.append(f"{entry.label}: it was moved from under its heading, and stays in its entry.")
            else:
                self._notes.append(f"{entry.label}: left as it is, because its marks were deleted or duplicated.")
        self._notes += _edits_outside(self._manifest.lines, generated.lines, lambda each: self._words.get(each, ""))
        marks = {fingerprint(each): each for each in around.lines}
        strays = [
            *(f"{each}, outside the passages" for each in generated.strays),
            *(f"{each}, in a header or footer" for each in dict.fromkeys(around.strays)),
            *(
                f"{_quote(words)}, in a header or footer"
                for mark, words in marks.items()
                if mark not in self._manifest.margins
            ),
            *asides(self._file),
        ]
        self._notes += (f"Not taken: {each}." for each in strays)
        return self._returned

    def _was_moved(self, sent: Sent, above: Sequence[str], lines: Sequence[str]) -> bool:
        """A line that was added above it, or a heading that was edited or deleted, is listed by itself."""
        exported = (mark for mark in map(fingerprint, reversed(above)) if mark in self._manifest.lines)
        return next(exported, "") != sent.follows and sent.follows in map(fingerprint, lines)

    def _entry(self, sent: Sent) -> Written | None:
        table, id, name = sent.place
        if not (kind := self._book.catalog.tables.get(table)):
            return None
        record = self._book.form(kind) if issubclass(kind, Form) else self._book.get(kind, id)
        return field.of(record) if record and isinstance(field := kind.fields.get(name), PassageField) else None

    def _passage(self, entry: Written, sent: Sent, blocks: Sequence[Element]) -> None:
        reader = PassageReader(self._file, self._styles, self._manifest, self._pictures)
        passage, notes = reader.read(blocks), []
        if tracked := [each for block in blocks for each in tracked_changes(block)]:
            changes = "; ".join(dict.fromkeys(tracked))
            notes.append(f"left as it is, because tracked changes are still open: {changes}. Accept or reject them")
        elif fingerprint(passage, self._manifest.pictures) != sent.printed:
            notes += self._take(entry, sent, passage)
        notes += (
            f"the live value {_quote(live.label)} was edited from {_quote(live.words)} to {_quote(typed)}. "
            "It stays live, and changes only with the entries that it is worked out from"
            for live, typed in reader.retyped
        )
        self._notes += (
            f"{entry.label}: {each}." for each in [*notes, *(f"not taken: {each}" for each in reader.strays)]
        )

    def _take(self, entry: Written, sent: Sent, passage: Passage) -> Iterator[str]:
        assert entry.place and entry.place.field
        try:
            prose = checked_entry(passage.model_copy(update={"starter": entry.passage.starter}))
        except InputError as error:
            yield f"left as it is. {error} Shorten it in Word, and import again"
            return
        if not (changes := passage_differences(entry, prose)):
            return
        if sent.place in self._taken or (fingerprint(entry.value) != sent.stored and not self._replace):
            self._returned.conflicts.append(entry.label)
            words = " ".join(each.new for each in changes)
            yield f"left as it is, because it was changed both here and in Word. Word's differs in {_quote(words)}"
            return
        self._taken.add(sent.place)
        self._returned.changes += changes
        edit = self._returned.edit.set(entry.place.record, entry.place.field, prose)
        for sha256 in {each.file.sha256 for each in passage.pictures()} & self._pictures.new.keys():
            edit.keep_file(self._pictures.new[sha256])
        for label in _live_in(entry.value) - _live_in(prose):
            yield f"the live value {_quote(label)} was taken out. A figure typed in its place is only text"
        if as_passage(prose).starter:
            yield "it is still starter text, which needs to be accepted in Headland"

    @cached_property
    def _words(self) -> dict[str, str]:
        """The words for each fingerprint. The file does not keep those of a deleted line, so they are printed again."""
        from reports.documents.catalog import reports_of
        from reports.documents.printout import Printout
        from reports.word.document import render

        report = next((each for each in reports_of(self._book) if each.name == self._manifest.report), None)
        if report is None:
            return {}
        with opened(report.name, render(Printout(self._book, report), self._read_file)) as file:
            lines = Lines(Styles(file), outline(file, self._manifest.passages).generated).lines
        return {fingerprint(line): line for line in lines}


def _quote(words: str) -> str:
    return quoted(words, MOST_QUOTED)


def _live_in(prose: Prose | None) -> Counter[str]:
    return Counter(span.text for span in as_passage(prose).spans() if span.live)


def _edits_outside(exported: Sequence[str], lines: Sequence[str], words_for: Callable[[str], str]) -> Iterator[str]:
    matcher = SequenceMatcher(None, exported, [fingerprint(line) for line in lines])
    for kind, old_start, old_stop, start, stop in matcher.get_opcodes():
        if kind == "equal":
            continue
        old, new = [words_for(each) for each in exported[old_start:old_stop]], lines[start:stop]
        where = f"after {quoted(lines[start - 1], 60)}" if start else "at the top"
        for before, after in zip_longest(old, new):
            was = _quote(before) if before else f"the text {where}"
            if before is None:
                yield f"Not taken: {_quote(after)}, added {where}. It is outside the passages."
            elif after is None:
                yield f"Not taken: the deletion of {was}. Headland writes that part."
            else:
                yield f"Not taken: the edit of {was} to {_quote(after)}. Headland writes that part."
