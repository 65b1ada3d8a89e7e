"""The rules of the audit gate."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule

POINT_FALSE = Rule(
    "point-false",
    "audit",
    "block",
    summary=Text("A required point of the checklist is false"),
    why=Text(
        "The piece's profile requires the point, and the auditor or a measurement found it false. Make the correction, "
        "or give your reason under `audit.waive` in the front matter so that a person decides. `audit.severity` sets "
        "how much a false weighs when only a model decided it. On a point that the profile marks as taste, "
        "it is advice."
    ),
    message=Text("{point}: {reason} {evidence}"),
    fix=Text("{correction}"),
)

OTHER_ERROR = Rule(
    "other-error",
    "audit",
    "review",
    summary=Text("The auditor found an error that fits no point"),
    why=Text(
        "Such as code that cannot run, or a statement that contradicts another. The auditor must quote the passage. "
        "Only a model says that it is wrong, so it never blocks: correct it, or have someone approve the piece."
    ),
    message=Text("{evidence}"),
    fix=Text("{correction}"),
)

RESEMBLES_PUBLISHED = Rule(
    "resembles-published",
    "audit",
    "review",
    summary=Text("The auditor finds that the piece repeats a published one"),
    why=Text(
        "The duplicates gate found no repeat, so the auditor read the nearest published pieces, and it quotes a "
        "passage from each side. It never blocks. Say what is new, name the other piece under `audit.continues`, "
        "or have someone approve the piece."
    ),
    message=Text("{point}: {reason} {evidence}"),
    fix=Text("{correction}"),
)

MISSING_FACT = Rule(
    "missing-fact",
    "audit",
    "review",
    summary=Text("A rewrite needs a fact that only its author has"),
    why=Text(
        "In mode `producir` the model writes `[FALTA DATO: its question]` where it would otherwise have to invent. The "
        "draft is delivered with those questions, and `--apply` leaves the piece alone."
    ),
    message=Text("A question for the author: {question}"),
    fix=Text("Answer it in the draft or cut the sentence. Or add the fact to the commission and run this again."),
)

INVENTED_FACT = Rule(
    "invented-fact",
    "audit",
    "review",
    summary=Text("A rewrite has a figure, date, name or quotation that it was not given"),
    why=Text(
        "It is in none of the original, the commission, the context and the dossier. The model was asked to take it "
        "out, and did not. The draft is delivered, and `--apply` leaves the piece alone."
    ),
    message=Text("“{words}” is in nothing that the model was given."),
    fix=Text("Take it out of the draft, unless you know that it is true."),
)

LATE_OBJECTION = Rule(
    "late-objection",
    "audit",
    "advice",
    summary=Text("A new objection to text that has not changed"),
    why=Text(
        "A model does not give the same answer twice. So that correcting a piece comes to an end, an objection to text "
        "that an earlier audit accepted, or that was already published, is advice."
    ),
    message=Text("{point}: {reason} {evidence} (This text has not changed, so it is only advice.)"),
    fix=Text("{correction}"),
)

POINT_WAIVED = Rule(
    "point-waived",
    "audit",
    "review",
    summary=Text("The piece waives a required point"),
    why=Text(
        "`audit.waive` in the front matter hands a point to a person, with the writer's reason. It is advice when the "
        "point holds anyway. It does not lift a block of the duplicates or facts gates."
    ),
    message=Text("{point}: the point “{question}” is waived: {reason}"),
    fix=Text("Have someone approve the waiver, or remove it and meet the point."),
)

POINTS_NOT_JUDGED = Rule(
    "points-not-judged",
    "audit",
    "review",
    summary=Text("Nobody judged some of the points asked for"),
    why=Text(
        "The `audit` command passes a piece only when every point asked for was judged. Most points need a model, and "
        "some need a thumbnail or a video. `check` lists the same points as not judged and lets the piece pass."
    ),
    message=Text("Not judged: {points}"),
    fix=Text("{remedy}"),
)

SMALL_EDIT = Rule(
    "small-edit",
    "audit",
    "advice",
    summary=Text("The edit was too small to reopen the audit"),
    why=Text(
        "A typo fix should cost no model call. Words are counted from the last version that a model read or that was "
        "adopted, so small edits add up. The other four gates run in full. `audit.small_edit_words` sets the size."
    ),
    message=Text("No model read this version. Words changed since the {since} of {day}: {words} (limit: {limit})."),
    fix=Text("Nothing to do. To have every edit read, set `audit.small_edit_words = 0`."),
)

AIMED_AT_AUDITOR = Rule(
    "aimed-at-auditor",
    "audit",
    "review",
    summary=Text("Text that gives orders to the auditor"),
    why=Text(
        "The piece, a comment in it or a context file tells a model how to judge. Code decides what passes whatever "
        "the text says, but a person should know. Visible code and quotations are exempt."
    ),
    message=Text("“{words}” speaks to the auditor, not to the reader."),
    fix=Text("Remove it. If the piece is about such phrases, put it between quotation marks or in code."),
)

BLOCKED_TWICE = Rule(
    "blocked-twice",
    "audit",
    "review",
    summary=Text("The facts gate blocked a piece and its rewrite"),
    why=Text(
        "Mode `producir` repairs blocked facts once. If the second review blocks too, more rounds would only search "
        "for words that slip past the judge, so a person gets both rounds."
    ),
    message=Text("The facts were blocked in two rounds."),
    fix=Text("Read both rounds. Add the source to the dossier, or take the claim out by hand."),
)

COUNCIL_SPLIT = Rule(
    "council-split",
    "audit",
    "review",
    summary=Text("The council is split on a required point"),
    why=Text(
        "Some members found the point true and others false. No majority and no chair settles that: a person reads "
        "each side's evidence, and makes the correction or approves the piece."
    ),
    message=Text("{point}: the council is split. {question} No: {against}. Yes: {favour}."),
    fix=Text("Have someone approve the piece, or meet the objection: {correction}"),
)

COUNCIL_ABSENT = Rule(
    "council-absent",
    "audit",
    "advice",
    summary=Text("A member of the council gave no opinion"),
    why=Text(
        "It was down, gave no acceptable answer, may not see the piece, or was the same model as another member. "
        "Enough others answered; with too few, the audit is an error. `doctor --models` tries each model."
    ),
    message=Text("{member} was not heard: {cause}"),
    fix=Text("Run `content-audit doctor --models`."),
)

COUNCIL_SUMMARY = Rule(
    "council-summary",
    "audit",
    "advice",
    summary=Text("The chair's summary of the opinions"),
    why=Text(
        "`council.chair` names a model that summarises what the members said. Code decides from the members' votes, "
        "and never reads the summary."
    ),
    message=Text("The chair, {chair}: {summary}"),
    fix=Text("Nothing to do: a summary changes no verdict."),
)

IMAGE_REJECTED = Rule(
    "image-rejected",
    "audit",
    "block",
    summary=Text("The image council rejects an image"),
    why=Text(
        "Three vision models score the image from 1 to 5 on six criteria, at the size that the viewer sees. It needs a "
        "mean of 4, no score under 3, and no veto: a back as the main subject, a face cut by the edge, or a fragment "
        "with no context. `audit.severity` sets how much a rejection weighs."
    ),
    message=Text("{image} is rejected: {faults}."),
    fix=Text("{correction}"),
)
