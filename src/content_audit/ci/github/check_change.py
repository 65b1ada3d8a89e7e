"""Checks a pull request, a merge group or a branch."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from content_audit.ci.github import actions_cache, artifacts, ffmpeg
from content_audit.ci.github.checkout import Checkout
from content_audit.ci.github.resources import PullRequest
from content_audit.ci.github.runner import ActionsRunner, only_warning
from content_audit.ci.github.slash_commands import Approvals, People, allowance_line, spend_is_allowed
from content_audit.ci.github.targets import ProposedChange
from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.messages import tr
from content_audit.core.result import Verdict, worst
from content_audit.core.storage import cache_folder
from content_audit.engine.rules import REQUIRED_GATE
from content_audit.engine.run import Options, Run, check
from content_audit.engine.selection import changed_pieces
from content_audit.engine.workspace import Workspace
from content_audit.repo.git_trees import GitTree
from content_audit.seal.keys import Signer
from content_audit.seal.ledger import Ledger
from content_audit.seal.trust import trusted_keys


class Judged(NamedTuple):
    workspace: Workspace
    run: Run
    signer: Signer | None
    notes: tuple[str, ...] = ()
    """For the comment and the summary, and no part of the informe."""
    allowance: str | None = None
    """The line to paste, while a fork's model audit waits for a maintainer."""
    merged_in: tuple[tuple[PullRequest, str], ...] = ()
    """On the default branch: each piece's path, with the pull request that brought it."""

    @property
    def verdict(self) -> Verdict:
        return worst([self.run.result.verdict, "review" if self.allowance else "pass"])

    def only(self, paths: Collection[str]) -> "Judged":
        pieces = tuple(piece for piece in self.run.result.pieces if piece.path in paths)
        result = replace(self.run.result, pieces=pieces, verdict=worst(piece.verdict for piece in pieces))
        return self._replace(run=self.run._replace(result=result))


def judge_change(change: ProposedChange, runner: ActionsRunner, checkout: Checkout, options: Options) -> Judged:
    base, head = checkout.branch(change.base_branch), checkout.have(change.head)
    # A job that checked out something else would otherwise find no change, and pass.
    on_disk = not change.as_data and checkout.contains(head)
    workspace = Workspace.open(base=base, head=None if on_disk else head)
    pulls, people = change.pulls(checkout), People(runner.api, workspace.policy.config.approvers)
    fork = change.pull if change.pull and change.pull.from_fork else None
    waiting = False
    if change.as_data and not GitTree(checkout.git, workspace.root, base).exists(CONFIG_NAME):
        # The change brings its own policy, which could send the keys to a server of its choice.
        options = replace(options, signer=None, offline=True)
    elif fork and change.as_data:
        waiting = not spend_is_allowed(runner.api, people, fork.number, head)
        options = replace(options, offline=waiting)
    elif fork and not options.signer:
        options = replace(options, offline=True)
    if paths := changed_pieces(workspace):
        _recall(workspace, pulls, runner, checkout, options.signer)
        ffmpeg.install_if_needed(workspace.site, paths)
    approvals = Approvals(runner.api, people, pulls)
    run = check(workspace, paths, replace(options, approvals=approvals, from_writer=not fork))
    notes = approvals.not_counted(run.result.pieces)
    no_model = options.offline and any(piece.narrowed for piece in run.result.pieces)
    if no_model and not waiting:
        notes.append(_no_model_note(run))
    return Judged(workspace, run, options.signer, tuple(notes), allowance_line(head) if no_model and waiting else None)


def _no_model_note(run: Run) -> str:
    if any(finding.rule == REQUIRED_GATE.id for piece in run.result.pieces for finding in piece.findings):
        return tr(
            "This run may not ask a model, and `require` needs one. A maintainer can push these commits to a branch "
            "of the repository and open the pull request from there.",
            "Esta ejecución no puede consultar un modelo, y `require` lo exige. Quien mantiene el repositorio puede "
            "subir estos commits a una rama propia y abrir desde ahí la pull request.",
        )
    return tr(
        "No model was asked here. The default branch's run audits these pieces after the merge.",
        "Aquí no se consultó ningún modelo. La rama principal audita estas piezas tras la fusión.",
    )


def _recall(
    workspace: Workspace, pulls: list[int], runner: ActionsRunner, checkout: Checkout, signer: Signer | None
) -> None:
    """Earlier seals hold the model's answers: they save the cost, and keep the findings that were approved."""
    with only_warning(tr("The kept seals were not fetched.", "No se trajeron los sellos guardados.")):
        checkout.fetch_seals(workspace)
    if signer:
        ledger = Ledger(workspace.store, [signer.verifier, *trusted_keys(workspace.policy)])
        actions_cache.admit_carried_seal(cache_folder(), ledger)
        for pull in pulls:
            artifacts.admit_seals_of(pull, runner, ledger)
