"""Measures the facts gate with no model. Each argument is a file of posts, or JSON Lines of claims or values.

Posts (.txt, see facts_posts/): `= lang | title`, a `@ speaker | level | date | quote` for each point, and then a
sentence to a line. `sentence || kind: faulty sentence` also gives a fault to plant there. The sources are invented.
Claims: {lang, claim, supported, points or source, kind?, split?}. Of a file with splits, only `eval` is scored.
Values: {lang, kind, text, values: [{value}], everyday}. A row is right when each value is some figure's first reading.
"""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from decimal import Decimal
from pathlib import Path
from typing import Any

import yaml

from content_audit.text.figures import Amount, Figure, Tokens, find_figures

Row = dict[str, Any]


def check(cases: list[tuple[str, list[Row]]]) -> list[Row]:
    """The result for each text with its points."""
    with tempfile.TemporaryDirectory() as folder:
        for number, (text, points) in enumerate(cases):
            Path(folder, f"{number}.md").write_text(text, "utf-8")
            Path(folder, f"{number}.dossier.yml").write_text(yaml.safe_dump({"points": points}), "utf-8")
        command = [Path(sys.executable).with_name("content-audit"), "check", "--all", "--only", "facts"]
        done = subprocess.run([*command, "--format", "json"], cwd=folder, capture_output=True, check=False)
    pieces = {piece["path"]: piece for piece in json.loads(done.stdout)["pieces"]}
    if failed := [piece for piece in pieces.values() if piece["verdict"] == "error"]:
        raise SystemExit(str(failed[0]))
    return [pieces[f"{number}.md"] for number in range(len(cases))]


def post_text(head: str, lines: list[str]) -> tuple[str, list[int]]:
    """The piece, and the number of each line in it. Sentences share a paragraph, unless they start with a mark."""
    language, title = head.removeprefix("= ").split(" | ")
    written, numbers = ["---", f"lang: {language}", f"title: {json.dumps(title)}", "---"], []
    for before, line in zip(["##", *lines], lines, strict=False):
        is_apart = line[:1] != before[:1] and not {line[:1], before[:1]}.isdisjoint("#*-|")
        written += ["", line] if is_apart or len(written) == 4 else [line]
        numbers.append(len(written))
    return "\n".join(written) + "\n", numbers


def score_posts(text: str) -> dict[str, list[bool]]:
    cases, planted = [], []
    for head, *rest in (post.splitlines() for post in text.split("\n\n")):
        fields = [line[2:].split(" | ") for line in rest if line.startswith("@ ")]
        keys = ("id", "speaker", "level", "date", "quote")
        points = [dict(zip(keys, (f"p{number}", *each), strict=True)) for number, each in enumerate(fields)]
        pairs = [line.partition(" || ")[::2] for line in rest[len(points) :]]
        for at in (None, *(at for at, (_, fault) in enumerate(pairs) if fault)):
            lines = [fault.partition(": ")[2] if place == at else line for place, (line, fault) in enumerate(pairs)]
            written, numbers = post_text(head, lines)
            cases.append((written, points))
            planted.append((at, numbers))
    scores, stopped_when_clean = defaultdict(list), set()
    for (at, numbers), piece in zip(planted, check(cases), strict=True):
        stopped = {finding["line"] for finding in piece["findings"] if finding["severity"] != "advice"}
        if at is None:
            stopped_when_clean = stopped
            scores["clean posts stopped"].append(bool(stopped))
            scores["clean posts blocked"].append(piece["verdict"] == "blocked")
            scores["clean lines stopped"] += [number in stopped for number in numbers]
        elif numbers[at] not in stopped_when_clean:
            scores["faults stopped"].append(numbers[at] in stopped)
    return scores


def score_claims(rows: list[Row]) -> dict[str, list[bool]]:
    texts = [f"---\nlang: {row['lang']}\n---\n\n{row['claim']}\n" for row in rows]
    points = [row.get("points") or [{"id": "a", "quote": row["source"]}] for row in rows]
    scores = defaultdict(list)
    for row, piece in zip(rows, check(list(zip(texts, points, strict=True))), strict=True):
        advised = row.get("kind") == "invented-name" and bool(piece["findings"])
        group = "supported" if row["supported"] else "unsupported"
        scores[f"{group} stopped"].append(piece["verdict"] != "pass" or advised)
    return scores


def score_values(rows: list[Row]) -> dict[str, list[bool]]:
    scores = defaultdict(list)
    for row in (row for row in rows if row["values"]):
        found = {reading(figure) for figure in find_figures(Tokens(row["text"], row["lang"]))}
        is_date = row["kind"] == "date"
        right = all((value["value"] if is_date else Decimal(value["value"])) in found for value in row["values"])
        kind = "dates" if is_date else "amounts"
        scores[f"{row['lang']}, all {kind}"].append(right)
        if row["everyday"]:
            scores[f"{row['lang']}, everyday {kind}"].append(right)
    return scores


def reading(figure: Figure) -> Decimal | str:
    if isinstance(figure, Amount):
        return figure.values[0]
    year, month, day = figure.values[0]
    if month is None:
        return Decimal(year or 0)
    return "-".join([str(year or "XXXX"), *(f"{part:02}" for part in (month, day) if part)])


def score(file: Path) -> dict[str, list[bool]]:
    text = file.read_text(encoding="utf-8")
    if file.suffix == ".txt":
        return score_posts(text)
    rows = [row for line in text.split("\n") if line and (row := json.loads(line)).get("split", "eval") == "eval"]
    return score_values(rows) if "values" in rows[0] else score_claims(rows)


def main(files: list[str]) -> None:
    for file in map(Path, files):
        for name, results in sorted(score(file).items()):
            print(f"{file.name:20} {name:24} {sum(results):4} of {len(results):<4} {sum(results) / len(results):6.1%}")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
