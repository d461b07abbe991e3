"""Proposing which value goes in which box. A wrong value is far worse than none, so any doubt leaves a box empty."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from reports.documents.printout import Printout
from reports.forms.blanks import Blank
from reports.forms.labels import Labelled, labelled_boxes
from reports.forms.maps import FormMap, Kind, Spot
from reports.forms.offers import TOTAL, Offer, entry_row, offers_of, place_of
from reports.forms.words import (
    GENERIC,
    UNITS,
    Vocabulary,
    Words,
    field_name_as_label,
    item_number,
    lines_cited,
    readings,
    words_of,
)

_SURE, _SURE_OF_A_QUESTION, _MARGIN = 0.76, 0.62, 0.05
"""The least agreement of labels, out of 1, and the least lead over any other value."""
_FOR_THE_AGENCY = re.compile(r"(?i)\b(office|official|agency|department|county|local|staff|internal) use\b")
_ROLES = {
    "applicant": {"applicant", "operator", "owner", "representative", "licensee"},
    "planner": {"planner", "agronomist"},
    "engineer": {"engineer", "practitioner"},
    "driver": {"driver"},
}
_PAGE_NAME = re.compile(r"worksheet\d|part[a-c]$")
_OF_THE_WHOLE = {"total", "grand", "livestock", "facility"}
"""The words that a table's total may have. Any other may make it the total of only some rows."""
_NAMING = {"description", "name", "id"}
_RANGE_AND_SIDE = words_of("Range, east or west")
_YES = words_of("Yes")


class _Known(NamedTuple):
    """An offer as words."""

    offer: Offer
    labels: list[Words]
    near: Words
    """The words of its headings and its other labels."""
    sections: Words
    siblings: Words
    """The labels of the other columns of its table."""


class _Candidate(NamedTuple):
    score: float
    offer: Offer
    row: str | None = None

    @property
    def is_numbered(self) -> bool:
        """Whether its row depends on how many such boxes come before it."""
        return bool(self.offer.group) and self.row is None

    @property
    def identity(self) -> Hashable:
        value = None if self.is_numbered else self.offer.values.get(self.row)
        return (value.identity, self.offer.option) if value else (self.offer.key, self.row)


def propose(blank: Blank, printout: Printout) -> FormMap:
    """Every box of the blank, with the value that goes in it where that is beyond doubt."""
    boxes = labelled_boxes(blank)
    matcher = _Matcher(list(offers_of(printout).values()), boxes)
    chosen = {index: best for index, box in enumerate(boxes) if (best := _clear_winner(matcher.candidates(box)))}
    spots = [box.found.spot for box in boxes]
    for index, key, row in _settled(chosen, boxes):
        spots[index] = spots[index].holding(key, row)
    return FormMap(report=printout.report.name, blank=blank.name, sha256=blank.sha256, boxes=spots)


def _clear_winner(candidates: Sequence[_Candidate]) -> _Candidate | None:
    best = max(candidates, key=lambda each: each.score, default=None)
    rivals = (each for each in candidates if best and each.identity != best.identity)
    return None if best is None or any(each.score > best.score - _MARGIN for each in rivals) else best


def _settled(chosen: dict[int, _Candidate], boxes: Sequence[Labelled]) -> Iterator[tuple[int, str, int | str | None]]:
    """Settle which of the boxes that want one value may have it, and number the rows of what is repeated."""
    wanting: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, candidate in chosen.items():
        wanting[candidate.identity].append(index)
    groups: defaultdict[str, list[list[int]]] = defaultdict(list)
    for indexes in wanting.values():
        if chosen[indexes[0]].is_numbered:
            groups[chosen[indexes[0]].offer.group].append(indexes)
    for columns in groups.values():
        # In a column with a box more or fewer than the others, the rows would slip.
        lengths = Counter(map(len, columns))
        even = [each for each in columns if len(each) == max(lengths, key=lambda n: (lengths[n], n))]
        if all(chosen[each[0]].offer.needs_names for each in even) or (
            len(even) == 1 and len(even[0]) > 1 and boxes[even[0][0]].column
        ):
            # One column alone is too little to tell which table the form wants.
            continue
        by_entry = all(chosen[each[0]].offer.spans_lines for each in even)
        for row, index in (numbered for each in even for numbered in enumerate(each, 1)):
            yield index, chosen[index].offer.key, entry_row(row) if by_entry else row
    for indexes in (each for each in wanting.values() if not chosen[each[0]].is_numbered):
        for index in indexes:
            spot, own = boxes[index].found.spot, chosen[index]
            rivals = (n for n in indexes if n != index and _compete(spot, boxes[n].found.spot))
            if all(chosen[n].score < own.score - _MARGIN for n in rivals):
                yield index, own.offer.key, own.row


def _compete(one: Spot, other: Spot) -> bool:
    """A form may ask for a name again on each page, but has one place for each signature and one “County”."""
    is_generic = words_of(one.label) <= GENERIC - {"print", "name", "title"}
    return one.page == other.page or one.kind is Kind.SIGNATURE or is_generic


class _Matcher:
    def __init__(self, offers: Sequence[Offer], boxes: Sequence[Labelled]) -> None:
        columns: defaultdict[str, Words] = defaultdict(frozenset)
        for offer in offers:
            columns[offer.group] |= words_of(offer.labels[0]) if offer.group else frozenset()
        self.known = [
            _Known(
                offer,
                [words_of(text) for label in offer.labels for text in {text for text, _ in readings(label)}],
                frozenset().union(*map(words_of, (*offer.headings, *offer.labels, *offer.sections[1:][-1:]))),
                frozenset().union(*map(words_of, offer.sections[1:] or offer.sections)),
                columns[offer.group],
            )
            for offer in offers
        ]
        texts = {
            text for each in offers for text in (*each.labels, *each.headings, *each.row_words.values(), each.option)
        }
        self.words, self.boxes = Vocabulary(map(words_of, texts)), boxes
        self.title = words_of(offers[0].sections[0]) if offers else frozenset()

    def candidates(self, box: Labelled) -> list[_Candidate]:
        if any(map(_FOR_THE_AGENCY.search, (box.heading, box.section, box.line, *box.labels))):
            return []
        reading = _Reading(box, self)
        found = (reading.candidate(each) for each in self.known if each.offer.kind is box.found.spot.kind)
        return list(filter(None, found))


class _Reading:
    """One box as words, to be compared with each offer."""

    def __init__(self, box: Labelled, matcher: _Matcher) -> None:
        self.box, self.words, self.report_title = box, matcher.words, matcher.title
        found, read = box.found, matcher.words.read
        texts = [(each, 1 - 0.1 * bool(n)) for n, each in enumerate(box.labels)] + [(" ".join(box.labels), 1)]
        said = [(found.tooltip, 1.0), (field_name_as_label(found.spot.field), 0.9 if box.labels else 0.96)]
        self.labels, self.column = self._readings([*texts, *said]), self._readings([(box.column, 1), *said])
        self.printed = read(*box.labels, box.column)
        self.said = read(*(text for text, _ in said))
        own = read(*box.labels)
        self.heading = read(box.heading) - own or read(box.section) - own
        self.near = read(box.heading, box.line, box.section, box.signing, *box.labels) | self.said
        self.page = read(box.title, box.section)
        level = (each for each in matcher.boxes if each.found.spot.page == found.spot.page and each is not box)
        beside = [each for each in level if each.found.spot.rect.is_level_with(found.spot.rect)]
        self.in_table = bool(box.column) and any(each.column for each in beside)
        after = next((each for each in beside if each.found.spot.rect.left > found.spot.rect.left), None)
        self.shares_label = bool(
            after and after.found.spot.kind is Kind.TEXT and not (after.labels or after.found.tooltip or found.tooltip)
        )
        """Whether its label may be as much the next box's, as in a phone number of three boxes."""
        self.siblings = read(*(each.column or each.found.spot.label for each in beside))
        self.numbers = {item_number(each) for each in (*box.labels, box.column, box.heading, box.line)} - {""}
        self._rows: dict[str, tuple[float, str] | None] = {}

    def _readings(self, texts: Sequence[tuple[str, float]]) -> dict[Words, float]:
        read = ((weight * trust, self.words.read(part)) for text, weight in texts for part, trust in readings(text))
        return {words: trust for trust, words in sorted(read, key=lambda each: each[0]) if words}

    def candidate(self, known: _Known) -> _Candidate | None:
        offer = known.offer
        if self._is_of_another_page(known):
            return None
        if offer.kind is Kind.SIGNATURE:
            return self._signature(known)
        units, own_units = self.printed & UNITS, words_of(f"{offer.unit} {offer.labels[0]}") & UNITS
        if offer.kind is Kind.TEXT and units and not units & own_units and (own_units or units & known.siblings):
            return None
        if offer.kind is Kind.TEXT and self._differs_on_the_side(offer):
            return None
        if offer.kind is Kind.CHECK:
            agreement, row = self._tick(known)
        else:
            agreement, row = self._cell(known) if offer.group and self.box.column else (0, None)
            if not (agreement or self.in_table or self.shares_label or offer.row_words):
                agreement, row = self._agreement(self.labels, known) or _SURE * self._is_worked_alike(known), None
        return _Candidate(agreement + self._support(known), offer, row) if agreement else None

    def _differs_on_the_side(self, offer: Offer) -> bool:
        """A box for a range and its side takes both together, and no other box does."""
        value = offer.values.get(None)
        if self.printed >= _RANGE_AND_SIDE:
            return bool(value and place_of(value.cell))
        return offer.is_joined

    def _is_worked_alike(self, known: _Known) -> bool:
        """Whether a line has the value's number on the value's worksheet, and is worked out from the same lines."""
        label = known.offer.labels[0]
        own, printed = lines_cited(label), lines_cited(" ".join(self.box.labels[:1]))
        return (
            len(own) > 1
            and (sorted(own) == sorted(printed) if "×" in label else own == printed)
            and item_number(self.box.labels[0]) == known.offer.number.lower()
            and any(map(_PAGE_NAME.match, self.page & known.sections))
        )

    def _is_of_another_page(self, known: _Known) -> bool:
        """Whether the box is on one worksheet, and the value is of another. An entry is the same on any."""
        is_entry = (value := known.offer.values.get(None)) is not None and place_of(value.cell) is not None
        printed, own = ({word for word in each if _PAGE_NAME.match(word)} for each in (self.page, known.sections))
        kinds = {word[:-1] for word in printed} & {word[:-1] for word in own}
        return not is_entry and bool(kinds - {word[:-1] for word in printed & own})

    def _support(self, known: _Known) -> float:
        """How far the box's surroundings are the value's, which decides between labels that are alike."""
        share, offer = self.words.share, known.offer
        return (
            0.25 * share(self.heading, known.near)
            + 0.08 * (offer.number.lower() in self.numbers)
            + 0.12 * share(self.page, known.sections)
            + 0.12 * share(self.siblings, known.siblings)
            + 0.15 * bool(self.box.signing and offer.role and self._is_signer(known))
            - 0.02 * offer.key.startswith("cover")
        )

    def _agreement(self, labels: dict[Words, float], known: _Known) -> float:
        """The best agreement of any label of the box with any of the value, or 0 if it leaves a doubt."""
        near = known.near | known.sections | words_of(f"{known.offer.unit} number")
        scores = (
            trust * self.words.agreement(printed, own, self.near, near)
            for printed, trust in labels.items()
            for own in known.labels
            if printed & own and not self._is_vague(printed, known)
        )
        best = max(scores, default=0)
        return best if best >= _SURE and not self._is_contradicted(known) else 0

    def _is_vague(self, printed: Words, known: _Known) -> bool:
        """Whether a label such as “Phone” has nothing to say that it is this value's."""
        if not printed <= GENERIC:
            return False
        if known.offer.role:
            return not self._is_signer(known)
        if known.offer.group and len(self.siblings & known.siblings - GENERIC) > 1:
            return False
        own = known.near - GENERIC
        heading = self.heading - GENERIC - self.report_title or self.heading - GENERIC
        return printed == {"date"} or not (self.words.share(heading, own) > 0.3 or (self.said | self.printed) & own)

    def _is_contradicted(self, known: _Known) -> bool:
        """Whether the printed label shares no word with the value that the field's name or tooltip suggests."""
        return bool(self.printed) and not self.printed & (known.near | words_of(known.offer.option))

    def _row(self, known: _Known, printed: str, least: float) -> tuple[float, str] | None:
        """The row of the value's table that the words at the left of the box name."""
        if (group := known.offer.group) not in self._rows:
            line, number = self.words.read(printed), item_number(printed)
            scores = sorted(
                # A form's question may be longer than ours, so its number and most of our words will do.
                (
                    max(
                        self.words.agreement(line, own, self.near),
                        (0.25 + self.words.share(own, line)) * (name == number),
                    ),
                    name,
                )
                for name, words in known.offer.row_words.items()
                for own in [words_of(words)]
            )
            is_clear = scores and scores[-1][0] >= least and all(n < scores[-1][0] - _MARGIN for n, _ in scores[:-1])
            self._rows[group] = (min(scores[-1][0], 1), scores[-1][1]) if is_clear else None
        return self._rows[group]

    def _cell(self, known: _Known) -> tuple[float, str | None]:
        line, letters = self.words.read(self.box.line), (item_number(self.box.column), known.offer.number.lower())
        if all(map(str.isalpha, letters)) and letters[0] != letters[1]:
            # Neighboring columns have like headings, such as a volume and its total.
            return 0, None
        if not line:
            is_alike = self._is_lettered_alike(known) or self._names_the_rows(known)
            return self._agreement(self.column, known) or _SURE * is_alike, None
        if "total" in line:
            is_whole = line <= known.near | known.sections | _OF_THE_WHOLE
            return self._agreement(self.column, known) * (TOTAL in known.offer.values and is_whole), TOTAL
        if all(word.isdigit() or word in known.near for word in line) and any(map(str.isdigit, line)):
            return self._agreement(self.column, known), None
        if not (row := self._row(known, self.box.line, _SURE)):
            return 0, None
        # A row's name leaves little doubt of the table, so a looser heading will do.
        scores = (self.words.agreement(each, own, line, known.near) for each in self.column for own in known.labels)
        best = max(scores, default=0)
        return best * (best >= _SURE_OF_A_QUESTION) * (0.8 + 0.2 * row[0]), row[1]

    def _names_the_rows(self, known: _Known) -> bool:
        """Whether a column such as “Description of storage” is the one that names the rows of the value's table."""
        column = self.words.read(self.box.column)
        return (
            not known.offer.needs_names
            and bool(column & _NAMING)
            and frozenset() < column - _NAMING <= words_of(known.offer.labels[0])
            and self.words.share(self.siblings, known.siblings) > 0.5
        )

    def _is_lettered_alike(self, known: _Known) -> bool:
        """Whether a column has the letter and the words of the value's, in a table under a like heading."""
        own = words_of(known.offer.labels[0])
        return (
            item_number(self.box.column) == known.offer.number.lower() != ""
            and self.words.share(own, self.printed) > 0.6
            and self.words.share(self.heading, known.near) > 0.5
        )

    def _tick(self, known: _Known) -> tuple[float, str | None]:
        """A check box is labelled with its option, or stands alone beside a statement that “Yes” affirms."""
        box, offer, option = self.box, known.offer, words_of(known.offer.option)
        texts = box.labels[:1] if box.labels and not box.column else [box.column]
        # Any check box may call its ticked state “Yes”.
        unlabelled = [box.found.tooltip, "" if box.found.state == "Yes" else box.found.state]
        printed = self._readings([(each, 1) for each in (texts if any(texts) else unlabelled)])
        scores = (trust * self.words.agreement(each, option, self.near, known.near) for each, trust in printed.items())
        agreement = max(scores, default=0)
        if agreement < _SURE:
            is_statement = option == _YES and not offer.group and all(len(each) > 2 for each in printed)
            return self._agreement(printed, known) * is_statement, None
        question = box.line or box.heading
        if offer.row_words and box.line:
            row = self._row(known, box.line, _SURE_OF_A_QUESTION)
            return (agreement * row[0], row[1]) if row else (0, None)
        asked = self._readings([(question, 1), (box.found.tooltip, 1)])
        answers = (
            trust * self.words.agreement(each, own, self.near, known.near)
            for each, trust in asked.items()
            for own in known.labels
        )
        answer = max(answers, default=0)
        if option <= GENERIC - {"person", "other"} or len(offer.option) < 3:
            return agreement * answer * (answer >= _SURE_OF_A_QUESTION), None
        has_company = any(word in known.near for word in self.near - self.printed) or not self.heading
        return agreement * (0.9 + 0.1 * answer) * (has_company or not option <= GENERIC), None

    def _is_signer(self, known: _Known) -> bool:
        """Whether the signature beside the box is that of the value's role. One with no role is the applicant's."""
        is_about_signing = self.box.signing or self.heading & {"signature", "certification"}
        for words in (self.words.read(self.box.signing), self.heading) if is_about_signing else ():
            if roles := [role for role, names in _ROLES.items() if names & words]:
                return len(roles) == 1 and roles[0] == known.offer.role
        is_bare = bool(self.box.signing) and self.words.read(self.box.signing) <= {"signature", "authorized"}
        return is_bare and known.offer.role == "applicant"

    def _signature(self, known: _Known) -> _Candidate | None:
        if not self._is_signer(known):
            return None
        named = {word for word in known.sections if _PAGE_NAME.match(word)}
        printed = {word for word in self.page | self.near if _PAGE_NAME.match(word)}
        score = (
            1
            + 0.2 * len(named & printed)
            - 0.1 * len(named ^ printed)
            + 0.1 * self.words.share(self.page, known.sections)
        )
        return _Candidate(score, known.offer)
