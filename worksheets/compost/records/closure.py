"""TODO NR 502.12(13)(g) and ch. NR 520: whether a closure estimate is needed, and the proof of financial"""

from core.model.fields import ChoiceField, DateField, NumberField, TextField, YesNoField
from core.model.records import Form, Record
from core.values.choices import Option


class Cost(Record, table="closure-costs", title="Closure costs"):
    item = TextField("Item")
    quantity = NumberField("Quantity")
    unit = TextField("Unit")
    price = NumberField("Unit cost", "$")
    source = TextField("Source of the cost")
    key = (item,)


class Method(Option):
    BOND = "bond", "Bond, letter of credit or insurance"
    ACCOUNT = "account", "Escrow, trust or department account"


class Estimate(Form, table="closure-estimate", title="Closure estimate"):
    dated = DateField("Date of the estimate")
    whole = YesNoField(
        "It is a third party's cost, at the dearest time to close, of removing all waste, compost and equipment",
        help="With transport, disposal, labor, supervision, overhead and taxes.",
    )
    method = ChoiceField("Method of proof", Method)
    inflation = NumberField("Inflation rate", "%", most=100)
    earnings = NumberField("Weighted average return on the account", "%", most=100)
