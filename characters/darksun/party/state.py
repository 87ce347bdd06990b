"""Reading and writing a party's typed state."""

from collections.abc import Iterator
from contextlib import contextmanager

from characters.parties.models import Party
from rules.darksun.engine.play.party import PartyState


def state_of(party: Party) -> PartyState:
    return PartyState.model_validate(party.state)


@contextmanager
def changing(party: Party) -> Iterator[PartyState]:
    """Yield the state to edit, and put it back on the party. The caller's write saves that."""
    state = state_of(party)
    yield state
    party.state = state.stored()
