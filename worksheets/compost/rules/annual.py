"""NR 502.12(15)(b): the annual report. What counts against its totals is in `totals`."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from core.model.book import Book, Extent, derived, left_blank
from core.programs.catalog import Deadline
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.citing import Citation, cite
from core.rules.declaring import rule
from core.rules.law import consulted
from core.rules.verdicts import Status, Verdict, complete, not_applicable, provided, require, when
from core.values.days import Day
from core.values.logic import all_of, answered, holds
from worksheets.compost.calc.capacity import stands_for_many
from worksheets.compost.calc.duties import ever_owes, owes_on
from worksheets.compost.calc.expansion import ASK_FOR_THE_CHANGEOVER, changeover_question, had_plan_in
from worksheets.compost.calc.laboratory import samples_in
from worksheets.compost.calc.production import (
    Tonnage,
    finishing_dates,
    produced,
    received,
    sent_in,
    tonnage,
    years_with_records,
)
from worksheets.compost.law import ProcessLaw, SiteLaw
from worksheets.compost.records.annual import Submission, Year
from worksheets.compost.records.approvals import Approval, Condition
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Outgoing, Receipt, Use
from worksheets.compost.records.piles import Stock
from worksheets.compost.rules.applicability import excused_from, unless_it_predates
from worksheets.compost.rules.class_a import class_a_claim
from worksheets.compost.rules.totals import against_received, against_sent
from worksheets.compost.terms import Duty
from worksheets.shared.annual_reports import deadline_for, due_date, due_first, has_ended, sent_on_time
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant

_CORRECT = "Correct those records before the totals are reported."


def _owes_a_report_for(book: Book, year: int) -> bool:
    return any(owes_on(book, Duty.ANNUAL_REPORT, day).is_true for day in (date(year, 1, 1), date(year, 12, 31)))


@derived
def report_years(book: Book) -> Sequence[int]:
    """Every year of operation under a tier that reports, the latest first."""
    known = {
        *years_with_records(book),
        *(int(row.id) for row in book.rows(Year) if row.id.isdecimal() and 1800 <= int(row.id) <= 2200),
    }
    if opened := book.form(Approval).opened.value:
        known |= set(range(opened.year, book.as_of.or_earliest.year + 1))
    if book.extent is Extent.WHOLE and ever_owes(book, Duty.ANNUAL_REPORT).is_true:
        known = {year for year in known if _owes_a_report_for(book, year)}
    return sorted(known, reverse=True)


def annual_reports(book: Book) -> Sequence[Year]:
    """The row of each year to report, with the one that is due first."""
    years = report_years(book)
    return [book.slot(Year, str(year)) for year in due_first(book, years)] if years else []


@derived
def doubtful_claims(book: Book, year: int) -> Mapping[Outgoing, Verdict]:
    """Compost sent out as class A that the records do not bear out. A total holds only rows that they do."""
    claims = ((row, class_a_claim.check(book, row)) for row in sent_in(book, year) if not stands_for_many(book, row))
    judged = {row: claim for row, claim in claims if claim}
    consulted(book, all_of(*(claim.test for claim in judged.values() if claim.status is Status.MET)))
    return {row: claim for row, claim in judged.items() if claim.status is not Status.MET}


@derived
def sent_out(book: Book, year: int) -> Sequence[Tonnage]:
    """The tons sent out in a year: by use, then all of it, then the part that is class A."""
    rows, density, doubtful = sent_in(book, year), book.form(Stock).density, doubtful_claims(book, year)
    groups = [(use.label, [row for row in rows if row.use.value is use]) for use in Use]
    class_a = [row for row in rows if row.class_a.is_true and row not in doubtful]
    groups += [("All compost sent out", list(rows)), ("Of which class A", class_a)]
    groups += [("Called class A, but not shown to be", list(doubtful))] if doubtful else []
    return [tonnage(name, group, density) for name, group in groups]


@rule("compost.annual-exemption", "NR 502.12(15)(b)", "Excused: annual report")
def annual_exemption(book: Book) -> Verdict | None:
    """A facility that is exempt under sub. (2), (3), (4) or (5) need not send DNR an annual report."""
    return excused_from(book, Duty.ANNUAL_REPORT, owing=ever_owes)


@rule(
    "compost.annual-facility", "NR 502.12(15)(b)1.", "The facility's name and address", rests_on=ProcessLaw.annual_items
)
def annual_facility(book: Book) -> Verdict:
    """The annual report must give the facility's name and address. Headland asks for the owner's legal name, and for
    the name and title of the person who signs.
    """
    site, owner = book.form(Site), book.form(Applicant)
    return complete(
        owner.legal_name, site.street, site.municipality, site.county, site.zip, owner.signer, owner.signer_title
    )


@rule("compost.annual-received", "NR 502.12(15)(b)3.", "Tons received and produced", each=annual_reports, in_log=True)
def annual_received(book: Book, row: Year) -> Verdict:
    """The annual report must give the tons of each raw material received and the tons of compost produced. Volumes may
    be converted where there is no scale weight.
    """
    year = row.calendar_year
    # A load with no date or material could belong to any year's totals.
    unplaced = [*left_blank(book, Receipt, Receipt.date), *left_blank(book, Receipt, Receipt.material)]
    unplaced += finishing_dates(book)
    entered = complete(*(each.tons for each in received(book, year)), produced(book, year).tons, *unplaced)
    return provided(upheld(book, answered(row.year), against_received, year), entered, _CORRECT)


@rule("compost.annual-sent", "NR 502.12(15)(b)4.", "Tons sold, distributed or used", each=annual_reports, in_log=True)
def annual_sent(book: Book, row: Year) -> Verdict:
    """The annual report must give the tons of compost sold, distributed or used, and how much of it was class A."""
    year = row.calendar_year
    undated = left_blank(book, Outgoing, Outgoing.date)
    described = (entry for each in sent_in(book, year) for entry in (each.use, each.class_a))
    entered = complete(*(each.tons for each in sent_out(book, year)), *undated, *described)
    return provided(upheld(book, answered(book.slot(Submission, row.id).year), against_sent, year), entered, _CORRECT)


@rule(
    "compost.annual-class-a",
    "NR 502.12(15)(b)4.",
    "Tons reported as class A",
    each=annual_reports,
    rests_on=ProcessLaw.limits,
)
def annual_class_a(book: Book, row: Year) -> Verdict | None:
    """Compost may be counted as class A in the annual report only if it came from a batch that meets sub. (16)."""
    year = row.calendar_year
    if not (claims := [each.class_a for each in sent_in(book, year) if each.class_a.is_true]):
        return None
    doubtful = [each.class_a for each in doubtful_claims(book, year)]
    words = f"Ledger entries called class A that the records do not support: {len(doubtful):,}."
    borne_out = holds(not doubtful, *(doubtful or claims), otherwise=words).resting_on(
        ProcessLaw.of(book).limits.stands
    )
    return require(borne_out.said("Each comes from a batch that meets sub. (16)."), "The Ledger page says why.")


@rule(
    "compost.annual-analyses",
    "NR 502.12(15)(b)5.",
    "Copies of the analyses",
    each=annual_reports,
    rests_on=ProcessLaw.annual_items,
)
def annual_analyses(book: Book, row: Year) -> Verdict:
    """The annual report must include the laboratory's report on each sample taken that year."""
    needed = [*(each.report for each in samples_in(book, row.calendar_year)), *left_blank(book, Sample, Sample.date)]
    return complete(*needed) if needed else not_applicable("No sample was taken that year.")


def _asked_for_by_conditions(book: Book, row: Year) -> Iterator[Objection]:
    """“None” is no answer while a condition of approval speaks of the annual report."""
    if row.additions.text.casefold().strip(" .") in ("none", "nothing", "no"):
        for each in book.rows(Condition):
            named = holds("annual report" in each.text.text.casefold(), each.text, otherwise="")
            yield from shown_by(book, each, named, "It asks for something in the annual report.")


@rule("compost.annual-additions", "NR 502.12(15)(b)6.", "What the plan approval adds", each=annual_reports)
def annual_additions(book: Book, row: Year) -> Verdict:
    """The annual report must include whatever else the conditions of the plan of operation approval ask for."""
    if row.additions.is_blank and not has_ended(book, row.calendar_year):
        return not_applicable("The year has not ended.")
    given = require(upheld(book, answered(row.additions), _asked_for_by_conditions, row), "Report what it asks for.")
    return when(had_plan_in(book, row.calendar_year), given, "No plan approval covered that year.")


def _due(book: Book, report: Submission) -> Day:
    return due_date(report, SiteLaw.of(book).yearly_dates, "annual")


def _changeover_asked_for(whole: Book, verdict: Verdict) -> Iterator[Citation]:
    """A report holds one year's totals, so only the whole workbook shows whether an earlier tier owed it."""
    if unless_it_predates(whole, Duty.ANNUAL_REPORT, verdict) is not verdict:
        yield Citation(Status.NEEDS_INPUT, ASK_FOR_THE_CHANGEOVER)


@rule("compost.annual-due", "NR 502.12(15)(b)", "The annual report is sent on time", each=annual_reports)
def annual_due(book: Book, row: Year) -> Verdict | None:
    """The annual report must be sent to DNR after its year has ended, and no later than
    {SiteLaw.yearly_dates[annual.month]:month} {SiteLaw.yearly_dates[annual.day].text} of the next year.
    """
    if not has_ended(book, row.calendar_year):
        return None
    report = book.slot(Submission, row.id)
    verdict = sent_on_time(book, report, _due(book, report))
    if book.extent is Extent.WHOLE:
        return unless_it_predates(book, Duty.ANNUAL_REPORT, verdict)
    asked = cite(book, f"compost.annual-due {row.id}", lambda: _changeover_asked_for(book.uncut, verdict))
    return Verdict(Status.NEEDS_INPUT, changeover_question(book), message=asked[0].message) if asked else verdict


def annual_deadlines(book: Book) -> list[Deadline]:
    if not ever_owes(book, Duty.ANNUAL_REPORT).is_true:
        return []
    reports = (book.slot(Submission, row.id) for row in annual_reports(book))
    return [deadline_for(report, _due(book, report), "Annual report", "NR 502.12(15)(b)") for report in reports]
