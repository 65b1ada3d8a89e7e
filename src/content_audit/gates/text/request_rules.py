"""The rules of the checks that the policy must ask for: linters, a schema, outside links, spelling and so on."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule

LINTER = Rule(
    "linter",
    "text",
    "advice",
    summary=Text("A linter of your own found something"),
    why=Text(
        "The finding comes from a program under `[linters.NAME]`, and its id is `NAME/` and that program's name for "
        "the rule, such as `vale/Vale.Spelling`. Its errors have the `severity` set there. In `[rules]` and in "
        "`audit-allow`, write the whole id, or `NAME/*` for all of that linter's rules."
    ),
    message=Text("{message}"),
    fix=Text("Correct it as the linter says."),
)

IGNORED_SWITCH = Rule(
    "ignored-switch",
    "text",
    "advice",
    summary=Text("A new comment that switches a linter off was ignored"),
    why=Text(
        "A comment such as `<!-- vale off -->` configures a linter, and a pull request cannot change how it is "
        "checked. Only those that the piece had at the base count. `audit-allow` works at once, since it gives a "
        "reason and the informe lists it."
    ),
    message=Text("The base does not have this switch here, so `{name}` ran without it."),
    fix=Text("Use `audit-allow {name}/*: the reason` instead."),
)

SCHEMA = Rule(
    "front-matter-schema",
    "text",
    "block",
    summary=Text("The front matter does not fit the site's schema"),
    why=Text("`text.schema` names a JSON Schema that the front matter of every piece must satisfy."),
    message=Text("`{name}`: {problem}"),
    fix=Text("Correct the front matter: {schema} says what it must hold."),
)

UNKNOWN_WORD = Rule(
    "unknown-word",
    "text",
    "advice",
    summary=Text("A word is in no dictionary, and in no other piece"),
    why=Text(
        "With `text.spelling`, each word of English or Spanish prose is looked up. A word that another published "
        "piece uses is known, and so is one in `text.known_words`. A name is reported only when it is nearly a "
        "known word. Each word is reported once in a piece."
    ),
    message=Text('"{word}" is in no dictionary, and in no other piece.'),
    fix=Text("Correct it or, if it is right, add it to `text.known_words`."),
)

STOCK_PHRASE = Rule(
    "stock-phrase",
    "text",
    "advice",
    summary=Text("A stock phrase"),
    why=Text(
        "With `text.stock_phrases`, the prose is searched for a bundled list of phrases that fill space and that "
        "machine writing overuses. People write them too, so this says nothing of who wrote the piece. List a phrase "
        "in `text.known_words` to keep it."
    ),
    message=Text('"{words}" is a stock phrase.'),
    fix=Text("Say the particular thing that you mean, or cut it."),
)

DEAD_LINK = Rule(
    "dead-link",
    "text",
    "review",
    summary=Text("A link to another site leads to a page that is gone"),
    why=Text(
        "With `text.outside_links`, CI asks for each address on another site. This is reported only when the server "
        "answers 404 or 410, twice. It is a review because some servers say that to every program."
    ),
    message=Text("{url} answers {status}: the page is not there."),
    fix=Text("Correct the address, or link to an archived copy."),
)

UNREACHABLE_LINK = Rule(
    "unreachable-link",
    "text",
    "advice",
    summary=Text("A link to another site could not be checked"),
    why=Text(
        "The server was not found, was slow, failed or turned the request away. That may be over tomorrow, so this "
        "is advice, and `[rules]` cannot raise it."
    ),
    message=Text("{url} could not be checked: {cause}"),
    fix=Text("Open it in a browser. If that site turns programs away, list it in `text.unchecked_links`."),
)
