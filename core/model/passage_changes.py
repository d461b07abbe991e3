"""How two states of an entry of prose differ, in words that leave out all that stayed."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from core.model.passages import Grid, Passage, PassageBlock, Picture
from core.model.writing import Written, live_text

_STARTER = {True: "(starter text, not yet accepted)", False: "(accepted)"}
_BETWEEN_CHANGES = "\n…\n"


def changed_prose(old: Written, new: Written) -> tuple[str, str]:
    """The paragraphs, table rows and pictures that differ, as they were and as they are."""
    if old.is_blank or new.is_blank:
        return old.text, new.text
    changes = list(_changes(old, new))
    if old.passage.starter != new.passage.starter:
        changes.append((_STARTER[old.passage.starter], _STARTER[new.passage.starter]))
    before, after = zip(*changes or [("(the same words)", "(spacing changed)")], strict=True)
    return _BETWEEN_CHANGES.join(before), _BETWEEN_CHANGES.join(after)


def changed_figures(old: Written, new: Written) -> Iterator[tuple[str, str, str]]:
    """The label and both texts of each live value that both hold, and that now reads differently."""
    for key, value in new.live.items():
        if key in old.live and live_text(old.live[key]) != live_text(value):
            yield value.label, live_text(old.live[key]), live_text(value)


def _changes(old: Written, new: Written) -> Iterator[tuple[str, str]]:
    ours, theirs = list(_lines(old.passage)), list(_lines(new.passage))
    for action, start, end, new_start, new_end in SequenceMatcher(None, ours, theirs).get_opcodes():
        gone, come = ours[start:end], theirs[new_start:new_end]
        before, after = _words(old, gone), _words(new, come)
        if action == "equal" or not (before or after):
            continue
        if before.replace("• ", "") == after.replace("• ", ""):
            after += " (formatting changed)" if _files(gone) == _files(come) else " (another picture)"
        yield before or "(not there)", after or "(removed)"


def _lines(passage: Passage) -> Iterator[PassageBlock]:
    """The blocks, with each row of a table as a block of its own."""
    for block in passage.blocks:
        yield from (Grid(rows=(row,)) for row in block.rows) if isinstance(block, Grid) else [block]


def _words(entry: Written, blocks: Sequence[PassageBlock]) -> str:
    return Passage.model_construct(blocks=tuple(blocks)).plain(entry.words).strip()


def _files(blocks: Sequence[PassageBlock]) -> list[str]:
    return [each.file.sha256 for each in blocks if isinstance(each, Picture)]
