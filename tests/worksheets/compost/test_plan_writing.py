"""Writing the plan: its outline, its live values and its starter text."""

import re

import pytest

from core.layout.blocks import Outline, flattened
from core.model.passages import Paragraph, Passage
from core.model.writing import PassageField, live_text, live_values, starter_for
from core.values.traced import Traced
from reports.spreadsheet.blocks import for_export
from tests.worksheets.compost.support import blank, example, in_tier
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_APPLICABLE
from tools.example_compost import FOOD
from worksheets.compost.pages.plan import PLAN
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.plan import Narrative
from worksheets.compost.records.standards import Practice
from worksheets.compost.terms import Tier

PASSAGES = [field for field in Narrative.fields.values() if isinstance(field, PassageField)]


def topics(site):
    (outline,) = PLAN.blocks(site.book)
    assert isinstance(outline, Outline)
    return {each.section.title[1]: each for each in outline.topics}


def test_the_outline_follows_the_rule_and_says_what_each_paragraph_must_cover():
    found = topics(example())
    assert "".join(found) == "abcdefghijkLmnop"
    assert all(each.status is MET and each.must_cover for each in found.values())
    assert "0.25 mile" in " ".join(found["c"].must_cover)


def test_nothing_is_met_in_an_empty_workbook():
    assert {each.status for each in topics(blank()).values()} == {NEEDS_INPUT}


def test_a_paragraph_takes_its_state_from_figures_on_other_pages():
    site = example()
    site.enter(Feedstock, name=FOOD, ph=None)
    assert [letter for letter, each in topics(site).items() if each.status is not MET] == ["e"]


def test_a_site_under_sub_7_has_no_pad_to_describe():
    pad = topics(in_tier(Tier.SSCM))["L"]
    assert pad.status is NOT_APPLICABLE and pad.section.folded


def test_a_spreadsheet_has_every_entry_of_the_plan():
    blocks = flattened(for_export(PLAN.blocks(example().book)))
    assert {each.place.field for each in blocks if isinstance(each, Traced) and each.place} >= set(PASSAGES)


@pytest.mark.parametrize(
    ("key", "words"),
    [
        pytest.param("site.yearly-tons", "4,200 tons", id="1,900 + 1,600 + 450 + 250"),
        pytest.param("site.tier", "a nonexempt composting facility under s. NR 502.12", id="tier"),
        pytest.param("leachate.volume", "529,621 gal", id="4.8 in on 177,000 square feet"),
        pytest.param("rule.hot", "131 °F", id="a rule's figure"),
    ],
)
def test_live_values_read_as_words(key, words):
    assert live_text(live_values(example().book)[key].value()) == words


def test_an_empty_workbook_knows_only_the_figures_of_the_rule():
    for key, each in live_values(blank().book).items():
        assert each.value().is_blank is not key.startswith("rule."), key


def test_the_prose_follows_the_figures():
    site = example()
    site.enter(Feedstock, name=FOOD, yearly=2000)
    assert "designed for 4,300 tons" in site.book.form(Narrative).project.text


@pytest.mark.parametrize("make", [blank, example])
def test_every_passage_has_starter_text_with_a_gap(make):
    book = make().book
    for field in PASSAGES:
        starter = starter_for(book, field)
        assert starter.starter and any(span.gap for span in starter.spans()), field.name


def test_starter_text_claims_no_practice_in_an_empty_workbook():
    """Outside its gaps, a sentence cites the rule or holds a figure that the workbook has yet to give."""
    book = blank().book
    for field in PASSAGES:
        said = [each for each in starter_for(book, field).blocks if isinstance(each, Paragraph)]
        text = Passage(blocks=tuple(each for each in said if each.style != "subheading")).plain(
            lambda span: "" if span.gap or span.bold else f"<{span.live}>" if span.live else span.text
        )
        for sentence in re.split(r"\n|(?<=\w\.) (?=[A-Z][a-z])|(?<=>\.) ", text):
            assert not sentence.strip("• ") or "NR 502.12" in sentence or "<site." in sentence, sentence


@pytest.mark.parametrize("answer", [True, False, None])
def test_starter_text_repeats_a_practice_only_once_it_is_stated(answer):
    site = blank()
    site.enter(Practice, wetted=answer)
    assert ("Piles are wetted" in starter_for(site.book, Narrative.moisture).plain()) is bool(answer)
