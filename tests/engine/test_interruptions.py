import errno
import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from content_audit.core import storage
from support.model_server import ModelServer
from support.posts import BANNED, post
from support.repository import COMMAND


def left_in(out):
    return sorted(file.name for file in out.iterdir() if file.is_file())


@pytest.fixture
def out(repo, tmp_path):
    """A run folder that already holds a passing informe."""
    repo.configure(BANNED)
    repo.write("content/a.md", post("a"))
    assert repo.run("check", "--out", tmp_path / "out").code == 0
    return tmp_path / "out"


@pytest.mark.parametrize(
    ("path", "text"), [("content/a.md", "---\ntitle: a: b\n---\n"), ("content-audit.toml", "nonsense = 1")]
)
def test_an_error_leaves_failure_json_and_no_informe_old_or_new(repo, out, path, text):
    repo.write(path, text)
    assert repo.run("check", "--out", out).code == 2
    assert left_in(out) == ["failure.json"]
    assert path in json.loads((out / "failure.json").read_text())["cause"]


def test_a_usage_error_leaves_no_earlier_informe(repo, out):
    assert (repo.run("check", "--only", "txt", "--out", out).code, left_in(out)) == (2, ["failure.json"])


@pytest.mark.parametrize(("stop", "left"), [(signal.SIGINT, ["failure.json"]), (signal.SIGKILL, [])])
def test_ctrl_c_or_a_kill_leaves_no_informe(repo, out, stop, left):
    asked, over = threading.Event(), threading.Event()
    with ModelServer(lambda _: (asked.set(), over.wait(60), 503)[-1]) as server:
        repo.configure('[audit]\ngenerator = "m"\n' + server.config("m"))
        process = subprocess.Popen([COMMAND, "check", "--out", out], cwd=repo.root, stderr=subprocess.PIPE, text=True)
        assert asked.wait(60)
        process.send_signal(stop)
        _, errors = process.communicate(timeout=30)
        over.set()
    assert (left_in(out), "Traceback" in errors, process.returncode != 0) == (left, False, True)


def test_a_full_disk_leaves_no_part_of_an_informe(repo, out, monkeypatch):
    write = storage._write_beside

    def fill_up(path, *rest):
        if path.name == "informe.json":
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path))
        return write(path, *rest)

    monkeypatch.setattr(storage, "_write_beside", fill_up)
    run = repo.run("check", "--out", out)
    assert (run.code, left_in(out)) == (2, ["failure.json"])
    assert "No space left" in run.err


def test_a_closed_pipe_changes_neither_the_verdict_nor_the_informe(repo, out):
    repo.write("content/a.md", post("a", "Pura sinergia."))
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([COMMAND, "check", "--out", out], cwd=repo.root, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, b"Error" in done.stderr) == (1, False)
    assert repo.run("verify", out, "--seal-only").code == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_plain_error(repo):
    repo.write("content/a.md", post("a"))
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([COMMAND, "check"], cwd=repo.root, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("No space left")) == (2, 1)


def test_having_no_output_at_all_is_not_taken_for_a_block(repo):
    repo.write("content/a.md", post("a"))
    assert repo.spawn("check", preexec_fn=lambda: os.close(1)).code == 2


def test_runs_at_once_share_one_new_key_and_leave_one_whole_informe(repo, tmp_path):
    repo.write("content/a.md", post("a"))
    command = [COMMAND, "check", "--out", tmp_path / "out"]
    runs = [subprocess.Popen(command, cwd=repo.root, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert repo.run("verify", tmp_path / "out").code == 0


def test_out_does_not_delete_a_piece_called_rewrite(repo):
    repo.write("content/rewrite.md", post("rewrite"))
    repo.commit()
    for _ in range(2):
        repo.run("check", "--out", "content")
    assert repo.read("content/rewrite.md") == post("rewrite")
