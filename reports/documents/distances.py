"""Distances in words, where the figure that the site map gives would mislead."""

from collections.abc import Iterable, Iterator

from core.model.book import Book
from core.values.quantities import Quantity
from reports.documents.parts import Cell, Prose, Tone, Worded
from worksheets.shared.map.distances import Span, reach_in_words
from worksheets.shared.map.records import Layer, Survey, has_map


def to_nearest_or_none(distance: Quantity) -> Cell:
    """A distance to the nearest feature. With none drawn that near, the map's figure is only how far it is complete."""
    if distance.remark and not isinstance(distance.parts[0], Span):
        return Worded(f"none within {reach_in_words(distance)}", [distance])
    return distance


def completeness_of_the_map(book: Book, layers: Iterable[Layer] = Layer) -> Iterator[Prose]:
    """A note of how far, and for which of these layers, the drawing is confirmed to be complete."""
    survey = book.form(Survey)
    features = "; ".join(each.label.lower() for each in layers if each.value in survey.whole.ticked)
    if has_map(book) and features and not survey.reach.is_blank:
        yield Prose(
            "The site map is complete out to ",
            Worded(reach_in_words(survey.reach), [survey.reach]),
            " for: ",
            Worded(features, [survey.whole]),
            ".",
            tone=Tone.NOTE,
        )
