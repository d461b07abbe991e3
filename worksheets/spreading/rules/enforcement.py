"""NR 151.09: whether a cropland standard can be enforced on a field, and, apart from that, whether it is met."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from core.model.book import Book
from core.rules.approvals import approved
from core.rules.checking import rule_findings
from core.rules.declaring import Rule, rule, rules_in
from core.rules.logs import Log
from core.rules.verdicts import Status, Verdict, advise, complete
from core.values.logic import Fact, answered, at_least, claimed, on_record, pick
from worksheets.shared.land.fields import CropField
from worksheets.shared.law import CroplandLaw
from worksheets.spreading.records.notices import Case, Cropland, Standard
from worksheets.spreading.records.winter import Stack
from worksheets.spreading.rules import bedrock, entries, fields, nrcs590, nrcs590_2015, nrcs590_phosphorus, plan, stacks
from worksheets.spreading.rules.logs import FERTILIZER, MANURE


def all_cases(book: Book) -> Sequence[Case]:
    return book.rows(Case)


class _Ground(NamedTuple):
    """One ground on which a standard can be enforced."""

    holds: Fact
    citation: str
    words: str


def _grounds(book: Book, case: Case) -> list[_Ground]:
    share = CroplandLaw.of(book).cost_share.number
    required_share = pick(claimed(case.hardship), share("hardship"), share("usual"))
    offered = on_record(case.offer) & at_least(case.offer, required_share)
    by_storage_permit = case.standard.is_(Standard.NUTRIENTS) & claimed(case.storage_permit)
    return [
        _Ground(case.cropland.is_(Cropland.NEW), "NR 151.09(3)(d)", "it is new cropland"),
        _Ground(case.once_met, "NR 151.09(3)(b)", "it was once met, and must stay so"),
        _Ground(~case.eligible, "NR 151.09(3)(c)2.", "the remedy has no eligible costs"),
        _Ground(by_storage_permit, "NR 151.09(3)(c)3.", "a storage permit requires the plan"),
        _Ground(
            offered & approved(book, case.notice), "NR 151.09(3)(c)1.", "cost sharing was offered and notice given"
        ),
    ]


@rule("spreading.enforceable", "NR 151.09(3)", "Whether a standard is enforceable", each=all_cases)
def enforceable(book: Book, case: Case) -> Verdict:
    """A cropland standard can be enforced on new cropland, where it was once met, where the remedy has no eligible
    costs, or where a storage permit requires the plan. Otherwise it takes notice and an offer to share at least
    {CroplandLaw.cost_share[usual]} of the cost, or {CroplandLaw.cost_share[hardship]} in hardship.

    Either answer is only advice, because DNR or the municipality makes the determination.
    """
    grounds = _grounds(book, case)
    found = next((each for each in grounds if each.holds.is_true), None)
    if found and answered(case.field, case.standard).is_true:
        message = f"Enforceable: {found.words}."
        return Verdict(Status.ADVICE, answered(found.holds), message=message, citation=found.citation)
    known = complete(case.field, case.standard, *(each.holds for each in grounds))
    if known.status is not Status.MET:
        return known
    message = "Not enforceable until enough cost sharing is offered and notice is given."
    return Verdict(Status.ADVICE, known.test, message=message, citation="NR 151.09(3)(c)1.")


@rule("spreading.notice-period", "NR 151.09(5)(b)2.", "The time that a notice allows", each=all_cases)
def notice_period(book: Book, case: Case) -> Verdict | None:
    """A notice allows from {CroplandLaw.compliance_period[least]} to {CroplandLaw.compliance_period[most]} to comply,
    except for an imminent threat or by an extension.
    """
    period = CroplandLaw.of(book).compliance_period
    shortest, longest = period.number("least"), period.number("most")
    if early := advise(case.notice.after(book.as_of), "The notice is dated in the future, so it is not yet given."):
        return early
    outside = case.due.before(case.notice.plus(shortest)) | case.due.after(case.notice.plus(longest))
    return advise(
        outside, f"A notice allows {shortest} to {longest}, except for an imminent threat or by an extension."
    )


_RULES_OF: Mapping[Standard, Collection[Rule]] = {
    Standard.EROSION: {fields.tolerable_loss},
    Standard.TILLAGE: {plan.banks},
    Standard.P_INDEX: {fields.p_index_average, fields.p_index_year, plan.banks},
    Standard.NUTRIENTS: {
        fields.described,
        fields.tested,
        entries.entry,
        entries.fertilizer_entry,
        entries.crop_year,
        entries.fertilizer_crop_year,
        entries.field_records,
        *rules_in(nrcs590, nrcs590_2015, nrcs590_phosphorus),
    },
    Standard.BEDROCK: {*rules_in(bedrock), plan.wells, plan.borings, stacks.stack_bedrock},
}
"""The rules that make up each standard. The plan has a part under two of them, and is taken by itself."""
_LOGS: Sequence[Log[Any]] = (fields.FIELD_CHECKS, MANURE, FERTILIZER)


def _is_open(book: Book, farm_rule: Rule) -> bool:
    return any(finding.status.is_open for finding in rule_findings(book, farm_rule))


def _statuses_on(book: Book, field: CropField) -> Iterator[tuple[Rule, Status]]:
    """The findings that bear on this field, other than the plan's."""
    own_stacks = book.where(Stack, Stack.field, field.id)
    found = [
        *(finding for log in _LOGS for finding in log.flagged(book, field)),
        *rule_findings(book, plan.wells),
        *rule_findings(book, plan.borings),
        *(finding for finding in rule_findings(book, stacks.stack_bedrock) if finding.subject in own_stacks),
    ]
    yield from ((finding.rule, finding.status) for finding in found)
    if _is_open(book, plan.banks):
        yield plan.banks, plan.banks_on_one_field(book, field).status


def _status_of_the_plan(book: Book, field: CropField, standards: Collection[Standard]) -> Status:
    """Each part of the plan counts against its own standard."""
    if not _is_open(book, plan.has_a_plan):
        return Status.MET
    parts = plan.plan_on_one_field(book, field)
    under = {Standard.NUTRIENTS: parts.nutrients, Standard.BEDROCK: parts.bedrock}
    statuses = (under[each].status for each in standards if each in under)
    return min(statuses, key=lambda status: status.rank, default=Status.MET)


def status_under(book: Book, field: CropField, standard: Standard) -> Status | None:
    """How the field stands under one cropland standard, or None if its records do not test that standard."""
    standards = {standard}
    if standard is Standard.BEDROCK and field.silurian.is_true:
        # NR 151.075(4) takes in the nutrient management plan and NRCS 590.
        standards.add(Standard.NUTRIENTS)
    rules = {each for part in standards for each in _RULES_OF[part]}
    statuses = [status for each, status in _statuses_on(book, field) if each in rules]
    worst_status = min([*statuses, _status_of_the_plan(book, field, standards)], key=lambda status: status.rank)
    if worst_status.is_open:
        return worst_status
    is_tested = any(each in _RULES_OF[standard] for log in _LOGS for each in log.complying(book, field))
    return Status.MET if is_tested and not any(log.has_unchecked(book, field) for log in _LOGS) else None
