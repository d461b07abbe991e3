"""Turning a document's parts into the flowables that fill its pages."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import Any

from reportlab.platypus import CondPageBreak, Flowable, Spacer

from core.files.attachments import Attachment, FileReader
from reports.documents import parts
from reports.documents.assembly import Printable
from reports.documents.parts import Certification, Part, Tone
from reports.pdf import style
from reports.pdf.flowables import Bookmark, ContentsLine, Drawn, chapter_heading, grid, section_heading
from reports.pdf.keeping import PAGE_HEIGHT, ending_with, height_of, new_page, with_its_opening
from reports.pdf.letterhead import letterhead
from reports.pdf.passages import PassagePrinter
from reports.pdf.pictures import TALLEST, TALLEST_PHOTO, Pictured
from reports.pdf.signing_blocks import signing_block
from reports.pdf.tables import TablePrinter
from reports.pdf.text import paragraph

_TONES = {Tone.BODY: style.PROSE, Tone.NOTE: style.NOTE, Tone.STRONG: style.PROSE_STRONG, Tone.WARNING: style.WARNING}
_ROW_TO_SPARE = 40
_KEPT_WHOLE = 260
"""A section that is no taller than this many points is not broken across pages."""


class Story:
    def __init__(self, document: Printable, read_file: FileReader, attachments: Sequence[Bookmark]) -> None:
        self._document, self._read_file, self._attachments = document, read_file, attachments
        self._wording, self._tables = document.wording, TablePrinter(document.wording)
        self._captions = Counter[str]()

    def flowables(self) -> list[Flowable]:
        return self._run(self._document.parts, 0)

    def _run(self, run: Iterable[Part], level: int, heading: Sequence[Flowable] = ()) -> list[Flowable]:
        story = list(heading)
        for are_signed, group in groupby(run, lambda part: isinstance(part, Certification)):
            drawn = [flowable for part in group for flowable in self._part(part, level)]
            story = ending_with(story, drawn) if are_signed else story + drawn
        return story

    def _part(self, part: Part, level: int) -> Iterable[Flowable]:
        match part:
            case parts.Cover():
                return self._cover(part)
            case parts.Letter():
                return self._letter(part)
            case parts.Contents():
                return self._contents()
            case parts.Section():
                return self._section(part, level)
            case parts.Prose():
                return [paragraph(self._wording.paragraph(part), _TONES[part.tone])]
            case parts.Authored():
                return PassagePrinter(part.entry, self._picture).flowables()
            case parts.Photo():
                return self._photo(part)
            case parts.Bullets():
                return [self._bullets(part)] if part.items else []
            case parts.Form():
                return self._tables.form(part)
            case parts.Facts():
                return self._tables.facts(part.boxes)
            case parts.KeyFigures():
                return self._tables.key_figures(part.items)
            case parts.Table():
                return self._table(part)
            case parts.Figure():
                return self._figure(part)
            case parts.Calculation():
                return self._tables.calculation(part)
            case parts.Certification():
                return [Spacer(0, 10), signing_block(part, self._document)]
            case parts.Enclosure():
                return [paragraph(self._wording.enclosure(part), style.PROSE)]

    def _cover(self, cover: parts.Cover) -> Iterator[Flowable]:
        name = self._wording.site(cover)
        head = letterhead(cover.letterhead, self._read_file)
        if cover.own_page:
            yield from (new_page(), *head, Spacer(0, 30 if head else 70), paragraph(cover.title, style.COVER_LINE))
            yield from (paragraph(name, style.COVER_TITLE), chapter_heading(""), Spacer(0, 14))
        else:
            yield from (*head, paragraph(name, style.COVER_LINE), chapter_heading(cover.title), Spacer(0, 4))
        yield from self._tables.facts(cover.facts)
        yield from self._tables.key_figures(cover.figures)
        yield from self._run(cover.parts, 1)
        if cover.own_page:
            yield new_page()

    def _letter(self, letter: parts.Letter) -> Iterator[Flowable]:
        yield from (
            new_page(),
            *letterhead(letter.letterhead, self._read_file),
            paragraph(self._wording.text(letter.day), style.PROSE),
            paragraph(self._wording.addressee(letter), style.PROSE),
        )
        yield from self._run(letter.parts, 1, [paragraph(f"Re: {letter.subject}", style.PROSE_STRONG)])
        yield new_page()

    def _contents(self) -> Iterator[Flowable]:
        sections = (Bookmark(each.anchor, each.heading, level) for each, level in parts.anchored(self._document.parts))
        lines = map(ContentsLine, (*sections, *self._attachments))
        drawn = [Spacer(0, 16), chapter_heading("Contents"), Spacer(0, 8), *lines]
        yield from (CondPageBreak(min(height_of(drawn) + 1, PAGE_HEIGHT)), *drawn)

    def _section(self, section: parts.Section, level: int) -> list[Flowable]:
        heading: list[Flowable]
        if level == 0:
            heading = [CondPageBreak(130), Spacer(0, 16), chapter_heading(section.heading, section.citation)]
        elif level == 1:
            heading = section_heading(section.heading, section.citation)
        else:
            words = f"{section.heading} ({section.citation})" if section.citation else section.heading
            heading = [CondPageBreak(80), paragraph(words, style.SUBSECTION)]
        if section.anchor:
            heading.append(Bookmark(section.anchor, section.heading, min(level, 1)))
        story = with_its_opening(heading, self._run(section.parts, level + 1, heading))
        if section.new_page:
            return [new_page(), *story]
        first = takewhile(lambda part: not isinstance(part, parts.Calculation), section.parts[:2])
        has_figure = any(isinstance(part, parts.Figure) for part in first)
        opening = story[: next((n + 1 for n, each in enumerate(story) if isinstance(each, Drawn)), None)]
        height = height_of(opening if has_figure else story)
        if height > (PAGE_HEIGHT if has_figure else _KEPT_WHOLE):
            return story
        # The room that it really takes replaces the heading's own guess, which is too much for a short section.
        return [CondPageBreak(height + 1), *story[isinstance(story[0], CondPageBreak) :]]

    def _bullets(self, bullets: parts.Bullets) -> Flowable:
        items = (paragraph(self._wording.paragraph(item), style.BULLET) for item in bullets.items)
        return grid([[paragraph("•", style.BULLET), item] for item in items], [1, 30])

    def _table(self, table: parts.Table[Any]) -> list[Flowable]:
        """A caption stays with the table's headings and its first row."""
        drawn = list(self._tables.table(table))
        if not (table.rows and (caption := self._caption("Table", table.caption))):
            return drawn
        opening = height_of([*caption, *self._tables.table(replace(table, rows=table.rows[:1]))][:3])
        return [CondPageBreak(min(opening + _ROW_TO_SPARE, PAGE_HEIGHT / 2)), *caption, *drawn]

    def _figure(self, figure: parts.Figure) -> list[Flowable]:
        mark = [Bookmark(figure.anchor, "")] if figure.anchor else []
        drawn = [Spacer(0, 4), *mark, Drawn(figure.chart, self._read_file), *self._caption("Figure", figure.caption)]
        return [CondPageBreak(height_of(drawn) + 1), *drawn]

    def _picture(self, file: Attachment, caption: str, tallest: float = TALLEST) -> list[Flowable]:
        picture = Pictured(file, self._read_file(file.sha256), tallest)
        drawn = [Spacer(0, 8), picture, *self._caption("Figure", caption)]
        return [CondPageBreak(min(height_of(drawn) + 1, PAGE_HEIGHT)), *drawn]

    def _photo(self, photo: parts.Photo) -> Iterator[Flowable]:
        caption = self._wording.text(photo.caption)
        for each in photo.pictures:
            yield from self._picture(each, caption or each.name, TALLEST_PHOTO)
        if others := self._wording.not_pictured(photo):
            yield paragraph(others, style.PROSE)

    def _caption(self, kind: str, words: str) -> list[Flowable]:
        if not words:
            return []
        self._captions[kind] += 1
        return [paragraph(f"{kind} {self._captions[kind]}. {words}", style.CAPTION)]
