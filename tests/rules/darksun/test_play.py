"""Play actions are pure, and each can be reversed."""

from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.darksun.engine.creation.entries import replay
from rules.darksun.engine.play import encounter, gear, harm
from rules.darksun.engine.play.party import Destiny, PartyState
from rules.darksun.engine.play.state import State
from rules.darksun.engine.sheet import Sheet
from rules.engine.play import play
from rules.engine.problems import Refusal
from tests.support.ledgers import ENHANCER, FINISH, MUL, RICH, bought

GEAR = ("chitin-armour", "heavy-robes", "knife", "long-bow")
TRACKS = st.sampled_from(["wounds", "strain"])
IDS = st.sampled_from("abc")


def actions(book):
    commits = [cell.slug for cell in book.powers["enhance"].tree.cells.values() if cell.commits]
    return st.one_of(
        st.builds(harm.MoveTrack, TRACKS, st.integers(-9, 9)),
        st.builds(harm.TakeHit, TRACKS, st.integers(0, 20), st.integers(0, 3)),
        st.builds(harm.SufferInjury, IDS, st.just("brawn"), st.just(""), st.integers(1, 100)),
        st.builds(harm.HealInjury, IDS),
        st.builds(encounter.SetCondition, st.sampled_from(list(book.conditions)), st.booleans()),
        st.builds(encounter.Commit, st.sampled_from(commits), st.booleans()),
        st.builds(gear.Equip, st.sampled_from(GEAR), st.booleans()),
        st.sampled_from([encounter.EndEncounter(), encounter.NewSession()]),
    )


@given(data=st.data())
def test_an_action_leaves_its_input_alone_and_its_reverse_gives_that_back(book, data):
    build = replay(book, [*MUL, *FINISH, *RICH, *ENHANCER, *bought(*GEAR)]).build
    state = State()
    for action in data.draw(st.lists(actions(book), min_size=4, max_size=12)):
        sheet, before = Sheet(build, state.equipped, state.status(build)), deepcopy(state)
        with suppress(Refusal):
            played, reverse = play(sheet, state, action)
            assert state == before
            assert play(sheet, state, action) == (played, reverse)
            assert State.read(reverse.redone(vars(state))) == played.state
            assert State.read(reverse.undone(vars(played.state))) == state
            state = played.state


def test_a_reverse_keeps_what_has_happened_since(played):
    sheet = played()
    first, reverse = play(sheet, State(), harm.MoveTrack("wounds", 3))
    second, _ = play(sheet, first.state, harm.MoveTrack("wounds", 2))
    assert State.read(reverse.undone(vars(second.state))) == State(wounds=2)


def test_a_state_stores_only_what_changed_and_keeps_other_keys():
    assert State(wounds=2).stored_over({"strain": 0, "goal": "talent:grit:1", "hurts": []}) == {
        "wounds": 2,
        "strain": 0,
        "hurts": [],
    }


def test_a_spent_destiny_point_passes_to_the_other_side():
    state = PartyState.model_validate({"destiny": {"players": 1, "gm": 0}})
    assert state.destiny.spent("players") == Destiny(players=0, gm=1)
    with pytest.raises(Refusal, match="no Destiny Point"):
        state.destiny.spent("gm")
