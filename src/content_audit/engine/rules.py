"""The rules that the engine applies around the gates."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule

UNREADABLE = Rule(
    "unreadable",
    "text",
    "block",
    Text("The piece, or a file that it names, cannot be read"),
    Text(
        "What was not read was not checked, so the piece gets no verdict: its verdict is `error`. The other pieces of "
        "the run are still judged."
    ),
    Text("{cause}"),
    Text("Mend the file and check again."),
)

GATE_ERROR = Rule(
    "gate-error",
    "audit",
    "block",
    Text("A gate reached no verdict"),
    Text(
        "A model was unreachable or never gave an acceptable answer, a video was cut short, or a setting was wrong. "
        "That says nothing of the piece, so its verdict is `error` and no informe is written."
    ),
    Text("{cause}"),
    Text("Remove the cause and check again."),
)

REQUIRED_GATE = Rule(
    "required-gate",
    "audit",
    "review",
    Text("A required gate did not run in full"),
    Text(
        "`require` names the gates that must have run in full. No approval clears this: a person cannot vouch for a "
        "check that did not happen. `--staged` ignores `require`."
    ),
    Text("The `{gate}` gate is required and did not run in full: {reason}"),
    Text("Give it what it lacks, and check again. No approval clears this."),
)

EXAM_CHANGED = Rule(
    "exam-changed",
    "audit",
    "review",
    Text("The piece changed how it is judged"),
    Text(
        "A piece may not loosen its own checks. With a base, it is a review when a piece changes its profile or gains "
        "a waiver. So is dropping its dossier, manifest, video, thumbnail, transcript, a platform or `confidential`, "
        "and naming as context a file that would be a piece."
    ),
    Text("{change}"),
    Text("Undo the change, or have it approved."),
)
