"""The starting point for a later expansion: what was approved becomes what exists, and nothing stays certified."""

import uuid
from collections.abc import Sequence
from itertools import product
from typing import Any

from core.errors import InputError
from core.model.book import Book, Settings
from core.model.edits import Edit
from core.model.explanations import Explanation
from core.model.fields import Field
from core.model.filings import Filing
from core.model.records import Record
from core.rules.approvals import approved
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.facility import Permit
from worksheets.shared.site.structures import Stage, Structure
from worksheets.siting.records.application import Enclosures, HerdScope, Inventory, Maps
from worksheets.siting.records.approval import EarlierApproval, Ordinance, Project, Proposal
from worksheets.siting.records.deadlines import Outcome, Timeline
from worksheets.siting.records.odor import OdorChoices
from worksheets.siting.records.runoff import AnimalLot, Diversion, FeedStorage, Nonpoint
from worksheets.siting.records.setbacks import SetbackException, WaterCertification
from worksheets.siting.records.waste_and_nutrients import Answer, LandBase
from worksheets.siting.records.waste_storage import Transfers
from worksheets.storage.records.as_built import AsBuilt
from worksheets.storage.records.construction import Certification
from worksheets.storage.records.sources import WasteEstimate

_MADE_AFRESH: tuple[type[Record], ...] = (
    *(Filing, Explanation, Timeline, Enclosures, Maps, Inventory, HerdScope, SetbackException, WaterCertification),
    *(Answer, Certification, Transfers, Nonpoint, Diversion),
)
_ASKED_AGAIN: dict[type[Record], Sequence[Field[Any, Any]]] = {
    OdorChoices: (OdorChoices.voluntary, OdorChoices.neighbors_listed, OdorChoices.agrees),
    LandBase: (LandBase.change,),
    WasteEstimate: (WasteEstimate.all_listed,),
    Ordinance: (Ordinance.meets_stricter,),
    Permit: (Permit.same_facility,),
    Structure: (Structure.growth, Structure.new_liner),
    AnimalLot: [each for each in AnimalLot.fields.values() if each not in (AnimalLot.structure, AnimalLot.joins)],
    FeedStorage: (
        FeedStorage.no_discharge,
        FeedStorage.collected,
        FeedStorage.contained,
        FeedStorage.specifications,
        FeedStorage.drainfill,
        FeedStorage.tile,
    ),
}
"""In rows that also hold lasting facts: what was vouched for, or worked out, for the last proposal alone."""


def expansion_of(book: Book) -> list[Record]:
    """The records of a new workbook."""
    dates, units = book.form(Timeline), animal_units(book).value
    if dates.outcome.value is not Outcome.GRANTED or not approved(book, dates.decided).is_true or units is None:
        raise InputError("An expansion starts from an approved application. Enter the decision on the page “Dates”.")
    new = book.draft()
    edit = Edit(new, "").remove(*(row for kind in _MADE_AFRESH for row in new.rows(kind)))
    edit.set(new.form(Settings), Settings.identity, uuid.uuid4().hex).set(new.form(Settings), Settings.as_of, None)
    edit.set(new.form(Proposal), Proposal.project, Project.EXPANDED)
    name = f"Siting approval of {dates.decided.text}"
    edit.put(EarlierApproval.new(name=name, granted=dates.decided.value, animal_units=units, under_chapter=True))
    for kind, answers in _ASKED_AGAIN.items():
        for row, answer in product(new.rows(kind), answers):
            edit.set(row, answer, None)
    # A survey of the last alteration is not one of the next.
    for survey in new.where(AsBuilt, AsBuilt.of_alteration, True):
        edit.set(survey, AsBuilt.of_alteration, None)
    for structure in new.rows(Structure):
        if structure.stage.value is Stage.CLOSING:
            edit.remove(structure)
        elif structure.stage.value:
            edit.set(structure, Structure.stage, Stage.EXISTING)
    new.apply(edit.changes())
    return new.records()
