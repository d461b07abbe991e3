"""TODO Worksheet 5, assembled from its parts, with its two signatures."""

from core.model.fields import YesNoField
from worksheets.shared.site.people import Engineer


class RunoffEngineer(Engineer, table="runoff-engineer", title="Engineer for worksheet 5"):
    separate = YesNoField("A different engineer from worksheet 4's certifies this worksheet")
