"""Unpacking uploaded files and zips, and keeping them for an hour while they are previewed."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import IO
from uuid import UUID, uuid4
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from characters.models import MAX_CHARACTERS, UPLOADS_KEPT_FOR, Player, Upload
from rules.engine.files import MAX_BYTES, NOT_TEXT
from rules.engine.problems import Code, Refusal

DELETED = "deleted/"  # prefixes a file from the deleted/ folder of an account's download
MAX_FILES = MAX_CHARACTERS
MAX_TOTAL = 50 * 1024 * 1024
TOO_MANY = (
    f"One import takes {MAX_FILES} files and 50 MB at most. Unzip any zip, and bring them in parts."
)


def unpacked(files: Iterable[UploadedFile]) -> list[tuple[str, bytes]]:
    """Each character file's name and content. Reading stops one byte past the size limit."""
    found, total = list[tuple[str, bytes]](), 0
    for file in files:
        name = file.name or "file"
        try:
            members = _members(file) if name.lower().endswith(".zip") else [(name, file)]
            for inner, stream in members:
                found.append((NOT_TEXT.sub("", inner)[-100:], stream.read(MAX_BYTES + 1)))
                total += len(found[-1][1])
                if len(found) > MAX_FILES or total > MAX_TOTAL:
                    raise Refusal(Code.OVER_LIMIT, TOO_MANY)
        except (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError):
            message = f"{name} cannot be opened: the zip is damaged, cut short or has a password."
            raise Refusal(Code.BAD_CHOICE, message) from None
    if not found:
        raise Refusal(Code.BAD_CHOICE, "Choose a character file (.json), or a zip that holds some.")
    return found


def _members(file: UploadedFile) -> Iterator[tuple[str, IO[bytes]]]:
    with ZipFile(file) as archive:
        paths = {member: PurePosixPath(member.filename) for member in archive.infolist()}
        names = set(paths.values())
        for member, path in paths.items():
            # An account's download keeps its characters in folders, below its other records.
            is_record = {path.parent / "account.json", path.parent / "rolls.json"} <= names
            if path.suffix.lower() == ".json" and not (path.name.startswith(".") or is_record):
                # zipfile inflates other methods whole, so a zip bomb could fill the memory.
                if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    message = f"{file.name} uses bzip2, LZMA or the like. Make an ordinary zip."
                    raise Refusal(Code.BAD_CHOICE, message)
                with archive.open(member) as stream:
                    yield (DELETED if path.parent.name == "deleted" else "") + path.name, stream


@transaction.atomic
def hold(player: Player, files: list[tuple[str, bytes]]) -> UUID:
    """Store files as a new batch, and delete the player's last batch and any expired upload."""
    Upload.objects.filter(Q(player=player) | Q(at__lt=timezone.now() - UPLOADS_KEPT_FOR)).delete()
    batch = uuid4()
    for name, content in files:
        player.uploads.create(batch=batch, name=name, content=content)
    return batch
