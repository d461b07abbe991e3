"""What a report prints, settled before anything is drawn.

A filing is a public record, so it embeds the values that it prints and no others. Its rules must also be checkable from
the PDF alone. Both hold because any input that a rule read, and that the document does not show, is printed in a list
of its own.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

from core.files.attachments import Attachment
from core.model.book import Book, Extent, Settings
from core.model.conflicts import settled_in
from core.model.fields import Field, FilesField, LinkField
from core.model.passages import Passage, Picture
from core.model.records import Record
from core.programs.catalog import catalog_of, programs_of
from core.rules.citing import Cited, cited_in
from core.rules.figures import Figure, corrections, figures_named
from core.rules.law import Check, Review
from core.values.texts import Text
from core.values.traced import Place, PlaceKey, Source, recalled, walk
from reports.documents.common import letterhead_of
from reports.documents.definition import Report
from reports.documents.parts import Authored, Certification, Photo, flattened, values_in
from worksheets.shared.site.practice import Firm

R = TypeVar("R", bound=Record)


class _WatchedBook(Book):
    """Notes every value that is read, and every row whose mere presence may count. It is read as a filing is."""

    def __init__(self, book: Book, cited: Iterable[Cited] = ()) -> None:
        as_of = book.as_of.value
        assert as_of
        kept = (record for record in book if book.extent is Extent.FILING or not isinstance(record, Cited))
        super().__init__(book.catalog, [*kept, *cited], as_of, as_of, Extent.FILING)
        self.sought_blank: defaultdict[str, set[str]] = defaultdict(set)
        """By table, the entries that were searched for blanks. A row that is cut down must keep them."""

    def follows_fields(self, record: Record) -> bool:
        return True

    def rows(self, kind: type[R]) -> Sequence[R]:
        rows = super().rows(kind)
        for row in rows:
            self.memo.read((row, ""))
        return rows

    def where(
        self, kind: type[R], field: Field[Any, Any], value: Hashable, only: Field[Any, Any] | None = None
    ) -> Sequence[R]:
        rows = super().where(kind, field, value)
        if value is None:
            self.sought_blank[kind.table].add(field.name)
        for row in rows:
            field.of(row)
        return rows

    def read_by(self, work: Callable[[Book], object]) -> dict[Record, list[str]]:
        """The names of the entries that the work reads, by row. The empty name stands for the row itself."""
        sources = self.watched()
        self.memo.recall(work, work, self)
        self.forget_results()
        read = defaultdict(list)
        for source in sources:
            if type(source) is tuple and isinstance(source[0], Record):
                read[source[0]].append(source[1])
        sources.clear()
        return read


def _without_picture_names(record: Record) -> Record:
    """A picture in a passage is printed with its caption, and never with the name of its file."""
    for name, value in record.values.items():
        if isinstance(value, Passage):
            record = record.with_value(record.fields[name], value.with_pictures(Picture.unnamed))
    return record


class Printout:
    def __init__(self, book: Book, report: Report) -> None:
        self.whole, self.heading = book, report.heading(book)
        self.book = book = report.narrowed(book)
        self.report = report
        with book.memo.noting() as notes:
            self.own_findings = report.own_findings(book)
        self.settled = settled_in(notes)
        with book.memo.noting() as more:
            self.related_findings = report.related_findings(book)
        self._cited = cited_in(notes | more)
        self.findings = [*self.own_findings, *self.related_findings]
        with book.memo.noting() as behind_parts:
            self.parts = list(report.document(book, self.findings))
        self._consulted = sorted(note for note in behind_parts if isinstance(note, Source))
        every_part = list(flattened(self.parts))
        self.signatures = [part for part in every_part if isinstance(part, Certification)]
        self.passages = [part.entry for part in every_part if isinstance(part, Authored)]
        self._in_the_flow = {each for part in every_part if isinstance(part, Photo) for each in part.pictures}
        self.values = [value for part in every_part for value in values_in(part)]
        self.letterhead = letterhead_of(book.form(Firm))
        self.values += self.letterhead.values if self.letterhead else []
        self.shown = {place.key: place for value in self.values if (place := value.place)}

    @cached_property
    def records(self) -> list[Record]:
        """The workbook cut down to the values that are printed."""
        if self.book is not self.whole:
            # An excerpt's findings are in hand, and checking a long log again takes as much memory.
            self.book.forget_results()
        read = (watched := _WatchedBook(self.book, self._cited)).read_by(self._recheck)
        # A rule reads a whole file of tables. A tick that bears on nothing here must not put a filing out of date.
        corrected = {check.id for check in corrections(self.book)}
        bearing = (row for row in read if not isinstance(row, Check) or row.id in corrected)
        asked = defaultdict(list, {(row.table, row.id): read[row] for row in bearing})
        for table, id, name in chain(self._checks_used(), self.shown, self._behind_stand_ins()):
            asked[table, id].append(name)
        wanted: dict[tuple[str, str], set[str]] = {}
        for (table, id), names in asked.items():
            self._want(wanted, self.book.get(self.book.catalog.tables[table], id), names)
        for table, id in list(wanted):
            self._want(wanted, self.book.get(self.book.catalog.tables[table], id), watched.sought_blank[table])
        settings = self.book.form(Settings)
        program = self.report.program_in(self.book) or self.report.program
        header = Settings.new(identity=settings.identity.value, programs=(program,), as_of=self.book.as_of.value)
        kept = (
            self.report.trimmed(_without_picture_names(record.only(wanted[record.table, record.id])))
            for record in self.book
            if (record.table, record.id) in wanted and not isinstance(record, Settings)
        )
        return [header, *kept, *self._cited]

    def _behind_stand_ins(self) -> list[PlaceKey]:
        """The entries that printed defaults come from. No rule may have read them, as with a signer's title."""
        sources = self.book.catalog.second_sources
        stand_ins = (
            value
            for value in self.values
            if (place := value.place) and place.field in sources and place.field.raw(place.record) is None
            if value.value is not None and not value.remark and any(each.is_default for each in sources[place.field])
        )
        return [each.place.key for each in walk(stand_ins) if each.place]

    def _checks_used(self) -> list[PlaceKey]:
        used = (figure.check for figure in figures_named(self.book, self.recalled))
        return [(check.table, check.id, "") for check in used if check]

    def _recheck(self, book: Book) -> object:
        findings = [
            (finding.subject_name, finding.explanation.text, finding.blocks_signing)
            for finding in self.report.findings_of(book)
        ]
        # A report with no rules still prints figures from the rule tables, so their changes go with it.
        own = (each for each in programs_of(book) if each.name == self.report.program and not self.report.reviewed)
        laws = [law.of(book) for program in own for law in program.laws]
        # Reading prose works out its live values, so the entries that they come from are embedded too.
        for place in (each.place for each in self.passages if each.live):
            if place and place.field and (record := book.get(type(place.record), place.record.id)):
                place.field.of(record)
        return findings, laws, self.report.figures_of(book), catalog_of(book).site_name(book)

    def _want(self, wanted: dict[tuple[str, str], set[str]], record: Record | None, asked: Iterable[str]) -> None:
        if record is None:
            return
        names = wanted.setdefault((record.table, record.id), set())
        whole = record.fields if isinstance(record, Review | Check) else ()
        for each in {*asked, *whole, *(field.name for field in record.key)} - names:
            if (field := record.fields.get(each)) and (self.report.discloses or not field.private):
                names.add(each)
                if isinstance(field, LinkField):
                    self._want(wanted, self.book.follow(field.of(record)), ())

    @cached_property
    def other_inputs(self) -> list[Place]:
        """Inputs that the rules read and the document does not show."""
        linked = {
            (v.place.field.to.table, v.value) for v in self.values if v.place and isinstance(v.place.field, LinkField)
        }
        rows_shown = {key[:2] for key in self.shown} | linked
        # The site's name is in every page's footer.
        naming = _WatchedBook(self.book).read_by(catalog_of(self.book).site_name)
        shown = {*self.shown, *((row.table, row.id, name) for row, names in naming.items() for name in names)}
        others, subjects = [], self.report.subjects
        for record in self.records:
            if record.table in self.book.catalog.own_tables or record.drawn or (subjects and subjects.is_total(record)):
                continue
            names = {*record.values, *record.unreadable}
            entered = [field for name, field in record.fields.items() if name in names]
            plain = [field for field in entered if field not in record.key]
            # A row's name stands beside its values. Alone, it is listed only if the row appears nowhere else.
            alone = [] if plain or (record.table, record.id) in rows_shown else entered
            unshown = (field for field in plain or alone if (record.table, record.id, field.name) not in shown)
            others += [Place(record, field) for field in unshown]
        return others

    @cached_property
    def lacking(self) -> list[str]:
        """Why this is only a draft; empty if it can be signed."""
        blocking = (
            each for each in self.own_findings if each.blocks_signing or (self.report.must_pass and each.status.is_open)
        )
        reasons = [f"{finding.heading}. {finding.message}" for finding in blocking]
        named = {place.key for finding in self.findings for place in finding.missing}
        unnamed = (value for line in self.signatures for value in line.signer if not value.is_answer)
        reasons += [
            f"{value.label} is needed for a signature block."
            for value in unnamed
            if value.place and value.place.key not in named
        ]
        reasons += [
            f"{self.book.describe(Place(record, record.fields[name]))} cannot be read."
            for record in self.records
            for name in record.unreadable
        ]
        if self.signatures and not Text(catalog_of(self.book).site_name(self.book) or None).is_answer:
            reasons.append("The site has no name. Enter the name of the facility, or of the business.")
        return list(dict.fromkeys(filter(None, [self.report.lacks(self.book), *reasons])))

    @cached_property
    def attachments(self) -> list[tuple[str, Attachment]]:
        """Each file that is enclosed at the end, once, with what it was attached as."""
        found: dict[str, tuple[str, Attachment]] = {}
        for place in self.shown.values():
            if isinstance(place.field, FilesField) and place.field is not Firm.logo:
                files = place.field.of(place.record).value or ()
                for attachment in (each for each in files if each not in self._in_the_flow):
                    purpose, _ = found.setdefault(attachment.sha256, (self.book.describe(place), attachment))
                    if attachment.enclose_original:
                        found[attachment.sha256] = purpose, attachment
        return list(found.values())

    @cached_property
    def recalled(self) -> list[Source]:
        """The model-recalled cells and provisions that its values and findings rest on."""
        return list(
            dict.fromkeys([*recalled(self.values), *(s for f in self.findings for s in f.recalled), *self._consulted])
        )

    @cached_property
    def unverified(self) -> list[Figure]:
        return figures_named(self.book, (source for source in self.recalled if source.unverified))
