"""The text of each file that `init` writes."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import content_audit
from content_audit.core.messages import Language, tr
from content_audit.features.setup.origin import PLACEHOLDER, Origin

PUBLIC_KEY = ".content-audit/seal.pub"
RULESET = ".github/content-audit-ruleset.json"
HOOK_FILE = ".pre-commit-config.yaml"
EXTRA_WORKFLOWS = ("archive", "models", "scheduled-posts")
LATE_MINUTES_ON_GITHUB = 120

_USES = re.compile(rf"( +)- uses: {PLACEHOLDER}.*\n +with:\n")
_STRICT_ONLY = re.compile(r".*# Only the Strict set-up needs this line\.\n")


class InitChoices(NamedTuple):
    language: Language
    include: Sequence[str]
    exclude: Sequence[str]
    solo: bool
    strict: bool
    extras: Sequence[str]
    origin: Origin | None
    branch: str
    root: str
    """From the top of the repository: empty, or with no final slash."""


def configuration(choices: InitChoices, trusted: bool) -> str:
    everything = tr("# Without `include`, every Markdown file is a piece.")
    lines = [
        f'language = "{choices.language}"',
        f"include = {_quoted(list(choices.include))}" if choices.include else everything,
        *([f"exclude = {_quoted(list(choices.exclude))}"] if choices.exclude else []),
        tr('# approvers = [{ login = "editor" }]   # Who may clear a review. Empty: anyone with write access.'),
        "\n[duplicates]",
        "denylist = []   " + tr("# Topics that are closed."),
        "\n[text]",
        "banned = []   " + tr("# Words and phrases that block."),
        "discouraged = []   " + tr("# The same, as advice."),
        "\n[facts]",
        "verify_sources = true   " + tr("# Seek each quote of a dossier on its page. Never on a commit."),
        "\n[audit]",
        'generator = "rules"   ' + tr('# Code alone. For a model: "claude".'),
        f'severity = "{"block" if choices.solo else "review"}"   ' + tr("# Of a point that only a model failed."),
        '\n# [models.claude]\n# provider = "anthropic"',
        *([f"\n{scheduled_posts_table()}"] if "scheduled-posts" in choices.extras else []),
        "\n# [publish.guard]\n# post = ['\\bsend-newsletter\\b']   "
        + tr("# What an agent may run only through `publish`."),
        *([f'\n[seal]\ntrusted = ["{PUBLIC_KEY}"]'] if trusted else []),
    ]
    return "\n".join(lines) + "\n"


def scheduled_posts_table() -> str:
    lines = [
        "[publish]",
        'remote = "origin"   ' + tr("# The record of oks and of what was sent is a branch there."),
        f"late_minutes = {LATE_MINUTES_ON_GITHUB}   " + tr("# GitHub may start the job late."),
        '# timezone = "Europe/Madrid"   ' + tr("# Without it, times are in UTC."),
        '# senders.telegram = { apprise = "TELEGRAM_URL" }',
    ]
    return "\n".join(lines)


def hook_arguments(choices: InitChoices) -> list[str]:
    return [*(["-C", choices.root] if choices.root else []), *(["--stop-on-review"] if choices.solo else [])]


def hook_entry(choices: InitChoices) -> str:
    """With no address to install from, the hook runs the content-audit on the PATH."""
    if origin := choices.origin:
        lines = [f"  - repo: https://github.com/{origin.repository}", f"    rev: {_quoted(origin.ref)}"]
        settings = []
    else:
        lines = ["  - repo: local"]
        settings = ["name: content-audit", "entry: content-audit hook", "language: system", "pass_filenames: false"]
        settings += ["always_run: true", "verbose: true", "stages: [pre-commit, manual]"]
    arguments = hook_arguments(choices)
    settings += [f"args: {_quoted(arguments)}"] if arguments else []
    return "\n".join([*lines, "    hooks:", "      - id: content-audit", *(f"        {s}" for s in settings)]) + "\n"


def github_files(choices: InitChoices) -> dict[str, str]:
    """By path from the top of the repository."""
    gate = {"": "strict", "-trigger": "strict-trigger"} if choices.strict else {"": "pull-request"}
    names = gate | {f"-{name}": name for name in ("release", *choices.extras)}
    files = {f".github/workflows/content-audit{end}.yml": _workflow(name, choices) for end, name in names.items()}
    ruleset = _template("ruleset.json")
    # Nobody can review their own pull request.
    alone = ruleset.replace('"require_code_owner_review": true', '"require_code_owner_review": false')
    return files | {RULESET: alone if choices.solo else ruleset}


def _workflow(name: str, choices: InitChoices) -> str:
    def uses(found: re.Match[str]) -> str:
        root = f"{found[1]}    root: {_quoted(choices.root)}\n" if choices.root else ""
        return f"{found[1]}- uses: {choices.origin or PLACEHOLDER}\n{found[1]}  with:\n{root}"

    text = _USES.sub(uses, _template(f"{name}.yml"))
    branch = choices.branch if choices.branch in ("main", "master") else _quoted(choices.branch)
    text = text.replace("branches: [main]", f"branches: [{branch}]")
    return text if choices.strict else _STRICT_ONLY.sub("", text)


def _template(name: str) -> str:
    """The wheel carries the repository's workflows/ inside the package. An editable install reads it in place."""
    package = Path(content_audit.__file__).parent
    folder = package / "workflows" if (package / "workflows").is_dir() else package.parents[1] / "workflows"
    return (folder / name).read_text("utf-8")


def _quoted(value: object) -> str:
    """JSON's strings and lists are TOML's and YAML's too."""
    return json.dumps(value, ensure_ascii=False)
