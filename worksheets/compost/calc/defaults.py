"""What a compost site's empty entries take from its other answers."""

from core.model.book import Book
from core.model.stand_ins import by_default
from core.values.logic import Fact
from core.values.traced import Traced
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.operation import Operation
from worksheets.compost.records.plan import Letter


def _not_on_a_farm(book: Book, operation: Operation) -> Fact | None:
    return operation.on_farm if operation.on_farm.is_false else None


def _first_request(book: Book, letter: Letter) -> Traced[str] | None:
    """What an amendment asks for is the writer's to say."""
    if book.form(Approval).approved.is_blank:
        return Traced("We ask DNR to approve this plan of operation.", "The usual request")
    return None


COMPOST_DEFAULTS = (by_default(Operation.permitted_farm, _not_on_a_farm), by_default(Letter.request, _first_request))
