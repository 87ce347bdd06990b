import pytest

from characters import pdf
from characters.games import GAME_PAGES, open_character
from characters.models import Character
from characters.pdf import press
from tests.support.documents import pdf_pages, pdf_text, picture, set_portrait
from tests.support.ledgers import do


def printed(visitor, query=""):
    return visitor.client.get(f"/characters/{visitor.pk}/sheet.pdf{query}").getvalue()


def grown(visitor):
    """Four full trees, 60 items and 2,000 words of notes."""
    draft = open_character(visitor.holds(*[do("award", xp=1000)] * 3).character).draft
    others = [slug for slug in draft.book.specialisations if slug not in draft.build.career]
    items = [*draft.book.weapons, *draft.book.gear][:60]
    visitor.holds(
        *(do("specialisation", specialisation=slug) for slug in others[:2]),
        *(do("buy", id=f"more-{slug}", item=slug, paid=0) for slug in items),
    )
    draft, before = open_character(visitor.character).draft, 0
    while before < (before := len(draft.lines)):
        for tree in draft.build.specialisations:
            for cell in draft.book.specialisations[tree].tree.cells:
                if not (offer := draft.offer_cell(tree, cell)).refusal:
                    draft = draft.add(offer.entry)
    notes = " ".join(f"word{n}" for n in range(2000))
    Character.objects.filter(pk=visitor.pk).update(ledger=draft.ledger, details={"notes": notes})
    return draft.build


@pytest.mark.parametrize(("query", "size"), [("", (595, 842)), ("?paper=Letter", (612, 792))])
def test_a_sheet_comes_in_two_sizes(rikka, query, size):
    box = pdf_pages(printed(set_portrait(rikka, picture()), query))[0].mediabox
    assert (round(box.width), round(box.height)) == size


def test_an_unknown_paper_is_named(rikka):
    assert b"a4 or letter" in printed(rikka, "?paper=a3")


@pytest.mark.parametrize("name", ["Żółć Łęcka", "Θάλεια Ξένη", "Щука Ёжик", "#read(x) *b* $a$"])
def test_a_name_prints_as_it_is_written(rikka, name):
    assert name in pdf_text(printed(rikka.send("action=details", name=name)))


def test_long_content_adds_pages_and_all_of_it_is_on_them(rikka):
    usual = len(pdf_pages(printed(rikka)))
    build, content = grown(rikka), printed(rikka)
    text, names = pdf_text(content), [build.book.talents[slug].name for slug in build.talents]
    names += [held.item.name for held in build.possessions.values()]
    assert sum(map(len, build.talent_cells.values())) == 60 and len(build.possessions) >= 60
    assert len(pdf_pages(content)) > usual
    assert [name for name in names if name not in text] == []
    assert {f"word{n}" for n in range(2000)} <= set(text.split())


@pytest.mark.parametrize(("game", "word"), [("darksun", "Skulduggery"), ("iroas", "Stamina")])
def test_a_blank_sheet_has_the_games_words(guest, game, word):
    assert word.lower() in pdf_text(guest.client.get(f"/blank/{game}.pdf").getvalue()).lower()


@pytest.mark.parametrize("game", GAME_PAGES)
def test_a_character_with_nothing_chosen_prints(owner, game):
    assert "Unnamed character" in pdf_text(printed(owner.start(game)))


def test_the_process_that_lays_out_sheets_is_replaced_when_it_is_worn_or_dead(rikka, monkeypatch):
    def printed_by():
        assert rikka.client.get(f"/characters/{rikka.pk}/sheet.pdf").status_code == 200
        return pdf.PRESS.process

    monkeypatch.setattr(press, "LIFETIME", 10**9)
    first = printed_by()
    assert printed_by() is first
    first.kill(), first.wait()
    second = printed_by()
    monkeypatch.setattr(press, "LIFETIME", 1)
    assert (printed_by(), second.poll() is None) == (None, False)
