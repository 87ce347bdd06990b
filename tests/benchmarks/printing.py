"""The memory that printing leaves behind, on the real server: python -m tests.benchmarks.printing

It reads /proc, so it needs Linux.
"""

import re
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.benchmarks.server import Player, Server

TARGET_MB = 250
SAMPLES = ("rikka", "portek", "hukaa")


def children(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(each) for path in tasks for each in path.read_text().split()]


def megabytes(pid):
    """Of a process and those that it has started."""
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * 4096 / 2**20 + sum(map(megabytes, children(pid)))


def party_of(gm, size):
    party = gm.request("/parties/", {"name": "The Free", "game": "darksun"}).headers["Location"]
    invite = re.search(r"/join/[^/]+/", gm.request(party).body.decode())[0]
    for number in range(size):
        copy = gm.request(f"/samples/darksun/{SAMPLES[number % 3]}/copy/", {})
        pk = copy.headers["Location"].split("/")[2]
        gm.request(f"/characters/{pk}/rename/", {"name": f"Character {number}"})
        assert gm.request(invite, {"character": pk}).status == 302
    return party, pk


def main():
    met = True
    with tempfile.TemporaryDirectory() as home, closing(Server(home, "--workers", "1")) as server:
        gm, password = Player(server.ready().port), "seven salt flats"
        gm.request(
            "/accounts/signup/", {"username": "gm", "password1": password, "password2": password}
        )
        for size, prints in ((5, 100), (50, 15)):
            (party, pk), left = party_of(gm, size), []
            began = time.monotonic()
            for number in range(prints):
                # A new name each time, since typst remembers a layout.
                gm.request(f"/characters/{pk}/rename/", {"name": f"Print {number}"})
                assert gm.request(f"{party}party.pdf").body.startswith(b"%PDF")
                left.append(max(map(megabytes, children(server.process.pid))))
            each = (time.monotonic() - began) / prints
            print(
                f"{prints} prints of {size} sheets: {each:.2f} s each. The worker and its typst"
                f" process held at most {max(left):.0f} MB after one; the target is {TARGET_MB}."
            )
            met &= max(left) < TARGET_MB
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
