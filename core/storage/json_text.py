"""Reading the JSON text of any of Headland's formats."""

import json
import re
from decimal import Decimal
from typing import Any

from core.errors import InputError
from core.limits import EXPONENT, NUMBER_DIGITS
from core.storage.versions import refuse_newer

_SURROGATES = re.compile(rb"\\u[dD][89a-fA-F]"), re.compile(rb"\xed[\xa0-\xbf]")


def _decimal(text: str) -> Decimal:
    if abs((number := Decimal(text)).adjusted()) > EXPONENT:
        raise OverflowError(text)
    return number


def read_json(data: bytes, name: str, format: str, what: str) -> dict[str, Any]:
    """The JSON object of one of Headland's formats, in a version that this release understands."""
    try:
        document = json.loads(data, parse_float=_decimal)
        if any(each.search(data) for each in _SURROGATES):
            # Python reads half of a surrogate pair, which no file can then hold. This raises an error for one.
            json.dumps(document, ensure_ascii=False, default=str).encode()
    except ArithmeticError as error:
        raise InputError(f"{name} has a number that is longer than the limit of {NUMBER_DIGITS} digits.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not {what}: it is not valid JSON.") from error
    if not isinstance(document, dict) or document.get("format") != format or type(document.get("version")) is not int:
        raise InputError(f"{name} is not {what}.")
    refuse_newer(name, document["version"])
    return document
