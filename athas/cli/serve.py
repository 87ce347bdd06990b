"""`athas serve`: the site, on granian."""

import argparse
import gc
import os
import socket
import sys
from collections.abc import Callable
from ipaddress import ip_address
from multiprocessing import parent_process
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Any

import ifaddr
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connections

from athas import environment
from athas.cli import prepare

AFRESH = "STARTED_AFRESH"  # so that it happens once at most


def add_command(commands: Any) -> None:
    parser = commands.add_parser("serve", help="serve the site (the default)")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in your home network")
    parser.add_argument("--port", default=8000, type=up_to(65535))
    parser.add_argument(
        "--workers",
        default=1,
        type=up_to(64),
        metavar="N",
        help="processes; one for each core suits a busy site",
    )
    parser.add_argument(
        "--threads",
        default=4,  # granian's is hundreds, which only contend for the interpreter
        type=up_to(64),
        metavar="N",
        help="in each worker; with 1, taps wait less for each other, and more for slow requests",
    )
    parser.set_defaults(run=run)


def up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not 0 < int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {most}")
        return int(text)

    return number


def run(options: argparse.Namespace) -> int:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    address = _free_address(options.host, options.port)
    if address not in ("127.0.0.1", "::1") and not environment.text("ATHAS_PUBLIC_URL"):
        # A phone may know this machine by any of its addresses or names.
        os.environ.setdefault("ATHAS_ALLOWED_HOSTS", "*")
        for host in _hosts(address):
            if not ip_address(host.strip("[]")).is_loopback:
                os.environ.setdefault("ATHAS_PUBLIC_URL", f"http://{host}:{options.port}")
    migrated = prepare.database()
    prepare.static_files()
    connections.close_all()  # a forked worker must open its own
    if migrated and os.name == "posix" and not os.environ.pop(AFRESH, ""):
        # Migrating leaves some 35 MB behind, which every worker would inherit.
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {AFRESH: "1"})
    gc.freeze()  # what start-up made lives for good

    print(f"Athas keeps its data in {settings.HOME}")
    own = [f"http://{host}:{options.port}" for host in _hosts(address)]
    for url in [settings.PUBLIC_URL] if settings.HTTPS else own:
        print(f"Open {url}/")
    print("Ctrl+C stops it.", flush=True)
    Granian(
        "athas.wsgi:application",
        address=address,
        port=options.port,
        interface=Interfaces.WSGI,
        workers=options.workers,
        respawn_failed_workers=True,
        blocking_threads=options.threads,
        websockets=False,
        log_level=LogLevels.error,
        workers_kill_timeout=3,  # a browser's idle connection must not hold up Ctrl+C
    ).serve(target_loader=_in_worker)
    return 0


def _in_worker(target: str) -> Any:
    from athas.wsgi import application

    def follow(parent: BaseProcess) -> None:
        parent.join()
        os._exit(1)

    # A worker that outlived a killed server would keep the port from the next one.
    if parent := parent_process():
        Thread(target=follow, args=[parent], daemon=True).start()
    return application


def _free_address(host: str, port: int) -> str:
    """Try the port first: granian would quietly share one that another Athas has."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as trial:
            return str(trial.getsockname()[0])
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such host"
        message = f"Cannot serve on {host}:{port}: {cause}. Try another --port or --host."
        raise ImproperlyConfigured(message) from None


def _hosts(address: str) -> list[str]:
    if not ip_address(address).is_unspecified:
        return [f"[{address}]" if ":" in address else address]
    own = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    return [ip for ip in own if isinstance(ip, str) and not ip_address(ip).is_link_local]
