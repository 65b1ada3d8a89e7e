"""Finds pieces that repeat what is already published."""

from typing import TYPE_CHECKING

from content_audit.gates.base import imported_on_use

if TYPE_CHECKING:
    from content_audit.gates.duplicates.answers import VERDICTS as VERDICTS
    from content_audit.gates.duplicates.answers import DuplicatesAnswer as DuplicatesAnswer
    from content_audit.gates.duplicates.clusters import Cluster as Cluster
    from content_audit.gates.duplicates.clusters import ClusterLink as ClusterLink
    from content_audit.gates.duplicates.clusters import clusters_of as clusters_of
    from content_audit.gates.duplicates.details import MatchEntry as MatchEntry
    from content_audit.gates.duplicates.details import duplicates_details as duplicates_details
    from content_audit.gates.duplicates.gate import check as check
    from content_audit.gates.duplicates.signals import can_embed as can_embed
    from content_audit.gates.duplicates.topic_check import ProposedTopic as ProposedTopic
    from content_audit.gates.duplicates.topic_check import judge_proposal as judge_proposal
else:
    __getattr__ = imported_on_use(
        __name__,
        {
            "answers": ["DuplicatesAnswer", "VERDICTS"],
            "clusters": ["Cluster", "ClusterLink", "clusters_of"],
            "details": ["MatchEntry", "duplicates_details"],
            "gate": ["check"],
            "signals": ["can_embed"],
            "topic_check": ["ProposedTopic", "judge_proposal"],
        },
    )
