"""NR 243.14(5)(b): a permitted CAFO's manure on soil that tests high in phosphorus."""

from operator import attrgetter

from core.model.book import Book
from core.model.views import derived_of_view
from core.rules.approvals import approved
from core.rules.verdicts import Verdict, complete, require, worst
from core.values.logic import Fact, at_least
from worksheets.spreading.calc.field_conditions import FieldConditions, span
from worksheets.spreading.calc.manure_applications import ManureApplication, of_manure
from worksheets.spreading.calc.phosphorus import cafo_p_index, cafo_phosphate_limit, open_cafo_periods
from worksheets.spreading.rules.limits import p_index_within, within_limit, without_approval
from worksheets.spreading.rules.logs import CAFO, MANURE

_MANURE_PHOSPHATE = of_manure(attrgetter("phosphate"))


def _tests_high(application: ManureApplication) -> Fact:
    return at_least(application.soil_test.phosphorus, application.conditions.nr243.phosphorus.number("high"))


def _within_share_of_removal(application: ManureApplication, years: range, begun: int) -> Verdict:
    applied = application.total_for(years, _MANURE_PHOSPHATE, f"P₂O₅ from manure, {span(years)}")
    return within_limit(application, applied, cafo_phosphate_limit(application.conditions, begun))


@derived_of_view
def within_cafo_p_index(conditions: FieldConditions, year: int) -> Verdict:
    """Met where the average P Index over NR 243's period keeps to its limit."""
    index = cafo_p_index(conditions, year)
    return p_index_within(index, conditions.nr243.most_p_index, "No manure may go on until it is lower.")


@MANURE.rule("spreading.cafo-phosphorus", "NR 243.14(5)(b)", "Manure on soil high in phosphorus", CAFO, _tests_high)
def high_soil_phosphorus(book: Book, application: ManureApplication) -> Verdict:
    """Where soil tests {CafoLaw.phosphorus[high]} of phosphorus or more, a CAFO's manure may supply at most
    {CafoLaw.phosphorus[share]} of what the crops remove over the rotation or {CafoLaw.phosphorus[period]}, whichever is
    shorter, at an average P Index of at most {CafoLaw.most_p_index}. At {CafoLaw.phosphorus[banned]} or more, it also
    needs DNR's approval first.
    """
    conditions, soil_phosphorus = application.conditions, application.soil_test.phosphorus
    if soil_phosphorus.is_blank:
        return complete(soil_phosphorus)
    periods = open_cafo_periods(conditions, application.year)
    within_limits = worst(
        *(_within_share_of_removal(application, years, begun) for years, begun in periods.items()),
        within_cafo_p_index(conditions, application.year),
    )
    needs_approval = at_least(soil_phosphorus, conditions.nr243.phosphorus.number("banned"))
    if needs_approval.is_false:
        return within_limits.under("NR 243.14(5)(b)1.")
    approval = require(
        approved(book, application.field.high_p_approval, by=application.day) | ~needs_approval,
        "Show DNR that delivery of phosphorus will not rise, and have its approval first.",
        otherwise=without_approval(application),
    )
    return worst(within_limits, approval).under("NR 243.14(5)(b)2.")
