"""The cache between runs, and ffmpeg."""

import shutil

import pytest

from content_audit.ci.carried_cache import drop_unsealed, seal_cache
from content_audit.seal.keys import PrivateKey, generate
from support import audits
from support.github_site import post
from support.index_file import index_rows


def key(folder):
    return PrivateKey(generate(folder)[0].read_bytes(), "")


def test_only_the_files_that_the_key_listed_survive(tmp_path):
    cache, ours = tmp_path / "cache", key(tmp_path / "ours")
    (cache / "index").mkdir(parents=True)
    for name in ("index/kept", "index/changed"):
        (cache / name).write_text("as computed")
    seal_cache(cache, ours)
    for name in ("index/changed", "index/added"):
        (cache / name).write_text("something else")
    (cache / "link").symlink_to(tmp_path / "ours")
    drop_unsealed(cache, [ours.verifier])
    assert sorted(file.name for file in cache.rglob("*")) == ["index", "kept"]
    assert (tmp_path / "ours/seal.key").exists()

    seal_cache(cache, key(tmp_path / "theirs"))
    drop_unsealed(cache, [ours.verifier])
    assert list((cache / "index").iterdir()) == []


def test_a_signed_run_keeps_the_index_of_a_signed_run_and_nothing_added_to_it(hub):
    hub.push({f"content/{topic}.md": post(topic) for topic in ("kite", "soap", "lamp", "socks")})
    hub.on_push()
    saved = hub.cache_of("refs/heads/main")
    indexed = index_rows(saved)
    (saved / "added.json").write_text("{}")
    pull = hub.open({"content/bike.md": post("bike")})
    hub.on_pull(pull)
    after = hub.cache_of(f"refs/pull/{pull}/merge")
    assert indexed
    assert indexed <= index_rows(after)
    assert not (after / "added.json").exists()


def test_the_routing_record_travels_with_the_cache(strict, model):
    strict.push(strict.policy(f'[audit]\ngenerator = "auto"\n[routing]\nladder = ["scripted"]\n{model.config()}'))
    for name in ("chair", "stool"):
        strict.push({f"content/{name}.md": audits.piece(options=f"description: A {name}\n")})
        strict.on_push()
    assert len((strict.cache_of("refs/heads/main") / "routing.jsonl").read_text().splitlines()) == 2
    assert "cache" not in strict.on_pull(strict.open({"notes.txt": "GitHub would refuse to save it."})).outputs


@pytest.mark.parametrize(
    ("video", "installs"),
    [(b"\0 a video", True), (f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 9\n", False)],
    ids=["a file", "a pointer"],
)
def test_ffmpeg_is_installed_only_for_a_video_that_is_there(hub, tmp_path, monkeypatch, video, installs):
    programs, log = tmp_path / "bin", tmp_path / "installed"
    programs.mkdir()
    (programs / "git").symlink_to(shutil.which("git"))
    (programs / "apt-get").write_text(f'#!/bin/sh\necho "$* $CONTENT_AUDIT_KEY$GITHUB_TOKEN" >> {log}\n')
    (programs / "apt-get").chmod(0o755)
    monkeypatch.setenv("PATH", str(programs))
    log.write_text("")
    files = {"content/bike.md": post("bike"), "content/bike.media.yml": "video: bike.mp4", "content/bike.mp4": video}
    hub.on_pull(hub.open(files))
    assert log.read_text() == ("update \ninstall --yes --no-install-recommends ffmpeg \n" if installs else "")
