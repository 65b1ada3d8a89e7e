import os
import sys
from pathlib import Path

import pytest

from support.posts import BANNED, post

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


def test_a_site_is_checked_sealed_and_verified(folder, tmp_path):
    folder.configure(BANNED)
    folder.write("content/año/uno.md", post("uno").replace("\n", "\r\n"))
    folder.write("content/dos.md", post("dos", "Pura sinergia."))
    folder.write("content/tres.md", post("uno").replace("Nota uno", "Otro título"))
    assert {path: piece["verdict"] for path, piece in folder.check("--all").pieces.items()} == dict.fromkeys(
        ["content/año/uno.md", "content/dos.md", "content/tres.md"], "blocked"
    )

    (folder.root / "content/tres.md").unlink()
    assert folder.run("check", Path("content/año/uno.md"), "--out", tmp_path / "out").code == 0
    assert folder.run("verify", tmp_path / "out").code == 0
    folder.write("content/año/uno.md", post("uno", "Una frase más."))
    assert folder.run("verify", tmp_path / "out").code == 1


@pytest.mark.parametrize(
    ("pattern", "matched"),
    [
        ("content/en/*.md", ["content/en/a.md", "content/en/b.md"]),
        ("content/**/a.*", ["content/[slug]/a.md", "content/en/a.md"]),
        ("content/[slug]/?.md", ["content/[slug]/a.md"]),
        ("content/e*", ["content/en/a.md", "content/en/b.md"]),
    ],
)
def test_wildcards_that_no_shell_expanded_name_pieces(folder, pattern, matched):
    for number, path in enumerate(["content/en/a.md", "content/en/b.md", "content/[slug]/a.md"]):
        folder.write(path, post(number))
    folder.write("content/en/a.txt", "No piece.")
    assert list(folder.check(pattern.replace("/", os.sep)).pieces) == matched


def test_wildcards_that_match_nothing_are_an_error(folder):
    folder.write("content/a.md", post("a"))
    run = folder.run("check", "content/es/*.md")
    assert (run.code, "content/es/*.md" in run.err) == (2, True)


@on_windows
def test_a_batch_file_gets_the_text_in_a_file_and_never_on_its_command_line(folder, tmp_path):
    text = 'We keep "nuts & echo hit> hit" in %windir%.'
    folder.write("content/note.md", f"---\ntitle: Nuts\naudit:\n  profile: post\n---\n{text}\n")
    folder.write("send.cmd", "@copy %1 got\r\n")
    assert folder.run("check", "content/note.md", "--out", tmp_path / "out").code == 0
    assert folder.run("ticket", "content/note.md", "--to", "telegram", "--ok", "ok").code == 0

    def publish(argument):
        return folder.run("publish", "content/note.md", "--to", "telegram", "--", folder.root / "send.cmd", argument)

    assert publish("{text}").code == 2
    assert publish("{file}").code == 0
    assert (folder.read("got").strip(), (folder.root / "hit").exists()) == (text, False)
