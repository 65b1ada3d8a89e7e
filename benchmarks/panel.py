"""CPU time of the panel's pages and of `agenda` on a large site: `python benchmarks/panel.py FOLDER`. Not for Windows.

The site is made in FOLDER, and kept there for the next run. Its pieces are short and made up, and one informe seals
them all. A tenth were scheduled and sent, and 50 are scheduled for the coming weeks.
"""

import argparse
import os
import random
import re
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock

from starlette.testclient import TestClient

from content_audit.engine.workspace import Workspace
from content_audit.features.panel.access import Access
from content_audit.features.panel.actions import Person
from content_audit.features.panel.app import Panel, create_app
from content_audit.features.panel.repository import ServedSite
from content_audit.release.decision_log import Decision
from content_audit.release.log_folder import LogFolder

COMMAND = str(Path(sys.executable).with_name("content-audit"))
COMING = 50


def make_site(root: Path, count: int) -> None:
    chance, today, sent = random.Random(1), datetime.now(UTC).replace(microsecond=0), {}
    (root / "content").mkdir(parents=True)
    (root / "content-audit.toml").write_text('include = ["content/**"]\n[publish.senders]\ntelegram = ["true"]\n')
    for number in range(count):
        words = ["".join(chance.choices("bcdfglmnprstaeiou", k=7)) for _ in range(60)]
        time = today + timedelta(hours=12 * (COMING - number) - 6)
        schedule = f"audit:\n  schedule: {{telegram: {time.isoformat()}}}\n" * (number < COMING + count // 10)
        path = f"content/{words[0]}.md" if number else "content/next.md"
        (root / path).write_text(f"---\ntitle: {' '.join(words[:4])}\n{schedule}---\n\n{' '.join(words[4:])}.\n")
        sent |= {time: path} if schedule and time < today else {}
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com"]
    for command in (["init"], ["add", "--all"], ["commit", "--message", "archive"]):
        subprocess.run([*git, *command], cwd=root, check=True, capture_output=True)
    subprocess.run([COMMAND, "check", "--all", "--out", "../informe"], cwd=root, check=True, stdout=subprocess.DEVNULL)
    with LogFolder(Workspace.open(root)).open() as log:
        for time, path in sorted(sent.items()):
            line = Decision("issued", piece=path, destinations=("telegram",), ticket=os.urandom(8).hex(), action="post")
            with mock.patch("content_audit.core.clock.time", time.timestamp):
                for event in ("issued", "spent", "sent", "confirmed", "confirmed", "confirmed"):
                    log.append(replace(line, event=event, schedule={"telegram": time.isoformat()}))


def cost(name: str, work: Callable[[], object], runs: int = 1) -> None:
    """With git's and any other child's."""
    costs = []
    for _ in range(runs):
        before = sum(os.times()[:4])
        work()
        costs.append(sum(os.times()[:4]) - before)
    print(f"| {name} | {statistics.median(costs):.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pieces", type=int, default=10_000)
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    root, piece = folder / "site", "piece?path=content/next.md"
    os.environ |= {"CONTENT_AUDIT_STATE": str(folder / "state"), "CONTENT_AUDIT_CACHE": str(folder / "cache")}
    if not root.exists():
        make_site(root, arguments.pieces)
    access = Access.on(80, None)
    app = create_app(Panel(ServedSite(Workspace.open(root)), access, Person(), "en"))
    client = TestClient(app, base_url=f"{access.address(access.origins[0])}en/", headers={"Origin": access.origins[0]})

    def get(page: str) -> str:
        return client.get(page).raise_for_status().text

    def press(action: str) -> None:
        client.post(piece, data={"action": action, "version": version, "chosen": "telegram"}).raise_for_status()

    def after_an_edit() -> None:
        (root / "content/draft.md").write_text(f"A draft, {os.urandom(4).hex()}.\n")
        get("")

    print("| Work | CPU s |\n|---|---|")
    for name, page in {
        "The queue": "",
        "The calendar": "calendar",
        "A piece": piece,
        "A search": "pieces?q=ab",
    }.items():
        cost(f"{name}, first", lambda page=page: get(page))
        cost(name, lambda page=page: get(page), 5)
    version = re.findall(r'name="version" value="(\w+)"', get(piece))[0]
    cost("Giving and withdrawing the ok", lambda: (press("ok"), press("withdraw")), 3)
    cost("The queue after a file changes", after_an_edit, 3)
    for words in (["agenda"], ["publish", "--due"]):
        cost(f"`{' '.join(words)}`", lambda w=words: subprocess.run([COMMAND, *w], cwd=root, capture_output=True), 3)


if __name__ == "__main__":
    main()
