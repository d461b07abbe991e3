"""Records outrank statements: an answer holds only while nothing in the workbook says otherwise.

A statement is given to `upheld` with a function that yields the objections to it. That function declares the records
that bear on the statement, with `shown_by` for a row and `failures` for another rule's findings.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple, TypeVarTuple

from core.model.book import Book, Extent
from core.model.fields import Field
from core.model.records import Record, Slot
from core.programs.catalog import catalog_of, program_sheets_of
from core.rules.checking import rule_findings
from core.rules.citing import Citation, cite
from core.rules.declaring import Rule
from core.rules.findings import Finding, unreadable_so_far
from core.rules.law import consulted
from core.rules.verdicts import Status
from core.values.logic import Contradicted, Fact, asking_for, in_doubt, standing_on
from core.values.traced import Place, Source, Traced, Words, places, recalled, spoken, walk

Arguments = TypeVarTuple("Arguments")
_MOST_NAMED = 3


class Objection(NamedTuple):
    words: Words
    trace: Fact
    """True where the record contradicts the statement, and unknown where it does so on one of two sources."""


class _Quoted(Fact, kw_only=True):
    """The trace of an objection that is another rule's finding."""

    finding: Finding


def quoted_in(finding: Finding) -> Finding | None:
    """The finding of another rule that this one fails on, if there is one."""
    return next((each.finding for each in walk([finding.verdict.test]) if isinstance(each, _Quoted)), None)


def shown_by(book: Book, record: Record, fact: Fact, words: Words = "") -> Iterator[Objection]:
    """An objection that names this record, if the fact is known to be true. A blank contradicts nothing."""

    def sentence() -> str:
        name = book.name(record)
        where = name if name == record.title else f"{record.title} · {name}"
        return f"{where}: {spoken(words) or ' '.join(dict.fromkeys(filter(None, fact.reasons())))}"

    if consulted(book, fact).value:
        yield Objection(sentence, fact)


def failures(
    book: Book, *rules: Rule | str, about: Record | None = None, unapproved: bool = False, undecided: bool = False
) -> Iterator[Objection]:
    """These rules' failures, on any subject or only `about` one row and the rows that link to it.

    With `unapproved`, a finding that needs approval counts too. With `undecided`, one that needs input raises a doubt.
    A rule of a program that the workbook lacks has none.
    A rule may be given by its id, for where two sections of the code bear on each other and cannot both import.
    """
    for rule in (catalog_of(book).rules[each] if isinstance(each, str) else each for each in rules):
        sheet = next((each for each in program_sheets_of(book) if rule in each.rules), None)
        recalled_by_the_rest: set[Source] = set()
        for finding in rule_findings(book, rule) if sheet and not sheet.is_waived(book) else ():
            if about is not None and about not in finding.concerns:
                continue
            counts = finding.is_adverse and (unapproved or finding.status is not Status.NEEDS_APPROVAL)
            if counts or finding.is_held_up_by_a_failure or (undecided and finding.status is Status.NEEDS_INPUT):
                yield _objection(finding)
            else:
                recalled_by_the_rest.update(finding.recalled)
        # A statement that stands because those findings do is as provisional as they are.
        consulted(book, standing_on(recalled_by_the_rest))


def _objection(finding: Finding) -> Objection:
    def sentence() -> str:
        return f"{finding.heading} ({finding.status.label.lower()}): {finding.message}"

    if finding.status is Status.NEEDS_INPUT:
        return Objection(sentence, Fact(None, parts=tuple(Fact(None, origin=each) for each in finding.missing)))
    named = [field.of(finding.subject) for field in finding.subject.naming()] if finding.subject else []
    trace = _Quoted(True, parts=(finding.verdict.test, *finding.verdict.conditions, *named), finding=finding)
    return Objection(sentence, trace)


def upheld(
    book: Book,
    statement: Fact,
    objections: Callable[[Book, *Arguments], Iterable[Objection]],
    *arguments: *Arguments,
    by_the_excerpt: bool = False,
) -> Fact:
    """The statement, made false by a record that contradicts it, and unknown by one that may.

    A filing stores the objections under the statement's first entry, so give each entry one function of objections.
    With `by_the_excerpt`, only the records of a report's own year or batch count against it there.
    """
    if statement.value is False or not (entries := places([statement])):
        return statement
    judged_by = (book, arguments) if by_the_excerpt else _in_the_workbook(book, arguments)
    cited = cite(book, "|".join(entries[0].key), lambda: _citations(objections, *judged_by))
    consulted(book, standing_on([source for each in cited if each.is_clearance for source in each.recalled]))
    found = [each for each in cited if not each.is_clearance]
    if not found:
        return statement
    is_certain = found[0].status is Status.NOT_MET
    against = "otherwise" if statement.value else "that this is not so"
    lead = f"{book.describe(entries[0])}: the records {'say' if is_certain else 'may say'} {against}."
    words = " ".join([lead, *(each.message for each in found)])
    traces: tuple[Traced[bool], ...] = tuple(each.trace for each in found if each.trace is not None)
    if is_certain:
        basis = standing_on({source for each in found for source in each.recalled})
        shown = Traced(True, "", traces or (Traced(True, origin=entries[0]), basis))
        return Contradicted(False, parts=(shown,), words=words, entry=entries[0])
    return in_doubt(words, traces or (asking_for(Traced(None, origin=entries[0])),))


def _citations(
    objections: Callable[..., Iterable[Objection]], book: Book, arguments: Iterable[object]
) -> list[Citation]:
    """The objections that are named and, for a filing to keep, the recalled cells that were consulted for them."""
    with book.memo.noting() as notes:
        named = list(_named(_raised(objections, book, arguments)))
        cells = tuple(sorted(note for note in notes if isinstance(note, Source)))
    return [*named, Citation(Status.MET, "", recalled=cells)] if cells else named


def _raised(objections: Callable[..., Iterable[Objection]], book: Book, arguments: Iterable[object]) -> list[Objection]:
    """A record whose text cannot be read may contradict the statement too."""
    with book.memo.noting() as notes:
        raised = list(objections(book, *arguments))
        unreadable = unreadable_so_far(book)
        notes.difference_update(unreadable)
    for place in sorted((Place(row, row.fields[name]) for row, name in unreadable), key=lambda each: each.key):
        raised.append(Objection(f"{book.describe(place)} cannot be read.", Fact(None, origin=place)))
    return raised


def _in_the_workbook(book: Book, arguments: Iterable[object]) -> tuple[Book, Iterable[object]]:
    """A report on one year or batch answers to the whole workbook, unless the statement is about its own totals."""
    if book.extent is Extent.EXCERPT:
        with suppress(LookupError):
            counterparts = [_counterpart(book, each) for each in arguments]
            return book.uncut, counterparts
    return book, arguments


def _counterpart(excerpt: Book, argument: object) -> object:
    if isinstance(argument, int | str | date | Field):
        return argument
    if isinstance(argument, Slot):
        return excerpt.uncut.slot(type(argument), *(str(argument.values[field.name]) for field in argument.key))
    if isinstance(argument, Record) and (row := excerpt.uncut.get(type(argument), argument.id)):
        return row
    raise LookupError(argument)


def _named(every: Sequence[Objection]) -> Iterator[Citation]:
    """The first few that are certain or, with none, the first few that are not."""
    chosen = [each for each in every if each.trace.value] or every
    for each in chosen[:_MOST_NAMED]:
        status = Status.NOT_MET if each.trace.value else Status.NEEDS_INPUT
        yield Citation(status, spoken(each.words), recalled=tuple(recalled([each.trace])), trace=each.trace)
    if (more := len(chosen) - _MOST_NAMED) > 0:
        yield Citation(Status.NEEDS_INPUT, f"There {'is' if more == 1 else 'are'} {more:,} more.")
