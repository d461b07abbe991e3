"""The septage program: its pages, its tables and its headline figures."""

from core.model.book import Book
from core.programs.catalog import Program
from core.values.quantities import Quantity
from worksheets.septage.calc import annual
from worksheets.septage.calc.site_pages import site_deadlines
from worksheets.septage.law import SeptageLaw
from worksheets.septage.pages.annual import ANNUAL, FILED
from worksheets.septage.pages.business import BUSINESS
from worksheets.septage.pages.daily_log import DAILY_LOG
from worksheets.septage.pages.site_pages import APPROVALS, REQUESTS, SITES
from worksheets.septage.pages.unloading import BEFORE
from worksheets.septage.pages.waiting import AFTER
from worksheets.septage.records import loads, sites
from worksheets.septage.records.annual import AcresUsed, Sent, Shown, Year
from worksheets.shared.site.people import Applicant


def _in_the_year(book: Book, figure: Quantity) -> Quantity:
    return figure.labelled(f"{figure.label}, {annual.year_shown(book).value}")


SEPTAGE = Program(
    name="septage",
    title="Septage",
    summary="Site requests, a daily log and the annual reports under ch. NR 113",
    sheets=(BUSINESS, SITES, REQUESTS, APPROVALS, BEFORE, DAILY_LOG, AFTER, ANNUAL, FILED),
    tables=(
        *(Applicant, loads.Business, loads.Vehicle, loads.Outlet, loads.Certification),
        *(sites.SeptageField, sites.Request, sites.Approval, sites.Season),
        *(loads.Load, loads.LimeReceipt, loads.NextLoad, Shown, Year, Sent, AcresUsed),
    ),
    laws=(SeptageLaw,),
    figures={
        "septage_applied": lambda book: _in_the_year(book, annual.applied(book)),
        "septage_to_outlets": lambda book: _in_the_year(book, annual.hauled_elsewhere(book)),
    },
    deadlines=lambda book: [*annual.report_deadlines(book), *site_deadlines(book)],
)
