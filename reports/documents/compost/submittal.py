"""What kind of submittal a plan is, and the letter and cover that say so."""

from collections.abc import Iterator, Sequence
from enum import Enum

from core.model.book import Book
from core.model.fields import FilesField
from core.rules.approvals import approved
from core.rules.findings import Finding
from reports.documents.common import conclusion
from reports.documents.parts import (
    Box,
    Bullets,
    Cover,
    Figure,
    Letter,
    Part,
    Prose,
    Tone,
    Worded,
    flattened,
    values_in,
)
from reports.documents.sentences import (
    Span,
    facility_address,
    facility_name,
    fact,
    if_known,
    owner_and_location,
    stated,
)
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.materials import yearly_tons
from worksheets.compost.calc.piles import volume_on_site
from worksheets.compost.calc.tier import tier_of
from worksheets.compost.records import plan as entries
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.operation import Operation
from worksheets.compost.terms import Duty
from worksheets.shared.site.facility import site_name
from worksheets.shared.site.people import Applicant, Engineer

TITLE = "Plan of operation for a composting facility"
_REQUEST_WANTED = "[The action that is asked of DNR.]"


class Submittal(Enum):
    """Each has the words that head it, and the words for it in a sentence."""

    FIRST = "Plan of operation", "plan of operation"
    EXPANSION = "Plan of operation for an expansion", "plan of operation for the expansion"
    AMENDMENT = "Amendment to the approved plan of operation", "amendment to the approved plan of operation"
    COPY = "Copy of the plan of operation", "copy of the plan of operation"

    def __init__(self, heading: str, noun: str) -> None:
        self.heading, self.noun = heading, noun

    @property
    def follows_approval(self) -> bool:
        return self in (Submittal.AMENDMENT, Submittal.COPY)


def submittal_of(book: Book) -> Submittal:
    """Once DNR's approval is on record, a new revision amends the approved plan."""
    if approved(book, book.form(Approval).approved).is_true:
        return Submittal.AMENDMENT
    return Submittal.EXPANSION if book.form(Operation).is_expanding else Submittal.FIRST


def is_approved_copy(book: Book, issued: Book, revision: int) -> bool:
    """Whether an unchanged revision is the one that was approved or, with none named, came before the approval."""
    approval = book.form(Approval)
    if submittal_of(book) is not Submittal.AMENDMENT:
        return False
    if approval.revision.value:
        return approval.revision.value == revision
    return submittal_of(issued) is not Submittal.AMENDMENT


def earlier_approval(book: Book, submittal: Submittal) -> list[Span]:
    """The sentences on what DNR has already approved. A first submittal has none."""
    approval = book.form(Approval)
    if submittal.follows_approval:
        return [
            *("DNR approved ", *if_known("revision ", approval.revision, " of "), "the facility's plan on "),
            approval.approved,
            ". This copy changes nothing in the plan as it was last issued. "
            if submittal is Submittal.COPY
            else ". Whatever differs here from that plan is submitted as an amendment to it. ",
        ]
    if submittal is Submittal.EXPANSION and approved(book, approval.approved_before).is_true:
        return ["DNR approved the plan for the existing operation on ", approval.approved_before, ". "]
    return []


def named_facility(book: Book, otherwise: str) -> Span:
    return facility_name(book) if site_name(book) else otherwise


def located(book: Book) -> Span:
    address = facility_address(book)
    return address if any(each.value for each in address.values) else "[address]"


def _request(book: Book, submittal: Submittal) -> list[Span]:
    request = stated(book.form(entries.Letter).request, _REQUEST_WANTED)
    return ["The request that went with the plan was: “", request, "”"] if submittal is Submittal.COPY else [request]


def cover_letter(book: Book, submittal: Submittal, plan: Sequence[Part]) -> Letter:
    letter, owner = book.form(entries.Letter), book.form(Applicant)
    link = " of " if submittal is Submittal.EXPANSION else " for "
    parts: list[Part] = [
        Prose("Dear plan reviewer:"),
        Prose(
            *(stated(owner.legal_name, "[Owner or operator]"), f" submits the enclosed {submittal.noun}{link}"),
            *(named_facility(book, "its composting facility"), ", at ", located(book)),
            ", under s. NR 502.12(13), Wis. Adm. Code. ",
            *earlier_approval(book, submittal),
        ),
        Prose(*_request(book, submittal)),
        Prose(
            *("The facility expects ", stated(yearly_tons(book), "[tons]"), " of material a year, and will hold "),
            *("at most ", stated(volume_on_site(book), "[volume]"), " of raw and composting material at one time. "),
            "The plan follows paragraphs (a) to (p) of sub. (13) in order, and its section 2 gives the page on which "
            "each requirement is answered.",
        ),
        Prose(*_who_signs(book)),
        Prose(
            *("Please direct questions to ", stated(owner.contact), " at ", stated(owner.phone)),
            *(*if_known(" or ", owner.email), "."),
        ),
        Prose("Sincerely,"),
        Prose(stated(owner.signer, "[Name]"), "\n", stated(owner.signer_title, "[Title]"), "\n", owner.legal_name),
        Prose("Enclosures", tone=Tone.STRONG),
        Bullets([Prose(each) for each in _enclosures(submittal, plan)]),
    ]
    subject = ", ".join(filter(None, [submittal.heading, site_name(book)]))
    return Letter(book.as_of.text, [stated(letter.to, "[Addressee]")], subject, parts)


def _who_signs(book: Book) -> Iterator[Span]:
    yield "The certifications at the end of the plan cover this letter. They are for the signature of "
    yield from (stated(book.form(Applicant).signer, "[name]"), ", for the applicant")
    if owes(book, Duty.SEAL).is_true:
        yield from (", and the signature and seal of the engineer, ", stated(book.form(Engineer).name, "[name]"))
    yield "."


def _enclosures(submittal: Submittal, plan: Sequence[Part]) -> Iterator[str | Worded]:
    parts = list(flattened(plan))
    sheets = sum(isinstance(each, Figure) for each in parts)
    yield submittal.heading + (f", with {sheets} {'drawing' if sheets == 1 else 'drawings'}" if sheets else "")
    for value in (value for part in parts for value in values_in(part)):
        if value.value and value.place and isinstance(value.place.field, FilesField):
            yield Worded(value.label, [value])


def cover(book: Book, submittal: Submittal, findings: Sequence[Finding]) -> Cover:
    owner = book.form(Applicant)
    purpose = "the record" if submittal is Submittal.COPY else "DNR's review"
    facts = [
        *owner_and_location(book),
        fact(tier_of(book), "Tier under s. NR 502.12"),
        Box(submittal.heading, "Submittal"),
        Box("Wisconsin Department of Natural Resources (DNR)", "Submitted to"),
        *([fact(book.form(Engineer).firm, "Engineer")] if owes(book, Duty.SEAL).is_true else []),
    ]
    opening = Prose(
        *(stated(owner.legal_name, "[Owner or operator]"), f" submits this {submittal.noun} for {purpose}. "),
        *_request(book, submittal),
    )
    met = conclusion(findings, "The plan answers each paragraph of s. NR 502.12(13) that applies to the facility.")
    return Cover(TITLE, facility_name(book), facts, _key_figures(book), [opening, met], own_page=True)


def cover_for_the_file(book: Book, findings: Sequence[Finding]) -> Cover:
    """The cover for a site that needs no plan."""
    facts = [*owner_and_location(book), fact(tier_of(book), "Tier under s. NR 502.12")]
    parts = [
        Prose("The site needs no plan of operation. This report describes it for the operator's own file."),
        conclusion(findings, "No requirement that this report covers is open."),
    ]
    return Cover("Description of a composting site", facility_name(book), facts, _key_figures(book), parts)


def _key_figures(book: Book) -> list[Box]:
    figures = ((yearly_tons(book), "Material expected per year"), (volume_on_site(book), "Most on site at one time"))
    return [Box(figure, label) for figure, label in figures if not figure.is_blank]
