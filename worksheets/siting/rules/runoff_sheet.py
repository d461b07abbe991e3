"""TODO The sheet on which worksheet 5's parts register their rules, and the tests that they share."""

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Verdict
from worksheets.siting.law import RunoffLaw
from worksheets.siting.rules.filing import permit_covers, permit_exemption


@rule("siting.runoff-permit-exemption", "ATCP 51.20(10)", "WPDES exemption from worksheet 5")
def runoff_permit_exemption(book: Book) -> Verdict:
    """A WPDES permit for the same facility, and for at least the animal units requested, stands in for the runoff
    standards if a copy is enclosed.
    """
    covers = permit_covers(book)
    if covers.is_true:
        covers = covers.resting_on(RunoffLaw.of(book).permit_exemption)
    return permit_exemption(covers, "worksheet 5")
