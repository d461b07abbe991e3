"""TODO Application items 9 and 10: the area map and the site map."""

from core.model.fields import ChoicesField, FilesField
from core.model.records import Form
from worksheets.siting.law import ApplicationLaw

AreaMapItem = ApplicationLaw.area_map.shipped.options()
SiteMapItem = ApplicationLaw.site_map.shipped.options()


class Maps(Form, table="maps", title="Maps"):
    area_map = FilesField("Area map")
    area_map_shows = ChoicesField("The area map shows", AreaMapItem)
    site_map = FilesField("Site map")
    site_map_shows = ChoicesField("The site map shows", SiteMapItem)
