"""Samples of finished compost, and the laboratory's result for each parameter of Tables 1 and 2."""

from typing import Annotated

import pydantic

from core.errors import InputError, quoted
from core.model.fields import ChoiceField, DateField, FilesField, LinkField, PlainField, Reading, TextField, YesNoField
from core.model.records import Record, Slot
from core.values.numbers import parse_number
from worksheets.compost.law import ProcessLaw
from worksheets.compost.records.logs import Batch

LIMITS = ProcessLaw.limits.shipped
Parameter = LIMITS.options()
_WORDS = {"nd": "ND", "n.d.": "ND", "not detected": "ND", "pass": "Pass", "fail": "Fail"}


class ResultField(PlainField[str]):
    """A number, a bound such as <1.0, or a laboratory's bare word."""

    def __init__(self, label: str, help: str = "") -> None:
        form = pydantic.StringConstraints(pattern=r"^([<>]?[0-9]{1,24}(\.[0-9]{1,24})?|ND|Pass|Fail)$")
        super().__init__(label, Annotated[str, form], help)

    def _parse(self, text: str, reading: Reading) -> str:
        if word := _WORDS.get(text.casefold()):
            return word
        sign = text[0] if text[0] in "<>" else ""
        try:
            return f"{sign}{parse_number(text.removeprefix(sign), notation=reading.notation):f}"
        except InputError as error:
            raise InputError(f"{quoted(text)} is not a result such as 4.2, <1.0 or ND.") from error


class Sample(Record, table="compost-samples", title="Compost samples"):
    name = TextField("Sample")
    date = DateField("Taken")
    batch = LinkField("Batch", Batch)
    laboratory = TextField("Laboratory")
    certified = YesNoField(
        "Approved laboratory and methods", help="STA-certified, using TMECC; or as DNR has approved in writing."
    )
    report = FilesField("Report")
    key = (name,)


class Result(Slot, table="compost-results", title="Compost results"):
    sample = LinkField("Sample", Sample)
    parameter = ChoiceField("Parameter", Parameter)
    result = ResultField("Result", "A number by dry weight, or a bound such as <1.0. ND or Pass alone decides nothing.")
    key = (sample, parameter)
