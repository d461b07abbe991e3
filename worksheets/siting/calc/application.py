"""Facts about the application that several worksheets use: its plans, applicant, permit and structures."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.model.records import inputs
from core.programs.evidence import Objection, shown_by, upheld
from core.values.choices import Choice
from core.values.logic import NO, Fact, Statement, all_of, answered, any_of, at_least, claimed
from core.values.traced import Traced
from worksheets.shared.site.animal_units import animal_units
from worksheets.shared.site.facility import Permit, Regime
from worksheets.shared.site.people import Applicant, Entity
from worksheets.shared.site.structures import Stage, Structure, standing
from worksheets.siting.calc.approval import is_granted
from worksheets.siting.calc.deadlines import filing_date
from worksheets.siting.law import ApplicationLaw
from worksheets.siting.records.application import OdorPlan, ResponsePlan, TrainingPlan

_ENDINGS = {
    **dict.fromkeys(("inc", "incorporated", "corp", "corporation"), Entity.CORPORATION),
    **dict.fromkeys(("llp", "lp", "partnership"), Entity.PARTNERSHIP),
    "llc": Entity.LLC,
    "cooperative": Entity.COOPERATIVE,
    "trust": Entity.TRUST,
}


def identity(applicant: Applicant) -> list[Traced[Any]]:
    described = [applicant.other_entity] if applicant.entity.is_(Entity.OTHER).is_true else []
    return [applicant.legal_name, applicant.entity, *described]


def entity_of_applicant(book: Book) -> Choice[Entity]:
    """The kind of business. An individual is in conflict with a legal name that ends as a company's does."""
    applicant = book.form(Applicant)
    words = re.findall(r"\w+", applicant.legal_name.text.casefold().replace(".", ""))
    named = _ENDINGS.get(words[-1]) if words and applicant.entity.is_(Entity.INDIVIDUAL).is_true else None
    return reconciled(book, applicant.entity, Choice(named), "the legal name")


def address(applicant: Applicant) -> list[Traced[Any]]:
    return [applicant.street, applicant.municipality, applicant.county, applicant.state, applicant.zip]


def is_not_yet_built(book: Book, structure: Structure) -> Fact:
    """Whether a structure that is listed as standing has a date of building that is still to come."""
    stands = structure.stage.value not in (None, Stage.NEW)
    return claimed(structure.built.after(book.as_of)) if stands else NO


def minor_alterations(book: Book) -> Sequence[Structure]:
    """The structures listed as minor alterations, and those listed as existing that grow or gain a liner."""
    return [
        each
        for each in standing(book)
        if each.stage.is_(Stage.MINOR).is_true
        or (each.is_existing.is_true and (each.growth.value or each.new_liner.is_true))
    ]


@derived
def training_plan_is_complete(book: Book) -> Fact:
    plan = book.form(TrainingPlan)
    return answered(*inputs(plan)) & at_least(plan.frequency, ApplicationLaw.of(book).training_frequency)


@derived
def response_plan_is_complete(book: Book) -> Fact:
    return answered(*inputs(book.form(ResponsePlan)))


@derived
def odor_plan_is_complete(book: Book) -> Fact:
    return answered(*inputs(book.form(OdorPlan)))


def _no_permit_held(book: Book) -> Iterator[Objection]:
    regime = book.form(Regime)
    return shown_by(book, regime, ~regime.permitted)


@derived
def permit_covers(book: Book) -> Fact:
    """Whether a WPDES permit is held for this facility and herd, so that it stands in for worksheets 3 to 5."""

    def covers(permit: Permit) -> Fact:
        large_enough = at_least(permit.animal_units, animal_units(book))
        held = upheld(book, permit.in_force, _no_permit_held) & is_granted(book, permit.issued, filing_date(book))
        return all_of(large_enough, held, permit.same_facility, answered(permit.number, permit.copy))

    permits = book.rows(Permit)
    return any_of(*map(covers, permits)) if permits else Statement(False, words="No WPDES permit is on record.")
