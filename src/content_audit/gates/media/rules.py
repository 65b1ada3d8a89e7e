"""The rules of the media gate."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule


def _technical(name: str, *, summary: Text, why: Text, message: Text, fix: Text) -> Rule:
    explained = Text("{why} List it in `media.enforce` to make it block, or in `media.ignore` to turn it off.", why=why)
    return Rule(name, "media", "advice", summary, explained, message, fix)


VISUAL_GAP = Rule(
    "visual-gap",
    "media",
    "block",
    summary=Text("Too long without a new visual"),
    why=Text(
        "The stretch runs from the end of one new visual to the start of the next, the video's head and tail included. "
        "A camera that was seen before, captions and a repeated card are not new. Detection is an estimate: the "
        "manifest's `novelty` replaces it. The checklist sets the limit, and the profile says whether it applies."
    ),
    message=Text("No new visual for {seconds} s, from {start} to {end} ({source}). The limit is {limit} s."),
    fix=Text("Add a new visual in that stretch. If one is there already, list the new visuals under `novelty`."),
)

MEASUREMENT_LIMIT = Rule(
    "measurement-limit",
    "media",
    "block",
    summary=Text("A measurement breaks the checklist's limit"),
    why=Text(
        "The checklist limits a number, such as the second of the hook, and the profile requires that point. The "
        "number comes from the manifest's `marks` or from the video. `audit.waive` hands the point to a person."
    ),
    message=Text("`{name}` is {value} ({source}), and {point} needs {limit}."),
    fix=Text("Edit the video until `{name}` is {limit}, and update the manifest."),
)

TIME_PAST_END = Rule(
    "time-past-end",
    "media",
    "review",
    summary=Text("A verified time lies past the video's end"),
    why=Text(
        "`novelty` and `marks` are taken on a person's word. A time that the video does not reach is a slip, or shows "
        "that they were verified on another cut."
    ),
    message=Text("The manifest gives {time}, but the video ends at {duration}."),
    fix=Text("Verify the times again on this cut."),
)

RECORD_OUTDATED = Rule(
    "record-outdated",
    "media",
    "advice",
    summary=Text("The measurement record needs writing again"),
    why=Text(
        "A machine that lacks the video, such as CI, has only the record to go by. The record of another cut with the "
        "same file name blocks a commit, because only this machine can tell the two apart."
    ),
    message=Text("`{record}` {problem}."),
    fix=Text("Run `content-audit measure {piece}` and commit the record."),
)

VIDEO_ASPECT = _technical(
    "video-aspect",
    summary=Text("The video's shape does not suit its platform"),
    why=Text("A player pads or crops any other shape. `media.target` and `media.aspects` say which are expected."),
    message=Text("The video is {size}, which is not {aspects}."),
    fix=Text("Export it in that shape, or set `media.target`."),
)

VIDEO_RESOLUTION = _technical(
    "video-resolution",
    summary=Text("The video's resolution is low"),
    why=Text("This is often a preview exported in place of the master. `media.min_resolution` sets the limit."),
    message=Text("The video is {size}; its shorter side is under {least}."),
    fix=Text("Export it at full resolution."),
)

VIDEO_TOO_LONG = _technical(
    "video-too-long",
    summary=Text("The video is too long for its platform"),
    why=Text("A Short lasts three minutes at most. `media.max_duration_s` sets another limit."),
    message=Text("The video lasts {duration}. The limit is {limit}."),
    fix=Text("Shorten it, or set `media.target`."),
)

VIDEO_DAMAGED = _technical(
    "video-damaged",
    summary=Text("Parts of the video do not decode cleanly"),
    why=Text("The file has its whole length, but a viewer may meet broken frames or clicks."),
    message=Text("Errors while decoding the video: {count}."),
    fix=Text("Export or copy it again."),
)

NO_PICTURE = _technical(
    "no-picture",
    summary=Text("The video has no picture"),
    why=Text(
        "The profile is a video's, and the file holds only sound. All of it counts as one stretch with no new visual."
    ),
    message=Text("The file has no video track."),
    fix=Text("Export it with its picture."),
)

NO_AUDIO = _technical(
    "no-audio",
    summary=Text("The video has no sound"),
    why=Text("A muted track is an easy slip in an export."),
    message=Text("The audio track is missing, or silent throughout."),
    fix=Text("Export it with its sound."),
)

LOUDNESS = _technical(
    "loudness",
    summary=Text("The sound is too quiet or too loud"),
    why=Text("Integrated loudness, by EBU R 128, against `media.loudness_lufs` and `media.loudness_tolerance_lu`."),
    message=Text("The loudness is {loudness} LUFS. The target is {target} ± {tolerance}."),
    fix=Text("Change the level by {change} dB."),
)

TRUE_PEAK = _technical(
    "true-peak",
    summary=Text("The sound peaks too high"),
    why=Text(
        "Peaks near full scale clip when a platform encodes them again. `media.max_true_peak_dbtp` sets the limit."
    ),
    message=Text("The true peak is {peak} dBTP. The limit is {limit}."),
    fix=Text("Set a true-peak limiter to {limit} dBTP."),
)

LONG_SILENCE = _technical(
    "long-silence",
    summary=Text("A long silence"),
    why=Text("Every channel stays under -50 dB for longer than `media.max_silence_s`."),
    message=Text("Silence for {seconds} s, from {start} to {end}."),
    fix=Text("Cut the pause, or restore the sound."),
)

BLACK_PICTURE = _technical(
    "black-picture",
    summary=Text("The picture is black"),
    why=Text("Black for longer than `media.max_black_s` is usually a hole in the timeline."),
    message=Text("Black for {seconds} s, from {start} to {end}."),
    fix=Text("Close the hole, or restore the clip."),
)

FROZEN_PICTURE = _technical(
    "frozen-picture",
    summary=Text("The picture is frozen"),
    why=Text(
        "A moving shot stops for longer than `media.max_frozen_s`. A card or a slide counts only after ten seconds."
    ),
    message=Text("Frozen for {seconds} s, from {start} to {end}."),
    fix=Text("Watch that stretch, and export again if it is a fault."),
)

CUE_ORDER = _technical(
    "cue-order",
    summary=Text("A cue is out of order"),
    why=Text("Players skip such a cue, or refuse the file."),
    message=Text("The cue at {time} ends before it starts, or starts before the one above it."),
    fix=Text("Correct its times, or move it to its place."),
)

CUE_OVERLAP = _technical(
    "cue-overlap",
    summary=Text("Two cues overlap"),
    why=Text(
        "They would be shown on top of each other. Cues of different speakers, and rolling captions, may overlap."
    ),
    message=Text("The cue at {time} overlaps the one above it by {seconds} s."),
    fix=Text("End the earlier cue before this one starts."),
)

CUE_TOO_FAST = _technical(
    "cue-too-fast",
    summary=Text("A cue is too fast to read"),
    why=Text("`media.max_reading_speed` sets the characters a second. Whisper's JSON and rolling captions are exempt."),
    message=Text("The cue at {time} shows {length} characters for {seconds} s. The limit is {limit} a second."),
    fix=Text("Show it for longer, or shorten it."),
)

TRANSCRIPT_FIT = _technical(
    "transcript-fit",
    summary=Text("The transcript does not fit the video"),
    why=Text("The other gates read the transcript in place of the sound, so it must be of this cut, and of all of it."),
    message=Text("The transcript does not fit the video: {problem}."),
    fix=Text("Export the transcript again from the final cut."),
)

TRANSCRIPT_LOOP = _technical(
    "transcript-loop",
    summary=Text("The transcript repeats the same words over and over"),
    why=Text(
        "A speech recogniser that loses its way writes one phrase again and again, in place of what was said. A loop "
        "of two minutes or more is a review, since nothing that was said in that time has been checked."
    ),
    message=Text('From {start} to {end} the transcript says "{words}" {times} times in a row.'),
    fix=Text("Listen to that stretch and, if that is not what was said, transcribe it again."),
)

THUMBNAIL_UNREADABLE = Rule(
    "thumbnail-unreadable",
    "media",
    "block",
    summary=Text("The thumbnail is not a picture"),
    why=Text("The file is there, but it is damaged, cut short, over 60 megapixels or no picture at all."),
    message=Text("`{path}` cannot be opened as a picture."),
    fix=Text("Export it again as JPEG or PNG."),
)

THUMBNAIL_FORMAT = _technical(
    "thumbnail-format",
    summary=Text("The thumbnail is neither JPEG nor PNG"),
    why=Text("YouTube's API takes only those two."),
    message=Text("The thumbnail is {format}."),
    fix=Text("Export it as JPEG or PNG."),
)

THUMBNAIL_SIZE = _technical(
    "thumbnail-size",
    summary=Text("The thumbnail is small"),
    why=Text("YouTube asks for a width of 640 pixels or more. `media.min_thumbnail_width` sets the limit."),
    message=Text("The thumbnail is {size}; its width is under {least}."),
    fix=Text("Export it larger."),
)

THUMBNAIL_ASPECT = _technical(
    "thumbnail-aspect",
    summary=Text("The thumbnail's shape does not suit its platform"),
    why=Text("Any other shape than that of `media.target` is padded or cropped."),
    message=Text("The thumbnail is {size}, which is not {aspects}."),
    fix=Text("Crop it to that shape."),
)

THUMBNAIL_WEIGHT = _technical(
    "thumbnail-weight",
    summary=Text("The thumbnail's file is heavy"),
    why=Text("YouTube takes 2 MB from a phone, and more from a desktop. `media.max_thumbnail_mb` sets the limit."),
    message=Text("The thumbnail weighs {weight} MB. The limit is {limit} MB."),
    fix=Text("Save it as JPEG, or at a lower quality."),
)

THUMBNAIL_COPY = _technical(
    "thumbnail-copy",
    summary=Text("The thumbnail is a near copy of a published one"),
    why=Text("Viewers take it for a video that they have seen. A translation may share its original's thumbnail."),
    message=Text("The thumbnail is a near copy of `{thumbnail}`, of {piece}."),
    fix=Text("Give it a picture or a headline of its own."),
)
