"""The default branch's run: gather the seals of what was merged, and audit whatever still lacks one."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from content_audit.ci.github import artifacts, ffmpeg
from content_audit.ci.github.check_change import Judged
from content_audit.ci.github.checkout import REMOTE, Checkout
from content_audit.ci.github.piece_origin import PieceOrigins
from content_audit.ci.github.runner import ActionsRunner
from content_audit.ci.github.slash_commands import Approvals, People
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.run import Options, Run, check
from content_audit.engine.selection import changed_pieces
from content_audit.engine.workspace import Workspace
from content_audit.llm.budget import Budget
from content_audit.llm.prices import Prices
from content_audit.release.seal_branch import keep_seals
from content_audit.release.shards import joined
from content_audit.release.verify_release import Release, ReleaseStatus
from content_audit.seal.keys import Signer
from content_audit.site.site import Site


def judge_merged(runner: ActionsRunner, checkout: Checkout, options: Options) -> Judged:
    checkout.deepen()
    release = Release(Workspace.open())
    if not _can_release(release, options.signer):
        return _judge_push(runner, checkout, options, release.workspace)
    checkout.fetch_seals(release.workspace)
    lineage = PieceOrigins(release, checkout)
    # Not only this push's pieces: an earlier run may have been skipped, or may still be running.
    pieces = release.pieces(lineage.before_the_gate())
    unsealed = _to_judge(release.judge(pieces))
    pulls = lineage.pulls_of(unsealed, runner)
    numbers = {pull.number for merged in pulls.values() for pull in merged}
    for number in sorted(numbers):
        artifacts.admit_seals_of(number, runner, release.ledger)
    # All again: a piece that its artifact has just sealed may repeat one that was sealed already.
    paths = _to_judge(release.judge(pieces)) if unsealed else []
    ffmpeg.install_if_needed(release.workspace.site, paths)
    pulls |= lineage.pulls_of([path for path in paths if path not in unsealed], runner)
    people = People(runner.api, release.workspace.policy.config.approvers)
    approvals = Approvals(runner.api, people, sorted({pull.number for path in paths for pull in pulls.get(path, ())}))
    bases, groups = {path: lineage.base_of(path) for path in paths}, defaultdict(list)
    for path in paths:
        from_writer = path in pulls and not any(pull.from_fork for pull in pulls[path])
        groups[bases[path].commit, from_writer].append(path)
    policy = release.workspace.policy
    meter = Budget(Prices(policy), policy.config.limits.token_budget)
    options = replace(options, approvals=approvals, meter=meter)
    runs = [
        check(lineage.since(base), group, replace(options, from_writer=from_writer))
        for (base, from_writer), group in groups.items()
    ]
    run, taken = _as_one_run(runs, release.workspace.site, meter), len(set(unsealed).difference(paths))
    note = tr(f"Pieces sealed by their pull request: {taken}.", f"Piezas selladas en su pull request: {taken}.")
    stopped = (piece.path for piece in run.result.pieces if bases[piece.path].skipped and piece.verdict != "pass")
    notes = (note, *map(_in_full_note, stopped), *approvals.not_counted(run.result.pieces))
    if runner.event_name != "push" and run.result.verdict == "pass" and paths:
        notes += (_start_release_note(),)
    merged_in = tuple((pull, path) for path in paths for pull in pulls.get(path, ()))
    return Judged(release.workspace, run, options.signer, notes, merged_in=merged_in)


def keep(checkout: Checkout, signer: Signer | None) -> None:
    release = Release(Workspace.open())
    if not _can_release(release, signer):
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


def _can_release(release: Release, signer: Signer | None) -> bool:
    return bool(signer and release.ledger.trusts(signer.verifier))


def _judge_push(runner: ActionsRunner, checkout: Checkout, options: Options, workspace: Workspace) -> Judged:
    """With no trusted key there are no seals to complete, so this is a plain check of what the push changed."""
    if before := _before_the_push(runner, checkout):
        workspace = Workspace.open(base=before)
    else:
        workspace = Workspace(workspace.root, checkout.git, workspace.site, "branch", checkout.empty_commit())
    paths = changed_pieces(workspace)
    ffmpeg.install_if_needed(workspace.site, paths)
    people = People(runner.api, workspace.policy.config.approvers)
    pulls = PieceOrigins(Release(workspace), checkout).pulls_of(paths, runner)
    approvals = Approvals(runner.api, people, sorted({pull.number for merged in pulls.values() for pull in merged}))
    note = tr(
        "This job has no key that `seal.trusted` lists, so no seal was kept and a release would be refused.",
        "Este job no tiene una clave de `seal.trusted`: no se guardó ningún sello y se rechazaría la publicación.",
    )
    return Judged(workspace, check(workspace, paths, replace(options, approvals=approvals)), options.signer, (note,))


def _before_the_push(runner: ActionsRunner, checkout: Checkout) -> str | None:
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


def _to_judge(standings: Sequence[ReleaseStatus]) -> list[str]:
    """A sealed piece does not answer for resembling one that has no seal yet: that one does."""
    lacking = {one.path for one in standings if one.stops_release and one.state != "repeats"}
    return [one.path for one in standings if one.stops_release and one.other not in lacking]


def _as_one_run(runs: Sequence[Run], site: Site, meter: Budget) -> Run:
    result = joined([run.result for run in runs], meter.spend())
    return Run(result, site, {path: piece for run in runs for path, piece in run.pieces.items()})
