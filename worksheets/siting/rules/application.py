"""ATCP 51.30: what an application must contain, in the order of Appendix A's items."""

from collections.abc import Iterator, Sequence
from typing import Any

from core.model.book import Book, derived, has_rows
from core.model.conflicts import reconciled
from core.model.records import inputs
from core.programs.evidence import Objection, shown_by, upheld
from core.rules.declaring import rule
from core.rules.verdicts import Remedy, Status, Verdict, advise, complete, exemption, require, when, worst
from core.values.choices import Choice, Choices, Option
from core.values.logic import Fact, all_of, answered, asking_for, at_most, holds, more_than
from core.values.traced import Traced, filled
from worksheets.shared.law import ApprovalLaw, OdorLaw
from worksheets.shared.map.records import Layer, footprint, or_drawn, shapes_on
from worksheets.shared.objections import doubt
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.facility import Site
from worksheets.shared.site.neighbors import Neighbor
from worksheets.shared.site.people import Applicant, Entity, Owner
from worksheets.shared.site.structures import WASTE_KINDS, Kind, Stage, Structure, standing
from worksheets.siting.calc.application import (
    address,
    entity_of_applicant,
    identity,
    is_not_yet_built,
    minor_alterations,
    odor_plan_is_complete,
    response_plan_is_complete,
    training_plan_is_complete,
)
from worksheets.siting.calc.map_measures import facility
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.application import AreaMapItem, Inventory, Maps, OdorPlan, SiteMapItem
from worksheets.siting.records.approval import Ordinance, Proposal
from worksheets.siting.records.odor import SCORED_KINDS, OdorSource
from worksheets.siting.records.runoff import AnimalLot, FeedStorage
from worksheets.storage.calc.structures import is_as_enclosed_as_its_kind, storages
from worksheets.storage.records.sources import Leachate
from worksheets.storage.records.structures import Storage


@rule("siting.applicant", "ATCP 51.30(1)", "Items 1 to 5: the applicant", rests_on=ApplicationLaw.form_items)
def applicant_named(book: Book) -> Verdict:
    """The application must give the applicant's legal name, kind of business, contact person, phone and address."""
    applicant = book.form(Applicant)
    return complete(*identity(applicant), applicant.contact, applicant.phone, *address(applicant))


@rule("siting.owners", "ATCP 51.30(1)", "Item 6: principal owners or officers", rests_on=ApplicationLaw.form_items)
def owners_listed(book: Book) -> Verdict:
    """An applicant that is not an individual must list its principal owners or officers, each with a position, phone
    and address.
    """
    owners = book.rows(Owner)
    details = (field.of(owner) for owner in owners for field in Owner.fields.values())
    listed = worst(complete(has_rows(Owner, owners)), complete(*details))
    return when(~entity_of_applicant(book).is_(Entity.INDIVIDUAL), listed, "The applicant is an individual.")


@rule("siting.facility", "ATCP 51.30(1)", "Item 7: the facility and its location", rests_on=ApplicationLaw.form_items)
def facility_located(book: Book) -> Verdict:
    """The application must say where the facility is, whether it is new or expanded, and which local government is to
    decide.
    """
    location = inputs(book.form(Site), omit=[Site.name])
    return complete(book.form(Proposal).project, *location, book.form(Ordinance).government)


def _unlisted_structures(book: Book) -> Iterator[Objection]:
    for shape in shapes_on(book, Layer.STRUCTURE):
        unlisted = Fact(book.follow(shape.structure) is None, parts=(shape.structure,))
        yield from shown_by(book, shape, unlisted, "It is drawn, and is not listed.")
    for row in () if standing(book, Kind.FEED) else book.rows(Leachate):
        yield from shown_by(book, row, more_than(row.tons, 0), "Feed is stored, and no feed storage is listed.")


def _is_of_no_other_kind(book: Book, structure: Structure) -> Fact:
    """A “Parlor or other” escapes most rules, so it is in conflict with details that were entered for another kind."""
    code = book.slot(OdorSource, structure).code.value
    implied = [kind for kind in SCORED_KINDS if code and OdorLaw.generation.shipped.tagged(code, kind)]
    for kind, table in ((Kind.LOT, AnimalLot), (Kind.FEED, FeedStorage), (Kind.STORAGE, Storage)):
        implied += [kind for row in book.rows(table) if row.id == structure.id and not row.is_blank]
    kind_of = reconciled(book, structure.kind, Choice(next(iter(implied), None)), "its entries on worksheets 2 to 5")
    return holds(
        kind_of.is_(Kind.OTHER).is_true, kind_of, otherwise=f"{book.name(structure)} is listed as the wrong kind."
    )


@derived
def inventory_is_complete(book: Book) -> Fact:
    """Whether every structure is listed with its kind. Until then, a test of each one proves nothing."""
    structures = book.rows(Structure)
    described = answered(*(entry for each in structures for entry in (each.name, each.kind, each.stage)))
    enclosed = (is_as_enclosed_as_its_kind(book, each) for each in storages(book))
    others = (_is_of_no_other_kind(book, each) for each in standing(book, Kind.OTHER))
    listed = upheld(book, book.form(Inventory).all_listed, _unlisted_structures)
    return all_of(has_rows(Structure, structures), described, *enclosed, *others, listed)


def are_identified(book: Book, structures: Sequence[Structure]) -> Fact:
    """Whether the list is begun, and each of these has a name and a kind. One with no kind is on no worksheet."""
    entries = (entry for each in structures for entry in (each.name, each.kind))
    return answered(has_rows(Structure, book.rows(Structure)), *entries)


def _houses_the_herd(book: Book) -> Fact:
    described = book.rows(Structure) and all(each.kind.is_answer for each in book.rows(Structure))
    has_no_housing = (
        described and more_than(animal_units(book), 0).is_true and not standing(book, Kind.HOUSING, Kind.LOT)
    )
    return holds(not has_no_housing, otherwise="No housing or lot is listed for the herd.")


@rule("siting.structures", "ATCP 51.30(1)", "Every structure is listed once")
def structures_listed(book: Book) -> Verdict:
    """The application must show every livestock structure, with its kind and whether it is existing, new or altered.
    Headland also checks that each has its own name, and that the list has housing or a lot for the herd.
    """
    names = filled(each.name for each in book.rows(Structure))
    repeated = [name for name in names if len(book.called(Structure, name.text)) > 1]
    distinct = holds(not repeated, *repeated, otherwise=lambda: f"Two structures are named {repeated[0].text}.")
    unbuilt = (
        is_not_yet_built(book, each).said(f"{book.name(each)} does not stand yet: it is built {each.built.text}.")
        for each in book.rows(Structure)
    )
    sound = all_of(
        inventory_is_complete(book), distinct, _houses_the_herd(book), *(~each for each in unbuilt if each.is_true)
    )
    return require(sound, "List each structure once, under its own name, kind and status.")


@rule("siting.minor-alteration", "ATCP 51.01(40)", "An alteration is only minor", each=minor_alterations)
def minor_alteration(book: Book, structure: Structure) -> Verdict:
    """An alteration is minor only if waste storage gains no capacity and no new liner, and any other structure grows by
    no more than {ApprovalLaw.material_growth} in area, capacity or animal units.
    """
    law = ApprovalLaw.of(book)
    if structure.kind.is_(*WASTE_KINDS).is_true:
        minor = (at_most(structure.growth, 0) & ~structure.new_liner).resting_on(law.storage_alteration)
    else:
        minor = answered(structure.kind) & at_most(structure.growth, law.material_growth)
    remedy = Remedy("Mark it as substantially altered", [(structure, Structure.stage, Stage.ALTERED)])
    return require(minor, "That is a substantial alteration.", remedies=lambda: [remedy])


def _not_drawn(book: Book, attached: Traced[Any]) -> Iterator[Objection]:
    """Objects to what the map that Headland prints would lack. Headland cannot see into a map that is attached."""
    if attached.value or facility(book, None) is None:
        return
    if not shapes_on(book, Layer.CONTOUR):
        yield doubt("No contour is drawn. Draw them, or attach a map that has them.", attached)
    if attached.place and attached.place.field is Maps.area_map:
        for neighbor in book.rows(Neighbor):
            if footprint(book, neighbor) is None:
                yield doubt(f"{book.name(neighbor)} is not drawn. Draw it, or attach a map that has it.", attached)


def _shows_all(book: Book, entry: Traced[Any], shown: Choices[Option], items: type[Option]) -> Verdict:
    attached = or_drawn(entry, facility(book, None))
    if not (lacking := [item.label for item in items if item not in shown.ticked]):
        return require(answered(attached) & upheld(book, answered(shown), _not_drawn, entry))
    # An unticked box is a question not yet answered, so the list counts as blank until it is full.
    unticked = asking_for(shown)
    message = f"Not ticked: {'; '.join(lacking)}." if shown.ticked else ""
    return Verdict(Status.NEEDS_INPUT, answered(attached) & unticked, message=message)


@rule("siting.area-map", "ATCP 51.12(6)", "Item 9: area map", rests_on=ApplicationLaw.area_map)
def area_map(book: Book) -> Verdict:
    """The application must include an area map that shows everything listed in item 9 of the form."""
    maps = book.form(Maps)
    return _shows_all(book, maps.area_map, maps.area_map_shows, AreaMapItem)


@rule("siting.site-map", "ATCP 51.12(6)", "Item 10: site map", rests_on=ApplicationLaw.site_map)
def site_map(book: Book) -> Verdict:
    """The application must include a site map that shows everything listed in item 10 of the form."""
    maps = book.form(Maps)
    return _shows_all(book, maps.site_map, maps.site_map_shows, SiteMapItem)


@rule("siting.training-plan", "ATCP 51.30(1)", "Item 12: employee training plan", rests_on=ApplicationLaw.plan_topics)
def training_plan(book: Book) -> Verdict:
    """The application must include an employee training plan that covers every topic of item 12, with at least
    {ApplicationLaw.training_frequency.text} session a year.
    """
    return require(training_plan_is_complete(book), "Hold the training more often.")


@rule("siting.response-plan", "ATCP 51.30(1)", "Item 13: incident response plan", rests_on=ApplicationLaw.plan_topics)
def response_plan(book: Book) -> Verdict:
    """The application must include an environmental incident response plan that covers every incident, contact and
    procedure of item 13.
    """
    return require(response_plan_is_complete(book))


@rule("siting.odor-plan", "ATCP 51.30(1)", "Item 14: odor management plan", rests_on=ApplicationLaw.plan_topics)
def odor_plan(book: Book) -> Verdict:
    """An odor management plan is optional, but one that is included must cover every topic of item 14."""
    return when(
        book.form(OdorPlan).included, require(odor_plan_is_complete(book)), "It is optional, and none is included."
    )


def permit_exemption(covers: Fact, worksheet: str) -> Verdict:
    return exemption(covers, f"The WPDES permit stands in for {worksheet}.", f"{worksheet.capitalize()} is required.")


@rule("siting.signer", "ATCP 51.30(1)", "The person who signs", rests_on=ApplicationLaw.form_items)
def signer_named(book: Book) -> Verdict:
    """The application must give the name and title of the person who signs for the applicant."""
    applicant = book.form(Applicant)
    return complete(applicant.signer, applicant.signer_title)


@rule("siting.duplicates", "ATCP 51.30(3)", "Duplicate copies")
def duplicates(book: Book) -> Verdict | None:
    """A local government may ask for no more than {ApprovalLaw.most_duplicates} duplicates of the application."""
    too_many = more_than(book.form(Ordinance).duplicates, ApprovalLaw.of(book).most_duplicates)
    return advise(too_many, "The local government may not require this many.")


@rule("siting.fee", "ATCP 51.30(4)", "Application fee")
def fee(book: Book) -> Verdict | None:
    """A local government may charge no more than ${ApprovalLaw.most_fee.text} for an application."""
    too_high = more_than(book.form(Ordinance).fee, ApprovalLaw.of(book).most_fee)
    return advise(too_high, "The local government may not charge this much.")
