"""The rules of the text gate."""

from content_audit.core.messages import Text
from content_audit.core.rules import Rule
from content_audit.formats import rules as reading
from content_audit.gates.text import request_rules
from content_audit.gates.text.slips import rules as slips

BANNED_WORD = Rule(
    "banned-word",
    "text",
    "block",
    summary=Text("A banned word or phrase"),
    why=Text(
        "The prose holds an entry of `text.banned`. It is matched as whole words, in any case, with or without "
        "accents, across line breaks and emphasis, and through invisible characters and look-alike letters. To keep "
        "one occurrence, put `<!-- audit-allow banned-word: the reason -->` on its line or above its block."
    ),
    message=Text('"{words}" is banned.{reason}'),
    fix=Text("Remove it, or say it another way."),
)

DISCOURAGED_WORD = Rule(
    "discouraged-word",
    "text",
    "advice",
    summary=Text("A discouraged word or phrase"),
    why=Text("The prose holds an entry of `text.discouraged`, which is matched as `text.banned` is."),
    message=Text('"{words}" is discouraged.{reason}'),
    fix=Text("Consider saying it another way."),
)

PLACEHOLDER = Rule(
    "placeholder",
    "text",
    "block",
    summary=Text("A gap that was left to fill"),
    why=Text(
        "The prose holds a marker such as `[FALTA DATO]`, `[insert quote]`, `TODO:`, `FIXME` or `TK`. Markers in "
        "comments, code and links do not count, nor does a `TODO` that is the Spanish word, or a noun as in "
        '"remove outdated TODO".'
    ),
    message=Text('"{words}" marks something unfinished.'),
    fix=Text("Fill in what is missing, or move the note into a comment."),
)

TRANSLATED_FIGURE = Rule(
    "translated-figure",
    "text",
    "advice",
    summary=Text("A figure differs in a translation"),
    why=Text(
        "The same paragraph gives one amount or date in English and another in Spanish. Each is read in its own "
        "language, so `1,500` is `1.500` and `2 billion` is `2000 millones`. A figure that was converted to another "
        "unit or currency is not compared, nor is one that only one side has."
    ),
    message=Text('"{figure}" is "{theirs}" in {other}.'),
    fix=Text("Correct whichever of the two is wrong."),
)

LOREM_IPSUM = Rule(
    "lorem-ipsum",
    "text",
    "block",
    summary=Text("Filler text"),
    why=Text(
        "The prose holds the lorem ipsum filler. Naming it, or citing it between quotation marks, is fine. So is a "
        "sample: a paragraph that the same page also shows in a code block."
    ),
    message=Text('"{words}" is filler text.'),
    fix=Text("Replace it with the real text."),
)

ASSISTANT_REMARK = Rule(
    "assistant-remark",
    "text",
    "block",
    summary=Text("A chat assistant's preamble or sign-off"),
    why=Text(
        'The prose hands over the piece ("Sure! Here is your article"), offers to change it ("Would you like me to '
        "shorten it?\"), speaks as a model, or holds a chat's citation codes. Block quotations are left alone. It says "
        "nothing about who wrote the rest."
    ),
    message=Text('"{words}" reads as a chat assistant talking to the author.'),
    fix=Text("Delete the remark. If you are citing an assistant, put it in a block quotation."),
)

SECRET = Rule(
    "secret",
    "text",
    "block",
    summary=Text("A secret or a private key"),
    why=Text(
        "The piece or its transcript holds a private key, or a token whose form says which service issued it, in "
        "prose, code, a comment or front matter. Placeholders, test-mode keys and the examples of well-known manuals "
        "do not count. Reports, informes and prompts show a mask in its place."
    ),
    message=Text("This looks like {what}."),
    fix=Text(
        "Remove it, and revoke it if it was ever pushed. If it is made up, write `EXAMPLE` in it, or put "
        "`<!-- audit-allow secret: the reason -->` above its block."
    ),
)

PERSONAL_NUMBER = Rule(
    "personal-number",
    "text",
    "review",
    summary=Text("An identity, card or bank number"),
    why=Text(
        "The piece holds a card number, an IBAN, a DNI, NIE, CURP, RUT or CUIL whose check digit is right, or a "
        "number that it calls a social security number. Test cards and well-known examples do not count. Reports, "
        "informes and prompts show a mask in its place."
    ),
    message=Text("This looks like {what}."),
    fix=Text("Remove it, unless it is meant to be public."),
)

CONFLICT_MARKS = Rule(
    "conflict-marks",
    "text",
    "block",
    summary=Text("A merge that was not finished"),
    why=Text(
        "A line starts with the seven `<` or `>` that git writes around a conflict. In a code block they are an "
        "example, unless they end in a commit's whole id and the piece never speaks of git or of merging."
    ),
    message=Text("This is a mark of a merge conflict."),
    fix=Text("Keep the text that should stay and delete the marks. To show a conflict, put it in a code block."),
)

MISSING_LINK = Rule(
    "missing-link",
    "text",
    "advice",
    summary=Text("A link to a page or file that is not there"),
    why=Text(
        "The site serves nothing where this link, wikilink or picture points. It is advice because a site may make "
        "pages when it is built. Addresses that another server provides are learned from the site's other links, "
        "and `site.served_elsewhere` lists more. Setting this rule to `off` stops every check of the site's own links."
    ),
    message=Text("`{target}` is not in the repository."),
    fix=Text("Correct the path, or `git add` the file."),
)

MISSING_ANCHOR = Rule(
    "missing-anchor",
    "text",
    "advice",
    summary=Text("A link to a heading that is not there"),
    why=Text(
        "The page has no heading or id for what follows the `#`, so the reader lands at its top. Only letters and "
        "digits are compared, since generators write anchors in different ways."
    ),
    message=Text("`{target}` names no heading of that page."),
    fix=Text("Correct the anchor, or remove it."),
)

LINK_TO_DRAFT = Rule(
    "link-to-draft",
    "text",
    "advice",
    summary=Text("A link to a draft"),
    why=Text("The link works in a preview, but the site's generator leaves that draft out of the published site."),
    message=Text("`{target}` is a draft, which the site does not publish."),
    fix=Text("Publish the draft first, or remove the link."),
)

LINK_TO_PREVIEW = Rule(
    "link-to-preview",
    "text",
    "advice",
    summary=Text("A link to the writer's own preview"),
    why=Text(
        "The link points at `localhost`, and at a page that this site has, so it was probably copied from a preview. "
        "Other links to `localhost`, as in a tutorial, are left alone."
    ),
    message=Text("`{target}` works only on the writer's machine."),
    fix=Text("Write `{better}`."),
)

PLATFORM_LIMIT = Rule(
    "platform-limit",
    "text",
    "block",
    summary=Text("A post is over a platform's limit"),
    why=Text(
        "The body (for `audit.platforms`) or a text under `audit.posts` is over a limit, counted as that platform "
        "counts. The finding points at the first part that does not fit. `text.platforms` can change any limit."
    ),
    message=Text("{part} for {platform} has {count} {unit}, and the limit is {limit}."),
    fix=Text("Cut it by {excess} or more."),
)

UNCONFIRMED_LIMIT = Rule(
    "platform-limit-unconfirmed",
    "text",
    "advice",
    summary=Text("A post is over a reported limit"),
    why=Text(
        "Others report this limit, but the platform's own sources do not confirm it. To make it block, set `confirmed "
        "= true` for it in the file that `text.platforms` names."
    ),
    message=Text("{part} for {platform} has {count} {unit}, and the limit is reported to be {limit}."),
    fix=Text("To be safe, cut it by {excess} or more."),
)

PLATFORM_MARKUP = Rule(
    "platform-markup",
    "text",
    "block",
    summary=Text("A platform would refuse the post"),
    why=Text(
        "The text has a character or a mark that the platform refuses: `<` or `>` on YouTube, or a fault in Telegram's "
        "HTML or MarkdownV2. Each kind of fault is reported once, where it first occurs."
    ),
    message=Text("{platform} would refuse this: {problem}."),
    fix=Text("Remove it everywhere in that text."),
)

PLATFORM_FORMATTING = Rule(
    "platform-formatting",
    "text",
    "advice",
    summary=Text("A post would not look as meant"),
    why=Text(
        "The platform takes the text but shows it wrongly: Markdown where there is only plain text, a table on "
        "Telegram, a character that LinkedIn's API reserves, or times that YouTube does not make into chapters."
    ),
    message=Text("On {platform}, {problem}."),
    fix=Text("Write it as that platform expects."),
)

UNUSED_SUPPRESSION = Rule(
    "unused-suppression",
    "text",
    "advice",
    summary=Text("A comment suppresses nothing"),
    why=Text(
        "An `audit-allow` comment covers its own line or, when it stands alone, the next block. This one covers no "
        "finding of its rule, so it is misplaced or no longer needed."
    ),
    message=Text("This comment allows `{rule}`, which finds nothing here."),
    fix=Text("Remove it, or move it to the line or just above the block that it is for."),
)

INVALID_SUPPRESSION = Rule(
    "invalid-suppression",
    "text",
    "advice",
    summary=Text("A comment cannot suppress"),
    why=Text(
        "A suppression needs the id of a text rule and a reason, and that rule must not be in `text.unsuppressible`. "
        "Otherwise it has no effect, and the finding stands."
    ),
    message=Text("This comment has no effect: {problem}."),
    fix=Text("Write `audit-allow RULE: the reason`."),
)

IDS = tuple(
    rule.id
    for names in (globals(), vars(reading), vars(slips), vars(request_rules))
    for rule in names.values()
    if isinstance(rule, Rule) and rule.gate == "text"
)
