"""TODO Worksheet 4: waste storage facilities, ATCP 51.18."""

from core.model.fields import TextField
from core.model.records import Form


class Transfers(Form, table="transfer-systems", title="Transfer systems"):
    description = TextField("New or altered transfer systems", long=True, help="Pipes, pumps and channels, if any.")
