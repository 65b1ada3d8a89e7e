"""Single frames, for the auditor."""

import ffmpeg

from content_audit.gates.media.decode.programs import INPUT_LIMITS, Video, output_of

_DEADLINE_S = 60


def still(video: Video, second: float, longest_side: int) -> bytes:
    """A JPEG. Empty when the picture ends before that second."""
    frame = ffmpeg.input(video.url, ss=f"{second:.3f}", **INPUT_LIMITS)["V:0"].filter("scale", "iw*sar", "ih")
    sides = (f"min({side},{longest_side})" for side in ("iw", "ih"))
    fitted = frame.filter("scale", *sides, force_original_aspect_ratio="decrease")
    jpeg = fitted.output("pipe:1", format="mjpeg", pix_fmt="yuvj420p", **{"frames:v": 1, "q:v": 6})
    return output_of(jpeg.compile(["ffmpeg", "-nostdin", "-v", "level+error"]), video, _DEADLINE_S)
