"""A linter's report, in each of the formats, as a list of alerts."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from content_audit.core.config.linters import ReportFormat


class Alert(NamedTuple):
    """Lines and columns count from 1, and `end_column` is one past the last."""

    path: str
    rule: str
    message: str
    is_error: bool
    line: int | None = None
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    suggestion: str | None = None
    units: str = "utf-32-le"
    """The encoding whose code units the columns count."""
    text: str | None = None
    """What to look for, when the report gives no line."""


class LinterReport(NamedTuple):
    alerts: list[Alert]
    version: str | None = None
    has_others: bool = False
    """It also found faults that are left out of `alerts`."""


class BadReportError(Exception):
    pass


def read_report(report_format: ReportFormat, text: str) -> LinterReport:
    try:
        values = list(_json_values(text))
        if report_format == "sarif":
            (log,) = values
            return _sarif(log)
        alerts = [_checked(alert) for value in values for alert in _READERS[report_format](value)]
        return LinterReport(alerts, has_others=report_format == "lychee" and any(value["errors"] for value in values))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise BadReportError from error


def _json_values(text: str) -> Iterator[Any]:
    """One value or, as in rdjsonl, one after another."""
    position, text = 0, text.strip()
    while position < len(text):
        value, position = json.JSONDecoder().raw_decode(text, position)
        yield value
        while text[position : position + 1].isspace():
            position += 1


def _checked(alert: Alert) -> Alert:
    texts, numbers = (*alert[:3], alert.suggestion or "", alert.text or ""), alert[4:8]
    if not (all(isinstance(text, str) for text in texts) and all(isinstance(n, int | None) for n in numbers)):
        raise TypeError(alert)
    return alert


def _sarif(log: Any) -> LinterReport:
    runs = log["runs"]
    if not runs or any(call.get("executionSuccessful") is False for run in runs for call in run.get("invocations", ())):
        raise BadReportError
    driver = runs[0].get("tool", {}).get("driver", {})
    version = driver.get("semanticVersion") or driver.get("version")
    return LinterReport([_checked(alert) for run in runs for alert in _sarif_run(run)], version and str(version))


def _sarif_run(run: Any) -> Iterator[Alert]:
    listed = run.get("tool", {}).get("driver", {}).get("rules", [])
    rules = {rule["id"]: rule for rule in listed}
    units = "utf-32-le" if run.get("columnKind") == "unicodeCodePoints" else "utf-16-le"
    for result in run["results"]:
        if result.get("kind") in ("pass", "notApplicable") or result.get("suppressions"):
            continue
        name = result.get("ruleId") or result.get("rule", {}).get("id")
        name = name or (listed[result["ruleIndex"]]["id"] if "ruleIndex" in result else "")
        rule, message = rules.get(name, {}), result["message"]
        level = result.get("level") or rule.get("defaultConfiguration", {}).get("level")
        place = (result.get("locations") or [{}])[0].get("physicalLocation", {})
        file, region = place.get("artifactLocation", {}), place.get("region", {})
        file = run["artifacts"][file["index"]]["location"] if "uri" not in file and "index" in file else file
        text = message.get("text") or message.get("markdown") or rule["messageStrings"][message["id"]]["text"]
        for index, argument in enumerate(message.get("arguments", ())):
            text = text.replace(f"{{{index}}}", argument)
        span = (region.get(key) for key in ("startLine", "startColumn", "endLine", "endColumn"))
        yield Alert(unquote(file.get("uri", "")), name, text, level == "error", *span)._replace(units=units)


def _rdjson(value: Any) -> Iterator[Alert]:
    is_one = "message" in value
    if not (is_one or value.keys() <= {"source", "severity", "diagnostics"}):
        raise BadReportError
    for found in [value] if is_one else value.get("diagnostics") or ():
        place = found.get("location", {})
        start, end = (place.get("range", {}).get(key, {}) for key in ("start", "end"))
        yield Alert(
            place.get("path", ""),
            found.get("code", {}).get("value", ""),
            found["message"],
            found.get("severity", value.get("severity")) in ("ERROR", 1),
            *(start.get("line"), start.get("column"), end.get("line"), end.get("column")),
            suggestion=next((suggestion.get("text") for suggestion in found.get("suggestions") or ()), None),
            units="utf-8",
        )


def _vale(value: Any) -> Iterator[Alert]:
    for path, alerts in value.items():
        for found in alerts:
            (first, last), action = found["Span"], found.get("Action") or {}
            use = action["Params"][0] if action.get("Name") == "replace" and action.get("Params") else None
            is_error = found["Severity"] == "error"
            yield Alert(path, found["Check"], found["Message"], is_error, found["Line"], first, None, last + 1, use)


def _markdownlint(value: Any) -> Iterator[Alert]:
    for found in value:
        column, length = found.get("errorRange") or (None, None)
        message = ": ".join(filter(None, (found["ruleDescription"], found.get("errorDetail"))))
        place = found["lineNumber"], column, None, column and column + length
        is_error = found.get("severity") != "warning"
        yield Alert(found["fileName"], found["ruleNames"][0], message, is_error, *place, units="utf-16-le")


def _harper(value: Any) -> Iterator[Alert]:
    for file in value:
        if file.get("error"):
            raise BadReportError
        for found in file["lints"]:
            end = found["column"] + len(found["matched_text"])
            message = " ".join([found["message"], *found.get("suggestions", [])[:1]])
            yield Alert(file["file"], found["rule"], message, True, found["line"], found["column"], None, end)


def _lychee(value: Any) -> Iterator[Alert]:
    """Only an answer that the page is gone is an error: a server that fails today may work tomorrow."""
    for path, links in value["error_map" if "error_map" in value else "fail_map"].items():
        for link in links:
            url, status = link["url"], link["status"]
            if not url.startswith(("http:", "https:")):  # The site's other files are not in the linter's folder.
                continue
            is_gone = status.get("code") in (404, 410)
            rule = "dead-link" if is_gone else "unreachable-link"
            yield Alert(path, rule, f"{url}: {status['text']}", is_gone, text=url.removesuffix("/"))


_READERS: dict[str, Callable[[Any], Iterator[Alert]]] = {
    "rdjson": _rdjson,
    "vale": _vale,
    "markdownlint": _markdownlint,
    "harper": _harper,
    "lychee": _lychee,
}
