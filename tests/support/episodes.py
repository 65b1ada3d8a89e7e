"""A piece with a manifest, and the small files that ffmpeg makes for it."""

import hashlib
import os
import shutil
import subprocess

from support.programs import need

PATH, MANIFEST, VIDEO, RECORD = (f"content/ep.{ending}" for ending in ("md", "media.yml", "mp4", "measured.json"))


def episode(repo, manifest="video: ep.mp4\n", video=None, profile="video_largo", options=""):
    repo.write(PATH, f"---\ntitle: The bench\naudit:\n  profile: {profile}\n{options}---\n\nNotes on the bench.\n")
    repo.write(MANIFEST, manifest)
    if video is not None:
        repo.write(VIDEO, video)


def judged(repo, *arguments):
    """The piece as `check` reports it."""
    return repo.check(PATH, *(arguments or ("--only", "media"))).pieces[PATH]


def status(piece):
    return piece["gates"]["media"]["status"]


def found(piece, rule):
    return [finding for finding in piece["findings"] if finding["rule"] == rule]


def rules(piece):
    return {finding["rule"] for finding in piece["findings"] if finding["gate"] == "media"}


def pointer(video):
    oid = hashlib.sha256(video).hexdigest()
    return f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize {len(video)}\n"


def generate(file, *sources, options=()):
    """The bytes of a file made from ffmpeg's own sources, such as `testsrc2=d=3`."""
    inputs = [part for source in sources for part in ("-f", "lavfi", "-i", source)]
    encoding = ("-preset", "ultrafast", "-pix_fmt", "yuv420p", "-threads", "1", *options)
    subprocess.run([need("ffmpeg"), "-v", "error", "-y", *inputs, *encoding, f"file:{file}"], check=True)
    return file.read_bytes()


def only_programs(folder, monkeypatch, **scripts):
    """A PATH with git, the given shell scripts, and no ffmpeg. A script that is None is the real program."""
    folder.mkdir()
    for name, script in {"git": None, **scripts}.items():
        if script is None:
            (folder / name).symlink_to(shutil.which(name))
        else:
            (folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", os.fspath(folder))


def srt(*cues):
    def stamp(second):
        return f"00:{int(second // 60):02}:{second % 60:06.3f}".replace(".", ",")

    return "".join(f"{n}\n{stamp(a)} --> {stamp(b)}\n{text}\n\n" for n, (a, b, text) in enumerate(cues, 1))
