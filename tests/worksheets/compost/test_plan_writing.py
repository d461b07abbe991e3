"""Writing the plan: its outline, its live values and its starter text."""

import re

import pytest

from core.layout.blocks import Outline, flattened
from core.model.passages import Grid, Paragraph, Passage
from core.model.writing import PassageField, live_text, live_values, starter_for
from core.values.traced import Traced
from reports.spreadsheet.blocks import for_export
from tests.worksheets.compost.support import blank, example, in_tier
from tests.worksheets.support import MET, NEEDS_INPUT, NOT_APPLICABLE, NOT_MET, finding, status
from tools.example_compost import FOOD
from worksheets.compost.pages.drafting import drafted
from worksheets.compost.pages.plan import PLAN
from worksheets.compost.records.materials import Feedstock
from worksheets.compost.records.plan import Narrative
from worksheets.compost.records.standards import Practice
from worksheets.compost.terms import Tier
from worksheets.shared.site.windrows import Pile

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


def written(site, **notations):
    live = live_values(site.book)
    site.enter(Narrative, **{name: Passage(blocks=tuple(drafted(each, live))) for name, each in notations.items()})
    return site


def needs(site, rule):
    found = finding(site, rule)
    assert found.status is NEEDS_INPUT
    return found.message


@pytest.mark.parametrize(
    ("notation", "why"),
    [
        pytest.param("The town allows it. [List each permit.]", "a gap is left: [List each permit.]", id="gap"),
        pytest.param("Closing costs {closure.cost}.", "is not known: Closure cost", id="blank figure"),
        pytest.param("## Zoning", "only headings or pictures", id="subheading"),
        pytest.param("**Zoning and permits**", "only headings or pictures", id="bold line"),
        pytest.param("| Permit | Status |\n| | |", "only headings or pictures", id="empty table"),
        pytest.param("The site needs these permits:", "only headings or pictures", id="list with no items"),
        pytest.param("- N/A\n- Unknown", "not yet a full answer", id="list of placeholders"),
        pytest.param("| Permit | Status |\n| n/a | n/a |", "not yet a full answer", id="table of placeholders"),
        pytest.param("## Zoning\nAgricultural.\n## Permits\nTo be determined.", "not yet a full", id="part put off"),
    ],
)
def test_what_is_no_answer_needs_input_and_says_why(notation, why):
    assert why in needs(written(example(), zoning=notation), "compost.plan-o")


def test_a_picture_is_no_answer():
    site = example()
    site.enter(Narrative, zoning=Passage(blocks=tuple(site.book.form(Narrative).facility.passage.pictures())))
    assert "only headings or pictures" in needs(site, "compost.plan-o")


def test_a_figure_of_a_deleted_row_needs_input():
    site = example()
    site.remove(Pile, "Windrows")
    assert "a figure in it is not known: Windrows" in needs(site, "compost.plan-c")


def test_starter_text_needs_accepting_even_with_its_gaps_filled():
    site = example()
    site.enter(Narrative, zoning=site.book.form(Narrative).zoning.passage.model_copy(update={"starter": True}))
    assert "not yet accepted" in needs(site, "compost.plan-o")


def without_gaps(block):
    if isinstance(block, Grid):
        return Grid(rows=tuple(tuple(tuple(s for s in cell if not s.gap) for cell in row) for row in block.rows))
    return block.model_copy(update={"spans": tuple(span for span in block.spans if not span.gap)})


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda starter: Passage(blocks=starter.blocks), id="accepted with its gaps"),
        pytest.param(lambda starter: starter.plain(), id="pasted as plain text"),
        pytest.param(lambda starter: Passage(blocks=tuple(map(without_gaps, starter.blocks))), id="gaps deleted"),
    ],
)
def test_starter_text_alone_never_answers(spoil):
    site = example()
    for field in PASSAGES:
        site.enter(Narrative, **{field.name: spoil(starter_for(site.book, field))})
        assert not field.of(site.book.form(Narrative)).is_answer, field.name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("It takes [Tons a year] under a town permit.", NEEDS_INPUT, id="a live value's label"),
        pytest.param("It allows [Old rows: height] piles.", NEEDS_INPUT, id="the label of a row's live value"),
        pytest.param("It is zoned. [Follow a load from the gate to finished compost.]", NEEDS_INPUT, id="a starter's"),
        pytest.param("It is zoned [name the district].", NEEDS_INPUT, id="the writer's own gap"),
        pytest.param("The permit is dated [to come].", NEEDS_INPUT, id="put off"),
        pytest.param("It is zoned A-1 [see Figure 2] [see the map] [list of permits attached].", MET, id="references"),
        pytest.param("“[The site] is allowed” [emphasis added]. [x] Zoning [ ] Variance [N/A]", MET, id="asides"),
        pytest.param(
            "A town permit [Ord. 12.4(b)] covers it [1], and “compots” [sic] [Plan 2020].", MET, id="citations"
        ),
    ],
)
def test_square_brackets_in_plain_text(text, expected):
    site = example()
    site.enter(Narrative, zoning=text)
    assert status(site, "compost.plan-o") is expected


def test_a_table_may_say_that_a_permit_is_pending():
    site = written(example(), zoning="| Permit | Status |\n| Conditional use | Pending |\n| Driveway | N/A |")
    assert status(site, "compost.plan-o") is MET


@pytest.mark.parametrize(
    "notation",
    [
        pytest.param("## Sampling\n*None.*", id="under a subheading"),
        pytest.param("**Sampling**\nNo sampling is planned.", id="under a bold line"),
        pytest.param("We will test for:\n- Nothing", id="after a lead-in"),
        pytest.param("- None\n- None", id="in a list"),
        pytest.param("| How often | Tests |\n| N/A | None |", id="in a table"),
    ],
)
def test_formatting_does_not_hide_a_denial(notation):
    assert status(written(example(), sampling=notation), "compost.plan-m") is NOT_MET


@pytest.mark.parametrize(
    "notation",
    [
        pytest.param("| Layer | Thickness |\n| **Con**crete | 6 in |", id="in a table, across two styles"),
        pytest.param("## Asphalt pad\nThe pad is 6 in of concrete.", id="under a heading that agrees"),
        pytest.param("## Concrete pad\nThe slab is 6 in thick.", id="in the heading"),
        pytest.param("The {pad.material} pad is 6 in of concrete.", id="beside the live value"),
    ],
)
def test_formatting_does_not_hide_another_pad(notation):
    assert status(written(example(), pad=notation), "compost.plan-l") is NOT_MET


def test_a_pad_named_by_its_live_value_may_have_a_concrete_curb_if_its_asphalt_is_specified():
    site = written(example(), pad="The pad is {pad.material}: 4 in of hot-mix, with a concrete curb.")
    assert status(site, "compost.plan-l") is MET
