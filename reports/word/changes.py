"""What differs between two versions of a passage, paragraph by paragraph."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from core.model.history import Difference
from core.model.passages import Passage, PassageBlock, as_passage
from core.model.writing import Prose, Written


def passage_differences(entry: Written, prose: Prose | None) -> list[Difference]:
    old, new, differences = entry.passage.blocks, as_passage(prose).blocks, []
    for kind, old_start, old_stop, start, stop in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "equal":
            continue
        before, after = _words(entry, old[old_start:old_stop]), _words(entry, new[start:stop])
        what = {"insert": "added", "delete": "removed"}.get(kind, "changed")
        if before == after:
            what = (
                "picture or format changed"
                if "picture" in {each.kind for each in new[start:stop]}
                else "format changed"
            )
        differences.append(Difference(entry.label, what, before, after))
    return differences


def _words(entry: Written, blocks: Sequence[PassageBlock]) -> str:
    return Passage.model_construct(blocks=tuple(blocks)).plain(entry.words)
