"""The septage program: its pages, its tables and its headline figures."""

from core.model.book import Book
from core.programs.catalog import Program
from core.values.quantities import Quantity
from worksheets.septage import annual, loads, sites
from worksheets.septage.business import BUSINESS
from worksheets.septage.daily_log import DAILY_LOG
from worksheets.septage.law import SeptageLaw
from worksheets.septage.site_pages import APPROVALS, REQUESTS, SITES, site_deadlines
from worksheets.septage.unloading import BEFORE
from worksheets.septage.waiting import AFTER
from worksheets.site.people import Applicant


def _in_the_year(book: Book, figure: Quantity) -> Quantity:
    return figure.labelled(f"{figure.label}, {annual.year_shown(book).value}")


SEPTAGE = Program(
    name="septage",
    title="Septage",
    summary="Site requests, a daily log and the annual reports under ch. NR 113",
    sheets=(BUSINESS, SITES, REQUESTS, APPROVALS, BEFORE, DAILY_LOG, AFTER, annual.ANNUAL, annual.FILED),
    tables=(
        *(Applicant, loads.Business, loads.Vehicle, loads.Outlet, loads.Certification),
        *(sites.SeptageField, sites.Request, sites.Approval, sites.Season),
        *(loads.Load, loads.LimeReceipt, loads.NextLoad, annual.Shown, annual.Year, annual.Sent, annual.AcresUsed),
    ),
    laws=(SeptageLaw,),
    figures={
        "septage_applied": lambda book: _in_the_year(book, annual.applied(book)),
        "septage_to_outlets": lambda book: _in_the_year(book, annual.hauled_elsewhere(book)),
    },
    deadlines=lambda book: [*annual.report_deadlines(book), *site_deadlines(book)],
)
