"""`doctor` on what lies in the clone: the policy, the keys, the hook and the seals."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress

from content_audit.core.config.audit import RULES
from content_audit.core.config.root import Config
from content_audit.core.errors import AuditError
from content_audit.core.extras import how_to_install
from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace
from content_audit.features.setup.diagnosis import Diagnosis, some
from content_audit.features.setup.hook_runners import chosen_runner, commits_are_checked
from content_audit.gates.duplicates import can_embed
from content_audit.release.verify_release import Release
from content_audit.repo.git import Git
from content_audit.seal.keys import PrivateKey
from content_audit.seal.trust import approver_keys, trusted_keys
from content_audit.site.checklist import load_checklist
from content_audit.site.site import MANIFEST_ENDINGS

_PRIVATE_KEY = re.compile(rb"-----BEGIN PRIVATE KEY-----.+?-----END PRIVATE KEY-----", re.DOTALL)


def configs_in_use(workspace: Workspace) -> list[Config]:
    policy = workspace.policy
    configs = [policy.config, *map(policy.config_for, workspace.site.all_pieces() if policy.config.overrides else ())]
    return list({id(config): config for config in configs}.values())


def gates(workspace: Workspace) -> Iterator[Diagnosis]:
    policy, configs = workspace.policy, configs_in_use(workspace)
    for name in sorted(policy.named_files):
        policy.read(name)
    for config in configs:
        load_checklist(config.audit.checklist, policy).profile(config.audit.profile)
        yield _audit(config)
    for name in (name for config in configs for name in config.duplicates.also):
        if not (workspace.root / name).expanduser().exists():
            absent = tr("`duplicates.also` names {name}, which is not here", name=name)
            yield Diagnosis("warning", absent, tr("Nothing is compared with it."))
    if any(config.duplicates.semantic for config in configs) and not can_embed():
        absent = tr("`duplicates.semantic` is on, and its extra is not installed")
        yield Diagnosis("warning", absent, how_to_install("semantic"))
    if not shutil.which("ffmpeg") and any(path.endswith(MANIFEST_ENDINGS) for path in workspace.site.tree.paths()):
        absent = tr("ffmpeg is not on the PATH, so no video is measured")
        yield Diagnosis("warning", absent, tr("Install ffmpeg."))


def _audit(config: Config) -> Diagnosis:
    name = config.audit.generator
    use_a_model = tr("Name a model in `audit.generator`.")
    if name == RULES and "audit" in config.require:
        stuck = tr("`require` lists `audit`, which code alone never runs in full, so every piece is stopped")
        return Diagnosis("failed", stuck, use_a_model)
    if name == RULES:
        alone = tr("no model audits: the points that code cannot decide pass unjudged")
        return Diagnosis("warning", alone, use_a_model)
    if config.audit.severity == "advice":
        soft = tr("what `{name}` finds is only advice", name=name)
        return Diagnosis("warning", soft, tr("Raise `audit.severity`."))
    return Diagnosis("ok", tr("`{name}` audits each piece", name=name))


def keys(workspace: Workspace) -> Iterator[Diagnosis]:
    policy = workspace.policy
    trusted = trusted_keys(policy) if policy.config.seal.trusted else []
    if trusted:
        yield Diagnosis("ok", tr("trusted keys: {count}", count=len(trusted)))
    else:
        yield Diagnosis(
            "warning",
            tr("no key is trusted, so a seal counts only on its own machine"),
            tr("Run `content-audit keygen`, and list under `seal.trusted` a public key that is no approver's."),
        )
    ours = {key.keyid for key in (*trusted, *approver_keys(policy).values())}
    for path, keyid in _committed_keys(workspace.git) if workspace.git and ours else ():
        if keyid in ours:
            yield Diagnosis(
                "failed",
                tr("git tracks the private key {path}: any reader can sign", path=path),
                tr("Make a new key, and stop trusting this one."),
            )


def _committed_keys(git: Git) -> Iterator[tuple[str, str]]:
    found = git.attempt("grep", "--cached", "-I", "-l", "-z", "-F", "-e", "BEGIN PRIVATE KEY") or ""
    for path in filter(None, found.split("\0")):
        for pem in _PRIVATE_KEY.findall(git.run("cat-file", "blob", f":0:{path}")):
            with suppress(AuditError):
                yield path, PrivateKey(pem, path).verifier.keyid


def hook(git: Git) -> Iterator[Diagnosis]:
    runner = chosen_runner(git)
    unchecked = tr("commits are not checked in this clone")
    if "content-audit" in os.environ.get("SKIP", "").replace(" ", "").split(","):
        yield Diagnosis("warning", unchecked, tr("Take content-audit out of SKIP."))
    elif commits_are_checked(git):
        yield Diagnosis("ok", tr("each commit is checked"))
    elif runner.lists_the_hook(git):
        yield Diagnosis("warning", unchecked, tr("Run `{command}`.", command=runner.install))
    else:
        add = tr("`content-audit init` gives the hook's entry.")
        yield Diagnosis("warning", unchecked, add)


def seals(workspace: Workspace) -> Iterator[Diagnosis]:
    release = Release(workspace)
    if not release.workspace.policy.config.seal.trusted:
        return
    if refused := [path for path in release.workspace.site.published if release.standing(path).stops_release]:
        yield Diagnosis(
            "warning",
            tr("no passing seal is known here for {refused}", refused=some(sorted(refused))),
            tr("Run `content-audit seals fetch`, then `verify --all`. `adopt` takes in an existing archive."),
        )
    else:
        yield Diagnosis("ok", tr("every committed piece is sealed"))
