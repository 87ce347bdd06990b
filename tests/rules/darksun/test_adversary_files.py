"""The adversary JSON that GMs share. Every foe here is made up."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import checking
from rules.darksun.engine.asking import adversary_files
from rules.darksun.engine.asking.shapes import adversary_of
from rules.engine.files import NotACharacterFile

RATINGS = {"Brawn": 3, "Agility": 4, "Intellect": 1, "Cunning": 3, "Willpower": 2, "Presence": 1}
BARB = {"name": "Barb", "skill": "Brawl", "damage": 6, "critical": 3, "range": "Engaged"}
STALKER = {
    "name": "Dune Stalker",
    "type": "Rival",
    "tags": ["creature"],
    "description": "Waits under the sand.",
    "characteristics": RATINGS,
    "derived": {"soak": 4, "wounds": 14, "defence": [1, 0]},
    "skills": {
        "Brawl": 2,
        "Melee: Heavy": 1,
        "Ranged: light ": 2,
        "Knowledge: Lore": 1,
        "Computers": 1,
    },
    "talents": ["Adversary 1"],
    "abilities": ["Silhouette 2", {"name": "Burrow", "description": "Moves through sand."}],
    "weapons": [BARB | {"qualities": ["Pierce 2", "Ensnare", ""]}],
    "gear": ["Nothing of worth"],
}


@pytest.fixture
def read(rulebooks):
    def one(**changes):
        return adversary_files.answer(rulebooks["darksun"], [STALKER | changes])["foes"][0]

    return one


@pytest.mark.django_db
def test_a_foe_comes_out_with_our_slugs_and_loses_nothing():
    assert checking.foes(json.dumps([STALKER]).encode("utf-16"))["foes"] == [
        {
            "name": "Dune Stalker",
            "type": "rival",
            "soak": 4,
            "wounds": 14,
            "strain": None,
            "characteristics": {name.lower(): rating for name, rating in RATINGS.items()},
            "defenses": {"melee": 1, "ranged": 0},
            "talents": {"adversary": 1},
            "skills": {
                "brawl": 2,
                "melee-heavy": 1,
                "ranged": 2,
                "Knowledge: Lore": 1,
                "Computers": 1,
            },
            "attacks": [
                BARB
                | {"skill": "brawl", "range": "engaged", "qualities": {"pierce": 2, "ensnare": 1}}
            ],
            "abilities": [
                {"name": "Silhouette 2", "text": ""},
                {"name": "Burrow", "text": "Moves through sand."},
            ],
            "gear": ["Nothing of worth"],
            "tags": ["creature"],
            "description": "Waits under the sand.",
            "unread": ["The skills Knowledge: Lore and Computers are not in this game."],
        }
    ]


@pytest.mark.parametrize(
    ("changes", "key", "value"),
    [
        ({"type": "Apex Nemesis"}, "type", "nemesis"),
        ({"type": "Dominion Rival (minion leader)"}, "type", "rival"),
        ({"name": "  "}, "name", "Unnamed foe"),
        ({"type": None, "skills": ["Brawl"]}, "type", "minion"),
        ({"derived": {"Soak": "5", "wounds": 9.0}}, "soak", 5),
        ({"derived": {"soak": 5, "wounds": 9, "strain": "12"}}, "strain", 12),
        ({"derived": {"defense": ["2", 1]}}, "defenses", {"melee": 2, "ranged": 1}),
        ({"derived": {}}, "defenses", {"melee": 0, "ranged": 0}),
        ({"type": "Minion", "skills": ["Melee", "Melee (Light)"]}, "skills", {"melee-light": None}),
        ({"skills": {"Gunnery": 3, "Ranged - Heavy": "1"}}, "skills", {"ranged": 3}),
        (
            {"talents": ["Lethal Blows 2", "Hunter’s Quarry (Improved)", "Force Rating 3"]},
            "talents",
            {"lethal-blows": 2, "improved-hunters-quarry": 1, "Force Rating": 3},
        ),
    ],
)
def test_a_foe_may_be_spelled_in_many_ways(read, changes, key, value):
    assert read(**changes)[key] == value


@pytest.mark.parametrize(
    ("changes", "key", "value"),
    [
        *(({"critical": none}, "critical", None) for none in (None, "-", "—", "N/A", 0)),
        ({"damage": None, "plus-damage": "2"}, "damage", 5),
        ({"damage": "+1"}, "damage", 4),
        ({"damage": 0, "plus-damage": -1}, "damage", 2),
        ({"skill": "Lightsaber"}, "skill", "Lightsaber"),
        (
            {"qualities": ["Auto-fire", "Stun damage", "Breach", "Linked 2", "Guided 3", "Ion"]},
            "qualities",
            {
                "auto-fire": None,
                "stun-damage": None,
                "breach": 1,
                "linked": 2,
                "Guided": 3,
                "Ion": None,
            },
        ),
    ],
)
def test_so_may_a_weapon(read, changes, key, value):
    assert read(weapons=[BARB | changes])["attacks"][0][key] == value


def test_what_means_nothing_here_is_kept_as_text(read):
    foe = read(
        weapons=["Old pistol", BARB | {"damage": "see below"}], skills={}, source="Our notes"
    )
    assert foe["attacks"] == []
    for words in ("Old pistol", "see below", "Source: Our notes"):
        assert words in " ".join(foe["unread"])


def test_a_weapon_that_cannot_be_read_is_told_in_words(read):
    net = {"name": "Net", "skill": "Ranged", "qualities": ["Ensnare 3", "Knockdown"]}
    told = "Weapon: (name: Net; skill: Ranged; qualities: Ensnare 3, Knockdown)"
    assert told in read(weapons=[net])["unread"]


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from([*BARB, "soak", "defence", "Brawn", "qualities"]), inner, max_size=4
        )
    ),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(list(STALKER)), ANYTHING, max_size=5))
def test_whatever_a_foe_holds_it_is_read_and_can_fight(rulebooks, changes):
    book = rulebooks["darksun"]
    [foe] = adversary_files.answer(book, [STALKER | changes])["foes"]
    assert adversary_of(book, foe).tier == foe["type"]


def test_only_a_file_with_no_list_is_refused(rulebooks):
    book = rulebooks["darksun"]
    for file in (STALKER, {"adversaries": [STALKER]}, [None, "A heading", STALKER]):
        assert len(adversary_files.answer(book, file)["foes"]) == 1
    with pytest.raises(NotACharacterFile, match="a JSON list"):
        adversary_files.answer(book, {"name": "Nothing"})
