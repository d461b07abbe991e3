"""Taking a client's names out of text that goes on to another client. Each leaves a gap, which needs input."""

import re
from collections.abc import Iterator
from itertools import groupby

from core.model.book import Book
from core.model.fields import TextField
from core.model.passages import Grid, Paragraph, Passage, PassageBlock, Span, Spans, as_passage
from core.model.writing import Prose, unnamed_label
from worksheets.shared.site.facility import Site
from worksheets.shared.site.mentions import MENTIONS, Detail, people_named
from worksheets.shared.site.people import Applicant, Owner
from worksheets.spreading.records.season import SpreadingWindow
from worksheets.storage.records.maintenance import Contact
from worksheets.storage.records.soils import LinerCriteria

_GAP = "insert the new name or detail"
_SHORTEST = 3
_COMMON_WORDS = frozenset(
    {"the", "and", "llc", "llp", "inc", "ltd", "company", "farm", "farms", "dairy", "compost", "yard", "site"}
)
_OF_THE_PRACTICE = (LinerCriteria, SpreadingWindow)
"""Their rows are named for a standard or a season, and not for the client."""
_PARTICULARS = {
    Applicant: (Applicant.other_names, Applicant.street, Applicant.municipality, Applicant.zip),
    Site: (Site.premises, Site.street, Site.municipality, Site.county, Site.zip),
    Owner: (Owner.address,),
    Contact: (Contact.phone,),
}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


def _phrases(book: Book) -> Iterator[str]:
    """Addresses, phones and the like, and the name of each row, such as a neighbor or a pond."""
    for kind, fields in _PARTICULARS.items():
        yield from (field.of(row).text for row in book.rows(kind) for field in fields)
    for mention in book.contributed(MENTIONS):
        personal = [field for detail, field in mention.details.items() if detail is not Detail.TITLE]
        yield from (field.of(row).text for row in mention.rows(book) for field in personal)
    for kind in (each for each in book.catalog.importable.values() if each not in _OF_THE_PRACTICE):
        names = [field for field in kind.key if isinstance(field, TextField)]
        yield from (field.of(row).text for field in names for row in book.rows(kind))


class ClientNames:
    def __init__(self, book: Book) -> None:
        names = [book.form(Applicant).legal_name.text, book.form(Site).name.text, *people_named(book)]
        whole = sorted({each for each in (*names, *_phrases(book)) if len(each) >= _SHORTEST}, key=len, reverse=True)
        parts = {word for name in names for word in _words(name) if len(word) >= _SHORTEST}
        # A phrase is found however it is punctuated. One word of a name is found only as a proper noun.
        patterns = [r"(?i:{})".format(r"[\W_]*".join(words)) for words in map(_words, whole) if words]
        patterns += [
            f"{word.capitalize()}|{word.upper()}|{word}" for word in parts if word.lower() not in _COMMON_WORDS
        ]
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(patterns) or '(?!)'})(?!\w)")

    def out_of_text(self, text: str) -> str:
        return self._pattern.sub(f"[{_GAP}]", text)

    def out_of_prose(self, prose: Prose) -> Passage:
        """The prose without names or pictures, to be accepted again. The site's live values will be the new site's."""
        blocks = tuple(map(self._block, as_passage(prose).blocks))
        return Passage.model_construct(blocks=blocks, starter=True)

    def _block(self, block: PassageBlock) -> PassageBlock:
        if isinstance(block, Paragraph):
            return block.model_copy(update={"spans": self._spans(block.spans)})
        if isinstance(block, Grid):
            return Grid(rows=tuple(tuple(map(self._spans, row)) for row in block.rows))
        return Paragraph(spans=(Span(text="insert a picture", gap=True),))

    def _spans(self, spans: Spans) -> Spans:
        """Names are looked for in the whole line, since one may change style halfway."""
        named = {at for found in self._pattern.finditer("".join(s.text for s in spans)) for at in range(*found.span())}
        kept: list[Span] = []
        start = 0
        for span in spans:
            if ":" in span.live:
                kept.append(Span(text=unnamed_label(span), gap=True))
            elif span.live:
                kept.append(span)
            else:
                for is_name, run in groupby(enumerate(span.text, start), key=lambda each: each[0] in named):
                    words = "".join(letter for _, letter in run)
                    kept.append(Span(text=_GAP, gap=True) if is_name else span.model_copy(update={"text": words}))
            start += len(span.text)
        return tuple(kept)
