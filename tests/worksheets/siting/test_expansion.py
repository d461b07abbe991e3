"""What a later expansion takes over from an approved application, and what it asks again."""

import pytest

from core.storage.exchange import Content
from tests.worksheets.support import NEEDS_INPUT, dairy, paper, permitted, status
from tools.entry import Typist
from worksheets.shared.site.structures import Structure
from worksheets.siting.calc.expansion import expansion_of
from worksheets.siting.records.approval import Ordinance
from worksheets.siting.records.deadlines import Timeline
from worksheets.siting.records.runoff import AnimalLot


def expanded(farm):
    farm.enter(Timeline, decided="2026-11-01", outcome="granted")
    return Typist(Content(expansion_of(farm.book), farm.files))


@pytest.mark.parametrize(
    ("rule", "name", "stage"),
    [
        ("siting.new-lot", "Heifer lot", "altered"),
        ("siting.lot-phosphorus", "Heifer lot", "existing"),
        ("siting.lot-conduit", "Heifer lot", "existing"),
        ("siting.minor-alteration", "Heifer lot", "minor-alteration"),
        ("siting.feed-discharge", "Silage pad", "existing"),
        ("siting.feed-design", "Silage pad", "altered"),
        ("siting.feed-diversion", "Silage pad", "altered"),
        ("siting.feed-leachate", "Silage pad", "altered"),
        ("siting.feed-subsurface", "Silage pad", "altered"),
    ],
)
def test_nothing_stays_certified(rule, name, stage):
    farm = dairy()
    farm.enter(AnimalLot, structure="Heifer lot", meets_635=True, specifications=paper(farm))
    farm.enter(Structure, name="Heifer lot", growth=5)
    later = expanded(farm)
    later.enter(Structure, name=name, stage=stage)
    assert status(later, rule, name) is NEEDS_INPUT


@pytest.mark.parametrize("rule", ["siting.local-standards", "siting.storage-permit-exemption"])
def test_answers_about_the_proposal_are_asked_again(rule):
    farm = permitted(dairy())
    farm.enter(Ordinance, stricter=True, stricter_standards="Example standard", meets_stricter=True)
    assert status(expanded(farm), rule) is NEEDS_INPUT
