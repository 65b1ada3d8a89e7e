"""The claims in claims.yml, each as a piece of its own."""

from pathlib import Path

import pytest
import yaml

from content_audit.core.config.facts import FactsConfig
from content_audit.formats.read_document import read_document
from content_audit.gates.facts.code_checks import CodeChecks
from content_audit.site.dossier import read_dossier
from content_audit.site.piece import Piece


def cases():
    for group in yaml.load(Path(__file__).with_name("claims.yml").read_text(encoding="utf-8"), yaml.BaseLoader):
        dossier = read_dossier("a.dossier.yml", yaml.dump({"points": group.pop("points")}).encode())
        for rule, claims in group.items():
            yield from (pytest.param(dossier, claim, rule, id=claim[:60]) for claim in claims)


@pytest.mark.parametrize(("dossier", "claim", "rule"), list(cases()))
def test_a_claim_is_stopped_by_its_rule_or_not_at_all(dossier, claim, rule):
    piece = Piece(read_document("a.md", claim.encode()), "", {}, dossier)
    findings = list(CodeChecks(piece, dossier, FactsConfig()).findings())
    findings = [each for each in findings if (each.severity == "advice") == rule.startswith("advice ")]
    rule = rule.removeprefix("advice ")
    if rule == "pass":
        assert findings == []
    else:
        assert rule in {finding.rule for finding in findings}
        assert all(finding.related for finding in findings if finding.severity != "advice")
