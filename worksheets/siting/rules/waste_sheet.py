"""The sheet on which the three parts register their rules."""

from core.model.book import Book
from core.rules.declaring import rule
from core.rules.verdicts import Verdict
from worksheets.siting.rules.filing import permit_covers, permit_exemption


@rule("siting.waste-permit-exemption", "ATCP 51.16(4)", "WPDES exemption from worksheet 3")
def waste_permit_exemption(book: Book) -> Verdict:
    """A WPDES permit for the same facility, and for at least the animal units requested, stands in for the nutrient
    management standards if a copy is enclosed.
    """
    return permit_exemption(permit_covers(book), "worksheet 3")
