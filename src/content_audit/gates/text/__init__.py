"""Words, leftovers, links and platform limits."""

from typing import TYPE_CHECKING

from content_audit.gates.base import imported_on_use

if TYPE_CHECKING:
    from content_audit.gates.text.details import text_details as text_details
    from content_audit.gates.text.gate import check as check
    from content_audit.gates.text.platforms.catalog import Platform as Platform
    from content_audit.gates.text.platforms.catalog import load_platforms as load_platforms
    from content_audit.gates.text.platforms.judge import Length as Length
    from content_audit.gates.text.platforms.judge import has_markdown as has_markdown
    from content_audit.gates.text.platforms.judge import lengths as lengths
    from content_audit.gates.text.platforms.judge import platform_counts as platform_counts
    from content_audit.gates.text.platforms.judge import shown_text as shown_text
else:
    __getattr__ = imported_on_use(
        __name__,
        {
            "details": ["text_details"],
            "gate": ["check"],
            "platforms.catalog": ["Platform", "load_platforms"],
            "platforms.judge": ["Length", "has_markdown", "lengths", "platform_counts", "shown_text"],
        },
    )
