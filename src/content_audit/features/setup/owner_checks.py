"""`doctor` on CODEOWNERS: whether anyone must review a change to the gate itself."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace
from content_audit.features.setup.diagnosis import Diagnosis, some
from content_audit.features.setup.workflow_files import ActionStep
from content_audit.repo.paths import glob_matcher
from content_audit.text.decoding import decode

_OWNERS_FILES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")


def code_owners(workspace: Workspace, top: Path, uses: Sequence[ActionStep]) -> Iterator[Diagnosis]:
    name = next((name for name in _OWNERS_FILES if (top / name).is_file()), None)
    text = decode(name, (top / name).read_bytes()).text if name else ""
    rules = [words for line in text.splitlines() if (words := re.findall(r"(?:\\ |\S)+", line.partition("#")[0]))]
    policy = filter(None, map(workspace.frame.to_top, (CONFIG_NAME, *sorted(workspace.policy.named_files))))
    guarded = dict.fromkeys([*policy, *(use.file for use in uses), name or _OWNERS_FILES[0]])
    if unowned := [path for path in guarded if not _owners(rules, path)]:
        yield Diagnosis(
            "warning",
            tr("no code owner must review a change to {unowned}", unowned=some(unowned)),
            tr("In a team, give them an owner at the end of {name}.", name=name or _OWNERS_FILES[0]),
        )
    else:
        yield Diagnosis("ok", tr("the gate's own files have code owners"))


def _owners(rules: Sequence[list[str]], path: str) -> list[str]:
    """The last line that matches wins, even if it names nobody."""
    for pattern, *owners in reversed(rules):
        glob = pattern.replace("\\ ", " ")
        only_children = glob.endswith("/*") and glob.lstrip("/").count("/") != path.count("/") and "**" not in glob
        if glob_matcher((glob if "/" in glob.rstrip("/") else f"**/{glob}",))(path) and not only_children:
            return [owner for owner in owners if "@" in owner and owner != "@LOGIN"]
    return []
