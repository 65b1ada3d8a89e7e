"""How the release gate grows: `verify --all` on sites with one seal for each piece, as pull requests leave them.

    python benchmarks/release.py 1000 10000

It also times inheriting that many findings in one piece.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from content_audit.core.records import to_json
from content_audit.core.result import Location
from content_audit.engine.run import check
from content_audit.engine.verdict import inherit
from content_audit.engine.workspace import Workspace
from content_audit.gates.text.rules import BANNED_WORD
from content_audit.release.write_informe import informe_of
from content_audit.seal.envelope import Statement, sign
from content_audit.seal.informe import INFORME_TYPE
from content_audit.seal.keys import choose_signer, generate

COMMAND = Path(sys.executable).with_name("content-audit")
SYLLABLES = [consonant + vowel for consonant in "bcdfglmnprstv" for vowel in "aeiou"]
SENTENCES = 10


def post(number: int) -> str:
    chance = random.Random(number)
    sentences = (" ".join("".join(chance.choices(SYLLABLES, k=3)) for _ in range(12)) for _ in range(SENTENCES))
    return f"---\ntitle: Post {number}\n---\n\n" + "".join(f"{sentence.capitalize()}.\n" for sentence in sentences)


def sealed_site(root: Path, size: int) -> None:
    """One real seal is copied for each piece and signed again: running a check for each would take hours."""
    private, _ = generate(root.parent / "keys", "seal")
    (root / "content").mkdir(parents=True)
    (root / "seal.pub").write_bytes(private.with_suffix(".pub").read_bytes())
    (root / "content-audit.toml").write_text('include = ["content/**"]\n[seal]\ntrusted = ["seal.pub"]\n')
    for number in range(size):
        (root / f"content/{number}.md").write_text(post(number))
    author = ["-c", "user.name=writer", "-c", "user.email=writer@example.com", "-c", "gc.auto=0"]
    for words in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message", "Posts"]):
        subprocess.run(["git", *author, *words], cwd=root, check=True)
    workspace, signer = Workspace.open(root), choose_signer(private, False)
    informe = informe_of(check(workspace, ["content/0.md"]), workspace, signer)
    for piece in map(workspace.site.piece, workspace.site.all_pieces()):
        own = {"path": piece.path, "digest": piece.digest, "files": piece.files, "content_id": piece.content_id}
        predicate = to_json(replace(informe, pieces=(replace(informe.pieces[0], **own),)))
        workspace.store.add(sign(Statement(INFORME_TYPE, piece.files, predicate).encode(), signer))


def verify(root: Path) -> tuple[float, float]:
    """CPU seconds, workers and git included, and the megabytes of the largest process."""
    process = subprocess.Popen([COMMAND, "verify", "--all"], cwd=root, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, "the release was refused"
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def inheriting(size: int) -> float:
    places = (Location("a.md", line, excerpt=f"line {line}") for line in range(size))
    found = [BANNED_WORD.at(place, "word", words="word", reason="") for place in places]
    moved = [replace(finding, excerpt=f"{finding.excerpt}.") for finding in found]
    started = time.process_time()
    assert all(finding.inherited for finding in inherit(moved, found))
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sizes", type=int, nargs="+")
    print("| Pieces and seals | `verify --all`, CPU s | MB | Inheriting as many findings, CPU s |\n|---|---|---|---|")
    for size in parser.parse_args().sizes:
        inherited = inheriting(size)
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(CONTENT_AUDIT_CACHE=f"{folder}/cache", CONTENT_AUDIT_STATE=f"{folder}/state")
            sealed_site(Path(folder, "site"), size)
            os.environ["CONTENT_AUDIT_CACHE"] = f"{folder}/empty"  # As in CI.
            seconds, megabytes = verify(Path(folder, "site"))
        print(f"| {size:,} | {seconds:.1f} | {megabytes:.0f} | {inherited:.2f} |", flush=True)


if __name__ == "__main__":
    main()
