"""Reading settings from the environment. A wrong one stops start-up, saying what is valid."""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

T = TypeVar("T")

FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
HOST = re.compile(r"\*|[\w.-]+|\[[\da-f:.]+\]", re.IGNORECASE)
SHORTEST_KEY = 50


def wrong(name: str, should: str) -> ImproperlyConfigured:
    """The error for a bad setting. It leaves out the value, which may hold a password."""
    return ImproperlyConfigured(f"{name} should {should}.")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def one_of(name: str, meanings: dict[str, T], default: str) -> T:
    word = text(name).lower() or default
    if word not in meanings:
        raise wrong(name, f"be one of {', '.join(meanings)}")
    return meanings[word]


def number(name: str, default: int, least: int, most: int) -> int:
    digits = text(name) or str(default)
    if not (digits.isdecimal() and len(digits) < 10 and least <= int(digits) <= most):
        raise wrong(name, f"be a whole number from {least} to {most}")
    return int(digits)


def url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        parts = urlsplit(text(name))
        if parts.scheme in schemes and parts.port != 0:
            return parts
    except ValueError:
        pass
    raise wrong(name, f"look like {example}")


def public_url() -> SplitResult | None:
    name, example = "ATHAS_PUBLIC_URL", "https://athas.example.org, with no path"
    parts = url(name, ("http", "https"), example)
    if parts and (parts.path.strip("/") or parts.query or not parts.hostname):
        raise wrong(name, f"look like {example}")
    return parts


def hosts() -> list[str]:
    names = text("ATHAS_ALLOWED_HOSTS").replace(",", " ").split()
    if not all(map(HOST.fullmatch, names)):
        raise wrong("ATHAS_ALLOWED_HOSTS", "list host names with no scheme or port")
    return names


def secret_key(https: bool) -> str:
    key = text("ATHAS_SECRET_KEY")
    if key and https and len(key) < SHORTEST_KEY:
        raise wrong("ATHAS_SECRET_KEY", f"be {SHORTEST_KEY} or more random characters")
    return key


def database(home: Path) -> dict[str, Any]:
    name, example = "DATABASE_URL", "postgresql://user:password@host/name or sqlite:////a/file"
    parts = url(name, ("postgres", "postgresql", "psql", "pgsql", "sqlite"), example)
    config: dict[str, Any] = Env.db_url_config(text(name) if parts else "sqlite://")
    if parts and config["NAME"] in ("", ":memory:"):
        raise wrong(name, f"name a database, as in {example}")
    if parts and parts.scheme != "sqlite":
        if not find_spec("psycopg"):
            raise ImproperlyConfigured("PostgreSQL needs psycopg: install the 'postgresql' extra.")
        config["OPTIONS"] = {"connect_timeout": 5} | config.get("OPTIONS", {})
    else:
        config["NAME"] = config["NAME"] if parts else home / "athas.sqlite3"
        # IMMEDIATE takes the write lock at BEGIN, so nothing changes between a check and its write.
        config["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings, or none."""
    name, schemes = "ATHAS_EMAIL_URL", ("smtp", "smtp+tls", "smtp+ssl", "consolemail")
    if not url(name, schemes, "smtp+tls://user:password@host:587"):
        return {}
    if "@" not in text("ATHAS_EMAIL_FROM"):
        raise wrong("ATHAS_EMAIL_FROM", f"be the address that mail comes from, since {name} is set")
    if not public_url():
        raise wrong("ATHAS_PUBLIC_URL", "be set, for the links in mail")
    config: dict[str, Any] = Env.email_url_config(text(name))
    return config | {"DEFAULT_FROM_EMAIL": text("ATHAS_EMAIL_FROM"), "EMAIL_TIMEOUT": 10}
