"""The rules of the facts gate."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule

_ADD_OR_OWN = Text(
    "Add a point that says it, or remove it. If you measured it or worked it out, mark it: `<!-- audit-own: how -->`."
)

UNSOURCED_FIGURE = Rule(
    "unsourced-figure",
    "facts",
    "review",
    Text("A statistic or date that no point holds"),
    Text(
        "A percentage, a large or exact number, a date, or any figure that is said of someone whom the dossier names, "
        "should come from a point, in any spelling and in either language. Code cannot show that it is wrong, so a "
        "person decides. With `facts.strict` it blocks, and so do small numbers."
    ),
    Text("No point in the dossier says “{figure}”."),
    _ADD_OR_OWN,
)
MINOR_FIGURE = Rule(
    "minor-figure",
    "facts",
    "advice",
    Text("A small number with no point"),
    Text(
        "Tips, asides and worked examples have numbers that need no source: `wait 20 minutes`, `say you pay $80`. They "
        "are listed in case one is a claim after all."
    ),
    Text("No point has “{figure}”, which reads as a tip, an aside or an example."),
    Text("If it is a claim about the world, add a point that says it."),
)
NUMBER_ONLY = Rule(
    "number-only",
    "facts",
    "advice",
    Text("A figure of which code found only the number"),
    Text(
        "A point has this number, and the two sentences have too few words in common to show that they speak of the "
        "same thing. It may be a free paraphrase, or a number that has been moved to another subject."
    ),
    Text("Point {point} has the number “{figure}”, but code cannot tell that it is about the same thing."),
    Text("Compare the two. If they agree, using a word or two of the point will trace it."),
)
REVERSED_DIRECTION = Rule(
    "reversed-direction",
    "facts",
    "block",
    Text("A figure that moves the other way"),
    Text(
        "The piece has a rise where its point has a fall, or the reverse, or it swaps the two ends of a change. It is "
        "a review when the two may be speaking of different things."
    ),
    Text("“{figure}” moves the other way in point {point}: “{source}”."),
    Text("Say that it moved as the point does."),
)
WRONG_SUM = Rule(
    "wrong-sum",
    "facts",
    "block",
    Text("A total or a change that does not follow from its two figures"),
    Text(
        "The sentence gives a point's two figures and the change between them, and that change is miscalculated. A "
        "total, a difference or a ratio that only comes close to what the point's figures give is a review."
    ),
    Text("The piece says “{figure}”, but the figures of point {point} give {sum}."),
    Text("Give that result, or say what your figure is worked out from."),
)
CHANGED_FIGURE = Rule(
    "changed-figure",
    "facts",
    "block",
    Text("A figure or date that differs from its point"),
    Text(
        "The dossier has a figure for this subject, and it is another: a different value, scale, unit, currency or "
        "period. A Spanish `billón` is a thousand English billions. Where the wording leaves room for doubt, it is a "
        "review."
    ),
    Text("The piece says “{figure}”, but point {point} says “{source}”."),
    Text(
        "Give the point's figure, or add the point that yours comes from. If you measured it or worked it out, mark "
        "it: `<!-- audit-own: how -->`."
    ),
)
UNMARKED_ROUNDING = Rule(
    "unmarked-rounding",
    "facts",
    "review",
    Text("A rounded figure that passes for exact"),
    Text(
        "Rounding is fine when the reader is told: `about`, `nearly`, `more than`. A figure such as `2.5 million` "
        "shows by its form that it is rounded. One that is right to the last unit, such as 58% for 58.4%, is advice."
    ),
    Text("“{figure}” rounds the “{source}” of point {point} without saying so."),
    Text("Give the exact figure, or put “about” before yours."),
)
DROPPED_HEDGE = Rule(
    "dropped-hedge",
    "facts",
    "block",
    Text("A figure without the hedge of its source"),
    Text("`Up to 40%` is not `40%`. A limit, a minimum, an estimate or the end of a range must stay one."),
    Text("Point {point} qualifies “{figure}” with “{hedge}”, and the piece does not."),
    Text("Keep “{hedge}”, or words that mean the same."),
)
OTHER_SUBJECT = Rule(
    "other-subject",
    "facts",
    "block",
    Text("A figure that the dossier gives for something else"),
    Text(
        "The number is in the dossier, but the sentence names another source, counts another thing or repeats the "
        "words around another figure. Where the wording leaves room for doubt, it is a review."
    ),
    Text("“{figure}” is in point {point}, which seems to be about something else."),
    Text("Give this subject's own figure. If it is the same subject, name it as the point does."),
)
UNATTRIBUTED = Rule(
    "unattributed-self-report",
    "facts",
    "review",
    Text("What a source says of itself, given as fact"),
    Text(
        "A `self_reported` point is the speaker's own word, so the sentence must say whose it is: `according to Acme`, "
        "`the company says`. For a list, a table or a block quotation, the line that introduces it will do."
    ),
    Text("“{figure}” is what {speaker} says of itself (point {point}), and the piece does not say so."),
    Text("Attribute it in the same sentence: “according to {speaker}”."),
)
UNSOURCED_QUOTATION = Rule(
    "unsourced-quotation",
    "facts",
    "block",
    Text("A quotation that is not in the dossier word for word"),
    Text(
        "Words in quotation marks or in a block quotation that are put down to someone, or that closely follow a "
        "point, must be that point's own. Case, accents and punctuation may differ, and `[…]` marks a cut. One that "
        "alters a point's words blocks; one that is like no point is a review."
    ),
    Text("No point has the words “{quotation}”."),
    Text("Copy the words from the point, add the point that has them, or paraphrase without quotation marks."),
)
MISATTRIBUTED_QUOTATION = Rule(
    "misattributed-quotation",
    "facts",
    "block",
    Text("A quotation put down to the wrong source"),
    Text(
        "The words are in the dossier, but their point has another speaker than the one that the piece names. It is a "
        "review if the dossier does not know that name: add it to the point's `speaker`."
    ),
    Text("These words are {speaker}'s (point {point})."),
    Text("Name {speaker} as their source."),
)
NEGATED_CLAIM = Rule(
    "negated-claim",
    "facts",
    "review",
    Text("A claim that denies its point, or drops its denial"),
    Text(
        "The sentence repeats most of a point's words, and only one of the two has a `not`. Code reads no meaning, so "
        "a person or the judge decides. It misses a denial that is told in other words."
    ),
    Text("This seems to say the opposite of point {point}: “{source}”."),
    Text("Say what the point says. If you mean something else, add the point that it comes from."),
)
OVERSTATED_CLAIM = Rule(
    "overstated-claim",
    "facts",
    "review",
    Text("A source's guess, given as certain"),
    Text(
        "The point says that something `may` be so. The sentence repeats most of its words, and says that it `will` be "
        "so, or has been shown. Code reads no meaning, so a person or the judge decides."
    ),
    Text("Point {point} is less sure of this: “{source}”."),
    Text("Keep the point's doubt, or add the point that settles it."),
)
TRANSLATED_QUOTATION = Rule(
    "translated-quotation",
    "facts",
    "advice",
    Text("A quotation whose point is in the other language"),
    Text(
        "Code cannot compare a translation word for word. It is advice when half of its words are recognised in the "
        "point, and a review otherwise. A point that holds the translation settles it."
    ),
    Text("This quotation may translate point {point}, which code cannot confirm."),
    Text("Check the translation and add it to the dossier as a point, or paraphrase without quotation marks."),
)
UNSOURCED_LINK = Rule(
    "unsourced-link",
    "facts",
    "review",
    Text("A source link that is not in the dossier"),
    Text(
        "A link is a source when its sentence has a figure, credits someone or speaks of a study, or when it leads to "
        "a site that the dossier uses. It must then be a point's `url`. Other outside links are advice; home pages, "
        "invitations and `facts.links` need no point."
    ),
    Text("No point has the address {url}."),
    Text("Link to the point's `url` or add a point for this page. If it is no source, list it in `facts.links`."),
)
UNKNOWN_NAME = Rule(
    "unknown-name",
    "facts",
    "advice",
    Text("A name that the dossier does not mention"),
    Text(
        "An invented name reads as well as a real one. Names are spelled in too many ways to stop a piece for one. "
        "List other spellings under `aliases`, in the dossier or in `[facts]`, and your own names in `facts.names`."
    ),
    Text("The dossier does not mention “{name}”."),
    Text("Check the name. If it is right, add it to a point, to `aliases` or to `facts.names`."),
)
OWN_FIGURE = Rule(
    "own-figure",
    "facts",
    "review",
    Text("A figure that rests on the writer's word"),
    Text(
        "`<!-- audit-own: reason -->` covers the figures on its line or, on a line of its own, those of the next "
        "block. `<!-- audit-own 40%: reason -->` covers that figure only. A person decides whether the reason holds."
    ),
    Text("“{figure}” is the writer's own figure: {reason}"),
    Text("Ask an approver to accept it, or add its source to the dossier."),
)
IDLE_OWN_MARK = Rule(
    "idle-own-mark",
    "facts",
    "advice",
    Text("An `audit-own` comment that does nothing"),
    Text("The comment has no reason, or covers no figure that lacks a point."),
    Text("This `audit-own` comment marks no figure."),
    Text("Write `<!-- audit-own: reason -->` on the figure's line, or remove the comment."),
)
UNSOURCED_CLAIM = Rule(
    "unsourced-claim",
    "facts",
    "block",
    Text("A claim that the judge found SIN FUENTE"),
    Text(
        "The model named in `facts.judge` read the piece beside the whole dossier, and found this claim absent from it "
        "or larger than its quote. A claim whose figure is marked as the writer's own is a review."
    ),
    Text("SIN FUENTE: “{claim}”. {reason}"),
    Text("Say only what the point says, add a point that supports it, or remove the claim."),
)
NO_DOSSIER = Rule(
    "no-dossier",
    "facts",
    "advice",
    Text("Statistics in a piece that has no dossier"),
    Text("Figures are checked against a dossier: a file beside the piece with the sources' own words."),
    Text("The piece gives statistics, such as “{figure}”, and has no dossier, so nobody checks them."),
    Text("Start one with `content-audit dossier add {path} URL`. Leave out the URL to start from the piece's links."),
)
QUOTE_NOT_IN_SOURCE = Rule(
    "quote-not-in-source",
    "facts",
    "block",
    Text("A point whose quote is not on its page"),
    Text(
        "With `facts.verify_sources`, each quote is sought in the text that a reader of its page sees. Spacing, "
        "typography and cuts marked `[…]` do not matter. Any other word or figure does."
    ),
    Text("The quote of point {point} is not at {url}."),
    Text("Copy the page's own words, and mark each cut with `[…]`. If the page has changed, cite an archived copy."),
)
UNREADABLE_SOURCE = Rule(
    "unreadable-source",
    "facts",
    "review",
    Text("A point whose page could not be read"),
    Text(
        "The page is gone, down, behind a wall or drawn by a script, or its address may not be fetched. Code cannot "
        "say whether the quote is there, so a person looks."
    ),
    Text("The quote of point {point} could not be sought at {url}: {cause}."),
    Text("Open the page and ask an approver to accept the point, or cite an archived or saved copy."),
)
UNCHECKED_SOURCE = Rule(
    "unchecked-source",
    "facts",
    "advice",
    Text("A point that nobody has checked"),
    Text("With `facts.verify_sources`, a point that has neither a `url` nor `confirmed_by` is sealed as not checked."),
    Text("Point {point} has no `url`, so its quote was not checked."),
    Text("Give it a `url`, or name in `confirmed_by` the person who checked it."),
)
COMMISSIONED_CLAIM = Rule(
    "commissioned-claim",
    "facts",
    "review",
    Text("A claim of a rewrite that rests on the author's commission"),
    Text(
        "In mode `producir` the author may give facts in the commission. The rewrite keeps them. They are not in the "
        "dossier, so a person decides."
    ),
    Text("“{claim}” is in the commission, and not in the dossier."),
    Text("Add it to the dossier. Until then, `check` will report it as having no source."),
)
