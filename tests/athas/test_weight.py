"""What a phone downloads for its first wizard step."""

import gzip
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from characters.files import samples
from characters.games import GAME_PAGES
from tests.support.wanderer import steps_of

KB = 1000


def zipped(content):
    return len(gzip.compress(content, 6))


def static(url):
    return Path(finders.find(url.removeprefix("/static/"))).read_bytes()


@pytest.mark.parametrize("game", GAME_PAGES)
def test_any_step_is_at_most_90_kb_without_fonts_and_150_with_them(owner, settings, game):
    character, sample = owner.start(game).character, next(iter(samples.of_game(game).values()))
    character.ledger = [raw for raw in sample.ledger if raw["do"] != "finish"]
    character.save()
    fonts = sum(path.stat().st_size for path in (settings.ASSETS / "static").rglob("*.woff2"))
    weights = {}
    for step in steps_of(character):
        page = owner.step(step.slug).page
        assert owner.url.endswith(f"/{step.slug}/")
        linked = page.select("link[href], script[src], img[src], use[href]")
        urls = {(each.get("href") or each["src"]).split("#")[0] for each in linked}
        weights[step.slug] = zipped(owner.response.content) + sum(
            zipped(static(url)) for url in urls
        )
    print(f"{game}: at most {max(weights.values()) / KB:.1f} KB, and {fonts / KB:.1f} KB of fonts")
    assert max(weights.values()) <= 90 * KB
    assert max(weights.values()) + fonts <= 150 * KB


def test_no_style_or_script_needs_more_than_safari_16_4(settings):
    too_new = ("light-dark(", "checkVisibility", "@starting-style", "groupBy", "withResolvers")
    own = (p for p in (settings.ASSETS / "static").rglob("*") if "vendor" not in p.parts)
    texts = {path.name: path.read_text() for path in own if path.suffix in (".css", ".js")}
    assert not [(name, each) for name, text in texts.items() for each in too_new if each in text]
