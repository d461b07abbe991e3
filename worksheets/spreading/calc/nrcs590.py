"""TODO NRCS 590: what its two editions have in common. A finding cites the 2005 one too where the farm is sited."""

from core.values.days import Day
from worksheets.shared.land.soil_tests import SoilTest
from worksheets.spreading.calc.field_conditions import FieldConditions

EDITION = "NRCS 590 (2015)"


def expiry(conditions: FieldConditions, test: SoilTest) -> Day:
    return test.day.plus(conditions.edition_2005.soil_test_age, "Soil test expires")
