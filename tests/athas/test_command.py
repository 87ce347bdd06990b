"""The `athas` command, run as a person would run it."""

import json
import re
import socket
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.benchmarks.server import ATHAS, athas, environment, get, serving
from tests.support.documents import pdf_text
from tests.support.ledgers import case

ROOT = Path(__file__).parents[2]


@pytest.fixture
def files(tmp_path):
    for name, worked in [("legal", "darksun-mul-gladiator"), ("broken", "darksun-prices")]:
        (tmp_path / name).write_text(json.dumps(case(worked)["character"] | {"name": "火\x1b[2J"}))
    (tmp_path / "junk").write_text("name,race")
    return tmp_path


def test_several_checks_at_once_work_on_a_fresh_install(files):
    home = files / "not yet made"
    command = [*ATHAS, "check", "--json", files / "legal"]
    runs = [subprocess.Popen(command, env=environment(home), stdout=subprocess.PIPE) for _ in "ab"]
    assert [json.loads(run.communicate()[0])["legal"] for run in runs] == [True, True]
    assert [run.returncode for run in runs] == [0, 0]


def test_check_prints_a_json_line_a_file_and_exits_with_the_worst(home, files):
    run = athas(home, "check", "junk", "broken", "missing", "legal", "--json", cwd=files)
    junk, broken, missing, legal = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, broken["legal"], legal["legal"]) == (2, False, True)
    assert "not JSON" in junk["error"]
    assert "No such file" in missing["error"]


def test_attack_prints_an_answer_a_line_and_exits_2_if_any_is_bad(home, files):
    worked = case("attacks/attacks")[0]
    (files / "attack").write_text(json.dumps(worked["request"]), encoding="utf-8-sig")
    run = athas(home, "attack", "attack", "junk", "--json", cwd=files)
    answer, junk = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, answer, "not JSON" in junk["error"]) == (2, worked["expect"], True)


def test_check_is_readable_by_default(home, files):
    run = athas(home, "check", "broken", cwd=files)
    assert run.returncode == 1
    assert run.stdout.startswith("broken: 火 [2J has 1 problem.")
    assert "Problem in entry 11 (cannot-afford): Underworld 1 costs 5 XP" in run.stdout


def test_other_words_go_to_django(home):
    env = environment(home) | {"DJANGO_SUPERUSER_PASSWORD": "seven salt flats"}
    words = ["createsuperuser", "--no-input", "--username", "admin", "--email", "a@example.org"]
    assert "Superuser created" in athas(home, *words, env=env).stdout


def test_serving_twice_overwrites_nothing_and_can_let_in_the_home_network(home):
    with serving(home) as port:
        page = get(port, "/").body.decode()
        style = re.search(r'href="(/static/css/theme\.\w{12}\.css)"', page)[1]
        assert get(port, style, **{"Accept-Encoding": "gzip"}).headers["Content-Encoding"] == "gzip"
        assert b"Lost in the sands" in get(port, "/nowhere").body  # not DEBUG's page
        assert get(port, "/", Host="192.168.1.20:8000").status == 400
    key = (home / "secret-key").read_text()
    with closing(sqlite3.connect(home / "athas.sqlite3")) as database, database:
        database.execute("update darksun_talent set name = 'True Grit' where slug = 'grit'")

    with serving(home, "--host", "0.0.0.0") as port:
        assert get(port, "/", Host="192.168.1.20:8000").status == 200

    assert (home / "secret-key").read_text() == key
    with closing(sqlite3.connect(home / "athas.sqlite3")) as database:
        assert database.execute(
            "select name from darksun_talent where slug = 'grit'"
        ).fetchone() == ("True Grit",)


def test_a_port_in_use_is_told_in_a_sentence(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = athas(home, "serve", "--port", str(taken.getsockname()[1]))
    assert run.returncode == 2
    assert re.fullmatch(r"athas: Cannot serve on .*Try another --port or --host\.\n", run.stderr)


def test_a_data_folder_that_cannot_be_made_is_told_in_a_sentence(files):
    run = athas(files / "junk" / "home", "check", "legal", cwd=files)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1)
    assert "Set ATHAS_HOME" in run.stderr


def test_the_wheel_runs_outside_the_checkout(tmp_path, monkeypatch):
    from hatchling.builders.wheel import WheelBuilder

    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    monkeypatch.chdir(tmp_path / "site")  # python -m looks here first

    with serving(tmp_path / "home") as port:
        assert b"Feral Strength" in get(port, "/samples/darksun/rikka/").body
    where = athas(
        tmp_path / "home", "shell", "-v0", "-c", "from athas.settings import *; print(ASSETS)"
    )
    assert Path(where.stdout.strip()) == tmp_path / "site" / "athas"


def test_pdf_renders_a_file_with_no_server_and_says_what_it_left_out(home, files):
    out = files / "sheet.pdf"
    assert athas(home, "pdf", files / "junk", "-o", out).returncode == 2
    assert not out.exists()
    broken = athas(home, "pdf", files / "broken", "-o", out)
    assert (broken.returncode, "Left out" in broken.stderr) == (1, True)
    assert athas(home, "pdf", files / "legal", "-o", out, "--paper", "letter").returncode == 0
    assert "Gladiator" in pdf_text(out.read_bytes())


def test_random_prints_a_legal_file_a_line_and_the_same_for_a_seed(home):
    words = ["random", "--game", "darksun", "--seed", "7", "--xp", "40", "--count"]
    runs = [
        athas(home, *words, count, env=environment(home) | {"PYTHONHASHSEED": count}).stdout
        for count in ("12", "11")
    ]
    lines = runs[0].splitlines()
    assert (len(set(lines)), lines[:11]) == (12, runs[1].splitlines())
    (home / "last.json").write_text(lines[-1])
    assert athas(home, "check", home / "last.json").returncode == 0


def test_random_says_that_iroas_has_no_xp(home):
    run = athas(home, "random", "--game", "iroas", "--xp", "5")
    assert (run.returncode, run.stderr) == (2, "athas: Iroas has no XP.\n")
