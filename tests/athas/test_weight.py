"""What a phone downloads for its first wizard step."""

import gzip
from functools import cache
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from characters.files import samples
from characters.games import GAME_PAGES
from tests.support.wanderer import SHELVES, steps_of

KB = 1000
# Besides each step as it opens, the tabs that hold the most.
TABS = {
    "darksun": [
        ("career", "?look=primal"),
        ("skills", "?show=all"),
        ("talents", "?tree=%2B"),
        ("talents", "?tree=*&goal=power:move:r2c1"),
        *(("gear", f"?shelf={shelf}") for shelf in SHELVES["darksun"]),
    ],
    "iroas": [("gear", f"?shelf={shelf}") for shelf in SHELVES["iroas"]],
}


def zipped(content):
    return len(gzip.compress(content, 6))


@cache
def static(url):
    return zipped(Path(finders.find(url.removeprefix("/static/"))).read_bytes())


@pytest.mark.parametrize("game", GAME_PAGES)
def test_any_step_is_at_most_75_kb_without_fonts_and_150_with_them(owner, settings, game):
    character, sample = owner.start(game).character, next(iter(samples.of_game(game).values()))
    character.ledger = [raw for raw in sample.ledger if raw["do"] != "finish"]
    character.save()
    fonts = sum(path.stat().st_size for path in (settings.ASSETS / "static").rglob("*.woff2"))
    weights = {}
    for slug, query in [*((step.slug, "") for step in steps_of(character)), *TABS[game]]:
        page = owner.step(slug, query).page
        assert owner.url.partition("?")[0].endswith(f"/{slug}/")
        linked = page.select("link[href], script[src], img[src], use[href]")
        urls = {(each.get("href") or each["src"]).split("#")[0] for each in linked}
        weights[slug + query] = zipped(owner.response.content) + sum(map(static, urls))
    most = max(weights, key=weights.get)
    print(f"{game}: {most} is {weights[most] / KB:.1f} KB, and fonts are {fonts / KB:.1f} KB")
    assert {page: size for page, size in weights.items() if size > 75 * KB} == {}
    assert max(weights.values()) + fonts <= 150 * KB


def test_no_style_or_script_needs_more_than_safari_16_4(settings):
    too_new = ("light-dark(", "checkVisibility", "@starting-style", "groupBy", "withResolvers")
    own = (p for p in (settings.ASSETS / "static").rglob("*") if "vendor" not in p.parts)
    texts = {path.name: path.read_text() for path in own if path.suffix in (".css", ".js")}
    assert not [(name, each) for name, text in texts.items() for each in too_new if each in text]
