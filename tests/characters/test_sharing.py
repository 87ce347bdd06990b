import pytest

from tests.support.documents import download, pdf_text, picture, set_portrait
from tests.support.ledgers import do
from tests.support.visitor import nonce


def sharing(visitor):
    return visitor.visit(f"/characters/{visitor.pk}/share/")


def shared(visitor):
    return f"/shared/{sharing(visitor).tap('share').character.share_key}/"


@pytest.mark.parametrize(("game", "sample"), [("darksun", "rikka"), ("iroas", "corky")])
def test_a_link_shows_the_sheet_to_anyone_until_it_is_revoked(owner, guest, game, sample):
    assert set_portrait(owner.copy(sample, game), picture()).character.share_key is None
    link = shared(owner)
    page = guest.visit(link).page
    assert page.find(property="og:title")["content"] == owner.character.name
    assert guest.client.get(page.find(property="og:image")["content"]).status_code == 200
    assert not page.select("[name=act]") and owner.pk not in str(page)
    assert guest.send("action=details", name="Mine").response.status_code == 405
    owner.tap("unshare").answer()
    for path in ("", "roll/", "portrait/", "sheet.pdf", "copy/"):
        assert guest.client.get(link + path).status_code == 404
    assert shared(owner) != link


def test_no_note_reaches_the_page_the_pdf_or_a_copy(rikka, guest):
    rikka.holds(do("award", xp=5, note="zzreason")).submit("notes-form", notes="zzsecret")
    link = shared(rikka)
    page = guest.visit(link).response.content.decode()
    paper = pdf_text(guest.client.get(f"{link}sheet.pdf").getvalue())
    copy = download(guest.arrive(guest.client.post(f"{link}copy/", nonce())))
    assert (copy["name"], copy["ledger"][-1]["xp"], guest.pk != rikka.pk) == ("Rikka", 5, True)
    assert not [word for word in ("zzreason", "zzsecret") if word in page + paper + str(copy)]


def test_deleting_a_character_closes_its_link(rikka, guest):
    link = shared(rikka)
    rikka.client.post(f"/characters/{rikka.pk}/delete/", nonce())
    assert guest.client.get(link).status_code == 404


def test_the_stat_block_has_the_numbers_and_keeps_a_name_as_text(rikka):
    rikka.send("action=details", name="*Rik* [x](y) @everyone")
    block = sharing(rikka).text("#stat-block")
    assert block.startswith("## \\*Rik\\* \\[x\\](y) @\u2060everyone")
    assert "**Soak** 6" in block and "Brawl 2" in block
