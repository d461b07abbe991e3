"""TODO NRCS 590 of December 2015, which binds every farm through NR 151.07 and NR 151.075(4)."""

from core.model.views import derived_of_view
from core.values.logic import Fact
from worksheets.shared.land.fields import CropField
from worksheets.spreading.calc.field_conditions import FieldConditions


@derived_of_view
def clear_of_public_wells(conditions: FieldConditions) -> Fact:
    feet = conditions.edition_2015.setbacks.number
    return conditions.beyond(CropField.community_well, feet("community")) & conditions.beyond(
        CropField.public_well, feet("public")
    )
