"""The example dairy's borings. Its liner criteria are made up, and are not those of NRCS 313."""

from tools.entry import Typist, columns
from worksheets.storage.records.construction import Boring
from worksheets.storage.records.earthwork import Earthwork
from worksheets.storage.records.soils import LinerCriteria, SoilLayer, Subgrade

# fmt: off
CRITERIA = columns("name liner source fines plasticity thickness saturation bedrock well karst", [
    ("Example clay", "clay", "table A", 55, 13, "2.5", 5, 5, 275, 450),
    ("Example concrete", "concrete", "table B", "none", "none", "none", "2.5", "2.5", 125, 225),
])
BORINGS = columns("structure name date along across ground depth saturation bedrock", [
    ("Pond A", "B-1", "2014-05-06", -60, 20, 822, 22, None, 21),
    ("Pond B", "B-2", "2026-09-15", -90, -40, "817.8", 20, None, 19),
    ("Pond B", "B-3", "2026-09-15", 90, 40, "818.2", 20, 15, None),
    ("Stacking pad", "B-4", "2026-09-15", 0, 0, "824.5", 12, None, None),
])
LAYERS = columns("boring top bottom group description fines plasticity", [
    ("Pond A · B-1", 0, 1, "ml", "Topsoil", None, None),
    ("Pond A · B-1", 1, 18, "cl", "Silty clay till", 68, 17),
    ("Pond A · B-1", 18, 21, "sm", "Sandy till over dolomite", 24, 0),
    ("Pond B · B-2", 0, 6, "cl", "Clay loam", 56, 11),
    ("Pond B · B-2", 6, 19, "cl", "Silty clay till over dolomite", 61, 14),
    ("Pond B · B-3", 0, 20, "cl", "Silty clay till", 66, 16),
    ("Stacking pad · B-4", 0, 12, "cl", "Silty clay till", 64, 15),
])
# fmt: on


def soils(farm: Typist) -> None:
    for row in CRITERIA:
        farm.enter(LinerCriteria, **row, edition="Made-up example standard")
    for row in BORINGS:
        farm.enter(Boring, **row)
    for row in LAYERS:
        farm.enter(SoilLayer, **row)
    farm.enter(Earthwork, structure="Pond A", liner=36, side_liner=60)
    farm.enter(Subgrade, structure="Pond A", criteria="Example clay", fines=72, plasticity=19)
