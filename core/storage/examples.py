"""The example workbooks in resources/examples."""

import uuid
from dataclasses import replace
from importlib import resources

from core.model.book import Settings
from core.programs.catalog import Catalog
from core.storage import exchange

EXAMPLES = {
    "dairy": "A permitted dairy growing past its permit, ready to sign",
    "dairy-draft": "The same dairy with typical mistakes to find and fix",
    "compost": "A nonexempt food and yard compost site with a year of records",
    "septage": "A septage business with two trucks, four fields and a year of loads",
}


def example_content(catalog: Catalog, name: str) -> exchange.Content:
    """Each copy gets an identity of its own, so that one copy's filings are not taken for another's."""
    content = exchange.load(catalog, (resources.files("resources") / "examples" / f"{name}.json").read_bytes(), name)
    records = [
        record.with_value(Settings.identity, uuid.uuid4().hex) if isinstance(record, Settings) else record
        for record in content.records
    ]
    return replace(content, records=records)
