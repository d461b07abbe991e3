"""The Cover letter page: the letter that goes with the plan under NR 500.05, and who signs it."""

from collections.abc import Iterator

from core.layout.blocks import Block, Prose, Section
from core.model.book import Book
from worksheets.compost.calc.duties import owes
from worksheets.compost.calc.materials import yearly_tons
from worksheets.compost.calc.tier import tier_of
from worksheets.compost.pages.folding import duty_sheet
from worksheets.compost.records.plan import Letter
from worksheets.compost.rules import submittal
from worksheets.compost.rules.submittal import letter_exemption
from worksheets.compost.terms import Duty
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant, Engineer, engineer_details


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
    if owes(book, Duty.SEAL).is_true:
        yield Section("Certification", [letter.certification], citation="NR 500.05(4)(a)")
        engineer = book.form(Engineer)
        yield Section("Engineer", [*engineer_details(engineer), engineer.checked_by], printed=False)


LETTER = duty_sheet(
    "letter",
    "Cover letter",
    "NR 500.05",
    waiver=letter_exemption,
    short="Letter and signers",
    layout=layout,
    rules=[submittal.cover_letter, submittal.site_inspection, submittal.engineers_certification],
)
