"""What the user has written about a finding."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from core.model.fields import TextField, YesNoField
from core.model.hooks import Hook
from core.model.records import Slot

if TYPE_CHECKING:
    from core.model.book import Book

RULE_TITLES = Hook[Mapping[str, str]]()
"""By the rule's id."""


class Explanation(Slot, table="explanations", title="Explanations"):
    rule = TextField("Rule")
    subject = TextField("Subject")
    text = TextField("Explanation", long=True)
    not_recorded = YesNoField("Not recorded")
    key = (rule, subject)

    def name_in(self, book: Book) -> str:
        titles = (each.get(self.rule.text) for each in book.contributed(RULE_TITLES))
        kinds = (kind for kind in book.catalog.tables.values() if not issubclass(kind, Slot))
        rows = (book.name(row) for kind in kinds if (row := book.get(kind, self.subject.text)))
        title = next(filter(None, titles), "")
        return title and " · ".join(filter(None, [title, next(rows, "")]))
