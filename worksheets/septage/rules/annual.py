"""NR 113.11(3)(a) and (b): the annual reports of land application and of other disposal."""

from collections.abc import Iterator

from core.model.book import Book, folded, has_rows
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, advise, complete, not_applicable, require, worst
from core.values.logic import Fact, all_of, answered, at_most, equal, more_than
from core.values.quantities import total
from worksheets.septage.calc.annual import (
    acres_for,
    acres_used,
    applied,
    due,
    field_crops,
    gallons_shown,
    hauled_elsewhere,
    loads_by_crop_year,
    outlets_used,
    septage_nitrogen,
    sites_used,
    submissions,
    year_shown,
)
from worksheets.septage.calc.business import identity
from worksheets.septage.calc.crops import crop_in
from worksheets.septage.calc.rates import net_nitrogen
from worksheets.septage.law import SeptageLaw
from worksheets.septage.records.annual import AcresUsed, Submission, Year, YearShown
from worksheets.septage.records.business import Outlet, OutletKind
from worksheets.septage.records.loads import Load
from worksheets.septage.records.sites import SeptageField
from worksheets.septage.rules.certifications import loads_lost
from worksheets.septage.rules.farmers import NOT_A_FARMER, is_no_false_farmer_claim
from worksheets.shared.annual_reports import has_ended, sent_on_time


def _is_all_logged(book: Book) -> Fact:
    answer = book.slot(Year, str(year_shown(book).value)).all_logged
    return upheld(book, answer, _signs_of_more_loads)


def _signs_of_more_loads(book: Book) -> Iterator[Objection]:
    year = year_shown(book).value
    yield from loads_lost(book, year)
    for site in book.rows(SeptageField):
        if (acres := book.slot(AcresUsed, site, str(year)).acres).value and not loads_by_crop_year(book, site):
            yield from shown_by(book, site, more_than(acres, 0), f"It has {acres} acres used in {year}, and no load.")


def _acres_are_borne_out(book: Book, site: SeptageField) -> Fact:
    return upheld(book, at_most(acres_used(book, site), site.acres), _fewer_acres_logged, site)


def _fewer_acres_logged(book: Book, site: SeptageField) -> Iterator[Objection]:
    """Loads that name no strip may all have been on fresh ground."""
    rows = sorted(
        (row for rows in loads_by_crop_year(book, site).values() for row in rows), key=lambda row: row.acres.value or 0
    )
    if all(not row.acres.is_blank for row in rows):
        most = total({folded(row.strip.text) or row: row.acres for row in rows}.values())
        words = f"Its loads of that year cover at most {most.text} acres."
        yield from shown_by(book, site, more_than(acres_used(book, site), most), words)


@rule("septage.year-logged", "NR 113.11(3)(a), (b)", "The whole year's log")
def year_logged(book: Book) -> Verdict:
    """The annual reports must cover every load of a calendar year that has ended, under the business's name and its
    license or registration number.
    """
    year = year_shown(book).value or 0
    if not book.rows(Load) and book.form(YearShown).year.is_blank:
        return require(has_rows(Load, ()))
    if not has_ended(book, year):
        return Verdict(Status.NEEDS_INPUT, message=f"{year} has not ended, so these figures are only so far.")
    logged = require(_is_all_logged(book) & answered(*identity(book)), "Log the rest first.")
    return worst(logged, require(is_no_false_farmer_claim(book), NOT_A_FARMER))


@rule("septage.reconciled", "NR 113.11(3)(a), (b)", "Gallons collected against gallons disposed of", in_log=True)
def reconciled(book: Book) -> Verdict:
    """As Headland's own check, the gallons collected in the year or on hand at its start must equal those disposed of
    or on hand at its end.
    """
    if not book.rows(Load):
        return not_applicable("Nothing is logged.")
    gallons = gallons_shown(book)
    disposed_of = (applied(book) + hauled_elsewhere(book) + gallons.carried_over).named(
        "Disposed of or on hand", "gal", 0
    )
    collected = (gallons.collected + gallons.brought_forward).named("Collected or on hand", "gal", 0)
    return require(
        equal(disposed_of, collected), "Find the loads whose gallons disposed of differ from those collected."
    )


@rule(
    "septage.land-report",
    "NR 113.11(3)(a)",
    "A field's figures for form 3400-55",
    each=sites_used,
    rests_on=SeptageLaw.form_boxes,
)
def land_report(book: Book, site: SeptageField) -> Verdict:
    """For each field used, the land application report must give the acres used, the crop and its nitrogen need, and
    the nitrogen from other sources. Headland also checks that the acres are no more than were approved or than the log
    shows.
    """
    law, applied_for = SeptageLaw.of(book), [each for each in field_crops(book) if each.site is site]
    crops = [crop_in(book, site, each.crop_year) for each in applied_for]
    entered = complete(*(entry for crop in crops for entry in (crop.name, crop.need, crop.other_n)))
    has_acres = (more_than(acres_for(book, site, each.crop_year), 0) for each in applied_for)
    acres_fit = require(all_of(_acres_are_borne_out(book, site), *has_acres), "Correct the acres used.")
    within_need = (
        at_most(septage_nitrogen(book, each), net_nitrogen(law, site, crop))
        for each, crop in zip(applied_for, crops, strict=True)
    )
    over_need = advise(
        ~all_of(*within_need), "On these acres the nitrogen is over the crop's need. Check the acres used, and the log."
    )
    return worst(entered, acres_fit, over_need) if over_need else worst(entered, acres_fit)


@rule(
    "septage.outlet-report",
    "NR 113.11(3)(b)",
    "An outlet's figures for form 3400-52",
    each=outlets_used,
    rests_on=SeptageLaw.form_boxes,
)
def outlet_report(book: Book, outlet: Outlet) -> Verdict:
    """The report of other disposal must give the name and kind of each receiving facility, and its permit or license
    number where one applies.
    """
    if outlet.kind.is_(OutletKind.OTHER).is_true:
        return complete(outlet.name, outlet.kind)
    return complete(outlet.name, outlet.kind, outlet.permit)


@rule("septage.reported", "NR 113.11(3)(a), (b)", "Sending the annual reports on time", each=submissions)
def reported(book: Book, report: Submission) -> Verdict:
    """The annual reports must be sent to DNR after their year has ended, and no later than
    {SeptageLaw.report_due[due.month]:month} {SeptageLaw.report_due[due.day].text} of the next year.
    """
    return sent_on_time(book, report, due(book, report))
