"""NRCS 590's two phosphorus strategies, which both editions share: the P Index, and soil test phosphorus."""

from core.model.book import Book
from core.model.views import derived_of_view
from core.rules.verdicts import Verdict, either, not_applicable, require
from core.values.logic import at_least
from worksheets.spreading.calc.applications import PHOSPHATE, FertilizerApplication, NutrientApplication
from worksheets.spreading.calc.field_conditions import FieldConditions, span
from worksheets.spreading.calc.manure_applications import ManureApplication
from worksheets.spreading.calc.phosphorus import average_p_index, rotation_phosphate_limit, rotation_share
from worksheets.spreading.records.farm import Strategy
from worksheets.spreading.rules.limits import p_index_within, within_limit
from worksheets.spreading.rules.logs import FERTILIZER, MANURE
from worksheets.spreading.rules.nrcs590 import cited_to_edition


@derived_of_view
def within_rotation_p_index(conditions: FieldConditions, year: int) -> Verdict:
    """The P Index strategy, which is met where the rotation's average keeps to its limit."""
    index = average_p_index(conditions, conditions.field.p_index, conditions.rotation(year))
    return p_index_within(index, conditions.edition_2015.most_p_index, "No phosphorus until it is lower.")


def _within_soil_test_limit(application: NutrientApplication) -> Verdict:
    """The soil test strategy, which holds the rotation's P₂O₅ to a share of removal once the soil tests high."""
    conditions, soil_phosphorus = application.conditions, application.soil_test.phosphorus
    limited = at_least(soil_phosphorus, conditions.edition_2015.phosphorus.number("balance"))
    if not limited.value:
        return require(~limited)
    years, share = conditions.rotation(application.year).years, rotation_share(conditions, soil_phosphorus)
    applied = application.total_for(years, PHOSPHATE, f"P₂O₅ from all sources, {span(years)}")
    return within_limit(application, applied, rotation_phosphate_limit(conditions, application.year, share))


def _by_the_plans_strategy(application: NutrientApplication) -> Verdict:
    conditions, strategy = application.conditions, application.conditions.plan.strategy
    match strategy.value:
        case Strategy.INDEX:
            verdict = within_rotation_p_index(conditions, application.year)
        case Strategy.SOIL_TEST:
            verdict = _within_soil_test_limit(application)
        case _:
            by_index = within_rotation_p_index(conditions, application.year)
            verdict = either(strategy.is_(Strategy.INDEX), by_index, _within_soil_test_limit(application))
    return cited_to_edition(conditions, verdict, "NRCS 590 (2005) V.C.2; NRCS 590 (2015)")


@MANURE.rule("spreading.phosphorus", "NRCS 590 (2015)", "Phosphorus over the rotation")
def phosphorus(book: Book, application: ManureApplication) -> Verdict:
    """Under the P Index strategy, manure may go only where the rotation's P Index averages {Standard2015.most_p_index}
    or less. Under the soil test strategy, the rotation's P₂O₅ is held to what its crops remove where the soil tests
    {Standard2015.phosphorus[balance]} or more, and to {Standard2015.phosphorus[share]} of that where it tests above
    {Standard2015.phosphorus[drawdown]}.
    """
    return _by_the_plans_strategy(application)


@FERTILIZER.rule("spreading.fertilizer-phosphorus", "NRCS 590 (2015)", "Fertilizer phosphorus over the rotation")
def fertilizer_phosphorus(book: Book, application: FertilizerApplication) -> Verdict:
    """Under the P Index strategy, phosphorus fertilizer may go only where the rotation's P Index averages
    {Standard2015.most_p_index} or less. Under the soil test strategy, the rotation's P₂O₅ is held to what its crops
    remove where the soil tests {Standard2015.phosphorus[balance]} or more, and to {Standard2015.phosphorus[share]} of
    that where it tests above {Standard2015.phosphorus[drawdown]}.
    """
    if application.phosphate.is_zero:
        return not_applicable("It has no phosphorus.")
    return _by_the_plans_strategy(application)
