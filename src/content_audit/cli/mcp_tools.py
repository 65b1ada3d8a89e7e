"""The MCP server's tools. Like commands, they read arguments and call. An agent reads their docstrings."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from content_audit.cli.explain import rule_called
from content_audit.cli.history import histories_of
from content_audit.cli.output_session import Sealing, sealing
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import GateReport, RunResult, Severity, Verdict
from content_audit.engine import audit as auditing
from content_audit.engine import run as engine
from content_audit.engine.duplicates import judge_topic
from content_audit.engine.selection import from_root, select
from content_audit.engine.unsaved import as_commit
from content_audit.engine.workspace import Workspace
from content_audit.features.agent.inside_root import inside, one_piece, pieces_called, refuse_outside_files
from content_audit.features.dossier.add import add_to_dossier
from content_audit.features.dossier.results import AddRequest, AddResult
from content_audit.features.history.timeline import History
from content_audit.gates.base import AuditRequest, no_progress
from content_audit.gates.duplicates import ProposedTopic
from content_audit.release.run_folder import new_run_folder
from content_audit.repo.paths import beside
from content_audit.site.site import DOSSIER_ENDINGS
from content_audit.site.sources import file_names, is_a_file
from content_audit.text.folding import fold


@dataclass(frozen=True)
class TopicMatch:
    path: str
    title: str | None
    message: str
    fix: str


@dataclass(frozen=True)
class TopicAnswer:
    state: str
    matches: list[TopicMatch]
    available: list[str]
    not_checked: str | None


def check_topic(topic: str, slug: str | None = None, tags: Sequence[str] = ()) -> TopicAnswer:
    """Before writing: is this topic or working title NEW, a REVIEW or a DUPLICATE of what is published?

    `available` lists the topics that the site still wants.
    """
    if not topic.strip():
        raise AuditError(tr("there is no topic to compare"))
    answer = judge_topic(Workspace.open(), ProposedTopic(topic.strip(), slug, tuple(tags)), no_progress)
    if answer.error:
        raise answer.error
    matches = [TopicMatch(match["path"], match["title"], match["message"], match["fix"]) for match in answer.matches]
    return TopicAnswer(answer.state, matches, list(answer.available or ()), answer.not_checked)


def check_text(path: str, text: str) -> RunResult:
    """Checks a piece's whole text, front matter included, as a commit of it at `path` would be. Offline.

    `path` starts from the root, and need not exist. Nothing is saved or sealed.
    """
    disk = Workspace.open()
    piece = from_root(disk, inside(disk.root, path))
    workspace = as_commit(disk, {piece: text.encode("utf-8", "replace")})
    if not workspace.site.is_piece(piece):
        raise AuditError(
            tr("a file there would not be a piece"), fix=tr("See `include` in the configuration."), path=path
        )
    refuse_outside_files(workspace.site, piece)
    return _without_details(engine.check(workspace, [piece]).result)


@dataclass(frozen=True)
class SealedRun:
    verdict: Verdict
    informe: str | None
    """The path of informe.json, beside its seal and informe.html. None when the verdict is `error`."""
    result: RunResult


def check(pieces: Sequence[str] = (), offline: bool = False) -> SealedRun:
    """Runs every gate on saved pieces, and seals the informe. Asks a model only if the site's policy names one.

    Each piece is a path from the root, a folder, an id or an alias. With none, those that differ from HEAD.
    """
    with sealing("json", new_run_folder()) as session:
        workspace = Workspace.open()
        named = [path for name in pieces for path in pieces_called(workspace, name)]
        if not (paths := list(dict.fromkeys(named)) or select(workspace)):
            raise AuditError(tr("no piece differs from HEAD"), fix=tr("Name the pieces to check."))
        for path in paths:
            refuse_outside_files(workspace.site, path)
        return _sealed(engine.check(workspace, paths, replace(_options(session), offline=offline)), workspace, session)


def audit(piece: str, aspect: str | None = None, material: str | None = None) -> SealedRun:
    """Has the policy's model audit one piece against its checklist, or one aspect of it, and seals the informe.

    `material` is tried in the piece's place, and changes no file: a title for the aspect `titulo`, an image's path
    from the root for `miniatura`, or a passage. An aspect or a trial is sealed as partial, and releases nothing.
    """
    with sealing("json", new_run_folder()) as session:
        workspace = Workspace.open()
        path = one_piece(workspace, piece)
        if material is not None:
            material = _material(workspace.root, material)
        request = AuditRequest(every_point=True, aspect=aspect and fold(aspect), material=material)
        return _sealed(auditing.audit(workspace, path, replace(_options(session), request=request)), workspace, session)


@dataclass(frozen=True)
class AspectChoice:
    name: str
    points: list[str]
    takes: str | None


def list_aspects(piece: str) -> list[AspectChoice]:
    """The aspects that `audit` can judge in this piece, their points, and the trial material that each takes."""
    workspace = Workspace.open()
    job = engine.examine(workspace, [one_piece(workspace, piece)], engine.Options(only=())).job
    return [AspectChoice(name, list(one.points), one.takes) for name, one in job.checklist.aspects.items()]


@dataclass(frozen=True)
class RuleExplanation:
    id: str
    gate: str
    severity: Severity
    summary: str
    why: str


def explain(rule: str) -> RuleExplanation:
    """What a finding's rule looks for, why, and the ways out."""
    Workspace.open()  # For its language.
    found = rule_called(rule)
    return RuleExplanation(found.id, found.gate, found.severity, str(found.summary), str(found.why))


def history(piece: str) -> History:
    """A piece's sealed runs, and what became of each correction."""
    workspace = Workspace.open()
    return histories_of(workspace, str(workspace.root / one_piece(workspace, piece)))[0]


def dossier_add(
    piece: str, source: str | None = None, quote: str | None = None, speaker: str | None = None, date: str | None = None
) -> AddResult:
    """Adds a point to a piece's dossier, only if `source` really has `quote`. Copy the quote word for word.

    `source` is a web address or a file's path from the root. Without it, the pages that the piece links to are read.
    Without `quote` nothing is written: the result proposes passages for the piece's untraced figures. Call again with
    the one that you choose. `speaker` and `date` replace what the page says of itself.
    """
    workspace = Workspace.open()
    path = one_piece(workspace, piece)
    if source and is_a_file(source):
        source = from_root(workspace, inside(workspace.root, source))
        for name in file_names(source, "."):
            inside(workspace.root, name)
    inside(workspace.root, beside(path, DOSSIER_ENDINGS[0]))
    return add_to_dossier(workspace, AddRequest(str(workspace.root / path), source, quote, speaker=speaker, date=date))


def _material(root: Path, material: str) -> str:
    """The engine reads it as a file if it names one, from the current folder."""
    inside(root, str(Path.cwd() / material))
    file = inside(root, material)
    return file if os.path.isfile(file) else material  # noqa: PTH113  A passage is too long a name for pathlib.


def _options(session: Sealing) -> engine.Options:
    return engine.Options(signer=session.signer, trace_folder=session.trace_folder)


def _sealed(run: engine.Run, workspace: Workspace, session: Sealing) -> SealedRun:
    written, verdict = session.deliver(run, workspace), run.result.verdict
    return SealedRun(verdict, None if verdict == "error" else str(written), _without_details(run.result))


def _without_details(result: RunResult) -> RunResult:
    """They are in the informe, and would fill an agent's context."""
    pieces = (
        replace(piece, gates={name: GateReport(gate.status, gate.reason) for name, gate in piece.gates.items()})
        for piece in result.pieces
    )
    return replace(result, pieces=tuple(pieces))
