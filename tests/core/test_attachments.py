import pytest

from core import limits
from core.errors import InputError
from core.files.attachments import inspect_attachment
from core.files.disk import read_file
from tests.support import image_bytes, pdf_bytes


@pytest.mark.parametrize(
    ("content", "kind"),
    [(pdf_bytes(), "pdf"), (image_bytes("JPEG"), "image"), (image_bytes("PNG"), "image")],
    ids=["pdf", "jpeg", "png"],
)
def test_the_content_decides_the_kind(content, kind):
    assert inspect_attachment("map.txt", content).kind == kind


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(pdf_bytes()[:400], "damaged", id="cut pdf"),
        pytest.param(pdf_bytes(password="secret"), "password-protected", id="locked"),
        pytest.param(image_bytes("PNG")[:2000], "damaged", id="cut png"),
        pytest.param(image_bytes("JPEG")[:2000], "damaged", id="cut jpeg"),
        pytest.param(image_bytes("GIF"), "not a PDF, JPEG or PNG", id="gif"),
        pytest.param(b"", "not a PDF, JPEG or PNG", id="empty"),
    ],
)
def test_a_file_that_cannot_be_printed_is_refused(content, cause):
    with pytest.raises(InputError, match=f"map.pdf .*{cause}"):
        inspect_attachment("map.pdf", content)


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.pdf").open("wb") as stream:
        stream.truncate(limits.ATTACHMENT_BYTES + 1)
    with pytest.raises(InputError, match="100 MB"):
        read_file(tmp_path / "big.pdf", limits.ATTACHMENT_BYTES)
