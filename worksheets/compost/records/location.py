"""The site's distances from the features that NR 502.12(8) names, DNR's waivers, and its setting."""

from collections.abc import Sequence

from core.model.book import Book
from core.model.fields import ChoiceField, DateField, FilesField, NumberField, YesNoField
from core.model.records import Form, Slot
from worksheets.compost.law import SiteLaw
from worksheets.shared.site.structures import FAR

DISTANCES = SiteLaw.distances
Feature = DISTANCES.shipped.options()


class Separation(Slot, table="compost-distances", title="Distances from the compost site"):
    feature = ChoiceField("Feature", Feature)
    distance = NumberField("Distance", "ft", help=f"From the nearest part of the site. {FAR}")
    waived = DateField("Waived on")
    waiver = FilesField("DNR's waiver")
    key = (feature,)


class Setting(Form, table="compost-setting", title="Setting of the compost site"):
    in_floodplain = YesNoField("Any part of the site is in a floodplain")
    screened = YesNoField("The site is screened from view of highways and parks")


def separations(book: Book) -> Sequence[Separation]:
    """One row for each feature, whether or not its distance is entered yet."""
    return [book.slot(Separation, feature) for feature in Feature]
