"""DATCP's annual checklist: its heading and the planner's own answers, each for one crop year."""

import re
from collections.abc import Iterator, Sequence

from core.model.book import Book, Extent
from core.model.fields import ChoiceField, ChoicesField, TextField
from core.model.records import Record, Slot
from core.values.choices import Option
from worksheets.shared.annual_reports import YearlyRow
from worksheets.shared.replies import Reply
from worksheets.spreading.law import ChecklistLaw

Item = ChecklistLaw.items.shipped.options()


class PlanKind(Option):
    INITIAL = "initial", "Initial plan"
    UPDATED = "updated", "Updated plan"


class Purpose(Option):
    ORDINANCE = "ordinance", "Ordinance"
    USDA = "usda", "USDA"
    DATCP = "datcp", "DATCP"
    DNR = "dnr", "DNR"
    NR_243 = "nr-243", "NR 243 notice or WPDES permit"
    OTHER = "other", "Other"


class AnnualChecklist(YearlyRow, table="annual-checklists", title="Annual checklist", inherited_first=True):
    kind = ChoiceField("Initial or updated plan", PlanKind)
    purposes = ChoicesField("Programs that call for the plan", Purpose)


class ItemAnswer(Slot, table="annual-checklist-answers", title="Annual checklist answers"):
    year = TextField("Year")
    item = ChoiceField("Item", Item, by_key=True)
    reply = ChoiceField("Planner's answer", Reply)
    basis = TextField("Planner's basis", long=True, help="What the answer rests on. The checklist prints it.")
    key = (year, item)

    @property
    def crop_year(self) -> int:
        return int(self.id.partition("|")[0])

    @property
    def number(self) -> str:
        return self.id.partition("|")[2]

    @property
    def question(self) -> str:
        return Item(self.number).label


def years_started(book: Book) -> list[int]:
    """The crop years for which anything is entered on a checklist, the latest first. A report has its own year."""
    rows = (*book.rows(AnnualChecklist), *book.rows(ItemAnswer))
    years = {row.id.partition("|")[0] for row in rows if book.extent is not Extent.WHOLE or not row.is_blank}
    return sorted((int(year) for year in years if re.fullmatch(r"[12][0-9]{3}", year)), reverse=True)


def answers_for(book: Book, year: int) -> Sequence[ItemAnswer]:
    return [book.slot(ItemAnswer, str(year), item) for item in Item]


def with_one_checklist(book: Book, year: str) -> Iterator[Record]:
    """The workbook with this year's checklist, started or not, and no other."""
    yield book.slot(AnnualChecklist, year).fixed()
    for record in book:
        if not isinstance(record, AnnualChecklist | ItemAnswer) or record.id.partition("|")[0] == year:
            yield record
