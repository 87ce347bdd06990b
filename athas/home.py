"""The data folder, which holds the database, the secret key and the collected static files."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path


def folder() -> Path:
    chosen = os.environ.get("ATHAS_HOME")
    path = Path(chosen).expanduser().resolve() if chosen else user_data_path("athas", False)
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(path, error.strerror) from None
    if not os.access(path, os.W_OK):
        raise _unusable(path, "Permission denied")
    return path


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    with FileLock(home / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def _unusable(path: Path, cause: str | None) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot keep data in {path}: {cause}. Set ATHAS_HOME to a folder that you can write to."
    )
