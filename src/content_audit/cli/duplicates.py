"""`duplicates`: compare pieces, or a topic, with what is published."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from content_audit.cli.common import add_format, comma_list, emit, print_json, progress_line, wants_colour
from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import EXIT_CODES, SCHEMA_VERSION, worst
from content_audit.engine.duplicates import archive, judge_pieces, judge_topic
from content_audit.engine.workspace import Workspace
from content_audit.gates.duplicates import VERDICTS, Cluster, ClusterLink, DuplicatesAnswer, ProposedTopic, clusters_of
from content_audit.reports import duplicates as report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="default: the pieces that differ from HEAD")
    parser.add_argument("--all", action="store_true", help="map the whole archive: its clusters, strongest first")
    parser.add_argument("--archive", type=Path, metavar="DIR", help="move each DUPLICATE draft here")
    before = parser.add_argument_group("before writing")
    before.add_argument("--topic", type=_text, metavar="TEXT", help="a topic or a working title")
    before.add_argument("--slug", type=_text, metavar="S", help="the slug that it would have")
    before.add_argument("--tags", type=comma_list, metavar="A,B", help="the tags that it would have")
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    workspace = Workspace.open()
    proposal = _proposal(arguments)
    if arguments.archive and not arguments.paths:
        raise AuditError(tr("`--archive` needs the PATH of a draft"))
    with progress_line() as progress:
        answers = [judge_topic(workspace, proposal, progress)] if proposal else []
        if arguments.paths or arguments.all or not proposal:
            answers += judge_pieces(workspace, arguments.paths, arguments.all, progress)
    if arguments.archive:
        answers = [archive(answer, arguments.archive, workspace) for answer in answers]
    _print(answers, _clusters(answers) if arguments.all else None, arguments.format)
    return EXIT_CODES[worst(VERDICTS[answer.state] for answer in answers)]


def _text(typed: str) -> str:
    """Under an ASCII locale, an accent arrives as escaped bytes."""
    return typed.encode("utf-8", "surrogateescape").decode("utf-8", "replace").strip()


def _proposal(arguments: argparse.Namespace) -> ProposedTopic | None:
    if arguments.topic is None and arguments.slug is None and arguments.tags is None:
        return None
    proposal = ProposedTopic(arguments.topic or "", arguments.slug or None, tuple(map(_text, arguments.tags or ())))
    if not any(proposal):
        raise AuditError(tr("there is no topic to compare"), fix=tr("Write it after `--topic`."))
    return proposal


def _clusters(answers: Sequence[DuplicatesAnswer]) -> list[Cluster]:
    links = [ClusterLink(answer.path, match) for answer in answers if answer.path for match in answer.matches]
    return clusters_of([link for link in links if link.match["path"] != CONFIG_NAME])


def _print(answers: Sequence[DuplicatesAnswer], clusters: Sequence[Cluster] | None, output: str) -> None:
    if output == "json":
        result: dict[str, Any] = {"schema_version": SCHEMA_VERSION, "pieces": [answer.to_json() for answer in answers]}
        if clusters is not None:
            result["clusters"] = [
                {"state": cluster.state, "strength": cluster.links[0].match["strength"], "paths": cluster.paths}
                for cluster in clusters
            ]
        print_json(result)
    elif clusters is None:
        emit(report.render(answers, colour=wants_colour()))
    else:
        emit(report.render_map(clusters, answers, colour=wants_colour()))
