"""The plan of operation: its letter, cover and summary, then NR 502.12(13)(a) to (p), and its certifications."""

from collections.abc import Iterator, Sequence

from core.model.book import Book
from core.rules.approvals import approved
from core.rules.findings import Finding, worst_status
from core.rules.verdicts import Status
from reports.documents.common import applicant_certifies, conclusion, engineer_certifies
from reports.documents.compost.paragraphs import PARAGRAPHS, Paragraph
from reports.documents.compost.standards import locational_criteria, standards
from reports.documents.entries import facts_given
from reports.documents.parts import (
    Box,
    Cell,
    Column,
    Cover,
    Facts,
    Letter,
    Marked,
    PageOf,
    Part,
    Prose,
    Section,
    Table,
    Worded,
    column,
)
from reports.documents.sentences import either, facility_name, fact, if_known, owner_and_location, stated
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.expansion import current_placement, current_volume
from worksheets.compost.calc.materials import feedstocks, yearly_tons
from worksheets.compost.calc.piles import volume_on_site
from worksheets.compost.calc.tier import tier_of
from worksheets.compost.records import plan as entries
from worksheets.compost.records.approvals import Approval, Condition
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.operation import Operation
from worksheets.compost.terms import Duty
from worksheets.shared.site.facility import site_name
from worksheets.shared.site.people import Applicant, Engineer

TITLE = "Plan of operation for a composting facility"
_APPLICANT_CERTIFIES = (
    "I certify that I am authorized to submit this plan of operation for the owner or operator, and that the letter, "
    "the plan and its attachments are true and complete to the best of my knowledge."
)
_ENGINEER_CERTIFIES = (
    "I certify that this plan of operation and its drawings were prepared by me or under my direction, and are "
    "correct to the best of my knowledge."
)
_WORDS_WANTED = "[The certification that s. NR 500.05(4)(a) prescribes is not yet entered.]"


def plan_of_operation(book: Book, findings: Sequence[Finding]) -> Iterator[Part]:
    is_excused = owes(book, Duty.PLAN).is_false
    if not is_excused:
        yield _letter(book)
    yield _cover(book, findings, is_excused=is_excused)
    paragraphs = [each for each in PARAGRAPHS if each.is_calculated or not is_excused]
    chapters: list[tuple[str, str, list[Part]]] = [
        ("Summary", "", list(_summary(book))),
        ("Completeness", "", [] if is_excused else [completeness_table(findings)]),
        (
            "Materials and sizes" if is_excused else "Plan of operation",
            "NR 502.12(13)",
            [each.section(book) for each in paragraphs],
        ),
        ("Locational criteria", "NR 502.12(8)", list(locational_criteria(book))),
        ("Standards", "", list(standards(book))),
        ("DNR's approval and conditions", "", list(_conditions(book))),
        ("Certifications", "", [] if is_excused else list(_certifications(book))),
    ]
    for number, (title, citation, parts) in enumerate((each for each in chapters if each[2]), 1):
        yield Section(title, parts, number=f"{number}.", citation=citation, anchor=f"chapter-{number}")


def _letter(book: Book) -> Letter:
    letter, owner = book.form(entries.Letter), book.form(Applicant)
    facility = facility_name(book) if site_name(book) else "its composting facility"
    parts = [
        Prose("Dear plan reviewer:"),
        Prose(
            *(stated(owner.legal_name), " submits the enclosed plan of operation for ", facility),
            ", under s. NR 502.12(13), Wis. Adm. Code. The facility expects ",
            *(stated(yearly_tons(book), "[tons]"), " of material a year, and will hold at most "),
            *(stated(volume_on_site(book), "[volume]"), " of raw and composting material at one time."),
        ),
        Prose(stated(letter.request, "[The action that is asked of DNR.]")),
        Prose(
            "The plan follows the paragraphs of sub. (13) in order. Section 2 gives the page of each, and the signed "
            "certifications are in its last numbered section."
        ),
        Prose(
            "Please direct questions to ",
            stated(owner.contact),
            " at ",
            stated(owner.phone),
            *if_known(" or ", owner.email),
            ".",
        ),
        Prose("Sincerely,"),
        Prose(stated(owner.signer), "\n", stated(owner.signer_title), "\n", owner.legal_name),
    ]
    subject = ", ".join(filter(None, ["Plan of operation", site_name(book)]))
    return Letter(book.as_of.text, [stated(letter.to, "[Addressee]")], subject, parts)


def _cover(book: Book, findings: Sequence[Finding], *, is_excused: bool) -> Cover:
    facts = [*owner_and_location(book), fact(tier_of(book), "Tier under s. NR 502.12")]
    if is_excused:
        opening = Prose("The site needs no plan of operation. This report describes it for the operator's own file.")
        met = "No requirement that this report covers is open."
    else:
        opening = Prose(stated(book.form(entries.Letter).request, "[The action that is asked of DNR.]"))
        met = "The plan answers each paragraph of s. NR 502.12(13) that applies to the facility."
        facts.append(Box("Wisconsin Department of Natural Resources (DNR)", "Submitted to"))
    if owes(book, Duty.SEAL).is_true:
        facts.append(fact(book.form(Engineer).firm, "Engineer"))
    figures = [
        Box(yearly_tons(book), "Material expected a year"),
        Box(volume_on_site(book), "Most on site at one time"),
    ]
    return Cover(TITLE, facility_name(book), facts, figures, [opening, conclusion(findings, met)], own_page=True)


def _summary(book: Book) -> Iterator[Part]:
    operation, inspected = book.form(Operation), book.form(entries.Letter).inspected
    yield Prose(
        either(operation.new_or_expanded, "The facility is new or expanded. ", "The facility is not new or expanded. "),
        either(operation.on_farm, "It is on a farm. ", "It is not on a farm. "),
        either(
            operation.landspread,
            "All its compost is spread on farmland. ",
            "Not all its compost is spread on farmland. ",
        )
        if operation.on_farm.is_true
        else "",
        either(
            operation.permitted_farm,
            "It is part of a livestock operation with an NR 243 permit. ",
            "It is not part of a livestock operation with an NR 243 permit. ",
        ),
        *("It will hold at most ", stated(volume_on_site(book), "[volume]"), " of raw and composting material. "),
        *("Its tier under s. NR 502.12 is “", stated(tier_of(book), "not yet known"), ".”"),
        *if_known(" The date of DNR's initial site inspection is ", inspected, "."),
    )
    if operation.is_expanding:
        yield Section("What the expansion changes", list(_expansion(book, operation)))


def _expansion(book: Book, operation: Operation) -> Iterator[Part]:
    yield Prose(
        either(operation.expands, "The site already runs, and this plan describes its expansion. ", ""),
        *("The expanded operation begins on ", stated(operation.changeover), ". Until then the site's tier is “"),
        *(stated(current_placement(book).tier, "not yet known"), ".”"),
    )
    columns: list[Column[Feedstock]] = [
        column(Feedstock.name, width=2),
        Column("Until the changeover (cy)", lambda each: current_volume(book, each), numeric=True),
        column(Feedstock.on_site, "Proposed (cy)"),
    ]
    yield Table(feedstocks(book), columns, caption="Most on site, before and after the expansion")


def completeness_table(findings: Sequence[Finding]) -> Table[Paragraph]:
    """Each paragraph with the worst of its findings, and its page. One with no finding is not complete."""

    def state(paragraph: Paragraph) -> Cell:
        own = [each for each in findings if each.rule in paragraph.rules]
        status = worst_status(own) if own else Status.NEEDS_INPUT
        if status.is_open:
            return Marked("Incomplete", status)
        return "Does not apply" if status is Status.NOT_APPLICABLE else "Included"

    columns: list[Column[Paragraph]] = [
        Column("Paragraph", lambda row: f"(13)({row.letter})"),
        Column("Content", lambda row: row.title, width=4),
        Column("Status", state, width=1.4),
        Column("Page", lambda row: PageOf(row.anchor), numeric=True, width=0.6),
    ]
    return Table(PARAGRAPHS, columns, caption="Where each paragraph of s. NR 502.12(13) is answered")


def _conditions(book: Book) -> Iterator[Part]:
    approval = book.form(Approval)
    if approved(book, approval.approved).is_true:
        revision = if_known("revision ", approval.revision, " of ")
        yield Prose("DNR approved ", *revision, "the facility's plan on ", approval.approved, ".")
        yield Facts(facts_given(approval.built_from, approval.licensed, approval.opened))
        columns: list[Column[Condition]] = [
            column(Condition.number, width=0.6),
            column(Condition.text, width=5),
            Column(
                "Status", lambda row: either(row.kept, "Complied with", "Not complied with", "Not stated"), width=1.3
            ),
        ]
        if conditions := book.rows(Condition):
            yield Table(conditions, columns, caption="Conditions that stay in force")


def _certifications(book: Book) -> Iterator[Part]:
    yield Prose("What is certified here is the letter, the sections above, and the attachments.")
    yield applicant_certifies(book, "plan", _APPLICANT_CERTIFIES)
    if owes(book, Duty.SEAL).is_true:
        prescribed = book.form(entries.Letter).certification
        statement = Worded(f"{prescribed.text or _WORDS_WANTED}\n\n{_ENGINEER_CERTIFIES}", [prescribed])
        yield engineer_certifies(book.form(Engineer), "plan", statement)
