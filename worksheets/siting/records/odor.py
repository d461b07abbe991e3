"""What the user enters on worksheet 2, for the odor standard of ATCP 51.14."""

from core.model.fields import (
    ChoiceField,
    ChoicesField,
    DateField,
    FilesField,
    LinkField,
    NumberField,
    TextField,
    YesNoField,
)
from core.model.records import Form, Record, Slot
from core.values.choices import Option
from worksheets.shared.law import OdorLaw
from worksheets.shared.site.neighbors import Direction, Neighbor
from worksheets.shared.site.structures import Kind, structure_link

SCORED_KINDS = (Kind.HOUSING, Kind.STORAGE, Kind.LOT)

Code = OdorLaw.generation.shipped.options()
Practice = OdorLaw.practices.shipped.options()


class Surroundings(Record):
    """The buildings near the structures that are scored together."""

    residences = NumberField(
        "Affected residences nearby", whole=True, help="Leave out the operator's and excluded homes."
    )
    high_use = NumberField("Affected high-use buildings nearby", whole=True)


class OdorChoices(Surroundings, Form, table="odor", title="Odor management"):
    voluntary = YesNoField("Score the facility anyway")
    neighbors_listed = YesNoField("The nearest affected neighbor of every structure is listed, or there are none")
    agrees = YesNoField("The operator agrees to carry out each practice claimed, to its specification")


class Cluster(Surroundings, table="clusters", title="Clusters"):
    name = TextField("Cluster")
    key = (name,)


class ClusterGap(Slot, table="cluster-gaps", title="Gaps between clusters"):
    cluster = LinkField("Cluster", Cluster)
    other = LinkField("Other cluster", Cluster)
    gap = NumberField("Gap", "ft", help="Between their nearest livestock structures, whether scored or not.")
    key = (cluster, other)


class Distance(Slot, table="neighbor-distances", title="Distances to neighbors"):
    structure = structure_link("Structure")
    neighbor = LinkField("Neighbor", Neighbor)
    feet = NumberField("Distance", "ft")
    key = (structure, neighbor)


class Bearing(Slot, table="cluster-directions", title="Directions from clusters"):
    cluster = LinkField("Cluster", Cluster)
    neighbor = LinkField("Neighbor", Neighbor)
    direction = ChoiceField("Direction", Direction)
    key = (cluster, neighbor)


class Omission(Option):
    SMALL = "small", "Small housing"
    HUTCHES = "hutches", "Calf hutches"


class OdorSource(Slot, table="odor-sources", title="Odor sources"):
    structure = structure_link("Structure")
    code = ChoiceField("Type", Code, help="From Chart 2. For waste storage, leave it empty to follow worksheet 3.")
    practices = ChoicesField("Practices", Practice)
    left_out = ChoiceField("Exemption claimed", Omission, help="Leave it empty to score the structure.").known_as(
        "Left out as"
    )
    hutches = NumberField("Hutches", least=1, whole=True)
    reason = TextField("Note", help="If Chart 2 has no code for it, pick the nearest and say why here.")
    cluster = LinkField("Cluster", Cluster)
    key = (structure,)


class InnovativePractice(Record, table="innovative-practices", title="Innovative practices"):
    name = TextField("Practice")
    structure = structure_link("Structure", *SCORED_KINDS)
    multiplier = NumberField("Multiplier", most=1)
    approved = DateField("Approved by DATCP")
    approval = FilesField("DATCP's approval")
    key = (name, structure)
