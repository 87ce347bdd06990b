"""The real server, as a phone on the home network and a mail server meet it."""

import email
import re
import socket
from contextlib import closing
from email import policy
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from aiosmtpd.controller import Controller
from django.core.exceptions import ImproperlyConfigured

from athas.cli import serve
from tests.benchmarks.server import Player, athas, environment, serving
from tests.postgresql import free_port

PASSWORD, NEW_PASSWORD = "seven salt flats", "nine silt seas"


def signed_up(port):
    player = Player(port)
    form = {"username": "neeva", "password1": PASSWORD, "password2": PASSWORD}
    assert player.request("/accounts/signup/", form).status == 302
    return player


@pytest.fixture
def mailbox():
    received = []

    async def handle(server, session, envelope):
        received.append(email.message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    server = Controller(SimpleNamespace(handle_DATA=handle), "127.0.0.1", free_port())
    server.start()
    yield SimpleNamespace(url=f"smtp://127.0.0.1:{server.port}", received=received)
    server.stop()


def test_a_password_is_reset_through_a_mail_server(home, mailbox):
    settings = {"ATHAS_EMAIL_URL": mailbox.url, "ATHAS_EMAIL_FROM": "athas@example.org"}
    with (
        serving(home, ATHAS_PUBLIC_URL="http://athas.example.org", **settings) as port,
        closing(signed_up(port)) as old,
        closing(Player(port)) as new,
    ):
        old.request("/accounts/email/", {"email": "neeva@example.org", "password": PASSWORD})
        new.request("/accounts/reset/", {"email": "neeva@example.org"})
        [mail] = mailbox.received
        assert (mail["From"], mail["To"]) == ("athas@example.org", "neeva@example.org")
        link = re.search(r"http://athas.example.org(\S+)", mail.get_content())[1]
        form = new.request(link).headers["Location"]
        new.request(form, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})
        new.request("/accounts/login/", {"login": "neeva", "password": NEW_PASSWORD})
        assert [each.request("/accounts/").status for each in (old, new)] == [302, 200]


def test_an_invite_made_on_localhost_opens_from_the_home_network(home):
    if serve._hosts("0.0.0.0")[0].startswith("127."):
        pytest.skip("This machine has no address but loopback.")
    with serving(home, "--host", "0.0.0.0") as port, closing(signed_up(port)) as gm:
        party = gm.request("/parties/", {"name": "The Free", "game": "darksun"}).headers["Location"]
        page = gm.request(party).body.decode()
        invite = urlsplit(re.search(r'http://[^"<]+/join/[^"<]+', page)[0])
        assert not invite.hostname.startswith("127.")
        with closing(Player(invite.port, host=invite.hostname)) as phone:
            assert b"The Free" in phone.request(invite.path).body
            form = {"nickname": "Sam", "character": "new"}
            joined = phone.request(invite.path, form, Origin=f"http://{invite.netloc}")
            assert phone.request(joined.headers["Location"]).status == 200
        assert b"Sam" in gm.request(party).body


@pytest.mark.parametrize(
    "vpn", [("tun0", "10.8.0.2", 24), ("Ethernet 2", "10.0.0.9", 32), ("utun3", "100.64.0.7", 10)]
)
def test_the_invite_address_is_the_home_networks_before_a_vpns(monkeypatch, vpn):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=prefix)])
        for name, ip, prefix in (("lo", "127.0.0.1", 8), vpn, ("Wi-Fi", "10.0.1.5", 24))
    ]
    monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: adapters)
    assert serve._hosts("0.0.0.0") == ["10.0.1.5", vpn[1], "127.0.0.1"]


def test_a_windows_socket_error_is_told_in_its_own_words(monkeypatch):
    def taken(*args, **kwargs):
        raise OSError(10048, "Only one usage of each socket address is normally permitted")

    monkeypatch.setattr(socket, "create_server", taken)
    with pytest.raises(ImproperlyConfigured, match="Only one usage of each socket address"):
        serve._free_address("127.0.0.1", 8000)


def test_an_arrow_prints_on_a_console_that_has_none(home, tmp_path):
    pack = tmp_path / "pack.json"
    athas(home, "export_rules", "darksun", pack, "--only", "races:mul")
    pack.write_text(pack.read_text().replace('"xp": 90', '"xp": 95'))
    env = environment(home, PYTHONIOENCODING="cp1252")
    assert "90 → 95" in athas(home, "import_rules", pack, "--dry-run", env=env).stdout
