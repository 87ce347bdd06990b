import logging
import re
import runpy
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.benchmarks.server import athas, environment, get, serving

SITE = "https://athas.example.org"
ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ATHAS_DEBUG", "maybe"),
        ("ATHAS_DEBUG", "true"),
        ("ATHAS_PUBLIC_URL", "athas.example.org"),
        ("ATHAS_PUBLIC_URL", f"{SITE}/games/"),
        ("ATHAS_ALLOWED_HOSTS", SITE),
        ("ATHAS_SECRET_KEY", "hunter2"),
        ("ATHAS_PROXIES", "-1"),
        ("ATHAS_GUEST_DAYS", "a year"),
        ("ATHAS_SIGNUP", "ajar"),
        ("ATHAS_LOG", "loud"),
        ("ATHAS_HSTS", "everything"),
        ("ATHAS_EMAIL_URL", "mail.example.org"),
        ("ATHAS_EMAIL_URL", "smtp://mail.example.org"),
        ("DATABASE_URL", "mysql://me:hunter2@host/athas"),
        ("DATABASE_URL", "postgresql://me:hunter2@host:port/athas"),
        ("DATABASE_URL", "postgresql://me:hunter2@host"),
    ],
)
def test_a_wrong_setting_is_named_and_its_value_is_not(monkeypatch, name, value):
    monkeypatch.setenv("ATHAS_PUBLIC_URL", SITE)
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as raised:
        runpy.run_path(str(ROOT / "athas" / "settings.py"))
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    "wrong", [{"ATHAS_SIGNUP": "ajar"}, {"DATABASE_URL": f"sqlite:///{__file__}/in/a/file"}]
)
def test_start_up_stops_with_one_sentence(home, wrong):
    run = athas(home, "prune", env=environment(home, **wrong))
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)


def test_a_database_that_cannot_hold_every_script_is_refused(home, postgres):
    url = postgres.new_database("--encoding=LATIN1", "--locale=C", "--template=template0")
    run = athas(home, "prune", env=environment(home, DATABASE_URL=url))
    assert (run.returncode, "LATIN1, and should be UTF8" in run.stderr) == (2, True)


def test_every_setting_is_in_the_table():
    source = "".join(path.read_text() for path in (ROOT / "athas").rglob("*.py"))
    table = (ROOT / "docs" / "running.md").read_text()
    assert [n for n in set(re.findall(r"ATHAS_[A-Z_]+", source)) if f"| `{n}`" not in table] == []


def test_behind_an_https_proxy_the_site_is_clean_and_strict(home):
    env = environment(home, ATHAS_PUBLIC_URL=SITE)
    assert "no issues" in athas(home, "check", "--deploy", env=env).stdout
    proxied = {"Host": "athas.example.org", "X-Forwarded-Proto": "https"}
    with serving(home, "--host", "0.0.0.0", ATHAS_PUBLIC_URL=SITE) as port:
        assert get(port, "/characters/").headers["Location"] == f"{SITE}/characters/"
        assert get(port, "/", **proxied | {"Host": "other.example.org"}).status == 400
        headers = get(port, "/", **proxied).headers
    assert "Secure" in headers["Set-Cookie"]
    assert headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "unsafe" not in headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("reach", "flags"), [("subdomains", (True, False)), ("preload", (True, True))]
)
def test_hsts_reaches_further_only_when_asked(monkeypatch, reach, flags):
    monkeypatch.setenv("ATHAS_PUBLIC_URL", SITE)
    monkeypatch.setenv("ATHAS_HSTS", reach)
    found = runpy.run_path(str(ROOT / "athas" / "settings.py"))
    assert (found["SECURE_HSTS_INCLUDE_SUBDOMAINS"], found["SECURE_HSTS_PRELOAD"]) == flags


@pytest.mark.parametrize("order", [1, -1])
def test_a_client_cannot_name_its_own_address_with_underscores(home, capfd, order):
    headers = [("X-Forwarded-For", "192.0.2.7"), ("X_Forwarded_For", "198.51.100.9")][::order]
    with serving(home, ATHAS_PROXIES="1", ATHAS_LOG="requests") as port:
        assert get(port, "/compendium/", **dict(headers)).status in (200, 302)
    log = capfd.readouterr().err
    assert ("192.0.2.7 GET" in log, "198.51.100.9" in log) == (True, False)


def test_the_request_log_holds_the_client_behind_a_proxy_and_no_secret_link(
    guest, settings, caplog
):
    settings.PROXIES = 1
    with caplog.at_level(logging.INFO, "athas.requests"):
        guest.client.get("/shared/secret/", headers={"X-Forwarded-For": "10.9.9.9, 192.0.2.7"})
    assert "192.0.2.7 GET /shared/<slug:key>/ 404" in caplog.text


def test_a_forbidden_page_is_designed(editor):
    assert "The gate is barred" in editor.visit("/admin/accounts/user/").text("h1")
