"""The default branch's run: gather the seals of what was merged, and audit whatever still lacks one."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from content_audit.config.root import CONFIG_NAME
from content_audit.content.git_trees import GitTree
from content_audit.content.site import Site
from content_audit.errors import AuditError
from content_audit.integrations.github import artifacts, ffmpeg
from content_audit.integrations.github.checkout import REMOTE, Checkout
from content_audit.integrations.github.judging import Judged
from content_audit.integrations.github.pasted import Approvals, People
from content_audit.integrations.github.resources import PullRequest
from content_audit.integrations.github.runner import Runner, only_warning
from content_audit.llm.meter import Meter
from content_audit.llm.prices import Prices
from content_audit.messages import tr
from content_audit.pipeline.keeping import keep_seals
from content_audit.pipeline.release import Release, Standing
from content_audit.pipeline.run import Options, Run, check
from content_audit.pipeline.selection import changed_pieces
from content_audit.pipeline.workspace import Workspace
from content_audit.result import SCHEMA_VERSION, RunResult, worst
from content_audit.seal.keys import Signer

_VERSIONS_BACK = 20
_MOST_COMMITS = 200


def judge_merged(runner: Runner, checkout: Checkout, options: Options) -> Judged:
    checkout.deepen()
    release = Release(Workspace.open())
    if not can_release(release, options.signer):
        return _judge_push(runner, checkout, options, release.workspace)
    checkout.fetch_seals(release.workspace)
    history = _History(release, checkout)
    # Not only this push's pieces: an earlier run may have been skipped, or may still be running.
    pieces = release.pieces(history.before_the_gate())
    unsealed = _to_judge(release.judge(pieces))
    pulls = history.pulls_of(unsealed, runner)
    numbers = {pull.number for merged in pulls.values() for pull in merged}
    for number in sorted(numbers):
        artifacts.admit_seals_of(number, runner, release.ledger)
    # All again: a piece that its artifact has just sealed may repeat one that was sealed already.
    paths = _to_judge(release.judge(pieces)) if unsealed else []
    ffmpeg.install_if_needed(release.workspace.site, paths)
    pulls |= history.pulls_of([path for path in paths if path not in unsealed], runner)
    people = People(runner.api, release.workspace.policy.config.approvers)
    approvals = Approvals(runner.api, people, sorted({pull.number for path in paths for pull in pulls.get(path, ())}))
    bases, groups = {path: history.base_of(path) for path in paths}, defaultdict(list)
    for path in paths:
        from_writer = path in pulls and not any(pull.from_fork for pull in pulls[path])
        groups[bases[path].commit, from_writer].append(path)
    policy = release.workspace.policy
    meter = Meter(Prices(policy), policy.config.limits.token_budget)
    options = replace(options, approvals=approvals, meter=meter)
    runs = [
        check(history.since(base), group, replace(options, from_writer=from_writer))
        for (base, from_writer), group in groups.items()
    ]
    run, taken = _joined(runs, release.workspace.site, meter), len(set(unsealed).difference(paths))
    note = tr(f"Pieces sealed by their pull request: {taken}.", f"Piezas selladas en su pull request: {taken}.")
    stopped = (piece.path for piece in run.result.pieces if bases[piece.path].skipped and piece.verdict != "pass")
    notes = (note, *map(_in_full_note, stopped), *approvals.not_counted(run.result.pieces))
    if runner.event_name != "push" and run.result.verdict == "pass" and paths:
        notes += (_start_release_note(),)
    merged_in = tuple((pull, path) for path in paths for pull in pulls.get(path, ()))
    return Judged(release.workspace, run, options.signer, notes, merged_in=merged_in)


def keep(checkout: Checkout, signer: Signer | None) -> None:
    release = Release(Workspace.open())
    if not can_release(release, signer):
        return
    try:
        with checkout.authorised():
            keep_seals(release, REMOTE)
    except AuditError as error:
        branch = release.workspace.policy.config.seal.branch
        raise AuditError(
            tr(f"the seals were not kept: {error}", f"no se guardaron los sellos: {error}"),
            fix=tr(
                f"Give the job `contents: write`, let it push to `{branch}`, and run it again.",
                f"Da al job `contents: write`, deja que haga push a `{branch}` y repítelo.",
            ),
        ) from None


def can_release(release: Release, signer: Signer | None) -> bool:
    return bool(signer and release.ledger.trusts(signer.verifier))


def _judge_push(runner: Runner, checkout: Checkout, options: Options, workspace: Workspace) -> Judged:
    """With no trusted key there are no seals to complete, so this is a plain check of what the push changed."""
    if before := _before_the_push(runner, checkout):
        workspace = Workspace.open(base=before)
    else:
        workspace = Workspace(workspace.root, checkout.git, workspace.site, "branch", checkout.empty_commit())
    paths = changed_pieces(workspace)
    ffmpeg.install_if_needed(workspace.site, paths)
    people = People(runner.api, workspace.policy.config.approvers)
    pulls = _History(Release(workspace), checkout).pulls_of(paths, runner)
    approvals = Approvals(runner.api, people, sorted({pull.number for merged in pulls.values() for pull in merged}))
    note = tr(
        "This job has no key that `seal.trusted` lists, so no seal was kept and a release would be refused.",
        "Este job no tiene una clave de `seal.trusted`: no se guardó ningún sello y se rechazaría la publicación.",
    )
    return Judged(workspace, check(workspace, paths, replace(options, approvals=approvals)), options.signer, (note,))


def _before_the_push(runner: Runner, checkout: Checkout) -> str | None:
    """None on a first push, and after a forced one that left no history in common."""
    if (before := runner.event.before or "").strip("0"):
        with suppress(AuditError):
            checkout.git.merge_base(checkout.have(before), "HEAD")
            return before
    return None


def _start_release_note() -> str:
    return tr(
        "A release starts by itself only after a push. To release this now, choose Actions, the release workflow, "
        "Run workflow.",
        "La publicación solo arranca sola tras un push. Para publicar esto ya, elige Actions, el workflow de "
        "publicación, Run workflow.",
    )


def _in_full_note(path: str) -> str:
    return tr(
        f"`{path}` answers for its old faults too, since its previous version has no passing or adopted seal.",
        f"`{path}` responde también de sus fallos antiguos: su versión anterior no tiene sello aprobado ni adoptado.",
    )


def _to_judge(standings: Sequence[Standing]) -> list[str]:
    """A sealed piece does not answer for resembling one that has no seal yet: that one does."""
    lacking = {one.path for one in standings if one.stops_release and one.state != "repeats"}
    return [one.path for one in standings if one.stops_release and one.other not in lacking]


def _joined(runs: Sequence[Run], site: Site, meter: Meter) -> Run:
    results = sorted((piece for run in runs for piece in run.result.pieces), key=lambda piece: piece.path)
    result = RunResult(
        SCHEMA_VERSION,
        worst(piece.verdict for piece in results),
        tuple(results),
        notices=tuple(dict.fromkeys(notice for run in runs for notice in run.result.notices)),
        models=meter.spend(),
    )
    return Run(result, site, {path: piece for run in runs for path, piece in run.pieces.items()})


class _Base(NamedTuple):
    commit: str
    skipped: int
    """How many later versions of the piece had no passing seal."""


class _History:
    """First parents only: what the default branch itself has been."""

    def __init__(self, release: Release, checkout: Checkout) -> None:
        self._now = release.workspace
        self._checkout = checkout
        self._git = checkout.git
        self._workspaces: dict[str, Workspace] = {}
        self._releases: dict[str, Release] = {}

    def before_the_gate(self) -> str | None:
        """What is older than the configuration is the archive: `adopt` takes it in, and no model is paid for it."""
        commits = self._changes_to([CONFIG_NAME], "HEAD")
        return self._git.find_commit(f"{commits[-1]}^") if commits else None

    def pulls_of(self, paths: Sequence[str], runner: Runner) -> dict[str, list[PullRequest]]:
        """The pull requests that last changed each piece. A piece is left out when GitHub could not be asked."""
        by_commit: dict[str, list[PullRequest]] = {}
        found = {}
        with only_warning(tr("Pull requests were not looked up.", "No se buscaron las pull requests.")):
            for path in paths:
                for commit in self._changes_to(self._files_of(path), "-1", "HEAD"):
                    if commit not in by_commit and len(by_commit) < _MOST_COMMITS:
                        pulls = runner.api.each(PullRequest, f"commits/{commit}/pulls")
                        by_commit[commit] = [pull for pull in pulls if pull.merged_at]
                    if commit in by_commit:
                        found[path] = by_commit[commit]
        return found

    def base_of(self, path: str) -> _Base:
        """The last commit in which the piece was releasable, or absent. Nothing is inherited from any other version.

        So a typo fix does not launder a blocked piece, and is not blamed for the old debt of an adopted one.
        """
        files, version = self._files_of(path), "HEAD"
        for skipped in range(_VERSIONS_BACK):
            changed = self._changes_to(files, "-1", version)
            if not changed or not (version := self._git.find_commit(f"{changed[0]}^") or ""):
                break
            old = next((change.old for change in self.since(version).changes if change.new == path), path)
            if old is None or not self._release_at(version).standing(old).stops_release:
                return _Base(version, skipped)
            files.append(old)
        return _Base(self._checkout.empty_commit(), skipped)

    def since(self, commit: str) -> Workspace:
        if commit not in self._workspaces:
            self._workspaces[commit] = Workspace(self._now.root, self._git, self._now.site, "branch", commit)
        return self._workspaces[commit]

    def _release_at(self, commit: str) -> Release:
        if commit not in self._releases:
            site = Site(GitTree(self._git, self._now.root, commit), self._now.policy)
            self._releases[commit] = Release(Workspace(self._now.root, self._git, site))
        return self._releases[commit]

    def _files_of(self, path: str) -> list[str]:
        try:
            return list(self._now.site.piece(path).files)
        except AuditError:  # The run reports it.
            return [path]

    def _changes_to(self, files: Sequence[str], *revisions: str) -> list[str]:
        """Newest first."""
        paths = filter(None, map(self._now.frame.to_top, files))
        return self._git.text("rev-list", "--first-parent", *revisions, "--", *paths).split()
