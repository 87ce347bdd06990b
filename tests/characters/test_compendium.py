import pytest

from rules import compendium
from rules.games import GAMES


def found(visitor, query):
    return [link.text for link in visitor.visit(f"/compendium/?{query}").page.select(".hits h3 a")]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.one_database
def test_every_article_opens_for_anyone_and_links_only_to_articles(guest, rulebooks, game):
    articles = compendium.articles(game, rulebooks[game])
    assert {kind for kind, _ in articles} == set(GAMES[game].kinds)
    for (kind, slug), article in articles.items():
        assert guest.client.get(f"/compendium/{game}/{kind}/{slug}/").status_code == 200, slug
        linked = {(link.kind, link.entry.slug) for _, links in article.linked for link in links}
        assert linked <= articles.keys(), slug


@pytest.mark.parametrize("words", ["thri-kreen", "THRI KREEN", "thrí kréen", "kreen thri", "Thri"])
def test_a_search_forgives_case_accents_and_order_and_puts_names_first(guest, words):
    assert found(guest, f"q={words}")[0] == "Thri-Kreen"


def test_a_search_reads_the_text_and_both_spellings(guest):
    assert "Belgoi" in found(guest, "q=bell lure")
    assert {"Chitin Armour", "Armor rating"} <= {*found(guest, "q=armor")}
    assert found(guest, "q=healers kit")[0] == "Healer's Kit"


def test_filters_narrow_by_game_and_section(guest):
    assert found(guest, "q=stealth&game=iroas&kind=skill") == ["Stealth"]
    assert len(found(guest, "game=darksun&kind=adversary")) == 22


@pytest.mark.parametrize(
    "query", ["q=<script>zzz", "q=" + "z" * 5000, "q=zzz%00&game=x&kind=y&page=z"]
)
def test_a_search_that_finds_nothing_says_so(guest, query):
    assert (found(guest, query), "Nothing matches" in guest.text("main")) == ([], True)
    assert b"<script>zzz" not in guest.response.content


def test_a_talent_links_to_the_trees_that_hold_it(guest):
    guest.visit("/compendium/darksun/talent/arcana-caster/")
    tree = guest.page.select_one(".see-also a")["href"]
    assert "Arcana Caster" in guest.visit(tree).text(".tree")


def test_a_skill_says_when_to_use_it_and_a_rule_has_its_table(guest):
    assert "Roll it for" in guest.visit("/compendium/darksun/skill/cool/").text("main")
    assert "Charm Cool" in guest.visit("/compendium/darksun/rule/social-checks/").text("table")


@pytest.mark.parametrize(
    ("game", "ruling"), [("darksun", "only one backpack counts"), ("iroas", "0 or more hits")]
)
def test_the_rulings_are_listed(owner, gm, guest, game, ruling):
    for visitor in (owner, gm, guest):
        assert ruling in visitor.visit(f"/compendium/{game}/rulings/").text("#rulings")


@pytest.mark.parametrize("path", ["chess/rulings", "darksun/talent/nothing", "iroas/talent/grit"])
def test_what_is_not_there_is_404(guest, path):
    assert guest.client.get(f"/compendium/{path}/").status_code == 404
