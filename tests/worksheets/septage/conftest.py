from datetime import date

import pytest

from tools.entry import Typist
from tools.example_septage import septage


@pytest.fixture(scope="module")
def content():
    return septage().content()


@pytest.fixture
def example(content):
    return Typist(content, date(2027, 1, 10))
