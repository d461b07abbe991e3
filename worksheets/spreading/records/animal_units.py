"""TODO NR 243.05: the two animal unit totals that decide whether an operation is a large CAFO."""

from core.model.fields import NumberField
from core.model.records import Form


class Unlisted(Form, table="unlisted-animals", title="Other animals, for NR 243"):
    veal = NumberField("Veal calves", "head", whole=True, help="Leave it empty if there are none.")
    horses = NumberField("Horses", "head", whole=True)
    goats = NumberField("Factor for goats", "AU/head", most=2, help="DNR sets it, from live weight: NR 243.05(4).")
