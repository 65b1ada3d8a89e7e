"""Checks a pull request, a merge group or a branch."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from content_audit.ci import carried_cache, ffmpeg
from content_audit.ci.approvals import Approvals, Permissions, allowance_line, spend_is_allowed
from content_audit.ci.host import Host, ProposedChange, Pull, only_warning
from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.messages import tr
from content_audit.core.result import Verdict, worst
from content_audit.core.storage import cache_folder
from content_audit.engine.rules import REQUIRED_GATE
from content_audit.engine.run import Options, Run, check
from content_audit.engine.selection import select
from content_audit.engine.workspace import Workspace
from content_audit.repo.git_trees import GitTree
from content_audit.seal.envelope import SealRejectedError
from content_audit.seal.keys import Signer
from content_audit.seal.ledger import Ledger
from content_audit.seal.trust import trusted_keys


class CheckedChange(NamedTuple):
    workspace: Workspace
    run: Run
    signer: Signer | None
    notes: tuple[str, ...] = ()
    """For the comment and the summary, and no part of the informe."""
    allowance: str | None = None
    """The line to paste, while a fork's model audit waits for a maintainer."""
    merged_in: tuple[tuple[Pull, str], ...] = ()
    """On the default branch: each piece's path, with the pull request that brought it."""

    @property
    def verdict(self) -> Verdict:
        return worst([self.run.result.verdict, "review" if self.allowance else "pass"])

    @property
    def enforced(self) -> bool:
        return self.workspace.policy.config.enforce

    @property
    def all_notes(self) -> tuple[str, ...]:
        if self.enforced or self.verdict == "pass":
            return self.notes
        return tr("This check only reports: the configuration says `enforce = false`."), *self.notes

    def only(self, paths: Collection[str]) -> "CheckedChange":
        pieces = tuple(piece for piece in self.run.result.pieces if piece.path in paths)
        result = replace(self.run.result, pieces=pieces, verdict=worst(piece.verdict for piece in pieces))
        return self._replace(run=self.run._replace(result=result))


def judge_change(change: ProposedChange, host: Host, options: Options) -> CheckedChange:
    checkout = host.checkout
    base, head = checkout.branch(change.base_branch), checkout.have(change.head)
    # A job that checked out something else would otherwise find no change, and pass.
    on_disk = not change.as_data and checkout.contains(head)
    workspace = Workspace.open(base=base, head=None if on_disk else head)
    pulls, permissions = _pulls_in(change, host), Permissions(host, workspace.policy.config.approvers)
    fork = change.pull if change.pull and change.pull.from_fork else None
    waiting = False
    if change.as_data and not GitTree(checkout.git, workspace.root, base).exists(CONFIG_NAME):
        # The change brings its own policy, which could send the keys to a server of its choice.
        options = replace(options, signer=None, offline=True)
    elif fork and change.as_data:
        waiting = not spend_is_allowed(host, permissions, fork.number, head)
        options = replace(options, offline=waiting, seeks_sources=True)
    elif fork and not options.signer:
        options = replace(options, offline=True, seeks_sources=True)
    if paths := select(workspace):
        _admit_earlier_seals(workspace, pulls, host, options.signer)
        ffmpeg.install_if_needed(workspace.site, paths, host.warn)
    approvals = Approvals(host, permissions, pulls)
    run = check(workspace, paths, replace(options, approvals=approvals, from_writer=not fork))
    notes = approvals.not_counted(run.result.pieces)
    no_model = options.offline and any(piece.narrowed for piece in run.result.pieces)
    if no_model and not waiting:
        notes.append(_no_model_note(run))
    return CheckedChange(
        workspace, run, options.signer, tuple(notes), allowance_line(head) if no_model and waiting else None
    )


def admit_uploaded_seals(pull: int, host: Host, ledger: Ledger) -> None:
    """The host only carries an envelope: its signature is what counts."""
    missed = tr("Earlier seals were not fetched, so a model may be asked again.")
    with only_warning(host.warn, missed):
        for envelope in host.uploaded_seals(pull):
            with suppress(SealRejectedError):
                ledger.admit(envelope)


def _pulls_in(change: ProposedChange, host: Host) -> list[int]:
    """Those whose approvals count."""
    queued = host.queued_pulls(change.base_branch) if change.queued else []
    return sorted(filter(None, {change.number, *queued}))


def _no_model_note(run: Run) -> str:
    if any(finding.rule == REQUIRED_GATE.id for piece in run.result.pieces for finding in piece.findings):
        return tr(
            "This run may not ask a model, and `require` needs one. A maintainer can push these commits to a branch of "
            "the repository and open the pull request from there."
        )
    return tr("No model was asked here. The default branch's run audits these pieces after the merge.")


def _admit_earlier_seals(workspace: Workspace, pulls: list[int], host: Host, signer: Signer | None) -> None:
    """Earlier seals hold the model's answers: they save the cost, and keep the findings that were approved."""
    with only_warning(host.warn, tr("The kept seals were not fetched.")):
        host.checkout.fetch_seals(workspace)
    if signer:
        ledger = Ledger(workspace.store, [signer.verifier, *trusted_keys(workspace.policy)])
        carried_cache.admit_carried_seal(cache_folder(), ledger)
        for pull in pulls:
            admit_uploaded_seals(pull, host, ledger)
