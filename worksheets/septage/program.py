"""The septage program: its pages, its tables and its headline figures."""

from core.model.book import Book
from core.programs.catalog import Program
from core.values.quantities import Quantity
from worksheets.septage.calc import annual
from worksheets.septage.calc.site_dates import site_deadlines
from worksheets.septage.law import SeptageLaw
from worksheets.septage.pages.annual import ANNUAL, FILED
from worksheets.septage.pages.before_unloading import BEFORE_UNLOADING
from worksheets.septage.pages.business import BUSINESS
from worksheets.septage.pages.daily_log import DAILY_LOG
from worksheets.septage.pages.sites import APPROVALS, REQUESTS, SITES
from worksheets.septage.pages.waiting_periods import WAITING_PERIODS_SHEET
from worksheets.septage.records import business, sites
from worksheets.septage.records.annual import AcresUsed, Submission, Year, YearShown
from worksheets.septage.records.loads import LimeReceipt, Load, NextLoad
from worksheets.shared.site.mentions import Detail, Mention, mentioned
from worksheets.shared.site.people import Applicant
from worksheets.shared.site.practice import Firm


def _in_the_year(book: Book, figure: Quantity) -> Quantity:
    return figure.labelled(f"{figure.label}, {annual.year_shown(book).value}")


_OPERATOR = Mention(business.Business, business.Business.operator, {Detail.CERTIFICATE: business.Business.certificate})
SEPTAGE = Program(
    name="septage",
    title="Septage",
    summary="Site requests, a daily log and the annual reports under ch. NR 113",
    sheets=(BUSINESS, SITES, REQUESTS, APPROVALS, BEFORE_UNLOADING, DAILY_LOG, WAITING_PERIODS_SHEET, ANNUAL, FILED),
    tables=(
        *(Applicant, Firm, business.Business, business.Vehicle, business.Outlet, business.Certification),
        *(sites.SeptageField, sites.Request, sites.Approval, sites.Season),
        *(Load, LimeReceipt, NextLoad, YearShown, Year, Submission, AcresUsed),
    ),
    laws=(SeptageLaw,),
    figures={
        "septage_applied": lambda book: _in_the_year(book, annual.applied(book)),
        "septage_to_outlets": lambda book: _in_the_year(book, annual.hauled_elsewhere(book)),
    },
    deadlines=lambda book: [*annual.report_deadlines(book), *site_deadlines(book)],
    contributions=mentioned(_OPERATOR),
)
