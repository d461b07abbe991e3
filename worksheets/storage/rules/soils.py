"""ATCP 51.18(2) and (3): a storage's soils and separations, against the criteria that the engineer has entered."""

from collections.abc import Iterator, Sequence

from core.model.book import Book, has_rows, left_blank
from core.programs.evidence import Objection, failures
from core.rules.declaring import rule
from core.rules.verdicts import Status, Verdict, provided, require
from core.values.logic import Fact, all_of, answered, asking_for, in_doubt
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import has_survey, liner_of
from worksheets.storage.calc.construction import borings_at, is_deep_enough
from worksheets.storage.calc.elevations import floor_elevation
from worksheets.storage.calc.liner_criteria import CRITERIA, Criterion, criteria_of, criteria_that_fit
from worksheets.storage.calc.soils import layers_of, log_is_orderly
from worksheets.storage.calc.structures import storages
from worksheets.storage.records.construction import Boring
from worksheets.storage.records.soils import LinerCriteria, SiteOption, SoilLayer, Subgrade
from worksheets.storage.rules.certification import storages_with_a_record

_REDESIGN = "Move the storage, raise its floor, thicken its liner, or choose one whose criteria the site meets."


def held_to_criteria(book: Book) -> Sequence[Structure]:
    """Each design that has a record, and any other storage for which criteria are listed or chosen."""
    return [
        each
        for each in storages(book)
        if (each.is_new_or_altered.is_true and each in storages_with_a_record(book))
        or criteria_that_fit(book, each)
        or book.slot(Subgrade, each).criteria.is_answer
    ]


def judged(book: Book, structure: Structure, criteria: LinerCriteria, some: Sequence[Criterion] = CRITERIA) -> Verdict:
    """These criteria, of which none passes until their source is named and the borings can be relied on."""
    unplaced = (*left_blank(book, Boring, Boring.structure), *left_blank(book, SoilLayer, SoilLayer.boring))
    possible = (is_deep_enough(boring) for boring in borings_at(book, structure))
    built_floor = [floor_elevation(book, structure)] if has_survey(book, structure) else []
    sound = all_of(answered(criteria.edition, criteria.source, *unplaced, *built_floor), *possible)
    verdict = require(all_of(*(each.test(book, structure, criteria) for each in some)), _REDESIGN)
    return provided(sound, verdict, "Correct the boring.")


def _choice_to_make(book: Book, structure: Structure) -> Fact:
    liner, choice = liner_of(book, structure), book.slot(Subgrade, structure).criteria
    if choice.is_answer and liner.is_answer:
        return in_doubt("The criteria that are chosen are for another liner or option.", (asking_for(choice),))
    if criteria_that_fit(book, structure):
        return answered(choice)
    return answered(liner) if liner.is_blank else has_rows(LinerCriteria, (), liner=liner.value)


@rule("siting.storage-soils", "ATCP 51.18(2), (3)", "The site meets the liner's criteria", each=held_to_criteria)
def meets_criteria(book: Book, structure: Structure) -> Verdict:
    """Storage that is certified to NRCS 313 must have the soil, and the separations from saturation, bedrock, wells and
    karst, that the standard sets for its liner. Headland checks them against the criteria that the engineer enters.
    """
    if criteria := criteria_of(book, structure):
        return judged(book, structure, criteria)
    verdicts = [judged(book, structure, each) for each in criteria_that_fit(book, structure)]
    if verdicts and all(each.status is Status.NOT_MET for each in verdicts):
        return verdicts[0].saying("It meets none of the criteria that are listed for it.")
    return require(_choice_to_make(book, structure))


def unmet_criteria(book: Book, structure: Structure, option: SiteOption | None = None) -> Iterator[Objection]:
    """Objects with criteria that are failed or, once the workbook lists any, not yet shown to be met.

    Given an option, they count only if they are that option's test.
    """
    if option is None or any(each.option.value is option for each in criteria_that_fit(book, structure)):
        yield from failures(book, meets_criteria, about=structure, undecided=bool(book.rows(LinerCriteria)))


def _logged_borings(book: Book) -> Sequence[Boring]:
    return [each for each in book.rows(Boring) if layers_of(book, each)]


@rule("siting.boring-log", "ATCP 51.18(2), (3)", "A boring's layers are in order", each=_logged_borings)
def boring_log(book: Book, boring: Boring) -> Verdict:
    """Headland's own check is that a boring's layers do not overlap, and end within its depth."""
    return require(log_is_orderly(book, boring).said("They are."), "Correct the layers' depths.")
