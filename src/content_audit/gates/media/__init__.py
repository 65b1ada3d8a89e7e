"""Measurements of the video, the transcript and the thumbnail."""

from typing import TYPE_CHECKING

from content_audit.gates.base import imported_on_use

if TYPE_CHECKING:
    from content_audit.gates.media.details import media_details as media_details
    from content_audit.gates.media.gate import check as check
    from content_audit.gates.media.measurement_source import MeasurementSource as MeasurementSource
    from content_audit.gates.media.measurement_source import gather as gather
    from content_audit.gates.media.record import write_record as write_record
    from content_audit.gates.media.timeline import DURATION as DURATION
    from content_audit.gates.media.timeline import GAP as GAP
    from content_audit.gates.media.timeline import MARKS as MARKS
else:
    __getattr__ = imported_on_use(
        __name__,
        {
            "details": ["media_details"],
            "gate": ["check"],
            "measurement_source": ["MeasurementSource", "gather"],
            "record": ["write_record"],
            "timeline": ["DURATION", "GAP", "MARKS"],
        },
    )
