"""How many retold stories `duplicates.semantic` flags, and how many new ones it bothers.

    pip install ".[semantic]"
    python benchmarks/retold.py benchmarks/retold/*.md

Each file is one blog, model-written and model-labelled. Its posts follow the headings `## published: TITLE`,
`## retold: TITLE` (that post, in other words) and `## new` (another story on the blog's subjects).
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path


def measure(blog: Path, root: Path) -> str:
    posts = [post.split("\n", 1) for post in blog.read_text("utf-8").split("\n## ")[1:]]
    (root / "site").mkdir()
    (root / "site/content-audit.toml").write_text("[duplicates]\nsemantic = true\n")
    sources = {}
    for number, (heading, text) in enumerate(posts):
        kind, _, title = heading.partition(": ")
        if kind == "published":
            (root / f"site/{title}.md").write_text(f"---\ntitle: {title}\n---\n{text}", "utf-8")
        else:
            (root / f"{number}.md").write_text(text, "utf-8")
            sources[f"../{number}.md"] = title and f"{title}.md"
    command = [str(Path(sys.executable).with_name("content-audit")), "duplicates", *sources, "--format", "json"]
    pieces = json.loads(subprocess.run(command, cwd=root / "site", stdout=subprocess.PIPE, check=False).stdout)[
        "pieces"
    ]
    if errors := [piece["error"] for piece in pieces if piece["state"] == "ERROR"]:
        sys.exit(errors[0]["message"])
    named = {piece["path"]: [match["path"] for match in piece["matches"]] for piece in pieces}
    caught = [source in named[path] for path, source in sources.items() if source]
    bothered = [bool(named[path]) for path, source in sources.items() if not source]
    return f"| {blog.stem} | {sum(caught)} of {len(caught)} | {sum(bothered)} of {len(bothered)} |"


if __name__ == "__main__":
    print("| Blog | Retold, flagged | New, flagged |\n|---|---|---|")
    for name in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(Path(name), Path(folder)), flush=True)
