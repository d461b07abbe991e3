"""The paragraphs of NR 502.12(13) in the rule's order. The page and the report both follow this list."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.rules.declaring import Rule
from core.rules.findings import Finding, worst_status
from core.rules.verdicts import Status
from worksheets.compost.rules import plan, plan_sizes


class PlanParagraph(NamedTuple):
    letter: str
    title: str
    rules: Sequence[Rule]
    """The rules that decide whether it is complete."""
    is_calculated: bool = False
    """It is worked out from figures that are entered on other pages."""

    @property
    def citation(self) -> str:
        return f"NR 502.12(13)({self.letter})"

    def status(self, findings: Iterable[Finding]) -> Status:
        """The worst of its own findings. With none, as before any material is listed, it needs input."""
        own = [each for each in findings if each.rule in self.rules]
        return worst_status(own) if own else Status.NEEDS_INPUT


_SIZE_RULES = [plan_sizes.pile_sizes, plan_sizes.pile_capacity, plan_sizes.closure_estimate]
PLAN_PARAGRAPHS = (
    PlanParagraph("a", "Location", [plan.location]),
    PlanParagraph("b", "The project", [plan.project]),
    PlanParagraph("c", "The facility", [plan.facility]),
    PlanParagraph("d", "Preparing the material", [plan.preparation]),
    PlanParagraph("e", "Raw materials", [plan.raw_material_data, plan.impossible_carbon], is_calculated=True),
    PlanParagraph("f", "Mixes", [plan.mix_data], is_calculated=True),
    PlanParagraph("g", "Largest sizes, and closure cost", _SIZE_RULES, is_calculated=True),
    PlanParagraph("h", "Process control", [plan.process_control]),
    PlanParagraph("i", "Vehicles and equipment", [plan.vehicles_and_equipment]),
    PlanParagraph("j", "Markets", [plan.markets]),
    PlanParagraph("k", "Waste that will not compost", [plan.noncompostable_waste]),
    PlanParagraph("L", "The pad", [plan.pad_design]),
    PlanParagraph("m", "Sampling", [plan.sampling]),
    PlanParagraph("n", "Storm water", [plan.storm_water]),
    PlanParagraph("o", "Zoning and permits", [plan.zoning]),
    PlanParagraph("p", "Amendments", [plan.amendments]),
)
