"""Rules, and the findings that they give. Messages and working are built only when asked for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from core.files.faults import WHERE_NOTED
from core.model.book import Book, derived
from core.model.explanations import Explanation
from core.model.fields import Unreadable, YesNoField
from core.model.records import Record
from core.rules.declaring import Rule
from core.rules.verdicts import Remedy, Status, Verdict, complete
from core.values.choices import Choice
from core.values.logic import Comparison, Contradicted, Doubt, Fact
from core.values.quantities import Quantity
from core.values.traced import Place, Source, blank_places, places, recalled, spoken, unverified, walk
from core.values.working import Step, working

NO_SUBJECT = "-"
"""Stands for the subject's id in the key of a finding that is about no one row."""
_MOST_NAMED = 6


class Finding:
    def __init__(
        self,
        book: Book,
        rule: Rule,
        subject: Record | None,
        verdict: Verdict,
        alike: int = 0,
        consulted: Sequence[Source] = (),
    ) -> None:
        self._consulted = consulted
        self.alike = alike
        """How many more entries of a log lack the same inputs, and have no finding of their own."""
        self.book, self.rule, self.subject, self.verdict = book, rule, subject, verdict
        self._with_alike: Finding | None = None
        self.status = verdict.status
        self.key = (rule.id, subject.id if subject else NO_SUBJECT)
        basis = (rule.rests_on.stands(book),) if rule.rests_on else ()
        self._facts = (verdict.test, *verdict.conditions, *basis)

    def with_alike(self, alike: int) -> Finding:
        """The same finding for this many more entries. It stays one object, so its trace is not walked again."""
        if self._with_alike is None or self._with_alike.alike != alike:
            self._with_alike = Finding(self.book, self.rule, self.subject, self.verdict, alike)
        return self._with_alike

    def __str__(self) -> str:
        return f"{self.headline} ({self.citation}). {self.message} {self.fix}".strip()

    @property
    def headline(self) -> str:
        return f"{self.status_words}: {self.heading}"

    @property
    def heading(self) -> str:
        others = f" and {self.alike:,} more" if self.alike else ""
        return f"{self.rule.title} · {name}{others}" if (name := self.subject_name) else self.rule.title

    @property
    def requirement(self) -> str:
        return self.rule.requirement(self.book)

    @property
    def citation(self) -> str:
        return self.verdict.citation or self.rule.citation

    @property
    def subject_name(self) -> str:
        return self.book.name(self.subject) if self.subject else ""

    @cached_property
    def missing(self) -> list[Place]:
        return blank_places(self.verdict.waits_for)

    @cached_property
    def places(self) -> list[Place]:
        """The entries to look at, the likeliest first."""
        return self.missing or places([self.verdict.test]) or places(self._facts)

    @cached_property
    def marked(self) -> list[Place]:
        """Its entries, without those that only decided a class, such as the tier that sets a limit."""
        return self.missing or places([self.verdict.test], ends_at=(Choice,)) or self.places

    @cached_property
    def contradicted(self) -> list[Place]:
        """The answers that its records contradict."""
        return [each.entry for each in walk([self.verdict.test]) if isinstance(each, Contradicted)]

    @cached_property
    def recalled(self) -> list[Source]:
        return list(dict.fromkeys([*recalled(self._facts), *self._consulted]))

    @property
    def unverified(self) -> list[Source]:
        return [source for source in self.recalled if source.unverified]

    @property
    def not_recorded(self) -> bool:
        """A gap that the user has explained. It still does not pass."""
        if not (self.rule.in_log and self.status is Status.NEEDS_INPUT and self.key in _explained_gaps(self.book)):
            return False
        return self.verdict.fix != WHERE_NOTED and not self.is_adverse

    @cached_property
    def is_held_up_by_a_failure(self) -> bool:
        """It cannot be worked out because entries are impossible, such as a pond that is shallower than its solids."""
        unknown = walk([self.verdict.test, *self.verdict.conditions], blank_only=True)
        return self.status is Status.NEEDS_INPUT and any(
            isinstance(each, Quantity) and each.parts and all(part.value is False for part in each.parts)
            for each in unknown
        )

    @cached_property
    def is_adverse(self) -> bool:
        """Something in the workbook counts against it, as opposed to its only lacking input."""
        if self.status is Status.NEEDS_INPUT:
            return any(isinstance(fact, Doubt) for fact in walk(self._facts, blank_only=True))
        return self.status.is_open

    @property
    def concerns(self) -> list[Record]:
        """Its subject, and the rows that its subject links to."""
        return self.book.with_linked(self.subject) if self.subject else []

    @property
    def blocks_signing(self) -> bool:
        return self.status is Status.NEEDS_INPUT and not self.not_recorded

    @property
    def status_words(self) -> str:
        return "Not recorded" if self.not_recorded else self._status_words

    @cached_property
    def _status_words(self) -> str:
        decided = self.status not in (Status.NEEDS_INPUT, Status.NOT_APPLICABLE, Status.ADVICE)
        return f"{self.status.label} (unverified table)" if decided and self.is_doubtful else self.status.label

    @property
    def is_doubtful(self) -> bool:
        """An unchecked cell set the figure or the limit."""
        return bool(unverified([self.verdict.test]))

    @cached_property
    def comparison(self) -> Comparison | None:
        """The one comparison that decided the finding, if there is just one."""
        fact: object = self.verdict.test
        while isinstance(fact, Fact) and not isinstance(fact, Comparison):
            parts = [part for part in fact.parts if part.parts or part.place]
            fact = parts[0] if len(parts) == 1 and parts[0].value == fact.value else None
        return fact if isinstance(fact, Comparison) and fact.value is not None else None

    @property
    def message(self) -> str:
        if self.status is Status.NEEDS_INPUT:
            return " ".join(filter(None, [self.cause, "" if self.is_adverse else self._needs()]))
        return f"{self._statement} {self.verdict.turning.words}" if self.verdict.turning else self._statement

    @cached_property
    def cause(self) -> str:
        """Why it needs input, where there is more to say than which entries are blank."""
        unknown = walk(self._facts, blank_only=True)
        doubts = (spoken(fact.words) for fact in unknown if isinstance(fact, Doubt))
        turning = self.verdict.turning.words if self.verdict.turning else ""
        return " ".join(dict.fromkeys(filter(None, [spoken(self.verdict.message), *doubts, turning])))

    @cached_property
    def _statement(self) -> str:
        sentences = [spoken(self.verdict.message), *self.verdict.test.reasons()]
        comparison = self.comparison
        if self.status is Status.MET and not self.verdict.message and comparison is not None and comparison.margin:
            sentences.append(f"That leaves {comparison.gap} to spare.")
        return " ".join(dict.fromkeys(filter(None, sentences))) or "Entered in full."

    def needs(self, place: Place) -> str:
        """A missing input in words, without repeating the subject."""
        words = self.book.describe(place).removesuffix(f" ({self.subject_name})")
        if place.field and (shortfall := place.field.of(place.record).shortfall):
            return f"{words} ({shortfall})"
        return f"{words} (yes or no)" if isinstance(place.field, YesNoField) else words

    def _needs(self) -> str:
        names = [self.needs(place) for place in self.missing[:_MOST_NAMED]]
        if (more := len(self.missing) - len(names)) > 0:
            names.append(f"and {more} more")
        if names:
            others = f", here and in {self.alike:,} more {'entries' if self.alike > 1 else 'entry'}" * bool(self.alike)
            return f"Still needed{others}: {'; '.join(names)}."
        return "" if self.cause else "It cannot be worked out from these entries: see the working."

    @cached_property
    def fix(self) -> str:
        return spoken(self.verdict.fix)

    @cached_property
    def remedies(self) -> Sequence[Remedy]:
        return self.verdict.remedies() if self.verdict.remedies else ()

    @cached_property
    def has_working(self) -> bool:
        return any(isinstance(node, Quantity) and node.label and not node.place for node in walk(self._facts))

    @cached_property
    def working(self) -> list[Step]:
        return working(self._facts)

    @property
    def explanation(self) -> Explanation:
        return self.book.slot(Explanation, *self.key)


@derived
def _explained_gaps(book: Book) -> set[tuple[str | None, str | None]]:
    """The keys of the findings that the user has marked as not recorded, with a reason."""
    rows = book.rows(Explanation)
    return {(row.rule.value, row.subject.value) for row in rows if row.not_recorded.value and row.text.is_answer}


def unreadable_so_far(book: Book) -> list[Unreadable]:
    """The entries with unreadable text that the running computation has read."""
    return [note for note in book.memo.noted() if isinstance(note, Unreadable)]


def downgrade_if_unreadable(book: Book, verdict: Verdict) -> Verdict:
    """An optional entry that cannot be read would otherwise count as left out, which may be the milder case."""
    if verdict.status in (Status.NOT_MET, Status.NEEDS_INPUT) or not (unreadable := unreadable_so_far(book)):
        return verdict
    entries = sorted(unreadable, key=lambda each: (each[0].id, each[1]))
    return complete(*(record.fields[name].of(record) for record, name in entries))


def tally(findings: Iterable[Finding]) -> str:
    explained = cache(_explained_gaps)
    kinds = Counter(
        [None if each.key in explained(each.book) and each.not_recorded else each.status for each in findings]
    )
    counts = {status.label if status else "Not recorded": count for status, count in kinds.items()}
    labels = sorted(counts, key=[*(status.label for status in Status), "Not recorded"].index)
    words = (f"{counts[label]:,} {label.lower()}" for label in labels)
    return ", ".join(each if each.startswith("1 ") else each.replace("needs", "need") for each in words)


def worst_status(findings: Iterable[Finding]) -> Status:
    return min((finding.status for finding in findings), key=lambda status: status.rank, default=Status.NOT_APPLICABLE)
