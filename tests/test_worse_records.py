"""Making any one record worse never turns an open finding into a pass. Every run draws the same changes."""

from datetime import timedelta
from decimal import Decimal
from random import Random

import pytest

from core.model.edits import Edit
from core.programs.catalog import all_findings
from core.rules.logs import LogRule
from core.rules.verdicts import Status
from core.storage.examples import example_content
from tests.worksheets.support import findings_under
from tools.entry import Typist
from worksheets.catalog import CATALOG

WORSE_IF_HIGHER = {
    "herd": "head",
    "lots": "phosphorus",
    "storm": "depth",
    "storage": "days_needed",
    "parlor-water": "rate",
    "drained-areas": "area",
    "fields": "soil_loss p_index soil_p winter_index",
    "soil-samples": "soil_p",
    "crops": "p_index",
    "sources": "nitrogen phosphate coliform",
    "applications": "rate amount",
    "planned-applications": "rate amount",
    "fertilizer": "nitrogen phosphate",
    "headland-stacks": "volume slope",
    "feedstocks": "on_site",
    "compost-piles": "height",
    "compost-standards": "disturbed",
    "compost-ledger": "yards",
    "septage-fields": "slope other_n",
    "septage-loads": "gallons",
}
WORSE_IF_LOWER = {
    "structures": "property_line road private_well municipal_well lake stream",
    "manure-piles": "lake stream",
    "feed-storage": "above_groundwater above_bedrock",
    "storage-designs": "depth",
    "storage-records": "saturation bedrock",
    "soil-borings": "saturation bedrock",
    "fields": "water_table clear tolerable community_well public_well private_well conduit lake stream",
    "headland-stacks": "saturation bedrock well lake stream channel tile",
    "compost-distances": "distance",
    "temperatures": "fahrenheit",
    "septage-fields": "bedrock water_table clear need community_well well home school water line",
    "septage-loads": "first_ph second_ph minutes",
}
BETTER_FOR = {
    "herd.head": ("spreading.source-covers", "A larger herd makes more manure to spread."),
    "parlor-water.rate": ("spreading.source-covers", "So does more wash water."),
    "drained-areas.area": ("spreading.source-covers", "So does more runoff."),
    "compost-piles.height": ("compost.pile-capacity compost.room", "A taller pile holds more."),
}
EXAMPLE_OF = {"siting": "dairy", "spreading": "dairy", "compost": "compost", "septage": "septage"}
FACTORS = [Decimal(each) for each in ("1.1", "2", "10")]


def worse(place, random):
    """A worse value for this entry, or None if it has none. An empty entry may stand for the map's value."""
    record, field = place.record, place.field
    if field is None or (value := field.of(record).value) is None:
        return None
    if field.name in WORSE_IF_HIGHER.get(record.table, "").split():
        return f"{(value * random.choice(FACTORS)).to_integral_value('ROUND_CEILING'):f}"
    if field.name in WORSE_IF_LOWER.get(record.table, "").split():
        return f"{(value / random.choice(FACTORS)).to_integral_value('ROUND_FLOOR'):f}"
    if field.name.endswith(("approved", "approval", "waived")) and hasattr(value, "year"):
        return (value + timedelta(random.choice([30, 900]))).isoformat()
    return None


def spoil(book, findings, random):
    """Make worse one entry that these findings rest on, and say which."""
    for finding in random.sample(findings, len(findings)):
        for place in random.sample(finding.places, len(finding.places)):
            if text := worse(place, random):
                book.apply(Edit(book, "").enter(place.record, place.field, text).changes())
                return f"{place.record.table}.{place.field.name}"
    return ""


def passes(findings):
    """A log's rows that comply are only counted, so its rule passes as a whole."""
    still_open = {each.rule for each in findings if each.status.is_open}
    met = (each for each in findings if each.status is Status.MET)
    return {each.key for each in met} | {
        (each.rule.id, "log")
        for each in findings
        if isinstance(each.rule, LogRule) and each.rule not in still_open and each.status is Status.MET
    }


@pytest.mark.parametrize("program", EXAMPLE_OF)
def test_a_worse_record_never_turns_an_open_finding_into_a_pass(program):
    content, tried = example_content(CATALOG, EXAMPLE_OF[program]), 0
    for seed in range(6):
        book, random = Typist(content).book, Random(f"{program} {seed}")
        for step in range(16):
            own = findings_under(book, program)
            opened = [each for each in own if each.status.is_open]
            keys = {(each.rule.id, "log") if isinstance(each.rule, LogRule) else each.key for each in opened}
            made = (step % 2 and spoil(book, opened, random)) or spoil(book, own, random)
            tried += bool(made and opened)
            helped = BETTER_FOR.get(made, [""])[0].split()
            turned = keys & passes(findings_under(book, program))
            assert {key for key in turned if key[0] not in helped} == set(), (seed, step, made)
        all_findings(book)  # No other program's rule breaks on these entries either.
    assert tried >= 40
