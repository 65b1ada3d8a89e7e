"""Measures the facts gate with no model. Each argument is a JSON Lines file, whose kind its rows show.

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


def score_claims(rows: list[Row]) -> dict[str, list[bool]]:
    with tempfile.TemporaryDirectory() as folder:
        for number, row in enumerate(rows):
            dossier = {"points": row.get("points") or [{"id": "a", "quote": row["source"]}]}
            Path(folder, f"{number}.md").write_text(f"---\nlang: {row['lang']}\n---\n\n{row['claim']}\n", "utf-8")
            Path(folder, f"{number}.dossier.yml").write_text(yaml.safe_dump(dossier), "utf-8")
        command = [Path(sys.executable).with_name("content-audit"), "check", "--all", "--only", "facts"]
        done = subprocess.run([*command, "--format", "json"], cwd=folder, capture_output=True, check=False)
    pieces = {piece["path"]: piece for piece in json.loads(done.stdout)["pieces"]}
    scores = defaultdict(list)
    for number, row in enumerate(rows):
        piece = pieces[f"{number}.md"]
        if piece["verdict"] == "error":
            raise SystemExit(f"row {number}: {piece['findings']}")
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


def main(files: list[str]) -> None:
    for file in map(Path, files):
        rows = [json.loads(line) for line in file.read_text(encoding="utf-8").split("\n") if line]
        rows = [row for row in rows if row.get("split", "eval") == "eval"]
        scores = score_values(rows) if "values" in rows[0] else score_claims(rows)
        for name, results in sorted(scores.items()):
            print(f"{file.name:20} {name:24} {sum(results):4} of {len(results):<4} {sum(results) / len(results):6.1%}")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
