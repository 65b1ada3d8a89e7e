"""The text gate's advice on slips."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule

MISSPELLING = Rule(
    "misspelling",
    "text",
    "advice",
    summary=Text("A common word is misspelt"),
    why=Text(
        "The word is in neither the English nor the Spanish dictionary, and is one slip away from a common word: an "
        "accent, or a letter that is doubled, swapped, dropped or added. A name that the piece usually spells another "
        "way counts too. A word between quotation marks or before `[sic]`, words that the piece also uses in code, "
        "terms of the pieces beside it and `text.known_words` are left alone."
    ),
    message=Text('"{word}" looks like a misspelling.'),
    fix=Text('Write "{right}". If the word is right, add it to `text.known_words`.'),
)

DOUBLED_WORD = Rule(
    "doubled-word",
    "text",
    "advice",
    summary=Text("A word is written twice"),
    why=Text(
        'The same word stands twice in a row, as in "the the". Names, transcripts and words that are often doubled '
        'on purpose ("had had", "muy muy") are left alone.'
    ),
    message=Text('"{word}" is written twice.'),
    fix=Text("Remove one of the two."),
)

MALFORMED_LINK = Rule(
    "malformed-link",
    "text",
    "advice",
    summary=Text("A link is not written as a link"),
    why=Text(
        "Readers would see the link's brackets, or its address leads nowhere: it is empty, a placeholder, a file on "
        "the writer's machine, or mistyped. No address is fetched."
    ),
    message=Text("This link will not work: {problem}."),
    fix=Text("Write it as `[text](address)`."),
)

MISMATCHED_LINK = Rule(
    "mismatched-link",
    "text",
    "advice",
    summary=Text("A link's text and address disagree"),
    why=Text(
        "The text ends in a number or a version and the address in another, or the text is a path that the address "
        "spells slightly differently. It happens when a line is copied and only half of it is updated."
    ),
    message=Text('The link says "{text}", but its address has `{other}`.'),
    fix=Text("Correct the one that is wrong."),
)

MALFORMED_EMPHASIS = Rule(
    "malformed-emphasis",
    "text",
    "advice",
    summary=Text("Readers would see a formatting mark"),
    why=Text(
        "A `**` or a backtick has no partner, or has a space on its inner side, or a heading has no space after its "
        "`##`. The mark is printed instead of taking effect. One with a backslash before it is left alone."
    ),
    message=Text("Readers would see this `` {mark} `` as it is."),
    fix=Text("Close it, with no space on the inner side of either mark, or put a backslash before it."),
)

UNPAIRED_BRACKET = Rule(
    "unpaired-bracket",
    "text",
    "advice",
    summary=Text("A parenthesis has no partner"),
    why=Text(
        "A parenthesis opens and never closes, or closes and never opened, as often happens after a link. Faces such "
        "as `:)`, labels such as `a)`, quotations and one with a backslash before it are left alone."
    ),
    message=Text("This `{mark}` has no partner."),
    fix=Text("Add the other one, or remove this one."),
)

TRACKING_MARK = Rule(
    "tracking-mark",
    "text",
    "advice",
    summary=Text("A mark left by a chat assistant"),
    why=Text(
        "An address has `utm_source=chatgpt.com` or the like, or the prose has a citation such as `[cite: 3]`. They "
        "come with text that is copied from a chat, and say nothing about who wrote the rest."
    ),
    message=Text("`{mark}` was added by a chat assistant."),
    fix=Text("Remove it."),
)

MISSING_ALT = Rule(
    "missing-alt",
    "text",
    "advice",
    summary=Text("A picture has no alt text"),
    why=Text(
        "People who cannot see the picture get nothing, or only its file's name. For a picture that is only "
        'decoration, write `<img alt="" src="…">`.'
    ),
    message=Text("`{target}` has no alt text.{others}"),
    fix=Text("Say what the picture shows, as in `![A red kite over the bay](kite.jpg)`."),
)

REPEATED_BLOCK = Rule(
    "repeated-block",
    "text",
    "advice",
    summary=Text("An item or a paragraph is there twice"),
    why=Text(
        "A list has the same item twice, with the same links, or a section has the same paragraph twice. Short "
        "lines, quotations and a refrain that comes three times or more are left alone."
    ),
    message=Text("This repeats line {line}."),
    fix=Text("Remove one of the two."),
)

EMPTY_SECTION = Rule(
    "empty-section",
    "text",
    "advice",
    summary=Text("A heading has nothing under it"),
    why=Text(
        "Nothing but comments stands between this heading and the next one of its level or above, or the end of the "
        "piece. Headings that are used as a subtitle, a link or a closing line are left alone."
    ),
    message=Text('The section "{heading}" is empty.'),
    fix=Text("Write it or remove the heading. If the next heading is part of it, give that one another `#`."),
)

REPEATED_TITLE = Rule(
    "repeated-title",
    "text",
    "advice",
    summary=Text("The first heading repeats the title"),
    why=Text(
        "Most themes print the title themselves, so readers would see it twice. It is left alone where the pieces "
        "beside this one open with a heading too, and under generators that then print only the heading."
    ),
    message=Text("This heading repeats the title."),
    fix=Text("Remove the heading."),
)

IMPOSSIBLE_DATE = Rule(
    "impossible-date",
    "text",
    "advice",
    summary=Text("A date that the calendar does not have"),
    why=Text(
        'The front matter or the prose has a date such as `2025-02-30` or "31 de abril", or a whole date with the '
        "wrong day of the week."
    ),
    message=Text('The calendar has no "{date}".'),
    fix=Text("Correct the date."),
)

DATE_MISMATCH = Rule(
    "date-mismatch",
    "text",
    "advice",
    summary=Text("The date contradicts the file's name"),
    why=Text(
        "The name of the file, or of its folder, starts with one date and the front matter gives another. A "
        "difference of up to a week is left alone, as a usual delay, and so is a name whose date another key gives."
    ),
    message=Text("The date is {date}, but the file's name says {named}."),
    fix=Text("Correct the one that is wrong."),
)
