"""pyHanko, loaded quietly: it logs a traceback for every certificate that it does not trust."""

import logging
import sys
import warnings
from datetime import datetime
from types import ModuleType

import tzlocal


class _NoHttpClient(ModuleType):
    """pyHanko loads aiohttp with every signer, which is a third of its wait. Headland never has it fetch anything."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("_"):
            raise AttributeError(name)
        return type(name, (), {})


sys.modules.setdefault("aiohttp", _NoHttpClient("aiohttp"))

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", ".*DSA.*")
    from pyhanko.keys import load_certs_from_pemder_data
    from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
    from pyhanko.pdf_utils.layout import AxisAlignment, SimpleBoxLayoutRule
    from pyhanko.pdf_utils.reader import PdfFileReader
    from pyhanko.sign import fields, signers, validation
    from pyhanko.sign.diff_analysis import ModificationLevel
    from pyhanko.stamp import StaticStampStyle
    from pyhanko_certvalidator import ValidationContext

for _logger in ("pyhanko", "pyhanko_certvalidator"):
    logging.getLogger(_logger).setLevel(logging.CRITICAL + 1)

# pyHanko asks tzlocal for the zone wherever it stamps a time, and tzlocal raises an error for a zone that has no name,
# such as TZ=CST+6. A PDF records only the offset from UTC, which the system always knows.
vars(tzlocal)["get_localzone"] = lambda: datetime.now().astimezone().tzinfo

EDGE_TO_EDGE = SimpleBoxLayoutRule(AxisAlignment.ALIGN_MIN, AxisAlignment.ALIGN_MIN)

__all__ = [
    "EDGE_TO_EDGE",
    "IncrementalPdfFileWriter",
    "ModificationLevel",
    "PdfFileReader",
    "StaticStampStyle",
    "ValidationContext",
    "fields",
    "load_certs_from_pemder_data",
    "signers",
    "validation",
]
