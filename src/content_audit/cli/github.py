"""`github`: what the GitHub Action runs."""

import argparse
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import NamedTuple

from content_audit.ci import after_merge, carried_cache, ffmpeg, summary
from content_audit.ci.check_change import CheckedChange, judge_change
from content_audit.ci.github import report
from content_audit.ci.github.host import GitHub
from content_audit.ci.github.recheck import recheck
from content_audit.ci.github.runner import SUMMARY_BYTES, ActionsRunner, environment, say
from content_audit.ci.github.targets import target_of
from content_audit.ci.host import ProposedChange
from content_audit.cli.check import parse_shard
from content_audit.cli.common import emit, progress_line
from content_audit.cli.failures import as_audit_error
from content_audit.cli.main import main
from content_audit.cli.output_session import Sealing, sealing
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import EXIT_CODES, Verdict
from content_audit.core.storage import cache_folder
from content_audit.engine.run import Options, check
from content_audit.engine.selection import every_piece
from content_audit.engine.workspace import Workspace
from content_audit.features.setup.workflow_files import read_workflows, uses_in
from content_audit.llm.routing.record import RECORD_VARIABLE
from content_audit.release.run_folder import ENVELOPE, INFORME
from content_audit.release.shards import merge, take_part
from content_audit.reports.github import inert
from content_audit.reports.markdown import escape
from content_audit.seal.informe import Shard
from content_audit.seal.keys import given_key

_SUMMARY_LINES = 500


class _Ending(NamedTuple):
    verdict: Verdict | None = None
    enforced: bool = True
    """False when the policy that judged asks only for a report."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("step", choices=[*_STEPS, "report"], help="the Action's `command`, or its last step")
    parser.add_argument("--name", default="content-audit", help="of the status, the comment and the artifact")
    parser.add_argument("--comment", choices=("true", "false"), default="true", help="check: on the pull request")
    parser.add_argument("--shard", type=lambda value: value and parse_shard(value), metavar="I/N", help="archive")
    parser.add_argument("--parts", default="", metavar="DIR", help="merge: holds one folder for each part")
    parser.add_argument("--since", default="", metavar="REF", help="release: only what changed since REF")
    parser.add_argument("--site", default="", metavar="DIR", help="release: the built site, from the clone's top")
    parser.add_argument("--artifact-url", default="", metavar="URL", help="report: for the comment's link")


def run(arguments: argparse.Namespace) -> int:
    runner = ActionsRunner(arguments.name)
    # Nothing that an earlier job left on a self-hosted runner is read.
    cache, state = runner.folder / "cache", runner.folder / "state"
    folders = {"CONTENT_AUDIT_CACHE": cache, "CONTENT_AUDIT_STATE": state}
    folders[RECORD_VARIABLE] = cache / carried_cache.ROUTING_RECORD
    with environment({name: str(folder) for name, folder in folders.items()}):
        try:
            if arguments.step == "report":
                report.publish_reports(runner, arguments.artifact_url)
                return 0
            report.save_reports(runner)
            ending = _STEPS[arguments.step](runner, arguments)
        except Exception as error:
            # Not left to `main`: the runner would obey a workflow command inside a file's name.
            failure, ending = as_audit_error(error), _Ending("error")
            say(f"{failure}. {failure.fix}", "error")
            runner.summarise(summary.describe_failure(failure))
    runner.output("verdict", ending.verdict or "")
    return EXIT_CODES[ending.verdict if ending.verdict and ending.enforced else "pass"]


def _check(runner: ActionsRunner, arguments: argparse.Namespace) -> _Ending:
    host = _with_clone(runner)
    target = target_of(host)
    if target is None:
        say(tr("This event leaves nothing to judge."))
        return _Ending()
    if isinstance(target, ProposedChange):
        return _check_change(target, host, arguments.comment == "true")
    with _sealed(runner, runner.artifact_name()) as (session, options):
        judged = after_merge.judge_merged(target, host, options)
        ending = _finish(judged, runner, session)
    if arguments.comment == "true":
        report.save_reports(runner, *report.merged_reports(judged))
    host.keep_seals(judged.signer)
    return ending


def _check_change(change: ProposedChange, host: GitHub, comment: bool) -> _Ending:
    runner = host.runner
    try:
        output = "github-log" if change.as_data else "github"
        with _sealed(runner, runner.artifact_name(change.number), output) as (session, options):
            if change.as_data:
                report.set_status(runner, change.head, "pending", "content-audit")
            judged = judge_change(change, host, options)
            ending = _finish(judged, runner, session)
    except Exception as error:
        report.save_reports(runner, report.failure_report(change, as_audit_error(error), comment))
        raise
    report.save_reports(runner, report.change_report(change, judged, host.checkout.git, comment))
    return ending


def _archive(runner: ActionsRunner, arguments: argparse.Namespace) -> _Ending:
    host = _with_clone(runner)
    part = f"-part-{arguments.shard[0]}" if arguments.shard else ""
    with _sealed(runner, runner.artifact_name() + part) as (session, options):
        host.checkout.deepen()
        workspace = Workspace.open()
        host.checkout.fetch_seals(workspace)
        paths, shard = every_piece(workspace), None
        if arguments.shard:
            paths, shard = take_part(paths, *arguments.shard)
        ffmpeg.install_if_needed(workspace.site, paths, host.warn)
        ending = _finish(
            CheckedChange(workspace, check(workspace, paths, options), options.signer), runner, session, shard
        )
    if not shard and runner.on_default_branch:
        host.keep_seals(options.signer)
    return ending


def _merge(runner: ActionsRunner, arguments: argparse.Namespace) -> _Ending:
    host, folder = _with_clone(runner), Path(arguments.parts)
    with _sealed(runner, runner.artifact_name()) as (session, options):
        # download-artifact gives a lone artifact no folder of its own.
        parts = [folder] if (folder / INFORME).exists() else sorted(filter(Path.is_dir, folder.glob("*")))
        if not arguments.parts or not parts:
            raise AuditError(
                tr("there are no parts to merge"), fix=tr("Download them, and name their folder in `parts`.")
            )
        workspace = Workspace.open()
        ending = _finish(
            CheckedChange(workspace, merge(workspace, parts, options.signer), options.signer), runner, session
        )
    if runner.on_default_branch:
        host.keep_seals(options.signer)
    return ending


def _release(runner: ActionsRunner, arguments: argparse.Namespace) -> _Ending:
    checkout = GitHub(runner).checkout
    checkout.deepen()
    checkout.fetch_seals(Workspace.open())
    carried_cache.drop_unsealed(cache_folder(), [])
    which = f"--base={checkout.revision(arguments.since)}" if arguments.since else "--all"
    return _relay(runner, "verify", which, *([f"--site={checkout.git.top / arguments.site}"] if arguments.site else []))


def _due(runner: ActionsRunner, arguments: argparse.Namespace) -> _Ending:
    checkout = GitHub(runner).checkout
    checkout.deepen()
    workspace = Workspace.open()
    if not workspace.policy.config.publish.remote:
        raise AuditError(tr("this job would forget what it sent"), fix=tr('Set `remote = "origin"` under `[publish]`.'))
    if runner.event_name != "schedule" and not runner.on_default_branch:
        raise AuditError(tr("scheduled posts go out only from the default branch"))
    checkout.fetch_seals(workspace)
    with checkout.authorised():
        return _relay(runner, "publish", "--due")


def _models(runner: ActionsRunner, arguments: argparse.Namespace) -> _Ending:
    return _relay(runner, "doctor", "--models")


def _recheck(runner: ActionsRunner, arguments: argparse.Namespace) -> _Ending:
    host = GitHub(runner)
    recheck(host, lambda: _automatic_releases(host.checkout.git.top))
    return _Ending()


def _automatic_releases(top: Path) -> list[str]:
    """A workflow that only a person starts is never started for them."""
    releases = (use for use in uses_in(read_workflows(top)) if use.command == "release")
    return sorted(
        {Path(use.file).name for use in releases if {"workflow_run", "workflow_dispatch"} <= set(use.triggers)}
    )


_STEPS: dict[str, Callable[[ActionsRunner, argparse.Namespace], _Ending]] = {
    "check": _check,
    "recheck": _recheck,
    "release": _release,
    "archive": _archive,
    "merge": _merge,
    "models": _models,
    "due": _due,
}


def _with_clone(runner: ActionsRunner) -> GitHub:
    """A missing clone is reported first, since it would cause any later error."""
    host = GitHub(runner)
    _ = host.checkout
    return host


@contextmanager
def _sealed(runner: ActionsRunner, artifact: str, output: str = "github") -> Iterator[tuple[Sealing, Options]]:
    """With no key the informe is unsigned: a key made for one runner would only look like a seal."""
    runner.output("artifact", artifact)
    runner.output("informe", runner.out)
    with sealing(output, runner.out, unsigned=True) as session, progress_line() as progress:
        session.signer = given_key(None)
        if session.signer:
            carried_cache.drop_unsealed(cache_folder(), [session.signer.verifier])
        yield session, Options(signer=session.signer, trace_folder=session.trace_folder, progress=progress)
    with suppress(OSError):  # A cache only saves time.
        if runner.may_save_cache and (digest := carried_cache.seal_cache(cache_folder(), session.signer)):
            runner.output("cache", digest)


def _finish(judged: CheckedChange, runner: ActionsRunner, session: Sealing, shard: Shard | None = None) -> _Ending:
    session.signer = judged.signer
    session.finish(judged.run, judged.workspace, shard=shard)
    if any(piece.answers for piece in judged.run.result.pieces):
        carried_cache.carry_seal(cache_folder(), runner.out / ENVELOPE)
    for note in judged.all_notes:
        say(note)
    runner.summarise(summary.describe(judged, SUMMARY_BYTES - 10_000))
    return _Ending(judged.verdict, judged.enforced)


def _relay(runner: ActionsRunner, *words: str) -> _Ending:
    """Runs one of our commands, with its output in the log and in the summary."""
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
        code = main(words)
    lines = output.getvalue().splitlines()
    emit(inert(output.getvalue()))
    shown = (f"- {escape(line[:500])}" for line in lines[-_SUMMARY_LINES:])
    runner.summarise("\n".join([f"## {'❌' if code else '✅'} content-audit {words[0]}\n", *shown]))
    return _Ending(next((verdict for verdict, number in EXIT_CODES.items() if number == code), "error"))
