"""Words, leftovers, links and platform limits."""

from typing import TYPE_CHECKING

from content_audit.gates.base import imported_on_use

if TYPE_CHECKING:
    from content_audit.gates.text.details import text_details as text_details
    from content_audit.gates.text.gate import check as check
    from content_audit.gates.text.platforms.judge import platform_counts as platform_counts
else:
    __getattr__ = imported_on_use(
        __name__,
        {
            "details": ["text_details"],
            "gate": ["check"],
            "platforms.judge": ["platform_counts"],
        },
    )
