"""CPU time beside Vale on any folder of posts: `python benchmarks/speed.py POSTS`. Needs git and vale; not for Windows.

The posts are committed to a scratch repository. Each figure is user plus system time, children included.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from content_audit.repo.paths import is_markdown

COMMAND = str(Path(sys.executable).with_name("content-audit"))
WORDS = [
    *(
        "actionable",
        "bandwidth",
        "cutting-edge",
        "deep dive",
        "ecosystem",
        "effortless",
        "frictionless",
        "game changer",
    ),
    *("groundbreaking", "impactful", "journey", "landscape", "next-level", "revolutionary", "rockstar", "supercharge"),
    *("synergy", "turnkey", "unlock", "world-class"),
]
COMMITS = 7


class Cost(NamedTuple):
    cpu_s: float
    wall_s: float
    megabytes: float


class Archive:
    def __init__(self, home: Path, posts: list[Path], folder: Path) -> None:
        self.root = home / "site"
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
        (self.root / "styles/House").mkdir(parents=True)
        (self.root / "content-audit.toml").write_text(f'include = ["content/**"]\n[text]\nbanned = {WORDS}\n')
        (self.root / ".vale.ini").write_text("StylesPath = styles\n[*.{md,markdown}]\nBasedOnStyles = House\n")
        rule = f"extends: existence\nmessage: '%s'\nignorecase: true\ntokens: {WORDS}\n"
        (self.root / "styles/House/Words.yml").write_text(rule)
        for post in posts:
            self.add(post, folder)
        self.git("init")
        self.git("add", "--all")
        self.git("commit", "--message", "archive")

    def add(self, post: Path, folder: Path) -> Path:
        target = self.root / "content" / post.relative_to(folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(post, target))

    def git(self, *arguments: str) -> None:
        settings = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com", "-c", "gc.auto=0"]
        subprocess.run(
            ["git", *settings, *arguments], cwd=self.root, env=self.environment, check=True, capture_output=True
        )

    def cost(self, *command: str) -> Cost:
        started = time.perf_counter()
        with tempfile.TemporaryFile() as errors:
            child = subprocess.Popen(
                command, cwd=self.root, env=self.environment, stdout=subprocess.DEVNULL, stderr=errors
            )
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            errors.seek(0)
            if b"error: " in (said := errors.read()):
                sys.exit(said.decode())
        kilobytes = usage.ru_maxrss / 1024 if sys.platform == "darwin" else usage.ru_maxrss
        return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, kilobytes / 1024)


def row(work: str, ours: Cost, against: str, theirs: Cost) -> None:
    cells = f"{ours.cpu_s:.2f} | {ours.wall_s:.2f} | {ours.megabytes:.0f} | {against} | {theirs.cpu_s:.2f}"
    print(f"| {work} | {cells} | {ours.cpu_s / theirs.cpu_s:.2f} |", flush=True)


def median(costs: list[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=Path)
    folder = parser.parse_args().posts
    posts = sorted(path for path in folder.rglob("*") if is_markdown(path.name) and path.is_file())
    if len(posts) < 10 * COMMITS or not shutil.which("vale"):
        sys.exit(f"This needs vale on the PATH, and at least {10 * COMMITS} posts.")
    drafts = sorted(posts, key=lambda post: abs(len(post.read_bytes().split()) - 1500))[: COMMITS + 1]
    published = [post for post in posts if post not in drafts]
    print("| Work | CPU s | Wall s | MB | Against | Its CPU s | Ratio |\n|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        site, ours, vale = Archive(Path(scratch, "whole"), published, folder), [], []
        whole = site.cost("vale", "content")
        text = site.cost(COMMAND, "check", "--all", "--only", "text")
        shutil.rmtree(Path(scratch, "whole/.cache"), ignore_errors=True)
        for draft in drafts:
            site.git("add", str(path := site.add(draft, folder)))
            ours.append(site.cost(COMMAND, "check", "--staged"))
            vale.append(site.cost("vale", str(path)))
            site.git("commit", "--message", "post")
        row(f"a commit of one post among {len(published):,}", median(ours[1:]), "Vale on that post", median(vale[1:]))
        row("the first such commit, index included", ours[0], "Vale on the archive", whole)
        row("the text gate on the archive", text, "Vale on the archive", whole)
        small, large = (Archive(Path(scratch, str(step)), posts[::step], folder) for step in (10, 1))
        tenth = small.cost(COMMAND, "check", "--all")
        row("`check --all`, index included", large.cost(COMMAND, "check", "--all"), "a tenth of the posts", tenth)


if __name__ == "__main__":
    main()
