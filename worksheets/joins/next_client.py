"""What “New client like this one” keeps. Only an entry that is listed here is ever carried over."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import pydantic

from core.errors import InputError
from core.model.book import Book
from core.model.fields import Field, TextField
from core.model.records import Form, Record
from core.model.writing import PassageField
from worksheets.compost.records.plan import Narrative
from worksheets.joins.client_names import ClientNames
from worksheets.shared.site.facility import Site, Storm
from worksheets.shared.site.mentions import same_person
from worksheets.shared.site.people import Applicant, Engineer, Owner, Planner
from worksheets.shared.site.practice import Firm
from worksheets.siting.records.application import OdorPlan, ResponsePlan, TrainingPlan
from worksheets.siting.records.approval import Ordinance
from worksheets.spreading.records.rotations import Rotation, RotationYear
from worksheets.storage.records.climate import Climate
from worksheets.storage.records.maintenance import MaintenancePlan, Task
from worksheets.storage.records.soils import LinerCriteria

Entries: TypeAlias = Sequence[Field[Any, Any]]


class PlanTexts(NamedTuple):
    form: type[Form]
    fields: Entries


def _named(form: type[Record], names: str) -> Entries:
    return [form.fields[name] for name in names.split()]


_PRACTICE: Mapping[type[Form], Entries] = {
    Firm: _named(Firm, "name address phone logo"),
    Planner: _named(Planner, "name credential other_credential firm address phone"),
    Engineer: _named(Engineer, "name credential license firm address"),
}
_PLACE: Mapping[type[Form], Entries] = {
    Ordinance: _named(
        Ordinance,
        "government requires_approval own_threshold threshold threshold_zoned threshold_adopted stricter "
        "stricter_standards line_setback road_setback storage_setback fee duplicates",
    ),
    Site: [Site.county],
    Climate: [Climate.county],
    Storm: [Storm.depth, Storm.source],
}
_CRITERIA = "name liner edition source fines plasticity thickness saturation bedrock well karst option"
_FREE_TEXT = (Ordinance.stricter_standards, Storm.source)
_MAINTENANCE = [*_named(MaintenancePlan, "emptying safety emergency closure"), Task.work]
PLANS = {
    name: PlanTexts(form, _named(form, fields))
    for name, form, fields in (
        ("training", TrainingPlan, "nutrients odor runoff handling safety incidents jobs format frequency attendance"),
        (
            "response",
            ResponsePlan,
            "overflow failure transport movement mortality complaints emergency recording reporting",
        ),
        ("odor", OdorPlan, "conflict dust leachate water carcasses"),
        (
            "compost",
            Narrative,
            "preparation ratio temperature moisture oxygen ph stability aerobic upsets vehicles equipment markets "
            "specifications residue pad sampling amending",
        ),
    )
} | {"maintenance": PlanTexts(MaintenancePlan, _MAINTENANCE)}
"""The texts that say how things are done. Those that describe one site, its people or its neighbors are left out.

`Task.work` stands for the whole list of tasks, with their intervals.
"""


def _tasks(book: Book, names: ClientNames) -> list[dict[str, Any]]:
    rows = (row.values for row in book.rows(Task) if row.values)
    return [{name: _without(names, Task.fields[name], value) for name, value in row.items()} for row in rows]


def plan_texts(book: Book) -> dict[Field[Any, Any], Any]:
    """Each written text that could be carried, as the next client would get it."""
    names = ClientNames(book)
    texts = {
        field: _without(names, field, value)
        for form, fields in PLANS.values()
        for field in fields
        if field is not Task.work and (value := field.raw(book.form(form))) is not None
    }
    if tasks := _tasks(book, names):
        texts[Task.work] = "".join(f"\n{' · '.join(row[name] for name in Task.fields if name in row)}" for row in tasks)
    return texts


def place_entries(book: Book) -> dict[Field[Any, Any], Any]:
    """The ordinance and the county's facts, which hold only for a client in the same place."""
    names = ClientNames(book)
    return {
        field: _without(names, field, value) if field in _FREE_TEXT else value
        for form, fields in _PLACE.items()
        for field in fields
        if (value := field.raw(book.form(form))) is not None
    }


def carried(book: Book, *, same_place: bool, texts: Collection[Field[Any, Any]]) -> Iterator[Record]:
    """The records that a new workbook starts with, besides its `Settings`."""
    names = ClientNames(book)
    kept = {field: value for field, value in plan_texts(book).items() if field in texts}
    kept |= place_entries(book) if same_place else {}
    for form, fields in _PRACTICE.items():
        if not _is_the_clients_own(book, record := book.form(form)):
            kept |= {field: value for field in fields if (value := field.raw(record)) is not None}
    for form in (*_PRACTICE, *_PLACE, *(plan.form for plan in PLANS.values())):
        if values := {name: kept[field] for name, field in form.fields.items() if field in kept}:
            yield form.of(values)
    if Task.work in kept:
        yield from map(Task.of, _tasks(book, names))
    yield from _rotations(book, names)
    for criteria in book.rows(LinerCriteria):
        entered = ((field, field.raw(criteria)) for field in _named(LinerCriteria, _CRITERIA))
        yield LinerCriteria.of(
            {each.name: _without(names, each, value) for each, value in entered if value is not None}
        )


def _rotations(book: Book, names: ClientNames) -> Iterator[Record]:
    """Their crops and tillage. A yield goal belongs to one farm's ground."""
    for rotation in book.rows(Rotation):
        if name := rotation.name.value:
            yield (copy := Rotation.of({"name": _without(names, Rotation.name, name)}))
            for year in book.where(RotationYear, RotationYear.rotation, rotation.id):
                yield RotationYear.of({**year.only(("number", "crop", "tillage")).values, "rotation": copy.id})


def _is_the_clients_own(book: Book, record: Form) -> bool:
    """A planner or an engineer who is the operator or an owner is no part of the practice."""
    if not isinstance(record, Planner | Engineer):
        return False
    applicant = book.form(Applicant)
    theirs = (applicant.legal_name, applicant.signer, *(owner.name for owner in book.rows(Owner)))
    is_operator = isinstance(record, Planner) and record.is_operator.is_true
    is_staff = any(same_person(record.firm.text, each.text) for each in (applicant.legal_name, book.form(Site).name))
    return is_operator or is_staff or any(same_person(record.name.text, each.text) for each in theirs)


def _without(names: ClientNames, field: Field[Any, Any], value: Any) -> Any:
    try:
        if isinstance(field, PassageField):
            return field.valid(names.out_of_prose(value).model_dump())
        return field.valid(names.out_of_text(value)) if isinstance(field, TextField) else value
    except pydantic.ValidationError as error:
        raise InputError(f"“{field.label}” is too long to carry over with gaps for the client's names.") from error
