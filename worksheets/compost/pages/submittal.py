"""TODO NR 500.04 and 500.05: the plan's cover letter, its signatures, and its completeness checklist."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.layout.blocks import Block, Column, PageOf, Prose, Section, Table
from core.model.book import Book
from core.programs.sheets import Sheet
from core.rules.declaring import rules_in
from core.rules.findings import Finding, worst_status
from core.rules.verdicts import Status
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.materials import yearly_tons
from worksheets.compost.calc.plan import PARAGRAPHS
from worksheets.compost.calc.tier import tier_of
from worksheets.compost.pages.closure import CLOSURE
from worksheets.compost.pages.folding import duty_sheet
from worksheets.compost.pages.plan import PLAN
from worksheets.compost.pages.recipes import RECIPES
from worksheets.compost.pages.sizing import SIZING
from worksheets.compost.records.plan import Letter
from worksheets.compost.rules import submittal
from worksheets.compost.rules.submittal import letter_exemption
from worksheets.compost.terms import Duty
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Engineer
from worksheets.shared.site.signatures import applicant_signs, engineer_signs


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
    if owes(book, Duty.SEAL).value:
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


LETTER = duty_sheet(
    "letter",
    "Cover letter",
    "NR 500.05",
    waiver=letter_exemption,
    short="Letter and signers",
    layout=layout,
    rules=rules_in(submittal),
)


CHECKLIST = Sheet("completeness", "Completeness checklist", "NR 502.12(13)", layout=checklist)
