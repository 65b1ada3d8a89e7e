"""`approve`: clear a piece's reviews with your own key."""

import argparse
from pathlib import Path

from content_audit.cli.common import comma_list, say
from content_audit.core.agent_lock import require_a_person
from content_audit.core.messages import tr
from content_audit.engine.selection import named_piece
from content_audit.engine.workspace import Workspace
from content_audit.release.approve import approve, approver_key, open_reviews
from content_audit.reports.labels import place


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("piece", metavar="PIECE", help="a path, id or alias")
    parser.add_argument("--key", type=Path, metavar="FILE", help="your own key (default: one made on first use)")
    parser.add_argument("--reason", "--motivo", help="recorded in the informe")
    parser.add_argument("--base", metavar="REF", help="find the reviews as a pull request against REF would")
    parser.add_argument("--informe", type=Path, help="take the reviews from this informe, such as CI's")
    parser.add_argument("--finding", type=comma_list, default=(), metavar="ID,…", help="clear only these")


def run(arguments: argparse.Namespace) -> int:
    workspace = Workspace.open(base=arguments.base)
    require_a_person("approve")
    piece = workspace.site.piece(named_piece(workspace, arguments.piece))
    login, key = approver_key(workspace, arguments.key)
    reviews = open_reviews(workspace, piece, arguments.informe, arguments.finding)
    file = approve(workspace, piece, reviews, login, key, arguments.reason)
    say(tr("Approved by {login}:", login=login))
    say(*(f"  {place(review)} [{review.rule}] {review.in_words}" for review in reviews))
    git = workspace.git
    if git and git.ignores(workspace.root / file):
        add = f"`git add --force {file}`"
        say(tr("Git ignores it, so it counts only after {add}.", add=add))
    else:
        say(tr("Commit {file}. It is new, so `git add` it first.", file=file) if git else file)
    say(tr("Any change to the piece withdraws the approval."))
    return 0
