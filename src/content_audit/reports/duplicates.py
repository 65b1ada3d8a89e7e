"""The `duplicates` command for the terminal: each match with its signal and both sides."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten, wrap

from content_audit.core.messages import tr
from content_audit.gates.duplicates import VERDICTS, Cluster, DuplicatesAnswer, MatchEntry
from content_audit.reports.labels import plain
from content_audit.reports.text import Paint, painter

_WIDTH = 100
_PASSAGE_CHARACTERS = 280
_PASSAGES = 3
_TOPICS = 10


def render(answers: Sequence[DuplicatesAnswer], *, colour: bool = False) -> str:
    paint = painter(colour)
    lines = [line for answer in answers for line in _answer(answer, paint)]
    return "\n".join([*lines, *_closing(answers), ""])


def render_map(clusters: Sequence[Cluster], answers: Sequence[DuplicatesAnswer], *, colour: bool = False) -> str:
    """`answers` that are in no cluster and are not new, such as a closed topic or an error, follow the clusters."""
    paint, lines = painter(colour), []
    for number, cluster in enumerate(clusters, 1):
        size = len(cluster.paths)
        title = tr("Cluster {number}: {size} pieces", number=number, size=size)
        lines.append(f"{paint(VERDICTS[cluster.state], cluster.state)}  {paint('bold', title)}")
        for link in cluster.links:
            lines += [f"  {plain(link.path)}", *_match(link.match, 1, paint, "    ")]
        lines.append("")
    grouped = {path for cluster in clusters for path in cluster.paths}
    rest = (answer for answer in answers if answer.state != "NEW" and answer.path not in grouped)
    lines += [line for answer in rest for line in _answer(answer, paint)]
    return "\n".join([*lines, *_closing(answers), ""])


def _answer(answer: DuplicatesAnswer, paint: Paint) -> Iterator[str]:
    name = answer.path or tr("the topic")
    yield f"{paint(VERDICTS[answer.state], answer.state)}  {paint('bold', plain(name))}"
    if answer.error:
        yield from (f"  {plain(line)}" for line in (str(answer.error), answer.error.fix) if line)
    for match in answer.matches:
        yield from _match(match, _PASSAGES, paint, "  ")
    if answer.matches:
        yield f"  {paint('bold', tr('fix:'))} {plain(answer.matches[0]['fix'])}"
    if answer.available and answer.matches:
        yield tr("  Still available:")
        yield from (f"  - {plain(topic)}" for topic in answer.available[:_TOPICS])
    if answer.archived:
        yield plain(tr("  Moved to {archived}", archived=answer.archived))
    if answer.kept:
        yield tr("  Not moved: {kept}.", kept=answer.kept)
    if answer.state != "NEW":
        yield ""


def _match(match: MatchEntry, passages: int, paint: Paint, margin: str) -> Iterator[str]:
    yield f"{margin}{paint(VERDICTS[match['state']], '[' + match['signal'] + ']')} {plain(match['message'])}"
    for passage in match["passages"][:passages]:
        for mark, side in (("<", passage["piece"]), (">", passage["other"])):
            if side["path"]:
                lines = "-".join(map(str, dict.fromkeys((side["line"], side["end_line"]))))
                yield paint("dim", f"{margin}  {mark} {plain(side['path'])}:{lines}")
                text = plain(shorten(side["text"], _PASSAGE_CHARACTERS, placeholder=" …"))
                yield from wrap(text, _WIDTH, initial_indent=margin + " " * 4, subsequent_indent=margin + " " * 4)


def _closing(answers: Sequence[DuplicatesAnswer]) -> Iterator[str]:
    for reason in dict.fromkeys(answer.not_checked for answer in answers if answer.not_checked):
        yield plain(tr("Checked only in part: {reason}", reason=reason))
    states = Counter(answer.state for answer in answers)
    if not answers:
        yield tr("No pieces to check.")
    elif len(answers) > 1:
        yield ", ".join(f"{states[state]} {state}" for state in VERDICTS if states[state])
