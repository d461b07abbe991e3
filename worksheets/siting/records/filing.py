"""TODO Application items 15 and 16, the WPDES exemption from worksheets 3 to 5, and the applicant's signature."""

from core.model.fields import FilesField
from core.model.records import Form


class Enclosures(Form, table="enclosures", title="Other enclosures"):
    files = FilesField(
        "Other enclosures", help="Such as the State's own pages, once you have copied the figures across."
    )
