"""NR 502.12(15)(b): the annual report, as a worksheet for DNR's form."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from core.layout.blocks import Block, Column, Note, Section, Table
from core.model.book import Book, Extent, derived, due_first, left_blank
from core.model.fields import DateField, TextField
from core.model.records import Slot
from core.programs.catalog import Deadline
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.citing import Citation, cite
from core.rules.verdicts import Status, Verdict, complete, not_applicable, provided, require, when
from core.values.logic import answered, holds
from core.values.quantities import total
from worksheets.compost.approvals import Condition
from worksheets.compost.capacity import stands_for_many
from worksheets.compost.expansion import ASK, ever_owes, had_plan_in, owes_on, question, unless_it_predates
from worksheets.compost.laboratory import Sample, sample_table, samples_in
from worksheets.compost.law import ProcessLaw, SiteLaw
from worksheets.compost.ledger import class_a_claim
from worksheets.compost.logs import Outgoing, Receipt, Use
from worksheets.compost.piles import Stock
from worksheets.compost.production import (
    Tonnage,
    finishing_dates,
    produced,
    received,
    sent_in,
    tonnage,
    years_with_records,
)
from worksheets.compost.steps import Approval
from worksheets.compost.tier import duty_sheet, folding
from worksheets.compost.totals import against_received, against_sent
from worksheets.site.facility import Site
from worksheets.site.people import Applicant
from worksheets.site.reporting import sent_on_time, yearly_date
from worksheets.site.signatures import applicant_signs

ANNUAL = duty_sheet("annual", "Annual report", "NR 502.12(15)(b)", "annual", owing=ever_owes)
_CORRECT = "Correct those records before the totals are reported."


class Year(Slot, table="compost-years", title="Annual reports"):
    year = TextField("Year")
    additions = TextField(
        "What the plan approval asks to be reported", long=True, help="Write “None” if it asks for nothing."
    )
    key = (year,)


class Submission(Slot, table="compost-submissions", title="Annual reports sent"):
    after_filing = True

    year = TextField("Year")
    sent = DateField("Sent to DNR")
    key = (year,)


def _is_reported(book: Book, year: int) -> bool:
    return any(owes_on(book, "annual", day).value for day in (date(year, 1, 1), date(year, 12, 31)))


@derived
def report_years(book: Book) -> Sequence[int]:
    """Every year of operation under a tier that reports, the latest first."""
    known = {
        *years_with_records(book),
        *(int(row.id) for row in book.rows(Year) if row.id.isdecimal() and 1800 <= int(row.id) <= 2200),
    }
    if (opened := book.form(Approval).opened.value) and (today := book.as_of.value):
        known |= set(range(opened.year, today.year + 1))
    if book.extent is Extent.WHOLE and ever_owes(book, "annual").value:
        known = {year for year in known if _is_reported(book, year)}
    return sorted(known, reverse=True)


def _years(book: Book) -> Sequence[Year]:
    years = report_years(book)
    return [book.slot(Year, str(year)) for year in due_first(book, years)] if years else []


@derived
def doubtful_claims(book: Book, year: int) -> Mapping[Outgoing, Verdict]:
    """Compost sent out as class A that the records do not bear out. A total holds only rows that they do."""
    claims = ((row, class_a_claim(book, row)) for row in sent_in(book, year) if not stands_for_many(book, row))
    return {row: claim for row, claim in claims if claim and claim.status is not Status.MET}


@derived
def sent_out(book: Book, year: int) -> Sequence[Tonnage]:
    """By use, then all of it, then the part that is class A."""
    rows, density, doubtful = sent_in(book, year), book.form(Stock).density, doubtful_claims(book, year)
    groups = [(use.label, [row for row in rows if row.use.value is use]) for use in Use]
    class_a = [row for row in rows if row.class_a.value and row not in doubtful]
    groups += [("All compost sent out", list(rows)), ("Of which class A", class_a)]
    groups += [("Called class A, but not shown to be", list(doubtful))] if doubtful else []
    return [tonnage(name, group, density) for name, group in groups]


@ANNUAL.rule(
    "compost.annual-facility", "NR 502.12(15)(b)1.", "The facility's name and address", rests_on=ProcessLaw.annual_items
)
def annual_facility(book: Book) -> Verdict:
    site, owner = book.form(Site), book.form(Applicant)
    return complete(
        owner.legal_name, site.street, site.municipality, site.county, site.zip, owner.signer, owner.signer_title
    )


@ANNUAL.rule("compost.annual-received", "NR 502.12(15)(b)3.", "Tons received and produced", each=_years, in_log=True)
def annual_received(book: Book, row: Year) -> Verdict:
    year = int(row.id)
    # A load with no date or material could belong to any year's totals.
    unplaced = [*left_blank(book, Receipt, Receipt.date), *left_blank(book, Receipt, Receipt.material)]
    unplaced += finishing_dates(book)
    entered = complete(*(each.tons for each in received(book, year)), produced(book, year).tons, *unplaced)
    return provided(upheld(book, answered(row.year), against_received, year), entered, _CORRECT)


@ANNUAL.rule("compost.annual-sent", "NR 502.12(15)(b)4.", "Tons sold, distributed or used", each=_years, in_log=True)
def annual_sent(book: Book, row: Year) -> Verdict:
    year = int(row.id)
    undated = left_blank(book, Outgoing, Outgoing.date)
    described = (entry for each in sent_in(book, year) for entry in (each.use, each.class_a))
    entered = complete(*(each.tons for each in sent_out(book, year)), *undated, *described)
    return provided(upheld(book, answered(book.slot(Submission, row.id).year), against_sent, year), entered, _CORRECT)


@ANNUAL.rule(
    "compost.annual-class-a", "NR 502.12(15)(b)4.", "Tons reported as class A", each=_years, rests_on=ProcessLaw.limits
)
def annual_class_a(book: Book, row: Year) -> Verdict | None:
    year = int(row.id)
    if not (claims := [each.class_a for each in sent_in(book, year) if each.class_a.value]):
        return None
    doubtful = [each.class_a for each in doubtful_claims(book, year)]
    words = f"Ledger entries called class A that the records do not bear out: {len(doubtful):,}."
    borne_out = holds(not doubtful, *(doubtful or claims), otherwise=words).resting_on(
        ProcessLaw.of(book).limits.stands
    )
    return require(borne_out.said("Each comes from a batch that meets sub. (16)."), "The Ledger page says why.")


@ANNUAL.rule(
    "compost.annual-analyses",
    "NR 502.12(15)(b)5.",
    "Copies of the analyses",
    each=_years,
    rests_on=ProcessLaw.annual_items,
)
def annual_analyses(book: Book, row: Year) -> Verdict:
    needed = [*(each.report for each in samples_in(book, int(row.id))), *left_blank(book, Sample, Sample.date)]
    return complete(*needed) if needed else not_applicable("No sample was taken that year.")


def _asked_for_by_conditions(book: Book, row: Year) -> Iterator[Objection]:
    """“None” is no answer while a condition of approval speaks of the annual report."""
    if row.additions.text.casefold().strip(" .") in ("none", "nothing", "no"):
        for each in book.rows(Condition):
            named = holds("annual report" in each.text.text.casefold(), each.text, otherwise="")
            yield from shown_by(book, each, named, "It asks for something in the annual report.")


@ANNUAL.rule("compost.annual-additions", "NR 502.12(15)(b)6.", "What the plan approval adds", each=_years)
def annual_additions(book: Book, row: Year) -> Verdict:
    if row.additions.value is None and book.as_of.value and int(row.id) >= book.as_of.value.year:
        return not_applicable("The year has not ended.")
    given = require(upheld(book, answered(row.additions), _asked_for_by_conditions, row), "Report what it asks for.")
    return when(had_plan_in(book, int(row.id)), given, "No plan approval covered that year.")


def _due(book: Book, row: Year) -> Deadline:
    due = yearly_date(SiteLaw.of(book).yearly_dates, "annual", int(row.id) + 1)
    return Deadline(
        f"Annual report for {row.id}", "NR 502.12(15)(b)", "Operator", due, book.slot(Submission, row.id).sent
    )


def _changeover_asked_for(whole: Book, verdict: Verdict) -> Iterator[Citation]:
    """A report holds one year's totals, so only the whole workbook shows whether an earlier tier owed it."""
    if unless_it_predates(whole, "annual", verdict) is not verdict:
        yield Citation(Status.NEEDS_INPUT, ASK)


@ANNUAL.rule("compost.annual-due", "NR 502.12(15)(b)", "The annual report is sent on time", each=_years)
def annual_due(book: Book, row: Year) -> Verdict | None:
    if book.as_of.value and int(row.id) >= book.as_of.value.year:
        return None
    verdict = sent_on_time(book, int(row.id), book.slot(Submission, row.id).sent, _due(book, row).due)
    if book.extent is Extent.WHOLE:
        return unless_it_predates(book, "annual", verdict)
    asked = cite(book, f"compost.annual-due {row.id}", lambda: _changeover_asked_for(book.uncut, verdict))
    return Verdict(Status.NEEDS_INPUT, question(book), message=asked[0].message) if asked else verdict


def annual_deadlines(book: Book) -> list[Deadline]:
    return [_due(book, row) for row in _years(book)] if ever_owes(book, "annual").value else []


def _tons(name: str, rows: Sequence[Tonnage], *, summed: bool = False) -> Table[Tonnage]:
    whole = total(each.tons for each in rows).named("Total", "tons", 1) if summed else ""
    columns: list[Column[Tonnage]] = [
        Column(name, lambda row: row.name, width=2.6, footer="Total"),
        Column("Weighed (tons)", lambda row: row.weighed, numeric=True),
        Column("By volume (cy)", lambda row: row.yards, numeric=True),
        Column("Bulk density (lb/cy)", lambda row: "" if row.density is None else row.density.text, numeric=True),
        Column("Tons", lambda row: row.tons, numeric=True, footer=whole),
    ]
    return Table(name, rows, columns, empty="Nothing was received.")


@folding(ANNUAL)
def layout(book: Book) -> Iterator[Block]:
    site, owner = book.form(Site), book.form(Applicant)
    yield Section(
        "Facility",
        [owner.legal_name, site.name, site.street, site.municipality, site.county, site.zip, book.form(Stock).density],
    )
    for row in _years(book):
        year = int(row.id)
        tons: list[Block] = [
            _tons("Raw material received", received(book, year), summed=True),
            _tons("Compost", [produced(book, year), *sent_out(book, year)]),
            Note("Tons are the weighed tons, plus cubic yards × bulk density ÷ 2,000 for what was not weighed."),
        ]
        yield Section(f"Calendar year {year}", tons, key=row.id)
        additions = [row.additions] if had_plan_in(book, year).value is not False else []
        samples = sample_table(samples_in(book, year), editable=False)
        yield Section(f"Analyses and additions for {year}", [samples, *additions], key=f"analyses {year}")
        yield Section(
            f"Sending the report for {year}", [book.slot(Submission, row.id).sent], printed=False, key=f"sent {year}"
        )
    yield Section("Who signs", [owner.signer, owner.signer_title], printed=False)
    yield applicant_signs(
        book, "annual-report", "This annual report, as complete and accurate to the best of my knowledge."
    )
