"""A throw-away PostgreSQL server. To run a command on one: python -m tests.postgresql COMMAND"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

_DEBIAN = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
INITDB = shutil.which("initdb") or (_DEBIAN[-1] if _DEBIAN else None)
# PostgreSQL will not run as root.
OWNER = {"user": "postgres"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, durable):
        self.folder, self.port = folder, free_port()
        self.options = f"-p {self.port} -h 127.0.0.1 -k {folder}" + ("" if durable else " -F")
        if OWNER:
            shutil.chown(folder, **OWNER)
        self.run("initdb", "-D", "data", "-U", "athas", "-A", "trust", "-E", "UTF8", "--no-sync")

    def run(self, program, *words):
        command = [Path(INITDB).resolve().with_name(program), *words]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **OWNER)

    def start(self):
        self.run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", self.options)

    def crash(self):
        self.run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def new_database(self, *options):
        name = f"athas_{secrets.token_hex(4)}"
        self.run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "athas", *options, name)
        return f"postgresql://athas@127.0.0.1:{self.port}/{name}"


@contextmanager
def running(durable=False):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, durable)
        server.start()
        try:
            yield server
        finally:
            server.crash()


if __name__ == "__main__":
    with running() as server:
        environment = os.environ | {"DATABASE_URL": server.new_database()}
        sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
