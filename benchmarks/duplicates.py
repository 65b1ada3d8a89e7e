"""How much reuse is caught and how many real posts are bothered: content-audit, scikit-learn TF-IDF and datasketch.

    pip install scikit-learn datasketch
    python benchmarks/duplicates.py POSTS [POSTS …] [--rewrites DIR …]

Each POSTS folder is one site. Its posts are checked against one another, and copies are built from them.
A rewrites folder is published beside the POSTS folder at the same position. Its labels.csv has the columns
`candidate` and `source` (paths in the folder), `is_reuse` (1 or 0) and `label`.
"""

import argparse
import csv
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, zip_longest
from pathlib import Path
from typing import NamedTuple

from datasketch import MinHash, MinHashLSH
from sklearn.feature_extraction.text import TfidfVectorizer

from content_audit.formats.document import GAP
from content_audit.formats.read_document import read_document
from content_audit.gates.duplicates.stopwords import STOP_WORDS
from content_audit.repo.paths import is_markdown

CASES_PER_KIND = 30
REAL = "real posts (should be low)"

Files = dict[str, bytes]


class Case(NamedTuple):
    kind: str
    path: str
    data: bytes
    sources: tuple[str, ...] = ()
    """A hit must name one of these. With none, any match is an alarm."""


def paragraphs(path: str, data: bytes, kinds: tuple[str, ...] = ("paragraph", "item", "heading", "cell")) -> list[str]:
    return [block.text.replace(GAP, "") for block in read_document(path, data).blocks if block.kind in kinds]


def first_words(text: list[str], count: float) -> list[str]:
    totals = accumulate((len(paragraph.split()) for paragraph in text), initial=0)
    return [paragraph for paragraph, before in zip(text, totals, strict=False) if before < count]


def size(text: list[str]) -> int:
    return len(" ".join(text).split())


def built_cases(site: Files, rng: random.Random) -> Iterator[Case]:
    """Takes a few long posts out of the site, as the new text that copies are mixed with."""
    texts = {path: paragraphs(path, data, ("paragraph",)) for path, data in site.items()}
    # A text that is mostly template has nothing of its own to copy.
    times = Counter(paragraph for text in texts.values() for paragraph in set(text))
    own = [path for path, text in texts.items() if size(text) >= 400 > 10 * size([p for p in text if times[p] > 2])]
    if len(own) < 8:
        return
    hosts = sorted(rng.sample(own, len(own) // 2), key=lambda path: -size(texts[path]))[:4]
    usable = [path for path in own if path not in hosts]
    for host in hosts:
        del site[host]
    for number, path in enumerate(rng.sample(usable, min(CASES_PER_KIND, len(usable)))):
        text, new = texts[path], texts[rng.choice(hosts)]
        three = (path, *rng.sample([other for other in usable if other != path], 2))
        bodies = {
            "retitled": paragraphs(path, site[path]),
            "80% copied": first_words(new, 0.15 * size(text)) + first_words(text, 0.8 * size(text)),
            "one section": first_words(new, 900) + first_words(text[1:], 200),
            "stitched": [p for other in three for p in first_words(texts[other], size(texts[other]) / 3)],
        }
        for kind, body in bodies.items():
            escaped = re.sub(r"[<{`*_\[#]", r"\\\g<0>", "\n\n".join(body))
            yield Case(kind, f"new/{kind}/{number}.md", escaped.encode(), three if kind == "stitched" else (path,))


def rewrite_rounds(site: Files, folder: Path) -> Iterator[tuple[Files, list[Case]]]:
    """First against the sources; then, for a source with many rewrites, against eight of those too."""
    with (folder / "labels.csv").open(encoding="utf-8", newline="") as labels:
        rows = list(csv.DictReader(labels))
    site = site | {f"rewrites/{row['source']}.md": (folder / row["source"]).read_bytes() for row in rows}
    cases, families = [], defaultdict(list)
    for row in rows:
        case = Case(
            f"{row['label']} (should be low)", f"new/{row['candidate']}.md", (folder / row["candidate"]).read_bytes()
        )
        if row["is_reuse"] == "1":
            case = case._replace(kind=f"rewrite ({folder.name})", sources=(f"rewrites/{row['source']}.md",))
            families[case.sources].append(case)
        cases.append(case)
    yield site, cases

    again = []
    for sources, family in families.items():
        earlier = {case.path: case.data for case in family[:8] if len(family) > 8}
        site = site | earlier
        again += [case._replace(kind="rewritten before", sources=(*sources, *earlier)) for case in family[8:]]
    if again:
        yield site, again


def ours(site: Files, cases: list[Case]) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "site")

        def write(files: Files) -> None:
            for path, data in files.items():
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                (root / path).write_bytes(data)

        write(site | {"content-audit.toml": b'include = ["**"]'})
        for command in (["init", "-q"], ["add", "-A"]):
            subprocess.run(["git", *command], cwd=root, check=True)
        write({case.path: case.data for case in cases})
        program = Path(sys.executable).with_name("content-audit")
        environment = os.environ | {"CONTENT_AUDIT_CACHE": str(Path(folder, "cache"))}
        done = subprocess.run(
            [program, "duplicates", "--format", "json"], cwd=root, env=environment, stdout=subprocess.PIPE
        )
    found = {
        piece["path"]: [match["path"] for match in piece["matches"]] for piece in json.loads(done.stdout)["pieces"]
    }
    return [found[case.path] for case in cases]


def tfidf(site: Files, cases: list[Case]) -> list[list[str]]:
    """Sublinear term frequency, no stop words, cosine of 0.5."""
    vectoriser = TfidfVectorizer(sublinear_tf=True, strip_accents="unicode", stop_words=sorted(STOP_WORDS))
    published = vectoriser.fit_transform(" ".join(paragraphs(path, data)) for path, data in site.items())
    asked = vectoriser.transform(" ".join(paragraphs(case.path, case.data)) for case in cases)
    paths = list(site)
    return [[paths[n] for n in row.indices[row.data >= 0.5]] for row in asked @ published.T]


def minhash(site: Files, cases: list[Case]) -> list[list[str]]:
    """Three-word shingles, Jaccard of 0.5."""

    def sketch(path: str, data: bytes) -> MinHash:
        words, found = re.findall(r"\w+", " ".join(paragraphs(path, data)).lower()), MinHash()
        found.update_batch([" ".join(words[n : n + 3]).encode() for n in range(len(words) - 2)] or [path.encode()])
        return found

    index = MinHashLSH(threshold=0.5)
    for path, data in site.items():
        index.insert(path, sketch(path, data))
    return [index.query(sketch(case.path, case.data)) for case in cases]


def rounds(posts: Path, rewrites: Path | None) -> Iterator[tuple[Files, list[Case]]]:
    files = sorted(file for file in posts.rglob("*") if is_markdown(file.name) and file.is_file())
    if not files:
        sys.exit(f"{posts} holds no Markdown")
    site = {f"posts/{file.relative_to(posts).as_posix()}": file.read_bytes() for file in files}
    built = list(built_cases(site, random.Random(1)))
    yield site, built + [Case(REAL, path, data) for path, data in site.items()]
    if rewrites:
        yield from rewrite_rounds(site, rewrites)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("posts", nargs="+", type=Path)
    parser.add_argument("--rewrites", nargs="+", type=Path, default=[])
    arguments = parser.parse_args()
    methods = {"content-audit": ours, "TF-IDF": tfidf, "datasketch": minhash}
    hits: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for posts, rewrites in zip_longest(arguments.posts, arguments.rewrites[: len(arguments.posts)]):
        for site, cases in rounds(posts, rewrites):
            for name, method in methods.items():
                for case, named in zip(cases, method(site, cases), strict=True):
                    others = set(named) - {case.path}
                    hits[case.kind][name].append(bool(others & set(case.sources) if case.sources else others))
    print(f"| % flagged | Cases | {' | '.join(methods)} |\n{'|---' * (len(methods) + 2)}|")
    for kind in sorted(hits, key=lambda kind: "should be low" in kind):
        shares = " | ".join(f"{100 * sum(values) / len(values):.1f}" for values in hits[kind].values())
        print(f"| {kind} | {len(hits[kind]['content-audit'])} | {shares} |")


if __name__ == "__main__":
    main()
