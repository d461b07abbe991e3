"""What a log's job asks for so that the log can be signed."""

import pytest

from core.storage.workbook import blank_content
from tests.worksheets.support import MET, missing, status
from tools.entry import Typist
from worksheets.compost.records.logs import Batch
from worksheets.shared.site.facility import Site
from worksheets.shared.site.people import Applicant


def named(program):
    made = Typist(blank_content([program]))
    made.enter(Site, name="Example Farm")
    return made


@pytest.mark.parametrize(
    ("program", "rule"), [("spreading", "spreading.log-signer"), ("compost", "compost.records-signer")]
)
def test_a_site_with_no_name_is_asked_for_one(program, rule):
    assert missing(Typist(blank_content([program])), rule) >= {"legal_name"}


def test_a_spreading_log_needs_its_signer():
    made = named("spreading")
    assert missing(made, "spreading.log-signer") == {"signer", "signer_title"}
    made.enter(Applicant, signer="Pat Example", signer_title="Owner")
    assert status(made, "spreading.log-signer") is MET


def test_compost_records_need_a_signer_only_for_class_a():
    made = named("compost")
    assert status(made, "compost.records-signer") is MET
    made.enter(Batch, name="Windrow 1", class_a=True)
    assert missing(made, "compost.records-signer") == {"signer", "signer_title"}
