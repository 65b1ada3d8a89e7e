"""What `check --fix` prints."""

import argparse
import sys
from collections.abc import Sequence

from content_audit.core.messages import tr, tr_plural
from content_audit.engine.fixes import fix
from content_audit.engine.run import Options
from content_audit.engine.workspace import Workspace
from content_audit.reports.labels import plain_lines


def fix_and_report(workspace: Workspace, paths: Sequence[str], options: Options, arguments: argparse.Namespace) -> None:
    fixes, left = fix(workspace, paths, options, arguments.fix_wording)
    lines = [f'{f.path}:{f.line}:{f.column}: "{old}" → "{f.replacement}" [{f.rule}]' for f, old in fixes]
    lines += [tr("{path} has changes that were not checked, so it was not fixed.", path=path) for path in left]
    used = {finding.point for finding, _ in fixes}
    lines += [
        tr("No model's wording for `{point}` fits the text exactly.", point=point)
        for point in arguments.fix_wording
        if point not in used
    ]
    lines.append(tr_plural("Applied {count} fix.", "Applied {count} fixes.", count=len(fixes)))
    if fixes and workspace.kind == "staged":
        lines.append(tr("The fixes are not staged: `git add` them. What follows is about the staged text."))
    print(plain_lines(lines), file=sys.stdout if arguments.format == "text" else sys.stderr)
