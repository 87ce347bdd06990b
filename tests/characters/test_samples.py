import pytest

from characters import files
from characters.builders import BUILDERS
from tests.ledgers import checked


@pytest.mark.parametrize("game", BUILDERS)
def test_the_samples_are_finished_and_legal_and_can_be_opened_and_copied(guest, game):
    assert len(files.samples(game)) == 4
    for slug, sample in files.samples(game).items():
        report = checked(files.export(sample))
        assert (report["problems"], report["warnings"]) == ([], [])
        assert report["sheet"]["finished"]
        assert guest.visit(f"/samples/{game}/{slug}/").text("h1") == sample.name
        assert checked(files.export(guest.copy(slug, game).character)) == report
