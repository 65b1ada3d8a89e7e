"""How soon diagnostics follow an edit, on any folder of posts: `python benchmarks/editor.py POSTS`.

The posts are committed to a scratch repository. A real client types into posts of about 1,500 words, a letter at a
time, and times each edit until its diagnostics arrive.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

from speed import Archive

from content_audit.repo.paths import is_markdown

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support.editor import editor_on

POSTS = 5
TYPED = " A new sentence, with synergy in it, is typed."


async def latencies(site: Archive, paths: list[str]) -> list[float]:
    taken = []
    async with editor_on(site.root, env=site.environment) as editor:
        for path in paths:
            text = (site.root / path).read_text("utf-8").rstrip()
            await editor.type(path, text)
            for end in range(1, len(TYPED) + 1):
                started = time.perf_counter()
                found = await editor.type(path, f"{text}\n\n{TYPED[:end]}")
                taken.append(1000 * (time.perf_counter() - started))
            assert any(diagnostic.code == "banned-word" for diagnostic in found)
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=Path)
    folder = parser.parse_args().posts
    posts = sorted(path for path in folder.rglob("*") if is_markdown(path.name) and path.is_file())
    edited = sorted(posts, key=lambda post: abs(len(post.read_bytes().split()) - 1500))[:POSTS]
    with tempfile.TemporaryDirectory() as scratch:
        site = Archive(Path(scratch), posts, folder)
        taken = asyncio.run(latencies(site, [f"content/{post.relative_to(folder).as_posix()}" for post in edited]))
    median, high = statistics.median(taken), statistics.quantiles(taken, n=20)[-1]
    print(f"{len(taken)} edits among {len(posts):,} posts: median {median:.0f} ms, 95th percentile {high:.0f} ms")


if __name__ == "__main__":
    main()
