import pytest

from characters.files import exporting, samples
from characters.games import GAME_PAGES
from tests.support.ledgers import checked


@pytest.mark.parametrize("game", GAME_PAGES)
def test_the_samples_are_finished_and_legal_and_can_be_opened_and_copied(guest, game):
    assert len(samples.of_game(game)) == 4
    for slug, sample in samples.of_game(game).items():
        report = checked(exporting.export(sample))
        assert (report["problems"], report["warnings"]) == ([], [])
        assert report["sheet"]["finished"]
        assert guest.visit(f"/samples/{game}/{slug}/").text("h1") == sample.name
        assert checked(exporting.export(guest.copy(slug, game).character)) == report
