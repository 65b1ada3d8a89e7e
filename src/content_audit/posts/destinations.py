"""Where a message goes: a platform, `platform:account`, or an e-mail address. Each has one spelling."""

import re
import unicodedata
from collections.abc import Iterable

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr

EMAIL = "email"

_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(?:\.[\w-]+)+")
_PLATFORM = re.compile(r"(?!https?:)[\w.-]+(?::[^\s,;<>]+)?")
_MARKUP_VARIANT = re.compile(r"-(?:html|markdownv2|caption|premium)(?=:|$)")
_DISPLAY_NAME = re.compile(r"""(?:"[^"@]*"\s*|[^,;<>"@:\n]*)<([^<>]*)>""")


def visible(text: str) -> str:
    """Without the characters that show nothing, and with each letter in its ordinary width."""
    return "".join(char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) != "Cf")


def parse(written: Iterable[str]) -> tuple[str, ...]:
    """Each value may be a list, as a mail program writes it. Keeps the order and drops repeats."""
    lists = (_DISPLAY_NAME.sub(r"\1", visible(value)) for value in written)
    names = (name.strip() for value in lists for name in re.split(r"[,;\n]", value))
    return tuple(dict.fromkeys(_normal(name) for name in names if name))


def _normal(name: str) -> str:
    plain = name.lower().removeprefix("mailto:").removeprefix(f"{EMAIL}:").rstrip(".")
    if _ADDRESS.fullmatch(plain) or _PLATFORM.fullmatch(plain):
        return plain
    raise AuditError(
        tr("`{name}` is not a destination", name=name),
        fix=tr("Write a platform (`telegram`), an account on one (`telegram:@news`) or an e-mail address."),
    )


def parse_one(written: str) -> str:
    found = parse([written])
    if len(found) != 1:
        raise AuditError(tr("`--to` takes one destination here"), fix=tr("Run the command once for each."))
    return found[0]


def platform_of(destination: str) -> str:
    return EMAIL if _ADDRESS.fullmatch(destination) else destination.partition(":")[0]


def overlap(one: str, other: str) -> bool:
    """A bare platform may be any account on it."""
    return one in (other, platform_of(other)) or other == platform_of(one)


def spelled(name: str) -> str:
    """One spelling for a platform's names. An account's own name is left alone."""
    if "@" in (platform := name.strip().lower().partition(":")[0]):
        return name.strip().lower()
    plain = "x" if platform == "twitter" else platform.replace("_", "-")
    return plain + name.strip().lower().removeprefix(platform)


def same_place(one: str, other: str) -> bool:
    """Whether the same readers may get both, in whatever markup."""
    return overlap(without_markup(one), without_markup(other))


def without_markup(name: str) -> str:
    return _MARKUP_VARIANT.sub("", spelled(name))


def listed_contact(text: str, contacts: Iterable[str]) -> str | None:
    """The first contact that the text names. A domain takes its subdomains, and an address its `+tags`."""
    plain = visible(text).lower().replace("\u3002", ".").replace("%40", "@")
    return next((contact for contact in contacts if re.search(_contact_pattern(contact), plain)), None)


def _contact_pattern(contact: str) -> str:
    user, _, host = visible(contact).lower().strip().lstrip("*.").rpartition("@")
    if not user and "." not in host and "@" in contact:
        return rf"[@:/]{re.escape(host)}(?![^\W_])"  # A handle, not the same word in a sentence.
    mailbox = rf"{re.escape(user.partition('+')[0])}(?:\+[^@\s]*)?@" if user else ""
    return rf"(?<![^\W_])(?<!-){mailbox}{re.escape(host)}(?![^\W_]|-\w)"
