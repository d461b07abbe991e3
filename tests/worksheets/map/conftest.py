import pytest

from core.gis.outlines import rectangle
from core.storage.workbook import blank_content
from tests.worksheets.map.support import draw
from tools.entry import Typist


@pytest.fixture
def farm():
    return Typist(blank_content(["siting", "spreading", "compost"]))


@pytest.fixture
def pond(farm):
    """From 0 to 200 east, and 0 to 100 north."""
    return draw(farm, "structure", rectangle((100, 50), 200, 100), "Pond", kind="storage", stage="new")
