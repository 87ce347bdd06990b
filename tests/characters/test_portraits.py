import struct
from io import BytesIO

import pytest
from PIL import Image, ImageFile

from characters.files.portraits import prepared
from tests.support.documents import picture, set_portrait
from tests.support.visitor import nonce


def test_a_portrait_is_turned_upright_shrunk_and_stripped(rikka):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A telltale camera"})
    address = set_portrait(rikka, picture((2000, 1000), exif=exif)).sheet().page
    content = rikka.client.get(address.select_one(".portrait img")["src"]).content
    assert Image.open(BytesIO(content)).size == (256, 512)
    assert b"telltale" not in content


def test_without_a_portrait_the_emblem_shows(rikka):
    set_portrait(rikka, picture(kind="PNG"))
    rikka.client.post(f"/characters/{rikka.pk}/portrait/", {"remove": "1"} | nonce())
    assert rikka.sheet().page.select_one(".portrait use")["href"].endswith("mul")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"<svg onload='alert(1)'/>", "not a JPEG"),
        (lambda: picture((5000, 4000), "PNG", compress_level=1), "too many pixels"),
        (lambda: picture() + bytes(16 * 2**20), "15 MB"),
    ],
    ids=range(3),
)
def test_what_is_unfit_is_refused_before_it_is_decoded(rikka, monkeypatch, content, cause):
    content = content()
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda self: pytest.fail("decoded"))
    assert cause in set_portrait(rikka, content).notice
    assert not rikka.character.picture


def test_a_damaged_picture_leaves_the_old_one(rikka):
    old = set_portrait(rikka, picture()).character.picture
    assert "damaged" in set_portrait(rikka, picture()[:900]).notice
    assert rikka.character.picture == old


def test_exif_of_the_wrong_type_is_passed_over():
    # An orientation of 6, and a resolution that is written as text.
    tags = struct.pack("<HHIHH", 0x0112, 3, 1, 6, 0) + struct.pack("<HHI4s", 0x011A, 2, 4, b"abc")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    assert Image.open(BytesIO(prepared(picture((200, 100), exif=exif)))).size == (100, 200)


def test_sixteen_bit_grey_stays_grey():
    Image.new("I;16", (40, 40), 32_896).save(content := BytesIO(), "PNG")
    assert Image.open(BytesIO(prepared(content.getvalue()))).getpixel((9, 9)) == (128, 128, 128)


@pytest.mark.parametrize("tail", [b"a secret", b"a secret\xff\xd9"])
def test_bytes_after_a_jpegs_end_are_dropped(tail):
    ours = prepared(picture())
    assert prepared(ours) == ours
    assert b"secret" not in prepared(ours + tail)
