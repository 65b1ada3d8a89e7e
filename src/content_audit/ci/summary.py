"""A check's result as Markdown, with what a person can do next, for a comment or a job's summary."""

from collections.abc import Iterator
from dataclasses import replace

from content_audit.ci.approvals import approval_line
from content_audit.ci.check_change import CheckedChange
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.release.write_informe import informe_of
from content_audit.reports import markdown
from content_audit.reports.labels import MEANINGS


def describe(judged: CheckedChange, limit: int) -> str:
    """At most `limit` bytes of Markdown. What a person can do next is never cut in favour of advice."""
    steps, room = [], limit // 3
    for step in _next_steps(judged):
        if (room := room - len(step.encode(errors="replace")) - 1) < 0:
            break
        steps.append(step)
    result = judged.run.result
    shown = result if result.verdict == "error" else informe_of(judged.run, judged.workspace, judged.signer)
    text = markdown.render(replace(shown, verdict=judged.verdict), limit=limit - limit // 3 - 1)
    return "\n".join([text, *steps])


def describe_failure(error: AuditError) -> str:
    cause, fix = (markdown.escape(text[:2000]) for text in (str(error), error.fix))
    return f"## 💥 content-audit: error\n\n{MEANINGS['error']}\n\n{cause}\n\n{fix}\n"


def _next_steps(judged: CheckedChange) -> Iterator[str]:
    if judged.allowance:
        yield tr(
            "### The model's audit is waiting\n\n"
            "This comes from a fork. A maintainer allows the spend, for this commit only, by pasting this line in a "
            "new comment:\n"
        )
        yield f"```\n{judged.allowance}\n```\n"
    if lines := {piece.path: line for piece in judged.run.result.pieces if (line := approval_line(piece))}:
        listed = ", ".join(markdown.code(person.login) for person in judged.workspace.policy.config.approvers)
        who = listed or tr("anyone with write access")
        yield tr(
            "### To approve\n\n"
            "Paste the piece's line in a new comment on its pull request, with a reason after it if you like. Any "
            "change to the piece withdraws the approval. Who may approve: {who}.\n",
            who=who,
        )
        yield from (f"{markdown.code(path)}\n```\n{line}\n```\n" for path, line in lines.items())
        yield tr("With no pull request, run `content-audit approve PIECE` and commit the file that it writes.\n")
    yield from (f"> {markdown.escape(note)}\n" for note in judged.all_notes)
