"""NR 151.05(3): the closure of storage that is no longer used."""

from collections.abc import Iterator, Sequence

from core.model.book import Book, has_happened
from core.programs.catalog import Deadline
from core.programs.evidence import Objection, failures, shown_by, upheld
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, require, unless
from core.values.days import Day
from core.values.logic import Fact, all_of
from worksheets.shared.site.structures import Stage, Structure
from worksheets.storage.law import ContainmentLaw
from worksheets.storage.records.construction import (
    Certification,
    Condition,
    Construction,
)
from worksheets.storage.rules.capacity import operating_level
from worksheets.storage.rules.certification import storages_with_a_record
from worksheets.storage.rules.inspections import defects


def _in_service(book: Book) -> Sequence[Structure]:
    return [each for each in storages_with_a_record(book) if not each.stage.is_(Stage.NEW).is_true]


def _closure_due(book: Book, structure: Structure) -> Day:
    return book.slot(Construction, structure).last_used.plus(ContainmentLaw.of(book).idle_period, "Closure is due")


def in_use(book: Book, structure: Structure) -> Fact:
    record, due = book.slot(Construction, structure), _closure_due(book, structure)
    recent = book.as_of.before(due).said(
        lambda: f"It was last used {record.last_used.text}.",
        lambda: f"It has been unused since {record.last_used.text}, so closure was due {due.text}.",
    )
    return recent & ~record.ceased & has_happened(book, record.last_used)


def _against_its_upkeep(book: Book, structure: Structure) -> Iterator[Objection]:
    certification = book.slot(Certification, structure)
    yield from shown_by(book, certification, ~certification.sound | ~certification.good_repair)
    yield from defects(book, structure, Condition.WORN, Condition.FAILING)
    yield from failures(book, operating_level, about=structure)


def _is_retained(book: Book, structure: Structure) -> Fact:
    record = book.slot(Construction, structure)
    if not (shown := approved(book, record.shown)).is_true:
        return shown
    sound = upheld(book, record.sound, _against_its_upkeep, structure)
    return all_of(shown, sound, record.long_term, record.future_use)


@rule("siting.idle-storage", "NR 151.05(3)", "Storage that is not used is closed", each=_in_service)
def idle_storage(book: Book, structure: Structure) -> Verdict:
    """Storage must be closed once its operation ceases, or no manure has been added or removed for
    {ContainmentLaw.idle_period}. It may be kept on a showing to DNR that it is sound, is built for longer storage and
    will be needed.
    """
    used = require(in_use(book, structure), "Close it, or show DNR why it should be kept.", citation="NR 151.05(3)(a)")
    retained = _is_retained(book, structure)
    if used.test.is_false and retained.is_false and book.slot(Construction, structure).shown.is_answer:
        return used.but(test=used.test & retained)
    return unless(retained, used, "It is kept on a showing to DNR under NR 151.05(3)(b).")


def closure_deadlines(book: Book) -> list[Deadline]:
    dues = ((each, _closure_due(book, each)) for each in _in_service(book) if not _is_retained(book, each).is_true)
    return [
        Deadline(f"Close {book.name(each)} if it is still unused", "NR 151.05(3)(a)", "Operator", due)
        for each, due in dues
        if due.is_answer
    ]
