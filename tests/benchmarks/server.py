"""The real `athas` command, started on a free loopback port."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

ATHAS = [sys.executable, "-m", "athas"]


def environment(home):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("ATHAS_", "DJANGO_", "DATABASE_"))
    }
    return inherited | {"ATHAS_HOME": str(home)}


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=20)
    try:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


@contextmanager
def serving(home, *options):
    """Yields the port once /healthz answers."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*ATHAS, "--port", str(port), *options]
    server = subprocess.Popen(command, env=environment(home), stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 90
        while server.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                if get(port, "/healthz").status == 200:
                    break
            time.sleep(0.02)
        else:
            raise RuntimeError("The server did not start.")
        yield port
    finally:
        server.terminate()
        server.wait(20)
