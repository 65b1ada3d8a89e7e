"""The rules of the duplicates gate. A match's `signal` is the id of its rule."""

from content_audit.core.messages import Text
from content_audit.core.result import Severity
from content_audit.core.rules import Rule

_IF_MEANT = Text(
    "Update {other} instead. If the repeat is meant, add `audit.continues: {name}`, and a person decides. For pieces "
    "that share a template, list them in `duplicates.series`."
)
_READ_BOTH = Text(
    "Read both. If this piece adds something, have it approved; if not, update {other} instead. For pieces that are "
    "meant to be alike, list them in `duplicates.series`."
)


def _rule(name: str, severity: Severity, summary: Text, why: Text, message: Text, fix: Text) -> Rule:
    return Rule(name, "duplicates", severity, summary, why, message, fix)


CLOSED_TOPIC = _rule(
    "closed-topic",
    "block",
    Text("A topic on the denylist"),
    Text(
        "A pattern of `duplicates.denylist` is in the title, slug, tags, description or a heading. The body is not "
        "searched, so a passing mention is free."
    ),
    Text("“{words}” is a closed topic."),
    Text(
        "If the piece only mentions it, take it out of the title, slug, tags, description and headings. If the topic "
        "is open again, take its pattern out of `duplicates.denylist`."
    ),
)
SAME_SLUG = _rule(
    "same-slug",
    "block",
    Text("Two pieces at one address"),
    Text(
        "The site's generator would serve two pieces at one address, so one of them would be lost. Where the address "
        "is not known, it is two pieces with the same slug in one folder and language, and only a review if their "
        "files have different dates. With no `slug`, it is the file's name, or the folder's for an `index.md`."
    ),
    Text("{other} already has the slug `{words}`."),
    Text("Give this piece another `slug`."),
)
STRONG_KEYWORDS = _rule(
    "strong-keywords",
    "block",
    Text("Three strong keywords shared with one piece"),
    Text("Three patterns of `duplicates.strong` are in the title, slug, tags, description or headings of both pieces."),
    Text("It shares the strong keywords {words} with {other}."),
    _IF_MEANT,
)
GENERIC_KEYWORDS = _rule(
    "generic-keywords",
    "review",
    Text("Three generic keywords shared with one piece"),
    Text(
        "Three patterns of `duplicates.generic` are in the title, slug, tags, description or headings of both pieces, "
        "and nothing stronger ties them."
    ),
    Text("It shares the keywords {words} with {other}."),
    _READ_BOTH,
)
COPIED_PIECE = _rule(
    "copied-piece",
    "block",
    Text("Mostly a copy of a published piece"),
    Text(
        "Most of the piece's words are in one published piece, five or more in a row. The title does not count, nor "
        "does a template that several pieces share. Episodes of one series are never blocked."
    ),
    Text("{share}% of this piece is copied from {other}."),
    _IF_MEANT,
)
REWRITTEN_PIECE = _rule(
    "rewritten-piece",
    "block",
    Text("A published piece, rewritten sentence by sentence"),
    Text("Most of the piece's sentences have a counterpart in one published piece, with the same rare words."),
    Text("{share}% of this piece rewrites {other}."),
    _IF_MEANT,
)
COPIED_PASSAGE = _rule(
    "copied-passage",
    "review",
    Text("A passage copied from a published piece"),
    Text(
        "A long passage, or a large part of the piece, is word for word in a published piece. Text that several "
        "different pieces share is a template and does not count, unless it is long and most of the piece: list such "
        "pieces in `duplicates.series`."
    ),
    Text("{count} words are copied from {other}."),
    Text(
        "Link to {other} in place of the passage, or have the reuse approved. For pieces that share a template, list "
        "them in `duplicates.series`."
    ),
)
SIMILAR_SENTENCES = _rule(
    "similar-sentences",
    "review",
    Text("Many sentences follow a published piece"),
    Text("A large part of the piece's sentences have a counterpart in one published piece."),
    Text("{share}% of this piece follows {other} closely."),
    _READ_BOTH,
)
SIMILAR_VOCABULARY = _rule(
    "similar-vocabulary",
    "review",
    Text("The vocabulary of one published piece"),
    Text(
        "The whole text is much closer to one published piece than to the rest of the site. A model's rewrite looks "
        "like this: it keeps the vocabulary and changes every sentence."
    ),
    Text("It uses the vocabulary of {other} ({share}% alike, against {usual}% for other pieces)."),
    _READ_BOTH,
)
SIMILAR_MEANING = _rule(
    "similar-meaning",
    "review",
    Text("A published piece, told again in other words"),
    Text(
        "With `duplicates.semantic`, sentence embeddings put the piece clearly closer to a published one than either "
        "is to the pieces around them. This signal never blocks and does not run on a commit."
    ),
    Text("It seems to tell the same as {other} ({share}% alike in meaning; the threshold is {usual}%)."),
    _READ_BOTH,
)
FOLLOW_UP = _rule(
    "follow-up",
    "review",
    Text("A declared follow-up that repeats its predecessor"),
    Text("The two pieces would be duplicates, but one names the other in `audit.continues`, so a person decides."),
    Text("{cause} It is a declared follow-up, so a person decides."),
    Text("Cut what {other} already says, or have it approved."),
)
POSSIBLE_SERIES = _rule(
    "possible-series",
    "review",
    Text("A repeat that may be the second of a series"),
    Text(
        "The two pieces would be duplicates, but their names or titles differ by a version, a date or a number. With "
        "a third piece of that kind they are a series, and are not stopped."
    ),
    Text("{cause} They are named like two episodes of a series, so a person decides."),
    Text('Have it approved, or add "{glob}" to `duplicates.series`.'),
)
REPEATED_EPISODE = _rule(
    "repeated-episode",
    "review",
    Text("An episode with nothing new"),
    Text(
        "Episodes of a series may share their text, but this one has no version, date or figure that another episode "
        "lacks, and hardly a word of its own. Its title and front matter do not count."
    ),
    Text("It says nothing that {other}, of the same series, does not."),
    Text("Say in the text what is new, such as the date or the version, or have it approved."),
)
SERIES_TEXT = _rule(
    "series-text",
    "advice",
    Text("Text shared with another episode of a series"),
    Text(
        "Pieces are a series when `duplicates.series` lists them, or when three or more have names or titles that "
        "differ by a version, a date or a number. Two are enough for short notices that each give their own date or "
        "version. Error pages count as a series too."
    ),
    Text("{cause} They are episodes of one series."),
    Text("Check that what it keeps from {other} still holds."),
)
OLDER_PIECE = _rule(
    "older-piece",
    "advice",
    Text("A published piece that a newer one repeats"),
    Text("The piece had this text before the change, and the other piece did not. The newcomer is the one judged."),
    Text("In this change, {other} comes to repeat this piece."),
    Text("See the findings of {other}."),
)
OLD_LIKENESS = _rule(
    "old-likeness",
    "advice",
    Text("A likeness that was there before a small edit"),
    Text("The piece was just under a threshold at the base, and a few edited words tipped it over."),
    Text("{cause} This change hardly touches its text."),
    Text("If the likeness is not meant, mend it in a change of its own."),
)
AS_THE_ORIGINAL = _rule(
    "repeat-in-the-original",
    "advice",
    Text("A translation or a version of pages that were already alike"),
    Text("The same two pages are published in another language or version, so this copy of them adds no repeat."),
    Text("{cause} That comes from {original}."),
    Text("If it is not meant, mend {original} first."),
)
SIBLING_PAGE = _rule(
    "sibling-page",
    "advice",
    Text("Text that a manual repeats for another subject"),
    Text(
        "Two pages have the same path but for one name, such as `install/linux` and `install/macos`, and each page's "
        "prose uses its own name more than the other's does. Or each is named after something in its own code, as "
        "in a reference. Dated posts are not excused."
    ),
    Text("{cause} Each is the page of a different subject."),
    Text("Check that what it keeps from {other} holds here too."),
)
OVERVIEW_TEXT = _rule(
    "overview-text",
    "advice",
    Text("A passage that a section's index takes from one of its pages"),
    Text("An `index` or `_index` page often introduces the pages below it in their own words."),
    Text("{cause} One of the two is the other's index."),
    Text("When you change the passage, change it in {other} too."),
)
SAME_PAGE = _rule(
    "same-page",
    "advice",
    Text("One page in two files"),
    Text(
        "Two files differ only in their extension and have much the same text, as when R Markdown and Quarto each "
        "render one post. Readers get one page, but an edit to the other file never reaches them."
    ),
    Text("{other} is the same page, and the site serves only one of the two files."),
    Text("Delete the file that you no longer use."),
)
OWN_NOTE = _rule(
    "own-note",
    "advice",
    Text("A piece written from one of your notes"),
    Text(
        "The piece repeats a note in `duplicates.also` that has `draft: true`, no title, or only a heading much like "
        "the piece's title."
    ),
    Text("{cause} That note is taken for this piece's draft."),
    Text("Give the note this piece's title. If it is a published piece, give it its own."),
)
SAME_TITLE = _rule(
    "same-title",
    "advice",
    Text("The title of a published piece"),
    Text("Readers and search engines cannot tell two pieces with one title apart. By itself it stops nothing."),
    Text("{other} has the same title."),
    Text("Say in the title what is different."),
)
UNKNOWN_PIECE = _rule(
    "unknown-piece",
    "advice",
    Text("A reference to no published piece"),
    Text("`audit.continues` or `audit.translation_of` names nothing that is published, so it has no effect."),
    Text("No published piece is called `{name}`."),
    Text("Give the other piece's id, alias, slug or path."),
)
COVERED_TOPIC = _rule(
    "covered-topic",
    "block",
    Text("A topic that the list gives as covered"),
    Text("For `duplicates --topic`: the topic is under a heading such as Covered in the `duplicates.topics` file."),
    Text("{other} lists “{words}” as covered."),
    Text("Pick a topic that is available, or list this one as available in {other}, with what makes it new."),
)
NO_TOPIC_LEFT = _rule(
    "no-topic-left",
    "block",
    Text("A list of topics with nothing pending"),
    Text(
        "For `duplicates --topic`: the `duplicates.topics` file has no available topic, or all of them are published, "
        "so nothing is to be written."
    ),
    Text("{other} has no topic pending."),
    Text("Add topics under an Available heading in {other}."),
)
SIMILAR_TOPIC = _rule(
    "similar-topic",
    "review",
    Text("A topic close to a published one"),
    Text(
        "For `duplicates --topic`: a covered topic, or one piece's title, description, tags and headings, has most of "
        "the topic's words."
    ),
    Text("It is close to “{words}” in {other}."),
    Text("Read {other} first, and write only what it lacks."),
)

ABOUT_TEXT = (COPIED_PIECE, REWRITTEN_PIECE, COPIED_PASSAGE, SIMILAR_SENTENCES, SIMILAR_VOCABULARY, SIMILAR_MEANING)
