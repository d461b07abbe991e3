"""What a log needs before it can be signed, though no rule of its program asks for it."""

from collections.abc import Iterator

from core.layout.blocks import Block, Section
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, complete
from worksheets.compost.calc.batches import class_a_batches
from worksheets.shared.site.facility import Site, site_is_named
from worksheets.shared.site.people import Applicant


def signer_section(book: Book) -> Section:
    applicant = book.form(Applicant)
    return Section("Who signs", [applicant.signer, applicant.signer_title], printed=False)


def _signer_is_named(book: Book) -> Verdict:
    applicant = book.form(Applicant)
    return complete(site_is_named(book), applicant.signer, applicant.signer_title)


@rule("spreading.log-signer", "NR 243.19", "The farm and the log's signer are named")
def log_signer(book: Book) -> Verdict:
    """Headland's own check is that the log names the farm, and the person who signs for it."""
    return _signer_is_named(book)


@rule("compost.records-signer", "NR 502.12(15)", "The facility and its signer are named")
def records_signer(book: Book) -> Verdict:
    """Headland's own check is that the records name the facility and, for Class A compost, who signs for it."""
    return _signer_is_named(book) if class_a_batches(book) else complete(site_is_named(book))


def _who_signs(book: Book) -> Iterator[Block]:
    yield Section("The farm", [book.form(Applicant).legal_name, book.form(Site).name])
    yield signer_section(book)


LOG_SIGNER = Sheet("spreading-signer", "Who signs the log", short="Who signs", layout=_who_signs, rules=[log_signer])
