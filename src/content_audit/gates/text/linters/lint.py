"""One linter on the pieces of a run."""

import posixpath
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from content_audit.core.cache import content_key
from content_audit.core.config.linters import LinterConfig
from content_audit.core.errors import AuditError
from content_audit.core.log import log
from content_audit.core.messages import tr
from content_audit.core.result import Finding, Location
from content_audit.gates.base import Job, Outcome, RunContext
from content_audit.gates.text import request_rules as rules
from content_audit.gates.text.linters import process
from content_audit.gates.text.linters.folder import LinterFolder
from content_audit.gates.text.linters.reports import Alert, BadReportError, LinterReport, read_report
from content_audit.gates.text.linters.switches import with_switches_of
from content_audit.site.linter_files import names_of
from content_audit.text.folding import fold
from content_audit.text.source import Source

_MOST_PATH_CHARACTERS = 6000
"""In one call: Windows takes little more for a `.cmd` file."""
_MAY_PRINT_NOTHING = ("rdjson", "markdownlint")
_MOST_SAID = 400


def lint(name: str, linter: LinterConfig, jobs: Sequence[Job], context: RunContext) -> list[Outcome]:
    if linter.network and context.offline:
        reason = tr("the linter `{name}` uses the network, and this run is offline", name=name)
        return [Outcome(coverage="partial", reason=reason, narrowed=reason)] * len(jobs)
    with TemporaryDirectory(prefix="content-audit-", ignore_cleanup_errors=True) as top:
        try:
            folder = LinterFolder(Path(top), name, linter, context.site.policy)
            if command := folder.command():
                return _Linting(name, linter, folder, command, context).outcomes(jobs)
        except subprocess.TimeoutExpired:
            cause = tr("the linter `{name}` did not end in {seconds} s", name=name, seconds=f"{linter.timeout_s:g}")
            fix = tr("If it only needs longer, raise its `timeout_s`.")
            return [Outcome(error=AuditError(cause, fix=fix))] * len(jobs)
        except OSError as error:
            return [Outcome(error=_failure(name, error.strerror or str(error)))] * len(jobs)
        except AuditError as error:
            return [Outcome(error=error)] * len(jobs)
    reason = tr("the linter `{name}` did not run: `{program}` is not installed", name=name, program=linter.command[0])
    return [Outcome(coverage="partial", reason=reason, narrowed=reason)] * len(jobs)


class _Linting:
    def __init__(
        self, name: str, linter: LinterConfig, folder: LinterFolder, command: list[str], context: RunContext
    ) -> None:
        self._name, self._linter, self._folder, self._command, self._context = name, linter, folder, command, context

    def outcomes(self, jobs: Sequence[Job]) -> list[Outcome]:
        sources: dict[str, Source] = {}
        findings: dict[str, list[Finding]] = {}
        for job in jobs:
            source = job.piece.document.source
            text, ignored = self._as_given(job)
            path = self._folder.add_piece(source.path, text)
            sources[path] = source
            findings[path] = [
                rules.IGNORED_SWITCH.at(source.locate(*span), self._name, name=self._name) for span in ignored
            ]
        version = None
        for batch in _batches(list(sources)):
            report = self._run(batch)
            version = report.version
            for alert in report.alerts:
                for path in self._pieces_of(alert, batch):
                    findings[path].append(self._finding(alert, sources[path]))
        details = {"linters": [{"name": self._name, "version": version or self._version()}]}
        return [Outcome(tuple(found), details=details) for found in findings.values()]

    def _as_given(self, job: Job) -> tuple[str, list[tuple[int, int]]]:
        text = job.piece.document.source.text
        if not self._context.policy_from_base or self._context.site is self._context.previous():
            return text, []
        base = job.base.document.source.text if job.base else ""
        return with_switches_of(base, text, names_of(self._name, self._linter))

    def _run(self, paths: list[str]) -> LinterReport:
        linter = self._linter
        file = self._folder.root / linter.report if linter.report else None
        before = file.stat().st_mtime_ns if file and file.is_file() else None
        ended = process.run([*self._command, *paths], self._folder.root, linter)
        log("linter %s: exit %d, pieces: %d", self._name, ended.code, len(paths))
        # markdownlint prints its report where others print their errors, and its usage if it ignores every file.
        text = ended.err if linter.format == "markdownlint" and not ended.out.startswith("[") else ended.out
        if file:
            is_new = file.is_file() and file.stat().st_mtime_ns != before
            text = file.read_text("utf-8-sig", "replace") if is_new else ""
        with suppress(BadReportError):
            report = read_report(linter.format, text)
            # Linters exit with 1 or 2 for what they find. With nothing found, that is a failure.
            is_complete = ended.code == 0 or (0 < ended.code < 126 and (report.alerts or report.has_others))
            if is_complete and (text.strip() or linter.format in _MAY_PRINT_NOTHING):
                return report
        said = " ".join((ended.err.strip() or ended.out).replace(f"{self._folder.root}/", "").split())
        raise _failure(
            self._name,
            tr(
                "it exited with {code} and gave no `{format}` report that explains it. It said: {said}",
                code=ended.code,
                format=linter.format,
                said=said[-_MOST_SAID:] or "-",
            ),
        )

    def _pieces_of(self, alert: Alert, batch: list[str]) -> list[str]:
        """An alert that names no file is about all of them. One about another file must not be lost."""
        if not alert.path:
            return batch
        path = posixpath.normpath(re.sub(r"\Afile:/*", "/", alert.path.replace("\\", "/")))
        path = path.rpartition(f"{self._folder.root.as_posix().lstrip('/')}/")[2]
        if found := [path] if path in batch else [given for given in batch if given.endswith(f"/{path}")]:
            return found
        cause = tr("it reports on `{path}`, which it was not given: {message}", path=path, message=alert.message)
        raise _failure(self._name, cause[:_MOST_SAID])

    def _finding(self, alert: Alert, source: Source) -> Finding:
        where, text = _place(alert, source)
        rule = rules.LINTER._replace(id=f"{self._name}/" + (re.sub(r"[\s:,]+", "-", alert.rule) or "alert"))
        message = " ".join(alert.message.replace(f"{self._folder.root}/", "").split())
        return rule.at(
            where,
            # A message may hold a line's number or length, which an edit elsewhere changes.
            fold(text) if len(text.split()) in range(1, 8) else re.sub(r"\d+", "", message),
            severity=self._linter.severity if alert.is_error else "advice",
            fix=tr('Write "{use}" instead.', use=alert.suggestion) if alert.suggestion else None,
            message=message,
        )

    def _version(self) -> str | None:
        """Of a script, there is none to ask for: it is a file of the policy, and sealed with it."""
        program = Path(self._command[0])
        if program.is_relative_to(self._folder.root):
            return None
        facts = program.stat()
        key = content_key(str(program.resolve()), str(facts.st_mtime_ns), str(facts.st_size))
        if (version := self._context.cache.get("linter-version", key)) is None:
            ended = process.run([str(program), "--version"], self._folder.root, self._linter)
            version = next((line.strip()[:80] for line in ended.out.splitlines() if re.search(r"\d\.\d", line)), "")
            self._context.cache.put("linter-version", key, version)
        return str(version) or None


def _batches(paths: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    length = 0
    for path in paths:
        if batch and length + len(path) > _MOST_PATH_CHARACTERS:
            yield batch
            batch, length = [], 0
        batch.append(path)
        length += len(path) + 3
    yield batch


def _place(alert: Alert, source: Source) -> tuple[Location, str]:
    """Where it is, and the text there if the linter marked any."""
    if alert.text and (start := source.text.find(alert.text)) >= 0:
        return source.locate(start, start + len(alert.text)), alert.text
    if not alert.line or alert.line < 1:
        return Location(source.path), alert.text or ""
    start = _offset(source, alert.line, alert.column or 1, alert.units)
    if not (alert.column and alert.end_column):
        return source.locate(start, start)._replace(end_line=None, end_column=None), ""
    end = max(start, _offset(source, max(alert.line, alert.end_line or 0), alert.end_column, alert.units))
    return source.locate(start, end), source.text[start:end]


def _offset(source: Source, line: int, column: int, units: str) -> int:
    start = min(source.offset_of(line, 1), len(source.text))
    before = source.text[start : start + max(column, 0)].partition("\n")[0].encode(units, "replace")
    return start + len(before[: max(column - 1, 0) * len("a".encode(units))].decode(units, "ignore"))


def _failure(name: str, cause: str) -> AuditError:
    return AuditError(
        tr("the linter `{name}` failed: {cause}", name=name, cause=cause),
        fix=tr("Check its `command` and `format`. If it needs a file of the repository, list that in its `files`."),
    )
