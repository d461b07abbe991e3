"""The record of a PDF that was issued or signed. The PDF itself is kept byte for byte."""

from core.model.fields import ChoiceField, DateField, FilesField, NumberField, TextField
from core.model.records import Record
from core.values.choices import Option


class Signing(Option):
    UNSIGNED = "unsigned", "Unsigned"
    DIGITAL = "digital", "Signed digitally"
    INK = "ink", "Ink scan"


class Filing(Record, table="filings", title="Filings"):
    report = TextField("Report")
    subject = TextField("Year or batch")
    revision = NumberField("Revision", least=1, whole=True)
    kept = DateField("Kept on")
    signing = ChoiceField("Signing", Signing)
    signed_by = TextField("Signed by")
    awaiting = TextField("Roles that have not signed")
    pdf = FilesField("PDF")
    printed = FilesField("Printed values")
