"""What a filing says of records that it does not hold.

A filing embeds only what it prints. Where a record from outside it counts against it, the filing carries that
conclusion in words, and none of the record's other entries.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from core.model.book import Book, Extent
from core.model.fields import ChoiceField, PlainField, TextField
from core.model.records import Record, Slot
from core.rules.verdicts import Status
from core.values.logic import Fact
from core.values.traced import Source


class Citation(NamedTuple):
    """Something in the workbook that counts against a statement or a report."""

    status: Status
    message: str
    subject: str = ""
    """The name of the record that it is about."""
    rule: str = ""
    title: str = ""
    citation: str = ""
    """These three are set where it is a rule's finding."""
    recalled: tuple[Source, ...] = ()
    """The model-recalled cells that it rests on."""
    trace: Fact | None = None
    """Leads to the record, in the workbook that holds it."""

    @property
    def is_clearance(self) -> bool:
        """Whether it objects to nothing, and only names the cells on which no objection was found."""
        return self.status is Status.MET


class Cited(Slot, table="cited-findings", title="Findings from outside this document"):
    """A citation as a filing stores it."""

    internal = True
    bears_on = TextField("Bears on")
    rank = TextField("Order")
    status = ChoiceField("Status", Status)
    message = TextField("Finding", long=True)
    subject = TextField("For")
    rule = TextField("Rule")
    requirement = TextField("Requirement")
    citation = TextField("Citation")
    recalled = PlainField[tuple[Source, ...]]("Model-recalled figures", tuple[Source, ...])
    key = (bears_on, rank)

    @classmethod
    def naming(cls) -> Sequence[Any]:
        return (cls.subject,)

    @classmethod
    def storing(cls, bears_on: str, rank: int, found: Citation) -> "Cited":
        words = {"message": found.message, "subject": found.subject, "rule": found.rule, "citation": found.citation}
        given = {name: text or None for name, text in (words | {"requirement": found.title}).items()}
        return cls.new(
            bears_on=bears_on, rank=f"{rank:04}", status=found.status, recalled=found.recalled or None, **given
        )

    @property
    def found(self) -> Citation:
        words = (self.message, self.subject, self.rule, self.requirement, self.citation)
        message, subject, rule, title, citation = (each.text for each in words)
        return Citation(
            self.status.value or Status.NOT_MET, message, subject, rule, title, citation, self.recalled.value or ()
        )


def is_clearance(record: Record) -> bool:
    """Whether a row only names the cells on which no objection was found. It is no part of what a filing says."""
    return isinstance(record, Cited) and record.found.is_clearance


class _Noted(NamedTuple):
    bears_on: str
    rank: int
    found: Citation


def cite(book: Book, bears_on: str, find: Callable[[], Iterable[Citation]]) -> list[Citation]:
    """What `find` gives in a workbook. In a filing, it is what that gave when the filing was made."""
    if book.extent is Extent.FILING:
        return [row.found for row in book.where(Cited, Cited.bears_on, bears_on)]
    found = list(find())
    if not book.memo.supposed:
        for rank, each in enumerate(found):
            book.memo.note(_Noted(bears_on, rank, each._replace(trace=None)))
    return found


def cited_in(notes: Iterable[object]) -> list[Cited]:
    """The rows that a filing needs, from what its findings noted."""
    noted = {note[:2]: note for note in sorted(note for note in notes if isinstance(note, _Noted))}
    return [Cited.storing(*note) for note in noted.values()]
