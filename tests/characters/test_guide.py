"""How to play."""

from urllib.parse import urlencode

import pytest

from characters.games import GAME_PAGES
from tests.support.visitor import words

PARTS = ["Read a pool", "Roll it", "Read the result", "Take a turn"]


@pytest.mark.parametrize(("game", "sample"), [("darksun", "rikka"), ("iroas", "corky")])
def test_a_sheet_links_to_its_games_guide_which_links_back(owner, guest, game, sample):
    for visitor in (owner.copy(sample, game), guest.visit(f"/samples/{game}/{sample}/")):
        sheet = visitor.url
        visitor.visit(visitor.page.by_id("to-guide")["href"])
        assert visitor.url.startswith(f"/how-to-play/{game}/")
        assert [words(each) for each in visitor.page.select(".guide h2")] == PARTS
        assert "[" not in visitor.text(".guide")  # every die and symbol is drawn
        assert visitor.page.by_id("back")["href"] == sheet


@pytest.mark.parametrize("game", GAME_PAGES)
def test_the_way_back_is_only_ever_a_path_on_this_site(guest, game):
    others = ("//example.com/", "/\\example.com", "///example.com", "/\t/example.com")
    for back in ("", "sheet/", "https://example.com/", "javascript:alert(1)", *others):
        guest.visit(f"/how-to-play/{game}/?{urlencode({'from': back})}")
        assert guest.page.select(".guide") and not guest.page.select("#back"), back
