"""A replay for the terminal: how many commits were stopped, then each cause with its setting."""

from collections import Counter
from collections.abc import Iterator

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.messages import tr, tr_plural
from content_audit.features.replay.result import Cause, Replay
from content_audit.reports import labels

_COMMITS_PER_CAUSE = 5
_RULES_OF_ADVICE = 8


def render(replay: Replay) -> Iterator[str]:
    yield from replay.notices
    yield ""
    if not replay.commits:
        yield tr("No commit changes a piece. Name the content with `--include GLOB`.")
        return
    for cause in replay.causes:
        yield from _cause(cause, replay)
        yield ""
    advice = Counter(f.rule for commit in replay.commits for f in commit.findings if f.severity == "advice")
    if advice:
        listed = [f"{rule} ({count})" for rule, count in advice.most_common(_RULES_OF_ADVICE)]
        yield tr("Advice, which stops nothing: {rules}", rules=", ".join(listed + ["…"] * (len(advice) > len(listed))))
    yield _totals(replay)


def _cause(cause: Cause, replay: Replay) -> Iterator[str]:
    commits = [commit for commit in replay.commits if commit.commit in cause.commits]
    yield tr_plural(
        "{rule} stopped {count} commit", "{rule} stopped {count} commits", count=len(commits), rule=cause.rule
    )
    for commit in commits[:_COMMITS_PER_CAUSE]:
        first, *others = (f for f in commit.findings if f.rule == cause.rule and f.severity != "advice")
        more = " " + tr("(and {count} more)", count=len(others)) if others else ""
        yield f"  {commit.commit[:10]} {commit.date} {commit.subject}"
        yield f"    {labels.SEVERITY_NAMES[labels.kind_of(first)]} {first.path}:{first.line}: {first.message}{more}"
    if len(commits) > _COMMITS_PER_CAUSE:
        yield "  " + tr("`--format json` lists the rest.")
    if cause.setting:
        yield "  " + tr("If these were right as they stood, end {config_file} with:", config_file=CONFIG_NAME)
        yield from (f"    {line}" for line in cause.setting.split("\n"))
    elif first.way_out:
        yield f"  {tr('No setting lowers this rule.')} {first.way_out}"
    else:
        yield f"  {tr('No setting lowers this rule.')} {tr('A file that is no piece belongs in `exclude`.')}"


def _totals(replay: Replay) -> str:
    verdicts = Counter(commit.verdict for commit in replay.commits if commit.verdict != "pass")
    total = tr_plural(
        "{stopped} of {count} commit would have been stopped",
        "{stopped} of {count} commits would have been stopped",
        count=len(replay.commits),
        stopped=verdicts.total(),
    )
    kinds = ", ".join(f"{labels.STATUSES[verdict]}: {count}" for verdict, count in sorted(verdicts.items()))
    return f"{total} ({kinds})." if kinds else f"{total}."
