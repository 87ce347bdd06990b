"""The ready-made characters that the site offers, which its addresses call samples."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, lru_cache

from django.http import Http404

from characters.files import sizes
from characters.games import Ruleset
from characters.models import Character
from rules import checking
from rules.catalog import fixtures, ready_mades, releases
from rules.engine.draft import stamped
from rules.engine.files import CharacterFile
from rules.engine.ready_made import TABLE, as_file
from rules.games import GAMES


@dataclass(frozen=True)
class Sample:
    slug: str
    file: CharacterFile
    role: str = ""
    hook: str = ""

    def character(self, rules: Ruleset) -> Character:
        """It is not yet saved."""
        extras, keys = self.file.extras, rules.game.tracker.play_shapes
        return rules.new_character(
            name=self.file.name,
            ledger=[stamped(raw) for raw in self.file.ledger],
            details=dict(extras["details"]),
            play={key: deepcopy(extras[key]) for key in keys if extras.get(key) is not None},
        )


def on_offer(rules: Ruleset) -> Iterator[Sample]:
    """In the admin's order. Each is checked only when it is reached, as a page may want few."""
    game = rules.game.slug
    slugs = rules.book.ready_mades if TABLE in GAMES[game].catalog else _from_files(game)
    return filter(None, (_find(rules, slug) for slug in slugs))


def of_game(game: str) -> dict[str, Character]:
    """Unsaved characters, on the newest rules."""
    rules = Ruleset.newest_or_404(game)
    return {each.slug: each.character(rules) for each in on_offer(rules)}


def sample_files(game: str) -> dict[str, CharacterFile]:
    return {each.slug: each.file for each in on_offer(Ruleset.newest_or_404(game))}


def sample_or_404(game: str, slug: str) -> Character:
    rules = Ruleset.newest_or_404(game)
    if not (sample := _find(rules, slug)):
        raise Http404
    return sample.character(rules)


def _find(rules: Ruleset, slug: str) -> Sample | None:
    game = rules.game.slug
    if TABLE not in GAMES[game].catalog:
        return _from_files(game).get(slug)
    return _from_release(game, rules.release, slug) if slug in rules.book.ready_mades else None


@lru_cache(maxsize=512)
def _from_release(game: str, release: str, slug: str) -> Sample | None:
    """None if it is retired, or if these rules have broken it."""
    book = releases.rulebook(release)
    entry = book.ready_mades[slug]
    if entry.retired:
        return None
    try:
        build = ready_mades.fitted(GAMES[game], book, sizes.cut(entry.build))
    except ready_mades.Unfit:
        return None
    details = {key: text[: sizes.most_in(key)] for key, text in entry.details.items()}
    return Sample(slug, as_file(game, build, entry.name, details=details), entry.role, entry.hook)


@cache
def _from_files(game: str) -> dict[str, Sample]:
    """For a game that has no table of ready-mades: the character files in its `samples/`."""
    paths = sorted((fixtures.folder(game) / "samples").glob("*.json"))
    return {path.stem: Sample(path.stem, checking.read_file(path.read_bytes())) for path in paths}
