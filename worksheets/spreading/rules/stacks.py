"""NR 243.141: headland stacks of solid manure, with what NR 151.075(7) and NR 151.08(3) add."""

from core.model.book import Book, folded, has_happened
from core.rules.approvals import approved
from core.rules.declaring import rule
from core.rules.verdicts import Verdict, either, require, when, worst
from core.values.logic import Fact, all_of, answered, at_least, at_most, claimed, holds, more_than
from core.values.quantities import Quantity
from core.values.traced import first_filled
from worksheets.shared.land.applications import winter_of
from worksheets.shared.law import CafoLaw, CroplandLaw
from worksheets.spreading.calc.farm import is_cafo
from worksheets.spreading.calc.field_conditions import conditions_of
from worksheets.spreading.calc.soils import off_silurian
from worksheets.spreading.calc.winter import (
    all_stacks,
    is_in_water_area,
    is_on_frost_or_snow,
    separation,
    spread_by,
    stack_solids,
)
from worksheets.spreading.records.winter import Stack


@rule("spreading.stack", "NR 243.141(1) to (3)", "A stack's approval, solids and stay", each=all_stacks)
def stack_allowed(book: Book, stack: Stack) -> Verdict:
    """A CAFO may stack manure only on a site that DNR approved first, and for at most {CafoLaw.stacking[stay]}. The
    manure needs at least {CafoLaw.stacking[winter]} solids on frost or snow, and more than {CafoLaw.stacking[dry]}
    otherwise.
    """
    limit = CafoLaw.of(book).stacking.number
    last_day = first_filled(stack.removed, book.as_of)
    solids = stack_solids(book, stack)
    return when(
        is_cafo(book),
        worst(
            either(
                ~is_on_frost_or_snow(book, stack),
                require(more_than(solids, limit("dry")), "Only drier manure may be stacked outside winter."),
                require(at_least(solids, limit("winter")), "Store it instead."),
            ),
            require(approved(book, stack.approved, by=stack.begun), "Have DNR approve the site first."),
            require(~last_day.after(spread_by(book, stack)), f"Spread it within {limit('stay')}."),
            require(stack.sound & answered(stack.site), "Correct the stack, or move it."),
            require(~claimed(~has_happened(book, stack.removed, stack.begun)), "Correct the dates."),
        ),
    )


def _has_rested(book: Book, stack: Stack, rest: Quantity) -> Fact:
    """Whether the site has rested long enough. The table does not say which years, so it rests both by the calendar and
    from winter to winter.
    """
    same = [each.begun for each in all_stacks(book) if folded(each.site.text) == folded(stack.site.text)]
    begun = stack.begun.or_earliest
    earlier = [day for each in same if (day := each.value) and winter_of(day) < winter_of(begun)]
    years = [min(begun.year - day.year, winter_of(begun) - winter_of(day)) for day in earlier]
    rested = all(each >= (rest.value or 0) for each in years)
    words = f"A site may be used only once in {rest}."
    return holds(rested, stack.begun, rest, otherwise=words) & answered(stack.site, *same)


def _site(book: Book, stack: Stack, column: str) -> Verdict:
    table = CafoLaw.of(book).stack_sites
    apart = (Stack.saturation, Stack.bedrock, Stack.well, Stack.lake, Stack.stream, Stack.channel, Stack.tile)
    return require(
        all_of(
            *(at_most(each.of(stack), table.number(each.name, column)) for each in (Stack.volume, Stack.slope)),
            *(at_least(separation(book, stack, each), table.number(each.name, column)) for each in apart),
            _has_rested(book, stack, table.number("rest", column)),
        ),
        "Use another site, or a smaller stack.",
    )


@rule("spreading.stack-site", "NR 243.141(3), NRCS 313 Table 9", "A stack's site", each=all_stacks)
def stack_site(book: Book, stack: Stack) -> Verdict:
    """A CAFO's stack must keep to Table 9's limits on volume, slope, depth of soil, distances and reuse of the site.
    The limits are stricter for manure of {CafoLaw.stacking[dry]} solids or less.
    """
    wet = at_most(stack_solids(book, stack), CafoLaw.of(book).stacking.number("dry"))
    return when(is_cafo(book), either(wet, _site(book, stack, "wet"), _site(book, stack, "dry")))


@rule("spreading.stack-water-area", "NR 243.141(3)(e), NR 151.08(3)", "No stack near water or wells", each=all_stacks)
def stack_water_area(book: Book, stack: Stack) -> Verdict:
    """No stack may stand within {CafoLaw.stack_water_area[lake]} of a lake, {CafoLaw.stack_water_area[stream]} of a
    stream or {CafoLaw.stack_water_area[well]} of a well, on less than {CafoLaw.stack_water_area[soil]} of soil, or on
    any other site that is susceptible to groundwater contamination.
    """
    return require(~is_in_water_area(book, stack), "Use a site outside the water quality management area.")


@rule("spreading.stack-bedrock", "NR 151.075(7)", "No winter stack on thin soil", each=all_stacks)
def stack_bedrock(book: Book, stack: Stack) -> Verdict:
    """No manure may be stacked on frozen or snow-covered ground with {CroplandLaw.thin_soil[winter]} of soil or less
    over Silurian bedrock.
    """
    field = book.follow(stack.field)
    thin = at_most(separation(book, stack, Stack.bedrock), CroplandLaw.of(book).thin_soil.number("winter"))
    silurian = ~off_silurian(conditions_of(book, field)) if field else answered(stack.field)
    return require(~(thin & is_on_frost_or_snow(book, stack) & silurian), "Use a site on deeper soil.")
