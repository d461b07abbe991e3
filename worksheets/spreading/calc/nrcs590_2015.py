"""TODO NRCS 590 of December 2015, which binds every farm through NR 151.07 and NR 151.075(4)."""

from core.model.views import derived_of_view
from core.values.logic import Fact
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.tract import Tract


@derived_of_view
def clear_of_public_wells(tract: Tract) -> Fact:
    feet = tract.edition_2015.setbacks.number
    return tract.beyond(CropField.community_well, feet("community")) & tract.beyond(
        CropField.public_well, feet("public")
    )
