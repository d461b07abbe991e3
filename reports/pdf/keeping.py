"""Where pages break, so that a signature is never parted from the end of what it certifies."""

from collections.abc import Iterable, Sequence

from reportlab.platypus import CondPageBreak, Flowable, PageBreak

from reports.pdf import style
from reports.pdf.flowables import Drawn
from reports.pdf.pictures import Pictured

PAGE_HEIGHT = style.PAGE[1] - 2 * style.MARGIN - 2
_LEAST_CARRIED = 50
"""How many points of what is certified go with a signature onto a new page."""
_HEADING_REACH = 8
"""How many flowables back the break before a heading may be, counting spacers, a bookmark and a caption."""


def new_page() -> Flowable:
    """A break that does nothing at the top of a page."""
    return CondPageBreak(PAGE_HEIGHT)


def _height(flowable: Flowable) -> float:
    if isinstance(flowable, CondPageBreak):
        return 0
    return flowable.wrap(style.WIDTH, PAGE_HEIGHT)[1] + flowable.getSpaceBefore() + flowable.getSpaceAfter()


def height_of(flowables: Iterable[Flowable]) -> float:
    """Measuring stops once it is past a page, since a long log would be laid out twice."""
    height = 0.0
    for each in flowables:
        if (height := height + _height(each)) > PAGE_HEIGHT:
            break
    return height


def with_its_opening(heading: Sequence[Flowable], story: Sequence[Flowable]) -> list[Flowable]:
    """A section's story, in which the heading takes over its first part's break, so that none can come between them."""
    count = len(heading)
    if list(story[:count]) != list(heading) or not (_is_break(story, 0) and _is_break(story, count)):
        return list(story)
    if (needed := height_of(heading) + story[count].height) >= PAGE_HEIGHT:
        return list(story)
    return [CondPageBreak(max(needed, story[0].height)), *story[1:count], *story[count + 1 :]]


def ending_with(story: Sequence[Flowable], signatures: Sequence[Flowable]) -> list[Flowable]:
    """The story and then the signatures, which share a page with its last lines."""
    start, height = len(story), 0.0
    room = PAGE_HEIGHT - height_of(signatures)
    while start and height < _LEAST_CARRIED:
        if isinstance(story[start - 1], Drawn) and height + _height(story[start - 1]) > room:
            # A figure that fills its page cannot go with the signatures, so only its caption does.
            break
        start -= 1
        height += _height(story[start])
    # A heading is carried with its first lines.
    opens = next(
        (index for index in range(start, max(start - _HEADING_REACH, -1), -1) if _is_break(story, index)), None
    )
    # Text can be split to fill the page before. A picture cannot, and would leave its heading behind.
    is_picture = any(isinstance(each, Drawn | Pictured) for each in story[start : start + 1])
    most = PAGE_HEIGHT if is_picture else PAGE_HEIGHT / 2 + height_of(signatures) / 2
    if opens is not None and height_of([*story[opens:], *signatures]) <= most:
        together = [each for each in (*story[opens + 1 :], *signatures) if not isinstance(each, CondPageBreak)]
        return [*story[: opens + 1], CondPageBreak(height_of(together) + 1), *together]
    if start == len(story):
        return list(signatures)
    after = [each for each in (*story[start + 1 :], *signatures) if not isinstance(each, CondPageBreak)]
    return [*story[:start], _Followed(story[start], after)]


def _is_break(story: Sequence[Flowable], index: int) -> bool:
    return index < len(story) and isinstance(story[index], CondPageBreak)


class _Followed(Flowable):
    """A table or paragraph that may be split, but whose last lines stay on the page of what follows it."""

    def __init__(self, body: Flowable, after: Sequence[Flowable]) -> None:
        super().__init__()
        self._body, self._after = body, after

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        """It never fits as it is, so that `split` is asked to lay it out."""
        return aW, max(height_of([self._body, *self._after]), aH + 1) if aH < PAGE_HEIGHT else PAGE_HEIGHT + 3

    def split(self, aW: float, aH: float) -> list[Flowable]:
        body = _height(self._body)
        if body + height_of(self._after) <= aH:
            return [self._body, *self._after]
        room = min(aH - self._body.getSpaceBefore(), body - _LEAST_CARRIED)
        if len(pieces := self._body.split(aW, room)) == 2:
            return [pieces[0], PageBreak(), _Followed(pieces[1], self._after)]
        return [self._body, *self._after] if aH >= PAGE_HEIGHT else []
