"""NR 500.04 and 500.05: the plan's cover letter, its signatures, and its completeness checklist."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.layout.blocks import Block, Column, PageOf, Prose, Section, Table
from core.model.book import Book, has_happened
from core.model.fields import DateField, TextField
from core.model.records import Form
from core.programs.evidence import Objection, shown_by, upheld
from core.programs.sheets import Sheet
from core.rules.findings import Finding, worst_status
from core.rules.verdicts import Status, Verdict, complete, require, worst
from worksheets.compost.closure import CLOSURE
from worksheets.compost.plan import PARAGRAPHS, PLAN, yearly_tons
from worksheets.compost.recipes import RECIPES
from worksheets.compost.sizing import SIZING
from worksheets.compost.steps import Approval
from worksheets.compost.tier import duty_sheet, folding, if_owed, owes, tier_of
from worksheets.site.facility import Site
from worksheets.site.people import Applicant, Engineer, EngineerCredential
from worksheets.site.signatures import applicant_signs, engineer_named, engineer_signs

LETTER = duty_sheet("letter", "Cover letter", "NR 500.05", "plan", short="Letter and signers")
CHECKLIST = Sheet("completeness", "Completeness checklist", "NR 502.12(13)")


class Letter(Form, table="compost-letter", title="Cover letter"):
    to = TextField("Addressed to", passage=True, help="DNR's plan reviewer for your region, and the address.")
    request = TextField(
        "Action asked of DNR", passage=True, help="Such as approval of this plan, or of an amendment to it."
    )
    inspected = DateField("DNR's initial site inspection")
    certification = TextField(
        "Engineer's certification",
        passage=True,
        help="Copy the exact words of NR 500.05(4)(a). They are reused in each revision.",
    )


@LETTER.rule("compost.cover-letter", "NR 500.05(2)", "Cover letter")
def cover_letter(book: Book) -> Verdict:
    letter, owner = book.form(Letter), book.form(Applicant)
    return complete(
        letter.to, letter.request, owner.legal_name, owner.contact, owner.phone, owner.signer, owner.signer_title
    )


def _approved_first(book: Book) -> Iterator[Objection]:
    steps = book.form(Approval)
    return shown_by(book, steps, steps.approved.before(book.form(Letter).inspected))


@LETTER.rule("compost.site-inspection", "NR 500.04", "Site inspection before the plan is submitted")
def site_inspection(book: Book) -> Verdict:
    held = upheld(book, has_happened(book, book.form(Letter).inspected), _approved_first)
    done = require(held, "Wait for the inspection before submitting the plan.")
    return if_owed(book, "inspection", done)


@LETTER.rule("compost.engineer", "NR 500.05(4)(a)", "A professional engineer's certification")
def engineer(book: Book) -> Verdict:
    person = book.form(Engineer)
    licensed = require(
        person.credential.is_(EngineerCredential.ENGINEER), "The plan needs a professional engineer's seal."
    )
    return if_owed(book, "seal", worst(licensed, engineer_named(person), complete(book.form(Letter).certification)))


@folding(LETTER)
def layout(book: Book) -> Iterator[Block]:
    letter, owner, site = book.form(Letter), book.form(Applicant), book.form(Site)
    county = f", in {site.county.text} County" if site.county.value else ""
    facts = (
        f"{owner.legal_name.text or 'The applicant'} submits this plan of operation under s. NR 502.12(13) for "
        f"{site.name.text or 'its composting facility'}{county}."
    )
    if (tier := tier_of(book)).value and (tons := yearly_tons(book)).value:
        facts += f" The facility expects {tons} of material a year. Its tier is: {tier.text.lower()}."
    yield Section("Letter", [Prose(book.as_of.text), letter.to, Prose(facts), letter.request])
    yield Section(
        "Owner or operator", [owner.legal_name, site.name, owner.contact, owner.phone, owner.email, letter.inspected]
    )
    yield Section("Who signs for the owner or operator", [owner.signer, owner.signer_title], printed=False)
    yield applicant_signs(book, "plan", "This letter and the plan of operation, with its attachments.")
    if owes(book, "seal").value:
        yield Section("Certification", [letter.certification], citation="NR 500.05(4)(a)")
        yield from engineer_signs(
            book.form(Engineer), "plan", "The plan of operation and its drawings, as certified above."
        )


class Item(NamedTuple):
    letter: str
    title: str
    findings: Sequence[Finding]


def _items(book: Book) -> list[Item]:
    findings = [finding for sheet in (PLAN, RECIPES, SIZING, CLOSURE) for finding in sheet.findings(book)]
    titles = {each.letter: each.title for each in PARAGRAPHS}
    titles |= {"e": "Raw materials", "f": "Mixes", "g": "Largest sizes, and closure cost"}
    return [
        Item(letter, titles[letter], [each for each in findings if each.rule.citation == f"NR 502.12(13)({letter})"])
        for letter in sorted(titles, key=str.lower)
    ]


def _standing(item: Item) -> str:
    status = worst_status(item.findings) if item.findings else Status.NEEDS_INPUT
    return "No" if status.is_open else "Not applicable" if status is Status.NOT_APPLICABLE else "Yes"


@CHECKLIST.layout
def checklist(book: Book) -> Iterator[Block]:
    if PLAN.is_waived(book):
        yield Section("Checklist", [], folded="The site needs no plan of operation.")
        return
    columns: list[Column[Item]] = [
        Column("Paragraph", lambda item: f"(13)({item.letter})"),
        Column("Content", lambda item: item.title, width=3.5),
        Column("Complete", _standing, width=1.2),
        Column("Page", lambda item: PageOf(f"plan-{item.letter.lower()}"), numeric=True, width=0.6),
    ]
    yield Table("Checklist", _items(book), columns)
