"""Importing foes from a file: it is held while the GM looks it over and picks."""

from uuid import UUID, uuid4

from django import forms
from django.core.files.uploadedfile import UploadedFile

from characters.forms import BadRequest
from characters.models import Upload
from characters.parties.forms import Done, PartyAction
from characters.parties.visits import Visit
from characters.parties.workshop.foes import is_too_long, keep
from characters.parties.workshop.games import WORKSHOPS, Block
from rules.engine import files
from rules.engine.problems import Stale, counted

NAME = "Foes"  # of every such upload


def read(visit: Visit, content: bytes) -> tuple[list[Block], list[str]]:
    """Raises NotACharacterFile, with the cause, if the file cannot be read."""
    blocks, others = WORKSHOPS[visit.party.game].read_file(visit.book, files.of_foes(content))
    files.check_storable(blocks)
    too_long = [f"{each['name'][:80]} is too long to keep." for each in blocks if is_too_long(each)]
    return [each for each in blocks if not is_too_long(each)], [*too_long, *others]


def hold(visit: Visit, file: UploadedFile) -> UUID:
    """A GM has one such file at a time."""
    content = file.read(files.MAX_FOES_BYTES + 1)
    read(visit, content)
    visit.player.uploads.filter(name=NAME).delete()
    return visit.player.uploads.create(batch=uuid4(), name=NAME, content=content).batch


def held(visit: Visit, batch: UUID) -> Upload | None:
    return visit.player.uploads.filter(name=NAME, batch=batch).first()


class ImportFoes(PartyAction):
    batch = forms.UUIDField()
    every = forms.BooleanField(required=False)  # otherwise those whose places are in `keep`

    def perform(self, visit: Visit) -> Done:
        if not (upload := held(visit, self.cleaned_data["batch"])):
            raise Stale("That file has been imported, or is no longer held.")
        blocks, ticked = read(visit, bytes(upload.content))[0], set(self.data.getlist("keep"))
        chosen = [e for n, e in enumerate(blocks) if self.cleaned_data["every"] or str(n) in ticked]
        if not chosen:
            raise BadRequest("Tick a foe to import.")
        keep(visit, chosen)
        upload.delete()
        url = f"{visit.party.get_absolute_url()}foes/"
        return Done(f"Imported {counted(len(chosen), 'foe')}.", url, private=True)
