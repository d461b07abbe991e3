"""What the applicant's entries take from each other, and from the facility's address."""

from collections.abc import Iterator
from functools import partial

from core.layout.blocks import Action
from core.model.book import Book
from core.model.fields import TextField
from core.model.stand_ins import by_default
from core.rules.verdicts import Remedy
from core.values.texts import Text
from core.values.traced import Traced
from worksheets.shared.site.facility import Site
from worksheets.shared.site.mentions import Detail, Mention, mentioned, people_named, same_person
from worksheets.shared.site.people import Applicant, Entity, Owner

CONTACT = Mention(Applicant, Applicant.contact, {Detail.PHONE: Applicant.phone, Detail.EMAIL: Applicant.email})
_SIGNER = Mention(Applicant, Applicant.signer, {Detail.TITLE: Applicant.signer_title})
_OWNER = Mention(Owner, Owner.name, {Detail.PHONE: Owner.phone, Detail.TITLE: Owner.position})
_HOME_STATE = "WI"


def owners_to_add(book: Book) -> Iterator[Action]:
    """A button for each person who is named elsewhere, and is not among the owners."""
    for name in people_named(book):
        if not any(same_person(name, owner.name.text) for owner in book.rows(Owner)):
            yield Action(Remedy(f"Add {name} as an owner or officer", [(Owner.of({}), Owner.name, name)]))


def _individual(book: Book, applicant: Applicant) -> Traced[str] | None:
    if applicant.entity.value is not Entity.INDIVIDUAL:
        return None
    return Text(applicant.legal_name.value, parts=(applicant.legal_name, applicant.entity))


def _signing_for_oneself(book: Book, applicant: Applicant) -> Traced[str] | None:
    if (own := _individual(book, applicant)) is None or not same_person(own.text, applicant.signer.text):
        return None
    return Text("Applicant", "an individual signs as the applicant", (own, applicant.signer))


def _at_the_facility(part: TextField, book: Book, applicant: Applicant) -> Traced[str] | None:
    if not applicant.at_facility.is_true:
        return None
    entry = part.of(book.form(Site))
    return Text(entry.value, parts=(entry, applicant.at_facility))


def _state(book: Book, applicant: Applicant) -> Traced[str] | None:
    return (
        Text(_HOME_STATE, "the facility's state", (applicant.at_facility,)) if applicant.at_facility.is_true else None
    )


def _business_address(book: Book, owner: Owner) -> Traced[str] | None:
    """The business's contact person is reached at the business."""
    applicant = book.form(Applicant)
    if not same_person(owner.name.text, applicant.contact.text):
        return None
    street, town, state, code = parts = applicant.street, applicant.municipality, applicant.state, applicant.zip
    if not all(each.is_answer for each in parts):
        return None
    address = f"{street.text}, {town.text}, {state.text} {code.text}"
    return Text(address, "the business address", (*parts, owner.name, applicant.contact))


APPLICANT_STAND_INS = (
    *(each for mention in (CONTACT, _OWNER, _SIGNER) for each in mentioned(mention)),
    by_default(Applicant.contact, _individual),
    by_default(Applicant.signer, _individual),
    by_default(Applicant.signer_title, _signing_for_oneself),
    by_default(Applicant.street, partial(_at_the_facility, Site.street)),
    by_default(Applicant.municipality, partial(_at_the_facility, Site.municipality)),
    by_default(Applicant.county, partial(_at_the_facility, Site.county)),
    by_default(Applicant.zip, partial(_at_the_facility, Site.zip)),
    by_default(Applicant.state, _state),
    by_default(Owner.address, _business_address),
)
