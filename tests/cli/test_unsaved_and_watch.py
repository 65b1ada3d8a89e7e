import json
import signal
import subprocess

import pytest

from support import audits
from support.posts import BANNED, post
from support.repository import COMMAND

PATH = "content/a.md"


def test_standard_input_stands_in_for_the_file(repo):
    repo.configure(BANNED)
    repo.write(PATH, post("a", "La sinergia."))
    repo.commit()

    def check(path, text, *flags):
        return repo.spawn("check", "--stdin-filename", path, "--format", "json", *flags, input=text)

    assert check(PATH, post("a")).code == 0
    assert [f["rule"] for f in check("content/new.md", post("a")).findings()] == ["copied-piece"]
    (old,) = check(PATH, post("a", "Hola.\n\nLa sinergia."), "--staged").findings()
    assert old["inherited"]
    assert repo.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["README.md"], "is not a piece"),
        (["../elsewhere.md"], "needs the path of a file in this site"),
        ([PATH, "--all"], "names the one file"),
    ],
    ids=["no piece", "outside", "with --all"],
)
def test_standard_input_that_cannot_be_checked_is_an_error(repo, words, cause):
    run = repo.spawn("check", "--stdin-filename", *words, input="Hello.")
    assert run.code == 2
    assert cause in run.err


def test_watch_keeps_the_terminal_and_the_informe_current(repo, server):
    audits.use(repo, server, BANNED)
    repo.commit()
    repo.write(PATH, post("a", "La sinergia."))
    out = repo.root / "informe"
    command = [COMMAND, "check", "--watch", "--out", out]
    with subprocess.Popen(
        command, cwd=repo.root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as running:

        def next_run():
            lines = []
            while "Watching for changes" not in (line := running.stdout.readline()):
                assert line, lines
                lines.append(line)
            return "".join(lines)

        def save(text):
            """In one step, so that no run sees half a file."""
            (repo.root.parent / "saving").write_text(text)
            (repo.root.parent / "saving").replace(repo.root / PATH)

        try:
            assert "banned-word" in next_run()
            assert "sinergia" in (out / "informe.html").read_text("utf-8")
            save("---\ntitle: [half\n---\n")
            assert "ERROR" in next_run()
            assert not (out / "informe.html").exists()
            save(post("a", "La alcachofa."))
            assert "PASS" in next_run()
            assert "alcachofa" in (out / "informe.html").read_text("utf-8")
            assert json.loads((out / "informe.json").read_text("utf-8"))["predicate"]["verdict"] == "pass"
        finally:
            running.send_signal(signal.SIGINT)
            running.communicate()
    assert running.returncode == 130
    assert not server.requests
    assert not (out / "informe.dsse.json").exists()
