"""Drawing on a map, and reading its findings."""

import pyproj

from core.errors import InputError
from core.gis.files import read_collections
from core.gis.outlines import Outline
from tests.worksheets.support import findings
from worksheets.shared.map.importing import Choices, plan_import
from worksheets.shared.map.records import LINKS, Layer, Shape, Survey, Surveyed

GEOD, FOOT = pyproj.Geod(ellps="GRS80"), 0.3048


def point(x, y):
    return Outline.of("point", [(x, y)])


def line(*corners):
    return Outline.of("line", corners)


def draw(farm, layer, outline, name=None, **entries):
    link = LINKS.get(Layer(layer))
    row = farm.enter(link.to, name=name, **entries) if link else None
    shape = farm.enter(Shape, layer=layer, outline=outline, **({link.name: name} if link else {}))
    return row or shape


def confirm(farm, reach=5280):
    farm.enter(Survey, reach=reach, whole=";".join(Surveyed))


def status(farm, rule):
    return [each.status for each in findings(farm, rule)]


def load(farm, path, layer=None, **choices):
    plan = plan_import(farm.book, path.name, read_collections(path), Choices(layer, **choices))
    if plan.refusal:
        raise InputError(" ".join([plan.refusal, *plan.left_out]))
    farm.book.apply(plan.edit.changes())
    return plan
