"""Checks a piece's claims against its dossier."""

from typing import TYPE_CHECKING

from content_audit.gates.base import imported_on_use

if TYPE_CHECKING:
    from content_audit.gates.facts.code_checks import CodeChecks as CodeChecks
    from content_audit.gates.facts.correction import blocked_sections as blocked_sections
    from content_audit.gates.facts.correction import needs_rewording as needs_rewording
    from content_audit.gates.facts.correction import outside_changes as outside_changes
    from content_audit.gates.facts.details import ClaimEntry as ClaimEntry
    from content_audit.gates.facts.details import SourceEntry as SourceEntry
    from content_audit.gates.facts.details import facts_details as facts_details
    from content_audit.gates.facts.gate import check as check
    from content_audit.gates.facts.judge.input import JudgeInput as JudgeInput
    from content_audit.gates.facts.judge.prompt import brief_for as brief_for
    from content_audit.gates.facts.judge.run import hear as hear
    from content_audit.gates.facts.reading.evidence import DossierEvidence as DossierEvidence
    from content_audit.gates.facts.reading.prose import Prose as Prose
    from content_audit.gates.facts.reading.speakers import Speaker as Speaker
    from content_audit.gates.facts.sections import Section as Section
    from content_audit.gates.facts.tracing.comparing import is_an_honest_rounding as is_an_honest_rounding
    from content_audit.gates.facts.tracing.standing import is_supposed as is_supposed
    from content_audit.gates.facts.unknown_names import names_outside as names_outside
else:
    __getattr__ = imported_on_use(
        __name__,
        {
            "code_checks": ["CodeChecks"],
            "correction": ["blocked_sections", "needs_rewording", "outside_changes"],
            "details": ["ClaimEntry", "SourceEntry", "facts_details"],
            "gate": ["check"],
            "judge.input": ["JudgeInput"],
            "judge.prompt": ["brief_for"],
            "judge.run": ["hear"],
            "reading.evidence": ["DossierEvidence"],
            "reading.prose": ["Prose"],
            "reading.speakers": ["Speaker"],
            "sections": ["Section"],
            "tracing.comparing": ["is_an_honest_rounding"],
            "tracing.standing": ["is_supposed"],
            "unknown_names": ["names_outside"],
        },
    )
