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


def secret_key(home: Path, shared: str = "") -> str:
    """Read or make the key in the data folder. A `shared` key, from the database, replaces it."""
    path = home / "secret-key"
    with FileLock(home / "secret-key.lock"):
        if not path.exists():
            path.touch(mode=0o600)
        own = path.read_text().strip()
        key = shared or own or secrets.token_urlsafe(50)
        if key != own:
            path.write_text(key)
        return key


def _unusable(path: Path, cause: str | None) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot keep data in {path}: {cause}. Set ATHAS_HOME to a folder that you can write to."
    )
