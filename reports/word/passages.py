"""Prose that the user wrote, in a Word file."""

from reports.documents.parts import Authored
from reports.word.body import Body


def write_passage(body: Body, part: Authored, level: int) -> None:
    """The level is the number of headings that it stands under."""
    body.paragraph("Body Text", part.entry.text or "[Not yet written.]")
