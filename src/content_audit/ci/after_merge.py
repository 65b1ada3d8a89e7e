"""The default branch's run: gather the seals of what was merged, and audit whatever still lacks one."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from content_audit.ci import ffmpeg
from content_audit.ci.approvals import Approvals, Permissions
from content_audit.ci.check_change import CheckedChange, admit_uploaded_seals
from content_audit.ci.checkout import Checkout
from content_audit.ci.host import Host, Merged
from content_audit.ci.piece_origin import PieceOrigins
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.run import Options, Run, check
from content_audit.engine.selection import changed_pieces
from content_audit.engine.workspace import Workspace
from content_audit.llm.budget import Budget
from content_audit.llm.prices import Prices
from content_audit.release.shards import joined
from content_audit.release.verify_release import Release, ReleaseStatus
from content_audit.seal.keys import Signer
from content_audit.site.site import Site


def judge_merged(merged: Merged, host: Host, options: Options) -> CheckedChange:
    checkout = host.checkout
    checkout.deepen()
    release = Release(Workspace.open())
    if not can_release(release, options.signer):
        return _judge_push(merged, host, options, release.workspace)
    checkout.fetch_seals(release.workspace)
    origins = PieceOrigins(release, host)
    # Not only this push's pieces: an earlier run may have been skipped, or may still be running.
    pieces = release.pieces(origins.before_the_gate())
    unsealed = _to_judge(release.judge(pieces))
    pulls = origins.pulls_of(unsealed)
    numbers = {pull.number for brought in pulls.values() for pull in brought}
    for number in sorted(numbers):
        admit_uploaded_seals(number, host, release.ledger)
    # All again: a piece that its artifact has just sealed may repeat one that was sealed already.
    paths = _to_judge(release.judge(pieces)) if unsealed else []
    ffmpeg.install_if_needed(release.workspace.site, paths, host.warn)
    pulls |= origins.pulls_of([path for path in paths if path not in unsealed])
    permissions = Permissions(host, release.workspace.policy.config.approvers)
    approvals = Approvals(host, permissions, sorted({pull.number for path in paths for pull in pulls.get(path, ())}))
    bases, groups = {path: origins.base_of(path) for path in paths}, defaultdict(list)
    for path in paths:
        from_writer = path in pulls and not any(pull.from_fork for pull in pulls[path])
        groups[bases[path].commit, from_writer].append(path)
    policy = release.workspace.policy
    meter = Budget(Prices(policy), policy.config.limits.token_budget)
    options = replace(options, approvals=approvals, meter=meter)
    runs = [
        check(origins.since(base), group, replace(options, from_writer=from_writer))
        for (base, from_writer), group in groups.items()
    ]
    run, taken = _as_one_run(runs, release.workspace.site, meter), len(set(unsealed).difference(paths))
    note = tr("Pieces sealed by their pull request: {taken}.", taken=taken)
    stopped = (piece.path for piece in run.result.pieces if bases[piece.path].skipped and piece.verdict != "pass")
    notes = (note, *map(_in_full_note, stopped), *approvals.not_counted(run.result.pieces))
    if merged.how_to_release and run.result.verdict == "pass" and paths:
        notes += (str(merged.how_to_release),)
    merged_in = tuple((pull, path) for path in paths for pull in pulls.get(path, ()))
    return CheckedChange(release.workspace, run, options.signer, notes, merged_in=merged_in)


def can_release(release: Release, signer: Signer | None) -> bool:
    return bool(signer and release.ledger.trusts(signer.verifier))


def _judge_push(merged: Merged, host: Host, options: Options, workspace: Workspace) -> CheckedChange:
    """With no trusted key there are no seals to complete, so this is a plain check of what the push changed."""
    checkout = host.checkout
    if before := _before_the_push(merged, checkout):
        workspace = Workspace.open(base=before)
    else:
        workspace = Workspace(workspace.root, checkout.git, workspace.site, "branch", checkout.empty_commit())
    paths = changed_pieces(workspace)
    ffmpeg.install_if_needed(workspace.site, paths, host.warn)
    permissions = Permissions(host, workspace.policy.config.approvers)
    pulls = PieceOrigins(Release(workspace), host).pulls_of(paths)
    approvals = Approvals(host, permissions, sorted({pull.number for brought in pulls.values() for pull in brought}))
    note = tr("This job has no key that `seal.trusted` lists, so no seal was kept and a release would be refused.")
    return CheckedChange(
        workspace, check(workspace, paths, replace(options, approvals=approvals)), options.signer, (note,)
    )


def _before_the_push(merged: Merged, checkout: Checkout) -> str | None:
    """None on a first push, and after a forced one that left no history in common."""
    if before := merged.before:
        with suppress(AuditError):
            checkout.git.merge_base(checkout.have(before), "HEAD")
            return before
    return None


def _in_full_note(path: str) -> str:
    return tr(
        "`{path}` answers for its old faults too, since its previous version has no passing or adopted seal.", path=path
    )


def _to_judge(standings: Sequence[ReleaseStatus]) -> list[str]:
    """A sealed piece does not answer for resembling one that has no seal yet: that one does."""
    lacking = {one.path for one in standings if one.stops_release and one.state != "repeats"}
    return [one.path for one in standings if one.stops_release and one.other not in lacking]


def _as_one_run(runs: Sequence[Run], site: Site, meter: Budget) -> Run:
    result = joined([run.result for run in runs], meter.spend())
    return Run(result, site, {path: piece for run in runs for path, piece in run.pieces.items()})
