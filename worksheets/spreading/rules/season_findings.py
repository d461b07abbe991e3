"""The findings that bear on one crop year's plan. They are found in the whole workbook."""

from collections.abc import Iterable, Iterator
from functools import partial

from core.model.book import Book, derived
from core.rules.checking import rule_findings
from core.rules.declaring import Rule
from core.rules.findings import Finding, downgrade_if_unreadable
from core.rules.verdicts import Verdict, complete
from core.rules.weighing import weighed
from worksheets.shared.land.crops import CropYear
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.applications import NutrientApplication
from worksheets.spreading.calc.history import history_of
from worksheets.spreading.calc.season import counted_on
from worksheets.spreading.rules import entries
from worksheets.spreading.rules.trial import verdicts_on


def applications_for(book: Book, field: CropField, year: int) -> list[NutrientApplication]:
    """What is logged or planned for the field's crop of that year, and whatever has no date, in order of date."""
    own = (each for each in counted_on(book, field) if each.year in (0, year))
    return sorted(own, key=lambda each: each.day.or_latest)


def _verdicts(book: Book, field: CropField, position: int) -> dict[Rule, Verdict]:
    return verdicts_on(history_of(book, field).applications[position], None)


@derived
def findings_on(book: Book, field: CropField, year: int) -> list[Finding]:
    """Every finding on those applications. A page pools like findings under the first, which may be another year's."""
    found = [
        Finding(book, rule, application.row, verdict)
        for application in applications_for(book, field, year)
        if not application.lacks
        for rule, verdict in weighed(book, partial(_verdicts, book, field, application.position)).items()
    ]
    return [*found, Finding(book, entries.entry, field, downgrade_if_unreadable(book, complete()))]


def _is_for_another_year(finding: Finding, year: int) -> bool:
    row = finding.subject
    return isinstance(row, CropYear) and not finding.alike and row.year.value not in (None, year)


def _pooled(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Findings that ask for the same entries are one."""
    asked = set()
    for each in findings:
        keys = frozenset(place.key for place in each.missing)
        if not keys or (each.rule, keys) not in asked:
            asked.add((each.rule, keys))
            yield each


def open_in_season(book: Book, year: int, on_the_farm: Iterable[Finding]) -> list[Finding]:
    """What is open against the year's applications, and among these findings on the farm, its fields and its manure."""
    found = [
        *(each for field in book.rows(CropField) for each in findings_on(book, field, year)),
        *rule_findings(book, entries.placed),
        *(each for each in on_the_farm if not _is_for_another_year(each, year)),
    ]
    return sorted(_pooled(each for each in found if each.status.is_open), key=lambda each: each.status.rank)
