"""My practice: the user's firm, people and liner criteria, kept in the data folder and copied into workbooks."""

import base64
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from typing import Any

import pydantic

from core.errors import InputError
from core.files.attachments import Attachment, digest
from core.files.disk import data_folder, read_file, write_user_file
from core.limits import MEGABYTE
from core.model.book import Book, Settings, folded
from core.model.edits import Edit
from core.storage.exchange import Content, invalid, json_bytes
from core.storage.json_text import read_json
from core.storage.versions import FORMAT_VERSION
from core.values.traced import Place
from worksheets.shared.site.mentions import (
    Detail,
    Mention,
    is_respelling,
    mention_at,
    people_named,
    renaming,
    same_person,
)
from worksheets.shared.site.practice import ROLE_NAMED_BY, Firm, Person, Role, entries_for
from worksheets.siting.program import SITING
from worksheets.storage.records.soils import LinerCriteria

FORMAT = "headland-practice"
_OWN_FILE = "practice.json"
_LARGEST_FILE = 20 * MEGABYTE


@dataclass(frozen=True)
class Practice:
    firm: Firm = field(default_factory=Firm.new)
    people: Sequence[Person] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The logo, by its digest."""
    criteria: Sequence[LinerCriteria] = ()
    problem: str = ""
    """Why the stored practice cannot be read. This one is then empty."""

    def people_who_are(self, role: Role) -> list[Person]:
        return [each for each in self.people if role in (each.roles.value or ())]

    def with_logo(self, png: bytes | None) -> "Practice":
        files = {digest(png): png} if png else {}
        logo = tuple(Attachment(name="logo.png", kind="image", sha256=sha256) for sha256 in files)
        return replace(self, firm=self.firm.with_value(Firm.logo, logo or None), files=files)

    def heading(self, content: Content) -> Content:
        """The content of a new workbook, under any letterhead, and with the liner criteria if it has none."""
        records = [*content.records, *(self.criteria if _lacks_criteria(content) else ())]
        if not self.firm.is_blank:
            records = [*(each for each in records if not isinstance(each, Firm)), self.firm]
        return Content.of(records, {**content.files, **self.files}.__getitem__, content.history)

    def letterhead_edit(self, book: Book) -> Edit:
        """Give the workbook this letterhead in place of its own. An empty practice takes the workbook's away."""
        edit = Edit(book, "Remove the letterhead" if self.firm.is_blank else "Use my letterhead")
        for each in Firm.fields.values():
            edit.set(book.form(Firm), each, each.raw(self.firm))
        edit.files |= self.files
        return edit

    def criteria_edit(self, book: Book) -> Edit:
        """Give the workbook these liner criteria, in place of any of the same names."""
        edit, own = Edit(book, "Use my liner criteria"), _by_name(book.rows(LinerCriteria))
        for name, criteria in _by_name(self.criteria).items():
            edit.put(LinerCriteria(own[name].id, criteria.values) if name in own else LinerCriteria.of(criteria.values))
        return edit

    def with_criteria_of(self, book: Book) -> "Practice":
        """This practice, with the workbook's liner criteria in place of any of the same names."""
        theirs = {name: LinerCriteria.of(each.values) for name, each in _by_name(book.rows(LinerCriteria)).items()}
        return replace(self, criteria=list((_by_name(self.criteria) | theirs).values()))

    def offers(self, book: Book, place: Place) -> dict[str, Callable[[], Edit]]:
        """Those who can be named at this place, each with the edit that does it.

        Only a contact may be either the client's person or the firm's.
        """
        assert place.field
        if (mention := mention_at(book, place.field)) is None:
            own = self.people_who_are(ROLE_NAMED_BY[place.field])
            return {each.name.text: partial(self.naming_edit, book, place, each) for each in own}
        is_contact = Detail.PHONE in mention.details and Detail.TITLE not in mention.details
        phones = {each.name.text: each.phone.value or self.firm.phone.value for each in self.people if is_contact}
        named = mention.name.of(place.record).text
        return {
            name: partial(_mentioning_edit, book, place, mention, name, phone)
            for name, phone in (dict.fromkeys(people_named(book)) | phones).items()
            if name and not same_person(name, named)
        }

    def naming_edit(self, book: Book, place: Place, person: Person) -> Edit:
        """Name the person at this place, with the details that go under their signature."""
        assert place.field
        edit = Edit(book, f"Pick {person.name.text} for “{place.field.label}”")
        for each, value in entries_for(place.field, person, self.firm).items():
            edit.set(place.record, each, value)
        return edit


def _by_name(criteria: Sequence[LinerCriteria]) -> dict[str, LinerCriteria]:
    return {folded(each.name.text): each for each in criteria if each.name.text}


def adds_criteria(some: Sequence[LinerCriteria], to: Sequence[LinerCriteria]) -> bool:
    """Whether copying some liner criteria over others would add to them or change them."""
    held = _by_name(to)
    return any(name not in held or held[name].values != each.values for name, each in _by_name(some).items())


def _lacks_criteria(content: Content) -> bool:
    programs = (each.programs.value or () for each in content.records if isinstance(each, Settings))
    has_storage = any(SITING.name in each for each in programs)
    return has_storage and not any(isinstance(each, LinerCriteria) for each in content.records)


def _mentioning_edit(book: Book, place: Place, mention: Mention, name: str, phone: str | None) -> Edit:
    edit = Edit(book, f"Pick {name} for “{mention.name.label}”")
    for entry in renaming(book, mention, place.record, mention.name.of(place.record).text, name):
        edit.set(*entry)
    return edit.set(place.record, mention.details[Detail.PHONE], phone) if phone else edit


def typed_over_edit(book: Book, place: Place, before: str) -> Edit:
    """Take the last person's details from under a name that has been typed over with somebody else's."""
    assert place.field
    edit, name = Edit(book, f"Clear the details of {before}"), place.field.of(place.record).text
    if not (before and name) or is_respelling(before, name):
        return edit
    if mention := mention_at(book, place.field):
        for entry in renaming(book, mention, place.record, before, name):
            edit.set(*entry)
    else:
        for each, value in entries_for(place.field, Person.new(name=name), Firm.new()).items():
            edit.set(place.record, each, value)
    return edit


def logo_from(name: str, content: bytes) -> bytes:
    """A small PNG of a picture's visible pixels, so that nothing else in the user's file reaches a workbook."""
    from core.files.rasters import logo_pixels

    if content.startswith(b"%PDF-"):
        raise InputError(f"{name} is a PDF. Save the logo as a PNG or JPEG picture, and choose that.")
    if (pixels := logo_pixels(name, content)) is None:
        raise InputError(f"{name} would be invisible on white paper. Choose a version of the logo that is not white.")
    pixels.save(png := BytesIO(), "PNG")
    return png.getvalue()


class _Stored(pydantic.BaseModel, extra="forbid", defer_build=True):
    format: str
    version: int
    firm: dict[str, Any]
    people: list[dict[str, Any]]
    criteria: list[dict[str, Any]] = []
    logo: pydantic.Base64Bytes | None = None


def _parse(content: bytes, name: str) -> Practice:
    try:
        stored = _Stored.model_validate(read_json(content, name, FORMAT, "a file of My practice"))
        people, criteria = map(Person.from_json, stored.people), map(LinerCriteria.from_json, stored.criteria)
        practice = Practice(Firm.from_json(stored.firm), list(people), criteria=list(criteria))
    except ValueError as error:
        raise invalid(name, "", error) from error
    if not (checked := practice.with_logo(stored.logo)).firm.same_as(practice.firm):
        raise InputError(f"{name} lacks its logo, or holds a damaged copy.")
    return checked


def my_practice() -> Practice:
    """The user's practice. One that cannot be read holds up no other work: it is empty, and says why."""
    path = data_folder() / _OWN_FILE
    try:
        return _parse(read_file(path, _LARGEST_FILE), str(path)) if os.path.exists(path) else Practice()  # noqa: PTH110
    except InputError as error:
        return Practice(problem=f"My practice cannot be used. {error}")


def keep_practice(practice: Practice) -> None:
    """Save the practice. A stored one that cannot be read is first copied beside it, so that it can still be mended."""
    if my_practice().problem:
        damaged = read_file(data_folder() / _OWN_FILE, _LARGEST_FILE)
        write_user_file(f"practice damaged {digest(damaged)[:8]}.json", damaged)
    document = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "firm": practice.firm.to_json(),
        "people": [each.to_json() for each in practice.people],
        "criteria": [each.to_json() for each in practice.criteria],
        "logo": next((base64.b64encode(png).decode() for png in practice.files.values()), None),
    }
    write_user_file(_OWN_FILE, json_bytes(document))
