"""TODO The list of livestock structures on which the setbacks and worksheets 2 to 5 all draw."""

from core.model.fields import YesNoField
from core.model.records import Form


class Inventory(Form, table="inventory", title="Structure list"):
    all_listed = YesNoField("The list and the maps show the same structures, and leave none out")
